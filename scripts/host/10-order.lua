-- Makes table order and `tostring` the same on every run. LuaJIT hashes objects by address and prints their addresses;
-- here they go by the order in which they were made.
local host = ...

local rawnext, rawtostring, rawget, type, error, sort = next, tostring, rawget, type, error, table.sort
local metatableOf, format, birthNumber = debug.getmetatable, string.format, host.birthNumber

host.rawnext = rawnext

local RANK = { number = 1, string = 2, boolean = 3 }

---@param key any
---@return boolean
local function isObject(key)
    local kind = type(key)
    return kind ~= "string" and kind ~= "number" and kind ~= "boolean"
end

---Numbers, strings and booleans by value, then objects by age.
---@param keys any[]
---@return any[]
local function sorted(keys)
    local weights = {}
    for _, key in ipairs(keys) do
        weights[key] = isObject(key) and (birthNumber(key) or 0) or key == true and 1 or key or 0
    end
    sort(keys, function(a, b)
        local rankA, rankB = RANK[type(a)] or 4, RANK[type(b)] or 4
        if rankA ~= rankB then return rankA < rankB end
        return weights[a] < weights[b]
    end)
    return keys
end

---@param t table
---@param keep fun(key: any): boolean
---@return any[]
local function keysOf(t, keep)
    local keys = {}
    for key in rawnext, t do
        if keep(key) then keys[#keys + 1] = key end
    end
    return keys
end

local function always() return true end

---@param t table
---@return function, table, nil
function _G.pairs(t)
    if type(t) ~= "table" then error(format("bad argument #1 to 'pairs' (table expected, got %s)", type(t)), 2) end
    for key in rawnext, t do
        if isObject(key) then
            local keys, place = sorted(keysOf(t, always)), 0
            return function()
                repeat place = place + 1 until keys[place] == nil or rawget(t, keys[place]) ~= nil
                if keys[place] ~= nil then return keys[place], rawget(t, keys[place]) end
            end, t, nil
        end
    end
    return rawnext, t, nil
end

-- For each table that `next` has walked, its object keys in order, as links from one to the next.
local FIRST = {}
local chains = setmetatable({}, { __mode = "k" })

---@param t table
---@return table<any, any>
local function chain(t)
    local links, previous = setmetatable({}, { __mode = "kv" }), FIRST
    for _, key in ipairs(sorted(keysOf(t, isObject))) do
        links[previous], previous = key, key
    end
    chains[t] = links
    return links
end

---@param t table
---@return any
local function oldestObjectKey(t)
    local oldest, born = nil, math.huge
    for key in rawnext, t do
        local number = isObject(key) and (birthNumber(key) or 0)
        if number and number < born then oldest, born = key, number end
    end
    return oldest
end

---Gives the plain keys as LuaJIT does, and then the objects by age.
---@param t table
---@param key? any
---@return any, any
function _G.next(t, key)
    if key == nil or not isObject(key) then
        local value
        repeat key, value = rawnext(t, key) until key == nil or not isObject(key)
        if key ~= nil then return key, value end
        key = oldestObjectKey(t)
        if key == nil then return nil end
        chains[t] = nil
        return key, rawget(t, key)
    end
    local links = chains[t] or chain(t)
    -- The key may have been removed before the chain was made, and then it was the first.
    local isUnknown = links[key] == nil and rawget(t, key) == nil
    if isUnknown and links[FIRST] and birthNumber(key) < birthNumber(links[FIRST]) then key = FIRST end
    repeat key = links[key] until key == nil or rawget(t, key) ~= nil
    if key == nil then return nil end
    return key, rawget(t, key)
end

local serials, count = setmetatable({}, { __mode = "k" }), 0

---@param value any
---@return string
function _G.tostring(value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" and kind ~= "userdata" and kind ~= "thread" then
        return rawtostring(value)
    end
    local metatable = metatableOf(value)
    if metatable and rawget(metatable, "__tostring") then return rawtostring(value) end
    if not serials[value] then
        count = count + 1
        serials[value] = count
    end
    return format("%s: 0x%08x", kind, serials[value])
end
