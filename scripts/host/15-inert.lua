-- What the methods of inert classes give back. They answer as a silent device with no network would, so that a game
-- can carry on. A method that is not here gives nothing.
local host = ...

local function always(value) return function() return value end end
local no = always(false)

---A request or a socket: it has fields of its own, and never hears anything.
---@param fields table
---@return fun(class: table): table
local function instance(fields)
    return function(class)
        local object = {}
        for key, value in pairs(fields) do object[key] = value end
        return setmetatable(object, { __index = class })
    end
end

local sounds = 0
local function newSound()
    sounds = sounds + 1
    return sounds
end

local musicVolume, effectsVolume, hasMusic = 1, 1, false
local function music(playing) return function() hasMusic = playing end end

local function newUpdater(...) return host.library("asset_updater")(...) end

---The dispatcher takes it, and it never hears anything.
local function deafListener()
    local listener = cc.EventListenerCustom:create("(never sent)", no)
    listener.registerScriptHandler = always(listener)
    return listener
end

---A sound loads by the next frame, since loading screens wait for it.
local function loadSound(callback, result)
    if type(callback) ~= "function" then return end
    local scheduler = cc.Director:getInstance():getScheduler()
    local timer
    timer = scheduler:scheduleScriptFunc(function()
        scheduler:unscheduleScriptEntry(timer)
        callback(result)
    end, 0, false)
end

-- quick-cocos2d-x's sources and buffers, which its framework frees by hand.
local newSource = instance({ __gc = no })

local function noSuchClass() return false, -1 end

---Many games ignore the failure, and go on with a result of the type that they asked for.
local function noSuchJavaClass(_, _, _, signature)
    local result = tostring(signature):match("%)(.)")
    return false, result == "L" and "" or result ~= "Z" and -1
end

---A function among a call's arguments, or in a table of them, as the bridges to Java and Objective-C take.
---@return function?
function host.callbackAmong(...)
    for _, argument in pairs({ ... }) do
        local isPlain = type(argument) == "table" and not getmetatable(argument)
        for _, value in pairs(isPlain and argument or { argument }) do
            if type(value) == "function" then return value end
        end
    end
end

-- No screen is left waiting by these classes and methods: they are for input, or they do call back.
host.holdsNoScreen = {
    ["cc.EventListenerController"] = true, ["cc.EventListenerFocus"] = true,
    ["ccexp.AudioEngine:preload"] = true, ["Rapid2D_CAudio:newBuffer"] = true,
}

---@type table<string, table<string, fun(class: table, ...): ...>>
host.inertAnswers = {
    ["cc.SimpleAudioEngine"] = {
        playEffect = newSound, willPlayMusic = always(true),
        playMusic = music(true), resumeMusic = music(true), stopMusic = music(false), pauseMusic = music(false),
        isMusicPlaying = function() return hasMusic end,
        getMusicVolume = function() return musicVolume end,
        setMusicVolume = function(_, volume) musicVolume = volume end,
        getEffectsVolume = function() return effectsVolume end,
        setEffectsVolume = function(_, volume) effectsVolume = volume end,
    },
    ["ccexp.AudioEngine"] = {
        play2d = newSound, lazyInit = always(true), isEnabled = always(true), isLoop = no, getVolume = always(1),
        getState = always(-1), getDuration = always(-1), getCurrentTime = always(0), getMaxAudioInstance = always(32),
        preload = function(_, _, callback) loadSound(callback, true) end,
    },
    Rapid2D_CAudio = {
        newSource = newSource, getStat = always(4),
        newBuffer = function(class, callback) loadSound(callback, newSource(class)) end,
    },
    ["cc.XMLHttpRequest"] = {
        new = instance({ readyState = 0, status = 0, statusText = "", response = "", responseText = "", timeout = 0 }),
    },
    ["cc.WebSocket"] = { create = instance({}), createByAProtocol = instance({}), getReadyState = always(0) },
    ["cc.AssetsManagerEx"] = { create = newUpdater, new = newUpdater },
    ["cc.EventListenerAssetsManagerEx"] = { create = deafListener },
    ["cc.EventListenerController"] = { create = deafListener },
    ["cc.EventListenerFocus"] = { create = deafListener },
    ["cc.HTTPRequest"] = { createWithUrl = instance({}) },
    ["cc.Network"] = {
        isInternetConnectionAvailable = no, isLocalWiFiAvailable = no, isHostNameReachable = no,
        getInternetConnectionStatus = always(0),
    },
    ["cc.Native"] = { getOpenUDID = always("batchlab"), getDeviceName = always("batchlab") },
    ["cc.Device"] = { getDPI = always(160) },
    LuaJavaBridge = { callStaticMethod = noSuchJavaClass },
    LuaObjcBridge = { callStaticMethod = noSuchClass },
}
