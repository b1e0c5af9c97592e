-- purgeCachedData lets go of glyph pages: a label that stays starts on new ones, and later labels on others.
local kit = require("kit")
local scene = cc.Scene:create()
local function after(seconds, job)
    scene:runAction(cc.Sequence:create(cc.DelayTime:create(seconds), cc.CallFunc:create(job)))
end

kit.ttf(scene, "first", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", 110, 240, 280):setScale(0.1)
after(0.02, function()
    scene:removeChildByName("first")
    kit.ttf(scene, "stays", "ABC0123456789", 110, 240, 200):setScale(0.25)
end)
after(0.1, function() cc.Director:getInstance():purgeCachedData() end)
after(0.15, function() kit.ttf(scene, "later", "DEF0123456789", 110, 240, 100):setScale(0.25) end)

return scene
