-- Deep copies of a table whose keys are numbers, strings, booleans, tables and functions.
local function copy(value, seen)
    if type(value) ~= "table" then return value end
    if seen[value] then return seen[value] end
    local result = {}
    seen[value] = result
    for key, inner in pairs(value) do result[copy(key, seen)] = copy(inner, seen) end
    return result
end

local state = {}
for i = 1, 200 do
    state[i], state["slot" .. i], state[i + 0.5] = { i, name = "item" .. i, [true] = i }, i, -i
    state[{ id = i }], state[function() return i end] = state[i], i
end

local count = 0
for _ = 1, 1200 do
    local clone = copy(state, {})
    local key, value = next(clone)
    while key ~= nil do
        count = count + (type(value) == "number" and value or value[true])
        key, value = next(clone, key)
    end
end
print(count)
