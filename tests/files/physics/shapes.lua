-- What each kind of shape says of itself, and what it does to its body's mass.
local rig, p = require("rig"), cc.p
local show, material = rig.show, cc.PhysicsMaterial(1, 0, 1)
local points = { p(0, 0), p(0, 30), p(10, 15), p(40, 30), p(30, -5) }
local box = cc.PhysicsShapeBox:create(cc.size(40, 20), material, p(5, 6), 2)
for _, shape in ipairs({
    box, cc.PhysicsShapeCircle:create(7, material, p(1, 2)), cc.PhysicsShapePolygon:create(points, material, p(1, 1)),
    cc.PhysicsShapeEdgeBox:create(cc.size(10, 20)), cc.PhysicsShapeEdgeChain:create(points),
    cc.PhysicsShapeEdgePolygon:create(points), cc.PhysicsShapeEdgeSegment:create(p(1, 2), p(5, 8)),
}) do
    show(tolua.type(shape), shape:getType(), shape:getArea(), math.min(shape:getMass(), 1e9),
        math.min(shape:getMoment(), 1e9), shape:getCenter().x, shape:getOffset().y, shape:getFriction())
    for _, point in ipairs(shape.getPoints and shape:getPoints() or {}) do show(point.x, point.y) end
end
show(box:getSize().width, cc.PhysicsShapePolygon:calculateArea(points), cc.PhysicsShapeCircle:calculateMoment(2, 3))
local body = rig.put("body", cc.PhysicsBody:create(), 100, 100):setGravityEnable(false)
show(body:getMass(), body:getMoment(), body:getNode():getComponent("PhysicsBody") == body)
body:addShape(box):setDensity(3)
show(body:getMass(), body:getMoment(), body:setCategoryBitmask(0xFFFFFFFF):getCategoryBitmask())
show(rig.put("point", rig.box(0, 0), 0, 300):getMass())
rig.cues[3] = function()
    show(box:containsPoint(p(110, 110)), box:containsPoint(p(0, 0)))
    for _, x in ipairs({ 0, 104 }) do
        rig.world:rayCast(function(_, hit) show(hit.fraction * 100, hit.contact.x, hit.normal.x, hit.normal.y) end,
            p(x, 100), p(200, 110))
    end
    body:getNode():setScale(-2, 1)
end
rig.cues[5] = function() show(box:getArea(), body:getMass(), body:removeAllShapes():getMass()) end
return rig.scene
