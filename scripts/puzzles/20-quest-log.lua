--[[ puzzle, format 1
title: The Quest Log
kind: fix
par: 8
moves: local-z, global-z, reparent
brief: A list that scrolls inside a clip, with its first and last rows cut off. Local Z cannot reach from row to row,
    and global Z escapes the clip.
hint: If the icons were siblings of the rows, local Z could gather them.
hint: Add the icons and the texts to the list, not to their rows. A row has its origin at (-280, y - 36) of the list.
hint: Then give the icons local Z 1 and the texts local Z 2.
lesson: Inside a clip, batching means a flat tree with one layer for each texture. The price is that moving a row no
    longer moves what is on it, so reparent only where nothing else works.
]]
local kit = require("lab.kit")
kit.sheets("ui", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 280)
kit.sprite(scene, "ribbon", "#ribbon-blue.png", 480, 506)
kit.title(scene, "title", "Quests", 480, 515)

local window = cc.LayerColor:create(cc.c4b(255, 255, 255, 255), 580, 350):move(-290, -175)
local list = kit.add(scene, "list", cc.ClippingNode:create(window), 480, 275)
for i, quest in ipairs({
    { "apple", "Pick 10 apples" }, { "key", "Find the cellar key" }, { "sword", "Defeat the goblin king" },
    { "scroll", "Deliver the letter" }, { "potion-green", "Brew a green potion" },
}) do
    local y = 258 - i * 86
    local row = kit.sprite(list, "row" .. i, "#row.png", 0, y)
    kit.sprite(row, "icon" .. i, "#" .. quest[1] .. ".png", 50, 36):setScale(0.8)
    kit.title(row, "text" .. i, quest[2], 100, 38):setAnchorPoint(0, 0.5)
end

return scene
