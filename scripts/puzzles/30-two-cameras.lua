--[[ puzzle, format 1
title: Two Cameras
kind: predict
brief: The display has a camera of its own, which draws after the scene's. A camera draws the nodes whose mask has its
    flag, and the scene's own has flag 1. Does the bat's global Z get it over the display?
hint: First come all the nodes with the default mask, in their own three queues. Then the second camera starts afresh.
hint: The star's global Z counts only among the second camera's nodes, where it has the first queue to itself.
hint: No draw call goes on from one camera to the next, whatever the texture.
lesson: Each camera is a pass with its own queues, and no Z order reaches from one pass into another. That keeps a
    display on top of everything, at the price of at least one draw call.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
local camera = kit.add(scene, "camera", cc.Camera:createOrthographic(960, 640, -100, 100), 0, 0)
camera:setCameraFlag(cc.CameraFlag.USER1)
camera:setDepth(1)

local plate = kit.sprite(scene, "plate", "#plate.png", 480, 520)
plate:setScale(3)
kit.sprite(plate, "heart", "#heart.png", 30, 20):setScale(0.6)
plate:setCameraMask(cc.CameraFlag.USER1)
local star = kit.sprite(scene, "star", "#star.png", 660, 480)
star:setScale(2)
star:setCameraMask(cc.CameraFlag.USER1)
star:setGlobalZOrder(-1)

kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320, -1)
local bat = kit.sprite(scene, "bat", "#bat.png", 300, 470)
bat:setScale(1.8)
bat:setGlobalZOrder(100)
kit.sprite(scene, "knight", "#knight.png", 480, 190):setScale(1.8)

return scene
