--[[ puzzle, format 1
title: Roll Call
kind: predict
brief: These nodes are siblings, listed in the order in which they were added. In what order do they draw, and where
    does a new draw call begin?
hint: Start with the lowest local Z, and work upwards.
hint: Of two with the same local Z, the one that was added first draws first.
hint: A new draw call begins wherever the texture differs from the node before.
lesson: Siblings sort by local Z, and ties keep their order of arrival. Batches are cut only after the sort.
]]
local kit = require("lab.kit")
kit.sheets("world", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)
kit.sprite(scene, "knight", "#knight.png", 400, 190, 2):setScale(1.6)
kit.sprite(scene, "house", "#house-red.png", 300, 330, 1):setScale(1.6)
kit.sprite(scene, "bush", "#bush.png", 200, 120, 2):setScale(1.6)
kit.sprite(scene, "tree", "#tree.png", 760, 340, 1):setScale(1.6)
kit.sprite(scene, "wizard", "#wizard.png", 590, 180, 2):setScale(1.6)
kit.sprite(scene, "slime", "#slime.png", 790, 140, 3):setScale(1.4)

return scene
