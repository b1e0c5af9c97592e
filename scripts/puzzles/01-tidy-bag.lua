--[[ puzzle, format 1
title: A Tidy Bag
kind: fix
par: 4
moves: local-z
brief: Nodes draw one after another, and each change of texture costs a draw call. The slots come from one sheet and
    the items from another, and they take turns. Get all the slots drawn before any item.
hint: Siblings draw from the lowest local Z to the highest. Here all have local Z 0, so they draw in the order in
    which they were added.
hint: Give every item local Z 1.
lesson: Neighbours in draw order share a draw call if they share a texture. Where nodes do not overlap, their order
    does not show, so you are free to sort them by texture.
]]
local kit = require("lab.kit")
kit.sheets("ui", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 290)
kit.sprite(scene, "ribbon", "#ribbon.png", 480, 504)

for i, loot in ipairs({ "sword", "shield", "potion-red", "key", "apple", "crown" }) do
    local x, y = 310 + (i - 1) % 3 * 170, i <= 3 and 360 or 200
    kit.sprite(scene, "slot" .. i, "#slot.png", x, y):setScale(1.5)
    kit.sprite(scene, "item" .. i, "#" .. loot .. ".png", x, y):setScale(1.4)
end
kit.title(scene, "title", "Bag", 480, 513)

return scene
