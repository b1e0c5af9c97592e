-- A scene with physics, which prints where its dynamic bodies are at frames 30, 90 and 200.
local scene = cc.Scene:createWithPhysics()
local rig, nodes = { scene = scene, world = scene:getPhysicsWorld(), frame = 1, cues = {} }, {}

function rig.show(...)
    local words = { ... }
    for i = 1, select("#", ...) do
        words[i] = type(words[i]) == "number" and ("%.2f"):format(words[i]) or tostring(words[i])
    end
    print(table.concat(words, " "))
end

function rig.put(name, body, x, y, parent, node)
    node = node or cc.Node:create()
    node:setName(name)
    node:setPosition(x, y)
    node:setPhysicsBody(body)
    table.insert(nodes, node);
    (parent or scene):addChild(node)
    return body
end

function rig.fix(name, body, x, y) return rig.put(name, body:setDynamic(false), x, y) end

function rig.box(width, height, ...)
    return cc.PhysicsBody:createBox(cc.size(width, height), ... and cc.PhysicsMaterial(...) or
        cc.PHYSICSBODY_MATERIAL_DEFAULT)
end

function rig.ball(radius, ...)
    return cc.PhysicsBody:createCircle(radius, ... and cc.PhysicsMaterial(...) or cc.PHYSICSBODY_MATERIAL_DEFAULT)
end

function rig.name(shape)
    local node = shape:getBody():getNode()
    return node and node:getName() or "gone"
end

function rig.listen(handlers, listener)
    listener = listener or cc.EventListenerPhysicsContact:create()
    for phase, handler in pairs(handlers) do
        listener:registerScriptHandler(handler, cc.Handler["EVENT_PHYSICS_CONTACT_" .. phase])
    end
    scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
end

scene:scheduleUpdateWithPriorityLua(function()
    rig.frame = rig.frame + 1
    if rig.cues[rig.frame] then rig.cues[rig.frame]() end
    for _, node in ipairs((rig.frame == 30 or rig.frame == 90 or rig.frame == 200) and nodes or {}) do
        if not tolua.isnull(node) and node:getPhysicsBody():isDynamic() then
            rig.show(node:getName(), node:getPositionX(), node:getPositionY(), node:getRotation())
        end
    end
end, 1)

return rig
