-- Widgets
-- A widget is only sprites and labels, so each row of this shop goes from the sheet to the font and back. Two more rows
-- are clipped away but lie on the screen, and are drawn too. With the list's stencil, that makes 19 draw calls.
-- Try: change `SCISSOR = false` to `SCISSOR = true` for 17 draw calls and the same picture.
local SCISSOR = false

local SHEET, SMALL, LARGE = ccui.TextureResType.plistType, "lab/font-small.fnt", "lab/font-large.fnt"
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")
local scene = cc.Scene:create()
local sky = display.newSprite("lab/dusk.jpg", 480, 320):addTo(scene)

local function sliced(widget, width, height, insets)
    widget:setScale9Enabled(true)
    widget:setCapInsets(insets)
    widget:setContentSize(width, height)
    return widget
end

sliced(ccui.ImageView:create("panel.png", SHEET), 660, 540, cc.rect(40, 40, 48, 48)):move(480, 300):addTo(scene)
ccui.ImageView:create("ribbon.png", SHEET):move(480, 566):addTo(scene)
ccui.ImageView:create("coin.png", SHEET):move(640, 84):addTo(scene):setScale(0.7)
ccui.ImageView:create("star.png", SHEET):move(226, 84):addTo(scene):setScale(0.8)

local slider = ccui.Slider:create("bar.png", "badge.png", SHEET):move(400, 84):addTo(scene)
slider:loadProgressBarTexture("bar.png", SHEET)
sliced(slider, 270, 28, cc.rect(20, 13, 120, 2)):setPercent(100)
slider:addEventListener(function() sky:setOpacity(slider:getPercent() * 2.55) end)

local coins = 900
local purse = ccui.TextBMFont:create(tostring(coins), LARGE):move(712, 86):addTo(scene)
ccui.TextBMFont:create("Night Market", LARGE):move(480, 575):addTo(scene)

local list = ccui.ListView:create():move(200, 126):addTo(scene)
list:setContentSize(560, 390)
list:setClippingType(SCISSOR and 1 or 0)
list:setItemsMargin(6)
list:setBounceEnabled(true)
list:setScrollBarEnabled(false)

for i, ware in ipairs({ "Sword", "Shield", "Apple", "Bomb", "Scroll", "Key", "Book", "Chest", "Crown" }) do
    local row, price = ccui.ImageView:create("row.png", SHEET), 20 + i * 35 % 160
    ccui.ImageView:create(ware:lower() .. ".png", SHEET):move(46, 37):addTo(row):setScale(0.8)

    local button = ccui.Button:create("button-green.png", "button-gold.png", "", SHEET)
    sliced(button, 128, 56, cc.rect(30, 30, 100, 4)):move(484, 36):addTo(row)
    button:setTitleFontName(SMALL)
    button:setTitleText("Buy " .. price)
    button:addClickEventListener(function()
        coins = coins - price
        purse:setString(tostring(coins))
        button:setEnabled(false)
    end)

    ccui.TextBMFont:create(ware, SMALL):move(92, 37):addTo(row):setAnchorPoint(0, 0.5)
    list:pushBackCustomItem(row)
end

return scene
