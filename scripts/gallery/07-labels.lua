-- Labels under each engine
-- In 3.17, neighbouring labels of one bitmap font share a draw call, so this board takes 3 draw calls. In 3.2 each
-- label draws alone, as TrueType labels do in both.
-- Try: change `engine = "3.17"` to `engine = "3.2"` for 18 draw calls and the same picture.
lab.configure({ engine = "3.17" })

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/dusk.jpg", 480, 320):addTo(scene)
display.newSprite("#board.png", 480, 280):addTo(scene)
display.newSprite("#ribbon.png", 480, 500):addTo(scene)

local GOLD = cc.c3b(255, 208, 64)
local function label(text, anchor, x, y)
    return cc.Label:createWithBMFont("lab/font-large.fnt", text):align(anchor, x, y):addTo(scene, 1)
end

label("Top Heroes", display.CENTER, 480, 509)
for rank, hero in ipairs({ "wizard", "knight", "archer", "goblin", "slime" }) do
    local y = 492 - rank * 73
    display.newSprite("#row.png", 480, y):addTo(scene)
    display.newSprite("#" .. hero .. ".png", 304, y + 4):addTo(scene):setScale(0.58)
    display.newSprite(rank == 1 and "#crown.png" or "#coin.png", 718, y + 2):addTo(scene):setScale(0.66)
    label(tostring(rank), display.CENTER, 240, y + 3)
    label(string.ucfirst(hero), display.LEFT_CENTER, 350, y + 3)
    label(string.formatnumberthousands(11290 - rank * 1735), display.RIGHT_CENTER, 684, y + 3):setColor(GOLD)
end

return scene
