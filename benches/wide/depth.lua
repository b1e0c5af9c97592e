-- Sprites that each turn about Y.
local count, random = require("count"), require("kit").random(9)
local scene = cc.Scene:create()
for _ = 1, count do
    local sprite = cc.Sprite:create("dot-a.png")
    sprite:setPosition(random(0, 960), random(0, 640))
    sprite:runAction(cc.RotateBy:create(9, cc.vec3(0, random(90, 900), 0)))
    scene:addChild(sprite)
end
return scene
