-- `require`, `dofile` and `loadfile`, over the scene's search path.
local host = ...

local load = load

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
    lfs = library("lfs"),
    json = library("cjson"),
}

-- Before 3.3, the framework's files came with the engine, and had these names.
for name in ([[
    cocos/init Cocos2d Cocos2dConstants extern AudioEngine GuiConstants Opengl OpenglConstants CocoStudio
    StudioConstants ExtensionConstants bitExtend
]]):gmatch("%S+") do
    BUILT_IN[name] = library("framework")
end

---@param name string
---@return function|string
local function findModule(name)
    if REFUSED[name] then error(("require(\"%s\") is not allowed in batchlab's sandbox"):format(name), 3) end
    local stem = name:gsub("%.luac?$", ""):gsub("%.", "/")
    local stub = host.loadStub(stem .. ".lua")
    if stub then return stub end
    for template in (package.path .. ";?.lua;?.luac"):gmatch("[^;]+") do
        -- The engine takes an entry with no question mark as a folder.
        local path, marks = template:gsub("%?", function() return stem end)
        local chunk = host.load(marks > 0 and path or template .. stem .. ".lua")
        if chunk then return chunk end
    end
    return BUILT_IN[stem] or ("\n\tno file \"%s.lua\" in %s"):format(stem, host.searchedFolders())
        .. "\n\tif it is native code, put a stub of that name in a --stubs folder"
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
