--[[ puzzle, format 1
title: The Grand Bazaar
kind: fix
par: 8
moves: local-z, global-z
brief: A whole shop screen, written the natural way: one offer at a time. You know every rule that it needs.
hint: Count the materials, then look for the deepest pile: slot, glow, goods, badge, discount.
hint: The badges lie on the goods, so the ui sheet has to be drawn twice. All else can be drawn once.
hint: Global Z: glows 1; goods, coins and icons 2; badges 3; small text 4; the title 5; the merchant 6.
lesson: On a real screen, list the materials, find the deepest pile, and give each step of it a global Z. Everything
    else joins the layer that has its texture.
]]
local kit = require("lab.kit")
kit.sheets("ui", "items", "heroes")

local scene = cc.Scene:create()
kit.sprite(scene, "backdrop", "lab/dusk.jpg", 480, 320)
kit.sprite(scene, "merchant", "#wizard.png", 130, 150):setScale(1.8)
local bubble = kit.sprite(scene, "bubble", "#bubble.png", 150, 310)
kit.text(bubble, "greeting", "Welcome!", 60, 46)

for i, purse in ipairs({ { "coin", "1,250" }, { "gem-blue", "48" }, { "key", "3" } }) do
    local plate = kit.sprite(scene, "purse" .. i, "#plate.png", 240 + i * 180, 596)
    kit.sprite(plate, "icon" .. i, "#" .. purse[1] .. ".png", 2, 20):setScale(0.7)
    kit.text(plate, "amount" .. i, purse[2], 70, 21)
end

kit.sprite(scene, "board", "#board.png", 600, 270)
kit.title(kit.sprite(scene, "ribbon", "#ribbon.png", 600, 506), "title", "Bazaar", 180, 50)
for i, name in ipairs({ "sword", "shield", "crown", "book", "bomb", "potion-blue" }) do
    local offer = kit.add(scene, "offer" .. i, cc.Node:create(), 410 + (i - 1) % 3 * 190, i <= 3 and 400 or 212)
    kit.sprite(offer, "slot" .. i, "#slot-rare.png", 0, 0)
    local glow = kit.sprite(offer, "glow" .. i, "lab/glow.png", 0, 0)
    glow:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
    glow:setScale(0.7)
    kit.sprite(offer, "goods" .. i, "#" .. name .. ".png", 0, 0)
    if i % 2 == 0 then
        kit.sprite(offer, "badge" .. i, "#badge.png", 34, 26):setScale(1.5)
        kit.text(offer, "discount" .. i, "-" .. i * 10, 34, 27)
    end
    local buy = kit.touchable(kit.sprite(offer, "buy" .. i, "#button-green.png", 0, -86))
    kit.sprite(buy, "coin" .. i, "#coin.png", 44, 34):setScale(0.55)
    kit.text(buy, "price" .. i, tostring(i * 135 % 700 + 50), 100, 35)
end

return scene
