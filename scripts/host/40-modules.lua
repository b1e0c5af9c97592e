-- `require`, `dofile` and `loadfile`, over the scene's search path.
local host = ...

local REFUSED = { ffi = true, ["jit.util"] = true, ["jit.profile"] = true, ["string.buffer"] = true }

package.path, package.cpath = "?.lua;?/init.lua", ""

---@param name string
---@return function|string
local function findModule(name)
    if REFUSED[name] then error(("require(\"%s\") is not allowed in batchlab's sandbox"):format(name), 3) end
    local stem = name:gsub("%.luac?$", ""):gsub("%.", "/")
    for template in (package.path .. ";?.lua;?.luac"):gmatch("[^;]+") do
        local chunk = host.load((template:gsub("%?", function() return stem end)))
        if chunk then return chunk end
    end
    return ("\n\tno file \"%s.lua\" in %s"):format(stem, host.searchedFolders())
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
