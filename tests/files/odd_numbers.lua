-- Gives one number to whatever loops, lays out or draws by it. A call may fail, but nothing may hang or panic.
return function(n)
    local scene, point, size = cc.Scene:create(), cc.p(n, n), cc.size(n, n)
    local function add(node) return node:addTo(scene) end
    local function run(action) add(cc.Sprite:create("red.png")):runAction(action) end
    local function label() return add(cc.Label:createWithTTF("one two three", "DejaVuSans.ttf", 20)) end
    for _, try in ipairs({
        function() run(cc.RepeatForever:create(cc.MoveBy:create(n, point))) end,
        function() run(cc.Speed:create(cc.RepeatForever:create(cc.RotateBy:create(1, 9)), n)) end,
        function() run(cc.Repeat:create(cc.Sequence:create(cc.DelayTime:create(n), cc.Hide:create()), 3)) end,
        function() run(cc.EaseIn:create(cc.CardinalSplineBy:create(1, { point, point }, n), n)) end,
        function() run(cc.Spawn:create(cc.JumpBy:create(1, point, n, n), cc.Blink:create(n, n))) end,
        function() local text = label(); text:setDimensions(n, n); text:setOverflow(2); text:getContentSize() end,
        function() label():setLineHeight(n) end,
        function() add(cc.Label:createWithSystemFont("one two", "", 20)):setScale(n) end,
        function() add(cc.DrawNode:create()):drawSegment(cc.p(0, 0), point, n, cc.c4f(1, 1, 1, 1)) end,
        function() add(cc.ProgressTimer:create(cc.Sprite:create("red.png"))):setPercentage(n) end,
        function() add(cc.ParticleFire:create()):setEmissionRate(n) end,
        function() add(ccexp.TMXTiledMap:create("map.tmx")):setScale(n) end,
        function() add(cc.TMXTiledMap:create("map.tmx")):getLayer("ground"):getTileAt(point) end,
        function() add(cc.ClippingRectangleNode:create(cc.rect(n, n, n, n))):addChild(cc.LayerColor:create()) end,
        function() add(ccui.Scale9Sprite:create("panel.png")):setContentSize(size) end,
        function() local list = add(ccui.ListView:create()); list:setContentSize(size); list:jumpToBottom() end,
        function()
            local rich = add(ccui.RichText:create())
            rich:pushBackElement(ccui.RichElementText:create(1, cc.WHITE, 255, "one two", "DejaVuSans.ttf", 20))
            rich:ignoreContentAdaptWithSize(false); rich:setContentSize(size); rich:formatText()
        end,
        function() cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() end, n, false) end,
    }) do
        pcall(try)
    end
    return scene
end
