//! What an order must keep, and how it is put into Z.

use batchlab_optimize::{Kind, Request, optimize};
use batchlab_profile::Engine;
use batchlab_session::Session;

use super::Fixed;
use crate::support::{Project, assert_mentions, picture};

/// Six red sprites that each carry a blue one, under `parent`.
const ICONS: &str = "
    for i = 1, 6 do
        local icon = kit.sprite(parent, 'icon' .. i, 'red.png', i * 60, 100)
        kit.sprite(icon, 'mark' .. i, 'blue.png', 24, 40)
    end";

fn icons(setup: &str, afterwards: &str) -> Project {
    Project::scene(&format!("local parent = scene; {setup}{ICONS}\n{afterwards}"))
}

#[test]
fn siblings_are_sorted_by_local_z() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 6 do kit.sprite(scene, 's', i % 2 == 0 and 'red.png' or 'blue.png', i * 60, 100) end",
    ));
    assert_eq!((fixed.counts(), fixed.edits()), ((6, 2), vec!["localZ".into()]));
}

#[test]
fn cousins_are_sorted_by_global_z() {
    let fixed = Fixed::of(&icons("", ""));
    assert_eq!((fixed.counts(), fixed.edits()), ((12, 2), vec!["globalZ".into()]));
    let advice = &fixed.outcome.advice[0];
    assert_eq!((&*advice.source, &*advice.change), ("scene.lua:4", "give these 6 sprites global Z 1"));
}

#[test]
fn a_games_own_get_name_does_not_hide_its_nodes() {
    let view = "parent = kit.add(scene, '', cc.Node:create()); function parent:getName() return 'MainScene' end";
    assert_eq!(Fixed::of(&icons(view, "")).counts(), (12, 2));
}

#[test]
fn what_overlaps_keeps_its_order() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 6 do kit.sprite(scene, 's', i % 2 == 0 and 'red.png' or 'blue.png', i * 20, 100) end",
    ));
    assert_eq!((fixed.counts(), fixed.outcome.lower_bound), ((6, 6), 6));
}

#[test]
fn nothing_is_lifted_out_of_a_clip() {
    let stencil = "parent = kit.clip(scene, 'clip', kit.box(660, 230), 0, 0)";
    let scissor = "parent = kit.add(scene, 'clip', cc.ClippingRectangleNode:create(cc.rect(0, 0, 330, 115)))";
    for (clip, overhead) in [(stencil, 2), (scissor, 0)] {
        let fixed = Fixed::of(&icons(clip, ""));
        assert_eq!((fixed.counts(), fixed.edits()), ((12 + overhead, 2 + overhead), vec!["moveUp".into()]));
        assert!(fixed.outcome.advice.iter().all(|advice| !advice.change.contains("global Z")));
    }
}

#[test]
fn a_clip_moves_as_a_whole() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 3 do
            local card = kit.add(scene, 'card', cc.Node:create(), i * 100, 100)
            kit.sprite(card, 'back', 'red.png', 0, 0)
            kit.sprite(kit.clip(card, 'window', kit.box(20, 20), 0, 0), 'face', 'green.png', 0, 0)
            for j = 1, 9 do kit.sprite(card, 'dot', 'blue.png', j, 0):setScale(0.2) end
        end",
    ));
    assert_eq!((fixed.counts(), fixed.outcome.lower_bound), ((15, 11), 11));
}

#[test]
fn reparented_nodes_follow_parents_that_move() {
    let clip = "parent = kit.clip(scene, 'clip', kit.box(660, 230), 0, 0)";
    let moves = "
        for i, icon in ipairs(parent:getChildren()) do icon:runAction(cc.MoveBy:create(0.2, cc.p(0, -9 * i))) end
        parent:getChildByName('icon2'):runAction(cc.Sequence:create(cc.DelayTime:create(0.3), cc.RemoveSelf:create()))";
    let project = icons(clip, moves);
    let fixed = Fixed::of(&project);
    assert_eq!((fixed.counts(), fixed.outcome.frames), ((14, 4), [1, 121]));
    fixed.check(1..=30);
}

#[test]
fn global_z_that_splits_a_batch_is_undone() {
    let fixed = Fixed::of(&Project::scene(
        "for i = 1, 3 do kit.sprite(scene, 's', 'red.png', 200 - i * 20, 100 + i * 5, 0, 2 - i) end",
    ));
    assert_eq!(fixed.counts(), (3, 1));
}

#[test]
fn a_global_z_that_the_script_changes_is_left_to_it() {
    let lifts = "
        local card = kit.sprite(scene, 'card', 'green.png', 60, 110, -1)
        performWithDelay(card, function() card:setGlobalZOrder(5) end, 0.1)";
    let project = icons("", lifts);
    let fixed = Fixed::of(&project);
    assert!(fixed.outcome.after <= 5, "{}", fixed.outcome);
    fixed.check(1..=12);
}

#[test]
fn nodes_that_the_script_sorts_keep_changing_places() {
    let walkers = "
        local one, other = kit.sprite(scene, 'a', 'green.png', 50, 250), kit.sprite(scene, 'b', 'yellow.png', 60, 260)
        schedule(one, function() one:setLocalZOrder(1 - one:getLocalZOrder()) end, 0.05)";
    let project = icons("", walkers);
    let fixed = Fixed::of(&project);
    assert_eq!(fixed.counts(), (14, 4));
    fixed.check(1..=12);
}

#[test]
fn unnamed_nodes_made_late_are_reached() {
    let project = Project::scene(
        "local made = 0
        schedule(scene, function()
            made = made + 1
            local icon = cc.Sprite:create('red.png'):move(made % 7 * 60 + 30, 100):addTo(scene)
            cc.Sprite:create('blue.png'):move(24, 40):addTo(icon)
            performWithDelay(icon, function() icon:removeFromParent() end, 0.25)
        end, 0.05)",
    );
    let fixed = Fixed::new(&Request { frame: 30, ..Request::new(project.config.clone()) });
    assert!(fixed.outcome.before >= 8 && fixed.outcome.after == 2, "{}", fixed.outcome);
    assert_eq!(fixed.outcome.advice[0].kind, Kind::Line);
    fixed.check(30..=60);
}

#[test]
fn overlapping_listeners_hear_a_touch_in_the_same_order() {
    // The marks do not show where the next icon's listener reaches, but their own listeners do.
    let listeners = "
        local function listen(node, width)
            local area = kit.add(node, node:getName(), cc.Node:create())
            area:setContentSize(width, 48)
            local listener = cc.EventListenerTouchOneByOne:create()
            listener:registerScriptHandler(function() print(node:getName()) end, cc.Handler.EVENT_TOUCH_BEGAN)
            node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, width > 48 and area or node)
        end
        local icon = scene:getChildByName('icon1')
        listen(icon:getChildByName('mark1'), 48)
        listen(scene:getChildByName('icon2'), 49)
        scene:getChildByName('icon2'):getChildByName('icon2'):setPosition(-40, 0)";
    let mut project = icons("", listeners);
    project.config.inputs.tap(3, [70.0, 110.0]);
    assert_eq!(project.output(4), ["icon2", "mark1"]);
    let fixed = Fixed::of(&project);
    assert_eq!(fixed.counts(), (12, 2));
    fixed.check(1..=4);
}

#[test]
fn under_3_2_no_tie_is_left_that_matters() {
    let mut project = Project::scene(
        "for i = 1, 20 do
            local icon = kit.sprite(scene, 'icon', 'red.png', i * 20, 100 + i % 2 * 150)
            kit.sprite(icon, 'mark', 'blue.png', 24, 70):setOpacity(100 + i)
            kit.sprite(icon, 'dot', 'green.png', 24, -30):setColor(cc.c3b(i * 10, 255, 255))
        end",
    );
    project.config.setup.engine = Some(Engine::V3_2);
    let fixed = Fixed::of(&project);
    assert_eq!((fixed.counts(), fixed.outcome.lower_bound), ((60, 21), 21));
    for seed in 0..4 {
        let mut session = Session::load(fixed.config.clone()).unwrap();
        session.config.options.tie_seed = Some(seed);
        assert_eq!(session.step().unwrap().tie_range(), None);
        assert!(picture(&session) == project.picture(1));
    }
}

#[test]
fn a_scene_that_fails_later_is_checked_up_to_there() {
    let project = icons("", "performWithDelay(scene, function() error('broken') end, 0.1)");
    let outcome = Fixed::of(&project).outcome;
    assert!(outcome.after == 2 && outcome.frames[1] < 10, "{outcome}");
    assert_mentions(&outcome.notes[0], &["scene.lua:6", "broken"]);
    assert!(optimize(&Request { frames: Some(1..=20), ..Request::new(project.config.clone()) }, &|_, _| true).is_err());
}

#[test]
fn a_search_can_be_stopped() {
    let project = icons("", "");
    let stopped = optimize(&Request::new(project.config.clone()), &|task, _| !task.starts_with("proving"));
    assert_mentions(stopped.err().unwrap(), &["stopped"]);
}
