-- An empty label misses its parent's moves, and text of its old size is then drawn at its old place.
local kit = require("kit")
local scene = cc.Scene:create()

local function case(row, meanwhile, refill)
    local parent = kit.add(scene, "", cc.Node:create(), 0, 0)
    local label = kit.bitmap(parent, "", "Hi", "bitmap.fnt", 100, row * 40)
    local function step(time, action)
        scene:runAction(cc.Sequence:create(cc.DelayTime:create(time), cc.CallFunc:create(function()
            action(label, parent)
        end)))
    end
    step(0.03, function() label:setString("") end)
    step(0.06, function() parent:setPositionX(200); meanwhile(label) end)
    step(0.1, refill)
    return step
end
local function nothing() end
local function same(label) label:setString("Hi") end

case(1, nothing, same)
case(2, nothing, function(label) label:setString("Hello") end)
case(3, nothing, function(label, parent) parent:setPositionX(250); same(label) end)
case(4, function(label) label:getContentSize() end, same)
case(5, function(label) label:setPositionX(120) end, same)
case(6, nothing, same)(0.14, function(_, parent) parent:setPositionX(300) end)

return scene
