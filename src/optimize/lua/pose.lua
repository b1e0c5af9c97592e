-- luacheck: globals fix

---Gives a node all that another's children inherit from it.
---@param node cc.Node
---@param model cc.Node
function fix.copyPose(node, model)
    node:setContentSize(model:getContentSize())
    node:setAnchorPoint(model:getAnchorPoint())
    node:setIgnoreAnchorPointForPosition(model:isIgnoreAnchorPointForPosition())
    node:setPosition(model:getPosition())
    node:setScale(model:getScaleX(), model:getScaleY())
    node:setRotationSkewX(model:getRotationSkewX())
    node:setRotationSkewY(model:getRotationSkewY())
    node:setSkewX(model:getSkewX())
    node:setSkewY(model:getSkewY())
    node:setCascadeColorEnabled(model:isCascadeColorEnabled())
    node:setCascadeOpacityEnabled(model:isCascadeOpacityEnabled())
    node:setColor(model:getColor())
    node:setOpacity(model:getOpacity())
end

---@param node cc.Node
---@param parent cc.Node
---@param z integer
function fix.reparent(node, parent, z)
    local old = node:getParent()
    node:retain()
    if tolua.iskindof(old, "ccui.Button") and old:getTitleRenderer() == node then
        old:removeProtectedChild(node, false)
    else
        node:removeFromParent(false)
    end
    parent:addChild(node, z)
    node:release()
end
