-- The `pack` module (lpack), which adds `string.pack` and `string.unpack`. A letter may have a count after it.
local host = ...

local binary = host.library("binary")

local NUMBERS = setmetatable({ c = { "i", 1 }, b = { "u", 1 }, n = { "f", 8 } }, { __index = binary.NUMBERS })
-- Strings that follow their length, and that length's size.
local COUNTED = { p = 1, P = 2, a = 8 }
local BIG_ENDIAN = { [">"] = true, ["<"] = false, ["="] = false }

---@param format string
---@return fun(): string, string
local function letters(format) return format:gmatch("([^%s,])(%d*)") end

local function badCode(letter) error(("bad argument to 'pack' (bad code `%s')"):format(letter), 3) end

---@param format string
---@return string
local function pack(format, ...)
    local values, parts, isBigEndian = { ... }, {}, false
    for letter, count in letters(format) do
        if BIG_ENDIAN[letter] ~= nil then isBigEndian, count = BIG_ENDIAN[letter], "0" end
        for _ = 1, tonumber(count) or 1 do
            local value, number = values[#parts + 1], NUMBERS[letter]
            if number then
                value = binary.pack(value, number[1], number[2], isBigEndian)
            elseif COUNTED[letter] then
                value = binary.pack(string.len(value), "u", COUNTED[letter], isBigEndian) .. value
            elseif letter == "z" or letter == "A" then
                value = value .. (letter == "z" and "\0" or "")
            else
                badCode(letter)
            end
            parts[#parts + 1] = value
        end
    end
    return table.concat(parts)
end

---Stops early, with no error, where the data does.
---@param data string
---@param format string
---@param start? integer
---@return integer next, any ...
local function unpackValues(data, format, start)
    local reader, values = binary.reader(data, start), {}
    for letter, count in letters(format) do
        if BIG_ENDIAN[letter] ~= nil then reader.isBigEndian, count = BIG_ENDIAN[letter], "0" end
        for _ = 1, letter == "A" and 1 or tonumber(count) or 1 do
            local position, number = reader.position, NUMBERS[letter]
            local value
            if number then
                value = reader:number(number[1], number[2])
            elseif COUNTED[letter] then
                value = reader:bytes(reader:number("u", COUNTED[letter]))
            elseif letter == "A" then
                value = reader:bytes(tonumber(count) or 1)
            elseif letter == "z" then
                value = reader:terminated()
            else
                badCode(letter)
            end
            if not value then return position, unpack(values) end
            values[#values + 1] = value
        end
    end
    return reader.position, unpack(values)
end

rawset(string, "pack", pack)
rawset(string, "unpack", unpackValues)
return string
