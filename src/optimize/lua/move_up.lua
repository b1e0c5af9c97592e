-- luacheck: globals fix

---@type table<cc.Node, boolean> on this frame
local isLaidOut = {}
table.insert(fix.always, function() isLaidOut = {} end)

---A Layout places its children only when it is drawn, which is too late to copy them.
---@param node? cc.Node
local function layOut(node)
    if not node or isLaidOut[node] then return end
    isLaidOut[node] = true
    layOut(node:getParent())
    if tolua.iskindof(node, "ccui.ListView") then
        node:doLayout() -- to force it would scroll the list back
    elseif tolua.iskindof(node, "ccui.Layout") then
        node:forceDoLayout()
    end
end

-- Unsafe: moves a node up the tree, under plain nodes that stand in for the parents that it leaves.
-- Unless they `follow`, code that moves, hides or removes an old parent no longer reaches the node.
function fix.edits.moveUp(node, rule, stage)
    local left = { stage.parents[node] }
    for level = 1, rule.levels do left[level + 1] = stage.parents[left[level]] end
    local parent, z = table.remove(left), rule.z
    layOut(left[1]:getParent())
    for level = #left, 1, -1 do
        local standIn, model = cc.Node:create(), left[level]
        local function follow()
            if tolua.isnull(standIn) then return end
            local isThere = not tolua.isnull(model) and model:isRunning()
            standIn:setVisible(isThere and model:isVisible())
            if isThere then fix.copyPose(standIn, model) end
        end
        follow()
        if rule.follow then table.insert(fix.always, follow) end
        fix.made[standIn] = stage.number
        parent:addChild(standIn, z)
        parent, z = standIn, 0
    end
    fix.reparent(node, parent, 0)
end
