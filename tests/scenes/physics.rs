//! Bodies, joints and contacts. Each scene in `tests/files/physics` has beside it what cocos2d-x 3.17.2 printed.

use batchlab_test_support::{Project, assert_mentions, pixel, repository};

/// In points or degrees.
const TOLERANCE: f64 = 0.25;

fn read(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/files/physics").join(name)).unwrap()
}

fn rigged(code: &str) -> Project {
    Project::new(format!("local rig, p = require('rig'), cc.p; {code}\nreturn rig.scene"))
        .with("rig.lua", read("rig.lua"))
}

#[test]
fn scenes_print_what_the_engine_printed() {
    for name in ["surfaces", "billiards", "joints", "nodes", "shapes", "listeners"] {
        let ours = Project::new(read(&format!("{name}.lua"))).with("rig.lua", read("rig.lua")).output(200);
        let recorded = read(&format!("{name}.txt"));
        assert_eq!(ours.len(), recorded.lines().count(), "{name}: {ours:#?}");
        for (ours, recorded) in ours.iter().zip(recorded.lines()) {
            let agree = |(ours, recorded): (&str, &str)| match (ours.parse::<f64>(), recorded.parse::<f64>()) {
                (Ok(ours), Ok(recorded)) => (ours - recorded).abs() <= TOLERANCE,
                _ => ours == recorded,
            };
            assert!(ours.split(' ').zip(recorded.split(' ')).all(agree), "{name}: {ours}, recorded {recorded}");
        }
    }
}

#[test]
fn a_heap_falls_the_same_way_on_every_run() {
    let heap = rigged(
        "rig.put('room', cc.PhysicsBody:createEdgeBox(cc.size(100, 400)), 0, 0)
         for i = 1, 40 do
             local body = i % 2 == 0 and rig.box(14, 9) or rig.ball(6)
             rig.put('part', body, math.random(-40, 40), math.random(-190, -100))
             rig.cues[i + 40] = function() if i % 3 == 0 then body:getNode():removeFromParent() end end
         end",
    );
    let first = heap.output(90);
    assert_eq!(first.len(), 40 + 27);
    assert_eq!(heap.output(90), first);
}

#[test]
fn listeners_hear_only_of_their_own_bodies_shapes_or_group() {
    let code = "local bodies = {}
        for i, name in ipairs({ 'a', 'b', 'c', 'd' }) do
            bodies[name] = rig.fix(name, rig.ball(6), i * 10, 0):setContactTestBitmask(1)
        end
        bodies.d:setGroup(7)
        local function hear(word, listener) rig.listen({ BEGIN = function(contact)
            local names = { rig.name(contact:getShapeA()), rig.name(contact:getShapeB()) }
            table.sort(names)
            print(word, table.concat(names))
        end }, listener) end
        hear('bodies', cc.EventListenerPhysicsContactWithBodies:create(bodies.b, bodies.a))
        hear('shapes', cc.EventListenerPhysicsContactWithShapes:create(bodies.b:getFirstShape(), bodies.c:getShape(0)))
        hear('group', cc.EventListenerPhysicsContactWithGroup:create(7))";
    assert_eq!(rigged(code).output(3), ["bodies\tab", "shapes\tbc", "group\tcd"]);
}

#[test]
fn a_body_keeps_its_fields_while_only_its_node_holds_it() {
    let code = "local node = rig.put('coin', rig.ball(5), 0, 0):getNode()
        node:getPhysicsBody().worth = 5
        for _ = 1, 1000 do rig.ball(1).worth = 1 end
        collectgarbage()
        print(node:getPhysicsBody().worth, node:removeComponent('PhysicsBody'), node:getPhysicsBody())";
    assert_eq!(rigged(code).output(1), ["5\ttrue\tnil"]);
}

#[test]
fn a_body_of_infinite_moment_does_not_turn() {
    let code = "local body = cc.PhysicsBody:createCircle(9)
        body:setMoment(PHYSICS_INFINITY)
        local node = cc.Node:create(); node:setPhysicsBody(body); rig.scene:addChild(node)
        node:scheduleUpdateWithPriorityLua(function()
            body:applyImpulse(p(99, 0), p(0, 9))
            print(math.abs(body:getAngularVelocity()) < 1e-9)
        end, 0)";
    assert_eq!(rigged(code).output(3), ["true", "true"]);
}

#[test]
fn debug_drawing_shows_shapes_where_their_bodies_are() {
    let picture = rigged("rig.fix('box', rig.box(100, 60), 200, 100); rig.world:setDebugDrawMask(1)").picture(2);
    assert_eq!([pixel(&picture, 200, 100), pixel(&picture, 200, 140)], [[57, 0, 0], [0; 3]]);
}

/// Listeners tear things down in the middle of a step, and numbers are as bad as they can be.
#[test]
fn no_call_in_any_order_breaks_the_simulation() {
    let code = "local odd = { 0, 1, -1, 10, 30, 1e-30, 1e12, 1e38, 1 / 0, -1 / 0, 0 / 0 }
        local function n() return math.random(4) > 1 and math.random(-30, 30) or odd[math.random(#odd)] end
        local function v() return p(n(), n()) end
        local bodies, B, count = {}, cc.PhysicsBody, 0
        local function any() return bodies[math.random(#bodies)] end
        local makers = {
            function() return rig.box(n(), n(), n(), n(), n()) end, function() return rig.ball(n()) end,
            function() return B:createPolygon({ v(), v(), v(), v() }) end,
            function() return B:createEdgeChain({ v(), v(), v() }, cc.PhysicsMaterial(1, 1, 1), n()) end,
        }
        local function add()
            bodies[#bodies % 24 + 1] = rig.put('any', makers[math.random(4)](), n(), n()):setContactTestBitmask(1)
        end
        local function join(kind, ...) rig.world:addJoint(cc['PhysicsJoint' .. kind]:construct(any(), any(), ...)) end
        local calls = {
            add, add, function() any():getNode():removeFromParent() end, function() any():getNode():setScale(n()) end,
            function() any():setEnabled(n() > 0):setDynamic(n() > 0):setMass(n()):setMoment(n()) end,
            function() any():setVelocity(v()):setVelocityLimit(n()):applyImpulse(v(), v()) end,
            function() any():addShape(any():getFirstShape()) end, function() rig.world:step(n()) end,
            function() join('Pin', v()) join('Limit', v(), v(), n(), n()) join('Gear', n(), n()) end,
            function() join('Spring', v(), v(), n(), n()) join('Groove', v(), v(), v()) join('Fixed', v()) end,
            function() join('Ratchet', n(), n()) join('RotaryLimit', n(), n()) join('Motor', n()) end,
            function() rig.world:rayCast(function() any():removeFromWorld() end, v(), v()):getShape(v()) end,
        }
        local function call()
            count = count + 1
            local _, failure = pcall(calls[math.random(#calls)])
            assert(not tostring(failure):find('batchlab failed'), failure)
            return true
        end
        local function sometimes() return math.random(30) > 1 or call() end
        rig.listen({ BEGIN = sometimes, PRESOLVE = sometimes, POSTSOLVE = sometimes, SEPARATE = sometimes })
        rig.world:setDebugDrawMask(7)
        for _ = 1, 12 do add() end
        for frame = 2, 28 do rig.cues[frame] = function() for _ = 1, 4 do call() end end end
        rig.cues[29] = function() print(count > 100) end";
    for seed in 0..20 {
        assert_eq!(rigged(&format!("math.randomseed({seed}); {code}")).output(29), ["true"], "seed {seed}");
    }
}

#[test]
fn misuse_and_limits_stop_the_scene_with_the_cause() {
    for (code, cause) in [
        ("local b = rig.ball(1); rig.put('a', b, 0, 0); rig.put('b', b, 0, 0)", "on a node already"),
        ("local b = rig.ball(1); cc.PhysicsJointMotor:construct(b, b, 1)", "two different bodies"),
        ("rig.world:setFixedUpdateRate(2e9)", "limit of 10000 steps"),
        ("for _ = 1, 1500 do rig.put('a', rig.ball(1), 0, 0) end", "limit of 1000000 pairs"),
    ] {
        assert_mentions(rigged(code).error(2), &[cause]);
    }
}
