--[[ puzzle, format 1
title: The Hall of Fame
kind: fix
par: 8
moves: global-z
brief: Players choose their own names, so those are TrueType. The ranks and scores are in a bitmap font. Only one kind
    can batch.
hint: In 3.17, bitmap labels of one font batch like sprites. TrueType labels never do.
hint: The names cost one each. Just keep them from splitting anything else.
hint: Global Z 1 for the faces, 2 for the names, and 3 for the ranks, the scores and the title.
lesson: In 3.17, neighbouring labels of one bitmap font share a draw call, whatever their colour. Each TrueType label
    is a draw call, so keep them for text that you cannot know in advance.
]]
local kit = require("lab.kit")
kit.sheets("ui", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 280)
kit.sprite(scene, "ribbon", "#ribbon.png", 480, 500)
kit.title(scene, "title", "Hall of Fame", 480, 509)

for i, player in ipairs({ { "wizard", "Zoë" }, { "knight", "Ærin" }, { "archer", "Мила" }, { "goblin", "Grük" } }) do
    local row = kit.sprite(scene, "row" .. i, "#row.png", 480, 490 - i * 86)
    kit.title(row, "rank" .. i, tostring(i), 40, 39)
    kit.sprite(row, "face" .. i, "#" .. player[1] .. ".png", 110, 40):setScale(0.58)
    local name = kit.add(row, "name" .. i, cc.Label:createWithTTF(player[2], "fonts/DejaVuSans.ttf", 32), 230, 37)
    name:setTextColor(cc.c4b(70, 40, 60, 255))
    kit.title(row, "score" .. i, tostring(9990 - i * 1735), 480, 39):setColor(cc.c3b(255, 208, 64))
end

return scene
