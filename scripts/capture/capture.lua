-- Writes the running node tree of a cocos2d-x or Axmol game as a scene file for batchlab. It only reads the game.
--
--     print(require("capture").save({ drawCalls = 120 }))
--     batchlab explain capture-1234.lua --assets my-game
--
-- Call it when the screen has been drawn at least once, such as from a button's handler.
local capture = {}

local cc = cc or rawget(_G, "ax") -- Axmol has the older names only once its framework is loaded.
local unpack = rawget(table, "unpack") or unpack

---@class capture.Options
---@field drawCalls? integer "GL calls" on the stats overlay. Axmol tells it while the overlay is off.
---@field path? string where `save` writes; by default capture-FRAME.lua in the writable path

-- A Lua function holds a limited number of constants, so the scene is written as a row of functions.
local NODES_PER_SECTION = 500
local MAX_INDENT = 16
local SPRITE_PROGRAM, GRAY_PROGRAM = "ShaderPositionTextureColor_noMVP", "ShaderUIGrayScale"

---@class capture.Engine
---@field name string as `--engine` takes it
---@field view string the Director's method that gives the view
---@field sourceAlpha integer the blend factor; the next is ONE_MINUS_SRC_ALPHA
---@field setState string the Node's method that takes a shader's state
---@field newState string the body of a function that makes the stand-in for the state of a `number`
---@field programs? table<integer, boolean> the types of the programs that a texture gives a sprite, and if each is grey
---@field grayProgram? integer

---@type table<string, capture.Engine>
local ENGINES = {
    gl = {
        name = "3.17", view = "getOpenGLView", sourceAlpha = 0x302, setState = "setGLProgramState",
        newState = [[
    local program = cc.GLProgramCache:getInstance():getGLProgram("ShaderPositionTextureColor_noMVP")
    return cc.GLProgramState:create(program)]],
    },
    backend = {
        name = "4.0", view = "getOpenGLView", sourceAlpha = 4, setState = "setProgramState",
        programs = { [6] = false, [13] = false, [14] = true, [15] = true }, grayProgram = 15,
        newState = [[
    local program = ccb.Device:getInstance():newProgram(cc.positionTextureColor_vert, cc.positionTextureColor_frag)
    return ccb.ProgramState:new(program)]],
    },
    axmol = {
        name = "axmol", view = "getRenderView", sourceAlpha = 4, setState = "setProgramState",
        programs = { [5] = false, [15] = true }, grayProgram = 15,
        newState = [[
    local programs = axb.ProgramManager:getInstance()
    local program = programs:loadProgram("positionTextureColor_vs", "positionTextureColorAlphaTest_fs")
    local state = axb.ProgramState:new(program)
    state:setUniform("u_alpha_value", ax.bytearray.from_float(-number))
    if batches then state:updateBatchId() end
    return state]],
    },
}
local engine = ENGINES[not cc.Node.getProgramState and "gl" or rawget(_G, "axb") and "axmol" or "backend"]

local HELPERS = [[
local lineage, textures, states, make = {}, {}, {}, {}

-- A stand-in keeps the size of a texture that has no file, and batches as that texture did.
local function texture(name, width, height, hasFile)
    local loaded = hasFile and director:getTextureCache():addImage(name)
    textures[name] = loaded or lab.standInTexture(name, width, height)
end

local function frame(name, x, y, width, height, rotated, offsetX, offsetY, fullWidth, fullHeight)
    local rect, size = cc.rect(x, y, width, height), cc.size(fullWidth or width, fullHeight or height)
    return cc.SpriteFrame:createWithTexture(textures[name], rect, rotated, cc.p(offsetX or 0, offsetY or 0), size)
end

-- Stands for one of the game's shader states. It draws as the usual one, and batches as the game's did.
local function newState(number, batches)
]] .. engine.newState .. "\n" .. [[
end

local function shader(number, batches)
    states[number] = states[number] or newState(number, batches)
    return states[number]
end

-- Stands for a DrawNode, whose shapes cannot be read.
local function shape(x, y, width, height)
    local node = cc.DrawNode:create()
    node:drawSolidRect(cc.p(x, y), cc.p(x + width, y + height), cc.c4f(0.5, 0.5, 0.5, 0.5))
    return node
end

-- Sets up a new camera or, given a depth in the tree, that of the scene there.
local function camera(sceneDepth, flag, depth, lens, ...)
    local node = sceneDepth and lineage[sceneDepth]:getDefaultCamera() or cc.Camera:create()
    node["init" .. lens](node, ...)
    return node:setCameraFlag(flag):setDepth(depth)
end

-- Stands for an active grid, whose shape cannot be read.
local function grid() return cc.Grid3D:create(cc.size(1, 1)):setActive(true) end

local function billboard(picture, mode)
    local node = cc.BillBoard:create(mode)
    return picture and node:setSpriteFrame(picture) or node
end

-- What an armature draws, on a bone of its own.
local function skin(picture, source, destination)
    local node, bone = ccs.Skin:create():setSpriteFrame(picture), ccs.Bone:create()
    bone:setBlendFunc({ src = source, dst = destination }):addDisplay(node, 0):changeDisplayWithIndex(0, true)
    return node
end

-- Gives a node to the last one that was a level higher.
local function add(depth, node, localZ, adopt)
    if not node then error("a file is missing: give the game's folder with --assets", 2) end
    local parent = adopt == "setNotificationNode" and director or lineage[depth - 1]
    lineage[depth] = node
    node:setAnchorPoint(cc.p(0.5, 0.5))
    node:setIgnoreAnchorPointForPosition(false)
    node:setCascadeColorEnabled(false)
    node:setCascadeOpacityEnabled(false)
    local child = tolua.type(node) == "ccs.Skin" and node:getBone() or node
    if parent and not child:getParent() then parent[adopt or "addChild"](parent, child) end
    if parent then node:setLocalZOrder(localZ) end
    return node
end

-- Reports group nodes by the stack that made them. On a stack of its own, all of a group's nodes share one line.
local function group(name, create)
    make[name] = function(...) return coroutine.wrap(create)(...) end
end

local function section(build) build() end
]]

---- Values as Lua source ----

---The shortest spelling that gives the same 32-bit float.
---@param value number
---@return string
local function numeral(value)
    if value ~= value then return "0/0" end
    if math.abs(value) == math.huge then return value > 0 and "1/0" or "-1/0" end
    if value == 0 then return "0" end
    if value % 1 == 0 and math.abs(value) < 2 ^ 32 then return string.format("%.0f", value) end
    local halfStep = 2 ^ (select(2, math.frexp(value)) - 25)
    local text
    for digits = 6, 9 do
        text = string.format("%." .. digits .. "g", value):gsub(",", ".")
        if math.abs((tonumber(text) or 0) - value) < halfStep then break end
    end
    return text
end

---@param text string
---@return string
local function quoted(text)
    local rest = text:gsub("[\194-\223][\128-\191]", "."):gsub("[\224-\239][\128-\191][\128-\191]", ".")
    local isUtf8 = not rest:gsub("[\240-\244][\128-\191][\128-\191][\128-\191]", "."):find("[\128-\255]")
    return '"' .. text:gsub(isUtf8 and '[%z\1-\31"\\\127]' or '[%z\1-\31"\\\127-\255]', function(letter)
        return ({ ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" })[letter] or string.format("\\%03d", letter:byte())
    end) .. '"'
end

---@alias capture.Code { code: string, callee: string?, arguments: string? } Lua source, not a string to be quoted

---@param ... string|number|boolean|capture.Code
---@return string
local function listed(...)
    local words = {}
    for place = 1, select("#", ...) do
        local value = select(place, ...)
        local spell = ({ number = numeral, string = quoted })[type(value)] or tostring
        words[place] = type(value) == "table" and value.code or spell(value)
    end
    return table.concat(words, ", ")
end

---@param name string
---@return capture.Code
local function call(name, ...)
    local arguments = listed(...)
    return { code = name .. "(" .. arguments .. ")", callee = name, arguments = arguments }
end

local function point(value) return call("cc.p", value.x, value.y) end
local function size(value) return call("cc.size", value.width, value.height) end
local function rect(value) return call("cc.rect", value.x, value.y, value.width, value.height) end
local function rgb(value) return call("cc.c3b", value.r, value.g, value.b) end
local function rgba(value, scale)
    local function channel(name) return math.floor(value[name] * (scale or 1) + 0.5) end
    return call("cc.c4b", channel("r"), channel("g"), channel("b"), channel("a"))
end
local function textureNamed(name) return { code = "textures[" .. quoted(name) .. "]" } end

---- Classes, by their names in cocos2d-x 3.17 ----

local RENAMED = { ["cc.FastTMXTiledMap"] = "ccexp.TMXTiledMap", ["cc.FastTMXLayer"] = "ccexp.TMXLayer",
    ["cc.MeshRenderer"] = "cc.Sprite3D" }
local NEW_NAMES = {}
for new, old in pairs(RENAMED) do NEW_NAMES[old] = new end

---@param object cc.Node
---@return string
local function classOf(object)
    local class = tolua.type(object):gsub("^ax", "cc")
    return RENAMED[class] or class
end

---@param object cc.Node?
---@param class string
---@return boolean
local function inherits(object, class)
    if not object then return false end -- The engine's own function raises an error.
    if tolua.iskindof(object, class) then return true end
    local new = NEW_NAMES[class] or class
    return engine.programs ~= nil and (tolua.iskindof(object, new) or tolua.iskindof(object, (new:gsub("^cc", "ax"))))
end

---- One capture in progress ----

---@class capture.Run
---@field lines string[] one for each node
---@field textures string[] their declarations
---@field groups string[] their declarations
---@field groupNames table<string, string> by what their nodes have in common
---@field namesakes table<string, integer> how many groups have each name
---@field names table<any, string> of textures, by the texture or by what a stand-in is for
---@field paths table<string, string>
---@field states table<userdata|number, integer> by the state or by its batch id
---@field stateCount integer
---@field images? capture.Image[] the loaded ones
---@field unread table<string, integer> how often each thing could not be read
local Run = {}
Run.__index = Run

---@param what string
function Run:miss(what)
    self.unread[what] = (self.unread[what] or 0) + 1
end

---The shortest name under which the game finds a file, so that it also works away from the device.
---@param path string
---@return string
function Run:portable(path)
    if self.paths[path] then return self.paths[path] end
    local files, parts = cc.FileUtils:getInstance(), {}
    local full = files:fullPathForFilename(path)
    for part in (full ~= "" and full or path):gmatch("[^/\\]+") do parts[#parts + 1] = part end
    self.paths[path] = parts[#parts] or ""
    for first = #parts, 1, -1 do
        local name = table.concat(parts, "/", first)
        if files:isFileExist(name) and files:fullPathForFilename(name) == full then
            self.paths[path] = name
            break
        end
    end
    return self.paths[path]
end

---@param key any all that ask with one key share the texture
---@param width number
---@param height number
---@param file? string
---@return string name
function Run:declareTexture(key, width, height, file)
    if not self.names[key] then
        self.names[key] = file or ("(stand-in " .. #self.textures + 1 .. ")")
        self.textures[#self.textures + 1] = call("texture", self.names[key], width, height, file ~= nil).code
    end
    return self.names[key]
end

---@param texture cc.Texture2D
---@return string name
function Run:texture(texture)
    if self.names[texture] then return self.names[texture] end
    local path = texture:getPath()
    -- One that has left the cache is no longer the texture that its file gives.
    local isCached = path ~= "" and cc.Director:getInstance():getTextureCache():getTextureForKey(path) == texture
    if not isCached then self:miss("the pixels of a texture that has no file, or has left the cache") end
    local file = isCached and self:portable(path) or nil
    return self:declareTexture(texture, texture:getPixelsWide(), texture:getPixelsHigh(), file)
end

---A frame for a picture of which only the size is known.
---@param key any
---@param area cc.Size
---@return capture.Code
function Run:standIn(key, area)
    local scale = cc.Director:getInstance():getContentScaleFactor()
    return call("frame", self:declareTexture(key, 16, 16), 0, 0, area.width * scale, area.height * scale, false)
end

local ORIGIN = { x = 0, y = 0 }

---@param texture cc.Texture2D
---@param area cc.Rect in points, as are the others
---@param rotated boolean
---@param offset cc.Point
---@param full cc.Size before trimming
---@return capture.Code
function Run:frameOf(texture, area, rotated, offset, full)
    local scale = cc.Director:getInstance():getContentScaleFactor()
    local values = {
        self:texture(texture), area.x * scale, area.y * scale, area.width * scale, area.height * scale, rotated,
    }
    if size(full).code ~= size(area).code or offset.x ~= 0 or offset.y ~= 0 then
        for _, points in ipairs({ offset.x, offset.y, full.width, full.height }) do
            values[#values + 1] = points * scale
        end
    end
    return call("frame", unpack(values))
end

---@param sprite cc.Sprite
---@return capture.Code? frame none for a sprite that was never given a picture
---@return cc.Size size the size that the frame gives a sprite
function Run:frame(sprite)
    local texture, area = sprite:getTexture(), sprite:getTextureRect()
    if not texture or texture:getPath() == "" and texture:getPixelsWide() == 2 and texture:getPixelsHigh() == 2 then
        return nil, area
    end
    -- A sprite keeps its last frame when it is given another rectangle.
    local frame = sprite:getSpriteFrame()
    local isCurrent = frame and rect(frame:getRect()).code == rect(area).code
    local full, offset = isCurrent and frame:getOriginalSize() or area, isCurrent and frame:getOffset() or ORIGIN
    return self:frameOf(texture, area, sprite:isTextureRectRotated(), offset, full), full
end

---@class capture.Image
---@field texture cc.Texture2D
---@field size cc.Size
---@field frame? cc.SpriteFrame
---@field holders integer

---@param names table<string, any>
---@return string[]
local function sortedKeys(names)
    local keys = {}
    for name in pairs(names) do keys[#keys + 1] = name end
    table.sort(keys)
    return keys
end

---Every loaded image and sprite frame. The frames cannot be listed, so their names come from the property list that
---lies beside each image.
---@return capture.Image[]
local function loadedImages()
    local files, frames = cc.FileUtils:getInstance(), cc.SpriteFrameCache:getInstance()
    local textures, images, paths = cc.Director:getInstance():getTextureCache(), {}, {}
    local function list(texture, area, frame)
        local holders = (frame or texture):getReferenceCount()
        images[#images + 1] = { texture = texture, size = area, frame = frame, holders = holders }
    end
    for path in (textures:getCachedTextureInfo() or ""):gmatch('"([^\n]*)" rc=') do paths[path] = true end
    for _, path in ipairs(sortedKeys(paths)) do
        local texture = textures:getTextureForKey(path)
        local sheet = path:gsub("%.pvr%.%a+$", ".pvr"):gsub("%.%w+$", "") .. ".plist"
        local names = files:isFileExist(sheet) and files:getValueMapFromFile(sheet).frames
        if texture and not names then list(texture, texture:getContentSize()) end
        for _, name in ipairs(sortedKeys(names or {})) do
            local frame = frames:getSpriteFrame(name)
            if frame and frame:getTexture() == texture then list(texture, frame:getOriginalSize(), frame) end
        end
    end
    return images
end

---A frame for a picture that a widget keeps from Lua: of the loaded images that fit, the one that most objects hold.
---@param fits fun(image: capture.Image): boolean
---@return capture.Code?
function Run:guessImage(fits)
    self.images = self.images or loadedImages()
    local best
    for _, image in ipairs(self.images) do
        if fits(image) and (not best or image.holders > best.holders) then best = image end
    end
    if not best then return nil end
    local frame, whole = best.frame, { x = 0, y = 0, width = best.size.width, height = best.size.height }
    if not frame then return self:frameOf(best.texture, whole, false, ORIGIN, best.size) end
    return self:frameOf(best.texture, frame:getRect(), frame:isRotated(), frame:getOffset(), best.size)
end

---@param key userdata|number what the states that batch together have in common
---@param ... boolean whether they batch at all, where a state can choose
---@return capture.Code
function Run:standInState(key, ...)
    if not self.states[key] then
        self:miss("the code and uniforms of a shader's state; it still breaks batches")
        self.stateCount = self.stateCount + 1
        self.states[key] = self.stateCount
    end
    return call("shader", self.states[key], ...)
end

---@param state any a ProgramState
---@return capture.Code? state none for the usual one
function Run:programState(state)
    local program = state:getProgram()
    local isGray = engine.programs[program:getProgramType()]
    local batchId = state.getBatchId and state:isBatchable() and state:getBatchId()
    if isGray == nil or state.getBatchId and batchId ~= program:getProgramId() then
        return self:standInState(batchId or state, batchId and true or false)
    end
    return isGray and call("ccb.ProgramState:new", call("ccb.Program:getBuiltinProgram", engine.grayProgram)) or nil
end

---@param node any
---@return capture.Code? state none for the usual one
function Run:shader(node)
    if engine.programs then return node:getProgramState() and self:programState(node:getProgramState()) end
    local state = node:getGLProgramState()
    if not state then return nil end
    for _, name in ipairs({ SPRITE_PROGRAM, GRAY_PROGRAM }) do
        local hasProgram = state:getGLProgram() == cc.GLProgramCache:getInstance():getGLProgram(name)
        if hasProgram and state == cc.GLProgramState:getOrCreateWithGLProgramName(name) then
            return name == GRAY_PROGRAM and call("cc.GLProgramState:getOrCreateWithGLProgramName", name) or nil
        end
    end
    return self:standInState(state)
end

---- What a node's line says ----

---@class capture.Line
---@field make capture.Code
---@field calls string[]
---@field size? cc.Size the size that `make` gives; none if the node must keep it
---@field parts (cc.Node|capture.Line)[] protected children, in the order that the engine added them
---@field state? capture.Code|false of its shader. It is set last, since setProgramState does not return the node
---@field stencil? cc.Node
---@field children? cc.Node[] in place of those that the node lists
---@field isPosed? boolean only its matrix says where it is
local Line = {}
Line.__index = Line

---@param make capture.Code
---@param naturalSize? cc.Size
---@return capture.Line
local function line(make, naturalSize)
    return setmetatable({ make = make, size = naturalSize, calls = {}, parts = {} }, Line)
end

local NO_SIZE = { width = 0, height = 0 }

local function bare() return line(call("cc.Node:create"), NO_SIZE) end

---@param method string
---@return capture.Line
function Line:set(method, ...)
    self.calls[#self.calls + 1] = ":" .. call(method, ...).code
    return self
end

---Sets a value, unless it is the usual one.
---@param usual any
---@param method string
---@return capture.Line
function Line:unless(usual, method, ...)
    return listed(...) == (type(usual) == "string" and usual or listed(usual)) and self or self:set(method, ...)
end

---@param node cc.Node
---@param texture? cc.Texture2D if the usual function is that of this texture
---@return capture.Line
function Line:blend(node, texture)
    local blend = node:getBlendFunc()
    local usual = texture and texture:getPath() ~= "" and (texture:hasPremultipliedAlpha() and 1 or engine.sourceAlpha)
    if blend.src == usual and blend.dst == engine.sourceAlpha + 1 then return self end
    return self:set("setBlendFunc", { code = ("{ src = %d, dst = %d }"):format(blend.src, blend.dst) })
end

---The engine's own method, whatever the game has put in its place. Each class has its methods in a metatable.
---@param object userdata
---@param name string
---@return function?
local function nativeMethod(object, name)
    local method, methods = tolua.getcfunction(object, name), getmetatable(object)
    while methods and not method do method, methods = rawget(methods, name), getmetatable(methods) end
    return method
end

---A view of a node through the engine's own getters.
---@generic T
---@param node T
---@return T
local function native(node)
    return setmetatable({}, { __index = function(_, name)
        local method = nativeMethod(node, name)
        return method and function(_, ...) return method(node, ...) end
    end })
end

---`tolua.cast` checks nothing, so games take plain nodes for widgets and the like, whose getters would then crash.
---A node's description comes from its real class.
---@param object cc.Node
---@param class string
---@return boolean
local function isKindOf(object, class)
    if not inherits(object, class) then return false end
    local description, isWidget = native(object):getDescription(), class:find("^ccui%.") ~= nil
    if description == "Layout" then return class ~= "ccui.ScrollView" end
    if description == "Widget" then return not isWidget or class == "ccui.Widget" or class:find("%.Tab") ~= nil end
    return not (description:find("^<Node |") and (isWidget or class == "cc.Sprite" or class == "cc.Label"))
end

---How to read each class. A node takes the first that fits, so subclasses come first.
---@type { class: string, read: fun(run: capture.Run, node: any, context: capture.Context): capture.Line }[]
local kinds = {}

---@param classes string separated by spaces
---@param read fun(run: capture.Run, node: any, context: capture.Context): capture.Line
local function kind(classes, read)
    for class in classes:gmatch("%S+") do kinds[#kinds + 1] = { class = class, read = read } end
end

---@class capture.Context
---@field class string the node's
---@field object any the node itself
---@field isDisplay? boolean as in capture.Place
---@field inStencil? boolean
---@field scene? integer as in capture.Place
---@field map? integer as in capture.Place

local function placeholder(run, node, context)
    run:miss("what a " .. context.class .. " draws; a placeholder counts as one draw call")
    local made = line(call("lab.placeholder", context.class))
    local area = node:getContentSize()
    if area.width > 0 and area.height > 0 then made:set("setContentSize", size(area)) end
    return made
end

kind("cc.ParticleBatchNode", function(...)
    local made = placeholder(...)
    made.children = {}
    return made
end)

kind([[sp.SkeletonRenderer cc.Sprite3D cc.ParticleSystem3D cc.Terrain cc.Skybox cc.GLNode cc.MotionStreak
    cc.MotionStreak3D ccui.RichText ccui.EditBox lab.Placeholder]], placeholder)

kind("cc.TMXTiledMap ccexp.TMXTiledMap", function(run, node, context)
    -- Only Axmol tells the file of a map of the fast kind.
    if not node.getResourceFile then return bare() end
    run:miss("changes to a tile map since it was loaded")
    local file, class = node:getResourceFile(), NEW_NAMES[context.class] or "cc.TMXTiledMap"
    return file == "" and bare() or line(call(class .. ":create", run:portable(file)))
end)

kind("cc.TMXLayer ccexp.TMXLayer", function(run, node, context)
    local made = context.map and line(call("lineage[" .. context.map .. "]:getLayer", node:getLayerName()))
        or placeholder(run, node, context)
    -- The usual kind draws its children with its tiles, and the fast kind after them.
    if context.class == "cc.TMXLayer" then made.children = {} end
    return made
end)

---@param run capture.Run
---@param sprite cc.Sprite
---@return capture.Line
local function picture(run, sprite)
    local frame, natural = run:frame(sprite)
    local made = line(frame and call("cc.Sprite:createWithSpriteFrame", frame) or call("cc.Sprite:create"), natural)
    if not frame then made:unless("cc.rect(0, 0, 0, 0)", "setTextureRect", rect(natural)) end
    made:blend(sprite, sprite:getTexture())
    return made:unless(false, "setFlippedX", sprite:isFlippedX()):unless(false, "setFlippedY", sprite:isFlippedY())
end

---A skin blends as its bone says, or else as its armature does.
---@param made capture.Line
---@param skin ccs.Skin
local function onBone(made, skin)
    local bone = native(skin:getBone() --[[@as ccs.Bone]])
    local blend = bone:getBlendFunc()
    if blend.src == 1 and blend.dst == engine.sourceAlpha + 1 then
        blend = native(bone:getArmature() --[[@as ccs.Armature]]):getBlendFunc()
    end
    made.make, made.children = call("skin", { code = made.make.arguments }, blend.src, blend.dst), {}
end

-- In Axmol these two are sprites.
kind("cc.LayerGradient", function(_, node)
    local function stop(color, opacity) return call("cc.c4b", color.r, color.g, color.b, opacity) end
    local from, to = stop(node:getStartColor(), node:getStartOpacity()), stop(node:getEndColor(), node:getEndOpacity())
    return line(call("cc.LayerGradient:create", from, to, point(node:getVector())), {}):blend(node)
        :unless(true, "setCompressedInterpolation", node:isCompressedInterpolation())
end)

kind("cc.LayerColor", function(_, node)
    return line(call("cc.LayerColor:create", call("cc.c4b", 255, 255, 255, 255)), {}):blend(node)
end)

kind("cc.Sprite", function(run, node, context)
    local made = picture(run, node):unless(true, "setStretchEnabled", node:isStretchEnabled())
    if context.isDisplay and context.class == "ccs.Skin" and made.make.arguments ~= "" then onBone(made, node) end
    if inherits(context.object, "cc.BillBoard") then
        made.make = call("billboard", made.make.arguments ~= "" and { code = made.make.arguments }, node:getMode())
    end
    -- A BoneNode gives its own blend function to what is added to it.
    if inherits(node:getParent(), "ccs.BoneNode") then made:blend(node) end
    local center = node:getCenterRectNormalized()
    if center.x == center.x then made:unless("cc.rect(0, 0, 1, 1)", "setCenterRectNormalized", rect(center)) end
    -- A clip sets its stencil's shader itself.
    made.state = not context.inStencil and not node:getBatchNode() and run:shader(node)
    return made
end)

kind("cc.SpriteBatchNode", function(run, node)
    local texture = node:getTexture()
    return line(call("cc.SpriteBatchNode:createWithTexture", textureNamed(run:texture(texture))), NO_SIZE)
        :blend(node, texture)
end)

local TRUE_TYPE, BITMAP, CHAR_MAP, SYSTEM = 0, 1, 2, 3
local OUTLINE, GLOW = 1, 3

kind("cc.Label", function(run, node)
    local font, text = node:getLabelType(), node:getString()
    local outline = node:getOutlineSize()
    local made
    if font == CHAR_MAP then
        if text == "" then return bare() end
        run:miss("the image of a character map; those of one height are taken to share it")
        local area = node:getContentSize()
        return line(call("cc.Sprite:createWithSpriteFrame", run:standIn("map " .. node:getLineHeight(), area)))
    elseif font == TRUE_TYPE then
        local config = node:getTTFConfig()
        made = line(call("cc.Label:createWithTTF", text, run:portable(config.fontFilePath), config.fontSize))
        -- An outline that came with the font's configuration is only there.
        outline = math.max(outline, config.outlineSize or 0)
    elseif font == BITMAP then
        made = line(call("cc.Label:createWithBMFont", run:portable(node:getBMFontFilePath()), text))
        if node:getBMFontSize() > 0 then made:set("setBMFontSize", node:getBMFontSize()) end
        made.state = not node:isShadowEnabled() and run:shader(node)
    else
        made = line(call("cc.Label:createWithSystemFont", text, node:getSystemFontName(), node:getSystemFontSize()))
    end
    if font ~= SYSTEM then
        made:unless(0, "setAdditionalKerning", node:getAdditionalKerning())
        made:unless(0, "setLineSpacing", node:getLineSpacing())
    end
    local box = node:getDimensions()
    made:unless("0, 0", "setDimensions", box.width, box.height)
    if box.width == 0 then made:unless(0, "setMaxLineWidth", node:getMaxLineWidth()) end
    made:unless("0, 0", "setAlignment", node:getHorizontalAlignment(), node:getVerticalAlignment())
    made:unless(true, "enableWrap", node:isWrapEnabled()):unless(0, "setOverflow", node:getOverflow())
    if font ~= BITMAP then
        made:unless("cc.c4b(255, 255, 255, 255)", "setTextColor", rgba(node:getTextColor()))
        local effect, color = node:getLabelEffectType(), rgba(node:getEffectColor(), 255)
        if effect == OUTLINE then made:set("enableOutline", color, outline) end
        if effect == GLOW then made:set("enableGlow", color) end
    end
    if node:isShadowEnabled() then
        made:set("enableShadow", rgba(node:getShadowColor(), 255), size(node:getShadowOffset()))
    end
    local blend = node:getBlendFunc()
    return blend.dst == engine.sourceAlpha + 1 and made or made:blend(node)
end)

kind("cc.LabelAtlas", function(run, node, context)
    local text, area, texture = node:getString(), node:getContentSize(), node:getTexture()
    if texture:getPath() == "" then return placeholder(run, node, context) end
    -- An empty one costs its draw call all the same.
    if text ~= "" then run:miss("the first character of a LabelAtlas's image; the digits shown may be wrong") end
    local first, width = math.min(("0"):byte(), text:byte(1, 200)), text == "" and 1 or area.width / #text
    return line(call("cc.LabelAtlas:_create", text, run:texture(texture), width, math.max(area.height, 1), first))
        :blend(node, texture)
end)

---@param run capture.Run
---@param texture cc.Texture2D
---@param naturalSize? cc.Size as in capture.Line
---@return capture.Line
local function wholeTexture(run, texture, naturalSize)
    local frame = call("frame", run:texture(texture), 0, 0, texture:getPixelsWide(), texture:getPixelsHigh(), false)
    return line(call("cc.Sprite:createWithSpriteFrame", frame), naturalSize)
end

kind("cc.TileMapAtlas", function(run, node)
    run:miss("the tiles of a TileMapAtlas; one sprite of its size batches as they do")
    return wholeTexture(run, node:getTexture(), NO_SIZE):blend(node)
end)

kind("cc.LayerRadialGradient", function(_, node)
    return line(call("cc.LayerRadialGradient:create", rgba(node:getStartColor()), rgba(node:getEndColor()),
        node:getRadius(), point(node:getCenter()), node:getExpand()), {}):blend(node)
end)

kind("cc.ProgressTimer", function(run, node)
    if not node:getSprite() then return bare() end
    local sprite = picture(run, native(node:getSprite()))
    return line(call("cc.ProgressTimer:create", { code = sprite.make.code .. table.concat(sprite.calls) }))
        :unless(0, "setType", node:getType()):unless(false, "setReverseDirection", node:isReverseDirection())
        :set("setMidpoint", point(node:getMidpoint())):set("setBarChangeRate", point(node:getBarChangeRate()))
        :set("setPercentage", node:getPercentage())
end)

kind("cc.DrawNode", function(run, node, context)
    local area = node:getContentSize()
    if context.inStencil then
        run:miss("the shape of a DrawNode stencil; it counts as one draw call, and hides less than it did")
        if area.width == 0 then return line(call("shape", -4096, -4096, 8192, 8192), NO_SIZE) end
    else
        run:miss("the shapes in a DrawNode; it counts as one draw call, and the real one costs from none to three")
    end
    return line(call("shape", 0, 0, math.max(area.width, 8), math.max(area.height, 8)), NO_SIZE):blend(node)
end)

kind("cc.ParticleSystem", function(run, node)
    local texture = node:getTexture()
    if node:getParticleCount() == 0 or not texture then return bare() end
    run:miss("where an emitter's particles are; one sprite at the emitter batches as they do")
    return wholeTexture(run, texture):blend(node)
end)

kind("cc.RenderTexture", function(_, node)
    local made = bare()
    made.children = { node:getSprite() }
    return made
end)

kind("cc.ClippingNode", function(_, node)
    local made = line(call("cc.ClippingNode:create"), NO_SIZE):unless(false, "setInverted", node:isInverted())
    made.stencil = node:getStencil()
    return made:unless(1, "setAlphaThreshold", node:getAlphaThreshold())
end)

kind("cc.ClippingRectangleNode", function(_, node)
    return line(call("cc.ClippingRectangleNode:create", rect(node:getClippingRegion())), NO_SIZE)
        :unless(true, "setClippingEnabled", node:isClippingEnabled())
end)

kind("cc.NodeGrid", function(run, node)
    local made = line(call("cc.NodeGrid:create"), NO_SIZE)
    if not (node:getGrid() and node:getGrid():isActive()) then return made end
    run:miss("how an active NodeGrid distorts its children")
    return made:set("setGrid", call("grid"))
end)

kind("cc.Scene", function() return line(call("cc.Scene:create"), {}) end)

kind("cc.Camera", function(run, node, context)
    local matrix, near, far = node:getProjectionMatrix(), node:getNearPlane(), node:getFarPlane()
    local lens = matrix[16] == 0 and { "Perspective", 2 * math.deg(math.atan(1 / matrix[6])), matrix[6] / matrix[1] }
        or { "Orthographic", 2 / matrix[1], 2 / matrix[6] }
    local made = line(call("camera", context.scene or false, node:getCameraFlag(), node:getDepth(), lens[1], lens[2],
        lens[3], near, far), NO_SIZE)
    local brush = node:getBackgroundBrush()
    if not brush or brush:getBrushType() == 0 then return made end
    run:miss("what a camera's background brush paints")
    return made:set("setBackgroundBrush", call("cc.CameraBackgroundBrush:createDepthBrush", 1))
end)

kind("cc.ScrollView", function(_, node)
    return line(call("cc.ScrollView:create", size(node:getViewSize())))
        :unless(true, "setClippingToBounds", node:isClippingToBounds())
end)

---@param frame capture.Code
---@param insets cc.Rect|false without them, the picture keeps its own size
---@param area cc.Size
---@return capture.Line
local function stretched(frame, insets, area)
    if not insets then return line(call("cc.Sprite:createWithSpriteFrame", frame)) end
    return line(call("ccui.Scale9Sprite:createWithSpriteFrame", frame, rect(insets))):set("setContentSize", size(area))
end

local SOLID, GRADIENT = 1, 2

---@param run capture.Run
---@param node ccui.Layout
---@param class string
---@return capture.Line
local function layout(run, node, class)
    local area, fill = node:getContentSize(), node:getBackGroundColorType()
    local made = line(call(class .. ":create")):set("setContentSize", size(area))
    made:unless(class ~= "ccui.Layout", "setClippingEnabled", node:isClippingEnabled())
    made:unless(0, "setClippingType", node:getClippingType()):unless(0, "setBackGroundColorType", fill)
    if fill == SOLID then made:set("setBackGroundColor", rgb(node:getBackGroundColor())) end
    if fill == GRADIENT then
        made:set("setBackGroundColor", rgb(node:getBackGroundStartColor()), rgb(node:getBackGroundEndColor()))
        made:set("setBackGroundColorVector", point(node:getBackGroundColorVector()))
    end
    made:unless(255, "setBackGroundColorOpacity", node:getBackGroundColorOpacity())

    local image, isSliced = node:getBackGroundImageTextureSize(), node:isBackGroundImageScale9Enabled()
    if image.width == 0 then return made:unless(false, "setBackGroundImageScale9Enabled", isSliced) end
    local frame = run:guessImage(function(loaded)
        return loaded.size.width == image.width and loaded.size.height == image.height
    end)
    run:miss("the file of a Layout's background image; "
        .. (frame and "a loaded image of its size is taken for it" or "those of one size are taken to share a texture"))
    local background = stretched(frame or run:standIn("background " .. size(image).code, image),
        isSliced and node:getBackGroundImageCapInsets(), area)
    made.parts[1] = background:set("setLocalZOrder", -1):set("setPosition", area.width / 2, area.height / 2)
        :unless("cc.c3b(255, 255, 255)", "setColor", rgb(node:getBackGroundImageColor()))
        :unless(255, "setOpacity", node:getBackGroundImageOpacity())
    return made
end

kind("ccui.ScrollView", function(run, node)
    local made, hasBars = layout(run, node, "ccui.ScrollView"), node:isScrollBarEnabled()
    made:unless(1, "setDirection", node:getDirection()):unless(true, "setScrollBarEnabled", hasBars)
    made:set("setInnerContainerSize", size(node:getInnerContainerSize()))
    made:set("setInnerContainerPosition", point(node:getInnerContainerPosition()))
    if node.getIndicatorEnabled and node:getIndicatorEnabled() then
        run:miss("the dots of a PageView's indicator; they count as one draw call")
        local dot = line(call("cc.Sprite:createWithSpriteFrame", run:standIn("dot", { width = 8, height = 8 })))
        local at = node:getIndicatorPosition()
        made.parts[#made.parts + 1] = dot:set("setLocalZOrder", 10000):set("setPosition", at.x, at.y)
    end
    return made
end)

kind("ccui.Layout", function(run, node) return layout(run, node, "ccui.Layout") end)

---A widget becomes a bare node with the sprites and labels that draw it.
---@param node ccui.Widget
---@param getters string separated by spaces
---@return capture.Line
local function widget(node, getters)
    local made = line(call("cc.ProtectedNode:create"), NO_SIZE)
    for getter in getters:gmatch("%S+") do made.parts[#made.parts + 1] = node[getter](node) end
    return made
end

local CHECK_PARTS = [[getRendererBackground getRendererBackgroundSelected getRendererFrontCross
    getRendererBackgroundDisabled getRendererFrontCrossDisabled]]

kind("ccui.TabHeader", function(_, node) return widget(node, CHECK_PARTS .. " getTitleRenderer") end)

kind("ccui.TabControl", function(_, node)
    local made = widget(node, "")
    for tab = 0, node:getTabCount() - 1 do
        made.parts[2 * tab + 1], made.parts[2 * tab + 2] = node:getTabContainer(tab), node:getTabHeader(tab)
    end
    return made
end)

for classes, getters in pairs({
    ["ccui.Button"] = "getRendererNormal getRendererClicked getRendererDisabled getTitleRenderer",
    ["ccui.AbstractCheckButton"] = CHECK_PARTS,
    ["ccui.ImageView ccui.LoadingBar ccui.Text ccui.TextBMFont ccui.TextAtlas"] = "getVirtualRenderer",
}) do
    kind(classes, function(_, node) return widget(node, getters) end)
end

kind("ccui.Slider", function(run, node)
    local made, area = widget(node, "getVirtualRenderer getSlidBallRenderer"), node:getContentSize()
    local bar = native(node:getVirtualRenderer())
    local track = select(2, run:frame(bar))
    local frame = run:guessImage(function(loaded)
        local across, up = loaded.size.width / track.width, loaded.size.height / track.height
        if not (across > 0.8 and across <= 1 and up > 0.5 and up <= 1) then return false end
        return loaded.texture ~= bar:getTexture()
            or loaded.frame ~= nil and rect(loaded.frame:getRect()).code ~= rect(bar:getTextureRect()).code
    end)
    run:miss("the image of a Slider's filled part; "
        .. (frame and "a loaded image that fits the bar is taken for it" or "no loaded image fits, so it is left out"))
    local filled = { width = area.width * node:getPercent() / math.max(node:getMaxPercent(), 1), height = area.height }
    made.parts[3] = frame and line(call("cc.Sprite:createWithSpriteFrame", frame)):set("setContentSize", size(filled))
        :set("setLocalZOrder", -2):set("setPosition", filled.width / 2, area.height / 2)
    return made
end)

kind("ccui.TextField", function(run, node)
    local text, font = node:getString(), node:getFontName()
    if node:isPasswordEnabled() then text = text:gsub("[^\128-\191][\128-\191]*", "*") end
    font = cc.FileUtils:getInstance():isFileExist(font) and run:portable(font) or font
    return line(call("ccui.TextField:create", node:getPlaceHolder(), font, node:getFontSize())):set("setString", text)
        :set("setTextColor", rgba(node:getTextColor())):set("setPlaceHolderColor", rgba(node:getPlaceHolderColor()))
        :unless(0, "setTextHorizontalAlignment", node:getTextHorizontalAlignment())
end)

kind("ccs.BoneNode", function(run, node, context)
    local isSkeleton, taken = context.class == "ccs.SkeletonNode", {}
    for _, bone in ipairs(isSkeleton and node:getAllSubBones() or {}) do
        local z = #native(bone):getVisibleSkins() > 0 and native(bone):getLocalZOrder()
        if taken[z] then run:miss("the order of a SkeletonNode's bones that share a Z; the tree's is taken") end
        if z then taken[z] = true end
    end
    local made = line(call(context.class .. ":create"), {})
    if not node:isDebugDrawEnabled() then return made end
    local color = node:getDebugDrawColor()
    return made:set("setDebugDrawEnabled", true)
        :set("setDebugDrawColor", call("cc.c4f", color.r, color.g, color.b, color.a))
        :set("setDebugDrawLength", node:getDebugDrawLength()):set("setDebugDrawWidth", node:getDebugDrawWidth())
end)

kind("ccs.BatchNode", function(run, node)
    local children = node:getChildren()
    if inherits(children[#children], "ccs.Armature") then
        run:miss("a ccs.BatchNode whose last child is an armature; the engine stops drawing, and batchlab does not")
    end
    return line(call("ccs.BatchNode:create"), NO_SIZE)
end)

---What an armature draws, in order. All of it is placed in the space of the outermost armature.
---@param armature ccs.Armature
---@param drawn cc.Node[]
---@return cc.Node[] drawn
local function displays(armature, drawn)
    for _, child in ipairs(native(armature):getChildren()) do
        local isBone = inherits(child, "ccs.Bone")
        local inner = isBone and native(child):getChildArmature()
        if inner then
            displays(inner, drawn)
        else
            drawn[#drawn + 1] = not isBone and child or native(child):getDisplayRenderNode()
        end
    end
    return drawn
end

kind("ccs.Armature", function(_, _, context)
    local made = line(call("ccs.Armature:create"))
    made.children, made.isPosed = displays(context.object, {}), true
    return made
end)

kind("cc.Node", function(run, _, context)
    if context.class == "cc.ProtectedNode" then run:miss("a ProtectedNode's protected children; they are left out") end
    return bare()
end)

---Adds what every node has.
---@param made capture.Line
---@param object cc.Node
---@param inheritedZ number a layout or a widget hands its global Z down
local function describe(made, object, inheritedZ)
    local node, isWidget = native(object), isKindOf(object, "ccui.Widget")
    local specific, area = made.calls, node:getContentSize()
    made.calls = {}
    made:unless('""', "setName", node:getName()):unless(-1, "setTag", node:getTag())
    made:unless("0, 0", "setPosition", node:getPosition())
    for _, text in ipairs(specific) do made.calls[#made.calls + 1] = text end
    if made.size then made:unless(made.size.width and size(made.size), "setContentSize", size(area)) end
    if area.width ~= 0 or area.height ~= 0 then
        made:unless("cc.p(0.5, 0.5)", "setAnchorPoint", point(node:getAnchorPoint()))
        made:unless(false, "setIgnoreAnchorPointForPosition", node:isIgnoreAnchorPointForPosition())
    end
    -- A widget flips by a negative scale, which its getters hide.
    made:unless(1, "setScaleX", node:getScaleX() * (isWidget and node:isFlippedX() and -1 or 1))
    made:unless(1, "setScaleY", node:getScaleY() * (isWidget and node:isFlippedY() and -1 or 1))
    if node:getRotationSkewX() == node:getRotationSkewY() then
        made:unless(0, "setRotation", node:getRotationSkewX())
    else
        made:set("setRotationSkewX", node:getRotationSkewX()):set("setRotationSkewY", node:getRotationSkewY())
    end
    made:unless(0, "setSkewX", node:getSkewX()):unless(0, "setSkewY", node:getSkewY())
    made:unless("cc.c3b(255, 255, 255)", "setColor", rgb(node:getColor()))
    -- The engine asserts if a streak is asked for its opacity.
    local isStreak = inherits(object, "cc.MotionStreak") or inherits(object, "cc.MotionStreak3D")
    if not isStreak then made:unless(255, "setOpacity", node:getOpacity()) end
    if node:getChildrenCount() > 0 or isWidget then
        made:unless(false, "setCascadeColorEnabled", node:isCascadeColorEnabled())
        made:unless(false, "setCascadeOpacityEnabled", node:isCascadeOpacityEnabled())
    end
    made:unless(true, "setVisible", node:isVisible())
    made:unless(inheritedZ == 0 and 0 or nil, "setGlobalZOrder", node:getGlobalZOrder())
    made:unless("1, false", "setCameraMask", node:getCameraMask(), false)
    -- One matrix stands for all that takes a node out of its plane, and a camera has all of it.
    local matrix = node:getNodeToParentTransform()
    local depth = math.abs(matrix[3]) + math.abs(matrix[7]) + math.abs(matrix[15])
    if depth + math.abs(matrix[11] - node:getScaleZ()) > 1e-4 or made.isPosed or isKindOf(object, "cc.Camera") then
        -- A label that lays out its text afterwards would drop the matrix.
        if made.make.callee:find("^cc%.Label:") then made:set("updateContent") end
        made:set("setNodeToParentTransform", { code = "{ " .. listed(unpack(matrix)) .. " }" })
    elseif node:getChildrenCount() > 0 then
        made:unless(1, "setScaleZ", node:getScaleZ())
    end
end

---- The walk ----

---@class capture.Place
---@field depth integer
---@field globalZ number the parent's
---@field group? string the parent's
---@field ofClip? boolean a clip draws if it has a child, even a hidden one
---@field adopt? string the parent's method that takes the node, if it is not addChild
---@field inStencil? boolean
---@field isDisplay? boolean an armature draws it. A hidden skin still takes part in batching
---@field scene? integer the depth of the parent, if that is a scene and this is its own camera
---@field map? integer the depth of the parent, if that is a tile map loaded from its file

---Nodes are taken for one loop's work if their parents are, and their names differ only in digits. Without names,
---they must be of one class, texture and local Z.
---@param made capture.Line
---@param place capture.Place
---@param localZ integer
---@param class string
---@param name string
---@return string group
function Run:group(made, place, localZ, class, name)
    local pattern, texture = name:gsub("%d+", "#"), made.make.arguments:match('^frame%("(.-)",')
    local likeness = name == "" and listed(class, texture, localZ) or pattern
    local key = listed(place.group, place.adopt, made.make.callee, likeness)
    if not self.groupNames[key] then
        local title = name ~= "" and pattern or texture or class
        self.namesakes[title] = (self.namesakes[title] or 0) + 1
        self.groupNames[key] = self.namesakes[title] == 1 and title or title .. " (" .. self.namesakes[title] .. ")"
        local create = { code = "function(...) return (" .. made.make.callee .. "(...)) end" }
        local remark = " -- " .. class .. (place.group and " in " .. quoted(place.group) or "")
        self.groups[#self.groups + 1] = call("group", self.groupNames[key], create).code .. remark
    end
    return self.groupNames[key]
end

---@param made capture.Line
---@param place capture.Place
---@param localZ integer
---@param class string
---@param name string
---@return string group
function Run:write(made, place, localZ, class, name)
    local group = self:group(made, place, localZ, class, name)
    if made.state then made:set(engine.setState, made.state) end
    local node = { code = "make[" .. quoted(group) .. "](" .. made.make.arguments .. ")" }
    local text = call("add", unpack({ place.depth, node, localZ, place.adopt }, 1, place.adopt and 4 or 3)).code
    self.lines[#self.lines + 1] = ("  "):rep(math.min(place.depth, MAX_INDENT)) .. text .. table.concat(made.calls)
    return group
end

---A getter that fails costs its node, and not the capture.
---@param object cc.Node
---@param place capture.Place
---@return capture.Line
function Run:read(object, place)
    local context, first = { class = classOf(object), inStencil = place.inStencil, map = place.map }, 1
    context.object, context.scene, context.isDisplay = object, place.scene, place.isDisplay
    while not isKindOf(object, kinds[first].class) do first = first + 1 end
    local isRead, made = pcall(kinds[first].read, self, native(object), context)
    if not isRead then
        self:miss("a " .. context.class .. ": " .. tostring(made))
        made = line(call("lab.placeholder", context.class))
    end
    made.isPosed = made.isPosed or place.isDisplay
    local isDescribed, fault = pcall(describe, made, object, place.globalZ)
    if not isDescribed then self:miss("some settings of a " .. context.class .. ": " .. tostring(fault)) end
    return made
end

---Whether a scene's own camera is as the engine made it.
---@param camera cc.Node
---@return boolean
local function isAtRest(camera)
    local node, director = native(camera --[[@as cc.Camera]]), cc.Director:getInstance()
    local screen, far = director:getWinSize(), director:getZEye() + director:getWinSize().height / 2
    local rest = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, screen.width / 2, screen.height / 2, director:getZEye(), 1 }
    for place, number in ipairs(node:getNodeToParentTransform()) do
        if math.abs(number - rest[place]) > 1e-3 then return false end
    end
    return node:isVisible() and node:getCameraFlag() == 1 and node:getDepth() == 0 and node:getChildrenCount() == 0
        and math.abs(node:getFarPlane() - far) < 0.01 and not node:getBackgroundBrush()
end

---`getChildren` leaves out those whose C++ class has no Lua binding. They come as plain nodes by another way.
---@param object cc.Node
---@return cc.Node[]
function Run:children(object)
    local node = native(object)
    local children, isBound = node:getChildren(), {}
    -- A label draws its letters itself.
    if #children >= node:getChildrenCount() or classOf(object):find("^cc%.Label") then return children end
    for _, child in ipairs(children) do isBound[child] = true end
    children = {}
    node:enumerateChildren(".*", function(child)
        if not isBound[child] then
            self:miss("what a C++ class with no Lua binding draws; it is taken for a plain node or sprite")
            if native(child):getDescription():find("^<Sprite |") then child = tolua.cast(child, "cc.Sprite") end
        end
        children[#children + 1] = child
    end)
    return children
end

---A camera draws even if its ancestors are hidden.
---@param object cc.Node
---@return boolean
local function holdsCamera(object)
    for _, child in ipairs(native(object):getChildren()) do
        if inherits(child, "cc.Camera") or holdsCamera(child) then return true end
    end
    return false
end

---@param object cc.Node
---@param place capture.Place
function Run:walk(object, place)
    local node = native(object)
    local countsHidden = place.ofClip or place.scene or place.isDisplay
    if place.scene and isAtRest(object) or not (node:isVisible() or countsHidden or holdsCamera(object)) then return end
    local made = self:read(object, place)
    if place.depth == 0 then made.make = call("cc.Scene:create") end
    local localZ = place.isDisplay and 0 or node:getLocalZOrder()
    local group = self:write(made, place, localZ, classOf(object), node:getName())

    local function below(adopt)
        return {
            depth = place.depth + 1, globalZ = node:getGlobalZOrder(), adopt = adopt, group = group,
            ofClip = made.stencil ~= nil, isDisplay = made.make.callee == "ccs.Armature:create",
            inStencil = place.inStencil or adopt == "setStencil",
            map = made.make.callee:find("TMXTiledMap:create$") and place.depth or nil,
        }
    end
    if made.stencil then self:walk(made.stencil, below("setStencil")) end
    for _, part in ipairs(made.parts) do
        if getmetatable(part) == Line then
            ---@cast part capture.Line
            part:unless(1, "setCameraMask", node:getCameraMask())
            self:write(part, below("addProtectedChild"), 0, "cc.Sprite", "")
        else
            self:walk(part --[[@as cc.Node]], below("addProtectedChild"))
        end
    end
    local camera = isKindOf(object, "cc.Scene") and native(object --[[@as cc.Scene]]):getDefaultCamera()
    for _, child in ipairs(made.children or self:children(object)) do
        local childPlace = below()
        childPlace.scene = child == camera and place.depth or nil
        self:walk(child, childPlace)
    end
end

---The game's search paths, as seen from its folder.
---@return string[]
local function searchPaths()
    local files, paths, seen = cc.FileUtils:getInstance(), {}, { [""] = true }
    local root, candidates = files:getDefaultResourceRootPath(), files:getSearchPaths()
    candidates[#candidates + 1] = "res/"
    for _, path in ipairs(candidates) do
        if path:sub(1, #root) == root then path = path:sub(#root + 1) end
        if files:isAbsolutePath(path) then path = path:match(".*/(res/.*)") or "" end
        if not seen[path] then paths[#paths + 1] = quoted(path) end
        seen[path] = true
    end
    return paths
end

---The last frame's draw calls, where Lua can read them. They would include the overlay's own.
---@return integer?
local function engineDrawCalls()
    local director = cc.Director:getInstance() --[[@as any]]
    if engine.name ~= "axmol" or director:isStatsDisplay() then return nil end
    return director:getRenderer():getDrawnBatches()
end

---@param run capture.Run
---@param options capture.Options
---@return string[]
local function heading(run, options)
    local director, files = cc.Director:getInstance(), cc.FileUtils:getInstance()
    local view = (director[engine.view] or director["getGLView"])(director) -- The name before Axmol 2.8.
    local frame, design = view:getFrameSize(), view:getDesignResolutionSize()
    local lines = {
        "-- A running game, a line for each visible node. Give batchlab the game's folder with --assets.",
        ("lab.configure({ engine = %s, size = { %s } })")
            :format(quoted(engine.name), listed(math.floor(frame.width), math.floor(frame.height))),
        "lab.describeCapture({",
        "    engineDrawCalls = " .. listed(tonumber(options.drawCalls) or engineDrawCalls()) .. ",",
        "    unread = {",
    }
    local function put(text) lines[#lines + 1] = text end
    for _, what in ipairs(sortedKeys(run.unread)) do
        put("        " .. quoted(what .. " (" .. run.unread[what] .. "x)") .. ",")
    end
    put("    },\n})")
    local UNKNOWN_POLICY, EXACT_FIT = 5, 0
    local policy = view:getResolutionPolicy() == UNKNOWN_POLICY and EXACT_FIT or view:getResolutionPolicy()
    put("local director = cc.Director:getInstance()")
    put(call("director:" .. engine.view .. "():setDesignResolutionSize", design.width, design.height, policy).code)
    put(call("director:setContentScaleFactor", director:getContentScaleFactor()).code)
    local clear = not engine.programs and director:getClearColor()
    if clear and clear.r + clear.g + clear.b > 0 then
        put(call("director:setClearColor", call("cc.c4f", clear.r, clear.g, clear.b, clear.a)).code)
    end
    put("cc.FileUtils:getInstance():setSearchPaths({ " .. table.concat(searchPaths(), ", ") .. " })")
    for _, folder in ipairs(engine.name ~= "axmol" and files:getSearchResolutionsOrder() or {}) do
        if folder ~= "" then put(call("cc.FileUtils:getInstance():addSearchResolutionsOrder", folder).code) end
    end
    put("\n" .. HELPERS)
    return lines
end

---@param lines string[]
---@param statements string[]
local function putSections(lines, statements)
    for first = 1, #statements, NODES_PER_SECTION do
        local last = math.min(first + NODES_PER_SECTION - 1, #statements)
        lines[#lines + 1] = "section(function()\n" .. table.concat(statements, "\n", first, last) .. "\nend)\n"
    end
end

---The running scene as the text of a scene file.
---@param options? capture.Options
---@return string
function capture.text(options)
    local director = cc.Director:getInstance()
    local scene = director:getRunningScene() or error("no scene is running yet, so there is nothing to capture", 2)
    local run = setmetatable({
        lines = {}, textures = {}, names = {}, paths = {}, states = {}, stateCount = 0, unread = {},
        groups = {}, groupNames = {}, namesakes = {},
    }, Run)
    if inherits(scene, "cc.TransitionScene") then run:miss("the scenes of a transition; capture after it") end
    run:walk(scene, { depth = 0, globalZ = 0 })
    local notice = director:getNotificationNode()
    if notice then run:walk(notice, { depth = 1, globalZ = 0, adopt = "setNotificationNode" }) end

    local lines = heading(run, options or {})
    putSections(lines, run.textures)
    putSections(lines, run.groups)
    putSections(lines, run.lines)
    return table.concat(lines, "\n") .. "\nreturn lineage[0]\n"
end

---Writes the running scene to a file.
---@param options? capture.Options
---@return string path
function capture.save(options)
    local text, name = capture.text(options), "capture-" .. cc.Director:getInstance():getTotalFrames() .. ".lua"
    local path = options and options.path or cc.FileUtils:getInstance():getWritablePath() .. name
    local file = assert(io.open(path, "wb"))
    assert(file:write(text))
    assert(file:close())
    return path
end

return capture
