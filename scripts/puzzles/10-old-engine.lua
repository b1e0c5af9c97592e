--[[ puzzle, format 1
title: The Old Engine
kind: predict
brief: This game still ships on cocos2d-x 3.2. Two things that you have learned are different there: one about labels,
    and one about zero.
hint: In 3.2, a bitmap label never shares a draw call, not even with its own font.
hint: In 3.2, a batch carries on from one global Z queue into the next.
lesson: 3.2 draws every label alone, but lets a batch run on across global Z 0. The same scene can cost more or less
    on another engine, so measure under the one that you ship.
]]
lab.configure({ engine = "3.2" })
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 290)
kit.sprite(scene, "chest", "#chest.png", 480, 320):setScale(2.4)
kit.title(scene, "heading", "You found treasure!", 480, 450)
kit.title(scene, "amount", "250 coins", 480, 200)
kit.sprite(scene, "star", "#star.png", 570, 390):setGlobalZOrder(1)
kit.sprite(scene, "button", "#button-green.png", 480, 100)
kit.title(scene, "ok", "OK", 480, 104):setGlobalZOrder(2)

return scene
