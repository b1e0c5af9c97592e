--[[ puzzle, format 1
title: Behind the Dialog
kind: fix
par: 7
moves: global-z, node-kind
locked: backdrop, dialog
brief: Lift the items and their counts, and the bag batches. They then show through the dialog, which every screen of
    the game shares and which you may not change.
hint: Start as usual: global Z 1 for the items, and 2 for the counts.
hint: Some nodes give their children three queues of their own. Global Z then sorts only inside them.
hint: In the script, make the bag with cc.NodeGrid:create(). Without a grid it draws nothing.
lesson: A bare global Z draws over every dialog and fade that comes later. In 3.17, a NodeGrid with no grid keeps it
    inside one panel, and costs no draw call.
]]
local kit = require("lab.kit")
kit.sheets("ui", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)

local bag = cc.Node:create()
kit.add(scene, "bag", bag, 0, 0)
local LOOT = { "sword", "apple", "key", "bomb", "crown", "book", "coin" }
for i = 1, 12 do
    local x, y = 150 + (i - 1) % 4 * 220, 700 - math.ceil(i / 4) * 190
    local slot = kit.sprite(bag, "slot" .. i, "#slot.png", x, y)
    slot:setScale(1.5)
    kit.sprite(slot, "item" .. i, "#" .. LOOT[i % 7 + 1] .. ".png", 48, 50)
    kit.text(slot, "count" .. i, "x" .. i * 7 % 23, 70, 18)
end

local veil = cc.LayerColor:create(cc.c4b(20, 10, 40, 110))
local dialog = kit.touchable(kit.add(scene, "dialog", veil, 0, 0))
kit.sprite(dialog, "board", "#board.png", 480, 310):setScale(0.62)
kit.sprite(dialog, "yes", "#button-green.png", 390, 250)
kit.sprite(dialog, "no", "#button-red.png", 570, 250)
kit.title(dialog, "question", "Sell it all?", 480, 360)
kit.title(dialog, "sell", "Sell", 390, 254)
kit.title(dialog, "keep", "Keep", 570, 254)

return scene
