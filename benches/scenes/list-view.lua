-- A ListView of 1,000 rows, each with two pictures, a text and a titled button. It scrolls on every frame.
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
local list = ccui.ListView:create():move(200, 100):addTo(scene)
list:setContentSize(560, 440)
for i = 1, 1000 do
    local row = ccui.Layout:create()
    row:setContentSize(list:getContentSize().width, 72)
    ccui.ImageView:create("row.png", 1):move(280, 36):addTo(row)
    ccui.ImageView:create("coin.png", 1):move(40, 36):addTo(row)
    ccui.Text:create("Row " .. i, "Arial", 20):move(200, 36):addTo(row)
    local button = ccui.Button:create("button-green.png", "", "", 1):move(480, 36):addTo(row)
    button:setScale9Enabled(true)
    button:setContentSize(128, 56)
    button:setTitleFontName("lab/font-small.fnt")
    button:setTitleText("Buy " .. i)
    list:pushBackCustomItem(row)
end
list:forceDoLayout()
list:scrollToBottom(60, false)
return scene
