--[[ puzzle, format 1
title: Zero Crossing
kind: fix
par: 3
moves: global-z
brief: The artist packed everything onto one sheet, and the programmer gave every layer a global Z. It should be three
    draw calls. Why is it five?
hint: Look at the reasons in the list of draw calls.
hint: 3.17 ends a batch where global Z passes 0. The scenery, the heroes and the display are in three queues.
hint: Keep their order, but on one side of 0: scenery 1, heroes 2, display 3 and the numbers 4.
lesson: In 3.17, global Z is not free: each queue that a texture appears in costs a draw call. Keep what should batch
    on one side of 0.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320):setGlobalZOrder(-9)

for i, name in ipairs({ "knight", "archer", "goblin" }) do
    kit.sprite(scene, name, "#" .. name .. ".png", i * 270 - 60, 230):setScale(1.9)
end
for i, name in ipairs({ "pine", "house-blue", "tree", "tower", "tree-pink", "house-red", "pine" }) do
    kit.sprite(scene, "scenery" .. i, "#" .. name .. ".png", i * 130 - 40, 380):setGlobalZOrder(-1)
end
for i, stat in ipairs({ { "heart", "5/5" }, { "star", "12" }, { "badge", "3" } }) do
    kit.sprite(scene, "plate" .. i, "#plate.png", i * 270 - 50, 124):setGlobalZOrder(1)
    kit.sprite(scene, "icon" .. i, "#" .. stat[1] .. ".png", i * 270 - 104, 124):setGlobalZOrder(1)
    kit.text(scene, "number" .. i, stat[2], i * 270 - 40, 125):setGlobalZOrder(2)
end

return scene
