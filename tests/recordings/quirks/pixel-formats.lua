-- The default pixel format converts images as they load. Packed ones keep their own.
local kit = require("kit")
local scene = cc.Scene:create()

kit.add(scene, "back", cc.LayerColor:create(cc.c4b(90, 160, 220, 255)), 0, 0)
local textures = cc.Director:getInstance():getTextureCache()
print(cc.Texture2D:getDefaultAlphaPixelFormat())
for format = 0, 9 do
    cc.Texture2D:setDefaultAlphaPixelFormat(format)
    local formats = {}
    for row, file in ipairs({ "disc.png", "photo.jpg", "v3-565.pvr", "v2-8888.pvr.ccz" }) do
        local sprite = kit.sprite(scene, "", file, 24 + format * 48, row * 64)
        sprite:setScale(44 / sprite:getContentSize().width)
        formats[row] = sprite:getTexture():getPixelFormat()
    end
    print(table.concat(formats, " "))
    textures:removeAllTextures()
end

return scene
