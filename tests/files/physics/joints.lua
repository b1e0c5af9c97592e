-- A box on each kind of joint.
local rig, p, x = require("rig"), cc.p, 0
rig.world:setGravity(p(0, -300))
local function hang(kind, spin, ...)
    local hook, weight = rig.fix("hook", rig.ball(5), x, 300), rig.put(kind, rig.box(20, 20), x + 60, 280)
    local joint = cc["PhysicsJoint" .. kind]:construct(hook, weight, ...)
    rig.world:addJoint(joint)
    x = x + 500
    return weight:setAngularVelocity(spin), joint
end
hang("Pin", 0, p(x, 300))
hang("Pin", 0, p(0, -10), p(-30, 0))
hang("Distance", 0, p(0, 0), p(5, 5))
hang("Limit", 0, p(0, 0), p(0, 0), 30, 100)
hang("Spring", 0, p(0, 0), p(0, 0), 500, 20)
hang("Groove", 0, p(30, -10), p(150, -50), p(0, 0))
hang("Fixed", 0, p(x + 20, 300))
hang("RotarySpring", 3, 30000, 600)
hang("RotaryLimit", 5, -1, 4)
hang("Motor", 0, 2)
select(2, hang("Motor", 0, 2)):setMaxForce(2000)
local wheel = hang("Ratchet", 2, 0, 0.5)
rig.cues[40] = function() wheel:setAngularVelocity(-3) end
for i, ratio in ipairs({ 1, 2, -0.5 }) do
    local a, b = rig.put("driving", rig.box(20, 20), -500 * i, 0), rig.put("driven", rig.box(30, 30), 100 - 500 * i, 0)
    rig.world:addJoint(cc.PhysicsJointGear:construct(a:setAngularVelocity(3), b, 0, ratio))
end
return rig.scene
