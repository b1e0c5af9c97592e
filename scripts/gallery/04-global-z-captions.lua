-- Global Z lifts captions
-- Each caption is a child of its building, so no local Z can bring the captions together: 15 draw calls. A global Z
-- above zero takes a node out of the tree's order and draws it last. Children do not inherit it.
-- Try: change `CAPTION_Z = 0` to `CAPTION_Z = 1` for 3 draw calls and the same picture.
local CAPTION_Z = 0

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/meadow.jpg", 480, 320):addTo(scene)
for _, prop in ipairs({
    { "pine", 46, 396 }, { "tree-pink", 330, 396 }, { "tree", 630, 392 }, { "pine", 916, 390 }, { "fence", 480, 70 },
    { "bush", 236, 86 }, { "rock", 724, 80 }, { "flower", 250, 220 }, { "flower", 716, 226 }, { "knight", 480, 160 },
}) do
    display.newSprite("#" .. prop[1] .. ".png", prop[2], prop[3]):addTo(scene)
end

for _, place in ipairs({
    { "Bakery", "house-red", 180, 310 }, { "Castle", "tower", 480, 310 }, { "Library", "house-blue", 780, 310 },
    { "Inn", "house-blue", 106, 110 }, { "Forge", "house-red", 346, 90 },
    { "Market", "house-blue", 614, 90 }, { "Guild", "house-red", 854, 110 },
}) do
    local name, picture, x, y = unpack(place)
    local building = display.newSprite("#" .. picture .. ".png"):align(display.CENTER_BOTTOM, x, y):addTo(scene)
    local plate = display.newSprite("#plate.png", building:getContentSize().width / 2, -16):addTo(building)
    local caption = cc.Label:createWithBMFont("lab/font-small.fnt", name):move(60, 21):addTo(plate)
    caption:setGlobalZOrder(CAPTION_Z)
end

return scene
