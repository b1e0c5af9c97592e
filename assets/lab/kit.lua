-- Shorthands for puzzle levels, as `require("lab.kit")`. It is plain cocos2d-x Lua.
local kit = {}

---Loads sheets from lab/, such as "ui". A frame's name belongs to the sheet that was loaded first.
---@param ... string
function kit.sheets(...)
    for _, name in ipairs({ ... }) do cc.SpriteFrameCache:getInstance():addSpriteFrames("lab/" .. name .. ".plist") end
end

---Names a node, places it and adds it to its parent.
---@generic T: cc.Node
---@param parent cc.Node
---@param name string
---@param node T
---@param x number
---@param y number
---@param localZ? integer
---@return T
function kit.add(parent, name, node, x, y, localZ)
    node:setName(name)
    node:setPosition(x, y)
    parent:addChild(node, localZ or 0)
    return node
end

---@param parent cc.Node
---@param name string
---@param picture string a file, or "#" and the name of a frame
---@param ... number x, y and local Z
---@return cc.Sprite
function kit.sprite(parent, name, picture, ...) return kit.add(parent, name, display.newSprite(picture), ...) end

---Adds a label in the small bitmap font.
---@param parent cc.Node
---@param name string
---@param text string
---@param ... number x, y and local Z
---@return cc.Label
function kit.text(parent, name, text, ...)
    return kit.add(parent, name, cc.Label:createWithBMFont("lab/font-small.fnt", text), ...)
end

---Adds a label in the large bitmap font, which is another texture.
---@param parent cc.Node
---@param name string
---@param text string
---@param ... number x, y and local Z
---@return cc.Label
function kit.title(parent, name, text, ...)
    return kit.add(parent, name, cc.Label:createWithBMFont("lab/font-large.fnt", text), ...)
end

---Makes a node swallow the touches that land on it.
---@generic T: cc.Node
---@param node T
---@return T
function kit.touchable(node)
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:setSwallowTouches(true)
    listener:registerScriptHandler(function(touch)
        local size, at = node:getContentSize(), node:convertToNodeSpace(touch:getLocation())
        local isHit = cc.rectContainsPoint(cc.rect(0, 0, size.width, size.height), at)
        if isHit then print("touched " .. node:getName()) end
        return isHit
    end, cc.Handler.EVENT_TOUCH_BEGAN)
    node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, node)
    return node
end

return kit
