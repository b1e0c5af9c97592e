--[[ puzzle, format 1
title: Signposts
kind: fix
par: 4
moves: global-z
brief: Every building has a sign, and every sign has a caption. They are in different families, where local Z cannot
    reach. Global Z can.
hint: A node with a global Z above 0 leaves its place in the tree and draws after everything at 0.
hint: Children do not inherit global Z. Lift a sign alone, and it covers its caption.
hint: Give the signs global Z 1 and the captions global Z 2.
lesson: Global Z sorts across the whole tree, one node at a time. Give each texture a layer of its own, and keep the
    layers in the order in which things overlap.
]]
local kit = require("lab.kit")
kit.sheets("world", "ui")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)
kit.sprite(scene, "pine", "#pine.png", 50, 400)
kit.sprite(scene, "blossom", "#tree-pink.png", 640, 396)

for i, place in ipairs({
    { "Bakery", "house-red", 200, 370 }, { "Castle", "tower", 480, 390 }, { "Library", "house-blue", 800, 370 },
    { "Inn", "house-blue", 130, 150 }, { "Forge", "house-red", 370, 130 },
    { "Market", "house-blue", 600, 150 }, { "Guild", "house-red", 840, 130 },
}) do
    local building = kit.sprite(scene, place[1]:lower(), "#" .. place[2] .. ".png", place[3], place[4])
    local sign = kit.sprite(building, "sign" .. i, "#plate.png", building:getContentSize().width / 2, -4)
    kit.text(sign, "caption" .. i, place[1], 60, 21)
end

return scene
