-- A camera that scrolls and zooms over moving sprites, and a second camera for every tenth of them.
local count, random = require("count"), require("kit").random(9)
local scene, sprites, tick = cc.Scene:create(), {}, 0
scene:addChild(cc.Camera:create():setCameraFlag(cc.CameraFlag.USER1))
for i = 1, count do
    sprites[i] = cc.Sprite:create("dot-a.png")
    sprites[i]:setPositionY(random(0, 640))
    sprites[i]:setCameraMask(i % 10 == 0 and cc.CameraFlag.USER1 or cc.CameraFlag.DEFAULT)
    scene:addChild(sprites[i])
end
scene:getDefaultCamera():runAction(cc.MoveBy:create(9, cc.vec3(200, 0, 100)))
scene:scheduleUpdateWithPriorityLua(function()
    tick = tick + 1
    for i = 1, count do sprites[i]:setPositionX((i + tick) % 960) end
end, 0)
return scene
