-- Lets this game's nodes share draw calls. Written by `batchlab optimize`.
-- Each function falls back to what it was given, so art and text that are on no sheet still show.
---@diagnostic disable: duplicate-set-field
local batching = {}
local cc = cc or rawget(_G, "ax") -- Axmol has the older names only once its framework is loaded.

--#region sheet pack frame text
-- Beside each image is a plist that says where the loose pictures are on it, and any baked fonts.
local SHEETS = {}

local files = cc.FileUtils:getInstance()
--#endregion

--#region sheet
---Takes the arguments of a call that loads a plist, and gives them with the image that its frames are on now.
---@param plist string
function batching.sheet(plist, ...)
    local image = (files:getValueMapFromFile(plist).metadata or {}).textureFileName or ""
    for _, sheet in ipairs(SHEETS) do
        if image:match("[^/]*$") == sheet:match("[^/]*$") then return plist, sheet, select(2, ...) end
    end
    return plist, ...
end
--#endregion

--#region text clip bar
local function classOf(object)
    return (tolua.type(object):gsub("^ax", "cc"))
end
--#endregion

--#region pack text
local function walk(node, visit)
    if type(node) == "userdata" and node.getChildren then
        visit(node)
        for _, child in ipairs(node:getChildren()) do walk(child, visit) end
    end
    return node
end
--#endregion

--#region pack frame
-- The engines that have ProgramState number their blend factors from 0.
local SRC_ALPHA = cc.Node.setProgramState and 4 or 0x302
local ONE_MINUS_SRC_ALPHA = SRC_ALPHA + 1

local Sprite = {} -- The engine's own methods, for those that are guarded below.
---@type table<string, any>?
local places -- By the path of a picture's file.
local origins = {} -- The same places, by their sheet and corner.

local function cornerKey(texture, rect)
    return string.format("%s %.1f %.1f", texture:getPath(), rect.x, rect.y)
end

---The sheet that has a picture, and its rectangle there.
local function find(path)
    local director = cc.Director:getInstance()
    if not places then
        places = {}
        for _, sheet in ipairs(SHEETS) do
            for name, frame in pairs(files:getValueMapFromFile(sheet:match(".*%d") .. ".plist").frames or {}) do
                local file = name == "blank" and name or files:fullPathForFilename(name)
                places[file] = { file = file, sheet = sheet, straight = frame.straight,
                    frame.frame:match("(%d+),(%d+)},{(%d+),(%d+)") }
            end
        end
    end
    local place, scale = path ~= "" and places[path], director:getContentScaleFactor()
    local texture = place and director:getTextureCache():addImage(place.sheet)
    if not (place and texture) then return end
    local rect = { x = place[1] / scale, y = place[2] / scale, width = place[3] / scale, height = place[4] / scale }
    origins[cornerKey(texture, rect)] = place
    return texture, rect, place.straight
end

local function blankTexture()
    return Sprite.getTexture(cc.Sprite:create())
end

local function hasUsualBlend(sprite)
    local blend, isPremultiplied = sprite:getBlendFunc(), Sprite.getTexture(sprite):hasPremultipliedAlpha()
    return blend.src == (isPremultiplied and 1 or SRC_ALPHA) and blend.dst == ONE_MINUS_SRC_ALPHA
        and sprite:isOpacityModifyRGB() == isPremultiplied
end

local function move(sprite, texture, x, y, keepsBlend)
    local size, rect = sprite:getContentSize(), Sprite.getTextureRect(sprite)
    local blend, modifies = sprite:getBlendFunc(), sprite:isOpacityModifyRGB()
    rect.x, rect.y = x, y
    Sprite.setTexture(sprite, texture)
    Sprite.setTextureRect(sprite, rect)
    sprite:setContentSize(size)
    if keepsBlend then
        Sprite.setBlendFunc(sprite, blend)
        Sprite.setOpacityModifyRGB(sprite, modifies)
    end
end

local function originOf(sprite)
    local texture = Sprite.getTexture(sprite)
    return texture and origins[cornerKey(texture, Sprite.getTextureRect(sprite))]
end

local function unpackSprite(sprite)
    local place = originOf(sprite)
    if not place then return end
    local textures = cc.Director:getInstance():getTextureCache()
    local own = place.file == "blank" and blankTexture() or textures:addImage(place.file)
    move(sprite, own, 0, 0, not (place.straight or hasUsualBlend(sprite)))
end

-- A sprite goes back to its own file before any call that could tell the difference.
for name in ([[getTexture setTexture setTextureRect setBlendFunc setOpacityModifyRGB setGLProgram setGLProgramState
    setProgramState getProgramState setProgramStateByProgramId updateShaders setPolygonInfo]]):gmatch("%S+") do
    Sprite[name] = cc.Sprite[name] or cc.Node[name]
    cc.Sprite[name] = Sprite[name] and function(sprite, ...)
        unpackSprite(sprite)
        return Sprite[name](sprite, ...)
    end
end

Sprite.getTextureRect = cc.Sprite.getTextureRect
cc.Sprite.getTextureRect = function(sprite)
    local rect = Sprite.getTextureRect(sprite)
    if originOf(sprite) then rect.x, rect.y = 0, 0 end
    return rect
end

Sprite.getSpriteFrame = cc.Sprite.getSpriteFrame
cc.Sprite.getSpriteFrame = function(sprite)
    if (originOf(sprite) or {}).straight then unpackSprite(sprite) end
    return Sprite.getSpriteFrame(sprite)
end

-- An animation keeps its sprite's blend function, which moving to a sheet may have changed.
-- An action's parts cannot be read. So any action that is run in the same frame as a new Animate may contain it.
local createAnimate, animatedOn = cc.Animate.create, nil
cc.Animate.create = function(...)
    animatedOn = cc.Director:getInstance():getTotalFrames()
    return createAnimate(...)
end
cc.Sprite.runAction = function(sprite, action)
    local place = animatedOn == cc.Director:getInstance():getTotalFrames() and originOf(sprite)
    if place and (place.straight or place.file == "blank" and not sprite.isRectangle) then unpackSprite(sprite) end
    return cc.Node.runAction(sprite, action)
end

cc.SpriteBatchNode.addChild = function(batch, child, ...)
    if child.getTextureRect then unpackSprite(child) end
    return cc.Node.addChild(batch, child, ...)
end

-- A switch takes its mask's whole texture, and a slider cuts its bar to any width.
for _, class in pairs({ cc.ControlSwitch, cc.ControlSlider } --[=[@as any[]]=]) do
    local create = class.create
    class.create = function(_, ...)
        for _, part in pairs({ ... }) do
            if type(part) == "userdata" and (part --[[@as any]]).getTextureRect then unpackSprite(part) end
        end
        return create(class, ...)
    end
end
--#endregion

--#region frame
---A picture's frame on a sheet, or else what it was given.
---@param file any
---@return any
function batching.frame(file)
    if type(file) ~= "string" or file:find("^#") then return file end
    local texture, rect, isStraight = find(files:fullPathForFilename(file))
    if not (texture and rect) or isStraight then return file end
    return cc.SpriteFrame:createWithTexture(texture, rect)
end
--#endregion

--#region sprite
---In place of `cc.Sprite:create(file)`.
---@param file any
function batching.sprite(file)
    local frame = batching.frame(file)
    if frame == file then return cc.Sprite:create(file) end
    return cc.Sprite:createWithSpriteFrame(frame)
end
--#endregion

--#region addFrame
---In place of `animation:addSpriteFrameWithFile(file)`.
---@param animation cc.Animation
---@param file string
function batching.addFrame(animation, file)
    local frame = batching.frame(file)
    if frame == file then return animation:addSpriteFrameWithFile(file) end
    return animation:addSpriteFrame(frame)
end
--#endregion

--#region pack
local PARTS = [[getVirtualRenderer getRendererNormal getRendererClicked getRendererDisabled
    getRendererBackground getRendererBackgroundSelected getRendererFrontCross
    getSlidBallNormalRenderer getSlidBallPressedRenderer]]

local function packSprite(sprite)
    -- In Axmol a LayerColor is a sprite too, which colours its corners itself.
    if not (sprite and sprite.getTextureRect) or sprite.changeWidth or sprite:getBatchNode() then return end
    local own, rect = Sprite.getTexture(sprite), Sprite.getTextureRect(sprite)
    if not own or rect.x ~= 0 or rect.y ~= 0 or sprite:isTextureRectRotated() then return end
    local texture, place, isStraight = find(own == blankTexture() and "blank" or own:getPath())
    local keepsBlend = rect.width > 0 and not hasUsualBlend(sprite)
    if not (texture and place) or rect.width > place.width + 0.1 or rect.height > place.height + 0.1 then return end
    if not isStraight then return move(sprite, texture, place.x, place.y, keepsBlend) end
    if keepsBlend then return end
    -- Its colours are not premultiplied on the sheet, so that it can blend as its neighbours do.
    move(sprite, texture, place.x, place.y)
    Sprite.setBlendFunc(sprite, { src = SRC_ALPHA, dst = ONE_MINUS_SRC_ALPHA })
    Sprite.setOpacityModifyRGB(sprite, false)
end

---Moves the pictures of a node and of its descendants to the sheets, in all of a widget's states.
---@generic T
---@param root T
---@return T
function batching.pack(root)
    return walk(root, function(node)
        packSprite(node)
        for getter in (node.getVirtualRenderer and PARTS or ""):gmatch("%S+") do
            if node[getter] then packSprite(node[getter](node)) end
        end
    end)
end
--#endregion

--#region layer shapes
local function rectangle(color, opacity, size)
    local sprite = cc.Sprite:create()
    sprite:setTextureRect({ x = 0, y = 0, width = 0.5, height = 0.5 })
    sprite:setContentSize(size)
    sprite:setColor(color)
    sprite:setOpacity(opacity)
    sprite.isRectangle = true
    return batching.pack(sprite)
end
--#endregion

--#region layer
---A sprite in place of a new LayerColor.
---@param layer cc.LayerColor
---@return any
function batching.layer(layer)
    local sprite = rectangle(layer:getColor(), layer:getOpacity(), layer:getContentSize())
    sprite:setIgnoreAnchorPointForPosition(true)
    return sprite
end
--#endregion

--#region shapes
---The rectangle that four corners make, if it is upright.
local function boxOf(corners, count)
    if count ~= 4 then return end
    local a, b, c, d = corners[1], corners[2], corners[3], corners[4]
    if a.x == d.x and b.x == c.x and a.y == b.y and c.y == d.y
        or a.x == b.x and c.x == d.x and a.y == d.y and b.y == c.y then
        local width, height = math.abs(c.x - a.x), math.abs(c.y - a.y)
        return { x = math.min(a.x, c.x), y = math.min(a.y, c.y), width = width, height = height }
    end
end

---In place of a new DrawNode: its filled rectangles are sprites, until it draws anything else.
---@param drawing cc.DrawNode
---@return any
function batching.shapes(drawing)
    local node = cc.ProtectedNode:create() --[[@as any]]
    node.rectangles = {}
    node:addProtectedChild(drawing, 0)
    drawing:setVisible(false)

    local function fill(box, color)
        if not box or drawing:isVisible() then return end
        local sprite = rectangle({ r = color.r * 255, g = color.g * 255, b = color.b * 255 }, color.a * 255, box)
        sprite:setPosition(box.x + box.width / 2, box.y + box.height / 2)
        sprite:setGlobalZOrder(node:getGlobalZOrder())
        node:addProtectedChild(sprite, -1)
        table.insert(node.rectangles, sprite)
        return node
    end
    local asSprite = {
        drawSolidRect = function(a, b, color, border)
            return (border or 0) == 0 and fill(boxOf({ a, { x = b.x, y = a.y }, b, { x = a.x, y = b.y } }, 4), color)
        end,
        drawPolygon = function(corners, count, color, border)
            return (border or 0) == 0 and fill(boxOf(corners, count), color)
        end,
    }
    asSprite.drawSolidPoly = asSprite.drawPolygon
    for name in ([[drawSolidRect drawSolidPoly drawPolygon drawPoint drawPoints drawLine drawRect drawPoly drawCircle
        drawQuadBezier drawCubicBezier drawCardinalSpline drawCatmullRom drawDot drawSolidCircle drawSegment
        drawTriangle setLineWidth getLineWidth drawPie drawStar drawSolidStar drawSolidTriangle
        drawColoredTriangle]]):gmatch("%S+") do
        node[name] = function(_, ...)
            return asSprite[name] and asSprite[name](...) or drawing[name](drawing:setVisible(true), ...)
        end
    end
    function node.clear()
        for _, sprite in ipairs(node.rectangles) do node:removeProtectedChild(sprite) end
        node.rectangles = {}
        drawing:setVisible(false):clear()
        return node
    end
    function node.onlyRectangle()
        return not drawing:isVisible() and #node.rectangles == 1 and node.rectangles[1]
    end
    return node
end
--#endregion

--#region clip
---The rectangle that a stencil fills in its parent's space, if that is all that it draws.
local function areaOf(node)
    local class, children = classOf(node), node:getChildren()
    if not node:isVisible() or node:getRotationSkewX() ~= 0 or node:getRotationSkewY() ~= 0 then return end
    if #children == 0 and (class == "cc.Sprite" or class == "cc.LayerColor") then return node:getBoundingBox() end
    local inner = #children == 0 and node.onlyRectangle and node.onlyRectangle()
        or #children == 1 and class == "cc.Node" and children[1]
    local area = inner and areaOf(inner)
    if not area then return end
    local low = node:convertToWorldSpace(area)
    local high = node:convertToWorldSpace({ x = area.x + area.width, y = area.y + area.height })
    if node:getParent() then
        low, high = node:getParent():convertToNodeSpace(low), node:getParent():convertToNodeSpace(high)
    end
    if low.x < high.x and low.y < high.y then
        return { x = low.x, y = low.y, width = high.x - low.x, height = high.y - low.y }
    end
end

---A scissor in place of a new ClippingNode, if its stencil is a rectangle. It must stay upright.
---@param clip cc.ClippingNode
---@return any
function batching.clip(clip)
    local area = clip:getStencil() and areaOf(clip:getStencil())
    return area and cc.ClippingRectangleNode:create(area) or clip
end
--#endregion

--#region scope
---In place of `cc.Node:create()`. Global Z sorts its descendants among themselves, and not with the rest of the scene.
---Give them a global Z of 1 or more, or below 0.
---@return any
function batching.scope()
    -- A Layout that clips by scissor has a queue of its own, and cuts only what has its own global Z. The inner one has
    -- a global Z that nothing else has, and the outer one keeps that from moving it among the scope's siblings.
    -- Widgets take touches only inside such Layouts, so they reach far in each direction.
    local REACH = 65536
    local function queue(corner)
        local layout = (ccui or rawget(_G, "axui")).Layout:create()
        layout:setContentSize({ width = 2 * REACH, height = 2 * REACH })
        layout:setPosition(corner, corner)
        layout:setClippingType(1)
        layout:setClippingEnabled(true)
        return layout
    end
    local scope, content = cc.Node:create(), cc.Node:create() --[[@as any]]
    local chain = { scope, queue(-REACH), queue(0), content } ---@type any[]
    for i = 2, #chain do
        chain[i - 1]:addChild(chain[i])
        chain[i]:setCascadeColorEnabled(true)
        chain[i]:setCascadeOpacityEnabled(true)
    end
    chain[3]:setGlobalZOrder(0.5) -- batchlab: allow global-z-ignored
    content:setGlobalZOrder(0)
    content:setPosition(REACH, REACH)

    for name in ([[addChild removeChild removeChildByName removeChildByTag removeAllChildren getChildren
        getChildrenCount getChildByName getChildByTag enumerateChildren reorderChild sortAllChildren]]):gmatch("%S+") do
        chain[1][name] = function(_, ...)
            local result = content[name](content, ...)
            return result == content and scope or result
        end
    end
    local function getParent(child)
        local parent = cc.Node.getParent(child)
        return parent == content and scope or parent
    end
    local addChild = scope.addChild
    chain[1].addChild = function(_, child, ...)
        child.getParent = getParent
        return addChild(scope, child, ...)
    end
    return scope
end
--#endregion

--#region bar
---The part of a side that a bar timer shows, as shares of that side.
local function shown(share, midpoint, rate)
    local length = 1 - rate + share * rate
    return math.max(0, math.min(midpoint - length / 2, 1 - length)), length
end

-- Axmol's timers fade with their ancestors, and faster than sprites do. There the timer draws while it is faded.
local probe = cc.ProgressTimer:create(cc.Sprite:create())
cc.Node:create():setCascadeOpacityEnabled(true):setOpacity(0):addChild(probe)
local timersFade = probe:getSprite():getOpacity() == 0

---In place of a new ProgressTimer: a bar is a cropped sprite. The timer keeps the state, and draws every other shape.
---@param timer cc.ProgressTimer
---@return any
function batching.bar(timer)
    local bar = cc.ProtectedNode:create() --[[@as any]]
    local holder, fill, percent = cc.Node:create(), cc.Sprite:create(), timer:getPercentage()
    bar:setAnchorPoint(0.5, 0.5):setContentSize(timer:getContentSize())
    bar:setColor(timer:getColor()):setOpacity(timer:getOpacity())
    bar:addProtectedChild(timer:setAnchorPoint(0, 0), -1)
    -- A timer takes no colour from its ancestors, so the fill has a parent that passes none on.
    bar:addProtectedChild(holder, -1)
    holder:addChild(fill:setAnchorPoint(0, 0):setVisible(false))

    local isFaded = false
    local function update()
        local wasFaded = isFaded
        isFaded = timersFade and timer:getOpacity() < 255
        fill:setColor(timer:getColor()):setOpacity(timer:getOpacity())
        if percent == timer:getPercentage() and isFaded == wasFaded then return end
        percent = timer:getPercentage()
        local sprite = batching.pack(timer:getSprite())
        local size = sprite:getContentSize()
        local isStretched = math.abs(Sprite.getSpriteFrame(sprite):getOriginalSize().width - size.width) > 0.1
        local rect, isRotated = Sprite.getTextureRect(sprite), sprite:isTextureRectRotated()
        local blend, texture = sprite:getBlendFunc(), Sprite.getTexture(sprite)
        local isBar = timer:getType() == 1 and not (timer:isReverseDirection() or isStretched or isFaded)
            and not (sprite:isFlippedX() or sprite:isFlippedY())
        timer:setVisible(not isBar)
        fill:setVisible(isBar and percent > 0)
        if not isBar then return end
        local midpoint, rate, offset = timer:getMidpoint(), timer:getBarChangeRate(), sprite:getOffsetPosition()
        local left, width = shown(percent / 100, midpoint.x, rate.x)
        local bottom, height = shown(percent / 100, midpoint.y, rate.y)
        left, bottom, width, height = left * rect.width, bottom * rect.height, width * rect.width, height * rect.height
        local x, y = left, rect.height - bottom - height
        if isRotated then x, y = bottom, left end
        local part = { x = rect.x + x, y = rect.y + y, width = width, height = height }
        Sprite.setTexture(fill, texture)
        -- Given a rectangle for a size, Axmol takes its corner.
        Sprite.setTextureRect(fill, part, isRotated, { width = width, height = height })
        Sprite.setBlendFunc(fill, blend)
        Sprite.setOpacityModifyRGB(fill, sprite:isOpacityModifyRGB())
        fill:setPosition(offset.x + left, offset.y + bottom)
    end

    local function forward(names, after)
        for name in names:gmatch("%S+") do
            bar[name] = function(_, ...)
                local result = timer[name](timer, ...)
                if after then after(name, ...) end
                return result == timer and bar or result
            end
        end
    end
    forward("getPercentage getType getMidpoint setMidpoint getBarChangeRate setBarChangeRate isReverseDirection")
    forward("setPercentage", update)
    forward("setType setReverseDirection setReverseProgress setSprite getSprite", function(name)
        if name == "setSprite" then bar:setContentSize(timer:getContentSize()) end
        timer:setVisible(true)
        fill:setVisible(false)
    end)
    forward("setColor setOpacity setGlobalZOrder stopAllActions stopAction stopActionByTag", function(name, ...)
        cc.Node[name](bar, ...)
        cc.Node[name](fill, ...)
    end)
    local function follow()
        timer:setColor(bar:getColor()):setOpacity(timersFade and bar:getDisplayedOpacity() or bar:getOpacity())
        update()
    end
    if timersFade then holder:scheduleUpdateWithPriorityLua(follow, 1000000) end
    function bar.runAction(_, action)
        if not timersFade then holder:scheduleUpdateWithPriorityLua(follow, 0) end
        return cc.Node.runAction(classOf(action):find("^cc.Progress") and timer or bar, action)
    end
    return bar
end
--#endregion

--#region additive
---In place of `sprite:setBlendFunc(gl.ONE, gl.ONE)`. A premultiplied colour with no alpha is added as it is.
---@param sprite any
function batching.additive(sprite)
    local ADD, NAMES = { src = 1, dst = 1 }, [[setOpacity getOpacity getDisplayedOpacity runAction setSpriteFrame
        setBlendFunc getBlendFunc getTexture setTexture setTextureRect setGLProgram setGLProgramState addChild
        setProgramState getProgramState]]
    if sprite:getOpacity() < 255 or not sprite:isOpacityModifyRGB() then return sprite:setBlendFunc(ADD) end
    Sprite.setOpacityModifyRGB(sprite, false)
    sprite:setOpacity(0)
    for name in NAMES:gmatch("%S+") do
        sprite[name] = function(_, ...)
            for each in NAMES:gmatch("%S+") do sprite[each] = nil end
            sprite:setOpacity(255):setOpacityModifyRGB(true)
            sprite:setBlendFunc(ADD)
            return sprite[name](sprite, ...)
        end
    end
    return sprite
end
--#endregion

--#region text
local LETTER = "[%z\1-\127\194-\244][\128-\191]*"
local fonts = {} -- By style: a baked font's file and the set of its letters, or false.

local function code(letter)
    local value = letter:byte() % (#letter == 1 and 128 or 2 ^ (7 - #letter))
    for i = 2, #letter do value = value * 64 + letter:byte(i) % 64 end
    return value
end

local function covers(font, text)
    for letter in tostring(text):gmatch(LETTER) do
        if not font.letters[code(letter)] then return false end
    end
    return true
end

local function fontFor(style)
    if fonts[style] == nil then
        fonts[style] = false
        for _, sheet in ipairs(SHEETS) do
            local file = sheet:match(".*%d") .. "-" .. style .. ".fnt"
            if files:isFileExist(file) then
                fonts[style] = { file = file, letters = { [10] = true } }
                for id in files:getStringFromFile(file):gmatch("char id=(%d+)") do
                    fonts[style].letters[tonumber(id)] = true
                end
            end
        end
    end
    return fonts[style]
end

local function hex(color, scale)
    local function channel(name) return string.format("%02x", math.floor(color[name] * scale + 0.5)) end
    return channel("r") .. channel("g") .. channel("b") .. channel("a")
end

local ccui = ccui or rawget(_G, "axui")
local Label = {} -- The engine's own methods, for those that are guarded below.

local function bake(label)
    if not label or label.bakedFont or label.bakes == false then return end
    label.bakes = true
    local config, effect = label:getTTFConfig(), label:getLabelEffectType()
    local isTrueType, isSystem = label:getLabelType() == 0, label:getLabelType() == 3
    if not (isTrueType and effect <= 1 and not config.distanceFieldEnabled or isSystem and effect == 0)
        or label:isShadowEnabled() or label:getOverflow() > 1 then
        return
    end
    local scale = cc.Director:getInstance():getContentScaleFactor()
    local name = (isTrueType and config.fontFilePath or "system"):gsub("[^%w]", function(byte)
        return byte:byte() < 128 and "_" or string.format("%02x", byte:byte())
    end)
    local size = isTrueType and config.fontSize or label:getSystemFontSize()
    local style = string.format("%s-%.1f-%s", name, size * scale, hex(label:getTextColor(), 1))
    if effect == 1 then
        style = string.format("%s-%.1f-%s", style, config.outlineSize * scale, hex(label:getEffectColor(), 255))
    end
    local font = fontFor(style)
    if font and covers(font, label:getString()) then
        label.bakedFont = font
        label.ownFont = isTrueType and config or { name = label:getSystemFontName(), size = size }
        local lineHeight = isTrueType and label:getLineHeight()
        Label.setBMFontFilePath(label, font.file)
        if lineHeight then Label.setLineHeight(label, lineHeight) end
    end
end

local function unbake(label)
    if not (label and label.bakedFont) then return end
    label.bakedFont = nil
    if label.ownFont.fontFilePath then
        local lineHeight = label:getLineHeight()
        Label.setTTFConfig(label, label.ownFont)
        Label.setLineHeight(label, lineHeight)
    else
        Label.setSystemFontName(label, "")
        Label.setSystemFontName(label, label.ownFont.name)
        Label.setSystemFontSize(label, label.ownFont.size)
    end
end

local function labelOf(node)
    local getter = node.getTitleRenderer or node.getVirtualRenderer or node.getLabel
    local label = not getter and node or getter and getter(node)
    return label and classOf(label) == "cc.Label" and label or nil
end

-- A label goes back to its TrueType font during any call that depends on the font. After a "final" call, it stays so.
local function guard(class, kind, names)
    for name in names:gmatch("%S+") do
        local method = class[name] or cc.Node[name]
        if class == cc.Label then Label[name] = method end
        class[name] = method and function(node, ...)
            local label = labelOf(node)
            if not (node.bakes or label and label.bakes) then return method(node, ...) end
            if label and not (kind == "text" and label.bakedFont and covers(label.bakedFont, (...))) then
                unbake(label)
            end
            if label and kind == "final" then label.bakes = false end
            local result = method(node, ...)
            bake(labelOf(node))
            return result
        end
    end
end

guard(cc.Label, "text", "setString")
guard(cc.Label, "style", "setTextColor setTTFConfig enableOutline disableEffect setSystemFontSize getOutlineSize")
guard(cc.Label, "final", [[enableShadow enableGlow enableBold getLetter getFontAtlas setLineHeight setOverflow
    setBlendFunc setGLProgram setGLProgramState setProgramState setSystemFontName setBMFontFilePath setCharMap]])
guard(ccui.Text, "text", "setString")
guard(ccui.Text, "style", "setTextColor setFontSize setFontName enableOutline disableEffect")
guard(ccui.Text, "final", "enableShadow enableGlow getLetter")
guard(cc.MenuItemLabel, "text", "setString")
guard(cc.MenuItemFont, "style", "setFontSizeObj setFontNameObj")
guard(ccui.Button, "text", "setTitleText")
guard(ccui.Button, "style", "setTitleColor setTitleFontSize setTitleFontName getTitleFontName")

---Shows the text of a node and of its descendants in a baked font, whenever one has its style and all its letters.
---@generic T
---@param root T
---@return T
function batching.text(root)
    return walk(root, function(node)
        if node == root and labelOf(node) or node.getTitleRenderer or classOf(node) == "ccui.Text" then
            node.bakes = true
            bake(labelOf(node))
        end
    end)
end
--#endregion

return batching
