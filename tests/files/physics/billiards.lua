-- Perfect bounces off walls, a brick and each other.
local rig, p = require("rig"), cc.p
rig.world:setGravity(p(0, 0))
rig.put("room", cc.PhysicsBody:createEdgeBox(cc.size(400, 300), cc.PhysicsMaterial(1, 1, 0), 3), 200, 150)
rig.put("light", rig.ball(12, 1, 1, 0), 50, 150):setVelocity(p(300, 20))
rig.put("heavy", rig.ball(12, 2, 1, 0), 200, 165)
rig.fix("brick", rig.box(60, 20, 1, 1, 0), 300, 240)
rig.put("small", rig.ball(5, 1, 1, 0), 280, 50):setVelocity(p(40, 400))
return rig.scene
