--[[ puzzle, format 1
title: Cool Down
kind: fix
par: 8
moves: local-z
brief: Four skills are recharging. Their timers use the same sheet as everything else, but that does not help them.
hint: A ProgressTimer always draws alone. Four timers are four draw calls, wherever they go.
hint: What you can save is the batches that they split. The badges must stay on top of them.
hint: Local Z 1 for the timers, 2 for the badges and 3 for the keys.
lesson: Timers, colour layers, DrawNodes and TrueType labels each cost a draw call, and one more if they split a
    batch. Put them side by side, at a place where the batch ends anyway.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)
kit.sprite(scene, "tree", "#tree.png", 110, 390):setScale(1.3)
kit.sprite(scene, "knight", "#knight.png", 350, 320):setScale(1.5)
kit.sprite(scene, "slime", "#slime.png", 640, 330):setScale(1.8)

for i, skill in ipairs({ "sword", "shield", "bomb", "potion-red" }) do
    local x, y = 105 + i * 150, 110
    kit.sprite(scene, "button" .. i, "#button-round.png", x, y)
    kit.sprite(scene, "icon" .. i, "#" .. skill .. ".png", x, y + 2):setScale(0.85)
    local timer = kit.add(scene, "timer" .. i, cc.ProgressTimer:create(display.newSprite("#ring.png")), x, y)
    timer:setPercentage(110 - i * 18)
    kit.sprite(scene, "badge" .. i, "#badge.png", x + 38, y + 36)
    kit.text(scene, "key" .. i, tostring(i), x + 38, y + 37)
end

return scene
