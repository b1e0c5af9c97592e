-- On every frame a tenth of the children are found by name and by tag, and moved.
local count, random = require("count"), require("kit").random(7)
local scene = cc.Scene:create()
for i = 1, count do
    local sprite = cc.Sprite:create("dot-a.png")
    sprite:setTag(i)
    scene:addChild(sprite, 0, "dot" .. i)
    scene:getChildByTag(i):setPosition(random(0, 960), random(0, 640))
end
scene:scheduleUpdateWithPriorityLua(function()
    for _ = 1, count / 20 do
        scene:getChildByName("dot" .. random(1, count)):setPositionX(random(0, 960))
        scene:getChildByTag(random(1, count)):setPositionY(random(0, 640))
    end
end, 0)
return scene
