--[[ puzzle, format 1
title: A Scene in a Scene
kind: fix
par: 3
moves: node-kind
brief: This screen has three textures in perfect order, and costs nine draw calls. Look at the strip: it says everything
    three times.
hint: The fourth draw call begins because another camera starts. Nobody in this script makes a camera, or do they?
hint: Every cc.Scene brings a camera, and every camera draws the whole running scene.
hint: Make the village and the display with cc.Node:create().
lesson: In 3.17 a Scene inside a Scene draws everything once more, and the picture hardly shows it. Use one Scene, and
    group with Node or Layer. batchlab reports this mistake as nested-scene.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

local village = cc.Scene:create()
kit.add(scene, "village", village, 0, 0)
for i, name in ipairs({ "pine", "house-red", "tower", "house-blue", "tree-pink" }) do
    kit.sprite(village, "sight" .. i, "#" .. name .. ".png", i * 190 - 90, 370)
end
for i, name in ipairs({ "knight", "wizard", "slime" }) do
    kit.sprite(village, name, "#" .. name .. ".png", i * 240, 160):setScale(1.6)
end

local hud = cc.Scene:create()
kit.add(scene, "display", hud, 0, 0)
kit.sprite(hud, "ribbon", "#ribbon-blue.png", 480, 570)
kit.title(hud, "title", "The Village", 480, 579)

return scene
