-- Bodies under moved, turned and scaled parents, and the world's ways of stepping.
local rig, p = require("rig"), cc.p
local scene, world = rig.scene, rig.world
local layer = cc.Node:create():setScale(2):setRotation(30):setPosition(100, 50)
scene:addChild(layer)
layer:runAction(cc.MoveBy:create(1, p(50, 0)))
local child = rig.put("child", rig.box(10, 20), 20, 30, layer):setAngularVelocity(1)
local turned = cc.Node:create():setContentSize(cc.size(40, 20)):setRotation(25)
rig.put("turned", rig.box(40, 20), 300, 200, scene, turned):setAngularVelocity(1)
local offset = rig.put("offset", rig.ball(5), 400, 200):setPositionOffset(p(10, 5)):setAngularDamping(1)
offset:applyImpulse(p(50, 0), p(0, 4))
rig.put("carried", rig.ball(3), 50, 0, offset:getNode()):setGravityEnable(false)
rig.cues[10] = function()
    rig.show(child:getMass(), child:getMoment(), child:getPosition().x, child:getRotation())
    offset:applyForce(p(500, 0), p(1, 1))
    child:applyTorque(9000)
end
rig.cues[40] = function() world:setSpeed(2):setSubsteps(3) end
rig.cues[60] = function() world:setSubsteps(1):setUpdateRate(4):getScene():setPosition(5, 5) end
rig.cues[100] = function() world:setFixedUpdateRate(45) offset:setEnabled(false) end
rig.cues[150] = function() offset:setEnabled(true) world:setAutoStep(false):step(0.5) end
return scene
