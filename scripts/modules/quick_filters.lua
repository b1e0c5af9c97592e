-- quick-cocos2d-x's filters. Each kind is a program with one state, which all of its sprites share: they batch, and
-- the values that were set last hold for all of them.
local host = ...

local VERTEX = [[
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
varying vec2 v_texCoord;
varying vec4 v_fragmentColor;
void main() { gl_Position = CC_PMatrix * a_position; v_texCoord = a_texCoord; v_fragmentColor = a_color; }
]]

-- A kind's statements change `c`, which starts as the texel. `p` holds its values.
local FRAGMENT = [[
varying vec2 v_texCoord;
varying vec4 v_fragmentColor;
uniform vec4 p;
vec4 at(vec2 offset) { return texture2D(CC_Texture0, v_texCoord + offset); }
vec4 blur(vec2 stride) {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (float tap = -4.0; tap <= 4.0; tap += 1.0) {
        float weight = exp(-tap * tap / 14.0);
        sum += weight * at(tap * stride);
        total += weight;
    }
    return sum / total;
}
void main() { vec4 c = at(vec2(0.0)); %s gl_FragColor = c; }
]]

---@class quick.Kind
---@field paint string
---@field usual number[] its values, where the script gives none
---@field prepare? fun(values: number[], size: cc.Size): number[]

---@param low number
---@param high number
local function within(low, high)
    return function(values)
        return { math.min(high, math.max(low, values[1])), math.min(high, math.max(low, values[2] or 0)) }
    end
end

local function inTexels(values, size) return { values[1] / size.width, values[1] / size.height } end

---@type table<string, quick.Kind>
local KINDS = {
    Gray = { usual = { 0.299, 0.587, 0.114, 0 }, paint = "c = vec4(vec3(dot(c, p)), c.a) * v_fragmentColor;" },
    RGB = { usual = { 1, 1, 1 }, paint = "c.rgb *= p.rgb;" },
    Brightness = { usual = { 0 }, prepare = within(-1, 1), paint = "c.rgb += p.x;" },
    Contrast = { usual = { 1 }, prepare = within(0, 4), paint = "c.rgb = mix(vec3(0.5), c.rgb, p.x);" },
    Exposure = { usual = { 0 }, prepare = within(-10, 10), paint = "c.rgb *= exp2(p.x);" },
    Gamma = { usual = { 1 }, prepare = within(0, 3), paint = "c.rgb = pow(c.rgb, p.xxx);" },
    Saturation = {
        usual = { 1 }, prepare = within(0, 2),
        paint = "c.rgb = mix(vec3(dot(c.rgb, vec3(0.2126, 0.7152, 0.0722))), c.rgb, p.x);",
    },
    -- Turns the colour in the plane of NTSC's I and Q.
    Hue = {
        usual = { 0 },
        paint = [[
            vec3 yiq = c.rgb * mat3(0.299, 0.587, 0.114, 0.596, -0.274, -0.322, 0.211, -0.523, 0.312);
            float turn = radians(p.x);
            yiq.yz = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * yiq.yz;
            c.rgb = yiq * mat3(1.0, 0.956, 0.621, 1.0, -0.272, -0.647, 1.0, -1.106, 1.703);]],
    },
    Haze = {
        usual = { 0, 0 }, prepare = within(-0.5, 0.5),
        paint = "c = 1.0 - (1.0 - c) / (1.0 - p.x - p.y * v_texCoord.y);",
    },
    -- As in quick, it loses the picture's transparency.
    Sepia = {
        usual = {},
        paint = [[
            vec3 brown = dot(c.rgb, vec3(0.3, 0.59, 0.14)) * vec3(1.2, 1.0, 0.8);
            c = vec4(0.25 * c.rgb + 0.75 * brown, 1.0) * v_fragmentColor;]],
    },
    HBlur = { usual = { 0.1 }, paint = "c = blur(vec2(p.x / 6.0, 0.0));" },
    VBlur = { usual = { 0.1 }, paint = "c = blur(vec2(0.0, p.x / 6.0));" },
    GaussianHBlur = { usual = { 0 }, prepare = inTexels, paint = "c = blur(vec2(p.x, 0.0)) * v_fragmentColor;" },
    GaussianVBlur = { usual = { 0 }, prepare = inTexels, paint = "c = blur(vec2(0.0, p.y)) * v_fragmentColor;" },
    ZoomBlur = { usual = { 1, 0.5, 0.5 }, paint = "c = blur((p.yz - v_texCoord) * p.x / 100.0);" },
    MotionBlur = {
        usual = { 1, 0 }, paint = "c = blur(p.xy);",
        prepare = function(values, size)
            local angle = math.rad(values[2])
            return { values[1] * math.cos(angle) / size.width, values[1] * math.sin(angle) / size.height }
        end,
    },
    Sharpen = {
        usual = { 0, 0 },
        prepare = function(values, size) return { values[2] / size.width, values[2] / size.height, values[1] } end,
        paint = [[
            vec4 around = at(vec2(p.x, 0.0)) + at(vec2(-p.x, 0.0)) + at(vec2(0.0, p.y)) + at(vec2(0.0, -p.y));
            c.rgb += p.z * (4.0 * c - around).rgb;]],
    },
}

---Scripts tell a filter from a list of them by its being userdata.
---@param fields { stateFor: (fun(size: cc.Size): cc.GLProgramState), [string]: function }
local function newFilter(fields)
    local filter = newproxy(true)
    fields.retain, fields.release = function() end, function() end
    getmetatable(filter).__index = fields
    return filter
end

---@param name? string without one, the program is not shared
---@param sources fun(): string, string
---@return cc.GLProgramState
local function sharedState(name, sources)
    local cache = cc.GLProgramCache:getInstance()
    local program = name and cache:getGLProgram(name) or cc.GLProgram:createWithByteArrays(sources())
    if name then cache:addGLProgram(program, name) end
    return cc.GLProgramState:getOrCreateWithGLProgram(program)
end

local function vector(list) return { x = list[1], y = list[2], z = list[3], w = list[4] } end

for name, kind in pairs(KINDS) do
    cc[name .. "Filter"] = {
        create = function(_, ...)
            local values
            local function setParameter(_, first, ...)
                values = type(first) == "table" and { first.r, first.g, first.b, first.a } or { first, ... }
                for place, usual in ipairs(kind.usual) do values[place] = values[place] or usual end
            end
            local function stateFor(size)
                local state = sharedState(name .. "Filter", function() return VERTEX, FRAGMENT:format(kind.paint) end)
                state:setUniformVec4("p", vector(kind.prepare and kind.prepare(values, size) or values))
                return state
            end
            setParameter(nil, ...)
            return newFilter({ setParameter = setParameter, stateFor = stateFor })
        end,
    }
end

local SETTERS = { "setUniformFloat", "setUniformVec2", "setUniformVec3", "setUniformVec4" }

---A JSON object names its shader files, and each of its other keys is a uniform.
cc.CustomFilter = {
    create = function(_, json)
        local settings, state
        local function sources()
            local files = cc.FileUtils:getInstance()
            return settings.vert and files:getStringFromFile(settings.vert) or VERTEX,
                files:getStringFromFile(settings.frag)
        end
        local function setParameter(_, text)
            settings = host.decodeJson(text, false)
            state = state or sharedState(settings.shaderName, sources)
        end
        local function stateFor()
            for name, value in pairs(settings) do
                if type(value) == "number" then state:setUniformFloat(name, value) end
                if type(value) == "table" and #value == 16 then state:setUniformMat4(name, value) end
                if type(value) == "table" and #value >= 2 and #value <= 4 then
                    state[SETTERS[#value]](state, name, vector(value))
                end
            end
            return state
        end
        if json then setParameter(nil, json) end
        return newFilter({ setParameter = setParameter, stateFor = stateFor })
    end,
}

for _, name in ipairs({ "MaskFilter", "DropShadowFilter" }) do
    cc[name] = { create = function() host.missing("cc." .. name .. ":create") end }
end

---@type table<cc.Sprite, table>, table<cc.Sprite, cc.SpriteFrame>
local filtersOf, pictureOf = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

host.extendClass("cc.FilteredSprite", {
    getFilter = function(sprite, index) return (filtersOf[sprite] or {})[(index or 0) + 1] end,
    getFilters = function(sprite) return filtersOf[sprite] or {} end,
})

host.extendClass("cc.FilteredSpriteWithOne", {
    setFilter = function(sprite, filter)
        filtersOf[sprite] = { filter }
        sprite:setGLProgramState(filter.stateFor(sprite:getContentSize()))
    end,
    clearFilter = function(sprite)
        filtersOf[sprite] = nil
        sprite:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName("ShaderPositionTextureColor_noMVP"))
    end,
})

---Draws a picture through a filter into a new texture.
---@param picture cc.SpriteFrame
---@return cc.SpriteFrame
local function filtered(picture, filter)
    local sprite, size = cc.Sprite:createWithSpriteFrame(picture), picture:getOriginalSize()
    local canvas = cc.RenderTexture:create(size.width, size.height)
    sprite:setGLProgramState(filter.stateFor(size))
    -- A render texture's rows run upwards.
    sprite:setFlippedY(true)
    sprite:setAnchorPoint(0, 0)
    canvas:begin()
    sprite:visit()
    canvas:endToLua()
    return canvas:getSprite():getSpriteFrame()
end

-- It applies a filter on each frame, and then shows the result, which is a texture of its own. Until then it is blank.
host.extendClass("cc.FilteredSpriteWithMulti", {
    setFilters = function(sprite, filters)
        if not pictureOf[sprite] then
            pictureOf[sprite] = sprite:getSpriteFrame()
            sprite:setTexture(nil)
            sprite:setTextureRect({ x = 0, y = 0, width = 0, height = 0 })
        end
        local picture, done = pictureOf[sprite], 0
        filtersOf[sprite] = filters
        sprite:scheduleUpdateWithPriorityLua(function()
            done = done + 1
            if filters[done] then
                picture = filtered(picture, filters[done])
            else
                sprite:setSpriteFrame(picture)
                sprite:unscheduleUpdate()
            end
        end, 0)
    end,
    clearFilter = function(sprite)
        filtersOf[sprite] = nil
        sprite:unscheduleUpdate()
        sprite:setSpriteFrame(pictureOf[sprite] or sprite:getSpriteFrame())
    end,
})

return true
