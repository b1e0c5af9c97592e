--[[ puzzle, format 1
title: A Double Lock
kind: find
hidden: crown
fault: prize:setOpacity(0)
mend: prize:setOpacity(255)
fault: 36, 52, -1)
mend: 36, 52, 1)
brief: There should be a crown on the chest. It is drawn, and its own opacity is 255. Two things hide it, so
    mending one will show nothing.
hint: Look at each of the crown's ancestors in turn. One of them passes its opacity on.
hint: The prize waits for a fade that nobody starts. Set its opacity to 255 in the script.
hint: A child below local Z 0 draws before its parent, with all that it holds. Give the prize local Z 1.
lesson: When a node does not show, walk up its ancestors. Visibility and scale always reach down, opacity does where it
    cascades, and an ancestor's local Z decides what covers the whole branch.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
kit.sprite(scene, "knight", "#knight.png", 190, 190):setScale(2)
kit.sprite(scene, "bat", "#bat.png", 800, 460):setOpacity(160)

local chest = kit.sprite(scene, "chest", "#chest.png", 520, 240)
chest:setScale(3)
kit.sprite(chest, "shadow", "#shadow.png", 36, 6, -2)

local prize = kit.add(chest, "prize", cc.Node:create(), 36, 52, -1)
prize:setCascadeOpacityEnabled(true)
local cushion = kit.add(prize, "cushion", cc.Node:create(), 0, -14)
cushion:setCascadeOpacityEnabled(true)
kit.sprite(cushion, "crown", "#crown.png", 0, 0, 10):setScale(0.5)
prize:setOpacity(0)

kit.title(scene, "title", "You found a crown!", 520, 470)

return scene
