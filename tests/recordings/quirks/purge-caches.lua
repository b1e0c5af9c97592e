-- A purge keeps what a node, an action, a cached animation or a retain holds, and not what Lua merely refers to.
local kit = require("kit")
local scene = cc.Scene:create()

local director, frames = cc.Director:getInstance(), cc.SpriteFrameCache:getInstance()
local textures = director:getTextureCache()
local function frame(number) return frames:getSpriteFrame("item" .. number .. ".png") end
local function animation(number) return cc.Animation:createWithSpriteFrames({ frame(number) }, 9) end
local function show()
    local kept = {}
    for number = 0, 7 do kept[#kept + 1] = frame(number) and number or nil end
    for name in ("items red green blue bitmap disc"):gmatch("%a+") do
        kept[#kept + 1] = textures:getTextureForKey(name .. ".png") and name or nil
    end
    print(table.concat(kept, " "), frames:isSpriteFramesWithFileLoaded("items.plist"))
end

frames:addSpriteFrames("items.plist")
local nodes = kit.add(scene, "nodes", cc.Node:create())
kit.sprite(nodes, "plain", "#item0.png", 50, 160)
kit.sprite(nodes, "cropped", "#item1.png", 100, 160):setTextureRect(cc.rect(0, 0, 9, 9))
kit.sprite(nodes, "animated", "red.png", 150, 160):runAction(
    cc.Sequence:create(cc.DelayTime:create(9), cc.Animate:create(animation(2))))
kit.bitmap(nodes, "label", "Hi", "bitmap.fnt", 200, 160)
cc.AnimationCache:getInstance():addAnimation(animation(3), "cached")
local retained, unheld = { frame(4), textures:addImage("green.png") }, { frame(5), textures:addImage("blue.png") }
for _, object in ipairs(retained) do object:retain() end
kit.image("disc.png")

local steps = {
    function() print(#unheld) end,
    function() textures:removeUnusedTextures() end,
    function() frames:removeUnusedSpriteFrames() end,
    function()
        for _, object in ipairs(retained) do object:release() end
        cc.AnimationCache:getInstance():removeAnimation("cached")
        director:purgeCachedData()
    end,
    function() frames:addSpriteFrames("items.plist") end,
    function() frames:removeSpriteFrameByName("item7.png") end,
    function() frames:removeSpriteFramesFromFile("items.plist") end,
    function()
        textures:removeAllTextures()
        kit.sprite(nodes, "again", "red.png", 250, 160, -1)
    end,
}
scene:scheduleUpdateWithPriorityLua(function()
    local step = table.remove(steps, 1)
    if step then step(); show() end
end, 0)

return scene
