--[[ puzzle, format 1
title: A Tight Hand
kind: fix
par: 13
moves: local-z, global-z
brief: Each card covers a corner of the one before, and the gem that sits there. Some of what is on the cards can be
    gathered, and some cannot.
hint: Lift the gems, and they show through the next card. Cards and gems must go on taking turns.
hint: Nothing covers the heroes or their numbers.
hint: Global Z 1 for the heroes, and 2 for the numbers.
lesson: Only overlap fixes an order. Find the chain that must stay, accept its cost, and lift everything else out of
    it.
]]
local kit = require("lab.kit")
kit.sheets("ui", "heroes", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)

local GEMS = { "gem-green", "gem-blue", "gem-red" }
for i, name in ipairs({ "archer", "wizard", "knight", "goblin", "slime" }) do
    local card = kit.sprite(scene, "card" .. i, "#card-front.png", i * 174 - 42, 300 - math.abs(i - 3) * 14)
    card:setScale(1.4)
    kit.sprite(card, name, "#" .. name .. ".png", 64, 124):setScale(0.85)
    kit.title(card, "power" .. i, tostring(i * 7 % 9 + 1), 40, 42)
    kit.sprite(card, "gem" .. i, "#" .. GEMS[i % 3 + 1] .. ".png", 112, 38):setScale(0.7)
end

return scene
