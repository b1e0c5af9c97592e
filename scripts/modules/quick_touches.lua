-- quick-cocos2d-x 3.3's touches on any node. A touch goes to the topmost touchable node whose box, children included,
-- holds it. The node's ancestors hear of it first, and may refuse it. The game's framework calls the listeners.
local host = ...

local utils = cc.utils

local TOUCH_EVENT, CAPTURE_EVENT, ALL_AT_ONCE = 2, 3, 0
local DEFAULTS = { enabled = false, swallows = true, captures = true, mode = 1 }

---@type table<cc.Node, table> what differs from the defaults
local settings = setmetatable({}, { __mode = "k" })
---@type cc.Node[] the nodes that took the current touch
local targets = {}

local function setting(node, name)
    local value = settings[node] and settings[node][name]
    if value == nil then return DEFAULTS[name] end
    return value
end

---@return cc.Node[] # the nodes that could take a touch, topmost first
local function touchables()
    local found, order = {}, {}
    local function visit(node)
        if not node:isVisible() or not setting(node, "captures") then return end
        node:sortAllChildren()
        local children = node:getChildren()
        for _, child in ipairs(children) do
            if child:getLocalZOrder() < 0 then visit(child) end
        end
        if setting(node, "enabled") then
            table.insert(found, node)
            order[node] = #found
        end
        for _, child in ipairs(children) do
            if child:getLocalZOrder() >= 0 then visit(child) end
        end
    end
    local scene = cc.Director:getInstance():getRunningScene()
    if scene then visit(scene) end
    table.sort(found, function(a, b)
        if a:getGlobalZOrder() == b:getGlobalZOrder() then return order[a] > order[b] end
        return a:getGlobalZOrder() > b:getGlobalZOrder()
    end)
    return found
end

local function isRunning(node) return not tolua.isnull(node) and node:isRunning() end

---Takes one phase of a touch from the root down to its target, and says whether it got there.
---@param target cc.Node
---@param name string
---@param touch cc.Touch
---@return boolean
local function deliver(target, name, touch)
    local several = setting(target, "mode") == ALL_AT_ONCE
    local function tell(node, kind, phase)
        if tolua.isnull(node) then return true end
        local at, before = touch:getLocation(), touch:getPreviousLocation()
        local event = { x = at.x, y = at.y, prevX = before.x, prevY = before.y }
        if several then event.id, event = "0", { points = { ["0"] = event } } end
        event.name, event.phase, event.mode = name, phase, setting(target, "mode")
        return node:EventDispatcher(kind, event)
    end
    local path = { target }
    while path[#path]:getParent() do table.insert(path, path[#path]:getParent()) end
    for i = #path, 1, -1 do
        if not tell(path[i], CAPTURE_EVENT, "capturing") and name == "began" and not several then return false end
    end
    tell(target, TOUCH_EVENT, "targeting")
    return true
end

local function begin(touches)
    targets = {}
    for _, node in ipairs(touchables()) do
        local isHit = isRunning(node)
            and cc.rectContainsPoint(utils:getCascadeBoundingBox(node), touches[1]:getLocation())
        if isHit and deliver(node, "began", touches[1]) then
            table.insert(targets, node)
            if setting(node, "swallows") then return end
        end
    end
end

local function follow(name)
    return function(touches)
        for _, node in ipairs(targets) do
            if isRunning(node) then deliver(node, name, touches[1]) end
        end
    end
end

local listener = cc.EventListenerTouchAllAtOnce:create()
listener:registerScriptHandler(begin, cc.Handler.EVENT_TOUCHES_BEGAN)
listener:registerScriptHandler(follow("moved"), cc.Handler.EVENT_TOUCHES_MOVED)
listener:registerScriptHandler(follow("ended"), cc.Handler.EVENT_TOUCHES_ENDED)
listener:registerScriptHandler(follow("cancelled"), cc.Handler.EVENT_TOUCHES_CANCELLED)
cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(listener, -1)

local function setter(name)
    return function(node, value)
        settings[node] = settings[node] or {}
        settings[node][name] = value or false
    end
end

local function getter(name)
    return function(node) return setting(node, name) end
end

host.extendClass("cc.Node", {
    setTouchEnabled = setter("enabled"), isTouchEnabled = getter("enabled"),
    setTouchSwallowEnabled = setter("swallows"), isTouchSwallowEnabled = getter("swallows"),
    setTouchCaptureEnabled = setter("captures"), isTouchCaptureEnabled = getter("captures"),
    setTouchMode = setter("mode"), getTouchMode = getter("mode"),
    removeTouchEvent = function(node) settings[node] = nil end,
})
