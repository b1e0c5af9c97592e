--[[ puzzle, format 1
title: Turning Pages
kind: fix
par: 2
moves: sheets
frames: 30
brief: Each guard is one Spine skeleton, and costs four draw calls. No Z order reaches inside a skeleton. The artist has
    exported its atlas twice, as lab/guard.atlas and as lab/guard-all.atlas.
hint: Open the Textures panel. The body is on one page of the atlas, and the weapons are on another.
hint: guard-all.atlas has one page, all.png. With it the skeletons batch, until a heart comes between them.
hint: Use lab/guard-all.atlas, and take the hearts from the same image with kit.sheets("all").
lesson: Each page of a Spine atlas is a texture, and each turn of the page in slot order is a draw call. On one page,
    skeletons batch with each other, and with sprites from the same image.
]]
local kit = require("lab.kit")
kit.sheets("ui")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

local atlas = "lab/guard.atlas"
for i = 1, 4 do
    local x, y = i * 230 - 95, 110 + i % 2 * 110
    local guard = sp.SkeletonAnimation:create("lab/guard.json", atlas)
    kit.add(scene, "guard" .. i, guard, x, y):setScale(1.3)
    guard:setAnimation(0, "march", true)
    guard:setTimeScale(0.7 + i * 0.15)
    kit.sprite(scene, "heart" .. i, "#heart.png", x, y + 190)
end

return scene
