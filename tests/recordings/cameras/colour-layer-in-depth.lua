-- A LayerColor is moved by its Z twice.
local kit, stage, director = require("kit"), require("stage"), cc.Director:getInstance()
local scene = cc.Scene:create()
local n = {scene}
local function eye()
return scene:getDefaultCamera() end
n[2] = kit.add(n[1],"l2",cc.LayerColor:create(cc.c4b(200,90,40,200),60,40),296.3,190.3)
n[3] =
kit.sprite(n[1],"s3","blue.png",146.3,142.3)
n[4] = kit.add(n[3],"g4",cc.NodeGrid:create(),33.3,43.3)
n[5] = kit.add(n[4],"l5",cc.LayerColor:create(cc.c4b(200,90,40,200),60,40),-33.7,44.3)
n[6] = kit.add(n[1],"g6",cc.NodeGrid:create(),264.3,149.3)
n[3]:setScale(1.2)
n[4]:runAction(cc.OrbitCamera:create(0.3,1,0,0,166,73,0))
n[2]:setPositionZ(-23.3)
n[4]:setSkewX(-15)
n[4]:setPosition(55.3,122.3)
n[4]:runAction(cc.MoveBy:create(0.3,cc.vec3(-27,9,-5)))
eye():setPosition(eye():getPositionX()+4,eye():getPositionY()+-1)
stage.cues(scene, {[4]=function() n[2]:setRotation3D(cc.vec3(-6,-45,-27)) n[5]:setPositionZ(29.3) n[5]:setPosition(62.3,111.3) end})
return scene
