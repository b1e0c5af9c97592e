-- Inheritance, method calls, operators and short-lived objects.
local function define(parent)
    local methods = setmetatable({}, parent)
    methods.__index = methods
    return methods
end

local Vector = define()
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector:scaled(factor) return vector(self.x * factor, self.y * factor) end

local Body = define()
function Body:step(dt) return self:moveBy(self.speed:scaled(dt)) end
function Body:moveBy(offset) self.position = self.position + offset end

local Ball = define(Body)
function Ball:step(dt)
    if self.position.y < 0 then self.speed = vector(self.speed.x, math.abs(self.speed.y)) end
    return Body.step(self, dt)
end

local bodies = {}
for i = 1, 1000 do
    bodies[i] = setmetatable({ position = vector(i, i), speed = vector(1, -i % 7 - 3) }, i % 2 == 0 and Ball or Body)
end
for _ = 1, 3000 do
    for _, body in ipairs(bodies) do body:step(0.25) end
end
print(bodies[1].position.x, bodies[2].position.y, bodies[1000].position.y)
