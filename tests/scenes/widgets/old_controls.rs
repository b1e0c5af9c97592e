use batchlab_test_support::assert_mentions;

use super::*;

/// A control in the middle of the frame that prints each new value.
fn playing(make: &str, getter: &str) -> Player {
    Player::new(&format!(
        r#"local it = kit.add(scene, "it", {make}, 240, 160)
           it:registerControlEventHandler(function() kit.show("is", it:{getter}()) end, cc.CONTROL_EVENTTYPE_VALUE_CHANGED)"#
    ))
}

#[test]
fn a_held_stepper_repeats_slowly_and_then_fast() {
    let mut player = playing(r#"cc.ControlStepper:create(kit.image("red.png"), kit.image("green.png"))"#, "getValue");
    assert_eq!(player.touch(Phase::Began, [260, 160]).wait(25).heard(), "");
    assert_eq!(player.wait(105).heard(), "is 1.0, is 2.0, is 3.0, is 4.0");
    assert_eq!(player.wait(27).heard(), "is 5.0, is 6.0, is 7.0");
    assert_eq!(player.touch(Phase::Moved, [400, 160]).wait(60).touch(Phase::Ended, [400, 160]).heard(), "");
}

#[test]
fn a_potentiometer_follows_a_finger_around_its_hub() {
    let mut player = playing(r#"cc.ControlPotentiometer:create("disc.png", "ring.png", "button.png")"#, "getValue");
    player.touch(Phase::Began, [240, 170]).touch(Phase::Moved, [250, 160]).touch(Phase::Moved, [240, 150]);
    assert_eq!(player.touch(Phase::Moved, [250, 160]).heard(), "is 0.3, is 0.5, is 0.3");
}

#[test]
fn a_dragged_switch_ends_on_the_side_where_it_is_let_go() {
    let parts = r#"kit.image("bar.png"), kit.image("red.png"), kit.image("green.png"), kit.image("ring.png")"#;
    let mut player = playing(&format!("cc.ControlSwitch:create({parts})"), "isOn");
    assert_eq!(player.drag([270, 160], [250, 160]).heard(), "is true");
    assert_eq!(player.drag([270, 160], [210, 160]).heard(), "is false");
}

#[test]
fn a_tween_on_a_plain_node_says_what_to_use() {
    let error = Project::scene(r#"scene:runAction(cc.ActionTween:create(1, "x", 0, 1))"#).error(3);
    assert_mentions(error, &["cannot run on a cc.Scene", "cc.ActionFloat"]);
}

#[test]
fn a_tab_control_tells_of_each_new_tab() {
    let mut player = Player::new(
        r#"local tabs = kit.add(scene, "tabs", ccui.TabControl:create(), 100, 100)
           for i = 0, 1 do tabs:insertTab(i, ccui.TabHeader:create("", "red.png", "green.png"), ccui.Layout:create()) end
           tabs:setTabChangedEventListener(function(index) print(index, tabs:getTabContainer(0):isVisible()) end)"#,
    );
    assert_eq!(player.tap([75, 190]).tap([75, 190]).tap([20, 190]).heard(), "1\tfalse, 0\ttrue");
}

#[test]
fn native_views_draw_nothing_and_are_listed() {
    let report = Project::scene(
        r#"kit.sprite(scene, "a", "red.png", 50, 50)
           kit.add(scene, "web", ccexp.WebView:create()):loadURL("about:blank")
           kit.add(scene, "film", ccexp.VideoPlayer:create()):play()
           kit.sprite(scene, "b", "red.png", 90, 50)"#,
    )
    .report(1);
    assert_eq!(report.draw_calls, 1);
    assert_mentions(serde_json::to_string(&report.inert_calls).unwrap(), &["WebView:loadURL", "VideoPlayer:play"]);
}

#[test]
fn init_methods_remake_what_is_not_yet_in_use() {
    let remade = r#"local move, digits = cc.MoveTo:create(1, cc.p(0, 0)), cc.LabelAtlas:_create()
        move:initWithDuration(3, cc.p(9, 9))
        digits:initWithString("123", "digits.png", 10, 20, 48)
        print(move:getDuration(), digits:getContentSize().width)"#;
    assert_eq!(printed(remade), "3\t30");
    let late = Project::scene("scene:runAction(cc.DelayTime:create(1)):initWithDuration(2)");
    assert_mentions(late.error(1), &["running or part of another"]);
}

#[test]
fn new_makes_a_node_of_its_own_class_or_stops() {
    assert_eq!(
        printed("print(tolua.type(cc.Sprite:new()), tolua.type(ccui.Text:createInstance()))"),
        "cc.Sprite\tccui.Text"
    );
    assert_mentions(Project::scene("cc.ControlSlider:new()").error(1), &["does not have cc.ControlSlider:new"]);
}
