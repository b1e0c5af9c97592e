-- Ties in global Z
-- One global Z does not gather nodes by texture. Heroes and gems tie at 1 here, and in the order of the tree they
-- make 12 draw calls. Engine 3.2 does not even promise that order, so the report gives the best and worst count too.
-- Try: change `GEM_Z = 1` to `GEM_Z = 2` for 4 draw calls and the same picture.
lab.configure({ engine = "3.2" })
local HERO_Z = 1
local GEM_Z = 1

for _, sheet in ipairs({ "ui", "heroes", "items" }) do
    cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/" .. sheet .. ".plist")
end
local scene = cc.Scene:create()
display.newSprite("lab/rays.jpg", 480, 320):addTo(scene)
for i = 1, 5 do
    local turn = i - 3
    display.newSprite("#card-back.png", 480 + turn * 70, 560 + turn * turn * 7):rotate(-turn * 9):addTo(scene)
end

local HAND = { "archer", "wizard", "knight", "goblin", "slime" }
local GEMS = { "gem-green", "gem-blue", "gem-red" }
for i, name in ipairs(HAND) do
    local turn = i - 3
    local card = display.newSprite("#card-front.png", 480 + turn * 178, 250 - turn * turn * 14):addTo(scene)
    card:rotate(turn * 7):setScale(1.15)
    display.newSprite("#" .. name .. ".png", 70, 124):addTo(card):setGlobalZOrder(HERO_Z)
    local gem = display.newSprite("#" .. GEMS[(i - 1) % 3 + 1] .. ".png", 70, 39):addTo(card)
    gem:setScale(0.65)
    gem:setGlobalZOrder(GEM_Z)
end

return scene
