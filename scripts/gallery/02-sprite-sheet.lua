-- One sheet against loose files
-- Each image file is a texture, and a draw call has one texture. With a file for each kind of piece, a batch ends
-- wherever the kind changes, which makes 39 draw calls. Frames of one sheet batch in any order.
-- Try: change `FROM_SHEET = false` to `FROM_SHEET = true` for 3 draw calls and the same picture.
local FROM_SHEET = false

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene)
display.newSprite("#tree.png", 80, 340):addTo(scene)
display.newSprite("#tree-pink.png", 884, 320):addTo(scene)
display.newSprite("#mushroom.png", 84, 120):addTo(scene)
display.newSprite("#wizard.png", 878, 130):addTo(scene):setFlippedX(true)
display.newSprite("#board.png", 480, 280):addTo(scene)
display.newSprite("#ribbon-blue.png", 480, 560):addTo(scene)

local KINDS = { r = "gem-red", g = "gem-green", b = "gem-blue", c = "coin", p = "potion-red", s = "shield" }
local ROWS = { "rgbcbgrs", "bcrsgcbg", "grpbrrcb", "csgcbpgr", "rbbgcsrc" }
for row, letters in ipairs(ROWS) do
    for column = 1, #letters do
        local file = KINDS[letters:sub(column, column)] .. ".png"
        local piece = FROM_SHEET and cc.Sprite:createWithSpriteFrameName(file) or cc.Sprite:create("lab/" .. file)
        piece:move(156 + column * 72, 502 - row * 74):addTo(scene)
    end
end

cc.Label:createWithBMFont("lab/font-large.fnt", "Level 12"):move(480, 569):addTo(scene)

return scene
