-- The `struct` module. A number after `i`, `I` or `c` is its size in bytes.
local host = ...

local binary = host.library("binary")

local NUMBERS = setmetatable({ b = { "i", 1 }, B = { "u", 1 }, T = { "u", 8 } }, { __index = binary.NUMBERS })
local KINDS = { c = "c", s = "s", x = "x" }

---@class lab.Field
---@field kind lab.NumberKind|"c"|"s"|"x" the last three are a string of a size, one that a zero ends, and padding
---@field size integer
---@field isBigEndian boolean
---@field alignment integer

---@param format string
---@return lab.Field[]
local function fieldsOf(format)
    local fields, isBigEndian, mostAlignment = {}, false, 1
    for letter, digits in format:gmatch("(%S)(%d*)") do
        local number, size = NUMBERS[letter], tonumber(digits)
        if letter == ">" or letter == "<" then
            isBigEndian = letter == ">"
        elseif letter == "!" then
            mostAlignment = size or 8
        elseif number and (size or 1) <= 16 then
            size = number[1] ~= "f" and size or number[2]
            local alignment = math.max(1, math.min(size, mostAlignment))
            fields[#fields + 1] = { kind = number[1], size = size, isBigEndian = isBigEndian, alignment = alignment }
        else
            local kind = KINDS[letter] or error(("invalid format option '%s%s'"):format(letter, digits), 3)
            fields[#fields + 1] = { kind = kind, size = size or 1, alignment = 1 }
        end
    end
    return fields
end

local struct = {}

---@param format string
---@return string
function struct.pack(format, ...)
    local values, used, parts, length = { ... }, 0, {}, 0
    for i, field in ipairs(fieldsOf(format)) do
        local bytes = "\0"
        if field.kind ~= "x" then bytes, used = values[used + 1], used + 1 end
        if field.kind == "s" then
            bytes = bytes .. "\0"
        elseif field.kind == "c" then
            if string.len(bytes) < field.size then error("bad argument to 'pack' (string too short)", 2) end
            bytes = string.sub(bytes, 1, field.size > 0 and field.size or -1)
        elseif field.kind ~= "x" then
            bytes = binary.pack(bytes, field.kind, field.size, field.isBigEndian)
        end
        parts[i] = ("\0"):rep(-length % field.alignment) .. bytes
        length = length + #parts[i]
    end
    return table.concat(parts)
end

---@param format string
---@param data string
---@param start? integer
---@return any ... the values, and then the position after them
function struct.unpack(format, data, start)
    local reader, values = binary.reader(data, start), {}
    for _, field in ipairs(fieldsOf(format)) do
        reader.position = reader.position + (1 - reader.position) % field.alignment
        reader.isBigEndian = field.isBigEndian
        local value
        if field.kind == "s" then
            value = reader:terminated()
        elseif field.kind == "c" or field.kind == "x" then
            -- `c0` takes its size from the value before it.
            value = reader:bytes(field.size > 0 and field.size or tonumber(table.remove(values)))
        else
            value = reader:number(field.kind, field.size)
        end
        if not value then error("bad argument #2 to 'unpack' (data string too short)", 2) end
        if field.kind ~= "x" then values[#values + 1] = value end
    end
    values[#values + 1] = reader.position
    return unpack(values)
end

---@param format string
---@return integer
function struct.size(format)
    local length = 0
    for _, field in ipairs(fieldsOf(format)) do
        if field.kind == "s" or field.size == 0 then error("options 'c0' and 's' have no fixed size", 2) end
        length = length + -length % field.alignment + field.size
    end
    return length
end

rawset(_G, "struct", struct)
return struct
