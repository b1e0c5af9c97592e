-- luacheck: globals fix

---@type table<cc.Node, table<cc.Node, cc.Node>> for each parent, the new nodes by the old ones that they follow
local newcomers = {}

---Hides a node, and gives its place and its children to another. It stays in the tree for the code that holds it.
---@param old cc.Node
---@param new cc.Node
---@param stage fix.Stage
local function replace(old, new, stage)
    local parent = old:getParent()
    fix.made[new] = stage.number
    fix.copyPose(new, old)
    new:setName(cc.Node.getName(old))
    parent:addChild(new, old:getLocalZOrder())
    new:setGlobalZOrder(old:getGlobalZOrder())
    for _, child in ipairs(old:getChildren()) do fix.reparent(child, new, child:getLocalZOrder()) end
    old:setVisible(false)

    if not newcomers[parent] then
        newcomers[parent] = {}
        table.insert(fix.afterwards, function()
            local follows, isPlaced = newcomers[parent], {}
            for _, child in ipairs(parent:getChildren()) do
                for _, node in ipairs({ child, follows[child] }) do
                    if not isPlaced[node] then parent:reorderChild(node, node:getLocalZOrder()) end
                    isPlaced[node] = true
                end
            end
            newcomers[parent] = nil
        end)
    end
    newcomers[parent][old] = new
end

function fix.edits.sprite(node, rule, stage)
    local sprite = cc.Sprite:create()
    fix.edits.frame(sprite, rule)
    replace(node, sprite, stage)
end

function fix.edits.unclip(clip, _, stage)
    replace(clip, cc.Node:create(), stage)
end

function fix.edits.scissor(clip, rule, stage)
    local area = rule.area
    replace(clip, cc.ClippingRectangleNode:create(cc.rect(area[1], area[2], area[3], area[4])), stage)
end
