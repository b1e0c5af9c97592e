-- A LayerRadialGradient is a draw call of its own, and takes no colour or opacity from its node.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

kit.sprite(scene, "before", "red.png", 200, 160)
local glow = kit.add(scene, "glow", cc.LayerRadialGradient:create(cc.c4b(255, 200, 0, 255), cc.c4b(0, 0, 255, 60), 130, cc.p(200, 160), 0.3))
glow:setOpacity(20)
local cut = kit.add(scene, "cut", cc.LayerRadialGradient:create(cc.c4b(0, 255, 0, 200), cc.c4b(0, 0, 0, 255), 90, cc.p(10, 10), 0), 340, 40)
cut:setContentSize(cc.size(70, 120))
cut:setRotation(20)
cut:setEndColor(cc.c4b(255, 0, 0, 255))
kit.sprite(scene, "after", "red.png", 240, 160)

return scene
