-- Plain sprites that the script keeps and moves: the measure of memory.
local count, random = require("count"), require("kit").random(9)
local scene, sprites, tick = cc.Scene:create(), {}, 0
for i = 1, count do
    sprites[i] = cc.Sprite:create("dot-a.png")
    sprites[i]:setPositionY(random(0, 640))
    scene:addChild(sprites[i])
end
scene:scheduleUpdateWithPriorityLua(function()
    tick = tick + 1
    for i = 1, count do sprites[i]:setPositionX((i + tick) % 960) end
end, 0)
return scene
