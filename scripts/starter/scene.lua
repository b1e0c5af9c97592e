-- A row of treasures
-- Each caption is drawn between two icons, so the texture keeps changing: 9 draw calls.
-- Try: change `CAPTION_Z = 0` to `CAPTION_Z = 1` for 3 draw calls and the same picture.
local CAPTION_Z = 0

-- Files are looked for beside this one. Those under lab/ are built into batchlab.
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
display.newSprite("lab/rays.jpg", 480, 320):addTo(scene)

for i, name in ipairs({ "sword", "shield", "crown", "chest" }) do
    local icon = display.newSprite("#" .. name .. ".png", 192 * i, 340)
    icon:setName(name)
    scene:addChild(icon)

    local caption = cc.Label:createWithBMFont("lab/font-small.fnt", name)
    caption:setName(name .. "-caption")
    caption:setPosition(192 * i, 270)
    scene:addChild(caption, CAPTION_Z)
end

return scene
