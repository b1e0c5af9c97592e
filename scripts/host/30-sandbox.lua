-- Takes away what reaches outside the scene: processes, the environment, native code, bytecode and the real clock.
---@diagnostic disable: duplicate-set-field -- this file replaces parts of the standard library
local host = ...

local rawload, rawxpcall, rawget, select, type, error = load, xpcall, rawget, select, type, error
local getlocal, date, randomseed, concat = debug.getlocal, os.date, math.randomseed, table.concat
local registry, metatableOf = debug.getregistry(), debug.getmetatable
local stop, seconds, hostPrint = host.stop, host.seconds, host.print

---Puts functions that only say why they are refused in place of a library's own.
---@param library table
---@param prefix string
---@param names string separated by spaces
function host.refuse(library, prefix, names)
    for name in names:gmatch("%S+") do
        library[name] = function() error(prefix .. name .. " is not allowed in batchlab's sandbox", 2) end
    end
end

host.refuse(os, "os.", "execute getenv tmpname")
host.refuse(string, "string.", "dump")
host.refuse(package, "package.", "loadlib searchpath")
host.refuse(debug, "debug.", [[
    debug getfenv gethook getmetatable getregistry getupvalue getuservalue setfenv sethook setlocal setmetatable
    setupvalue setuservalue upvalueid upvaluejoin
]])

-- For a function they do what the global ones do, which a game that was written for a later Lua may have replaced.
for name, allowed in pairs({ getfenv = getfenv, setfenv = setfenv }) do
    local refuse = debug[name]
    debug[name] = function(value, ...) return (type(value) == "function" and allowed or refuse)(value, ...) end
end

-- LuaJIT is patched to leave scripts' finalizers to us. They run when a script asks for a full collection, which is at
-- the same time on every run, and newest first.
local finalizable, births, proxies = {}, setmetatable({}, { __mode = "k" }), 0
local rawnewproxy, rawcollect, sort = newproxy, collectgarbage, table.sort
registry.finalizable = finalizable

---@param prototype? boolean|userdata
---@return userdata
function _G.newproxy(prototype)
    local proxy = rawnewproxy(prototype)
    proxies = proxies + 1
    births[proxy] = prototype and proxies or nil
    return proxy
end

---@param option? string
---@param amount? integer
---@return any
function _G.collectgarbage(option, amount)
    local result = rawcollect(option or "collect", amount)
    if option and option ~= "collect" then return result end
    local dead = {}
    for i = #finalizable, 1, -1 do dead[i], finalizable[i] = finalizable[i], nil end
    sort(dead, function(a, b) return (births[a] or 0) > (births[b] or 0) end)
    for _, object in ipairs(dead) do pcall(rawget(metatableOf(object), "__gc"), object) end
    return result
end

-- A 64-bit literal makes LuaJIT load and publish the FFI, unless it is loaded already.
host.ffi = require("ffi")
package.loaded.ffi = nil
for name in pairs(package.preload) do
    if not name:find("^table%.") then package.preload[name] = nil end
end

local function nothing() end
local platform = host.platform()
_G.jit = {
    version = jit.version, version_num = jit.version_num,
    os = ({ windows = "Windows", mac = "OSX", ios = "OSX" })[platform] or "Linux",
    arch = (platform == "android" or platform == "ios") and "arm64" or "x64",
    on = nothing, off = nothing, flush = nothing, status = jit.status, opt = { start = nothing },
}
package.loaded.jit, package.loaded["jit.opt"] = _G.jit, _G.jit.opt

---Gives only strings: enough for the framework's `import()`, which reads the name that `require` was given.
---@param level integer
---@param index integer
---@return string?, string?
function debug.getlocal(level, index) ---@diagnostic disable-line: redundant-parameter
    if type(level) ~= "number" then error("debug.getlocal takes only a level in batchlab's sandbox", 2) end
    local name, value = getlocal(level + 1, index)
    return name, type(value) == "string" and value or nil
end

---@param code string|function
---@param name? string
---@param environment? table
---@return function?, string?
function _G.load(code, name, _, environment)
    if type(code) ~= "string" and type(code) ~= "number" and type(code) ~= "function" then
        error("bad argument #1 to 'load' (string expected, got " .. type(code) .. ")", 2)
    end
    if environment then return rawload(code, name, "t", environment) end
    return rawload(code, name, "t")
end
_G.loadstring = _G.load

---@param body function
---@param handler function
function _G.xpcall(body, handler, ...)
    if type(handler) ~= "function" then error("bad argument #2 to 'xpcall' (function expected)", 2) end
    -- A game's main function runs under this handler, which would print the error and leave a black screen.
    return rawxpcall(body, handler == rawget(_G, "__G__TRACKBACK__") and stop or handler, ...)
end

function _G.print(...)
    local words = { ... }
    for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
    hostPrint(concat(words, "\t"))
end
_G.release_print = _G.print

-- LuaJIT unwinds the stack before it reports a failed allocation, so the shortest ways to one are checked beforehand.
local rep, newTable = string.rep, require("table.new")

---@param text string
---@param count integer
---@param separator? string
---@return string
function string.rep(text, count, separator)
    local bytes = (#tostring(text) + #tostring(separator or "")) * (tonumber(count) or 0)
    if bytes > 2 ^ 28 then error("string.rep would make more than the limit of 256 MiB of memory in one string", 2) end
    return rep(text, count, separator)
end

---@param items integer
---@param fields integer
---@return table
local function checkedNewTable(items, fields)
    local bytes = (tonumber(items) or 0) * 8 + (tonumber(fields) or 0) * 24
    if bytes > 768 * 2 ^ 20 then error("table.new would need more than the limit of 768 MiB of memory", 2) end
    return newTable(items, fields)
end
rawset(table, "new", nil)
package.loaded["table.new"] = nil
package.preload["table.new"] = function() return rawset(table, "new", checkedNewTable).new end

---@param seed? number
function math.randomseed(seed)
    randomseed(seed or 0)
end

-- Every run starts at 2020-01-01 12:00 UTC, and time passes with the frames.
host.startTime = 1577880000
local waited, lastFrame, readings = 0, 0, 0

---A script that reads the clock a thousand times in one frame may be waiting for it, so from then on it runs fast.
---@return number
function os.clock()
    local frame = seconds()
    readings, lastFrame = frame == lastFrame and readings + 1 or 0, frame
    waited = waited + (readings < 1000 and 1e-6 or 1e-4)
    return frame + waited
end
local clock = os.clock

---@param parts? osdateparam read as UTC
---@return integer
function os.time(parts)
    if not parts then return host.startTime + math.floor(clock()) end
    -- Years start in March here, which puts the leap day last.
    local months = parts.year * 12 + parts.month - 3
    local year, month, floor = math.floor(months / 12), months % 12, math.floor
    local days = year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((153 * month + 2) / 5)
    return (((days + parts.day - 719469) * 24 + (parts.hour or 12)) * 60 + (parts.min or 0)) * 60 + (parts.sec or 0)
end

-- Not every C library on Windows knows these.
local SHORTHANDS = { ["%F"] = "%Y-%m-%d", ["%T"] = "%H:%M:%S", ["%D"] = "%m/%d/%y", ["%R"] = "%H:%M" }

---@param format? string
---@param time? integer
---@return string|osdate
function os.date(format, time)
    return date((format or "%c"):gsub("%%.", SHORTHANDS):gsub("^!?", "!"), time or os.time())
end

function os.setlocale() return "C" end

os.exit = function() host.quit() end
