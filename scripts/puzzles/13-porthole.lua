--[[ puzzle, format 1
title: The Porthole
kind: predict
brief: A ClippingNode draws once itself, to clear the stencil buffer, and then draws its stencil. One of its children
    has a global Z. Where does that one end up?
hint: The clip comes first, then its stencil, then its children. No draw call crosses any of those edges.
hint: A clip has three queues of its own. The bat goes to the end of those, not to the end of the frame.
hint: By then the clipping has been switched off, which is another edge. The edge after the bat is the end of the
    queues.
lesson: A stencil clip costs two draw calls and breaks the batch on both sides. Global Z lifts a child out of the
    clipping, as the bat shows, but not past anything that comes after the clip.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/rays.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 320)

local disc = display.newSprite("#disc.png")
disc:setName("stencil")
disc:setScale(2.4)
local clip = kit.add(scene, "clip", cc.ClippingNode:create(disc), 480, 320)
clip:setAlphaThreshold(0.5)
kit.sprite(clip, "water", "#tile-water.png", 0, 0):setScale(5)
local bat = kit.sprite(clip, "bat", "#bat.png", 150, 110)
bat:setScale(1.6)
bat:setGlobalZOrder(10)
kit.sprite(clip, "wizard", "#wizard.png", -10, -40):setScale(3)

kit.sprite(scene, "ring", "#ring.png", 480, 320):setScale(3.2)

return scene
