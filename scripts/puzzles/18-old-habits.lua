--[[ puzzle, format 1
title: Old Habits
kind: fix
par: 2
moves: node-kind
brief: This map was ported from cocos2d-x 2, where a SpriteBatchNode was the only way to batch. It has one for every
    row.
hint: A SpriteBatchNode is always a draw call of its own, even next to another of the same texture.
hint: Since 3.0, plain sprites batch by themselves.
hint: Put cc.Node:create() in place of the SpriteBatchNode.
lesson: SpriteBatchNode forces its children to be sprites of one texture, and then joins nothing outside itself.
    Automatic batching does the same work with any tree.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

local SIGHTS = { "pine", "house-red", "knight", "tree-pink", "slime", "house-blue", "tree", "archer", "mushroom" }
for row = 1, 5 do
    local layer = kit.add(scene, "row" .. row, cc.SpriteBatchNode:create("lab/all.png"), 0, 440 - row * 72)
    for i = 1, 4 do
        local picture = "#" .. SIGHTS[(row * 4 + i * 2) % 9 + 1] .. ".png"
        kit.sprite(layer, "sight" .. row .. "-" .. i, picture, i * 230 - 150 + row % 2 * 115, 0)
    end
end

return scene
