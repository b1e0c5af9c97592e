--[[ puzzle, format 1
title: Party Portraits
kind: fix
par: 16
moves: local-z, global-z
brief: Three portraits, three clips. You cannot make a clip free, but there is waste both inside and between them.
    Global Z is allowed. Whether it is wise is for you to find out.
hint: Between the clips: the rings can wait until all three are done, and the names too.
hint: Inside a clip, the sky and the cloud share a sheet, and the cloud does not touch the hero.
hint: Global Z would take the cloud out of the clipping. Use local Z 1 for the heroes and the rings, and 2 for the
    names.
lesson: Nothing batches across the edge of a clip, so tidy its inside with local Z, and gather what lies between
    clips. A global Z on a child switches its clipping off.
]]
local kit = require("lab.kit")
kit.sheets("ui", "world", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 300)

for i, name in ipairs({ "knight", "wizard", "archer" }) do
    local x, y = 90 + i * 195, 330
    local disc = display.newSprite("lab/disc.png")
    disc:setScale(1.25)
    local clip = kit.add(scene, "clip" .. i, cc.ClippingNode:create(disc), x, y)
    clip:setAlphaThreshold(0.5)
    kit.sprite(clip, "sky" .. i, "#tile-water.png", 0, 0):setScale(2.6)
    kit.sprite(clip, name, "#" .. name .. ".png", 0, -35):setScale(1.15)
    kit.sprite(clip, "cloud" .. i, "#cloud.png", (i - 2) * 24 + 50, 58):setScale(0.7)
    kit.sprite(scene, "ring" .. i, "#ring.png", x, y):setScale(1.66)
    kit.title(scene, "name" .. i, string.ucfirst(name), x, y - 126)
end

return scene
