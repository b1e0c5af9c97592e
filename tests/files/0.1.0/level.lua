--[[ puzzle, format 1
title: Pocket Money
kind: fix
par: 2
moves: local-z, global-z
frames: 2
brief: Coins and keys take turns. A long value goes on
    in indented lines.
hint: Siblings draw in the order of their local Z.
hint: Give the keys local Z 1.
lesson: Nodes that do not overlap can be sorted by texture.
]]
local kit = require("lab.kit")

local scene = cc.Scene:create()
for i = 1, 3 do
    kit.sprite(scene, "coin" .. i, "lab/coin.png", i * 80 - 40, 120)
    kit.sprite(scene, "key" .. i, "lab/key.png", i * 80 - 40, 40)
end
return scene
