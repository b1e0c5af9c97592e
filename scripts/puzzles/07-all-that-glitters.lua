--[[ puzzle, format 1
title: All That Glitters
kind: fix
par: 5
moves: local-z
brief: One sheet, and still so many draw calls. The glows and sparks add light, and the rest covers it. Mind what lies
    on what.
hint: A draw call has one blend function, as it has one texture.
hint: The glows lie under the treasures and the sparks over them, so those two cannot share.
hint: Local Z 1 for the glows, 2 for the treasures and 3 for the sparks.
lesson: A change of blend function breaks a batch just as a texture does. The deepest pile of overlapping nodes sets
    the fewest draw calls that any order can give.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)

local function shine(light, scale, color)
    light:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
    light:setScale(scale)
    light:setColor(color)
end

for i, prize in ipairs({
    { "gem-red", cc.c3b(255, 70, 90) }, { "potion-green", cc.c3b(90, 230, 90) }, { "crown", cc.c3b(255, 190, 60) },
    { "potion-blue", cc.c3b(60, 150, 255) }, { "book", cc.c3b(190, 110, 255) },
}) do
    local x, y = i * 184 - 72, 250 - math.abs(i - 3) * 40
    kit.sprite(scene, "altar" .. i, "#rock.png", x, y - 60):setScale(1.8)
    shine(kit.sprite(scene, "glow" .. i, "#glow.png", x, y + 10), 1.4, prize[2])
    kit.sprite(scene, "treasure" .. i, "#" .. prize[1] .. ".png", x, y + 14):setScale(1.3)
    shine(kit.sprite(scene, "spark" .. i, "#spark.png", x + 24, y + 34), 0.8, cc.WHITE)
end

return scene
