-- A program on each kind of label, and what takes it off again.
local kit = require("kit")
local scene = cc.Scene:create()
kit.add(scene, "back", cc.LayerColor:create(cc.c4b(90, 140, 200, 255)), 0, 0)
local grey = cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale")
local function greyed(label)
    label:setColor(cc.c3b(255, 60, 60))
    label:setGLProgramState(grey)
    return label
end

greyed(kit.add(scene, "atlas", cc.LabelAtlas:_create("123", "digits.png", 14, 20, 48), 200, 280))
greyed(kit.add(scene, "map", cc.Label:createWithCharMap("digits.png", 14, 20, 48), 300, 290)):setString("456")
greyed(kit.bitmap(scene, "refonted", "Gold", "bitmap.fnt", 200, 240)):setBMFontFilePath("bitmap-small.fnt")
greyed(kit.bitmap(scene, "shadowed", "Gold", "bitmap.fnt", 300, 240)):enableShadow()
-- A sprite's program leaves it at the origin, and its texels are black.
greyed(kit.ttf(scene, "unplaced", "Lost", 50, 300, 180))
local placed = kit.ttf(scene, "placed", "Placed", 40, 300, 180)
placed:enableOutline(cc.c4b(255, 0, 0, 255), 2)
placed:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderPositionTextureColor"))
local restored = kit.ttf(scene, "restored", "Restored", 30, 300, 120)
local own = restored:getGLProgramState()
greyed(restored):setGLProgramState(own)
greyed(kit.ttf(scene, "outlined", "Outlined", 30, 300, 70)):enableOutline(cc.c4b(0, 0, 0, 255), 1)

return scene
