-- A cache of assets by path: filled, searched, walked, and asked whether it is empty.
local function isEmpty(t) return next(t) == nil end
local function firstKey(t) for key in pairs(t) do return key end end -- luacheck: ignore 512

local total = 0
for round = 1, 4 do
    local cache = {}
    for i = 1, 40000 do cache[("res/images/characters/hero_%05d/idle.png"):format(i)] = i + round end
    for _ = 1, 20 do
        for path, size in pairs(cache) do total = total + size + #path end
    end
    for i = 1, 40000 do
        if cache[("res/images/characters/hero_%05d/idle.png"):format(i * 2)] then total = total + 1 end
        if not isEmpty(cache) and firstKey(cache) then total = total + 1 end
    end
end
print(total)
