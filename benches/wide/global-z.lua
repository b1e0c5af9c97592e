-- A global Z on everything, and one that changes.
local count, random = require("count"), require("kit").random(3)
local scene, sprite = cc.Scene:create(), nil
for _ = 1, count do
    sprite = cc.Sprite:create("dot-a.png")
    sprite:setPosition(random(0, 960), random(0, 640))
    sprite:setGlobalZOrder(random(-100000, 100000) / 7)
    scene:addChild(sprite)
end
scene:scheduleUpdateWithPriorityLua(function() sprite:setGlobalZOrder(random(-9999, 9999)) end, 0)
return scene
