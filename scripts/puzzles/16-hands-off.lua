--[[ puzzle, format 1
title: Hands Off
kind: fix
par: 4
moves: global-z
brief: While this dialog is open, an invisible shield swallows every touch meant for the treasures behind it. Batch
    the screen, and keep it that way.
hint: Touches go first to what is drawn last, and global Z counts.
hint: Lift the treasures, and they get touches before the shield does, although the picture is the same.
hint: The shield draws nothing, but it has a global Z like any node. Give the treasures, the shield and the gifts 1,
    and the title 2.
lesson: Z order is also touch order. A change that leaves every pixel alone can still let a tap through a dialog, so
    move the nodes that block touches along with the ones that they block.
]]
local kit = require("lab.kit")
kit.sheets("ui", "items")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)

for i, name in ipairs({ "chest", "key", "scroll", "gem-red" }) do
    local marker = kit.sprite(scene, "marker" .. i, "#button-round.png", i <= 2 and 110 or 850, 110 + i % 2 * 170)
    kit.touchable(kit.sprite(marker, "treasure" .. i, "#" .. name .. ".png", 48, 50))
end

kit.touchable(kit.add(scene, "shield", cc.Node:create(), 0, 0)):setContentSize(960, 640)

kit.sprite(scene, "dialog", "#board.png", 480, 320):setScale(0.8)
kit.sprite(scene, "ribbon", "#ribbon-blue.png", 480, 490)
for i, name in ipairs({ "sword", "potion-blue", "book" }) do
    local slot = kit.sprite(scene, "slot" .. i, "#slot-rare.png", 180 + i * 150, 310)
    slot:setScale(1.3)
    kit.touchable(kit.sprite(slot, "gift" .. i, "#" .. name .. ".png", 48, 48))
end
kit.title(scene, "title", "Pick a gift", 480, 499)

return scene
