-- `io` over the sandbox: files are read from the scene's folders, and written to a scratch store in memory.
---@diagnostic disable: duplicate-set-field -- this file replaces parts of the standard library
local host = ...

---@class lab.File
---@field name string
---@field text string
---@field appended string[] what has been written after `text`
---@field position integer how many bytes lie before the next read or write
---@field writable boolean
---@field closed? boolean
local File = {}
File.__index = File

---@param file lab.File
---@return string
local function contents(file)
    if file.closed then error("attempt to use a closed file", 3) end
    if file.appended[1] then
        file.text, file.appended = file.text .. table.concat(file.appended), {}
        file.position = #file.text
    end
    return file.text
end

---@param file lab.File
---@param format string|integer
---@return string|number|nil
local function readOne(file, format)
    local text, start = contents(file), file.position + 1
    local kind = type(format) == "number" and format or format:match("^%*?(.)")
    local pattern = ({ a = "^(.*)", l = "^([^\n]*)\n?", L = "^([^\n]*\n?)", n = "^%s*([%w.+-]*)" })[kind]
    if start > #text and kind ~= "a" then return nil end
    if not pattern then
        if type(kind) ~= "number" then error("bad argument to 'read' (invalid format)", 3) end
        file.position = math.min(#text, file.position + kind)
        return text:sub(start, file.position)
    end
    local _, last, found = text:find(pattern, start)
    file.position = last or #text
    if kind == "n" then return tonumber(found) end
    return found
end

function File:read(...)
    ---@type any[]
    local results = select("#", ...) == 0 and { "l" } or { ... }
    local count = #results
    for i = 1, count do results[i] = readOne(self, results[i]) end
    return unpack(results, 1, count)
end

function File:lines()
    return function() return readOne(self, "l") end
end

function File:write(...)
    if not self.writable then return nil, "the file is open for reading" end
    local added = table.concat({ ... })
    if self.position >= #self.text and not self.closed then
        self.appended[#self.appended + 1] = added
    else
        local text = contents(self)
        self.text = text:sub(1, self.position) .. added .. text:sub(self.position + #added + 1)
        self.position = self.position + #added
    end
    return self
end

---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@return integer
function File:seek(whence, offset)
    local size = #contents(self)
    self.position = math.max(0, ({ set = 0, cur = self.position, ["end"] = size })[whence or "cur"] + (offset or 0))
    return self.position
end

function File:flush()
    if self.writable then host.write(self.name, contents(self)) end
    return self
end

function File:close()
    self:flush()
    self.closed = true
    return true
end

function File.setvbuf() return true end

-- Standard output becomes printed lines.
local unfinishedLine = ""
local console = { flush = File.setvbuf, setvbuf = File.setvbuf, close = File.setvbuf }

function console:write(...)
    local lines, rest = (unfinishedLine .. table.concat({ ... })):match("^(.*\n)(.*)$")
    if lines then host.print(lines:sub(1, -2)) end
    unfinishedLine = rest or unfinishedLine .. table.concat({ ... })
    return self
end

local io = { stdout = console, stderr = console, flush = File.setvbuf, close = File.close }
_G.io, package.loaded.io = io, io
host.refuse(io, "io.", "popen tmpfile read input output")

---@param name string
---@param mode? string
---@return lab.File?, string?
function io.open(name, mode)
    mode = mode or "r"
    local text = mode:find("w") and "" or host.read(name) or mode:find("a") and ""
    if not text then return nil, name .. ": No such file or directory" end
    local file = { name = name, text = text, appended = {}, writable = mode:find("[wa+]") ~= nil }
    file.position = mode:find("a") and #text or 0
    return setmetatable(file, File):flush()
end

---@param name string
---@return function
function io.lines(name)
    return assert(io.open(name)):lines()
end

function io.write(...)
    return console:write(...)
end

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
