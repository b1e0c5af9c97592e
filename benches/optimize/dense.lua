-- 10,000 sprites of six textures, overlapping at random.
local kit = require("kit")
local scene, random = cc.Scene:create(), kit.random(5)
kit.sheets("items", "heroes")
local files = { "red.png", "green.png", "blue.png", "yellow.png", "#item1.png", "#hero2.png" }
for _ = 1, 10000 do kit.sprite(scene, "", files[random(1, 6)], random(0, 960), random(0, 640)) end
return scene
