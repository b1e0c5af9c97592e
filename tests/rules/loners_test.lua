local parts = require("parts")
local coin, label, underBoth = parts.coin, parts.label, parts.underBoth

local LONERS = {
    { "a LayerColor", function() return cc.LayerColor:create(cc.c4b(255, 0, 0, 255), 20, 20) end },
    { "a TrueType label", function() return cc.Label:createWithTTF("7", "fonts/DejaVuSans.ttf", 20) end },
    { "a ProgressTimer", function()
        local timer = cc.ProgressTimer:create(cc.Sprite:create("lab/coin.png"))
        timer:setPercentage(50)
        return timer
    end },
    { "a DrawNode", function()
        local shapes = cc.DrawNode:create()
        shapes:drawDot(cc.p(0, 0), 5, cc.c4f(1, 1, 1, 1))
        return shapes
    end },
    { "a SpriteBatchNode", function()
        local batch = cc.SpriteBatchNode:create("lab/coin.png")
        coin(batch, "inside")
        return batch
    end },
}

for _, loner in ipairs(LONERS) do
    underBoth(loner[1] .. " draws alone", function(t, scene)
        coin(scene, "a")
        parts.add(scene, "first", loner[2]())
        parts.add(scene, "second", loner[2]())
        coin(scene, "b")
        t:expectSplit("first", "second", "draws-alone")
        t:expectSplit("second", "b", "after-alone")
        t:expectDrawCalls(4)
    end)
end

lab.test("bitmap labels batch in 3.17, unless they have a shadow", function(t)
    local scene = t:build(display.newScene, { engine = "3.17" })
    label(scene, "a")
    local second = label(scene, "b")
    t:expectBatched("a", "b")
    second:enableShadow()
    t:expectSplit("a", "b", "draws-alone")
end)

lab.test("bitmap labels never batch in 3.2", function(t)
    local scene = t:build(display.newScene, { engine = "3.2" })
    label(scene, "a")
    label(scene, "b")
    t:expectSplit("a", "b", "draws-alone")
end)
