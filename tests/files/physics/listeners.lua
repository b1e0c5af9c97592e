-- A one-way platform, a conveyor, and bullets of which one is removed inside its listener.
local rig, p = require("rig"), cc.p
local function heard(place, ...) return place(...):setContactTestBitmask(1) end
rig.world:setGravity(p(0, -200))
heard(rig.fix, "platform", rig.box(100, 10), 100, 100)
local jumper = heard(rig.put, "jumper", rig.ball(8, 1, 0, 0), 100, 60):setVelocity(p(0, 220))
heard(rig.fix, "belt", rig.box(300, 10, 1, 0, 1), 600, 100)
heard(rig.put, "crate", rig.box(20, 20, 1, 0, 1), 600, 120):setRotationEnable(false)
heard(rig.fix, "target", rig.box(20, 20), 1000, 100)
local bullet = heard(rig.fix, "bullet", rig.box(4, 4), 900, 100):setVelocity(p(300, 0))
heard(rig.fix, "arrow", rig.ball(2), 2900, 100):getNode():runAction(cc.MoveBy:create(1, p(150, 0)))
heard(rig.fix, "apple", rig.ball(10), 3000, 100)
rig.listen({
    BEGIN = function(contact)
        local a, data = contact:getShapeA(), contact:getContactData()
        rig.show(rig.frame, "begin", rig.name(a), rig.name(contact:getShapeB()), #data.points, data.normal.y)
        if a:getBody() == bullet then
            bullet:getNode():removeFromParent()
            rig.show(#rig.world:getAllBodies())
        end
        return a:getBody() ~= jumper or data.normal.y < 0
    end,
    PRESOLVE = function(contact, solve)
        if rig.name(contact:getShapeB()) == "belt" then solve:setSurfaceVelocity(p(30, 0)) end
        return true
    end,
    SEPARATE = function(contact) rig.show(rig.frame, "separate", rig.name(contact:getShapeB())) end,
})
return rig.scene
