-- The Z orders of each level's solution, as an edit of the level's finished scene.
local solutions = {}

---The nodes whose names match a pattern, whole, in tree order.
local function named(node, pattern, found)
    found = found or {}
    if node:getName():find("^" .. pattern .. "$") then found[#found + 1] = node end
    for _, child in ipairs(node:getChildren()) do named(child, pattern, found) end
    return found
end

---Calls a setter with 1 on the nodes of the first layer, with 2 on those of the second, and so on.
local function layered(setter, ...)
    local layers = { ... }
    return function(scene)
        for z, patterns in ipairs(layers) do
            for pattern in patterns:gmatch("%S+") do
                for _, node in ipairs(named(scene, pattern .. "%d*")) do node[setter](node, z) end
            end
        end
    end
end

local function locally(...) return layered("setLocalZOrder", ...) end
local function globally(...) return layered("setGlobalZOrder", ...) end

solutions["tidy-bag"] = locally("item")
solutions["signposts"] = globally("sign", "caption")
solutions["all-that-glitters"] = locally("glow", "treasure", "spark")
solutions["cool-down"] = locally("timer", "badge", "key")
solutions["hall-of-fame"] = globally("face", "name", "rank score title")
solutions["shuffled-deck"] = globally("", "gem", "coin")
solutions["zero-crossing"] = globally("scenery", "knight archer goblin", "plate icon", "number")
solutions["party-portraits"] = locally("knight wizard archer ring", "name")
solutions["hands-off"] = globally("treasure shield gift", "title")
solutions["tight-hand"] = globally("archer wizard knight goblin slime", "power")
solutions["grand-bazaar"] =
    globally("glow", "goods coin icon", "badge", "greeting amount discount price", "title", "merchant")
solutions["goblin-parade"] = globally("goblin", "loot", "heart", "tree")
solutions["behind-the-dialog"] = globally("item", "count")
solutions["long-list"] = globally("face", "name")

solutions["head-over-heels"] = function(scene)
    for _, heart in ipairs(named(scene, "heart[24]")) do heart:setLocalZOrder(-1) end
end

solutions["blank-card"] = function(scene) named(scene, "wizard")[1]:setGlobalZOrder(6) end

return solutions
