-- Stands in for `cocos.init` in a game that does not carry the engine's Lua framework. The prelude has the rest.
local resolution = rawget(_G, "CC_DESIGN_RESOLUTION")
if resolution then display.setAutoScale(resolution) end

cc.exports = _G

function _G.__G__TRACKBACK__(message) return message end
