-- With the depth test on, a sprite stands between the rows of a cc_vertexz layer.
local kit, stage, director = require("kit"), require("stage"), cc.Director:getInstance()
local scene = cc.Scene:create()
director:setDepthTest(true)
local m=kit.add(scene,"m",cc.TMXTiledMap:create("rows.tmx"),80.3,64.3)
kit.sprite(m,"w","red.png",144,96,1):setPositionZ(-4.5)
return scene
