-- Each touch, key and turn of the wheel is printed, and each touch adds a coin and a key.
local kit = require("lab.kit")
local scene = cc.Scene:create()
local board = kit.sprite(scene, "board", "lab/rays.jpg", 480, 320)
kit.text(scene, "count", "x7", 60, 40)

local touches, made = cc.EventListenerTouchOneByOne:create(), 0
for _, phase in ipairs({ "BEGAN", "MOVED", "ENDED" }) do
    touches:registerScriptHandler(function(touch)
        local at = touch:getLocation()
        print(string.format("%s %d %d", phase, at.x, at.y))
        if phase == "BEGAN" then
            made = made + 1
            kit.sprite(scene, "coin" .. made, "lab/coin.png", at.x, at.y)
            kit.sprite(scene, "key" .. made, "lab/key.png", at.x + 80, at.y)
        end
        return true
    end, cc.Handler["EVENT_TOUCH_" .. phase])
end
local keys = cc.EventListenerKeyboard:create()
keys:registerScriptHandler(function(key) print("KEY " .. key) end, cc.Handler.EVENT_KEYBOARD_PRESSED)
local mouse = cc.EventListenerMouse:create()
mouse:registerScriptHandler(function() print("SCROLL") end, cc.Handler.EVENT_MOUSE_SCROLL)
for _, listener in ipairs({ touches, keys, mouse }) do
    scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, board)
end

return scene
