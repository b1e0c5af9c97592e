-- What only cocos2d-x 4.0 has.
local _, engine = ...

engine.restore("ccb.Device cc.Sprite:updateShaders")
engine.set(ccui, { VideoPlayer = ccexp.VideoPlayer })
engine.set(ccb, {
    PixelFormat = engine.enum([[AUTO BGRA8888 RGBA8888 RGB888 RGB565 A8 I8 AI88 RGBA4444 RGB5A1 PVRTC4 PVRTC4A PVRTC2
        PVRTC2A ETC S3TC_DXT1 S3TC_DXT3 S3TC_DXT5]]),
})

-- The sources of the built-in shaders.
local sourceOf = engine.withheld("ccb.Device:getBuiltinShader")
for name in ([[
    positionTextureColor_vert positionColor_vert positionTexture_vert positionTextureColor_frag positionColor_frag
    positionTexture_frag positionTextureColorAlphaTest_frag grayScale_frag
]]):gmatch("%S+") do
    engine.set(cc, { [name] = sourceOf(ccb.Device, name) })
end
