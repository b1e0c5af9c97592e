-- Chains of 500 nested sprites, each turning at its root.
local count, random = require("count"), require("kit").random(2)
local scene, roots, parent = cc.Scene:create(), {}, nil
for i = 0, count - 1 do
    local sprite = cc.Sprite:create("dot-a.png")
    if i % 500 == 0 then
        parent, roots[#roots + 1] = scene, sprite
        sprite:setPosition(random(200, 760), random(200, 440))
    else
        sprite:setPosition(4, 4.3)
    end
    parent:addChild(sprite)
    parent = sprite
end
scene:scheduleUpdateWithPriorityLua(function()
    for _, root in ipairs(roots) do root:setRotation(root:getRotation() + 1) end
end, 0)
return scene
