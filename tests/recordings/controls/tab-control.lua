-- A TabControl shows the layout of one header at a time, and docks its headers on any side.
local kit = require("kit")
local stage = require("stage")
local scene = cc.Scene:create()

for dock = 0, 3 do
    local tabs = kit.add(scene, "tabs" .. dock, ccui.TabControl:create(), 120 + dock % 2 * 240, dock < 2 and 240 or 80)
    tabs:setContentSize(cc.size(210, 130))
    tabs:setHeaderWidth(56)
    tabs:setHeaderHeight(30)
    tabs:setHeaderDockPlace(dock)
    for i = 0, 2 do
        local header, page = ccui.TabHeader:create("T" .. i, "button.png", "button-down.png"), ccui.Layout:create()
        header:setTitleFontName("bitmap.fnt")
        page:setBackGroundColorType(ccui.LayoutBackGroundColorType.solid)
        page:setBackGroundColor(cc.c3b(60 + i * 80, 90, 40 + dock * 50))
        tabs:insertTab(i, header, page)
    end
    if dock == 2 then tabs:setSelectTab(2) end
    if dock == 3 then tabs:removeTab(1) end
    stage.showBox(tabs)
    stage.showBox(tabs:getTabHeader(1))
    stage.showBox(tabs:getTabContainer(0))
end
stage.cues(scene, { [6] = function() kit.show("selected", scene:getChildByName("tabs0"):getSelectedTabIndex()) end })

return scene
