-- `display`: the screen's measures, and short ways to make scenes, layers, sprites and animations.

---The measures are read from the Director at each use, so they follow the design resolution.
---@class display
---@field width number
---@field height number
---@field size cc.Size
---@field sizeInPixels cc.Size
---@field contentScaleFactor number
---@field cx number
---@field cy number
---@field center cc.Point
---@field left number
---@field right number
---@field top number
---@field bottom number
---@field [string] any
display = {
    LEFT_TOP = cc.p(0, 1), CENTER_TOP = cc.p(0.5, 1), RIGHT_TOP = cc.p(1, 1),
    LEFT_CENTER = cc.p(0, 0.5), CENTER = cc.p(0.5, 0.5), RIGHT_CENTER = cc.p(1, 0.5),
    LEFT_BOTTOM = cc.p(0, 0), CENTER_BOTTOM = cc.p(0.5, 0), RIGHT_BOTTOM = cc.p(1, 0),
    COLOR_WHITE = cc.WHITE, COLOR_BLACK = cc.BLACK, COLOR_RED = cc.RED, COLOR_GREEN = cc.GREEN, COLOR_BLUE = cc.BLUE,
    DEFAULT_TTF_FONT = "Arial", DEFAULT_TTF_FONT_SIZE = 32,
}

local function director() return cc.Director:getInstance() end
local function view() return (cc.Director.getOpenGLView or cc.Director.getRenderView)(director()) end
local function frameCache() return cc.SpriteFrameCache:getInstance() end

-- Each measure as a share of the screen's width, of its height, or of both.
local ACROSS = { width = 1, cx = 0.5, left = 0, right = 1, c_left = -0.5, c_right = 0.5 }
local UP = { height = 1, cy = 0.5, bottom = 0, top = 1, c_bottom = -0.5, c_top = 0.5 }
local PLACES = {
    left_top = display.LEFT_TOP, top_center = display.CENTER_TOP, right_top = display.RIGHT_TOP,
    left_center = display.LEFT_CENTER, center = display.CENTER, right_center = display.RIGHT_CENTER,
    left_bottom = display.LEFT_BOTTOM, top_bottom = display.CENTER_BOTTOM, right_bottom = display.RIGHT_BOTTOM,
}

setmetatable(display, {
    __index = function(_, key)
        if key == "sizeInPixels" then return view():getFrameSize() end
        if key == "contentScaleFactor" then return director():getContentScaleFactor() end
        local size = director():getWinSize()
        if key == "size" then return size end
        if ACROSS[key] then return ACROSS[key] * size.width end
        if UP[key] then return UP[key] * size.height end
        return PLACES[key] and cc.p(PLACES[key].x * size.width, PLACES[key].y * size.height)
    end,
})

---@class display.Resolution
---@field width number
---@field height number
---@field autoscale "FIXED_WIDTH"|"FIXED_HEIGHT"|"EXACT_FIT"|"NO_BORDER"|"SHOW_ALL"
---@field callback? fun(frame: cc.Size): table? fields to use in their place for this frame size

---Sets the design resolution.
---@param wanted display.Resolution
function display.setAutoScale(wanted)
    local frame = display.sizeInPixels
    table.merge(wanted, wanted.callback and wanted.callback(frame) or {})
    local width, height, policy = wanted.width, wanted.height, wanted.autoscale:upper()
    if not cc.ResolutionPolicy[policy] then
        error("display.setAutoScale: autoscale is FIXED_WIDTH, FIXED_HEIGHT, EXACT_FIT, NO_BORDER or SHOW_ALL, not "
            .. policy, 2)
    end
    -- The policies of the same names would round the free side up; `display` keeps its fraction.
    if policy == "FIXED_WIDTH" then height, policy = frame.height * width / frame.width, "NO_BORDER" end
    if policy == "FIXED_HEIGHT" then width, policy = frame.width * height / frame.height, "NO_BORDER" end
    view():setDesignResolutionSize(width, height, cc.ResolutionPolicy[policy])
end

-- Scenes

local TRANSITIONS = [[CrossFade Fade FadeBL FadeDown FadeTR FadeUp FlipAngular FlipX FlipY JumpZoom
    MoveInB MoveInL MoveInR MoveInT PageTurn RotoZoom ShrinkGrow SlideInB SlideInL SlideInR SlideInT
    SplitCols SplitRows TurnOffTiles ZoomFlipAngular ZoomFlipX ZoomFlipY]]

---@param _name? string only a note for the reader
---@param options? { physics: boolean? }
---@return cc.Scene
function display.newScene(_name, options)
    ---@diagnostic disable-next-line: deprecated -- it stops the scene by name
    if options and options.physics then return cc.Scene:createWithPhysics() end
    return cc.Scene:create()
end

---`scene` inside a transition.
---@param scene cc.Scene
---@param name string a transition class without "Transition", in any letter case, such as "fade"
---@param seconds? number 0.2 if left out
---@param ... any the transition's further argument
---@return cc.Scene
function display.wrapScene(scene, name, seconds, ...)
    for known in TRANSITIONS:gmatch("%a+") do
        if known:lower() == name:lower() then return cc["Transition" .. known]:create(seconds or 0.2, scene, ...) end
    end
    error(("no transition is called %s; there are %s"):format(name, TRANSITIONS:gsub("%s+", ", ")), 2)
end

---@return cc.Scene?
function display.getRunningScene() return director():getRunningScene() end

---Starts `scene`, or puts it in place of the running one.
---@param scene cc.Scene
---@param transitionName? string see `display.wrapScene`; the first scene gets none
---@param ... any
function display.runScene(scene, transitionName, ...)
    if not display.getRunningScene() then return director():runWithScene(scene) end
    director():replaceScene(transitionName and display.wrapScene(scene, transitionName, ...) or scene)
end

-- Nodes

---@return cc.Node
function display.newNode() return cc.Node:create() end

---A plain layer; with a colour and perhaps a size, a LayerColor; with two colours and perhaps a direction, a gradient.
---@param color? cc.Color
---@param second? cc.Color|cc.Size|number
---@param ... any a height, or a direction
---@return cc.Layer
function display.newLayer(color, second, ...)
    if not color then return cc.Layer:create() end
    color = cc.convertColor(color, "4b")
    if not second then return cc.LayerColor:create(color) end
    if type(second) == "number" then return cc.LayerColor:create(color, second, ...) end
    if second.width then return cc.LayerColor:create(color, second.width, second.height) end
    return cc.LayerGradient:create(color, cc.convertColor(second --[[@as cc.Color]], "4b"), ...)
end

---@class display.SpriteOptions
---@field scale9? boolean makes a ccui.Scale9Sprite
---@field capInsets? cc.Rect implies `scale9`
---@field rect? cc.Rect the part of the image that a Scale9Sprite uses
---@field size? cc.Size

---@param source any
---@param options display.SpriteOptions
---@return cc.Sprite?
local function spriteFrom(source, options)
    local sliced = options.scale9 or options.capInsets
    local kind = sliced and ccui.Scale9Sprite or cc.Sprite ---@type any
    if not source then return kind:create() end
    if tolua.type(source) == "cc.Texture2D" then return kind:createWithTexture(source) end
    local whole = cc.rect(0, 0, 0, 0)
    if type(source) == "string" and source:sub(1, 1) ~= "#" then
        if sliced then return kind:create(source, options.rect or whole, options.capInsets or whole) end
        return kind:create(source)
    end
    local frame = type(source) == "string" and display.newSpriteFrame(source) or source
    if sliced then return kind:createWithSpriteFrame(frame, options.capInsets or whole) end
    return kind:createWithSpriteFrame(frame)
end

---@param source? string|cc.SpriteFrame|cc.Texture2D a file, or "#" and a frame's name
---@param x? number
---@param y? number
---@param options? display.SpriteOptions
---@return cc.Sprite
---@overload fun(source: string|cc.SpriteFrame|cc.Texture2D, options: display.SpriteOptions): cc.Sprite
function display.newSprite(source, x, y, options)
    options = options or checktable(x)
    local sprite = spriteFrom(source, options)
    if not sprite then error("display.newSprite: cannot load " .. tostring(source), 2) end
    if y then sprite:setPosition(x --[[@as number]], y) end
    if options.size then sprite:setContentSize(options.size) end
    return sprite
end

-- Images, frames and animations

---@param file string
---@param onLoaded? fun(texture: cc.Texture2D) if given, the image loads in the background
---@return cc.Texture2D?
function display.loadImage(file, onLoaded)
    local textures = director():getTextureCache()
    if not onLoaded then return textures:addImage(file) end
    textures:addImageAsync(file, onLoaded)
end

---@param plist string
---@param image? string
function display.loadSpriteFrames(plist, image)
    if image then return frameCache():addSpriteFrames(plist, image) end
    frameCache():addSpriteFrames(plist)
end

---@param source string|cc.Texture2D a frame's name, with or without "#"; or a texture, and then the frame's rectangle
---@param ... any
---@return cc.SpriteFrame
function display.newSpriteFrame(source, ...)
    if type(source) ~= "string" then return cc.SpriteFrame:createWithTexture(source, ...) end
    local name = source:gsub("^#", "")
    return frameCache():getSpriteFrame(name) or error("no loaded sheet has a frame called " .. name, 2)
end

---The frames whose names `pattern`, such as "walk%d.png", gives for `count` numbers from `first`.
---@param pattern string
---@param first integer
---@param count integer
---@param reversed? boolean
---@return cc.SpriteFrame[]
function display.newFrames(pattern, first, count, reversed)
    local frames = {}
    for i = 1, count do
        frames[i] = display.newSpriteFrame(pattern:format(first + (reversed and count - i or i - 1)))
    end
    return frames
end

---An animation, and a sprite that shows its first frame.
---@param frames cc.SpriteFrame[]
---@param delay? number seconds for each frame; if left out, all of them take one second
---@return cc.Animation
---@return cc.Sprite
---@overload fun(pattern: string, first: integer, count: integer, delay: number): cc.Animation, cc.Sprite
---@overload fun(pattern: string, first: integer, count: integer, back: boolean, delay: number): cc.Animation, cc.Sprite
function display.newAnimation(frames, delay, ...)
    if type(frames) == "string" then
        local count, reversed, last = ...
        return display.newAnimation(display.newFrames(frames, delay or 1, count, last and reversed), last or reversed)
    end
    return cc.Animation:createWithSpriteFrames(frames, delay or (1 / #frames)), display.newSprite(frames[1])
end

---@type fun(name: string, animation: cc.Animation)
display.setAnimationCache = function(name, animation) cc.AnimationCache:getInstance():addAnimation(animation, name) end

---@type fun(name: string): cc.Animation?
display.getAnimationCache = function(name) return cc.AnimationCache:getInstance():getAnimation(name) end
