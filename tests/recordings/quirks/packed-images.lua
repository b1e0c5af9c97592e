-- DDS, KTX and TGA load, a TGA upside down. ETC1 has alpha whatever its name. An unknown PVR format gives nil.
local kit = require("kit")
local scene = cc.Scene:create()

kit.add(scene, "back", cc.LayerColor:create(cc.c4b(90, 160, 220, 255)), 0, 0)
local files = [[dxt1.dds dxt3.dds dxt5.dds atc.ktx atc-explicit.ktx atc-interpolated.ktx etc1.ktx
    up.tga down.tga etc1.png]]
local place = 0
for file in files:gmatch("%S+") do
    local sprite = kit.sprite(scene, file, "packed/" .. file, 48 + place % 5 * 96, 80 + math.floor(place / 5) * 160)
    sprite:setScale(64 / sprite:getContentSize().width)
    print(file, sprite:getTexture():hasPremultipliedAlpha())
    place = place + 1
end
print(cc.Sprite:create("packed/etc2.pvr"))
kit.add(scene, "batch", cc.ParticleBatchNode:createWithTexture(nil))

return scene
