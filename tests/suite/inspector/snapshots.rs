use batchlab_batch::{Changes, Frame, Quad};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_report::Report;
use batchlab_session::Session;
use batchlab_snapshot::{NodePath, Pointer, Role, Snapshot};

use crate::support::Project;

/// Most frames move a sprite or two, and so are patched. Some are still, and some are built anew.
const RESTLESS: &str = "local sprites = {}
    for i = 1, 60 do sprites[i] = cc.Sprite:create(i % 3 == 0 and 'red.png' or 'green.png'):move(i * 9, 99):addTo(scene) end
    scene:scheduleUpdateWithPriorityLua(function()
        for _ = 1, math.random(0, 2) do sprites[math.random(60)]:setPositionY(math.random(300)) end
        if math.random(12) == 1 then sprites[math.random(60)]:setLocalZOrder(math.random(3)) end
        print(math.random(99))
    end, 0)";

fn named(snapshot: &Snapshot, name: &str) -> batchlab_snapshot::NodeId {
    snapshot.tree.nodes().find(|node| *node.name == *name).unwrap().id
}

#[test]
fn snapshots_never_change_and_holding_them_changes_no_frame() {
    let project = Project::scene(RESTLESS);
    let [mut watched, mut alone] = [(); 2].map(|()| Session::load(project.config.clone()).unwrap());
    let (mut held, mut random, mut patches) =
        (Vec::<(Snapshot, Vec<Quad>, usize)>::new(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let (expected, frame): (&Frame, _) = (alone.step().unwrap(), watched.step().unwrap());
        assert!(frame.list.quads == expected.list.quads && frame.batches.len() == expected.batches.len());
        patches += usize::from(matches!(frame.changes, Changes::Geometry { .. }));
        if random.u8(..4) > 0 {
            held.push((watched.snapshot(), expected.list.quads.clone(), alone.world.log.output().len()));
        }
        for (snapshot, quads, lines) in &held {
            assert!(snapshot.frame.list.quads == *quads);
            assert_eq!(snapshot.log.output.to_vec(), alone.world.log.output()[..*lines]);
        }
        held.retain(|_| random.bool());
    }
    assert!(patches > 200, "{patches}");
}

#[test]
fn a_painter_that_skips_snapshots_paints_the_same_pictures() {
    let mut project = Project::scene(RESTLESS);
    project.config.setup.size = Some([560, 320].into());
    let (mut session, mut random) = (project.run(1), fastrand::Rng::with_seed(2));
    let [mut skipping, mut from_nothing] = [(); 2].map(|()| Camera::new().unwrap());
    let mut shown = session.snapshot();
    for _ in 0..40 {
        session.step().unwrap();
        assert!(session.frame_number() > shown.frame_number);
        shown = session.snapshot();
        if random.bool() {
            let (frame, options) = (&shown.frame, PaintOptions::default());
            let rebuilt = Frame::new(frame.list.clone(), frame.options);
            assert!(skipping.capture(frame, &options).unwrap() == from_nothing.capture(&rebuilt, &options).unwrap());
        }
    }
}

#[test]
fn a_snapshot_is_read_on_another_thread_after_its_session_has_gone() {
    let session = Project::scene(RESTLESS).run(5);
    let (expected, snapshot) = (Report::new(&session), session.snapshot());
    drop(session);
    assert_eq!(std::thread::spawn(move || Report::of(&snapshot)).join().unwrap(), expected);
}

#[test]
fn it_has_the_tree_in_visit_order_and_the_listeners_in_hearing_order() {
    let snapshot = Project::scene(
        "local kit = require('lab.kit'); local panel = kit.touchable(kit.sprite(scene, 'panel', 'red.png', 100, 100))
        kit.touchable(kit.sprite(panel, 'behind', 'green.png', 0, 0, -1))
        kit.touchable(kit.sprite(scene, 'lifted', 'blue.png', 200, 100, -5)):setGlobalZOrder(1)
        kit.sprite(scene, 'hidden', 'red.png', 0, 0):setVisible(false)
        kit.add(scene, 'clip', cc.ClippingNode:create(cc.Sprite:create('red.png')), 0, 0)",
    )
    .run(1)
    .snapshot();
    let tree = &snapshot.tree;
    let visited = tree.visit(tree.running_scene.unwrap()).map(|id| tree[id].label());
    assert_eq!(Vec::from_iter(visited), ["lifted", "Scene", "Camera", "behind", "panel", "clip"]);
    let touches = snapshot.listeners.iter().filter(|listener| listener.hears == Pointer::Touch && listener.swallows);
    assert_eq!(Vec::from_iter(touches.map(|it| tree[it.node.unwrap()].label())), ["lifted", "panel", "behind"]);
    assert_eq!(tree[tree.held(named(&snapshot, "clip"))[0]].role, Role::Stencil);
    let texture = tree[named(&snapshot, "behind")].sprite.unwrap().texture;
    assert!(snapshot.textures[&texture].path.as_ref().unwrap().ends_with("green.png"));
    assert_eq!(snapshot.source(named(&snapshot, "behind")).unwrap().number, 2);
}

#[test]
fn a_path_finds_a_node_in_another_run_whatever_its_z() {
    let row = |extra: &str| {
        let code =
            format!("{extra} for i = 1, 3 do cc.Sprite:create('red.png'):move(i, 0):addTo(scene, z * i):setTag(i) end");
        Project::scene(&code).run(1).snapshot()
    };
    let (old, new) = (row("local z = 1"), row("local z = -1; cc.Node:create():addTo(scene)"));
    for node in old.tree.nodes().filter(|node| node.tag.is_some()) {
        let found = NodePath::of(&old.tree, node.id).unwrap().find(&new.tree).unwrap();
        assert!(new.tree[found].tag == node.tag && found != node.id);
    }
}
