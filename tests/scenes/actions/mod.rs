//! Actions. One started at load has run (N - 2)/60 s at frame N.

mod transitions;

use batchlab_test_support::{Project, assert_mentions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The code has a sprite `node` at (100, 100), and `say(text)`, an action that prints the text and the frame.
fn project(code: &str) -> Project {
    Project::scene(&format!(
        "local node, p = kit.sprite(scene, 'node', 'red.png', 100, 100), cc.p; \
         local function frame() return cc.Director:getInstance():getTotalFrames() + 1 end; \
         local function call(f, ...) return cc.CallFunc:create(f, ...) end; \
         local function say(text) return call(function() print(text .. ' ' .. frame()) end) end; \
         local function seq(...) return cc.Sequence:create(...) end; \
         local function wait(seconds) return cc.DelayTime:create(seconds) end; {code}"
    ))
}

/// What `shown` gives once `action` has run on the node.
fn after(action: &str, shown: &str) -> String {
    project(&format!("node:runAction(seq({action}, call(function() kit.show('', {shown}) end)))")).output(200)[0]
        .trim()
        .replace(".0", "")
}

#[test]
fn each_action_ends_where_it_should() {
    let position = "node:getPosition()";
    let color = "node:getColor().r, node:getColor().g, node:getColor().b";
    let cases = [
        ("cc.MoveTo:create(0.1, p(5, 6))", position, "5 6"),
        ("cc.Spawn:create(cc.MoveBy:create(0.1, p(5, 0)), cc.JumpBy:create(0.2, p(0, 7), 50, 2))", position, "105 107"),
        ("cc.JumpTo:create(0.1, p(5, 6), 50, 2)", position, "5 6"),
        ("cc.BezierTo:create(0.1, {p(0, 0), p(9, 9), p(5, 6)})", position, "5 6"),
        ("cc.CardinalSplineBy:create(0.1, {p(0, 0), p(9, 9), p(5, 6)}, 0)", position, "105 106"),
        ("cc.CatmullRomTo:create(0.1, {p(0, 0), p(9, 9), p(5, 6)})", position, "5 6"),
        ("cc.Place:create(p(5, 6))", position, "5 6"),
        ("cc.Repeat:create(cc.MoveBy:create(0.07, p(5, 0)), 3)", position, "115 100"),
        ("cc.RotateTo:create(0.1, 270)", "node:getRotation()", "-90"),
        ("cc.RotateBy:create(0.1, 10, 20)", "node:getRotationSkewX(), node:getRotationSkewY()", "10 20"),
        ("cc.SkewBy:create(0.1, 10, 20)", "node:getSkewX(), node:getSkewY()", "10 20"),
        ("cc.ScaleTo:create(0, 2), cc.ScaleBy:create(0.1, 3, 4)", "node:getScaleX(), node:getScaleY()", "6 8"),
        (
            "cc.ResizeTo:create(0, cc.size(1, 2)), cc.ResizeBy:create(0.1, cc.size(3, 4))",
            "node:getContentSize().height",
            "6",
        ),
        ("cc.TintTo:create(0.1, cc.c3b(1, 2, 3)), cc.TintBy:create(0.1, 10, 10, -1)", color, "11 12 2"),
        ("cc.FadeTo:create(0.1, 7)", "node:getOpacity()", "7"),
        ("cc.Blink:create(0.1, 3)", "node:isVisible()", "true"),
        ("cc.Hide:create(), cc.ToggleVisibility:create()", "node:isVisible()", "true"),
        ("cc.FlipY:create(true)", "node:isFlippedX(), node:isFlippedY()", "false true"),
        ("cc.TargetedAction:create(scene, cc.FadeOut:create(0.1))", "scene:getOpacity(), node:getOpacity()", "0 255"),
        ("cc.ActionFloat:create(0.1, 2, 9, function(value) node:setTag(value) end)", "node:getTag()", "9"),
        ("cc.ReverseTime:create(cc.FadeOut:create(0.1))", "node:getOpacity()", "255"),
    ];
    for (action, shown, expected) in cases {
        assert_eq!(after(action, shown), expected, "{action}");
    }
}

fn reversible_action() -> impl Strategy<Value = String> {
    let leaf = (0..7usize, 0..12u8).prop_map(|(kind, frames)| {
        let (class, rest) = [
            ("MoveBy", ", p(30, -20)"),
            ("JumpBy", ", p(10, 5), 40, 2"),
            ("BezierBy", ", {p(5, 50), p(20, -50), p(25, 5)}"),
            ("CatmullRomBy", ", {p(0, 0), p(20, 20), p(9, 0)}"),
            ("RotateBy", ", 70"),
            ("ScaleBy", ", 2"),
            ("DelayTime", ""),
        ][kind];
        format!("cc.{class}:create({frames} / 90{rest})")
    });
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..4).prop_map(|steps| format!("seq({})", steps.join(", "))),
            (inner.clone(), 1..3).prop_map(|(action, times)| format!("cc.Repeat:create({action}, {times})")),
            inner.clone().prop_map(|action| format!("cc.EaseSineIn:create({action})")),
            inner.prop_map(|action| format!("cc.Spawn:create({action}:clone(), wait(0.1))")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_action_and_its_reverse_cancel_out(action in reversible_action()) {
        let there_and_back = format!("(function(a) return seq(a, a:reverse()) end)({action})");
        let off = "math.abs(node:getPositionX() - 100) + math.abs(node:getPositionY() - 100) \
                   + math.abs(node:getRotation()) + math.abs(node:getScale() - 1) < 0.05";
        prop_assert_eq!(after(&there_and_back, off), "true");
    }
}

#[test]
fn every_ease_runs_from_start_to_end_and_keeps_its_class_when_cloned() {
    let project = project(
        "local families = 'Sine Exponential Bounce Back Elastic QuadraticAction CubicAction QuarticAction QuinticAction CircleAction'
         for family in families:gmatch('%S+') do for _, side in ipairs({'In', 'Out', 'InOut'}) do
             local name, seen = 'Ease' .. family .. side, {}
             local ease = cc[name]:create(cc.ActionFloat:create(1, 0, 1, function(v) seen[#seen + 1] = v end)):clone()
             ease:startWithTarget(node); ease:update(0); ease:update(1)
             print(tolua.type(ease) == 'cc.' .. name and math.abs(seen[1]) < 0.002 and math.abs(seen[2] - 1) < 0.002)
         end end",
    );
    assert_eq!(project.output(1), ["true"; 30]);
}

#[test]
fn a_reversed_fade_returns_to_where_the_fade_began() {
    let action =
        "cc.FadeTo:create(0, 100), (function(fade) return seq(fade, fade:reverse()) end)(cc.FadeOut:create(0.1))";
    assert_eq!(after(action, "node:getOpacity()"), "100");
}

#[test]
fn scaling_keeps_a_widget_flipped() {
    let project = project(
        "local image = kit.add(scene, 'image', ccui.ImageView:create('red.png'), 0, 0); image:setFlippedX(true)
         image:runAction(seq(cc.ScaleTo:create(0, 2), call(function() print(image:getNodeToParentAffineTransform().a) end)))",
    );
    assert_eq!(project.output(3), ["-2"]);
}

#[test]
fn nodes_take_turns_in_the_order_of_their_first_actions() {
    let project = project("scene:runAction(say('a')); node:runAction(say('b')); scene:runAction(say('c'))");
    assert_eq!(project.output(3), ["a 2", "c 2", "b 2"]);
}

#[test]
fn an_action_started_by_a_callback_steps_in_the_same_frame() {
    let start =
        |first: &str| project(&format!("node:runAction(call(function() {first}; node:runAction(say('new')) end))"));
    assert_eq!(start("scene:runAction(say('other'))").output(3), ["new 2", "other 2"]);
    // The engine passes over the place that the callback had in the list.
    assert_eq!(start("node:stopAllActions()").output(3), ["new 3"]);
}

#[test]
fn a_callback_can_stop_actions_and_remove_its_node() {
    let project = project(
        "local later = say('never')
         node:runAction(seq(call(function() node:stopAction(later) end), cc.RemoveSelf:create(), say('removed'), wait(1), say('never')))
         node:runAction(later)
         scene:runAction(seq(wait(0.1), call(function() print(tolua.isnull(node)) end)))",
    );
    assert_eq!(project.output(90), ["removed 2", "true"]);
}

#[test]
fn a_callback_gets_its_node_and_its_table() {
    let project = project("node:runAction(call(function(sender, data) print(sender == node, data.x) end, {x = 7}))");
    assert_eq!(project.output(2), ["true\t7"]);
}

#[test]
fn tags_and_flags_pick_actions() {
    let project = project(
        "for i, tag in ipairs({1, 1, 1, 2, 3}) do local a = node:runAction(wait(i)); a:setTag(tag); a:setFlags(2 ^ tag) end
         node:stopActionByTag(1); print(node:getActionByTag(1):getDuration(), node:getNumberOfRunningActionsByTag(1))
         node:stopAllActionsByTag(1); node:stopActionsByFlags(4 + 16)
         print(node:getActionByTag(2), node:getNumberOfRunningActions(), node:getActionByTag(3):clone():getTag())",
    );
    assert_eq!(project.output(1), ["2\t2", "nil\t1\t-1"]);
}

#[test]
fn actions_wait_for_their_node_and_do_not_keep_it() {
    let project = project(
        "local kept, dropped = cc.Node:create(), cc.Node:create()
         kept:retain(); kept:runAction(say('kept')); dropped:runAction(say('never'))
         local manager = node:getActionManager()
         scene:runAction(seq(wait(0.11), call(function() print(tolua.isnull(dropped)); scene:addChild(kept) end)))
         node:runAction(seq(wait(0.21), call(function() print(#manager:pauseAllRunningActions()) end), wait(0.1), say('never')))",
    );
    assert_eq!(project.output(40), ["true", "kept 10", "1"]);
}

#[test]
fn speed_scales_time_and_a_loop_keeps_its_remainder() {
    let project = project(
        "local speed = node:runAction(cc.Speed:create(cc.RepeatForever:create(seq(wait(0.21), say('lap'))), 1))
         speed:setSpeed(2)",
    );
    assert_eq!(project.output(22), ["lap 9", "lap 15", "lap 21"]);
}

#[test]
fn follow_keeps_a_node_in_the_middle_within_bounds() {
    let follow = |bounds: &str| {
        let code = format!(
            "node:setPosition(900, 100); scene:runAction(cc.Follow:create(node{bounds}))
             node:runAction(call(function() print(scene:getPosition()) end))"
        );
        project(&code).output(2)
    };
    assert_eq!(follow(""), ["-660\t60"]);
    assert_eq!(follow(", cc.rect(0, 0, 1000, 100)"), ["-520\t110"]);
}

#[test]
fn an_animation_from_a_file_plays_and_restores_the_sprite() {
    let frame = |name: &str| {
        format!("<dict><key>spriteframe</key><string>{name}</string><key>delayUnits</key><real>2</real></dict>")
    };
    let list = format!(
        "<plist><dict><key>animations</key><dict><key>walk</key><dict><key>delayPerUnit</key><real>0.05</real>
         <key>restoreOriginalFrame</key><true/><key>frames</key><array>{}</array></dict></dict></dict></plist>",
        ["one", "absent", "two"].map(frame).concat()
    );
    let project = project(
        "local frames, cache = cc.SpriteFrameCache:getInstance(), cc.AnimationCache:getInstance()
         frames:addSpriteFrame(cc.SpriteFrame:create('blue.png', cc.rect(0, 0, 1, 1)), 'one')
         frames:addSpriteFrame(cc.SpriteFrame:create('blue.png', cc.rect(0, 0, 2, 2)), 'two')
         cache:addAnimations('walk.plist'); node:runAction(cc.Animate:create(cache:getAnimation('walk')))
         local last; scene:scheduleUpdateWithPriorityLua(function()
             local width = node:getContentSize().width; if width ~= last then last = width; print(width) end
         end, 0)",
    );
    assert_eq!(project.with("walk.plist", list).output(30), ["1", "2", "48"]);
}

#[test]
fn very_long_and_very_short_actions_end() {
    let long = project(
        "local steps, count = {}, 0
         for i = 1, 10000 do steps[i] = i % 2 == 0 and wait(0.0001) or call(function() count = count + 1 end) end
         local all = seq(steps); all:retain()
         node:runAction(seq(all:reverse():clone(), call(function() print(count) end)))",
    );
    assert_eq!(long.output(40), ["5000"]);
    let short =
        project("node:runAction(cc.RepeatForever:create(seq(wait(0)))); node:runAction(cc.Repeat:create(wait(1), -1))");
    assert_eq!(short.draws(5), ["node"]);
}

#[test]
fn actions_that_would_hang_or_crash_say_so() {
    let cases = [
        ("scene:runAction(cc.Repeat:create(cc.Show:create(), 4e9))", "times in one frame"),
        ("local a = wait(1); for _ = 1, 5000 do a = seq(a, wait(1)) end", "nested deeper"),
        ("local a = wait(1); for _ = 1, 50 do a = cc.Spawn:create(a, a) end", "more parts"),
        ("cc.MoveTo:create(1, p(0, 0)):reverse()", "cc.MoveTo cannot be reversed"),
        ("node:runAction(node:runAction(wait(1)))", "running this action already"),
        ("node:runAction(cc.ProgressTo:create(1, 50))", "runs on a cc.Sprite"),
        ("scene:runAction(cc.FlipX:create(true))", "needs a cc.Sprite"),
    ];
    for (code, cause) in cases {
        assert_mentions(project(code).error(3), &["scene.lua:1", cause]);
    }
}

#[test]
fn the_deepest_action_that_is_allowed_runs() {
    let project = project(
        "local a = say('end'); for _ = 1, 999 do a = seq(a, wait(0)) end
         a:retain(); node:runAction(a:reverse():clone())",
    );
    assert_eq!(project.output(5), ["end 3"]);
}
