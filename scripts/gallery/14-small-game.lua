-- A small game, to audit
-- Five screens with the usual mistakes, none of which shows on this one, with its 7 draw calls. Play it, or let
-- `batchlab audit` play it: that finds every screen, and the worst moment of the battle.
-- Try: change `TITLE_Z = 0` to `TITLE_Z = 1` for 4 draw calls and the same picture.
local TITLE_Z = 0

local SHEET, SMALL, LARGE = ccui.TextureResType.plistType, "lab/font-small.fnt", "lab/font-large.fnt"
cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/all.plist")

local function newScene(name, backdrop)
    local scene = cc.Scene:create()
    scene:setName(name)
    display.newSprite(backdrop, 480, 320):addTo(scene)
    return scene
end

local function addButton(parent, picture, title, x, y, onClick, titleZ)
    local button = ccui.Button:create(picture, "", "", SHEET):move(x, y):addTo(parent)
    button:setName(title)
    button:addClickEventListener(onClick)
    cc.Label:createWithBMFont(SMALL, title):move(x, y + 3):addTo(parent, titleZ)
    return button
end

-- A dimmed layer that swallows touches, with a panel and a button that closes it.
local function newDialog(name)
    local dialog = cc.LayerColor:create(cc.c4b(10, 10, 30, 170))
    dialog:setName(name)
    dialog:onTouch(function() return true end, false, true)
    display.newSprite("#board.png", 480, 310):addTo(dialog)
    display.newSprite("#ribbon.png", 480, 524):addTo(dialog)
    cc.Label:createWithBMFont(LARGE, name):move(480, 533):addTo(dialog)
    addButton(dialog, "button-red.png", "Close", 480, 70, function() dialog:removeFromParent() end)
    return dialog
end

-- Each icon is a file of its own, and each count comes between two slots.
local function newBag()
    local bag = newDialog("Bag")
    local loot = { "sword", "shield", "key", "chest", "coin", "gem-red", "gem-green", "gem-blue", "potion-red" }
    for i = 1, 15 do
        local x, y = 256 + (i - 1) % 5 * 112, 416 - math.floor((i - 1) / 5) * 112
        display.newSprite("#slot.png", x, y):addTo(bag)
        display.newSprite("lab/" .. loot[i * 4 % #loot + 1] .. ".png", x, y + 2):addTo(bag)
        cc.Label:createWithBMFont(SMALL, "x" .. i * 7 % 23 + 1):move(x + 24, y - 30):addTo(bag)
    end
    return bag
end

-- Each name is a texture of its own, and global Z takes the sale stars out of the list's clip.
local function newShop()
    local shop = newDialog("Shop")
    local list = ccui.ListView:create():move(200, 130):addTo(shop)
    list:setContentSize(560, 340)
    list:setItemsMargin(6)
    list:setScrollBarEnabled(false)
    for i, ware in ipairs({ "Sword", "Shield", "Apple", "Bomb", "Scroll", "Key", "Book", "Crown" }) do
        local row = ccui.ImageView:create("row.png", SHEET)
        display.newSprite("#" .. ware:lower() .. ".png", 46, 37):addTo(row):setScale(0.8)
        local name = cc.Label:createWithSystemFont(ware, "Arial", 26):align(display.LEFT_CENTER, 92, 37):addTo(row)
        name:setColor(cc.c3b(110, 60, 30))
        addButton(row, "button-green.png", "Buy " .. 20 + i * 35 % 160, 470, 36, function(button)
            button:setEnabled(false)
        end)
        if i % 3 == 0 then display.newSprite("#star.png", 350, 37):addTo(row):setGlobalZOrder(1) end
        list:pushBackCustomItem(row)
    end
    return shop
end

-- Each monster has a bar that draws alone, and a loose shadow. They keep coming for ten seconds.
local function newBattle(leave)
    local battle, wave = newScene("Battle", "lab/dusk.jpg"), 0
    display.newSprite("#knight.png", 110, 150):addTo(battle):setScale(1.4)
    addButton(battle, "button-red.png", "Retreat", 110, 590, leave)

    local function addMonster()
        wave = wave + 1
        local y = 60 + wave * 53 % 140
        local monster = display.newSprite(({ "#goblin.png", "#slime.png", "#ghost.png" })[wave % 3 + 1], 1000, y)
        monster:addTo(battle, 640 - y):setFlippedX(true)
        display.newSprite("lab/shadow.png", 56, 8):addTo(monster, -1)
        local health = cc.ProgressTimer:create(display.newSprite("#fill-red.png")):move(56, 116):addTo(monster)
        health:setType(cc.PROGRESS_TIMER_TYPE_BAR)
        health:setMidpoint(cc.p(0, 0))
        health:setBarChangeRate(cc.p(1, 0))
        health:setScale(0.5)
        health:runAction(cc.ProgressFromTo:create(12, 100, 0))
        monster:runAction(cc.Sequence:create(cc.MoveTo:create(12, cc.p(220, y)), cc.RemoveSelf:create()))
    end
    battle:runAction(cc.Repeat:create(cc.Sequence:create(cc.CallFunc:create(addMonster), cc.DelayTime:create(0.5)), 20))
    return battle
end

-- The cheat button was hidden and forgotten.
local function newVillage()
    local village = newScene("Village", "lab/meadow.jpg")
    for i, thing in ipairs({ "#pine.png", "#house-red.png", "#tower.png", "#house-blue.png", "#tree-pink.png" }) do
        display.newSprite(thing, i * 170 - 30, 330 - i % 2 * 30):addTo(village)
    end
    addButton(village, "button-blue.png", "Bag", 280, 90, function() newBag():addTo(village) end)
    addButton(village, "button-gold.png", "Shop", 480, 90, function() newShop():addTo(village) end)
    addButton(village, "button-red.png", "Fight", 680, 90, function()
        display.runScene(newBattle(function() display.runScene(newVillage()) end), "fade", 0.4)
    end)
    addButton(cc.Node:create():hide():addTo(village), "button-green.png", "Cheat", 860, 590, function() end)
    return village
end

local title = newScene("Title", "lab/rays.jpg")
display.newSprite("#ribbon-blue.png", 480, 500):addTo(title):setScale(1.3)
cc.Label:createWithBMFont(LARGE, "Tiny Quest"):move(480, 511):addTo(title, TITLE_Z)
for i, hero in ipairs({ "#archer.png", "#knight.png", "#wizard.png" }) do
    display.newSprite(hero, 120 + i * 180, 330):addTo(title):setScale(1.5)
end
addButton(title, "button-green.png", "Play", 380, 140, function() display.runScene(newVillage()) end, TITLE_Z)
addButton(title, "button-red.png", "Quit", 580, 140, function() cc.Director:getInstance():endToLua() end, TITLE_Z)
return title
