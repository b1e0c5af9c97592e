-- The part of LuaFileSystem that games use to prepare a place for their saves. The scratch store needs no folders.
local host = ...

local lfs = {}

function lfs.mkdir() return true end
lfs.rmdir = lfs.mkdir

function lfs.currentdir() return cc.FileUtils:getInstance():getDefaultResourceRootPath() end

---@param path string
---@param name? string
---@return any, string?
function lfs.attributes(path, name)
    local files = cc.FileUtils:getInstance()
    local found = files:isFileExist(path) and { mode = "file", size = files:getFileSize(path) }
        or files:isDirectoryExist(path) and { mode = "directory", size = 0 }
    if not found then return nil, "cannot obtain information from file " .. path end
    found.modification = host.startTime
    if name then return found[name] end
    return found
end

function lfs.dir() host.missing("lfs.dir") end
function lfs.chdir() host.missing("lfs.chdir") end

rawset(_G, "lfs", lfs)
return lfs
