--[[ puzzle, format 1
title: The Long List
kind: fix
par: 9
moves: global-z, node-kind
frames: 45
brief: A ListView scrolls, so each row must keep its children. Global Z would gather them, and would also take them out
    of the list's stencil. Find something else to clip them.
hint: Give the faces global Z 1 and the names 2. The list has queues of its own, so they go no further than its end.
hint: A ClippingRectangleNode clips all that is drawn inside it, and that includes the whole of the list's queues.
hint: Make the window with cc.ClippingRectangleNode:create(area).
lesson: Put a scissor around a list that clips by stencil, and global Z is safe inside it. The list confines the order,
    and the scissor clips what was lifted. This holds while the rows do not overlap.
]]
local kit = require("lab.kit")
kit.sheets("ui", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
kit.sprite(scene, "board", "#board.png", 480, 280)

local area = cc.rect(200, 100, 560, 340)
local window = cc.Node:create()
kit.add(scene, "window", window, 0, 0)
local list = kit.add(window, "list", ccui.ListView:create(), area.x, area.y)
list:setContentSize(area.width, area.height)
list:setScrollBarEnabled(false)
list:setItemsMargin(8)
for i, name in ipairs({ "knight", "wizard", "archer", "goblin", "slime", "ghost" }) do
    local row = ccui.ImageView:create("row.png", ccui.TextureResType.plistType)
    row:setName("row" .. i)
    kit.sprite(row, "face" .. i, "#" .. name .. ".png", 56, 38):setScale(0.58)
    kit.title(row, "name" .. i, string.ucfirst(name), 280, 38)
    list:pushBackCustomItem(row)
end
list:forceDoLayout()

local age = 0
scene:onUpdate(function(seconds)
    age = age + seconds
    list:jumpToPercentVertical(50 - 50 * math.cos(age * 2))
end)

kit.sprite(scene, "ribbon", "#ribbon.png", 480, 490)
kit.title(scene, "title", "Friends", 480, 499)

return scene
