--[[ puzzle, format 1
title: The Late Reward
kind: find
hidden: gem
fault: setGlobalZOrder(9999)
mend: setCameraMask(cc.CameraFlag.USER1)
brief: Three rewards were added to this dialog by the same function, and two of them show. Somebody has tried a huge
    global Z on the third, to no avail.
hint: Select the gem in the Tree. Which camera draws it, and which draws the dialog?
hint: setCameraMask reaches only the children that a node has at that moment.
hint: In the script, move the call of setCameraMask below the last reward.
lesson: A child does not inherit its parent's camera mask. One that is added later stays with the default camera, under
    all that a later camera draws, whatever its Z. batchlab reports this mistake as camera-mask.
]]
local kit = require("lab.kit")
kit.sheets("all")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/meadow.jpg", 480, 320)
kit.sprite(scene, "knight", "#knight.png", 90, 130):setScale(1.4)

local camera = kit.add(scene, "camera", cc.Camera:createOrthographic(960, 640, -100, 100), 0, 0)
camera:setCameraFlag(cc.CameraFlag.USER1)
camera:setDepth(1)

local dialog = kit.sprite(scene, "dialog", "#board.png", 520, 320)
kit.title(dialog, "title", "Your rewards", 320, 350)
for i = 1, 3 do kit.sprite(dialog, "slot" .. i, "#slot-rare.png", i * 180 - 40, 190):setScale(1.5) end

local function reward(place, name, picture)
    local sprite = kit.sprite(dialog, name, picture, place * 180 - 40, 190)
    sprite:setScale(1.4)
    return sprite
end
reward(1, "coin", "#coin.png")
reward(2, "key", "#key.png")
dialog:setCameraMask(cc.CameraFlag.USER1)

-- The server has sent one more.
reward(3, "gem", "#gem-red.png"):setGlobalZOrder(9999)

return scene
