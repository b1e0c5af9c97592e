-- The `cjson` module.
local host = ...

local MAX_DEPTH = 128
local ESCAPES = {
    ['"'] = '\\"', ["\\"] = "\\\\", ["/"] = "\\/",
    ["\b"] = "\\b", ["\f"] = "\\f", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t",
}

local cjson = { null = host.decodeJson("null", true) }
local writesSparseAsObject, keepsNull = false, false

local function escape(character) return ESCAPES[character] or ("\\u%04x"):format(character:byte()) end
local function quote(text) return '"' .. text:gsub('[%c"\\/]', escape) .. '"' end

---@param t table
---@return integer? # its length, if it is written as an array
local function arrayLength(t)
    local length, count = 0, 0
    for key in pairs(t) do
        if type(key) ~= "number" or key < 1 or key % 1 ~= 0 then return nil end
        length, count = math.max(length, key), count + 1
    end
    if length <= 10 or length <= 2 * count then return length > 0 and length or nil end
    if not writesSparseAsObject then error("Cannot serialise table: excessively sparse array", 0) end
end

---@param value any
---@param depth integer
---@return string
local function encode(value, depth)
    local kind = type(value)
    if value == nil or value == cjson.null then return "null" end
    if kind == "string" then return quote(value) end
    if kind == "boolean" or kind == "number" and value - value == 0 then return tostring(value) end
    if kind ~= "table" then error(("Cannot serialise %s: JSON has no such value"):format(kind), 0) end
    if depth > MAX_DEPTH then error(("Cannot serialise, excessive nesting (%d)"):format(depth), 0) end

    local parts, length = {}, arrayLength(value)
    for i = 1, length or 0 do parts[i] = encode(value[i], depth + 1) end
    if length then return "[" .. table.concat(parts, ",") .. "]" end
    for key, field in pairs(value) do
        if type(key) ~= "string" and type(key) ~= "number" then
            error(("Cannot serialise %s: table key must be a number or string"):format(type(key)), 0)
        end
        parts[#parts + 1] = quote(tostring(key)) .. ":" .. encode(field, depth + 1)
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

function cjson.decode(text) return host.decodeJson(text, keepsNull) end
function cjson.decode_lua_nil(on)
    if on ~= nil then keepsNull = not on or on == "off" end
    return not keepsNull
end
function cjson.encode(value) return encode(value, 1) end
function cjson.encode_sparse_array(convert) writesSparseAsObject = convert end
function cjson.new() return cjson end

---@param convert function
---@return function # which gives nil and a message in place of an error
local function safely(convert)
    return function(value)
        local succeeded, result = pcall(convert, value)
        if succeeded then return result end
        return nil, result
    end
end
cjson.safe = setmetatable({ decode = safely(cjson.decode), encode = safely(cjson.encode) }, { __index = cjson })

-- Games use it as a global too.
rawset(_G, "cjson", cjson)
return cjson
