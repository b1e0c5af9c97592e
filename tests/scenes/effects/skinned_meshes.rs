use batchlab_gl::{Camera, PaintOptions};
use batchlab_test_support::{assert_mentions, picture, pixel};

use super::*;

/// With `plan`, a square of 40 points whose top follows `tip`, and `mesh(name, x)`.
fn rigged(code: &str) -> Project {
    scene(&format!(
        "local root, tip = cc.Node:create(), cc.Node:create(); root:addChild(tip); tip:setPosition(0, 40); \
        local function vertex(x, y) return {{ x = x, y = y, u = 0.5, v = 0.5, bones = {{ 1, 2 }}, \
            weights = {{ 1 - y / 40, y / 40 }} }} end; \
        local plan = {{ bones = {{ root, tip }}, triangles = {{ 1, 2, 3, 3, 2, 4 }}, \
            vertices = {{ vertex(0, 0), vertex(40, 0), vertex(0, 40), vertex(40, 40) }} }}; \
        local function mesh(name, x) return kit.add(scene, name, lab.SkinnedMesh:create('red.png', plan), x, 100) end; \
        {code}"
    ))
}

fn under_palette(mut project: Project, size: u32) -> Project {
    (project.config.options.renderer, project.config.options.palette_size) = (Renderer::Palette, size);
    project
}

const AMONG_SPRITES: &str = "kit.sprite(scene, 'a', 'red.png', 30, 30); mesh('mesh', 100):setOpacity(200)
    kit.sprite(scene, 'b', 'red.png', 300, 30); tip:setRotation(20)";

#[test]
fn a_mesh_shares_a_draw_call_with_sprites_while_its_bones_fit() {
    assert_eq!(rigged(AMONG_SPRITES).draws(1), ["a mesh b"]);
    let draws = |size| under_palette(rigged(AMONG_SPRITES), size).draws(1);
    assert_eq!([draws(4), draws(3), draws(1)], [vec!["a mesh b"], vec!["a mesh", "b"], vec!["a", "mesh", "b"]]);
    for size in [1, 3, 32] {
        let mut project = rigged(AMONG_SPRITES);
        project.config.options.palette_size = size;
        assert_ne!(pixel(&picture_of_both(project, 1), 120, 110), BLACK);
    }
}

#[test]
fn a_moved_bone_redraws_the_mesh_and_uploads_only_slots() {
    let code = "mesh('mesh', 100); scene:scheduleUpdateWithPriorityLua(function() tip:setPositionY(90) end, 0)";
    let mut session = rigged(code).run(1);
    assert_eq!(pixel(&picture(&session), 120, 180), BLACK);
    session.step().unwrap();
    assert_ne!(pixel(&picture(&session), 120, 180), BLACK);

    let (mut session, mut camera) = (under_palette(rigged(code), 32).run(1), Camera::new().unwrap());
    camera.capture(session.frame(), &PaintOptions::default()).unwrap();
    let painter = camera.painter().unwrap();
    let stats = painter.paint(session.step().unwrap(), &PaintOptions::default()).unwrap();
    assert_eq!((stats.draws, stats.slots, stats.bytes_uploaded), (1, 2, 2 * 48));
    assert_ne!(pixel(&painter.read(), 120, 180), BLACK);
}

#[test]
fn a_still_mesh_recomputes_nothing() {
    let mut session = rigged("mesh('mesh', 100)").run(2);
    let revision = session.frame().revision;
    assert_eq!(session.step().unwrap().revision, revision);
}

#[test]
fn at_rest_a_mesh_looks_like_a_sprite_of_its_frame() {
    let sheet = "kit.sheets('format3'); local sprite = kit.sprite(scene, 's', '#f3-plain.png', 100, 100)
        sprite:setAnchorPoint(0, 0)";
    let code = "local size = sprite:getContentSize()
        for i, v in ipairs(plan.vertices) do
            v.u, v.v, v.x, v.y = nil, nil, v.x / 40 * size.width, v.y / 40 * size.height
        end
        kit.add(scene, 'mesh', lab.SkinnedMesh:create(sprite:getSpriteFrame(), plan), 100, 100)
        sprite:setVisible(false)";
    assert!(rigged(sheet).picture(1) == rigged(&format!("{sheet}; {code}")).picture(1));
}

#[test]
fn bad_meshes_are_named() {
    let cases = [
        ("for i = 3, 33 do plan.bones[i] = cc.Node:create() end", "33 bones; it may have 1 to 32"),
        ("plan.vertices[2].weights = { 0.5, 0.2 }", "vertex 2 has the weights [0.5, 0.2]"),
        ("plan.vertices[2].weights = { 1.5, -0.5 }", "none may be negative"),
        ("plan.vertices[3].weights = { 1 }", "vertex 3 has 1 weights for 2 bones"),
        ("plan.vertices[1].bones = { 0, 1 }", "vertex 1 names bone 0, of 2"),
        ("plan.triangles[4] = 5", "triangle 2 names vertex 5, of 4"),
        ("plan.triangles[7] = 1", "`triangles` has 7 numbers"),
        ("tip:setScale(0)", "bone 2 is scaled to nothing"),
    ];
    for (code, message) in cases {
        assert_mentions(rigged(&format!("{code}; mesh('mesh', 0)")).error(1), &["scene.lua:1", message]);
    }
    assert_mentions(
        rigged("mesh('mesh', 0); tip:removeFromParent()").error(2),
        &["bone 2 of this mesh has been released"],
    );
}
