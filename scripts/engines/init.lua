-- Turns the default engine's Lua API into that of the scene's engine. The profile lists the files beside this one that
-- add names, and the names that are gone. Each change is undone when another engine is chosen.
local host = ...

local getinfo, getmetatable, rawget, rawset = debug.getinfo, host.getmetatable, rawget, rawset

---What the files that a profile lists are given.
---@class lab.Engine
---@field home? string the engine that the game was written for, if its files tell
local engine = {}

---@type function[]
local undoings = {}

---A class table keeps its methods in its metatable.
---@param holder table
---@return table
local function fieldsOf(holder)
    return rawget(holder, ".isclass") and getmetatable(holder) or holder
end

---@param name string such as "cc.LabelTTF" or "cc.Node:setGLProgram"
---@return table? holder
---@return string key
local function locate(name)
    local path, key = name:match("^(.*)[.:](.*)$")
    local holder = _G ---@type any
    for step in (path or ""):gmatch("[^.]+") do holder = holder and rawget(holder, step) end
    return holder and fieldsOf(holder), key or name
end

---@param holder table a namespace or a class
---@param fields table<string, any> `false` takes one away
function engine.set(holder, fields)
    holder = fieldsOf(holder)
    for key, value in pairs(fields) do
        local old = rawget(holder, key)
        undoings[#undoings + 1] = function() rawset(holder, key, old) end
        if value == false then value = nil end
        rawset(holder, key, value)
    end
end

---Puts a function in place of a method. It gets that method, and then the call's arguments.
---@param class table
---@param wrappers table<string, function>
function engine.wrap(class, wrappers)
    for name, wrapper in pairs(wrappers) do
        local method = fieldsOf(class)[name]
        engine.set(class, { [name] = function(...) return wrapper(method, ...) end })
    end
end

---Gives methods a second name each. Scripts that use it are not told of the first.
---@param class table
---@param names table<string, string> the old by the new
function engine.rename(class, names)
    for new, old in pairs(names) do
        local method = fieldsOf(class)[old]
        engine.set(class, { [new] = function(...) return method(...) end })
    end
end

---Lists methods that the engine has and batchlab lacks, or that cannot change what is drawn.
---@param support "missing"|"inert"
---@param className string
---@param names string separated by spaces
function engine.decline(support, className, names)
    local class = locate(className .. ":")
    for name in (class and names or ""):gmatch("%S+") do
        engine.set(class --[[@as table]], { [name] = function(this)
            host[support](className .. ":" .. name)
            return this
        end })
    end
end

---@param names string separated by spaces
---@param first? integer
---@return table<string, integer>
function engine.enum(names, first)
    local values, value = {}, first or 0
    for name in names:gmatch("%S+") do values[name], value = value, value + 1 end
    return values
end

-- These are bound, and only some engines have them.
local withheld = {}
for name in ([[
    cc.bytearray cc.Node:setProgramState cc.Node:getProgramState cc.Node:setProgramStateByProgramId
    sp.SkeletonRenderer:setAttachment sp.SkeletonAnimation:findBone sp.SkeletonAnimation:setUpdateOnlyIfVisible
    cc.Sprite:updateShaders ccb.ProgramState:updateBatchId ccb.ProgramState:getBatchId ccb.ProgramState:isBatchable
    ccb.Device:getBuiltinShader ccb.Device ccb.ProgramManager ccb
]]):gmatch("%S+") do
    local holder, key = locate(name)
    ---@cast holder table
    withheld[name] = { holder = holder, key = key, value = rawget(holder, key) }
    rawset(holder, key, nil)
end

---Under every engine, this is also where a game puts the controller of each CocosBuilder document.
---@type table<string, any>
_G.ccb = {}

---@param name string
---@return any
function engine.withheld(name) return withheld[name].value end

---@param names string separated by spaces
function engine.restore(names)
    for name in names:gmatch("%S+") do
        engine.set(withheld[name].holder, { [withheld[name].key] = withheld[name].value })
    end
end

---Notes a use of what is gone, unless the function that called the caller is batchlab's own.
---@param name string
local function note(name)
    local caller = getinfo(3, "S")
    if not (caller and caller.source:find("^@?batchlab/")) then host.noteRemoved(name) end
end

---Moves fields out of a namespace, to where each reading of one is seen.
---@param namespace table
---@param prefix string
---@param hidden table<string, any>
local function watch(namespace, prefix, hidden)
    for key in pairs(hidden) do engine.set(namespace, { [key] = false }) end
    undoings[#undoings + 1] = function() setmetatable(namespace, nil) end
    setmetatable(namespace, {
        __index = function(_, key)
            if hidden[key] ~= nil then note(prefix .. key) end
            return hidden[key]
        end,
        -- A game's own copy of the old framework defines the constants again.
        __newindex = function(_, key, value)
            if type(value) == "number" and type(key) == "string" and host.isRemoved(prefix .. key) then
                hidden[key] = hidden[key] or value
            else
                rawset(namespace, key, value)
            end
        end,
    })
end

---Calls a function for each field that the names stand for.
---@param names string[]
---@param visit fun(holder: table, key: string, name: string)
local function eachField(names, visit)
    for _, name in ipairs(names) do
        local holder, key = locate(name)
        local start = key:match("^(.*)%*$")
        for field in pairs(holder and start and holder or { [key] = true }) do
            if holder and holder[field] ~= nil and field:sub(1, #(start or field)) == (start or field) then
                visit(holder, field, name)
            end
        end
    end
end

---@param absent string[] what the game's own engine lacks
---@param removed string[] what still works here, and is listed
local function takeAway(absent, removed)
    eachField(absent, function(holder, key) engine.set(holder, { [key] = false }) end)
    if next(gl) == nil then engine.set(_G, { gl = false }) end
    local hidden = {}
    eachField(removed, function(holder, key, name)
        local value, namespace = holder[key], name:match("^(%w+)%.[^:]*$")
        if namespace then
            hidden[namespace] = hidden[namespace] or {}
            hidden[namespace][key] = value
        else
            engine.set(holder, { [key] = function(...)
                note(name)
                return value(...)
            end })
        end
    end)
    for namespace, fields in pairs(hidden) do watch(_G[namespace], namespace .. ".", fields) end
end

local chosen = ""

local function choose()
    local libraries = host.engineLibraries()
    if table.concat(libraries, " ") == chosen then return end
    chosen, engine.home = table.concat(libraries, " "), host.homeEngine()
    for i = #undoings, 1, -1 do
        undoings[i]()
        undoings[i] = nil
    end
    for _, name in ipairs(libraries) do
        local file = "engines/" .. name .. ".lua"
        assert(load(host.read("/built-in/scripts/" .. file), "@batchlab/" .. file))(host, engine)
    end
    takeAway(host.removedNames())
end

choose()

local configure = lab.configure
function lab.configure(...) ---@diagnostic disable-line: duplicate-set-field
    configure(...)
    choose()
end

-- A regression script builds each scene under the engine that it names.
local Test = rawget(lab, "Test")
if Test then
    local build = Test.build
    function Test.build(test, make, ...)
        if type(make) ~= "function" then return build(test, make, ...) end
        return build(test, function()
            choose()
            return make()
        end, ...)
    end
end
