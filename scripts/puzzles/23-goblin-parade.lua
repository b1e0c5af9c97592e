--[[ puzzle, format 1
title: The Goblin Parade
kind: fix
par: 6
moves: local-z, global-z
frames: 120
brief: The goblins are off with the loot. Your fix must hold for their whole march, so what does not overlap now may
    overlap later. Watch it play, then pause it with the button at the lower left.
hint: The houses and the trees share a sheet, but the goblins pass in front of the one and behind the other.
hint: So that sheet has to be drawn twice, with the goblins and all that they carry in between.
hint: Global Z: goblins 1, loot 2, hearts 3, and the trees 4.
lesson: An order is right only if it is right on every frame. For things that move, think in layers that they can
    never leave: behind, among and in front. The command batchlab optimize does this search for your own scenes.
]]
local kit = require("lab.kit")
kit.sheets("world", "heroes", "items", "ui")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

for i, loot in ipairs({ "chest", "crown", "potion-red" }) do
    local x = i * 310 - 220
    kit.sprite(scene, "house" .. i, i == 2 and "#house-red.png" or "#house-blue.png", x + 110, 340):setScale(1.4)

    local goblin = kit.sprite(scene, "goblin" .. i, "#goblin.png", x, 210)
    goblin:setScale(1.4)
    kit.sprite(goblin, "loot" .. i, "#" .. loot .. ".png", 78, 30):setScale(0.6)
    kit.sprite(goblin, "heart" .. i, "#heart.png", 56, 122):setScale(0.6)
    local age = 0
    goblin:onUpdate(function(seconds)
        age = age + seconds
        goblin:setPosition(x + 65 - 65 * math.cos(age * math.pi), 210 + 6 * math.abs(math.sin(age * 9 + i)))
    end)

    kit.sprite(scene, "tree" .. i, "#pine.png", x + 156, 130, 1):setScale(1.4)
end

return scene
