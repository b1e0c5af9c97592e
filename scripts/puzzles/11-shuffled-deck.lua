--[[ puzzle, format 1
title: A Shuffled Deck
kind: fix
par: 4
moves: global-z
brief: Someone gave everything on these cards global Z 1. It looks fine today. But 3.2 sorts equal values in no fixed
    order, so the judge counts the worst order, and tries several on the picture.
hint: Nodes of different textures need different values, or the sort may mix them.
hint: Nodes that overlap need different values too, even on one texture, or they may swap.
hint: Keep the heroes at 1. Give the gems 2, and the coins that lie on them 3.
lesson: In 3.2, equal global Z other than 0 is undefined order: both the count and the picture can change from frame
    to frame. Share a value only among nodes of one texture that do not overlap.
]]
lab.configure({ engine = "3.2" })
local kit = require("lab.kit")
kit.sheets("ui", "heroes", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)

local GEMS = { "gem-green", "gem-blue", "gem-red" }
for i, name in ipairs({ "archer", "wizard", "knight", "goblin" }) do
    local card = kit.sprite(scene, "card" .. i, "#card-front.png", i * 228 - 90, 330 - math.abs(i - 2.5) * 30)
    card:rotate((i - 2.5) * 5):setScale(1.35)
    kit.sprite(card, name, "#" .. name .. ".png", 70, 124):setGlobalZOrder(1)
    kit.sprite(card, "gem" .. i, "#" .. GEMS[i % 3 + 1] .. ".png", 62, 52):setGlobalZOrder(1)
    local coin = kit.sprite(card, "coin" .. i, "#coin.png", 88, 36)
    coin:setScale(0.6)
    coin:setGlobalZOrder(1)
end

return scene
