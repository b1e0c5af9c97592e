-- What `pack` and `struct` share: numbers as bytes, and a reader of packed data.
local host = ...

local binary = {}

---@alias lab.NumberKind "i"|"u"|"f" signed, unsigned or floating

-- A C `long` has 4 bytes on Windows.
local long = host.platform() == "windows" and 4 or 8

---@type table<string, [lab.NumberKind, integer]> the letters that both read alike
binary.NUMBERS = {
    h = { "i", 2 }, H = { "u", 2 }, i = { "i", 4 }, I = { "u", 4 }, l = { "i", long }, L = { "u", long },
    f = { "f", 4 }, d = { "f", 8 },
}

---@param value number
---@param kind lab.NumberKind
---@param size integer
---@param isBigEndian boolean
---@return string
function binary.pack(value, kind, size, isBigEndian)
    local number = tonumber(value) or error(("bad argument to 'pack' (number expected, got %s)"):format(type(value)), 3)
    local bytes = host.packNumber(number, kind, size)
    return isBigEndian and bytes:reverse() or bytes
end

---@class lab.Reader
---@field data string
---@field position integer of the next byte
---@field isBigEndian boolean
local Reader = {}
Reader.__index = Reader

---@param data string
---@param position? integer
---@return lab.Reader
function binary.reader(data, position)
    return setmetatable({ data = data, position = position or 1, isBigEndian = false }, Reader)
end

---@param count? integer
---@return string? # nothing if the data is too short
function Reader:bytes(count)
    if not count or count < 0 or self.position + count - 1 > #self.data then return nil end
    self.position = self.position + count
    return self.data:sub(self.position - count, self.position - 1)
end

---@param kind lab.NumberKind
---@param size integer
---@return number?
function Reader:number(kind, size)
    local bytes = self:bytes(size)
    return bytes and host.unpackNumber(self.isBigEndian and bytes:reverse() or bytes, kind)
end

---@return string? # up to the next zero, which is passed over
function Reader:terminated()
    local zero = self.data:find("\0", self.position, true)
    return zero and self:bytes(zero - self.position + 1):sub(1, -2)
end

return binary
