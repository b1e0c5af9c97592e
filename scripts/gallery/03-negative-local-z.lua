-- Negative local Z
-- A child with a local Z below zero draws before its parent, but local Z sorts only among siblings. Each shadow goes
-- just before its own hero and after the last one, which makes 18 draw calls. Global Z sorts across the whole tree.
-- Try: change `SHADOW_GLOBAL_Z = 0` to `SHADOW_GLOBAL_Z = -1` for 4 draw calls and the same picture.
local SHADOW_GLOBAL_Z = 0

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/heroes.plist")
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/world.plist")
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene):setGlobalZOrder(-2)
for _, prop in ipairs({
    { "pine", 50, 390 }, { "tree", 150, 376 }, { "tower", 480, 410 }, { "bush", 560, 330 }, { "tree-pink", 790, 390 },
    { "pine", 900, 380 }, { "rock", 470, 60 }, { "flower", 530, 50 }, { "flower", 60, 50 }, { "bush", 900, 44 },
}) do
    display.newSprite("#" .. prop[1] .. ".png", prop[2], prop[3]):addTo(scene):setGlobalZOrder(-2)
end

for _, fighter in ipairs({
    { "wizard", 250, 276 }, { "mushroom", 110, 200 }, { "knight", 380, 190 }, { "archer", 230, 110 },
    { "bat", 700, 286 }, { "ghost", 850, 210 }, { "goblin", 590, 190 }, { "slime", 730, 110 },
}) do
    local name, x, y = fighter[1], fighter[2], fighter[3]
    local hero = display.newSprite("#" .. name .. ".png", x, y):addTo(scene)
    hero:setScale(1.2)
    hero:setFlippedX(x > 480)
    local shadow = display.newSprite("lab/shadow.png", 56, 8):addTo(hero, -1)
    shadow:setGlobalZOrder(SHADOW_GLOBAL_Z)
end

return scene
