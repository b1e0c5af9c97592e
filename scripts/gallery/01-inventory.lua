-- An inventory, and local Z
-- Nodes draw in order, and neighbours share a draw call only if they share a texture. Here every count comes
-- between two slots, which makes 32 draw calls. A higher local Z sorts the counts after all of their siblings.
-- At -1 they go behind everything, and the picture changes too.
-- Try: change `COUNT_Z = 0` to `COUNT_Z = 1` for 4 draw calls and the same picture.
local COUNT_Z = 0

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/rays.jpg", 480, 320):addTo(scene)
display.newSprite("#board.png", 480, 270):addTo(scene)
display.newSprite("#ribbon.png", 480, 484):addTo(scene)
display.newSprite("#knight.png", 92, 110):addTo(scene):setScale(1.2)
display.newSprite("#slime.png", 868, 104):addTo(scene)
for i, icon in ipairs({ "#heart.png", "#coin.png", "#gem-blue.png" }) do
    display.newSprite("#plate.png", 120 + i * 188, 584):addTo(scene)
    display.newSprite(icon, 64 + i * 188, 584):addTo(scene):setScale(i == 1 and 1.1 or 0.8)
end

local loot = {
    "sword", "shield", "crown", "book", "scroll",
    "potion-red", "potion-green", "potion-blue", "apple", "bomb",
    "gem-red", "gem-green", "gem-blue", "key", "chest",
}
for i, name in ipairs(loot) do
    local x, y = 256 + (i - 1) % 5 * 112, 376 - math.floor((i - 1) / 5) * 112
    display.newSprite(i % 6 == 3 and "#slot-rare.png" or "#slot.png", x, y):addTo(scene)
    display.newSprite("#" .. name .. ".png", x, y + 2):addTo(scene)
    local count = cc.Label:createWithBMFont("lab/font-small.fnt", "x" .. i * i * 7 % 23 + 1)
    count:align(display.RIGHT_BOTTOM, x + 42, y - 42):addTo(scene, COUNT_Z)
end

for i, amount in ipairs({ "5/5", "1,250", "48" }) do
    cc.Label:createWithBMFont("lab/font-small.fnt", amount):move(130 + i * 188, 585):addTo(scene, 1)
end
cc.Label:createWithBMFont("lab/font-large.fnt", "Inventory"):move(480, 493):addTo(scene, 1)

return scene
