-- What copies of texts and titles keep. Each original is on the left of its copy.
local kit = require("kit")
local scene, count = cc.Scene:create(), 0
local function pair(widget)
    count = count + 1
    local y = 335 - count * 40
    local copy = kit.add(scene, "copy" .. count, kit.add(scene, "w" .. count, widget, 120, y):clone(), 360, y)
    kit.show(count, copy:getContentSize().width, copy:getContentSize().height)
    return copy
end

local text = ccui.Text:create("Outline", "DejaVuSans.ttf", 20)
text:enableOutline(cc.c4b(255, 0, 0, 255), 2) text:enableShadow() text:setTextColor(cc.c4b(255, 255, 0, 255))
pair(text)
local spaced = ccui.Text:create("Spaced", "DejaVuSans.ttf", 20)
spaced:getVirtualRenderer():setAdditionalKerning(12) spaced:getVirtualRenderer():enableUnderline()
pair(spaced)
local boxed = ccui.Text:create("Right", "DejaVuSans.ttf", 20)
boxed:ignoreContentAdaptWithSize(false) boxed:setTextAreaSize(cc.size(160, 36)) boxed:setTextHorizontalAlignment(2)
pair(boxed)
local bitmap = ccui.TextBMFont:create("Gold", "bitmap.fnt")
bitmap:getVirtualRenderer():enableShadow(cc.c4b(255, 0, 0, 255))
pair(bitmap)
local digits = ccui.TextAtlas:create("123", "digits.png", 14, 20, "0")
digits:getVirtualRenderer():setAdditionalKerning(10)
pair(digits)
local field = ccui.TextField:create("Hint", "DejaVuSans.ttf", 20)
field:setString("Name") field:setTextColor(cc.c4b(255, 0, 0, 255))
field:setMaxLengthEnabled(true) field:setMaxLength(9)
local copy = pair(field)
kit.show(copy:getPlaceHolder(), copy:getString(), copy:getMaxLength())
local titled = ccui.Button:create()
titled:setTitleFontName("DejaVuSans.ttf") titled:setTitleFontSize(24) titled:setTitleText("Gold")
titled:setTitleColor(cc.c3b(255, 255, 0)) titled:getTitleRenderer():setColor(cc.c3b(255, 0, 0))
pair(titled)

return scene
