-- `io` over the sandbox: files are read from the scene's folders, and written to a scratch store in memory.
---@diagnostic disable: duplicate-set-field -- this file replaces parts of the standard library
local host = ...

local concat, find, sub, select, type = table.concat, string.find, string.sub, select, type

---@class lab.File
---@field name string
---@field text? string its contents, from the first read until the next write
---@field pending (string|number)[] what has been written since the last flush
---@field count integer the length of `pending`
---@field position integer how many bytes lie before `pending`, or before the next read
---@field writable boolean
---@field appends boolean
---@field closed? boolean
local File = {}
File.__index = File

-- How many pieces a file holds before it flushes them.
local BUFFERED = 4096

---@param file lab.File
local function flush(file)
    if file.closed then error("attempt to use a closed file", 3) end
    if file.count == 0 then return end
    local bytes = concat(file.pending, "", 1, file.count)
    file.count, file.text = 0, nil
    file.position = host.writeAt(file.name, not file.appends and file.position or nil, bytes)
end

---@param file lab.File
---@return string
local function contents(file)
    file.text = file.text or host.read(file.name) or ""
    return file.text
end

local PATTERNS = { a = "^(.*)", L = "^([^\n]*\n?)", n = "^%s*([%w.+-]*)" }

---@param file lab.File
---@param format string|integer
---@return string|number|nil
local function readOne(file, format)
    local text, start = contents(file), file.position + 1
    local kind = type(format) == "number" and format or sub(format, 1, 1) == "*" and sub(format, 2, 2)
        or sub(format, 1, 1)
    if start > #text and kind ~= "a" then return nil end
    if kind == "l" then
        local stop = find(text, "\n", start, true)
        file.position = stop or #text
        return sub(text, start, stop and stop - 1 or #text)
    elseif type(kind) == "number" then
        file.position = math.min(#text, file.position + kind)
        return sub(text, start, file.position)
    end
    local _, last, found = find(text, PATTERNS[kind] or error("bad argument to 'read' (invalid format)", 3), start)
    file.position = last or #text
    if kind == "n" then return tonumber(found) end
    return found
end

function File:read(...)
    flush(self)
    local count = select("#", ...)
    if count <= 1 then return (readOne(self, ... or "l")) end
    ---@type any[]
    local results = { ... }
    for i = 1, count do results[i] = readOne(self, results[i]) end
    return unpack(results, 1, count)
end

---@param format? string|integer
function File:lines(format)
    return function() return self:read(format) end
end

---@param piece any an argument of `write`
---@return string|number
local function checked(piece)
    if type(piece) ~= "string" and type(piece) ~= "number" then
        error(("bad argument to 'write' (string expected, got %s)"):format(type(piece)), 3)
    end
    return piece
end

function File:write(...)
    if not self.writable then return nil, "the file is open for reading" end
    if self.closed or self.count >= BUFFERED then flush(self) end
    local pending, count, added = self.pending, self.count, select("#", ...)
    -- LuaJIT compiles the caller's loop as one piece only if there is no loop in here.
    local first, second, third, fourth = ...
    if added > 4 then
        pending[count + 1], added = concat({ ... }), 1
    else
        if added > 0 then pending[count + 1] = checked(first) end
        if added > 1 then pending[count + 2] = checked(second) end
        if added > 2 then pending[count + 3] = checked(third) end
        if added > 3 then pending[count + 4] = checked(fourth) end
    end
    self.count = count + added
    return self
end

---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@return integer
function File:seek(whence, offset)
    flush(self)
    local base = whence == "set" and 0 or whence ~= "end" and self.position
        or self.writable and host.writeAt(self.name, nil, "") or #contents(self)
    self.position = math.max(0, base + (offset or 0))
    return self.position
end

function File:flush()
    flush(self)
    return self
end

function File:close()
    flush(self)
    self.closed = true
    return true
end

function File.setvbuf() return true end

-- Standard output becomes printed lines.
local console = { flush = File.setvbuf, setvbuf = File.setvbuf, close = File.setvbuf }

function console:write(...)
    host.writeOutput(select("#", ...) == 1 and checked(...) or concat({ ... }))
    return self
end

local io = { stdout = console, stderr = console }
_G.io, package.loaded.io = io, io
host.refuse(io, "io.", "popen tmpfile read input")

---@param name string
---@param mode? string
---@return lab.File?, string?
function io.open(name, mode)
    local kind, text = sub(mode or "r", 1, 1), nil
    if kind == "w" then
        host.write(name, "")
    elseif kind ~= "a" then
        text = host.read(name)
        if not text then return nil, name .. ": No such file or directory" end
    end
    local writable = find(mode or "r", "[wa+]") ~= nil
    -- This refuses a file that may not be written.
    local size = writable and host.writeAt(name, nil, "")
    local file = setmetatable({
        name = name, text = text, pending = {}, count = 0, position = kind == "a" and size or 0, writable = writable,
        appends = kind == "a",
    }, File)
    return file
end

---@param name string
---@param format? string|integer
---@return function
function io.lines(name, format)
    return assert(io.open(name)):lines(format)
end

---@type table
local output = console

---@param file? string|table
---@return table
function io.output(file)
    output = type(file) == "string" and io.open(file, "w") or file or output --[[@as table]]
    return output
end

function io.write(...) return output:write(...) end
function io.flush() return output:flush() end
function io.close(file) return (file or output):close() end

---@param value any
---@return string?
function io.type(value)
    return getmetatable(value) == File and (value.closed and "closed file" or "file") or nil
end

---@param name string
---@return true?, string?
function os.remove(name)
    if not host.exists(name) then return nil, name .. ": No such file or directory" end
    host.write(name, nil)
    return true
end

---@param old string
---@param new string
---@return true?, string?
function os.rename(old, new)
    local text = host.read(old)
    if text then host.write(new, text) end
    return os.remove(old)
end
