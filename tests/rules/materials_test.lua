local parts = require("parts")
local coin, key, underBoth = parts.coin, parts.key, parts.underBoth

underBoth("neighbours of one texture share a draw call, whatever their parents", function(t, scene)
    coin(parts.add(scene, "left", cc.Node:create()), "a"):setColor(cc.c3b(255, 0, 0))
    coin(parts.add(scene, "right", cc.Node:create()), "b"):setOpacity(100)
    t:expectBatched("a", "b")
end)

underBoth("another texture in between splits them", function(t, scene)
    coin(scene, "a")
    key(scene, "between")
    coin(scene, "b")
    t:expectSplit("a", "b", "texture")
    t:expectDrawCalls(3)
end)

underBoth("another blend function splits them", function(t, scene)
    coin(scene, "a")
    coin(scene, "b"):setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
    t:expectSplit("a", "b", "blend")
end)

underBoth("a hidden node splits nothing, and a transparent one does", function(t, scene)
    coin(scene, "a")
    local between = key(scene, "between")
    coin(scene, "b")
    between:setOpacity(0)
    t:expectDrawCalls(3)
    between:setVisible(false)
    t:expectDrawCalls(1)
end)

underBoth("a sprite off screen splits nothing", function(t, scene)
    coin(scene, "a")
    key(scene, "away"):setPosition(-100, 100)
    coin(scene, "b")
    t:expectBatched("a", "b")
end)

lab.test("a sheet gives the picture of its loose files, in one draw call", function(t)
    local function row(...)
        local scene = cc.Scene:create()
        for i, picture in ipairs({ ... }) do display.newSprite(picture, i * 100, 100):addTo(scene) end
        return scene
    end
    t:build(function() return row("lab/coin.png", "lab/key.png", "lab/sword.png") end)
    t:expectDrawCalls(3)
    local loose = t:picture()
    cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/items.plist")
    t:build(function() return row("#coin.png", "#key.png", "#sword.png") end)
    t:expectDrawCalls(1)
    t:expectSamePicture(loose)
end)

for engine, quads in pairs({ ["3.17"] = 16384, ["3.2"] = 10922 }) do
    lab.test("the buffer of " .. engine .. " holds " .. quads .. " quads", function(t)
        local scene = t:build(display.newScene, { engine = engine })
        for _ = 1, quads do coin(scene, "fits") end
        coin(scene, "spills")
        t:expectBatched("fits")
        t:expectSplit("fits", "spills", "buffer-full")
    end)
end

lab.test("the palette renderer cuts a batch where its slots run out", function(t)
    local scene = t:build(display.newScene, { renderer = "palette", paletteSize = 4 })
    for i = 1, 9 do coin(scene, "coin" .. i) end
    t:expectDrawCalls(3)
    t:expectSplit("coin4", "coin5", "palette-full")
end)
