-- What came with the renderer that took the place of GLProgram.
local host, engine = ...
local enum, set, wrap = engine.enum, engine.set, engine.wrap

engine.restore("ccb cc.bytearray cc.Node:setProgramState cc.Node:getProgramState")

local FILTERS = "NEAREST NEAREST_MIPMAP_NEAREST NEAREST_MIPMAP_LINEAR LINEAR LINEAR_MIPMAP_LINEAR LINEAR_MIPMAP_NEAREST"
set(ccb, {
    BlendFactor = enum([[ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_COLOR
        ONE_MINUS_DST_COLOR DST_ALPHA ONE_MINUS_DST_ALPHA CONSTANT_ALPHA SRC_ALPHA_SATURATE ONE_MINUS_CONSTANT_ALPHA]]),
    SamplerFilter = enum(FILTERS .. " DONT_CARE"),
    SamplerAddressMode = enum("REPEAT MIRROR_REPEAT CLAMP_TO_EDGE DONT_CARE"),
})
set(cc, { FastTMXTiledMap = ccexp.TMXTiledMap, FastTMXLayer = ccexp.TMXLayer, AudioEngine = ccexp.AudioEngine })
set(ccui, { WebView = ccexp.WebView })

-- A texture stands for its backend's too.
set(cc.Texture2D, { getBackendTexture = function(texture) return texture end })
engine.decline("missing", "cc.Director", "getRenderer")
engine.decline("inert", "cc.Sprite", "setVertexLayout")

-- An older scene's gl.* constants become the backend's, as they would when it is moved.
local constants = {}
for name, value in pairs(gl) do constants[name] = value end
set(_G, { gl = constants })
local glFilters = { [6] = gl.LINEAR }
local glModes = { [0] = gl.REPEAT, gl.MIRRORED_REPEAT, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE }
for name in FILTERS:gmatch("%S+") do
    glFilters[ccb.SamplerFilter[name]] = gl[name]
    set(gl, { [name] = ccb.SamplerFilter[name] })
end
set(gl, { REPEAT = 0, MIRRORED_REPEAT = 1, CLAMP_TO_EDGE = 2 })
set(gl, ccb.BlendFactor)

wrap(cc.Texture2D, {
    setTexParameters = function(method, texture, minify, magnify, across, up)
        if not (glFilters[minify] and glModes[across]) then host.noteRemoved("setTexParameters(GLenum)") end
        return method(texture, glFilters[minify] or minify, glFilters[magnify] or magnify, glModes[across] or across,
            glModes[up] or up)
    end,
})

local function isGlFactor(factor) return type(factor) == "number" and factor >= 0x300 end

local function setBlendFunc(method, node, ...)
    local source, destination = ...
    if type(source) == "table" then
        source, destination = source.src, source.dst
    else
        host.noteRemoved("setBlendFunc(src,dst)")
    end
    if isGlFactor(source) or isGlFactor(destination) then host.noteRemoved("setBlendFunc(GLenum)") end
    return method(node, ...)
end

local seen = {}
for _, namespace in ipairs({ cc, ccui, ccs, sp }) do
    for _, class in pairs(namespace) do
        local methods = type(class) == "table" and rawget(class, ".isclass") and host.getmetatable(class)
        if methods and not seen[methods] and rawget(methods, "setBlendFunc") then
            seen[methods] = true
            wrap(class, { setBlendFunc = setBlendFunc })
        end
    end
end

-- The framework's audio functions found this class long before they are called.
local function play(method, ...)
    host.noteRemoved("cc.SimpleAudioEngine")
    return method(...)
end
wrap(cc.SimpleAudioEngine, { playMusic = play, playEffect = play })
