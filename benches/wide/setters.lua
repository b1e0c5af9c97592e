-- Rotation, colour, opacity and sprite frame, set on every sprite on every frame.
local count, kit = require("count"), require("kit")
local scene, random, sprites, frames, tick = cc.Scene:create(), kit.random(8), {}, {}, 0
kit.sheets("items")
for i = 0, 7 do frames[i] = cc.SpriteFrameCache:getInstance():getSpriteFrame("item" .. i .. ".png") end
for i = 1, count do
    sprites[i] = kit.sprite(scene, "", "#item0.png", random(0, 960), random(0, 640))
    sprites[i]:setScale(0.2)
end
scene:scheduleUpdateWithPriorityLua(function()
    tick = tick + 1
    for i, sprite in ipairs(sprites) do
        sprite:setRotation(i + tick)
        sprite:setColor(cc.c3b(255, (i + tick) % 256, 128))
        sprite:setOpacity((i + tick) % 256)
        sprite:setSpriteFrame(frames[(i + tick) % 8])
    end
end, 0)
return scene
