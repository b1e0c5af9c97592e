-- What a cc.AssetsManagerEx knows with no network: the manifest that the game ships.
local host = ...

local function always(value) return function() return value end end

local function folder(path) return (path:gsub("[^/]$", "%0/")) end

---@param name? string
---@return table? # nil if the file is missing, or is no JSON object
local function read(name)
    local isJson, fields = pcall(host.library("cjson").decode, name and host.read(name))
    return isJson and type(fields) == "table" and fields or nil
end

---@param name? string
---@return table
local function manifest(name)
    local fields = read(name)
    local function text(key) return fields and type(fields[key]) == "string" and fields[key] or "" end
    local root = fields and name and name:match("^.*[/\\]") or ""
    local paths = { root }
    for _, path in ipairs(fields and type(fields.searchPaths) == "table" and fields.searchPaths or {}) do
        if type(path) == "string" then table.insert(paths, 2, root .. folder(path)) end
    end
    return {
        isLoaded = always(fields ~= nil), isVersionLoaded = always(fields ~= nil),
        getVersion = always(text("version")), getPackageUrl = always(folder(text("packageUrl"))),
        getManifestFileUrl = always(text("remoteManifestUrl")), getVersionFileUrl = always(text("remoteVersionUrl")),
        getSearchPaths = function() return { unpack(paths) } end,
    }
end

---@param class table has the other methods, which are inert
---@param name string the manifest's file
---@param storage string
return function(class, name, storage)
    local shipped, files = manifest(tostring(name)), cc.FileUtils:getInstance()
    -- The manifest's folders come before the game's own, which decides the pictures that are found.
    for _, path in ipairs(shipped.isLoaded() and shipped.getSearchPaths() or {}) do files:addSearchPath(path, true) end
    return setmetatable({
        getLocalManifest = always(shipped), getRemoteManifest = always(manifest()),
        getStoragePath = always(folder(tostring(storage))), getState = always(0),
    }, { __index = class })
end
