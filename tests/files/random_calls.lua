-- Calls the API at random, with arguments of the right types and of any value. Prints a line for each call that passes.
local signatures = require("signatures")

local NUMBERS = {
    0, 0, 1, 1, 2, 3, -1, 0.5, 0.05, 7, 20, 48, 100, 255, -300, 1e4, 1e9, -1e9, 3e38, 1e-30, 1 / 0, -1 / 0, 0 / 0,
}
local STRINGS = {
    "", "a", "red.png", "red.png", "panel.png", "digits.png", "item1.png", "items.plist", "bitmap.fnt",
    "DejaVuSans.ttf", "fountain.plist", "map.tmx", "props", "studio-screen.csb", "12 lines\nof 日本", "//.*", "\255\0",
}
local FIELDS = "x y width height r g b a left top right bottom fontSize"
-- These end the run, or change what the same arguments mean.
local LEFT_OUT = { endToLua = true, configure = true, popScene = true, popToSceneStackLevel = true }

local function pick(list) return list[math.random(math.max(#list, 1))] end
local function number() return pick(NUMBERS) end

return function(seed)
    math.randomseed(seed)
    cc.SpriteFrameCache:getInstance():addSpriteFrames("items.plist")
    local scene, director = cc.Scene:create(), cc.Director:getInstance()
    local pool = { scene, director, director:getEventDispatcher(), cc.Sprite:create("red.png"):getTexture() }
    local depth, callSomething = 0, nil

    local function objectOf(class)
        local fitting = {}
        for _, object in ipairs(pool) do
            if tolua.iskindof(object, class) and not tolua.isnull(object) then fitting[#fitting + 1] = object end
        end
        return pick(fitting)
    end

    local function valueOf(kind)
        if kind:find("%?$") then return math.random(3) > 1 and valueOf(kind:sub(1, -2)) or nil end
        if kind:find("%.%.%.$") then return valueOf(kind:sub(1, -4)) end
        if kind:find("%[%]$") then
            local list = {}
            for i = 1, math.random(0, 4) do list[i] = valueOf(kind:sub(1, -3)) end
            return list
        end
        if kind == "number" or kind == "integer" or kind == "any" then return number() end
        if kind == "boolean" then return math.random(2) == 1 end
        if kind == "string" then return pick(STRINGS) end
        if kind == "function" then return function() callSomething(); return number(), number() end end
        if kind == "cc.Handler" then return math.random(38, 51) end
        local table = { src = 1, dst = 1, fontFilePath = "DejaVuSans.ttf" }
        for key in FIELDS:gmatch("%S+") do table[key] = number() end
        return objectOf(kind) or math.random(2) == 1 and table or math.random(0, 3)
    end

    local function call(signature)
        local className, name, kinds = unpack(signature)
        local namespace, shortName = className:match("^(.*)%.(.*)$")
        local class = namespace and _G[namespace][shortName]
        if not class or LEFT_OUT[name] then return end
        local object, arguments = objectOf(className) or class, {}
        for i, kind in ipairs(kinds) do arguments[i] = valueOf(kind) end
        -- Through the class, so that a base class's method meets every kind of subclass.
        local passed, result = pcall(class[name], object, unpack(arguments, 1, #kinds))
        if passed then print(className, name) end
        if passed and type(result) == "userdata" and not tolua.isnull(result) then
            pool[#pool + 1] = result
            if name:find("create") and tolua.iskindof(result, "cc.Node") then
                pcall(cc.Node.addChild, objectOf("cc.Node"), result)
            end
        end
    end

    -- Each run dwells on a few classes, so that their methods meet each other.
    local favoured, chosen = {}, {}
    for _ = 1, 5 do favoured[pick(signatures)[1]] = true end
    for _, signature in ipairs(signatures) do
        local makes = signature[2]:find("create") or signature[2] == "getInstance"
        local weight = (favoured[signature[1]] and 20 or 1) * (makes and 3 or 1)
        for _ = 1, weight do chosen[#chosen + 1] = signature end
    end

    function callSomething()
        if depth > 3 then return end
        depth = depth + 1
        call(pick(chosen))
        depth = depth - 1
    end

    for _ = 1, 200 do callSomething() end
    director:getScheduler():scheduleScriptFunc(function()
        for _ = 1, 40 do callSomething() end
    end, 0, false)
    return scene
end
