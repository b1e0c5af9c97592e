-- The clone of a Lua CallFunc calls for as long as its original runs or is retained.
local kit = require("kit")
local scene = cc.Scene:create()

local function say(word, delay)
    return cc.Sequence:create(cc.DelayTime:create(delay), cc.CallFunc:create(function() print(word) end))
end
local function run(action) kit.add(scene, "", cc.Node:create()):runAction(action) end

local retained, running, over = say("retained", 0.02), say("running", 0.04), say("over", 0.06)
retained:retain()
run(retained:clone():clone())
run(running:clone())
run(running)
run(over)
run(over:clone())
run(say("reversed", 0.01):reverse())

return scene
