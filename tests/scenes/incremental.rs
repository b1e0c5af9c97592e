//! A frame that was patched must equal one built from nothing.

use batchlab_batch::{Changes, Frame, Renderer};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_session::Session;
use batchlab_test_support::{Project, seeded};
use proptest::prelude::*;

/// A random tree, of which each frame makes a few random edits.
const RESTLESS_TREE: &str = r#"
    local kit, scene = require("kit"), require("random_tree")(SEED)
    local random = kit.random(SEED + 1)
    local batch = kit.add(scene, "batch", cc.SpriteBatchNode:create("red.png"), 50, 50)
    kit.sprite(kit.sprite(batch, "outer", "red.png", 20, 20), "inner", "red.png", 9, 9)
    kit.sprite(kit.add(scene, "scissor", cc.ClippingRectangleNode:create(cc.rect(0, 0, 90, 90))), "cut", "red.png", 80, 80)

    -- Meshes. One bone is its mesh's child, and the other lies elsewhere, in a node that may be hidden.
    local arm = kit.add(scene, "arm", cc.Node:create(), 200, 100)
    local bones = { cc.Node:create(), kit.add(arm, "far bone", cc.Node:create(), 0, 40) }
    bones[1]:setName("near bone")
    for _, bone in ipairs(bones) do bone:retain() end
    local function vertex(x, y) return { x = x, y = y, bones = { 1, 2 }, weights = { 1 - y / 40, y / 40 } } end
    kit.add(scene, "skin", lab.SkinnedMesh:create("green.png", { bones = bones, triangles = { 1, 2, 3, 3, 2, 4 },
        vertices = { vertex(0, 0), vertex(40, 0), vertex(0, 40), vertex(40, 40) } }), 200, 100)
    kit.add(scene, "gradient", cc.LayerGradient:create(cc.c4b(255, 0, 0, 99), cc.c4b(0, 0, 255, 255)), 400, 250)
    kit.add(scene, "clock", cc.ProgressTimer:create(cc.Sprite:create("red.png")), 300, 60):setPercentage(40)

    -- Passes.
    local notice = cc.Node:create()
    kit.sprite(notice, "notice", "blue.png", 30, 280):setGlobalZOrder(-1)
    cc.Director:getInstance():setNotificationNode(notice)
    local inner = kit.add(scene, "inner scene", cc.Scene:create())
    kit.sprite(inner, "nested", "blue.png", 240, 200):setOpacity(99)
    local cameras = { inner:getDefaultCamera(), scene:getDefaultCamera() }
    for _, camera in ipairs(cameras) do camera:retain() end
    cameras[1]:setVisible(false)

    for i = 1, 60 do kit.sprite(scene, "filler", "green.png", i * 8, 300) end

    local function gather(node, nodes)
        for _, child in ipairs(node:getChildren()) do
            if child:getName() ~= "" and child:getName() ~= "filler" then
                nodes[#nodes + 1] = child
                if child.getStencil then nodes[#nodes + 1] = child:getStencil() end
                gather(child, nodes)
            end
        end
        return nodes
    end
    local function nudge(node) node:setPosition(node:getPositionX() + random(-9, 9), node:getPositionY() + random(-9, 9)) end
    local edits = {
        nudge, nudge, nudge,
        function(node) node:setPosition(random(-200, 600), random(-200, 500)) end,
        function(node) node:setRotation(random(0, 359)) end,
        function(node) if SEED % 3 == 0 then node:setPositionZ(random(-1, 1) * 40) end end,
        function(node) if SEED % 3 == 0 then node:setRotation3D(cc.vec3(0, random(0, 1) * 50, 0)) end end,
        function(node) if SEED % 4 == 0 then node:setCameraMask(random(1, 3)) end end,
        function(node) node:setScale(random(5, 15) / 10) end,
        function(node) node:setOpacity(random(0, 255)); node:setCascadeOpacityEnabled(random(0, 1) == 1) end,
        function(node) node:setColor(cc.c3b(random(0, 255), 99, 200)) end,
        function(node) node:setVisible(not node:isVisible()) end,
        function(node) node:setLocalZOrder(random(-2, 2)) end,
        function(node) node:setGlobalZOrder(random(-1, 1)) end,
        function(node) if node:getParent() and random(1, 3) == 1 then node:removeFromParent() end end,
        function(node) if not node.setTexture then kit.sprite(node, "late", "blue.png", 9, 9) end end,
        function(node) if node.setString then node:setString(random(1, 300)) end end,
        function(node) if node.setPercentage then node:setPercentage(random(0, 100)) end end,
        function(node) if node.setFlippedX then node:setFlippedX(not node:isFlippedX()) end end,
        function(node) if node.setAlphaThreshold then node:setAlphaThreshold(random(1, 4) / 4) end end,
    }
    scene:scheduleUpdateWithPriorityLua(function()
        for index, camera in ipairs(cameras) do
            local is_unusual = camera:isVisible() == (index == 1)
            if random(1, is_unusual and 4 or 40) == 1 then camera:setVisible(not camera:isVisible()) end
        end
        for _ = 1, random(0, 2) do
            local nodes = gather(notice, gather(scene, {}))
            if nodes[1] then edits[random(1, #edits)](nodes[random(1, #nodes)]) end
        end
    end, 0)
    return scene
"#;

fn assert_same(patched: &Frame, fresh: &Frame) {
    let (ours, theirs) = (&patched.list, &fresh.list);
    assert_eq!((&ours.quads, &ours.vertices, &patched.order), (&theirs.quads, &theirs.vertices, &fresh.order));
    assert_eq!((&ours.meshes, &ours.indices, &ours.passes), (&theirs.meshes, &theirs.indices, &theirs.passes));
    assert_eq!((&ours.atlas_transforms, &ours.depths), (&theirs.atlas_transforms, &theirs.depths));
    let outline = |frame: &Frame| {
        frame.batches.iter().map(|batch| (batch.reason, batch.culprit, batch.members, batch.state)).collect::<Vec<_>>()
    };
    assert_eq!(outline(patched), outline(fresh));
}

proptest! {
    #![proptest_config(seeded!(16))]

    #[test]
    fn patched_frames_equal_fresh_ones(seed in 1..100_000u32, palette: bool) {
        let mut project = Project::new(RESTLESS_TREE.replace("SEED", &seed.to_string()));
        project.config.options.renderer = if palette { Renderer::Palette } else { Renderer::Stream };
        let [mut patched, mut fresh] = [(); 2].map(|()| Session::load(project.config.clone()).unwrap());
        let [mut kept, mut other] = [(); 2].map(|()| Camera::new().unwrap());
        let mut patches = 0;
        for frame in 1..=60 {
            patched.step().unwrap();
            fresh.world.tree.invalidate();
            fresh.step().unwrap();
            assert_same(patched.frame(), fresh.frame());
            patches += usize::from(patched.frame().changes != Changes::All);
            kept.painter().unwrap().paint(patched.frame(), &PaintOptions::default()).unwrap();
            if frame % 10 == 0 {
                let picture = kept.painter().unwrap().read();
                prop_assert!(picture == other.capture(fresh.frame(), &PaintOptions::default()).unwrap(), "frame {frame}");
            }
        }
        // Depth and masks stop all patching.
        prop_assert!(patches > 0 || seed % 3 == 0 || seed % 4 == 0, "no frame was patched");
    }
}

#[test]
fn a_mesh_is_patched_when_a_bone_moves_and_left_alone_otherwise() {
    let code = "local arm = kit.add(scene, 'arm', cc.Node:create()); arm:setVisible(false)
        local bone, other = kit.add(arm, 'bone', cc.Node:create()), kit.sprite(scene, 'other', 'red.png', 9, 9)
        local function vertex(x, y) return { x = x, y = y, bones = { 1 }, weights = { 1 } } end
        kit.add(scene, 'mesh', lab.SkinnedMesh:create('red.png',
            { bones = { bone }, triangles = { 1, 2, 3 }, vertices = { vertex(0, 0), vertex(9, 0), vertex(0, 9) } }))
        local moved = { other, bone, arm }
        scene:scheduleUpdateWithPriorityLua(function() table.remove(moved, 1):setPositionX(10) end, 0)";
    let mut session = Project::scene(code).run(1);
    for (command, x) in [(0, 0.0), (1, 10.0), (1, 20.0)] {
        let frame = session.step().unwrap();
        let Changes::Geometry { commands, .. } = &frame.changes else { panic!("the frame was rebuilt") };
        assert_eq!(Vec::from_iter(commands.iter().flat_map(|span| span.range())), [command]);
        assert_eq!(frame.list.vertices[0].position.x, x);
    }
}

#[test]
fn a_still_scene_is_not_built_again() {
    let mut session = Project::scene("kit.sprite(scene, 'a', 'red.png', 9, 9)").run(1);
    let revision = session.frame().revision;
    assert_eq!(session.step().unwrap().revision, revision);
    assert!(!session.world.is_animated());
}
