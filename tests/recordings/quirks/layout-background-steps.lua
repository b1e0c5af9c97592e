-- Each setter of a layout's background drops only what it sets of the layout's own colour and opacity.
local kit = require("kit")
local scene = cc.Scene:create()
local steps = {
    function(panel) panel:setBackGroundColor(cc.c3b(255, 255, 255)) end,
    function(panel) panel:setBackGroundColorOpacity(255) end,
    function(panel) panel:setBackGroundImageColor(cc.c3b(255, 255, 255)) end,
    function(panel) panel:setBackGroundImageOpacity(255) end,
    function(panel) panel:setBackGroundImageScale9Enabled(true) end,
    function(panel) panel:setBackGroundImage("absent.png") end,
    function(panel) panel:setBackGroundColorType(2) end,
    function(panel) panel:setBackGroundImageScale9Enabled(true) panel:setBackGroundImage("panel.9.png") end,
}
for place, step in ipairs(steps) do
    local x, y = 10 + (place - 1) % 4 * 118, place > 4 and 30 or 170
    local panel = kit.add(scene, "panel" .. place, ccui.Layout:create(), x, y)
    panel:setContentSize(100, 120) panel:setBackGroundColorType(1) panel:setBackGroundImage("panel.png")
    panel:setColor(cc.c3b(255, 200, 0)) panel:setOpacity(128)
    step(panel)
end

return scene
