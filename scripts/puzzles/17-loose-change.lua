--[[ puzzle, format 1
title: Loose Change
kind: fix
par: 2
moves: sheets
brief: The loot lies in one heap, each piece on the last, so no other order gives this picture. Every image is a file
    of its own.
hint: If the order cannot change, the textures must. The same images are on the sheets in lab/.
hint: kit.sheets("items") loads a sheet, and "#coin.png" names a frame on it. The knight and the star are not on that
    one.
hint: Call kit.sheets("all"), and write "#" .. name .. ".png".
lesson: Sprites on one sheet batch in any order. Where things overlap or move freely, pack what appears together onto
    one texture.
]]
local kit = require("lab.kit")
local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)

local HEAP = { "shield", "coin", "gem-red", "chest", "key", "star", "gem-blue", "sword", "potion-red", "gem-green" }
local function put(id, name, x, y) return kit.sprite(scene, id, "lab/" .. name .. ".png", x, y) end

put("wizard", "wizard", 210, 150)
for row = 4, 0, -1 do
    for i = 1, 10 - row * 2 do
        put("loot" .. row .. "-" .. i, HEAP[(i * 3 + row * 7) % 10 + 1], 238 + row * 44 + i * 44, 110 + row * 40)
    end
end
put("knight", "knight", 480, 340)
put("slime", "slime", 750, 140)

return scene
