-- A solution for each fix level, as an edit of the level's finished scene.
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

local function adopt(parent, node, localZ)
    local at = parent:convertToNodeSpace(node:getParent():convertToWorldSpace(cc.p(node:getPosition())))
    node:retain()
    node:removeFromParent()
    node:move(at.x, at.y):addTo(parent, localZ):release()
end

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

solutions["head-over-heels"] = function(scene)
    for _, heart in ipairs(named(scene, "heart[24]")) do heart:setLocalZOrder(-1) end
end

solutions["loose-change"] = function(scene)
    require("lab.kit").sheets("all")
    local files = "shield coin gem-red chest key star gem-blue sword potion-red gem-green wizard knight slime"
    for name in files:gmatch("%S+") do
        local loose = display.loadImage("lab/" .. name .. ".png")
        for _, sprite in ipairs(named(scene, ".+")) do
            if sprite:getTexture() == loose then sprite:setSpriteFrame(name .. ".png") end
        end
    end
end

solutions["old-habits"] = function(scene)
    for _, batch in ipairs(named(scene, "row%d")) do
        local layer = require("lab.kit").add(scene, batch:getName(), cc.Node:create(), batch:getPosition())
        for _, sprite in ipairs(batch:getChildren()) do adopt(layer, sprite, 0) end
        batch:removeFromParent()
    end
end

solutions["health-check"] = function(scene)
    for _, timer in ipairs(named(scene, "health%d")) do
        local bar = cc.Sprite:create("lab/fill-red.png", cc.rect(0, 0, 1.48 * timer:getPercentage(), 16))
        bar:setAnchorPoint(0, 0.5)
        require("lab.kit").add(scene, timer:getName(), bar, timer:getPositionX() - 74, timer:getPositionY(), 1)
        timer:removeFromParent()
    end
end

solutions["quest-log"] = function(scene)
    for localZ, pattern in ipairs({ "icon%d", "text%d" }) do
        for _, node in ipairs(named(scene, pattern)) do adopt(scene:getChildByName("list"), node, localZ) end
    end
end

return solutions
