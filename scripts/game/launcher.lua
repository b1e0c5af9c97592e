-- What the engine's native side gives a game before its main.lua runs. Lone scenes do without it.
---@diagnostic disable: duplicate-set-field -- this file replaces functions that are there
local host = ...

host.isGame = true

local Director, getinfo = cc.Director, debug.getinfo

-- With no config.json, the framework opens a window of config.lua's design size as it first asks for the view.
local getOpenGLView, isOpen = Director.getOpenGLView, false
function Director.getOpenGLView(director)
    if isOpen then return getOpenGLView(director) end
    isOpen = true
    local design = rawget(_G, "CC_DESIGN_RESOLUTION") or rawget(_G, "AX_DESIGN_RESOLUTION")
        or { width = rawget(_G, "CONFIG_SCREEN_WIDTH"), height = rawget(_G, "CONFIG_SCREEN_HEIGHT") }
    -- It is too late if the game has made a node, and then the size stays.
    if design.width and design.height then pcall(lab.configure, { size = { design.width, design.height } }) end
    return getOpenGLView(director)
end

-- Lua 5.1's old names, which the LuaJIT of most games still had.
math.mod, string.gfind = math.fmod, string.gmatch

-- Native helpers that the framework's own functions call.
_G.vec2_isLineIntersect, _G.cc_mathutils_random = cc.pIsLineIntersect, math.random

-- The constructors of cocos2d-x 2.
function _G.CCPoint(x, y) return { x = x or 0, y = y or 0 } end
function _G.CCSize(width, height) return { width = width or 0, height = height or 0 } end
function _G.CCRect(x, y, width, height) return { x = x or 0, y = y or 0, width = width or 0, height = height or 0 } end

-- The `class` that came with the engine before 3.3 passes over a parent that is only a name.
local class = rawget(_G, "class")
_G.class = class and function(name, parent, ...)
    if type(parent) == "string" then return class(name) end
    return class(name, parent, ...)
end

---A game's repository has the source that its build would have put in the archive.
---@param name string
---@return false
function cc.LuaLoadChunksFromZIP(name)
    if host.exists(name) then host.missing("cc.LuaLoadChunksFromZIP") end
    return false
end

---An empty environment.
function os.getenv() return nil end

---Debuggers that games start set a hook, and here the hook belongs to the time limit.
function debug.sethook() host.inert("debug.sethook") end
function debug.gethook() return nil end

---The engine names a chunk by its bare path, and games find their own folder from that.
---@return table?
function debug.getinfo(level, ...)
    local info = getinfo(type(level) == "number" and level + 1 or level, ...)
    if info and info.source then info.source = info.source:gsub("^@", "") end
    return info
end

---Saves a table as a property list.
function cc.FileUtils.writeToFile(_, values, path)
    host.writePropertyList(path, host.library("cjson").encode(values))
    return true
end
cc.FileUtils.writeValueMapToFile = cc.FileUtils.writeToFile
cc.FileUtils.writeValueVectorToFile = cc.FileUtils.writeToFile

local handlers = {}
function handlers:getInstance() return self end
function handlers.registerScriptHandler(_, object, handler, kind)
    if not tolua.iskindof(object, "cc.Node") then return object:registerScriptHandler(handler, kind) end
    if kind ~= cc.Handler.NODE then host.missing("ScriptHandlerMgr:registerScriptHandler for handler " .. kind) end
    cc.Node.registerScriptHandler(object, handler)
end
function handlers.unregisterScriptHandler() host.missing("ScriptHandlerMgr:unregisterScriptHandler") end
handlers.removeObjectAllHandlers = handlers.unregisterScriptHandler
_G.ScriptHandlerMgr = handlers

host.library("renumbering")

if host.exists("src/framework/init.lua") then
    host.library("quick")
    -- Later versions dispatch touches in Lua, from a file in another place.
    if host.exists("src/framework/cocos2dx/NodeEx.lua") then host.library("quick_touches") end
end
