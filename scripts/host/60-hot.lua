-- Wraps the setters that scripts call most, so that LuaJIT can compile the loops around them. A wrapper takes only the
-- plain case, and leaves the rest to the ordinary binding. Scripts must never get hold of its upvalues.
local host = ...

local cast, type = host.ffi.cast, type
local NUMBERS = host.ffi.typeof("bool (*)(void *, void *, const void *, double, double)")
local TEXT = host.ffi.typeof("bool (*)(void *, void *, const void *, const char *, size_t)")
local POINTER = host.ffi.typeof("void *")

---@type table<string, fun(ordinary: function, set: function, vm: any, method: any): function>
local wrappers = {}

function wrappers.number(ordinary, set, vm, method)
    return function(node, ...)
        local value, extra = ...
        local plain = type(node) == "userdata" and type(value) == "number" and extra == nil
        if not (plain and set(vm, method, node, value, 0)) then ordinary(node, ...) end
        return node
    end
end

function wrappers.pair(ordinary, set, vm, method)
    return function(node, ...)
        local x, y, extra = ...
        if type(x) == "table" and y == nil then x, y = x.x, x.y end
        local plain = type(node) == "userdata" and type(x) == "number" and type(y) == "number" and extra == nil
        if not (plain and set(vm, method, node, x, y)) then ordinary(node, ...) end
        return node
    end
end

function wrappers.text(ordinary, set, vm, method)
    return function(node, ...)
        local text, extra = ...
        local plain = type(node) == "userdata" and type(text) == "string" and extra == nil
        if not (plain and set(vm, method, node, text, #text)) then ordinary(node, ...) end
        return node
    end
end

---@param ordinary function
---@param kind "number"|"pair"|"text"
---@param entry lightuserdata
---@param vm lightuserdata
---@param method lightuserdata
---@return function
function host.wrapHot(ordinary, kind, entry, vm, method)
    local set = cast(kind == "text" and TEXT or NUMBERS, entry)
    return wrappers[kind](ordinary, set, cast(POINTER, vm), cast(POINTER, method))
end
