--[[ puzzle, format 1
title: Three Queues
kind: predict
brief: Everything but the backdrop comes from one sheet, so the texture hardly matters here. Global Z does, and so
    does the number zero.
hint: First all below global Z 0, from the lowest. Then all at 0, in tree order. Then all above 0.
hint: The gem does not inherit the global Z of the ghost.
hint: Engine 3.17 ends the draw call after each of the three queues, but not within one.
lesson: Commands wait in three queues: below, at and above global Z 0. In 3.17 no batch crosses from one to the next,
    even on one texture. Within a queue, different values batch freely.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320):setGlobalZOrder(-9)
local ghost = kit.sprite(scene, "ghost", "#ghost.png", 640, 400)
ghost:setScale(1.6)
ghost:setGlobalZOrder(2)
kit.sprite(ghost, "gem", "#gem-blue.png", 124, 30):setScale(0.7)
kit.sprite(scene, "wizard", "#wizard.png", 400, 150):setScale(1.8)
kit.sprite(scene, "bat", "#bat.png", 470, 470):setGlobalZOrder(1)
local tower = kit.sprite(scene, "tower", "#tower.png", 200, 330, 5)
tower:setScale(1.8)
tower:setGlobalZOrder(-1)
kit.sprite(scene, "chest", "#chest.png", 740, 120, -1):setScale(1.6)

return scene
