-- Wraps the setters that scripts call most, so that LuaJIT can compile the loops around them. A wrapper takes only the
-- plain case, and leaves the rest to the ordinary binding. Scripts must never get hold of its upvalues.
local host = ...

local cast, type, rawget = host.ffi.cast, type, rawget

---@param values string the C types of what follows the node
---@return any
local function setter(values) return host.ffi.typeof("bool (*)(void *, void *, const void *, " .. values .. ")") end

local NUMBER = setter("double")
local SETTERS = {
    number = NUMBER, pair = setter("double, double"), flag = NUMBER,
    text = setter("const char *, size_t"), color = setter("double, double, double"), object = setter("const void *"),
}
local POINTER = host.ffi.typeof("void *")

---@type table<string, fun(ordinary: function, set: function, vm: any, method: any): function>
local wrappers = {}

function wrappers.number(ordinary, set, vm, method)
    return function(node, ...)
        local value, extra = ...
        local plain = type(node) == "userdata" and type(value) == "number" and extra == nil
        if not (plain and set(vm, method, node, value)) then ordinary(node, ...) end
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

function wrappers.flag(ordinary, set, vm, method)
    return function(node, ...)
        local on, extra = ...
        local plain = type(node) == "userdata" and type(on) == "boolean" and extra == nil
        if not (plain and set(vm, method, node, on and 1 or 0)) then ordinary(node, ...) end
        return node
    end
end

function wrappers.color(ordinary, set, vm, method)
    return function(node, ...)
        local color, extra = ...
        if type(node) == "userdata" and type(color) == "table" and extra == nil then
            local r, g, b = rawget(color, "r"), rawget(color, "g"), rawget(color, "b")
            local plain = type(r) == "number" and type(g) == "number" and type(b) == "number"
            if plain and set(vm, method, node, r, g, b) then return node end
        end
        ordinary(node, ...)
        return node
    end
end

function wrappers.object(ordinary, set, vm, method)
    return function(node, ...)
        local object, extra = ...
        local plain = type(node) == "userdata" and type(object) == "userdata" and extra == nil
        if not (plain and set(vm, method, node, object)) then ordinary(node, ...) end
        return node
    end
end

---@param ordinary function
---@param kind "number"|"pair"|"flag"|"text"|"color"|"object"
---@param entry lightuserdata
---@param vm lightuserdata
---@param method lightuserdata
---@return function
function host.wrapHot(ordinary, kind, entry, vm, method)
    local set = cast(SETTERS[kind], entry)
    return wrappers[kind](ordinary, set, cast(POINTER, vm), cast(POINTER, method))
end
