-- What the rule tests build their scenes from.
local parts = {}

local made = 0

---Names a node and adds it, clear of the last few.
function parts.add(parent, name, node, localZ, globalZ)
    made = made + 1
    node:setName(name)
    node:setPosition(60 + made % 8 * 40, 100)
    parent:addChild(node, localZ or 0)
    node:setGlobalZOrder(globalZ or 0)
    return node
end

function parts.coin(parent, name, ...) return parts.add(parent, name, cc.Sprite:create("lab/coin.png"), ...) end

function parts.key(parent, name, ...) return parts.add(parent, name, cc.Sprite:create("lab/key.png"), ...) end

function parts.label(parent, name, ...)
    return parts.add(parent, name, cc.Label:createWithBMFont("lab/font-small.fnt", name), ...)
end

function parts.clip(parent, name, ...)
    local stencil = cc.Sprite:create("lab/disc.png")
    stencil:setName("stencil")
    return parts.add(parent, name, cc.ClippingNode:create(stencil), ...)
end

---Declares a test for each engine. Its body gets a scene that is running under that engine.
function parts.underBoth(name, body)
    for _, engine in ipairs({ "3.17", "3.2" }) do
        lab.test(name .. " (" .. engine .. ")", function(t) body(t, t:build(display.newScene, { engine = engine })) end)
    end
end

return parts
