-- Stands in for the engine's Lua framework in a game that does not carry it. The prelude has most of it already.
local host = ...

local resolution = rawget(_G, "CC_DESIGN_RESOLUTION")
if resolution then display.setAutoScale(resolution) end

cc.exports = _G

---A package in the game's own `src/packages`.
---@param name string
function cc.load(name) return require("packages." .. name .. ".init") end

local function define(name, value)
    if rawget(_G, name) == nil then rawset(_G, name, value) end
end

---A table whose functions call the audio engine's methods.
---@param rename fun(name: string): string
---@return table
local function audioFunctions(rename)
    return setmetatable({}, {
        __index = function(_, name)
            return function(...) return cc.SimpleAudioEngine[rename(name)](cc.SimpleAudioEngine, ...) end
        end,
    })
end

define("AudioEngine", audioFunctions(tostring))
define("audio", audioFunctions(function(name) return (name:gsub("Sound", "Effect")) end))
define("json", host.library("cjson"))
define("__G__TRACKBACK__", function(message) return message end)
define("device", {
    platform = "unknown", model = "unknown", language = "en", directorySeparator = "/", pathSeparator = ":",
    writablePath = cc.FileUtils:getInstance():getWritablePath(),
})

return true
