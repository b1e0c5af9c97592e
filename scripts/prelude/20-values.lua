-- The plain tables that engine calls take and return: points, sizes, rectangles, colours; and their maths.

---@alias cc.Point { x: number, y: number }
---@alias cc.Size { width: number, height: number }
---@alias cc.Rect { x: number, y: number, width: number, height: number }
---@alias cc.Color { r: number, g: number, b: number, a: number? }
---@alias cc.PhysicsMaterial { density: number, restitution: number, friction: number }

local min, max = math.min, math.max

---@param x number|cc.Point a coordinate, or a point to copy
---@param y? number
---@return cc.Point
function cc.p(x, y)
    if y then return { x = x, y = y } end
    return { x = x.x, y = x.y }
end
local point = cc.p

---@type fun(width: number, height: number): cc.Size
cc.size = function(width, height) return { width = width, height = height } end

---@type fun(x: number, y: number, width: number, height: number): cc.Rect
cc.rect = function(x, y, width, height) return { x = x, y = y, width = width, height = height } end

---@type fun(x: number, y: number): cc.Point
cc.vertex2F = point

---@type fun(u: number, v: number): { u: number, v: number }
cc.tex2F = function(u, v) return { u = u, v = v } end

---@type fun(x: number, y: number, z: number): { x: number, y: number, z: number }
cc.vec3 = function(x, y, z) return { x = x, y = y, z = z } end

---@type fun(x: number, y: number, z: number, w: number): { x: number, y: number, z: number, w: number }
cc.vec4 = function(x, y, z, w) return { x = x, y = y, z = z, w = w } end

---@type fun(src: integer, dst: integer): { src: integer, dst: integer }
cc.blendFunc = function(src, dst) return { src = src, dst = dst } end

---@type fun(density: number, restitution: number, friction: number): cc.PhysicsMaterial
cc.PhysicsMaterial = function(density, restitution, friction)
    return { density = density, restitution = restitution, friction = friction }
end

---`value`, held between two bounds that may come in either order.
---@type fun(value: number, a: number, b: number): number
cc.clampf = function(value, a, b) return max(min(a, b), min(value, max(a, b))) end

-- Colours

---Channels from 0 to 255.
---@type fun(r: number, g: number, b: number): cc.Color
cc.c3b = function(r, g, b) return { r = r, g = g, b = b } end

---Channels from 0 to 255.
---@type fun(r: number, g: number, b: number, a: number): cc.Color
cc.c4b = function(r, g, b, a) return { r = r, g = g, b = b, a = a } end

---Channels from 0 to 1.
---@type fun(r: number, g: number, b: number, a: number): cc.Color
cc.c4f = cc.c4b

cc.WHITE, cc.BLACK, cc.YELLOW = cc.c3b(255, 255, 255), cc.c3b(0, 0, 0), cc.c3b(255, 255, 0)
cc.RED, cc.GREEN, cc.BLUE = cc.c3b(255, 0, 0), cc.c3b(0, 255, 0), cc.c3b(0, 0, 255)

---A colour in another form. As in the engine, the channels count as running from 0 to 1 only if one has a fraction,
---alpha is judged apart from them, and a missing alpha is 255 in every form.
---@param color cc.Color
---@param form "3b"|"4b"|"4f"
---@return cc.Color
function cc.convertColor(color, form)
    if form ~= "3b" and form ~= "4b" and form ~= "4f" then
        error(("cc.convertColor: the form is 3b, 4b or 4f, not %s"):format(tostring(form)), 2)
    end
    local r, g, b, a = color.r, color.g, color.b, color.a or 255
    local unit = max(r, g, b) <= 1 and r % 1 + g % 1 + b % 1 > 0
    local unitAlpha = a <= 1 or a % 1 > 0
    if form == "4f" then
        local full = unit and 1 or 255
        return cc.c4f(r / full, g / full, b / full, (unitAlpha or not color.a) and a or a / 255)
    end
    if unit then r, g, b = math.ceil(r * 255), math.ceil(g * 255), math.ceil(b * 255) end
    if form == "3b" then return cc.c3b(r, g, b) end
    return cc.c4b(r, g, b, unitAlpha and a * 255 or a)
end

-- Points. Angles are in radians, anticlockwise.

---@type fun(a: cc.Point, b: cc.Point): cc.Point
cc.pAdd = function(a, b) return point(a.x + b.x, a.y + b.y) end

---@type fun(a: cc.Point, b: cc.Point): cc.Point
cc.pSub = function(a, b) return point(a.x - b.x, a.y - b.y) end

---@type fun(p: cc.Point, factor: number): cc.Point
cc.pMul = function(p, factor) return point(p.x * factor, p.y * factor) end

---@type fun(a: cc.Point, b: cc.Point): number
cc.pDot = function(a, b) return a.x * b.x + a.y * b.y end

---@type fun(a: cc.Point, b: cc.Point): number
cc.pCross = function(a, b) return a.x * b.y - a.y * b.x end

---The point a share `t` of the way from `a` to `b`.
---@type fun(a: cc.Point, b: cc.Point, t: number): cc.Point
cc.pLerp = function(a, b, t) return point(a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t) end

---@type fun(a: cc.Point, b: cc.Point): cc.Point
cc.pMidpoint = function(a, b) return cc.pLerp(a, b, 0.5) end

---@type fun(p: cc.Point): number
cc.pLengthSQ = function(p) return p.x ^ 2 + p.y ^ 2 end

---@type fun(p: cc.Point): number
cc.pGetLength = function(p) return math.sqrt(cc.pLengthSQ(p)) end

---@type fun(a: cc.Point, b: cc.Point): number
cc.pDistanceSQ = function(a, b) return (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 end

---@type fun(a: cc.Point, b: cc.Point): number
cc.pGetDistance = function(a, b) return math.sqrt(cc.pDistanceSQ(a, b)) end

---`p` at length 1. The zero vector gives (1, 0).
---@type fun(p: cc.Point): cc.Point
cc.pNormalize = function(p)
    local length = cc.pGetLength(p)
    return length > 0 and point(p.x / length, p.y / length) or point(1, 0)
end

---@type fun(angle: number): cc.Point
cc.pForAngle = function(angle) return point(math.cos(angle), math.sin(angle)) end

---@type fun(p: cc.Point): number
cc.pToAngleSelf = function(p) return math.atan2(p.y, p.x) end

---The turn from `a`'s direction to `b`'s.
---@type fun(a: cc.Point, b: cc.Point): number
cc.pGetAngle = function(a, b)
    a, b = cc.pNormalize(a), cc.pNormalize(b)
    return math.atan2(cc.pCross(a, b), cc.pDot(a, b))
end

---`p` turned a quarter anticlockwise.
---@type fun(p: cc.Point): cc.Point
cc.pPerp = function(p) return point(-p.y, p.x) end

---`p` turned a quarter clockwise.
---@type fun(p: cc.Point): cc.Point
cc.RPerp = function(p) return point(p.y, -p.x) end

---The product of `a` and `b` as complex numbers.
---@type fun(a: cc.Point, b: cc.Point): cc.Point
cc.pRotate = function(a, b) return cc.pAdd(cc.pMul(a, b.x), cc.pMul(cc.pPerp(a), b.y)) end

---@type fun(p: cc.Point, pivot: cc.Point, angle: number): cc.Point
cc.pRotateByAngle = function(p, pivot, angle)
    local x, y, cos, sin = p.x - pivot.x, p.y - pivot.y, math.cos(angle), math.sin(angle)
    return point(pivot.x + (x * cos - y * sin), pivot.y + (x * sin + y * cos))
end

---@type fun(p: cc.Point, onto: cc.Point): cc.Point
cc.pProject = function(p, onto) return cc.pMul(onto, cc.pDot(p, onto) / cc.pLengthSQ(onto)) end

---@type fun(p: cc.Point, low: cc.Point, high: cc.Point): cc.Point
cc.pGetClampPoint = function(p, low, high)
    return point(cc.clampf(p.x, low.x, high.x), cc.clampf(p.y, low.y, high.y))
end

---@type fun(size: cc.Size): cc.Point
cc.pFromSize = function(size) return point(size.width, size.height) end

---@type fun(a: cc.Point, b: cc.Point, tolerance: number): boolean
cc.pFuzzyEqual = function(a, b, tolerance) return max(math.abs(a.x - b.x), math.abs(a.y - b.y)) <= tolerance end

---Whether lines AB and CD cross, and how far along each, where 0 is its first point and 1 its second.
---@type fun(a: cc.Point, b: cc.Point, c: cc.Point, d: cc.Point): boolean, number, number
cc.pIsLineIntersect = function(a, b, c, d)
    local ab, cd, ac = cc.pSub(b, a), cc.pSub(d, c), cc.pSub(c, a)
    local area = cc.pCross(ab, cd)
    if area == 0 then return false, 0, 0 end
    return true, cc.pCross(ac, cd) / area, cc.pCross(ac, ab) / area
end

---@type fun(a: cc.Point, b: cc.Point, c: cc.Point, d: cc.Point): boolean
cc.pIsSegmentIntersect = function(a, b, c, d)
    local cross, s, t = cc.pIsLineIntersect(a, b, c, d)
    return cross and min(s, t) >= 0 and max(s, t) <= 1
end

---Where lines AB and CD cross; the origin if they do not.
---@type fun(a: cc.Point, b: cc.Point, c: cc.Point, d: cc.Point): cc.Point
cc.pGetIntersectPoint = function(a, b, c, d)
    local cross, s = cc.pIsLineIntersect(a, b, c, d)
    return cross and cc.pLerp(a, b, s) or point(0, 0)
end

-- Rectangles. Their edges count as inside.

---@param start "x"|"y"
---@param extent "width"|"height"
---@param share number
---@return fun(rect: cc.Rect): number
local function along(start, extent, share)
    return function(rect) return rect[start] + rect[extent] * share end
end

local right, top = along("x", "width", 1), along("y", "height", 1)
cc.rectGetMinX, cc.rectGetMidX, cc.rectGetMaxX = along("x", "width", 0), along("x", "width", 0.5), right
cc.rectGetMinY, cc.rectGetMidY, cc.rectGetMaxY = along("y", "height", 0), along("y", "height", 0.5), top

---The rectangle whose near edges `near` picks from `a` and `b`, and whose far edges `far` picks.
---@type fun(a: cc.Rect, b: cc.Rect, near: function, far: function): cc.Rect
local combine = function(a, b, near, far)
    local x, y = near(a.x, b.x), near(a.y, b.y)
    return cc.rect(x, y, far(right(a), right(b)) - x, far(top(a), top(b)) - y)
end

---@type fun(a: cc.Rect, b: cc.Rect): cc.Rect
cc.rectUnion = function(a, b) return combine(a, b, min, max) end

---The overlap, whose width or height is negative if there is none.
---@type fun(a: cc.Rect, b: cc.Rect): cc.Rect
cc.rectIntersection = function(a, b) return combine(a, b, max, min) end

---@type fun(a: cc.Rect, b: cc.Rect): boolean
cc.rectIntersectsRect = function(a, b)
    return a.x <= right(b) and b.x <= right(a) and a.y <= top(b) and b.y <= top(a)
end

---@type fun(rect: cc.Rect, p: cc.Point): boolean
cc.rectContainsPoint = function(rect, p)
    return rect.x <= p.x and p.x <= right(rect) and rect.y <= p.y and p.y <= top(rect)
end
