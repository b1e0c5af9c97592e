-- Makes and calls closures, some under `pcall` and `xpcall`.
local function counter(step)
    local count = 0
    return function()
        count = count + step
        return count
    end
end

local function compose(f, g) return function(...) return f(g(...)) end end
local function double(x) return x * 2 end

local sum = 0
for i = 1, 600000 do
    local tick = compose(double, counter(i % 5))
    sum = sum + tick() + select(2, pcall(tick)) + select(2, xpcall(tick, function() return i end))
end
print(sum)
