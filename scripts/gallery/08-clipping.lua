-- Clipping
-- A ClippingNode spends a draw call on clearing the stencil buffer and more on its stencil, and nothing inside it
-- batches with anything outside. A clip for each portrait makes 16 draw calls; one stencil can hold all four discs.
-- Try: change `ONE_CLIP = false` to `ONE_CLIP = true` for 7 draw calls and the same picture.
local ONE_CLIP = false

cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/rays.jpg", 480, 320):addTo(scene)
display.newSprite("#board.png", 480, 290):addTo(scene)
display.newSprite("#ribbon-blue.png", 480, 504):addTo(scene)
display.newSprite("#button-green.png", 480, 150):addTo(scene)

local function newClip()
    local clip = cc.ClippingNode:create(cc.Node:create())
    clip:setAlphaThreshold(0.5)
    return clip:addTo(scene, 1)
end

local shared = ONE_CLIP and newClip()
for i, hero in ipairs({ "knight", "wizard", "archer", "goblin" }) do
    local x, y = 125 + i * 142, 340
    local clip = shared or newClip()
    display.newSprite("#disc.png", x, y):addTo(clip:getStencil()):setScale(0.88)
    display.newSprite("#tile-water.png", x, y):addTo(clip):setScale(2)
    display.newSprite("#" .. hero .. ".png", x, y - 10):addTo(clip):setScale(1.3)
    display.newSprite("#ring.png", x, y):addTo(scene, 2):setScale(1.2)
    for star = 1, 3 do
        local picture = star + i <= 5 and "#star.png" or "#star-empty.png"
        display.newSprite(picture, x + (star - 2) * 38, y - 92):addTo(scene):setScale(0.68)
    end
end

cc.Label:createWithBMFont("lab/font-large.fnt", "Your Party"):move(480, 513):addTo(scene, 3)
cc.Label:createWithBMFont("lab/font-large.fnt", "Go!"):move(480, 154):addTo(scene, 3)

return scene
