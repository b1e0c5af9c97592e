-- What only Axmol has.
local host, engine = ...
local decline, enum, rename, set, wrap = engine.decline, engine.enum, engine.rename, engine.set, engine.wrap

local isOwnProject = engine.home == "axmol"

set(_G, { ax = cc, axui = ccui, axb = ccb, axexp = ccexp })
set(cc, { RenderView = cc.GLView, RenderViewImpl = cc.GLViewImpl, MeshRenderer = cc.Sprite3D })
set(ccui, { MediaPlayer = ccexp.VideoPlayer })

-- Programs

engine.restore([[ccb.ProgramManager cc.Node:setProgramStateByProgramId
    ccb.ProgramState:updateBatchId ccb.ProgramState:getBatchId ccb.ProgramState:isBatchable]])
set(ccb, { DriverBase = engine.withheld("ccb.Device") })
for name in ([[
    positionTextureColor_vert positionColor_vert positionTexture_vert positionTextureColor_frag positionColor_frag
    positionTexture_frag positionTextureColorAlphaTest_frag grayScale_frag
]]):gmatch("%S+") do
    set(cc, { [name] = name:gsub("_(.)...$", "_%1s") })
end

-- Spine

engine.restore([[sp.SkeletonRenderer:setAttachment
    sp.SkeletonAnimation:findBone sp.SkeletonAnimation:setUpdateOnlyIfVisible]])
decline("missing", "sp.SkeletonRenderer", [[createWithSkeleton initWithSkeleton setSlotsRange
    getDebugBoundingRectEnabled setDebugBoundingRectEnabled]])
decline("missing", "sp.SkeletonAnimation", "setPreUpdateWorldTransformsListener setPostUpdateWorldTransformsListener")

-- Constants

local formats = enum("RGBA8 BGRA8 RGB8 RGB565 RGBA4 RGB5A1", 20)
set(ccb, { PixelFormat = formats })
local oldFormats, newFormats = {}, {}
for new, old in pairs({ RGBA8 = 2, BGRA8 = 1, RGB8 = 3, RGB565 = 4, RGBA4 = 8, RGB5A1 = 9 }) do
    set(cc, { ["TEXTURE_PF_" .. new] = formats[new] })
    oldFormats[formats[new]], newFormats[old] = old, formats[new]
end
wrap(cc.Texture2D, {
    setDefaultAlphaPixelFormat = function(method, class, format) return method(class, oldFormats[format] or format) end,
})

-- An older game keeps the older numbers, which its framework knows.
local platforms = {}
for old, names in pairs({
    WINDOWS = "1 WIN32 WINDOWS", WINRT = "2 WINUWP UWP WINRT", LINUX = "3 LINUX", MAC = "4 OSX MACOS MAC",
    ANDROID = "5 ANDROID", IPHONE = "6 IOS IPHONE", IPAD = "6 IPAD", EMSCRIPTEN = "8 WASM EMSCRIPTEN",
}) do
    local number = cc["PLATFORM_OS_" .. old]
    platforms[number] = isOwnProject and tonumber(names:match("%d")) or number
    for name in names:gmatch("%u%w+") do set(cc, { ["PLATFORM_" .. name] = platforms[number] }) end
end
wrap(cc.Application, { getTargetPlatform = function(method, ...) return platforms[method(...)] end })

-- Points are sizes too.

local SAME = { width = "x", height = "y", u = "x", v = "y", "x", "y" }
local VEC2 = {
    __index = function(point, key) return SAME[key] and rawget(point, SAME[key]) end,
    __newindex = function(point, key, value) rawset(point, SAME[key] or key, value) end,
}
local function vec2(x, y) return setmetatable({ x = tonumber(x) or 0, y = tonumber(y) or 0 }, VEC2) end
local function point(x, y)
    if y == nil then return vec2(x.x or x.width, x.y or x.height) end
    return vec2(x, y)
end
set(_G, { vec2_new = vec2, vec3_new = cc.vec3, vec4_new = cc.vec4 })
set(cc, { vec2 = point })

-- Methods

rename(cc.Director, {
    getRenderView = "getOpenGLView", setRenderView = "setOpenGLView",
    getGLView = "getOpenGLView", setGLView = "setOpenGLView",
    setStatsDisplay = "setDisplayStats", isStatsDisplay = "isDisplayStats",
})
rename(cc.GLView, { isGfxContextReady = "isOpenGLReady", getWindowSize = "getFrameSize" })
rename(cc.FileUtils, { createDirectories = "createDirectory", getPathExtension = "getFileExtension" })
rename(ccexp.TMXTiledMap, { getLayerCount = "getLayerNum" })
set(ccexp.TMXTiledMap, { getLayers = cc.Node.getChildren })
set(cc.Node, {
    getWorldPosition = function(node) return node:convertToWorldSpace(node:getAnchorPointInPoints()) end,
    setWorldPosition = function(node, position)
        local parent = node:getParent()
        return node:setPosition(parent and parent:convertToNodeSpace(position) or position)
    end,
})
set(cc.UserDefault, {
    getLargeIntForKey = cc.UserDefault.getDoubleForKey, setLargeIntForKey = cc.UserDefault.setDoubleForKey,
})
set(cc.TextureCache, { getWhiteTexture = function() return cc.Sprite:create():getTexture() end })
set(cc.utils, {
    gettime = function() return host.startTime + os.clock() end,
    getTimeInMilliseconds = function() return math.floor((host.startTime + os.clock()) * 1000) end,
})
set(_G, {
    version = function() return 501 end,
    AXLOG_WITH_LEVEL = function(_, format, ...)
        local values, taken = { ... }, 0
        print((tostring(format):gsub("{(%d*)}", function(place)
            taken = taken + 1
            return tostring(values[place == "" and taken or tonumber(place) + 1])
        end)))
    end,
})

decline("inert", "cc.Director", "setStatsAnchor setChildrenIndexerEnabled setRenderDefaults")
decline("inert", "cc.UserDefault", "setEncryptEnabled setFileName")
decline("inert", "cc.Sprite", "setAutoUpdatePS")
decline("missing", "cc.Director", "destroyInstance getNextScene isChildrenIndexerEnabled")
decline("missing", "cc.Node", [[hitTest applyMaskOnEnter initLayer resetChild setProgramStateWithRegistry
    updateProgramStateTexture setOnEnterTransitionDidFinishCallback setOnExitTransitionDidStartCallback]])
decline("missing", "cc.ProtectedNode", "getProtectedChildByName getProtectedChildren")
decline("missing", "cc.Scene", "fixedUpdate initPhysicsWorld")
decline("missing", "cc.Scheduler", "removeAllPendingActions runOnAxmolThread")
decline("missing", "cc.FileUtils", [[fullPathForDirectory getNativeWritableAbsolutePath getPathBaseName
    getPathBaseNameNoExtension getPathDirName writeBinaryToFile]])
decline("missing", "cc.utils", "base64Decode base64Encode captureNode getFileMD5Hash getStringMD5Hash")
decline("missing", "cc.Image", "flipRawData getPixelFormat premultiplyAlpha reversePremultipliedAlpha")
decline("missing", "cc.EventListenerMouse", "isSwallowMouse setSwallowMouse")
decline("missing", "cc.PhysicsBody", "setFixedUpdate")
decline("missing", "cc.PhysicsWorld", "getDebugDraw setSlopBias")
decline("missing", "cc.RenderTexture", "getRenderTarget isSharedRenderTarget saveToFileAsNonPMA")
decline("missing", "cc.SpriteFrame", "getName")
decline("missing", "cc.Sprite", "setAutoSize initWithImageData")
decline("missing", "cc.Label", "getTTFFaceSize setTTFFaceSize")
decline("missing", "cc.Camera", "applyZoom getFOV getZoom setFOV setFarPlane setNearPlane setZoom")
decline("missing", "cc.DrawNode", "drawColoredTriangle drawPie drawSolidStar drawSolidTriangle drawStar setIsConvex")
decline("missing", "cc.SpriteFrameCache", [[addSpriteFrameCapInset eraseFrame findFrame getSpriteFrameName
    removeUnusedSpriteSheets]])
decline("missing", "cc.Texture2D", "setPremultipliedAlpha updateWithImage updateWithSubData")
decline("missing", "ccexp.TMXTiledMap", "setTileAnimEnabled getMapInfo getTilesetInfo")
decline("missing", "ccexp.TMXLayer", "getAnimTileCoord getTileAnimManager hasTileAnimation")
decline("missing", "ccui.RichText", "getVerticalAlignment setString setVerticalAlignment")
decline("missing", "ccui.RichElementImage", "setId setScale setScaleX setScaleY")
decline("missing", "ccui.ScrollView", "getScrollDuration scrollToItem setScrollDuration")
decline("missing", "ccui.Widget", "isMouseEnabled isSwallowMouse setMouseEnabled setSwallowMouse")
decline("missing", "cc.ParticleSystem", [[addAnimationIndex addEmissionShape resimulate setAnimationDescriptor
    setEmissionShapes setEmitterAnimation setFixedFPS setHSV setHue setLifeAnimation setLoopAnimation setSpawnAngle
    setSpawnFadeIn setSpawnScaleIn setTimeScale simulate useHSV setAnimationIndicesAtlas setAnimationReverse
    setEmissionShape setHSVVar setHueVar setMultiAnimationRandom setSpawnAngleVar setSpawnFadeInVar setSpawnScaleInVar
    createCircleShape createConeShape createMaskShape createPointShape createRectShape createTorusShape]])

-- A DrawNode's lines are one pixel wide. Each call takes a thickness, and any other than 1 makes triangles.

local Pen = {}
for name in ("drawLine drawPoly drawSegment drawSolidPoly drawTriangle"):gmatch("%S+") do
    Pen[name] = cc.DrawNode[name]
end
local CLEAR = { r = 0, g = 0, b = 0, a = 0 }

local function inPoints(pixels) return pixels / cc.Director:getInstance():getContentScaleFactor() end

local function segment(node, from, to, color, thickness)
    if thickness > 1 then return Pen.drawSegment(node, from, to, inPoints(thickness / 2), color) end
    return thickness > 0 and Pen.drawLine(node, from, to, color) or node
end

local function edges(node, corners, count, closed, color, thickness)
    for i = 1, thickness <= 0 and 0 or closed and count or count - 1 do
        Pen.drawSegment(node, corners[i], corners[i % count + 1], inPoints(thickness), color)
    end
    return node
end

local function path(node, corners, count, closed, color, thickness)
    if (thickness or 1) == 1 then return Pen.drawPoly(node, corners, count, closed, color) end
    return edges(node, corners, count, closed, color, thickness)
end

local function turn(a, b, c) return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) end

---Fills a polygon that may be concave, by cutting off one ear after another.
local function fill(node, corners, count, color)
    local area, turnsLeft, turnsRight = 0, false, false
    for i = 1, count do
        local bend = turn(corners[i], corners[i % count + 1], corners[(i + 1) % count + 1])
        area = area + turn(corners[1], corners[i], corners[i % count + 1])
        turnsLeft, turnsRight = turnsLeft or bend > 0, turnsRight or bend < 0
    end
    if not (turnsLeft and turnsRight) then return Pen.drawSolidPoly(node, corners, count, color) end
    local left, at, misses = { unpack(corners, 1, count) }, 1, 0
    while #left > 2 and misses < #left do
        at = at % #left + 1
        local a, b, c = left[(at - 2) % #left + 1], left[at], left[at % #left + 1]
        local isEar = turn(a, b, c) * area >= 0
        for _, p in ipairs(left) do
            isEar = isEar and not (turn(a, b, p) * area > 0 and turn(b, c, p) * area > 0 and turn(c, a, p) * area >= 0)
        end
        misses = isEar and 0 or misses + 1
        if isEar then Pen.drawTriangle(node, a, table.remove(left, at), c, color) end
    end
    return node
end

local drawPolygon = cc.DrawNode.drawPolygon

local function polygon(node, corners, count, color, thickness, border)
    -- The bindings word the error.
    if type(corners) ~= "table" or type(count) ~= "number" or #corners < count or type(color) ~= "table" then
        return drawPolygon(node, corners, count, color, thickness, border)
    end
    if color.a > 0 then fill(node, corners, count, color) end
    if thickness == 1 then return drawPolygon(node, corners, count, CLEAR, inPoints(1), border or CLEAR) end
    return edges(node, corners, count, true, border or CLEAR, thickness or 0)
end

local function box(from, to) return { from, { x = to.x, y = from.y }, to, { x = from.x, y = to.y } } end

---For a curve, whose last argument may be a thickness.
local function curve(method, ...)
    local count = select("#", ...)
    local thickness = select(count, ...)
    if type(thickness) ~= "number" then return method(...) end
    if thickness ~= 1 then host.missing("a curve with a thickness in cc.DrawNode") end
    return method(unpack({ ... }, 1, count - 1))
end

wrap(cc.DrawNode, {
    create = function(method, class) return method(class, 1) end,
    drawCircle = function(method, node, ...)
        local center, radius, angle, count, hasSpoke, color, thickness, scaledColor, scaledThickness = ...
        local scaleX, scaleY = 1, 1
        if type(color) == "number" then
            scaleX, scaleY, color, thickness = color, thickness, scaledColor, scaledThickness
        end
        if (thickness or 1) == 1 then
            return method(node, center, radius, angle, count, hasSpoke, scaleX, scaleY, color)
        end
        local rim = {}
        for i = 0, count do
            local turned = angle + i / count * 2 * math.pi
            local x, y = scaleX * math.cos(turned), scaleY * math.sin(turned)
            rim[i + 1] = vec2(center.x + radius * x, center.y + radius * y)
        end
        rim[#rim + 1] = hasSpoke and center or nil
        return path(node, rim, #rim, false, color, thickness)
    end,
    drawQuadBezier = curve, drawCubicBezier = curve, drawCardinalSpline = curve, drawCatmullRom = curve,
})
set(cc.DrawNode, {
    drawPoly = path, drawPolygon = polygon, drawSolidPoly = polygon,
    drawLine = function(node, from, to, color, thickness) return segment(node, from, to, color, thickness or 1) end,
    drawSegment = function(node, from, to, thickness, color) return segment(node, from, to, color, thickness) end,
    drawSolidRect = function(node, from, to, ...) return polygon(node, box(from, to), 4, ...) end,
    drawRect = function(node, a, b, c, d, ...)
        if c.r then return path(node, box(a, b), 4, true, c, d) end
        return path(node, { a, b, c, d }, 4, true, ...)
    end,
})

if not isOwnProject then return end

-- Only a project that was written for Axmol sees its names for the classes, and its points.

local function ownName(name) return (name:gsub("%f[%w]cc(%l*%.)", function(rest)
    return (rest == "s." and "cc" or "ax") .. rest
end):gsub("^axexp%.TMX", "ax.FastTMX"):gsub("GLView", "RenderView")) end

local function oldName(name)
    return (tostring(name):gsub("^ax%.FastTMX", "ccexp.TMX"):gsub("^ax", "cc"):gsub("RenderView", "GLView"))
end

wrap(tolua, {
    type = function(method, value) return ownName(method(value)) end,
    iskindof = function(method, value, name) return method(value, oldName(name)) end,
})

set(cc, { p = point, size = point })
local function asPoint(method, ...) return point(method(...)) end
wrap(cc.Node, { getContentSize = asPoint })
wrap(cc.Director, { getWinSize = asPoint, getVisibleSize = asPoint, getWinSizeInPixels = asPoint })
wrap(cc.Texture2D, { getDefaultAlphaPixelFormat = function(method, ...) return newFormats[method(...)] end })

-- Axmol's command line copies its framework into a new project, and most repositories leave it out.
if not host.exists("src/axmol/init.lua") then
    local function nothing() return true end
    for name in ("Axmol Constants functions"):gmatch("%S+") do package.preload["axmol.core." .. name] = nothing end
    package.preload["axmol.init"] = function()
        for level, letter in ipairs({ "T", "D", "I", "W", "E" }) do
            rawset(_G, "AXLOG" .. letter, function(...) return _G.AXLOG_WITH_LEVEL(level - 1, ...) end)
        end
        local resolution = rawget(_G, "AX_DESIGN_RESOLUTION")
        if resolution and rawget(_G, "AX_USE_FRAMEWORK") then display.setAutoScale(resolution) end
        return host.library("framework")
    end
end
