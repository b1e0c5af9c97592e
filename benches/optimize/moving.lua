-- 10,000 sprites of six textures, each on its way across the others.
local kit = require("kit")
local scene, random = cc.Scene:create(), kit.random(5)
kit.sheets("items", "heroes")
local files = { "red.png", "green.png", "blue.png", "yellow.png", "#item1.png", "#hero2.png" }
for i = 1, 10000 do
    local sprite = kit.sprite(scene, "s" .. i, files[random(1, 6)], random(0, 960), random(0, 640))
    sprite:runAction(cc.MoveBy:create(2, cc.p(random(-160, 160), random(-160, 160))))
end
return scene
