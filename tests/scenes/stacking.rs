//! Why a node is under or over another.

use batchlab_report::stacking::{Stacking, stacking};
use batchlab_test_support::{Project, assert_mentions};

/// `at(parent, name, localZ, globalZ)` makes sprites that all overlap.
fn of_a(code: &str) -> Stacking {
    let at = "local function at(parent, name, ...) return kit.sprite(parent, name, 'red.png', 9, 9, ...) end";
    let snapshot = Project::scene(&format!("{at} {code}")).run(1).snapshot();
    stacking(&snapshot, snapshot.tree.nodes().find(|node| &*node.name == "a").unwrap().id)
}

#[test]
fn the_reason_names_what_decides() {
    for (code, reason) in [
        ("at(scene, 'a'); at(scene, 'b')", "\"b\" was added after \"a\", and both have local Z 0."),
        ("at(scene, 'b', 2); at(scene, 'a', 1)", "\"b\" has local Z 2, and \"a\" has 1."),
        ("at(at(scene, 'a'), 'b')", "\"b\" has local Z 0, so it is drawn after its parent, \"a\"."),
        ("at(at(scene, 'b'), 'a', -1)", "\"a\" has local Z -1, below 0, so it is drawn before its parent, \"b\"."),
        (
            "at(kit.add(scene, 'row', cc.Node:create()), 'a', 99); at(scene, 'b', 1)",
            "\"b\" has local Z 1, and \"row\" (which holds \"a\") has 0.",
        ),
        (
            "at(scene, 'a')\nat(cc.Node:create():addTo(scene, 1), '')",
            "The Node of scene.lua:2 (which holds the other) has local Z 1, and \"a\" has 0.",
        ),
        ("at(at(scene, 'b', 0, 3), 'a')", "\"b\" has global Z 3, and \"a\" has 0."),
        (
            "at(kit.clip(scene, 'clip', kit.box(99, 99)), 'a', 0, 9); at(scene, 'b', 0, 1)",
            "\"b\" has global Z 1, and \"clip\" has 0. The global Z of \"a\" counts only inside \"clip\".",
        ),
        (
            "at(scene, 'a', 0, 9); cc.Director:getInstance():setNotificationNode(kit.image('red.png'):setName('b'))",
            "\"b\" is drawn by the Director, as a part of its notification node, after all of camera 1, that of Scene.",
        ),
    ] {
        let stacking = of_a(code);
        assert_eq!((stacking.over[0].reason.as_str(), stacking.under.len()), (reason, 0));
    }
}

#[test]
fn the_facts_name_its_clip_or_why_it_is_not_drawn() {
    let scissor = "kit.add(scene, 'list', cc.ClippingRectangleNode:create(cc.rect(0, 0, 99, 99)))";
    for (code, fact) in [
        (&*format!("at({scissor}, 'a')"), "It is clipped by \"list\"."),
        (&format!("at({scissor}, 'a', 0, 1)"), "Global Z takes it out of the clip \"list\"."),
        ("at(at(scene, 'b'):hide(), 'a')", "inside \"b\", which is not visible"),
        ("at(scene, 'a'):retain(); scene:removeAllChildren()", "not in the running scene"),
        ("at(scene, 'a'):move(-999, 0)", "off screen"),
    ] {
        assert_mentions(of_a(code).facts.join(" "), &[fact]);
    }
    assert_eq!(of_a("at(scene, 'a'); at(scene, 'b'):move(200, 200)"), Stacking::default());
}
