-- Culling
-- A sprite that is wholly off screen is left out, and breaks no batch. This road is 60 sprites long and changes
-- texture at each one, yet it takes 14 draw calls. The count follows the camera, so measure the widest view.
-- Try: change `ZOOM = 1` to `ZOOM = 0.5` for 23 draw calls.
local ZOOM = 1

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/world.plist")
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/heroes.plist")
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene)

local road = cc.Node:create():move(480, 200):addTo(scene)
road:setScale(ZOOM)
for column = -56, 56 do
    display.newSprite("#tile-stone.png", column * 64, -44):addTo(road)
    display.newSprite("#tile-stone.png", column * 64, -108):addTo(road)
end

local SIGHTS = { "house-red", "tree", "tower", "tree-pink", "house-blue", "pine" }
local FOLK = { "knight", "slime", "archer", "mushroom", "wizard", "goblin" }
for i = 1, 30 do
    local x = (i - 15) * 180
    display.newSprite("#" .. SIGHTS[i % 6 + 1] .. ".png"):align(display.CENTER_BOTTOM, x, 0):addTo(road)
    display.newSprite("#" .. FOLK[i % 6 + 1] .. ".png", x + 40, -30 - i % 2 * 34):addTo(road)
end

return scene
