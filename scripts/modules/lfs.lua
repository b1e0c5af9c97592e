-- LuaFileSystem over the sandbox's files. What it makes is kept in memory.
local host = ...

local files, lfs = cc.FileUtils:getInstance(), { _VERSION = "LuaFileSystem 1.6.3" }
local current = files:getDefaultResourceRootPath():sub(1, -2)

---@param path string
---@return string
local function absolute(path) return files:isAbsolutePath(path) and path or current .. "/" .. path end

local function absent(path) return nil, path .. ": No such file or directory" end

function lfs.currentdir() return current end

---Only this module's own paths start from it.
function lfs.chdir(path)
    if not files:isDirectoryExist(absolute(path)) then return absent(path) end
    current = absolute(path):gsub("/$", "")
    return true
end

function lfs.mkdir(path)
    if files:createDirectory(absolute(path)) then return true end
    return nil, "Permission denied"
end

function lfs.rmdir(path)
    local names = host.list(absolute(path))
    if not names then return absent(path) end
    if names[1] then return nil, "Directory not empty" end
    return files:removeDirectory(absolute(path))
end

---@param path string
---@param name? string
---@return any, string?
function lfs.attributes(path, name)
    local size = host.size(absolute(path))
    local mode = size and "file" or files:isDirectoryExist(absolute(path)) and "directory"
    if not mode then return nil, "cannot obtain information from file " .. path end
    local time = host.startTime
    local found = { mode = mode, size = size or 0, access = time, modification = time, change = time, nlink = 1 }
    if name then return found[name] end
    return found
end
lfs.symlinkattributes = lfs.attributes

---@param path string
---@return fun(): string?
---@return table
function lfs.dir(path)
    local names, index = host.list(absolute(path)) or error(select(2, absent("cannot open " .. path)), 2), -2
    names[-1], names[0] = ".", ".."
    local function nextName()
        index = index + 1
        return names[index]
    end
    return nextName, { next = nextName, close = function() end }
end

---Every file has the time at which the run started, and nothing else can hold a lock.
function lfs.touch(path)
    if lfs.attributes(path) then return true end
    return absent(path)
end
function lfs.lock() return true end
lfs.unlock = lfs.lock
function lfs.setmode() return true, "binary" end

rawset(_G, "lfs", lfs)
return lfs
