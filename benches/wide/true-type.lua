-- One node in ten is a TrueType label whose text changes.
local count, random = require("count"), require("kit").random(4)
local scene, labels, frame = cc.Scene:create(), {}, 0
for i = 1, count do
    local node = i % 10 == 0 and cc.Label:createWithTTF("", "DejaVuSans.ttf", 12) or cc.Sprite:create("dot-a.png")
    node:setPosition(random(0, 960), random(0, 640))
    scene:addChild(node)
    labels[#labels + 1] = node.setString and node
end
scene:scheduleUpdateWithPriorityLua(function()
    frame = frame + 1
    for i, label in ipairs(labels) do label:setString("HP " .. i + frame) end
end, 0)
return scene
