-- What copies of bars, layouts and views keep. Each original is on the left of its copy.
local kit = require("kit")
kit.sheets("ui")
local scene, count = cc.Scene:create(), 0
local function pair(widget)
    local x, y = 60 + count % 2 * 240, 280 - math.floor(count / 2) * 78
    count = count + 1
    widget:setAnchorPoint(0.5, 0.5)
    return kit.add(scene, "copy" .. count, kit.add(scene, "w" .. count, widget, x, y):clone(), x + 115, y)
end
local function sized(widget)
    widget:setContentSize(100, 70)
    return widget
end

pair(ccui.LoadingBar:create("bar.png", 60))
local bar = ccui.LoadingBar:create("bar.png", 60)
bar:setDirection(1)
pair(bar):setPercent(80)
local slider = ccui.Slider:create("bar.png", "red.png")
slider:setMaxPercent(200) slider:setPercent(150) slider:setZoomScale(0.5) slider:setEnabled(false)
local copy = pair(slider)
kit.show(copy:getPercent(), copy:getMaxPercent(), copy:getZoomScale())
local panel = sized(ccui.Layout:create())
panel:setBackGroundColorType(2) panel:setBackGroundColor(cc.c3b(255, 0, 0), cc.c3b(0, 0, 255)) panel:setOpacity(100)
panel:setBackGroundImage("green.png") panel:setBackGroundImageColor(cc.c3b(255, 0, 255))
panel:addChild(cc.Sprite:create("ring.png"))
pair(panel)
local view = sized(ccui.ScrollView:create())
view:setInnerContainerSize(cc.size(100, 200)) view:setBounceEnabled(true) view:setScrollBarAutoHideEnabled(false)
view:setScrollBarWidth(8) view:setScrollBarColor(cc.c3b(255, 255, 0)) view:setScrollBarOpacity(255)
view:setScrollBarPositionFromCorner(cc.p(10, 10)) view:setScrollBarAutoHideTime(2) view:jumpToBottom()
copy = pair(view)
kit.show(copy:getScrollBarWidth(), copy:getScrollBarColor().g, copy:getScrollBarOpacity())
kit.show(copy:getScrollBarAutoHideTime(), copy:isScrollBarAutoHideEnabled(), copy:isBounceEnabled())
kit.show(copy:getScrollBarPositionFromCornerForVertical().x, copy:getInnerContainerPosition().y)
local list = sized(ccui.ListView:create())
list:setScrollBarEnabled(false) list:setItemsMargin(6) list:setTopPadding(10) list:setGravity(1) list:setMagneticType(1)
list:pushBackCustomItem(ccui.ImageView:create("red.png")) list:insertCustomItem(ccui.ImageView:create("blue.png"), 0)
copy = pair(list)
kit.show(copy:getItemsMargin(), copy:getTopPadding(), copy:getMagneticType(), #copy:getItems())
local pages = sized(ccui.PageView:create())
pages:setIndicatorEnabled(true) pages:addPage(ccui.ImageView:create("green.png"))
copy = pair(pages)
kit.show(#copy:getItems(), copy:getIndicatorEnabled())
local box = ccui.EditBox:create(cc.size(90, 40), "panel.png")
kit.show(tolua.type(pair(box)), tolua.type(ccui.RichText:create():clone()), tolua.type(ccui.HBox:create():clone()))

return scene
