local parts = require("parts")
local coin, key, underBoth = parts.coin, parts.key, parts.underBoth

underBoth("siblings draw by local Z, and ties by arrival", function(t, scene)
    coin(scene, "high", 2)
    coin(scene, "early", 1)
    coin(scene, "late", 1)
    t:expectOrder("early", "late", "high")
end)

underBoth("a new local Z counts as a new arrival", function(t, scene)
    local moved = coin(scene, "moved", 0)
    coin(scene, "waiting", 1)
    moved:setLocalZOrder(1)
    t:expectOrder("waiting", "moved")
end)

underBoth("a child below local Z zero draws before its parent", function(t, scene)
    local parent = coin(scene, "parent")
    coin(parent, "front", 0)
    coin(parent, "back", -1)
    t:expectOrder("back", "parent", "front")
end)

underBoth("local Z does not reach beyond siblings", function(t, scene)
    coin(coin(scene, "first"), "child", 1000)
    coin(scene, "second")
    t:expectOrder("first", "child", "second")
end)

underBoth("global Z makes three queues, and children do not inherit it", function(t, scene)
    coin(coin(scene, "top", 0, 2), "child")
    coin(scene, "above", 0, 0.5)
    coin(scene, "middle")
    coin(scene, "below", 0, -1)
    t:expectOrder("below", "child", "middle", "above", "top")
end)

lab.test("3.17 ends a batch at global Z zero, and 3.2 does not", function(t)
    local function make()
        local scene = cc.Scene:create()
        coin(scene, "low")
        coin(scene, "high", 0, 1)
        coin(scene, "higher", 0, 2)
        return scene
    end
    t:build(make, { engine = "3.17" })
    t:expectSplit("low", "high", "global-z")
    t:expectBatched("high", "higher")
    t:build(make, { engine = "3.2" })
    t:expectDrawCalls(1)
end)

lab.test("only 3.2 lets ties in global Z fall in any order", function(t)
    local function make()
        local scene = cc.Scene:create()
        for _ = 1, 10 do coin(scene, "coin", 0, 1) end
        for _ = 1, 10 do key(scene, "key", 0, 1) end
        return scene
    end
    t:build(make, { engine = "3.17", tieSeed = 1 })
    t:expectOrder("coin", "key")
    t:build(make, { engine = "3.2", tieSeed = 1 })
    assert(t:drawCalls() > 2, "the shuffle should have mixed coins and keys")
end)

underBoth("a touch goes first to what is drawn last", function(t, scene)
    for _, node in ipairs({ coin(scene, "lifted", 0, 1), coin(scene, "first"), coin(scene, "second") }) do
        local listener = cc.EventListenerTouchOneByOne:create()
        listener:registerScriptHandler(function() print(node:getName()) end, cc.Handler.EVENT_TOUCH_BEGAN)
        node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
    end
    t:tap(10, 10)
    assert(table.concat(t:output(), " ") == "lifted second first")
end)
