-- A ControlColourPicker is one SpriteBatchNode. Its ring chooses the hue, and its disc the shade.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

local picker = kit.add(scene, "picker", cc.ControlColourPicker:create(), 240, 160)
picker:setColor(cc.c3b(200, 120, 40))
picker:registerControlEventHandler(function(sender)
    local color = sender:getColor()
    stage.showWhole("picked", color.r / 4, color.g / 4, color.b / 4, sender:getHuePicker():getHue())
end, cc.CONTROL_EVENTTYPE_VALUE_CHANGED)
stage.showBox(picker)

return scene
