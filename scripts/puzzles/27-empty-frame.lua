--[[ puzzle, format 1
title: The Empty Frame
kind: find
hidden: archer
fault: discs[3]:setGlobalZOrder(1)
mend: discs[3]:setGlobalZOrder(0)
brief: Three portraits come from one function, and the third is a white disc. The archer is visible, and she even
    has a draw call. Why does nobody see her?
hint: Choose the Stencil view above the picture, and step through the draw calls.
hint: A clip shows its children only where its stencil has been drawn before them.
hint: The third stencil has a global Z, so it is drawn too late. Take that line out of the script.
lesson: A stencil is a node like any other, and global Z moves it. Once it is drawn after the children, it lets nothing
    through, and shows as a picture. Keep a clip, its stencil and its children at one global Z.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 300)

local discs, stars = {}, {}
local function portrait(i, name)
    local x, y = 90 + i * 195, 330
    discs[i] = display.newSprite("#disc.png")
    discs[i]:setName("disc" .. i)
    discs[i]:setScale(1.25)
    local clip = kit.add(scene, "clip" .. i, cc.ClippingNode:create(discs[i]), x, y)
    clip:setAlphaThreshold(0.5)
    kit.sprite(clip, name, "#" .. name .. ".png", 0, -20):setScale(1.6)
    kit.sprite(scene, "ring" .. i, "#ring.png", x, y):setScale(1.66)
    stars[i] = kit.sprite(scene, "star" .. i, "#star-empty.png", x + 60, y + 70)
    kit.title(scene, "name" .. i, string.ucfirst(name), x, y - 126)
end
for i, name in ipairs({ "knight", "wizard", "archer" }) do portrait(i, name) end

-- It is the archer's turn, so bring her to the front.
stars[3]:setSpriteFrame("star.png")
stars[3]:setGlobalZOrder(2)
discs[3]:setGlobalZOrder(1)

return scene
