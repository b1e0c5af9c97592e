-- What games expect in Lua's own libraries, and a few global helpers for values and printing.

---@type fun(value: any, base?: integer): number
checknumber = function(value, base) return tonumber(value, base) or 0 end

---@type fun(value: any): integer
math.round = function(value) return math.floor(checknumber(value) + 0.5) end

---@type fun(value: any): integer
checkint = math.round

---@type fun(value: any): boolean
checkbool = function(value) return not not value end

---@type fun(value: any): table
checktable = function(value) return type(value) == "table" and value or {} end

math.angle2radian, math.radian2angle = math.rad, math.deg

---A deep copy that keeps metatables, shared tables and cycles. Engine objects are not copied.
---@generic T
---@param value T
---@return T
function clone(value)
    local copies, waiting = {}, {}
    local function counterpart(item)
        if type(item) == "table" and not copies[item] then
            copies[item] = {}
            table.insert(waiting, item)
        end
        return copies[item] or item
    end
    local result = counterpart(value)
    for _, original in ipairs(waiting) do
        for key, field in pairs(original) do copies[original][counterpart(key)] = counterpart(field) end
        setmetatable(copies[original], getmetatable(original))
    end
    return result
end

-- Tables

---@type fun(t: table): any[]
table.keys = function(t)
    local keys = {}
    for key in pairs(t) do table.insert(keys, key) end
    return keys
end

---@type fun(t: table): any[]
table.values = function(t)
    local values = table.keys(t)
    for i, key in ipairs(values) do values[i] = t[key] end
    return values
end

---How many keys a table has.
---@type fun(t: table): integer
table.nums = function(t) return #table.keys(t) end

---@type fun(t: table, visit: fun(value: any, key: any))
table.walk = function(t, visit)
    for key, value in pairs(t) do visit(value, key) end
end

---Replaces each value in place.
---@type fun(t: table, change: fun(value: any, key: any): any)
table.map = function(t, change)
    table.walk(t, function(value, key) t[key] = change(value, key) end)
end

---Sets to nil each value that fails the test, which leaves holes in a list.
---@type fun(t: table, keep: fun(value: any, key: any): any)
table.filter = function(t, keep)
    table.walk(t, function(value, key)
        if not keep(value, key) then t[key] = nil end
    end)
end

---@type fun(into: table, from: table)
table.merge = function(into, from)
    table.walk(from, function(value, key) into[key] = value end)
end

---Writes the items of `from` over `into` from index `at`, or after its end.
---@type fun(into: any[], from: any[], at?: integer)
table.insertto = function(into, from, at)
    local before = (at and at > 0) and at - 1 or #into
    for i = 1, #from do into[before + i] = from[i] end
end

---@type fun(list: any[], value: any, from?: integer): integer|false
table.indexof = function(list, value, from)
    local i = from or 1
    while i <= #list and list[i] ~= value do i = i + 1 end
    return i <= #list and i
end

---@type fun(t: table, value: any): any
table.keyof = function(t, value)
    local key, found = next(t)
    while key ~= nil and found ~= value do key, found = next(t, key) end
    return key
end

---Removes the first item that equals `value`, or all of them, and says how many went.
---@type fun(list: any[], value: any, all?: boolean): integer
table.removebyvalue = function(list, value, all)
    local length, kept = #list, 0
    for i = 1, length do
        local item = list[i]
        list[i] = nil
        if item ~= value or not (all or kept == i - 1) then
            kept = kept + 1
            list[kept] = item
        end
    end
    return length - kept
end

---The table without repeated values: as a list, or under the keys that they had.
---@type fun(t: table, asList?: boolean): table
table.unique = function(t, asList)
    local seen, result = {}, {}
    table.walk(t, function(value, key)
        if not seen[value] then result[asList and #result + 1 or key] = value end
        seen[value] = true
    end)
    return result
end

-- Strings

---The pieces between plain `separator`s; false if the separator is empty.
---@type fun(text: string, separator: string): string[]|false
string.split = function(text, separator)
    text, separator = tostring(text), tostring(separator)
    if separator == "" then return false end
    local pieces, start = {}, 1
    repeat
        local stop = text:find(separator, start, true)
        table.insert(pieces, text:sub(start, (stop or 0) - 1))
        start = stop and stop + #separator or 0
    until not stop
    return pieces
end

---@type fun(text: string): string
string.ltrim = function(text) return string.match(text, "[^ \t\r\n].*") or "" end

---@type fun(text: string): string
string.rtrim = function(text) return string.match(text, "^.*[^ \t\r\n]") or "" end

---@type fun(text: string): string
string.trim = function(text) return string.rtrim(string.ltrim(text)) end

---@type fun(text: string): string
string.ucfirst = function(text) return (string.gsub(text, "^%l", string.upper)) end

---How many characters UTF-8 text has.
---@type fun(text: string): integer
string.utf8len = function(text) return #string.gsub(text, "[\128-\191]", "") end

---1234567.5 gives "1,234,567.5".
---@type fun(number: number): string
string.formatnumberthousands = function(number)
    return (tostring(checknumber(number)):gsub("%d+", function(digits)
        return (digits:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
    end, 1))
end

-- Printing

---@type fun(format: string, ...: any)
printf = function(format, ...) print(tostring(format):format(...)) end

---@type fun(tag: string, format: string, ...: any)
printLog = function(tag, format, ...) printf("[%s] %s", tostring(tag):upper(), tostring(format):format(...)) end

---@type fun(format: string, ...: any)
printError = function(format, ...) printLog("ERR", format, ...) end

---Prints only if the global `DEBUG` is 2 or more.
---@type fun(format: string, ...: any)
printInfo = function(format, ...)
    if checknumber(rawget(_G, "DEBUG")) >= 2 then printLog("INFO", format, ...) end
end

---@type fun(value: any): string
local quoted = function(value) return type(value) == "string" and '"' .. value .. '"' or tostring(value) end

---Numbers in order, then the other keys by their text.
---@type fun(a: any, b: any): boolean
local keyOrder = function(a, b)
    local x, y = type(a) == "number", type(b) == "number"
    if x ~= y then return x end
    if x then return a < b end
    return tostring(a) < tostring(b)
end

---Prints a value, a line for each field.
---@param value any
---@param title? string
---@param depth? integer how many levels of tables to open; 3 if left out
function dump(value, title, depth)
    local opened = {}
    local function show(name, field, level)
        local indent = "- " .. ("    "):rep(level)
        local head = indent .. quoted(name) .. " = "
        if type(field) ~= "table" then return print(head .. quoted(field)) end
        if opened[field] then return print(head .. "*REF*") end
        if level >= (depth or 3) then return print(head .. "*MAX NESTING*") end
        opened[field] = true
        local keys = table.keys(field)
        table.sort(keys, keyOrder)
        print(head .. "{")
        for _, key in ipairs(keys) do show(key, field[key], level + 1) end
        print(indent .. "}")
    end
    show(title or "<var>", value, 0)
end
