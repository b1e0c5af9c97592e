-- Blend functions
-- A draw call has one blend function. The glows add light and the treasures cover it, so although all come from one
-- sheet they make 16 draw calls. Put the glows next to each other and they share one.
-- Try: change `GLOW_Z = 1` to `GLOW_Z = 0` for 4 draw calls and the same picture.
local GLOW_Z = 1
local TREASURE_Z = 1

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/dusk.jpg", 480, 320):addTo(scene)
for _, x in ipairs({ 50, 130, 830, 914 }) do
    display.newSprite("#pine.png", x, 230 + x % 30):addTo(scene):setColor(cc.c3b(110, 100, 190))
end
display.newSprite("#shadow.png", 480, 84):addTo(scene):setScale(1.4)
display.newSprite("#wizard.png", 480, 150):addTo(scene):setScale(1.4)

local function light(picture, x, y, scale, color)
    local sprite = display.newSprite(picture, x, y):addTo(scene, GLOW_Z)
    sprite:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
    sprite:setScale(scale)
    sprite:setColor(color)
end

local RED, GREEN = cc.c3b(255, 70, 90), cc.c3b(90, 230, 90)
local BLUE, GOLD = cc.c3b(60, 150, 255), cc.c3b(255, 190, 60)
for i, treasure in ipairs({
    { "gem-red", RED }, { "potion-green", GREEN }, { "gem-blue", BLUE }, { "crown", GOLD },
    { "potion-red", RED }, { "gem-green", GREEN }, { "potion-blue", BLUE },
}) do
    local angle = (i - 4) * math.rad(28)
    local x, y = 480 + 290 * math.sin(angle), 170 + 290 * math.cos(angle)
    light("#glow.png", x, y, 1.6, treasure[2])
    light("#spark.png", x + 40, y + 38, 0.5, cc.WHITE)
    display.newSprite("#" .. treasure[1] .. ".png", x, y):addTo(scene, TREASURE_Z)
end

return scene
