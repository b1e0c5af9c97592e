-- Tasks that wait, and generators that feed each other.
local function range(count)
    return coroutine.wrap(function() for i = 1, count do coroutine.yield(i) end end)
end

local function odd(numbers)
    return coroutine.wrap(function()
        for number in numbers do
            if number % 2 == 1 then coroutine.yield(number) end
        end
    end)
end

local sum, tasks = 0, {}
for i = 1, 1000 do
    tasks[i] = coroutine.create(function()
        while true do
            for number in odd(range(i % 20)) do sum = sum + number * coroutine.yield() end
            coroutine.yield()
        end
    end)
end
for frame = 1, 700 do
    for _, task in ipairs(tasks) do assert(coroutine.resume(task, frame % 3)) end
end
print(sum)
