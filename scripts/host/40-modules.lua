-- `require`, `dofile` and `loadfile`, over the scene's search path.
local host = ...

local load, getinfo, pcall = load, debug.getinfo, pcall

local REFUSED = { ffi = true, ["jit.util"] = true, ["jit.profile"] = true, ["string.buffer"] = true }

package.path, package.cpath = "?.lua;?/init.lua", ""

local libraries = {}

---Runs a file of `scripts/modules/`, once. It gets `host`, so a script must never choose the name.
---@param name string
---@return any
function host.library(name)
    local file = "modules/" .. name .. ".lua"
    libraries[name] = libraries[name] or load(host.read("/built-in/scripts/" .. file), "@batchlab/" .. file)(host)
    return libraries[name]
end

local function library(name) return function() return host.library(name) end end

---The modules that the engine has built in. A file of the same name comes first.
local BUILT_IN = {
    cjson = library("cjson"),
    socket = library("socket"),
    ["socket/core"] = library("socket"),
    ["socket/http"] = function() return host.library("socket").http end,
    json = library("cjson"),
    ["cjson/safe"] = function() return host.library("cjson").safe end,
}
for name in ("lfs pack struct zlib xxtea lpeg"):gmatch("%S+") do BUILT_IN[name] = library(name) end
for file, names in pairs({
    protocols = "protobuf protobuf/c sproto/core pb pb/io", socket_helpers = "mime ltn12 socket/url",
}) do
    for name in names:gmatch("%S+") do BUILT_IN[name] = function() return host.library(file)[name] end end
end

-- Before 3.3, the framework's files came with the engine, and had these names.
for name in ([[
    cocos/init Cocos2d Cocos2dConstants extern AudioEngine GuiConstants Opengl OpenglConstants CocoStudio
    StudioConstants ExtensionConstants bitExtend
]]):gmatch("%S+") do
    BUILT_IN[name] = library("framework")
end

local standIn = host.allowsPlaceholders() and host.library("stand_ins")

---Whether the `require` that is looking for a module runs under `pcall`, as for one that the script can do without.
---@return boolean
local function isOptional()
    for level = 4, 5 do
        if (getinfo(level, "f") or {}).func == pcall then return true end
    end
    return false
end

---@param name string
---@return function|string
local function findModule(name)
    if name == "ffi" and host.isGame and not isOptional() then return library("ffi") end
    if REFUSED[name] then error(("require(\"%s\") is not allowed in batchlab's sandbox"):format(name), 3) end
    local stem = name:gsub("%.luac?$", ""):gsub("%.", "/")
    local stub = host.loadStub(stem .. ".lua")
    if stub then return stub end
    for template in (package.path .. ";?.lua"):gmatch("[^;]+") do
        -- The engine takes an entry with no question mark as a folder.
        local path, marks = template:gsub("%?", function() return stem end)
        path = marks > 0 and path or template .. stem .. ".lua"
        local chunk = host.load(path) or path:find("%.lua$") and host.load(path .. "c")
        if chunk then return chunk end
    end
    if standIn and not BUILT_IN[stem] and not isOptional() then return function() return standIn(name) end end
    return BUILT_IN[stem] or ("\n\tno file \"%s.lua\" in %s"):format(stem, host.searchedFolders())
        .. "\n\tif it is native code, put a stub of that name in a --stubs folder, or pass --placeholders"
end

-- The stock `require` stays, since the framework's `import()` counts on its stack frame.
local loaders = package.loaders
loaders[2], loaders[3], loaders[4] = findModule, nil, nil

---@param name string
---@return function?, string?
function _G.loadfile(name)
    local loaded, chunk = pcall(host.load, name)
    if loaded and chunk then return chunk end
    return nil, chunk or ("cannot open %s: it is not in %s"):format(name, host.searchedFolders())
end

---@param name string
function _G.dofile(name)
    local chunk, failure = loadfile(name)
    if not chunk then error(failure, 0) end
    return chunk()
end
