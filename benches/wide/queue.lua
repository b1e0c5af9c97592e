-- A queue: on every frame a hundredth of the children leave from the front and join at the back.
local count, random = require("count"), require("kit").random(6)
local scene, first, last = cc.Scene:create(), 1, 0
local function join()
    local sprite = cc.Sprite:create("dot-a.png")
    sprite:setPosition(random(0, 960), random(0, 640))
    last = last + 1
    scene:addChild(sprite, 0, last)
end
for _ = 1, count do join() end
scene:scheduleUpdateWithPriorityLua(function()
    for _ = 1, count / 100 do
        scene:removeChildByTag(first)
        first = first + 1
        join()
    end
end, 0)
return scene
