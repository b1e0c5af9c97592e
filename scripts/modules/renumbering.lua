-- Some releases number their events in another way. A game's framework has its own release's numbers, so each is taken
-- by the name that the framework has for it.
local host = ...

---@param constants fun(): table gives them as they are at the time
---@param prefix string of the names that matter
---@return fun(number: any): any
local function byName(constants, prefix)
    local ours = {}
    for name, number in pairs(constants()) do
        if name:find(prefix) then ours[name], ours[name:gsub("SEPARATE", "SEPERATE")] = number, number end
    end
    return function(number)
        local theirs = constants()
        for name, own in pairs(ours) do
            if theirs[name] == number and own ~= number and number ~= nil then return own end
        end
        return number
    end
end

local handler = byName(function() return cc.Handler end, "^EVENT_")
for _, name in ipairs({ "EventListener", "EventListenerPhysicsContact" }) do
    local register = cc[name].registerScriptHandler
    host.extendClass("cc." .. name, {
        registerScriptHandler = function(this, callback, kind) return register(this, callback, handler(kind)) end,
    })
end

local event = byName(function() return sp.EventType end, "^ANIMATION_")
local Skeleton = sp.SkeletonAnimation
local register, unregister = Skeleton.registerSpineEventHandler, Skeleton.unregisterSpineEventHandler
host.extendClass("sp.SkeletonAnimation", {
    registerSpineEventHandler = function(skeleton, callback, kind) return register(skeleton, callback, event(kind)) end,
    unregisterSpineEventHandler = function(skeleton, kind) return unregister(skeleton, event(kind)) end,
})
