-- A scene that moves
-- Whoever stands lower draws later, so the order changes as the goblins pass the trees, and the count with it. The
-- first frame takes 12 draw calls. Tap the grass to add a goblin. On one sheet, no order can break the batch.
-- Try: change `{ "world", "heroes" }` to `{ "all" }` for 2 draw calls and the same picture.
local SHEETS = { "world", "heroes" }

for _, sheet in ipairs(SHEETS) do cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/" .. sheet .. ".plist") end
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene, -1000)

local function stand(name, x, y)
    return display.newSprite("#" .. name .. ".png"):align(display.CENTER_BOTTOM, x, y):addTo(scene, -math.floor(y))
end

local function addGoblin(x, y)
    local goblin, angle = stand("goblin", x, y), x
    local centre = cc.p(x - 110 * math.cos(angle), y - 45 * math.sin(angle))
    goblin:playAnimationForever((display.newAnimation("goblin-%d.png", 1, 4, 0.12)))
    goblin:onUpdate(function(seconds)
        angle = angle + seconds
        goblin:setPosition(centre.x + 110 * math.cos(angle), centre.y + 45 * math.sin(angle))
        goblin:setFlippedX(math.sin(angle) > 0)
        goblin:setLocalZOrder(-math.floor(goblin:getPositionY()))
    end)
end

for i, name in ipairs({ "house-red", "pine", "tree", "tree-pink", "pine", "tree", "bush" }) do
    stand(name, 70 + i * 330 % 860, 340 - i * 44)
end
for i = 1, 5 do addGoblin(130 + i * 290 % 700, 290 - i * 46) end

local listener = cc.EventListenerTouchOneByOne:create()
listener:registerScriptHandler(function(touch)
    local at = touch:getLocation()
    addGoblin(at.x, math.min(at.y, 260))
    return true
end, cc.Handler.EVENT_TOUCH_BEGAN)
scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)

return scene
