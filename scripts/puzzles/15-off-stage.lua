--[[ puzzle, format 1
title: Off Stage
kind: predict
brief: Not everything in a tree is drawn. Leave out the nodes that never reach the renderer, and put the rest in
    order.
hint: A sprite wholly off screen is culled, and one that is partly on it is not. A hidden node is skipped with all its
    children.
hint: Culling is node by node: the child of a culled sprite may still be on screen.
hint: Opacity 0 is not hidden. It is drawn, and breaks batches like anything else.
lesson: Hidden and culled nodes cost nothing and break nothing, so a count depends on where the camera is. A node that
    has faded to nothing still draws: hide it.
]]
local kit = require("lab.kit")
kit.sheets("world", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)
kit.sprite(scene, "house", "#house-blue.png", 230, 330):setScale(1.6)
local archer = kit.sprite(scene, "archer", "#archer.png", -120, 200)
kit.sprite(archer, "rock", "#rock.png", 330, 0):setScale(1.4)
local goblin = kit.sprite(scene, "goblin", "#goblin.png", 600, 200):hide()
kit.sprite(goblin, "slime", "#slime.png", 120, 40)
kit.sprite(scene, "tree", "#tree.png", 950, 330):setScale(1.8)
kit.sprite(scene, "ghost", "#ghost.png", 700, 400):setOpacity(0)
kit.sprite(scene, "bush", "#bush.png", 720, 130):setScale(1.6)
kit.sprite(scene, "knight", "#knight.png", 480, 190):setScale(1.7)

return scene
