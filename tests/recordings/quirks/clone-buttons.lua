-- What copies of buttons, images and check boxes keep. Each original is on the left of its copy.
local kit = require("kit")
kit.sheets("ui", "format2")
local scene, count = cc.Scene:create(), 0
local function pair(widget)
    local x, y = 60 + count % 2 * 240, 285 - math.floor(count / 2) * 62
    count = count + 1
    local copy = kit.add(scene, "copy" .. count, kit.add(scene, "w" .. count, widget, x, y):clone(), x + 110, y)
    kit.show(count, copy:getContentSize().width, copy:getContentSize().height, copy:getSkewX(), copy:isEnabled())
    return copy
end

local stretched = ccui.Button:create("button.png")
stretched:ignoreContentAdaptWithSize(false) stretched:setContentSize(100, 56) stretched:setSkewX(10)
pair(stretched)
local sliced = ccui.Button:create("panel.png")
sliced:setScale9Enabled(true) sliced:setContentSize(100, 50) sliced:getRendererNormal():setColor(cc.c3b(255, 128, 0))
sliced:setCallbackName("go") sliced:setZoomScale(0.5) sliced:setSwallowTouches(false)
local copy = pair(sliced)
kit.show(copy:getCallbackName(), copy:getZoomScale(), copy:isSwallowTouches())
local grey = ccui.Button:create("red.png")
grey:setEnabled(false)
pair(grey):setEnabled(false)
local disabled = ccui.Button:create("red.png", "green.png", "blue.png")
disabled:setEnabled(false)
pair(disabled)
local reloaded = ccui.ImageView:create("slot.png", 1)
reloaded:loadTexture("green.png")
pair(reloaded)
local cropped = ccui.ImageView:create("blue.png")
cropped:setTextureRect(cc.rect(2, 2, 30, 20)) cropped:getVirtualRenderer():setState(1) cropped:setFlippedX(true)
pair(cropped)
pair(ccui.ImageView:create("panel.9.png"))
local box = ccui.CheckBox:create("slot.png", "star.png", 1)
box:setSelected(true) box:setEnabled(false)
pair(box)
local shaded = ccui.ImageView:create("red.png")
shaded:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderUIGrayScale"))
pair(shaded)
local radio, group = ccui.RadioButton:create("slot.png", "star.png", 1), ccui.RadioButtonGroup:create()
group:addRadioButton(radio)
pair(radio)
kit.show(group:clone():getNumberOfRadioButtons(), group:clone():getSelectedButtonIndex())

return scene
