-- A ProgressTimer between sprites
-- A ProgressTimer always draws alone, and splits the sprites around it even when all share one texture. Five
-- cool-downs make 11 draw calls. Drawn after the sprites, the timers still cost one each, but split nothing.
-- Try: change `TIMER_Z = 0` to `TIMER_Z = 1` for 7 draw calls and the same picture.
local TIMER_Z = 0

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene)
for _, prop in ipairs({
    { "tree", 90, 390 }, { "pine", 190, 400 }, { "tree-pink", 870, 386 }, { "rock", 790, 330 },
    { "shadow", 350, 232 }, { "knight", 350, 280 }, { "bar", 350, 360 }, { "fill-green", 350, 360 },
    { "shadow", 610, 232 }, { "slime", 610, 280 }, { "bar", 610, 360 }, { "fill-red", 610, 360 },
}) do
    display.newSprite("#" .. prop[1] .. ".png", prop[2], prop[3]):addTo(scene)
end

for i, skill in ipairs({ "sword", "shield", "bomb", "potion-red", "book" }) do
    local x, y = 60 + i * 140, 100
    display.newSprite("#button-round.png", x, y):addTo(scene)
    display.newSprite("#" .. skill .. ".png", x, y + 2):addTo(scene):setScale(0.85)

    local timer = cc.ProgressTimer:create(display.newSprite("#ring.png"))
    timer:setType(cc.PROGRESS_TIMER_TYPE_RADIAL)
    timer:setPercentage(105 - i * 15)
    timer:move(x, y):addTo(scene, TIMER_Z)
end

return scene
