-- Actions from a table of options: `transition`, the Node methods of the same names, and timers.

---@class transition.Options
---@field time? number seconds
---@field delay? number seconds to wait first
---@field easing? string|table a name such as "sineOut", or a list of the name and its parameter
---@field onComplete? function
---@field removeSelf? boolean removes the node at the end
---@field [string] any where to go: `x`, `y`, `rotation`, `opacity`, `scale`, `scaleX` or `scaleY`

transition = {}

local CURVES = {
    [""] = "", back = "Back", bounce = "Bounce", elastic = "Elastic", exponential = "Exponential", sine = "Sine",
}
local ENDS = { ["in"] = "In", out = "Out", inout = "InOut" }
local DEFAULT_PARAMETERS = { [""] = 1, elastic = 0.3 }

---`action` with an easing. As in the engine, a name that is not an easing changes nothing.
---@param action cc.Action
---@param name string a curve (back, bounce, elastic, exponential, sine or none) and then In, Out or InOut
---@param parameter? number the period of an elastic easing, or the rate of a plain one
---@return cc.Action
function transition.newEasing(action, name, parameter)
    for curve, prefix in pairs(CURVES) do
        local suffix = ENDS[name:lower():match("^" .. curve .. "(.*)")]
        if suffix then
            local easing, default = cc["Ease" .. prefix .. suffix], DEFAULT_PARAMETERS[curve]
            return default and easing:create(action, parameter or default) or easing:create(action)
        end
    end
    return action
end

---@param actions cc.Action[]
---@return cc.Action
function transition.sequence(actions) return actions[2] and cc.Sequence:create(actions) or actions[1] end

---`action` with the delay, easing and ending that `options` ask for.
---@param action cc.Action
---@param options? transition.Options
---@return cc.Action
function transition.create(action, options)
    options = options or {}
    local easing = options.easing
    if type(easing) == "string" then easing = { easing } end
    local steps = { easing and transition.newEasing(action, unpack(easing)) or action }
    if (options.delay or 0) > 0 then table.insert(steps, 1, cc.DelayTime:create(options.delay)) end
    if options.onComplete then table.insert(steps, cc.CallFunc:create(options.onComplete)) end
    if options.removeSelf then table.insert(steps, cc.RemoveSelf:create()) end
    return transition.sequence(steps)
end

---Runs `transition.create(action, options)` on `node`, and returns it.
---@type fun(node: cc.Node, action: cc.Action, options?: transition.Options): cc.Action
transition.execute = function(node, action, options)
    action = transition.create(action, options)
    node:runAction(action)
    return action
end

---Each of these becomes `transition.NAME(node, options)`, which returns the action, and `node:NAME(options)`.
---@type table<string, fun(to: transition.Options, node: cc.Node): cc.Action>
local TWEENS = {
    moveTo = function(to, node)
        return cc.MoveTo:create(to.time, cc.p(to.x or node:getPositionX(), to.y or node:getPositionY()))
    end,
    moveBy = function(by) return cc.MoveBy:create(by.time, cc.p(by.x or 0, by.y or 0)) end,
    rotateTo = function(to, node) return cc.RotateTo:create(to.time, to.rotation or node:getRotation()) end,
    rotateBy = function(by) return cc.RotateBy:create(by.time, by.rotation or 0) end,
    scaleTo = function(to, node)
        local x, y = to.scale or to.scaleX or node:getScaleX(), to.scale or to.scaleY or node:getScaleY()
        return cc.ScaleTo:create(to.time or 0, x, y)
    end,
    fadeIn = function(to) return cc.FadeIn:create(to.time) end,
    fadeOut = function(to) return cc.FadeOut:create(to.time) end,
    fadeTo = function(to) return cc.FadeTo:create(to.time, cc.clampf(checkint(to.opacity), 0, 255)) end,
}
for name, tween in pairs(TWEENS) do
    local function start(node, options) return transition.execute(node, tween(options, node), options) end
    transition[name] = start
    cc.Node[name] = function(node, options)
        start(node, options)
        return node
    end
end

---@param animation cc.Animation
---@param options? { showDelay: number?, delay: number?, removeSelf: boolean?, onComplete: function? }
---@return cc.Action
function cc.Sprite:playAnimationOnce(animation, options)
    options = options or {}
    -- Unlike a tween, an animation removes its sprite before it calls back.
    local steps = { transition.create(cc.Animate:create(animation), { delay = options.delay }) }
    if options.removeSelf then table.insert(steps, cc.RemoveSelf:create()) end
    if options.showDelay then
        self:setVisible(false)
        table.insert(steps, 1, transition.create(cc.Show:create(), { delay = options.showDelay }))
    end
    return transition.execute(self, transition.sequence(steps), { onComplete = options.onComplete })
end

---@param animation cc.Animation
---@return cc.Action
function cc.Sprite:playAnimationForever(animation)
    return transition.execute(self, cc.RepeatForever:create(cc.Animate:create(animation)))
end

---@type fun(callback: function, seconds: number): cc.Action
local after = function(callback, seconds)
    return transition.create(cc.DelayTime:create(seconds), { onComplete = callback })
end

---Calls `callback` once, unless `node` has left the scene by then.
---@type fun(node: cc.Node, callback: function, seconds: number): cc.Action
performWithDelay = function(node, callback, seconds) return transition.execute(node, after(callback, seconds)) end

---Calls `callback` every `seconds` while `node` is in the scene.
---@type fun(node: cc.Node, callback: function, seconds: number): cc.Action
schedule = function(node, callback, seconds)
    return transition.execute(node, cc.RepeatForever:create(after(callback, seconds)))
end
