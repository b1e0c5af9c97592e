-- A fast tile layer multiplies the size of its culling rectangle by the content scale.
local kit = require("kit")
local scene = cc.Scene:create()

cc.Director:getInstance():setContentScaleFactor(2)
kit.add(scene, "near", ccexp.TMXTiledMap:create("map.tmx"), 700, 0)
kit.add(scene, "far", ccexp.TMXTiledMap:create("map.tmx"), 1200, 0)

return scene
