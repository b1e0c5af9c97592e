-- Methods that return their node, so that calls chain: `sprite:move(10, 20):addTo(scene)`.

---@class cc.Node
local Node = cc.Node

---@param child cc.Node
---@param localZ? integer
---@param tag? integer|string a tag or a name
---@return self
function Node:add(child, localZ, tag)
    self:addChild(child, unpack({ localZ, tag } --[[@as any[] ]], 1, tag and 2 or localZ and 1 or 0))
    return self
end

---@param parent cc.Node
---@param localZ? integer
---@param tag? integer|string a tag or a name
---@return self
function Node:addTo(parent, localZ, tag)
    Node.add(parent, self, localZ, tag)
    return self
end

---@return self
function Node:removeSelf()
    self:removeFromParent()
    return self
end

---@param x number|cc.Point
---@param y? number
---@return self
function Node:move(x, y)
    self:setPosition(y and cc.p(x, y) or x --[[@as cc.Point]])
    return self
end

---Puts the node's point `anchor`, such as `display.LEFT_TOP`, at a position.
---@param anchor cc.Point
---@param x number|cc.Point
---@param y? number
---@return self
function Node:align(anchor, x, y)
    self:setAnchorPoint(anchor)
    return self:move(x, y)
end

---@param degrees number clockwise
---@return self
function Node:rotate(degrees)
    self:setRotation(degrees)
    return self
end

---@return self
function Node:show()
    self:setVisible(true)
    return self
end

---@return self
function Node:hide()
    self:setVisible(false)
    return self
end

---Calls `callback` on every frame.
---@param callback fun(seconds: number)
---@return self
function Node:onUpdate(callback)
    self:scheduleUpdateWithPriorityLua(callback, 0)
    return self
end
Node.scheduleUpdate = Node.onUpdate

-- Node events

---@alias cc.NodeEvent "enter"|"exit"|"enterTransitionFinish"|"exitTransitionStart"|"cleanup"

---The method that an event calls: "onEnter" for "enter".
---@type fun(event: cc.NodeEvent): string
local methodFor = function(event) return "on" .. string.ucfirst(event) end

-- They do nothing, so that a class may call its parent's.
for _, event in ipairs({ "enter", "exit", "enterTransitionFinish", "exitTransitionStart", "cleanup" }) do
    Node[methodFor(event)] = function() end
end

---From now on each event calls the node's method for it: `onEnter`, `onExit`, `onCleanup` and so on.
---@return self
function Node:enableNodeEvents()
    self:registerScriptHandler(function(event)
        self[methodFor(event)](self)
        local callback = self[methodFor(event) .. "Callback_"]
        if callback then callback(self) end
    end)
    return self
end

---@return self
function Node:disableNodeEvents()
    self:unregisterScriptHandler()
    return self
end

---Calls `callback` at `event`, after the node's own method for it.
---@param event cc.NodeEvent
---@param callback fun(node: cc.Node)
function Node:onNodeEvent(event, callback)
    self[methodFor(event) .. "Callback_"] = callback
    self:enableNodeEvents()
end

-- Touches

---@class cc.Layer
local Layer = cc.Layer

---@class cc.LayerTouch
---@field name "began"|"moved"|"ended"|"cancelled"
---@field x? number
---@field y? number
---@field points? table<integer, { x: number, y: number, id: integer }> in place of `x` and `y`, for several touches

---@param callback fun(touch: cc.LayerTouch): boolean? returns true at "began" to follow the touch
---@param several? boolean
---@param swallow? boolean
---@return self
function Layer:onTouch(callback, several, swallow)
    local function one(name, x, y) return callback({ name = name, x = x, y = y }) end
    local function all(name, triples)
        local points = {}
        for last = 3, #triples, 3 do
            points[triples[last]] = { x = triples[last - 2], y = triples[last - 1], id = triples[last] }
        end
        return callback({ name = name, points = points })
    end
    self:registerScriptTouchHandler(several == true and all or one, several == true, 0, swallow == true)
    self:setTouchEnabled(true)
    return self
end

---@return self
function Layer:removeTouch()
    self:setTouchEnabled(false)
    self:unregisterScriptTouchHandler()
    return self
end
