--[[ puzzle, format 1
title: The Family Tree
kind: predict
brief: Now the nodes have children. One has a huge local Z, and two are below zero. Who draws when?
hint: Local Z compares siblings and nobody else.
hint: A parent draws after its children below 0, and before its other children. Then comes its next sibling.
hint: After the backdrop come the shadow, the knight and the crown.
lesson: The tree is walked depth first. A local Z of 100 puts a node last among its siblings, yet still before the
    whole of the next family.
]]
local kit = require("lab.kit")
kit.sheets("heroes", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
local knight = kit.sprite(scene, "knight", "#knight.png", 320, 200)
knight:setScale(2.2)
kit.sprite(knight, "crown", "#crown.png", 56, 128, 100):setScale(0.6)
kit.sprite(knight, "shadow", "#shadow.png", 56, 8, -1)

local goblin = kit.sprite(scene, "goblin", "#goblin.png", 640, 200, 1)
goblin:setScale(2.2)
kit.sprite(goblin, "bat", "#bat.png", 100, 140):setScale(0.6)
kit.sprite(goblin, "chest", "#chest.png", 112, 36, -1)

return scene
