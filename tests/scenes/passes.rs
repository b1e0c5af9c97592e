//! Cameras' passes, and the room that meshes take in the engine's buffers.

use batchlab_profile::Engine;
use batchlab_test_support::{Project, assert_mentions};

fn reasons(project: &Project) -> Vec<String> {
    project.report(1).draws.into_iter().map(|draw| draw.reason).collect()
}

#[test]
fn an_inner_scene_is_blamed_for_its_pass_whatever_that_starts_with() {
    for first in ["kit.sprite(scene, 'a', 'red.png', 9, 9)", "kit.add(scene, 'a', cc.LayerColor:create())"] {
        let mut project = Project::scene(&format!("{first}; kit.add(scene, 'inner', cc.Scene:create())"));
        assert_eq!(reasons(&project), ["first", "camera"]);
        let session = project.run(1);
        let culprit = session.world.tree.id_of(session.frame().batches[1].culprit);
        assert_eq!(session.world.tree[culprit].name(), "inner");
        project.config.setup.engine = Some(Engine::V3_2);
        assert_eq!(reasons(&project), ["first"]);
    }
}

#[test]
fn the_notification_node_is_drawn_once_after_every_camera() {
    let code = "kit.sprite(scene, 'a', 'red.png', 9, 9):setGlobalZOrder(math.huge); scene:addChild(cc.Scene:create())
        local notice = cc.Node:create(); kit.sprite(notice, 'notice', 'red.png', 9, 9):setGlobalZOrder(-1)
        cc.Director:getInstance():setNotificationNode(notice)";
    assert_eq!(Project::scene(code).draws(1), ["a", "a", "notice"]);
    assert_eq!(reasons(&Project::scene(code)), ["first", "camera", "notification-node"]);
}

#[test]
fn a_report_lists_the_passes_with_their_draw_calls() {
    let code = "kit.sprite(scene, 'a', 'red.png', 9, 9) kit.sprite(scene, 'b', 'blue.png', 9, 9):setCameraMask(3)
        kit.add(scene, 'hud', cc.Camera:create()):setCameraFlag(2)";
    let report = Project::scene(code).report(1);
    let passes =
        Vec::from_iter(report.passes.iter().map(|it| (it.camera.as_deref(), it.flag, it.first, it.draw_calls)));
    assert_eq!(passes, [(Some("Scene"), 1, 0, 2), (Some("hud"), 2, 2, 1)]);
    assert_eq!(
        (&*report.causes[1].title, &*report.causes[1].source),
        ("another camera begins its pass", "scene.lua:2")
    );
    assert!(Project::scene("kit.sprite(scene, 'a', 'red.png', 9, 9)").report(1).passes.is_empty());
}

#[test]
fn a_grid_that_the_engine_cannot_draw_is_refused() {
    let waves = |node, cells| {
        Project::scene(&format!(
            "kit.add(scene, 'a', cc.{node}:create()):runAction(cc.Waves3D:create(1, cc.size({cells}), 1, 9))"
        ))
    };
    assert_mentions(waves("NodeGrid", "0, 4").error(1), &["scene.lua:1", "at least one"]);
    assert_mentions(waves("NodeGrid", "1e9, 1e9").error(1), &["65536 corners"]);
    assert_mentions(waves("Node", "4, 4").error(1), &["needs a NodeGrid"]);
}

#[test]
fn cameras_have_a_limit() {
    let nested = |count: u32| {
        let notice = "cc.Director:getInstance():setNotificationNode(kit.image('red.png'))";
        let scenes = format!("for i = 1, {count} do scene:addChild(cc.Scene:create()) end");
        Project::scene(&format!("kit.sprite(scene, 'a', 'red.png', 9, 9); {notice}; {scenes}"))
    };
    assert_eq!(nested(254).draws(1).len(), 256);
    assert_mentions(nested(255).error(1), &["limit of 255 cameras"]);
}

#[test]
fn the_director_chooses_the_projection() {
    let w = |code| Project::scene(code).run(1).frame().list.passes[0].projection.w_axis.w;
    assert_eq!(w("cc.Director:getInstance():setProjection(0)"), 1.0);
    assert!(w("") > 1.0);
}

const POLYGON: &str = "<plist><dict><key>frames</key><dict><key>polygon</key><dict>
    <key>spriteOffset</key><string>{0,0}</string><key>spriteSize</key><string>{2,2}</string>
    <key>spriteSourceSize</key><string>{2,2}</string><key>textureRect</key><string>{{0,0},{2,2}}</string>
    <key>aliases</key><array/><key>triangles</key><string>0 1 2 2 1 3</string>
    <key>vertices</key><string>0 0 2 0 0 2 2 2</string><key>verticesUV</key><string>0 0 2 0 0 2 2 2</string>
    </dict></dict><key>metadata</key><dict><key>format</key><integer>3</integer>
    <key>textureFileName</key><string>red.png</string></dict></dict></plist>";

/// The counts are those of the real 3.17.2.
#[test]
fn polygons_and_slices_fill_the_vertex_buffer_as_in_the_engine() {
    for (polygons, sliced, draws) in [(8192, 0, 1), (8193, 0, 2), (8000, 96, 1), (8000, 97, 2)] {
        let code = format!(
            "cc.SpriteFrameCache:getInstance():addSpriteFrames('polygon.plist')
            for i = 1, {sliced} do
                kit.sprite(scene, '', 'red.png', 9, 9):setCenterRectNormalized(cc.rect(0.25, 0.25, 0.5, 0.5))
            end
            for i = 1, {polygons} do scene:addChild(cc.Sprite:createWithSpriteFrameName('polygon')) end"
        );
        let red = std::fs::read(batchlab_test_support::assets().join("red.png")).unwrap();
        let session = Project::scene(&code).with("polygon.plist", POLYGON).with("red.png", red).run(1);
        assert_eq!(session.frame().batches.len(), draws, "{polygons} polygons, {sliced} sliced");
    }
}
