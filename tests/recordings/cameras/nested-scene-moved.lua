-- An inner scene's camera moves with it, culls nothing, has queues of its own, and draws while that scene is hidden.
local kit = require("kit")
local scene = cc.Scene:create()
kit.sprite(scene, "outer", "red.png", 100, 160)
kit.sprite(scene, "off-screen", "yellow.png", 520, 100)
kit.sprite(scene, "lifted", "blue.png", 120, 180):setGlobalZOrder(1)
local inner = kit.add(scene, "inner", cc.Scene:create(), 80, -30)
kit.sprite(inner, "green", "green.png", 200, 160):setGlobalZOrder(-1)
local steps = {
    function() inner:setScale(1.25) end,
    function() inner:setVisible(false) end,
    function() scene:getDefaultCamera():setVisible(false) end,
    function() scene:getDefaultCamera():setVisible(true) inner:getDefaultCamera():setVisible(false) end,
}
scene:scheduleUpdateWithPriorityLua(function()
    if steps[1] then table.remove(steps, 1)() end
end, 0)
return scene
