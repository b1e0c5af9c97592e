-- The object model that games expect of tolua. An engine object is a userdata, and its methods are in plain, writable
-- class tables. It shares its class's metatable until a script sets a field on it; then it gets a peer table.
local host = ...

local metatableOf, setMetatableOf, rawget, type = debug.getmetatable, debug.setmetatable, rawget, type
local isAlive, finalize, rawnext = host.isAlive, host.finalize, host.rawnext

---@class lab.ClassInfo
---@field name string
---@field parent? lab.ClassInfo
---@field class table
---@field native table<string, function> the methods as they were before any script changed them
---@field metatable table

---@type table<table|string, lab.ClassInfo> by class table and by name
local infos = {}

-- Lets Rust find an object's userdata again, for as long as a script holds it.
host.objects = setmetatable({}, { __mode = "v" })

for _, namespace in ipairs({ "cc", "ccui", "ccs", "ccexp", "sp", "gl", "tolua" }) do
    _G[namespace] = {}
end

---@param object userdata
---@param key any
---@return any
local function indexWithPeer(object, key)
    local metatable = metatableOf(object)
    local value = metatable.__newindex[key]
    if value == nil then return metatable.__metatable[key] end
    return value
end

---@param value any
---@return lab.ClassInfo?
local function infoOf(value)
    if type(value) == "table" then return infos[value] end
    local metatable = type(value) == "userdata" and metatableOf(value)
    return metatable and infos[rawget(metatable, "__metatable")] or nil
end

---@param object userdata
---@param peer? table
local function setPeer(object, peer)
    local info = type(object) == "userdata" and infoOf(object) or error("tolua.setpeer needs an engine object", 2)
    local shared = info.metatable
    setMetatableOf(object, peer == nil and shared
        or { __index = indexWithPeer, __newindex = peer, __metatable = info.class, __gc = shared.__gc })
end

local function setFirstField(object, key, value)
    setPeer(object, { [key] = value })
end

---Stands in for every method of a class that batchlab lacks.
---@param name string
---@param support "inert"|"missing"
---@return fun(class: table, key: any): function?
local function standIns(name, support)
    return function(class, key)
        if type(key) ~= "string" or not key:find("^_?%l") or key == "ctor" or key == "super" then return nil end
        return function(_, ...)
            host[support](name .. ":" .. key)
            local answer = host.inertAnswers[name] and host.inertAnswers[name][key]
            if answer then return answer(class, ...) end
            if key == "getInstance" or key == "create" or key == "new" then return class end
        end
    end
end

---@param name string
---@param parentName? string
---@param methods table<string, any>
---@param isNode boolean nodes are counted as in the engine, and other objects are collected
---@param others? "inert"|"missing"
---@return table metatable for its objects
function host.defineClass(name, parentName, methods, isNode, others)
    local parent, class = infos[parentName], {}
    for key, method in rawnext, methods do
        if type(method) == "table" then methods[key] = host.wrapHot(unpack(method)) end
        class[key] = methods[key]
    end
    local namespace, shortName = name:match("^(.*)%.(.*)$")
    if namespace then class[".isclass"] = true end
    (namespace and _G[namespace] or _G)[shortName or name] = class
    -- tolua keeps methods in a class's metatable, whose own metatable is the parent's, and games reach them that way.
    local methodView = { __index = class, __newindex = class, __metatable = parent and metatableOf(parent.class) }
    local inherited = others and standIns(name, others) or parent and parent.class
    setmetatable(class, setmetatable({ __index = inherited }, methodView))

    local metatable = { __index = class, __newindex = setFirstField, __metatable = class }
    metatable.__gc = not isNode and finalize or nil
    local info = { name = name, parent = parent, class = class, native = methods, metatable = metatable }
    infos[name], infos[class] = info, info
    return metatable
end

---Adds methods that scripts take for the engine's own.
---@param name string
---@param methods table<string, function>
function host.extendClass(name, methods)
    for key, method in rawnext, methods do infos[name].native[key], infos[name].class[key] = method, method end
end

tolua.setpeer = setPeer

-- Who frees an object makes no difference here.
function tolua.takeownership() return true end
tolua.releaseownership = tolua.takeownership

---@param object userdata
---@return table?
function tolua.getpeer(object)
    local peer = type(object) == "userdata" and infoOf(object) and metatableOf(object).__newindex
    return type(peer) == "table" and peer or nil
end

---@param value any
---@return string
function tolua.type(value)
    local info = infoOf(value)
    if not info then return type(value) end
    return type(value) == "table" and "class " .. info.name or info.name
end

---@param value any
---@return boolean # true for a released node, and for anything that is not an engine object
function tolua.isnull(value)
    return not isAlive(value)
end

---An object always has its own class here, so there is nothing to convert.
---@generic T
---@param object T
---@return T?
function tolua.cast(object)
    return isAlive(object) and object or nil
end

---@param value any
---@param name string
---@return boolean
function tolua.iskindof(value, name)
    local info = infoOf(value)
    while info and info.name ~= name do info = info.parent end
    return info ~= nil
end

---@param value any an object or a class
---@param name string
---@return function?
function tolua.getcfunction(value, name)
    local info = infoOf(value)
    while info and not info.native[name] do info = info.parent end
    return info and info.native[name]
end
