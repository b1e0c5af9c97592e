--[[ puzzle, format 1
title: Health Check
kind: fix
par: 3
moves: local-z, node-kind
brief: Six monsters, six health bars, six ProgressTimers. A bar is only the left part of an image, and a sprite can
    show that.
hint: cc.Sprite:create(file, cc.rect(0, 0, width, 16)) shows the left of an image. This one is 148 wide.
hint: Keep the names, and keep the left edge of each bar where it was: use an anchor of (0, 0.5) at x - 74.
hint: The new sprites are a second texture, so give them local Z 1.
lesson: Before you arrange the nodes that draw alone, ask whether a sprite could do their job. Cropped, scaled or
    tinted, it often can, and it batches.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

for i, name in ipairs({ "goblin", "slime", "bat", "ghost", "mushroom", "goblin-2" }) do
    local x, y, health = 60 + i * 120, 120 + i % 2 * 190, i % 3 * 25 + 25
    kit.sprite(scene, "monster" .. i, "#" .. name .. ".png", x, y)
    kit.sprite(scene, "frame" .. i, "#bar.png", x, y + 76)

    local bar = kit.add(scene, "health" .. i, cc.ProgressTimer:create(cc.Sprite:create("lab/fill-red.png")), x, y + 76)
    bar:setType(cc.PROGRESS_TIMER_TYPE_BAR)
    bar:setMidpoint(cc.p(0, 0.5))
    bar:setBarChangeRate(cc.p(1, 0))
    bar:setPercentage(health)
end

return scene
