-- Bouncing, rolling, sliding and riding, and the way out of an overlap.
local rig, p = require("rig"), cc.p
local put, box, ball = rig.put, rig.box, rig.ball
rig.world:setGravity(p(0, -500))
put("floor", cc.PhysicsBody:createEdgeSegment(p(-2000, 0), p(4000, 0), cc.PhysicsMaterial(1, 0.9, 0.7), 2), 0, 0)
put("bouncing", ball(10, 1, 0.8, 0.6), 0, 100):setVelocity(p(80, 0))
put("rolling", ball(10, 1, 0, 1), 600, 12):setVelocity(p(100, 0))
put("sliding", box(40, 20, 1, 0, 0.3), 1200, 12):setVelocity(p(200, 0))
put("tumbling", box(30, 20), 2000, 60):setAngularVelocity(2)
put("triangle", cc.PhysicsBody:createPolygon({ p(-20, -10), p(0, 25), p(22, -12) }), 2400, 60)
put("sunk", box(20, 20), 2600, 4)
rig.fix("ramp", box(400, 10, 1, 0, 0.3), 3200, 200):getNode():setRotation(20)
put("downhill", ball(10, 1, 0, 1), 3100, 270)
rig.fix("lift", box(100, 10, 1, 0, 1), -600, 50):setVelocity(p(30, 20))
put("rider", box(20, 20, 1, 0, 1), -600, 66)
for row = 0, 3 do
    for i = 0, 3 - row do put("pile", box(30, 30, 1, 0.1, 0.8), -1500 + i * 32 + row * 16, 20 + row * 32) end
end
return rig.scene
