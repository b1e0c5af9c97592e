-- The object model that games expect of tolua. Each class has a writable table of its own methods, which scripts see as
-- the metatable of its objects and of its class table. That table's metatable is the parent's. Objects look along this
-- chain, and class tables do not. An object is a userdata, and gets a peer table when a script sets a field on it.
local host = ...

local metatableOf, setMetatableOf, rawget, type = debug.getmetatable, debug.setmetatable, rawget, type
local getmetatable = getmetatable
local isAlive, finalize, next = host.isAlive, host.finalize, next

---@class lab.ClassInfo
---@field name string
---@field parent? lab.ClassInfo
---@field methods table
---@field native table<string, function> the methods as they were before any script changed them
---@field metatable table its objects' real one, which leads to `methods` with no call

---@type table<table|string, lab.ClassInfo> by table of methods and by name
local infos = {}

-- Ends every chain of metatables.
local ROOT = {}

-- Methods that the engine binds on these classes, and batchlab on an ancestor.
local LISTENER, CLEANUP = "clone registerScriptHandler", "removeAllChildrenWithCleanup"
local BOUND_ON_ANCESTOR = {
    ["cc.EventListenerKeyboard"] = LISTENER, ["cc.EventListenerMouse"] = LISTENER,
    ["cc.EventListenerTouchAllAtOnce"] = LISTENER, ["cc.EventListenerTouchOneByOne"] = LISTENER,
    ["cc.Label"] = CLEANUP, ["cc.Sprite"] = CLEANUP, ["cc.SpriteBatchNode"] = CLEANUP,
    ["cc.ParticleBatchNode"] = CLEANUP, ["cc.ParticleSystemQuad"] = "setDisplayFrame setTextureWithRect",
    ["cc.MenuItemSprite"] = "selected unselected setEnabled", ["cc.ScrollView"] = "pause resume",
    ["cc.TableView"] = "registerScriptHandler unregisterScriptHandler setDelegate", ["ccs.Bone"] = "removeFromParent",
}

-- Lets Rust find an object's userdata again, for as long as a script holds it.
host.objects = setmetatable({}, { __mode = "v" })

for _, namespace in ipairs({ "cc", "ccui", "ccs", "ccb", "ccexp", "sp", "gl", "tolua" }) do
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
    local metatable = type(value) == "userdata" and metatableOf(value)
    return metatable and infos[rawget(metatable, "__metatable")] or nil
end

-- Objects other than nodes that have fields. The fields must last while only the engine refers to the object.
local kept, keptUntilSweep = {}, 0

---@param object userdata
local function keep(object)
    if keptUntilSweep == 0 then
        keptUntilSweep = 256
        for other in next, kept do
            if host.isHeld(other) then keptUntilSweep = keptUntilSweep + 1 else kept[other] = nil end
        end
    end
    kept[object], keptUntilSweep = true, keptUntilSweep - 1
end

---@param object userdata
---@param peer? table
local function setPeer(object, peer)
    local info = infoOf(object) or error("tolua.setpeer needs an engine object", 2)
    local shared = info.metatable
    if shared.__gc then keep(object) end
    setMetatableOf(object, peer == nil and shared
        or { __index = indexWithPeer, __newindex = peer, __metatable = info.methods, __gc = shared.__gc })
end

local function setFirstField(object, key, value)
    setPeer(object, { [key] = value })
end

---Stands in for every method of a class that batchlab lacks.
---@param name string
---@param support "inert"|"missing"
---@param class table
---@return fun(methods: table, key: any): function?
local function standIns(name, support, class)
    return function(_, key)
        if type(key) ~= "string" or not key:find("^_?%l") or key == "ctor" or key == "super" then return nil end
        return function(_, ...)
            local method = name .. ":" .. key
            local mayWait = not (host.holdsNoScreen[name] or host.holdsNoScreen[method])
            host[support](method, mayWait and host.callbackAmong(...))
            local answer = host.inertAnswers[name] and host.inertAnswers[name][key]
            if answer then return answer(class, ...) end
            if key == "getInstance" or key == "create" or key == "new" then return class end
        end
    end
end

---The `__index` of a class table, which gives only what the engine binds on that very class.
---@param name string
---@param methods table
---@return fun(class: table, key: any): any
local function ownMethods(name, methods)
    local elsewhere = " new createInstance " .. (BOUND_ON_ANCESTOR[name] or "") .. " "
    return function(_, key)
        local method = rawget(methods, key)
        if method ~= nil or type(key) ~= "string" then return method end
        -- Nearly every class has constructors of its own.
        if key:find("^init") or elsewhere:find(" " .. key .. " ", 1, true) then return getmetatable(methods)[key] end
    end
end

---A game may wrap a class's `__index` to give its objects more methods. Objects ask it only once the script has had
---the chance, since a call makes each lookup slower.
---@param class table
---@param methods table
local function heedIndex(class, methods)
    local original, chain = rawget(methods, "__index"), metatableOf(methods)
    local inherited = chain.__index
    if type(original) ~= "function" or type(inherited) ~= "table" then return end
    function chain.__index(_, key)
        local index = rawget(methods, "__index")
        local value = index ~= original and type(index) == "function" and index(class, key)
        return value or inherited[key]
    end
end

---@param value any
---@return any
function _G.getmetatable(value)
    local metatable = getmetatable(value)
    if infos[metatable] and type(value) == "table" and rawget(value, ".isclass") then heedIndex(value, metatable) end
    return metatable
end

---@param name string
---@param parentName? string
---@param native table<string, any>
---@param isNode boolean nodes are counted as in the engine, and other objects are collected
---@param others? "inert"|"missing"
---@return table metatable for its objects
function host.defineClass(name, parentName, native, isNode, others)
    local parent, methods = infos[parentName], {}
    for key, method in next, native do
        if type(method) == "table" then native[key] = host.wrapHot(unpack(method)) end
        methods[key] = native[key]
    end
    local namespace, shortName = name:match("^(.*)%.(.*)$")
    local class = methods
    if namespace then
        methods[".classname"], methods.__newindex = name, methods
        methods.__index = others and methods or ownMethods(name, methods)
        class = setmetatable({ [".isclass"] = true }, methods)
    end
    (namespace and _G[namespace] or _G)[shortName or name] = class
    local inherited = parent and parent.methods or ROOT
    setmetatable(methods, { __index = others and standIns(name, others, class) or inherited, __metatable = inherited })

    local metatable = { __index = methods, __newindex = setFirstField, __metatable = methods }
    metatable.__gc = not isNode and finalize or nil
    local info = { name = name, parent = parent, methods = methods, native = native, metatable = metatable }
    infos[name], infos[methods] = info, info
    return metatable
end

---Adds methods that scripts take for the engine's own.
---@param name string
---@param methods table<string, function>
function host.extendClass(name, methods)
    for key, method in next, methods do infos[name].native[key], infos[name].methods[key] = method, method end
end

host.getmetatable, tolua.setpeer = getmetatable, setPeer

-- Who frees an object makes no difference here.
function tolua.takeownership() return true end
tolua.releaseownership = tolua.takeownership

---@param object userdata
---@return table?
function tolua.getpeer(object)
    local peer = infoOf(object) and metatableOf(object).__newindex
    return type(peer) == "table" and peer or nil
end

---@param value any
---@return string
function tolua.type(value)
    if type(value) == "table" then return infos[value] and "class " .. infos[value].name or "table" end
    local info = infoOf(value)
    return info and info.name or type(value)
end

---@param value any
---@return boolean # true for a released node, and for anything that is not an engine object
function tolua.isnull(value)
    return not isAlive(value)
end

---An object always has its own class here, so there is nothing to convert.
---@generic T
---@param object T
---@param _class string
---@return T?
function tolua.cast(object, _class)
    return isAlive(object) and object or nil
end

---@param value any
---@param name string
---@return boolean
function tolua.iskindof(value, name)
    if not metatableOf(value) then error("tolua.iskindof needs an object or a class, and got " .. type(value), 2) end
    local info = infoOf(value)
    while info and info.name ~= name do info = info.parent end
    return info ~= nil
end

---@param value any an object or a class
---@param name string
---@return function?
function tolua.getcfunction(value, name)
    local info = infoOf(value) or infos[metatableOf(value)]
    while info and not info.native[name] do info = info.parent end
    return info and info.native[name]
end
