--[[ puzzle, format 1
title: The Blank Card
kind: find
hidden: wizard
fault: card:setGlobalZOrder(5)
mend: card:setLocalZOrder(5)
brief: A tester writes: "When I pick a card, its hero is gone." The chosen card must stay on top of its neighbours.
    Find out where the wizard went, and bring him back.
hint: Open the Tree, and select the wizard. The panel on the right says what he is under, and why.
hint: The chosen card has a global Z, and children do not inherit one.
hint: Give the wizard a global Z above the card's. Or give the card local Z 5 and global Z 0.
lesson: A global Z lifts one node, and leaves its children behind it. To bring a whole family to the front, use local Z.
    batchlab reports this mistake as hidden-by-global-z.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)

local function choose(card)
    card:setScale(2)
    card:setGlobalZOrder(5)
end

local cards = {}
for i, name in ipairs({ "archer", "knight", "wizard", "goblin", "slime" }) do
    cards[i] = kit.sprite(scene, "card" .. i, "#card-front.png", i * 176 - 48, 300)
    cards[i]:rotate((i - 3) * 4):setScale(1.3)
    kit.sprite(cards[i], name, "#" .. name .. ".png", 70, 110):setScale(0.9)
end
choose(cards[3])
kit.title(scene, "title", "Choose your hero", 480, 570)

return scene
