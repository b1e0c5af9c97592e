-- luacheck: globals fix

-- Shows a frame of the new sheet, and keeps the sprite's size.
function fix.edits.frame(sprite, rule)
    cc.SpriteFrameCache:getInstance():addSpriteFrames(rule.sheet)
    local size = sprite:getContentSize()
    sprite:setSpriteFrame(rule.frame)
    sprite:setContentSize(size)
    if rule.blend then sprite:setBlendFunc({ src = rule.blend[1], dst = rule.blend[2] }) end
end

-- Uses a bitmap font on the new sheet. Colours and effects are painted into its letters.
function fix.edits.font(label, rule)
    label:disableEffect(cc.LabelEffect.SHADOW)
    label:setBMFontFilePath(rule.font, cc.p(0, 0), rule.size or 0)
    label:setLineHeight(rule.lineHeight)
end
