-- Short and long tail recursion, and a state machine of methods.
local function gcd(a, b)
    if b == 0 then return a end
    return gcd(b, a % b)
end

local function count(n, sum)
    if n == 0 then return sum end
    return count(n - 1, sum + n % 7)
end

local guard = { steps = 0, alarms = 0 }
function guard:patrol()
    self.steps = self.steps + 1
    if self.steps % 5 == 0 then return self:chase() end
    return self:rest()
end
function guard:chase()
    self.alarms = self.alarms + 1
    return self:rest()
end
function guard:rest()
    if self.steps >= 1e7 then return self.alarms end
    return self:patrol()
end

local sum = 0
for i = 1, 500000 do sum = sum + gcd(i, 360360) end
print(sum, count(1e7, 0), guard:patrol())
