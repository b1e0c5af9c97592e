//! Global Z is set only where a scope confines it, and its condition becomes a test.

use batchlab_optimize::Allow;
use batchlab_session::Inputs;

use super::{Fixed, SHEETS, later, on_secret_key};
use crate::support::{Project, assert_mentions, assets, run};

/// Six slots `apart` pixels apart, each with an item, under `bag`.
fn bag(make: &str, apart: u32, more: &str) -> Project {
    Project::scene(&format!(
        "{SHEETS} local slots = {{}}
        local bag = {make}
        for i = 1, 6 do
            local slot = display.newSprite('#slot.png', i * {apart}, 100):addTo(bag)
            display.newSprite('#item1.png', 18, 18):addTo(slot)
            slots[i] = slot
        end
        {more}"
    ))
}

const NODE: &str = "cc.Node:create():addTo(scene)";

#[test]
fn each_kind_of_scope_stays_under_a_later_dialog_and_over_a_later_background() {
    let list = "ccui.ScrollView:create():addTo(scene):setContentSize(300, 200):setScrollBarEnabled(false)\nlocal list = bag\nbag = cc.Node:create():addTo(list)";
    let dialog = "cc.LayerColor:create(cc.c4b(0, 0, 90, 200), 200, 200):addTo(scene, 9) cc.LayerColor:create(cc.c4b(90, 0, 0, 255)):addTo(scene, -9)";
    for (make, edit) in [(NODE, "bag = cc.NodeGrid:create()"), ("scene", "bag:addChild(group)"), (list, "cc.NodeGrid")]
    {
        let fixed = Fixed::of(bag(make, 60, &on_secret_key(dialog)), Allow::Order);
        assert_mentions(fixed.file("scene.lua"), &[edit, "slot:setGlobalZOrder(-1)"]);
        let [old, new] = fixed.check(&later(), [4, 6]);
        assert!(new + 8 <= old, "{}", fixed.text());
    }
}

#[test]
fn nodes_that_overlap_move_or_may_be_shown_keep_their_order() {
    let moves = "slots[1]:runAction(cc.Sequence:create(cc.DelayTime:create(20), cc.MoveBy:create(1, cc.p(0, 3))))";
    for (apart, more) in [(20, ""), (60, moves)] {
        assert_eq!(Fixed::of(bag(NODE, apart, more), Allow::Order).counts(), (12, 12));
    }
    let hidden = format!(
        "local glow = display.newSprite('#hero1.png', 120, 100):addTo(bag, -1):hide()\n{}",
        on_secret_key("glow:show()")
    );
    let fixed = Fixed::of(bag(NODE, 60, &hidden), Allow::Order);
    assert_eq!(fixed.check(&later(), [4, 6]), [13, 3]);
}

#[test]
fn a_line_that_also_makes_nodes_elsewhere_gets_no_global_z() {
    let code = format!(
        "{SHEETS}
        local function fill(parent, x)
            local slot = display.newSprite('#slot.png', x, 100):addTo(parent)
            display.newSprite('#item1.png', 18, 18):addTo(slot)
        end
        local bag = {NODE}
        for i = 1, 5 do fill(bag, i * 60) end
        fill(bag, 400)
        "
    );
    assert_eq!(Fixed::of(Project::scene(&code), Allow::Order).counts(), (12, 2));
    let code = code + &on_secret_key("fill(cc.LayerColor:create(cc.c4b(0, 0, 90, 255)):addTo(scene), 90)");
    assert_eq!(Fixed::of(Project::scene(&code), Allow::Order).counts(), (12, 12));
}

#[test]
fn no_parent_comes_between_nodes_that_the_script_may_look_for() {
    let fixed = Fixed::of(bag("scene", 60, &on_secret_key("print(slots[1]:getParent() == scene)")), Allow::Order);
    assert_eq!(fixed.counts(), (12, 12));
}

#[test]
fn overlapping_items_are_layered_only_if_the_look_may_change() {
    let fixed = Fixed::of(
        bag(NODE, 20, "cc.Director:getInstance():getTextureCache():addImage('ui.png'):setAliasTexParameters()"),
        Allow::Looks,
    );
    assert_eq!(fixed.counts(), (12, 2));
    assert!(fixed.outcome.report.pixels_changed > 0);
}

#[test]
fn an_engine_with_no_scopes_gets_no_global_z_and_no_helper() {
    let mut project = bag(NODE, 60, "cc.Sprite:create('red.png'):addTo(scene)");
    project.config.setup.engine = Some("3.2".parse().unwrap());
    let fixed = Fixed::of(project, Allow::Assets);
    assert_eq!(fixed.check(&Inputs::default(), [1]), [13, 2]);
    assert!(!fixed.outcome.report.patch.contains(".lua"));
}

#[test]
fn the_written_test_passes_until_its_condition_is_broken() {
    let clip = "local clip = cc.ClippingNode:create(cc.Sprite:create('red.png')):move(99, 200):addTo(scene)\ndisplay.newSprite('#hero1.png'):addTo(clip)";
    let cases = [
        // Art that is missing already does not fail the test.
        (
            "order",
            "cc.Sprite:create('absent.png')",
            "i * 60",
            "i * 20",
            "global Z puts Sprite (scene.lua:6) over Sprite",
        ),
        ("assets", clip, "move(99, 200)", "move(99, 200):setRotation(30)", "is turned or flipped"),
    ];
    for (allow, more, sound, broken, complaint) in cases {
        let project =
            ["kit.lua", "red.png", "ui.plist", "ui.png", "items.plist", "items.png", "heroes.plist", "heroes.png"]
                .iter()
                .fold(bag(NODE, 60, more), |project, name| {
                    project.with(&format!("art/{name}"), std::fs::read(assets().join(name)).unwrap())
                });
        let command = format!("optimize scene.lua --assets art --tap 3:9,9 --allow {allow}");
        assert_mentions(run(&project, &format!("{command} -o out"), 0), &["Holds while"]);
        run(&project, &format!("{command} --write"), 0);
        assert_mentions(run(&project, "test", 0), &["2 passed"]);
        let scene = std::fs::read_to_string(project.path("scene.lua")).unwrap();
        assert_mentions(run(&project.with("scene.lua", scene.replace(sound, broken)), "test", 1), &[complaint]);
    }
}

#[test]
fn a_tried_global_z_comes_with_its_dangers_and_its_confined_form() {
    use batchlab_whatif::{Change, Edit};
    let project = Project::scene(
        "local panel = kit.add(scene, 'panel', cc.Node:create())
        kit.add(panel, 'buy', ccui.Button:create('button.png'))
        kit.sprite(kit.add(scene, 'list', ccui.ScrollView:create()), 'row', 'red.png')
        kit.sprite(kit.add(scene, 'grid', cc.NodeGrid:create()), 'safe', 'red.png')",
    );
    let snapshot = project.run(2).snapshot();
    let edit = |name: &str| {
        Edit::of_node(snapshot.tree.nodes().find(|node| &*node.name == name).unwrap().id, Change::GlobalZ(1.0))
    };
    assert_mentions(edit("buy").lua(&snapshot), &["over dialogs", "listens", "make \"panel\"", "cc.NodeGrid:create()"]);
    assert_mentions(
        edit("row").lua(&snapshot),
        &["out of the clip \"list\"", "getInnerContainer():setClippingEnabled(true)"],
    );
    assert!(edit("safe").warnings(&snapshot).is_empty());
}
