-- The framework's helpers for a GLNode's draw handler.

gl.ARRAY_BUFFER, gl.STREAM_DRAW, gl.STATIC_DRAW, gl.DYNAMIC_DRAW = 0x8892, 0x88e0, 0x88e4, 0x88e8

---@return cc.GLNode
function gl.glNodeCreate() return cc.GLNode:create() end

---@param program integer|table
---@param name string
---@return integer
function gl.getUniformLocation(program, name) return gl._getUniformLocation(program, name) end

-- A buffer or a texture is its number, or a table that holds it.
for kind, field in pairs({ Buffer = "buffer_id", Texture = "texture_id" }) do
    local function number(object)
        while type(object) == "table" do object = object[field] end
        return object or 0
    end
    gl["create" .. kind] = function() return { [field] = gl["_create" .. kind]() } end
    gl["delete" .. kind] = function(object) gl["_delete" .. kind](number(object)) end
    gl["bind" .. kind] = function(target, object) gl["_bind" .. kind](target, number(object)) end
end

for name in ("Point Points Line Rect SolidRect Poly SolidPoly Circle SolidCircle QuadBezier CubicBezier Color4B")
    :gmatch("%S+") do
    _G["ccDraw" .. name] = cc.DrawPrimitives["draw" .. name]
end
_G.ccDrawColor4f, _G.ccPointSize = cc.DrawPrimitives.drawColor4F, cc.DrawPrimitives.setPointSize
