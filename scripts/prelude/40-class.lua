-- Classes that may stand on the engine's own, and modules that name each other by relative path.

---@class lab.Class
---@field __cname string
---@field super? lab.Class the first parent that is a Lua class
---@field ctor fun(self: any, ...: any)
---@field new fun(...: any): any
---@field create fun(self: lab.Class, ...: any): any
---@field [string] any

---An `__index` that asks each of `tables` in turn.
---@param tables table[]
---@return table|function|nil
local function firstOf(tables)
    if #tables < 2 then return tables[1] end
    return function(_, key)
        for _, source in ipairs(tables) do
            if source[key] ~= nil then return source[key] end
        end
    end
end

---The table that holds an object's own fields: for an engine object, its peer.
---@param object any
---@return table
local function fieldsOf(object)
    if type(object) == "table" then return object end
    if not tolua.getpeer(object) then tolua.setpeer(object, {}) end
    return tolua.getpeer(object) --[[@as table]]
end

---Makes `object` look in `fallback` for what it lacks, after any place that it looks already.
---@param object table|userdata
---@param fallback table
function setmetatableindex(object, fallback)
    local fields = fieldsOf(object)
    local earlier = getmetatable(fields)
    local meta = {}
    table.merge(meta, earlier or {})
    meta.__index = meta.__index and firstOf({ setmetatable({}, earlier), fallback }) or fallback
    setmetatable(fields, meta)
end

---Makes a class. A parent is another such class, an engine class like `cc.Node`, or a function that makes the object.
---`Class.new(...)` and `Class:create(...)` make an instance and call its `ctor(...)`.
---@param name string
---@param ... table|function
---@return lab.Class
function class(name, ...)
    local parents = {}
    local maker ---@type function?
    for _, parent in ipairs({ ... }) do
        local kind = type(parent)
        if kind == "table" and not parent[".isclass"] then
            table.insert(parents, parent)
        elseif kind ~= "table" and kind ~= "function" then
            error(("class %s: a parent is a class or a function, not a %s"):format(name, kind), 2)
        elseif maker then
            error(("class %s: only one parent can be an engine class or a function"):format(name), 2)
        else
            maker = kind == "function" and parent or function() return parent:create() end
        end
    end

    local this = { __cname = name, __create = maker, __supers = parents, super = parents[1] }
    this.__index = this
    setmetatable(this, { __index = firstOf(parents) })
    this.ctor = this.ctor or function() end
    function this.new(...)
        local create = this.__create --[[@as any]]
        local object = not create and {} or create(...)
        if not object then error(("class %s: its parent made no object"):format(name), 2) end
        setmetatableindex(object, this)
        object.class = this
        object:ctor(...)
        return object
    end
    function this.create(_, ...) return this.new(...) end
    return this
end

---@type fun(candidate: lab.Class, name: string): boolean
local descendsFrom
descendsFrom = function(candidate, name)
    for _, parent in ipairs(candidate.__supers or {}) do
        if descendsFrom(parent, name) then return true end
    end
    return candidate.__cname == name
end

---Whether `object` is of the class called `name`, such as "Coin" or "cc.Sprite", or of one derived from it.
---@param object any
---@param name string
---@return boolean
function iskindof(object, name)
    local kind = type(object)
    if kind == "userdata" and tolua.iskindof(object, name) then return true end
    if kind ~= "table" and kind ~= "userdata" then return false end
    return type(object.class) == "table" and descendsFrom(object.class, name)
end

---A function that calls `method` on `object`.
---@type fun(object: any, method: function): function
handler = function(object, method)
    return function(...) return method(object, ...) end
end

---`require`, where each leading dot goes up one level from the calling module: ".Coin" is its neighbour.
---@param name string
---@param from? string the calling module's name, needed only inside a function
---@return any
function import(name, from)
    local dots, rest = name:match("^(%.*)(.*)")
    if dots == "" then return require(name) end
    -- A module gets its own name as its first `...`.
    from = from or select(2, debug.getlocal(2, -1))
    if type(from) ~= "string" then
        error(("import %s: not at the top of a module, so give the module's name as well"):format(name), 2)
    end
    local folder = from .. "."
    for _ = 1, #dots do folder = folder:gsub("[^.]*%.$", "") end
    return require(folder .. rest)
end
