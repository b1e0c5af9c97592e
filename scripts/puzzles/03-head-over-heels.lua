--[[ puzzle, format 1
title: Head over Heels
kind: fix
par: 7
moves: local-z
brief: Each heart is a child of its hero, and local Z only sorts siblings, so the hearts cannot all draw together. But
    a child need not draw after its parent.
hint: A child with a local Z below 0 draws before its parent.
hint: If every heart goes first, hearts and heroes still take turns. Could two hearts be neighbours?
hint: Give local Z -1 to heart2 and heart4 alone.
lesson: A node draws after its children below local Z 0 and before the rest, and a whole subtree draws before the next
    sibling. Local Z can shuffle within a family, but never across families.
]]
local kit = require("lab.kit")
kit.sheets("ui", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

for i, name in ipairs({ "knight", "wizard", "archer", "goblin", "mushroom" }) do
    local hero = kit.sprite(scene, name, "#" .. name .. ".png", i * 180 - 60, 170 + i % 2 * 50)
    hero:setScale(1.5)
    kit.sprite(hero, "heart" .. i, "#heart.png", 56, 142)
end

return scene
