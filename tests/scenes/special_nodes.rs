//! ProgressTimer, DrawNode and MotionStreak, and the nodes that move or swap their children.

use batchlab_test_support::{Project, assert_mentions, pixel};

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];

/// A white timer, 200 pixels square, in the middle of the screen.
fn timer(code: &str) -> Project {
    Project::scene(&format!(
        "local white = cc.Sprite:create(); white:setTextureRect(cc.rect(0, 0, 200, 200))
         local timer = kit.add(scene, 'timer', cc.ProgressTimer:create(white), 240, 160); {code}"
    ))
}

/// Which quarters of the timer are drawn, clockwise from the top right.
fn quarters(code: &str) -> [bool; 4] {
    let picture = timer(code).picture(1);
    [(290, 210), (290, 110), (190, 110), (190, 210)].map(|(x, y)| pixel(&picture, x, y) == WHITE)
}

#[test]
fn a_radial_timer_sweeps_from_the_top() {
    assert_eq!(quarters("timer:setPercentage(25)"), [true, false, false, false]);
    assert_eq!(quarters("timer:setPercentage(75)"), [true, true, true, false]);
    assert_eq!(quarters("timer:setPercentage(150)"), [true; 4]);
    assert_eq!(quarters("timer:setReverseDirection(true); timer:setPercentage(50)"), [false, false, true, true]);
    assert_eq!(quarters("timer:setMidpoint(cc.p(0.1, 0.1)); timer:setPercentage(25)"), [true; 4]);
}

#[test]
fn a_reversed_bar_is_two_draw_calls() {
    let bar = "timer:setType(1); timer:setMidpoint(cc.p(0, 0)); timer:setBarChangeRate(cc.p(1, 0))";
    let reversed = format!("{bar}; timer:setReverseDirection(true); timer:setPercentage(50)");
    assert_eq!(quarters(&format!("{bar}; timer:setPercentage(50)")), [false, false, true, true]);
    assert_eq!(quarters(&reversed), [true, true, false, false]);
    assert_eq!(timer(&reversed).draws(1), ["timer", "timer"]);
}

#[test]
fn a_timer_draws_nothing_until_its_percentage_changes() {
    assert!(timer("").draws(1).is_empty());
    assert!(timer("timer:setPercentage(50); timer:setType(1)").draws(1).is_empty());
    assert_eq!(timer("timer:setPercentage(50); timer:setPercentage(0)").draws(1), ["timer"]);
}

#[test]
fn a_timer_has_its_sprites_colour_and_not_its_parents() {
    let project = timer(
        "timer:setPercentage(100); timer:setColor(cc.c3b(255, 0, 0)); print(white:getColor().g)
         scene:setCascadeOpacityEnabled(true); scene:setOpacity(0)",
    );
    assert_eq!(project.output(1), ["0"]);
    assert_eq!(pixel(&project.picture(3), 240, 200), RED);
}

#[test]
fn a_full_timer_looks_like_its_sprite_however_the_frame_is_stored() {
    let scene = |node: &str| {
        Project::scene(&format!(
            "kit.sheets('format2')
             local frames = cc.FileUtils:getInstance():getValueMapFromFile('format2.plist').frames
             local names = {{}}; for name in pairs(frames) do names[#names + 1] = name end; table.sort(names)
             for i, name in ipairs(names) do
                 local sprite = kit.image('#' .. name); sprite:setFlippedX(i % 2 == 0)
                 kit.add(scene, name, {node}, i * 70, 160)
             end"
        ))
    };
    let timers = scene("(function() local t = cc.ProgressTimer:create(sprite); t:setPercentage(100); return t end)()");
    let (expected, actual) = (scene("sprite").picture(1), timers.picture(1));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    assert!(expected.pixels.iter().any(|pixel| pixel[..3] != BLACK));
    assert_eq!(expected.pixels.iter().zip(&actual.pixels).filter(differs).count(), 0);
}

fn shapes(code: &str) -> Project {
    Project::scene(&format!(
        "local pen, red, p = kit.add(scene, 'pen', cc.DrawNode:create(), 0, 0), cc.c4f(1, 0, 0, 1), cc.p; {code}"
    ))
}

#[test]
fn triangles_points_and_lines_are_a_draw_call_each() {
    let fills = "pen:drawDot(p(9, 9), 5, red); pen:drawSolidRect(p(0, 0), p(5, 5), red)";
    let lines = "pen:drawLine(p(0, 0), p(9, 9), red); pen:drawCatmullRom({p(0, 0), p(9, 9), p(20, 0)}, 9, red)";
    assert_eq!(shapes(fills).draws(1).len(), 1);
    assert_eq!(shapes(&format!("{fills}; {lines}; {fills}")).draws(1).len(), 2);
    assert_eq!(shapes(&format!("{fills}; {lines}; pen:drawPoint(p(1, 1), 4, red)")).draws(1).len(), 3);
    assert!(shapes(&format!("{fills}; {lines}; pen:clear()")).draws(1).is_empty());
}

#[test]
fn dots_and_the_ends_of_segments_are_round() {
    let picture =
        shapes("pen:drawDot(p(50, 50), 20, red); pen:drawSegment(p(200, 50), p(300, 50), 20, red)").picture(1);
    let inside = [(50, 68), (250, 68), (318, 50), (182, 50)].map(|(x, y)| pixel(&picture, x, y));
    let outside = [(67, 67), (317, 67), (183, 33)].map(|(x, y)| pixel(&picture, x, y));
    assert_eq!((inside, outside), ([RED; 4], [BLACK; 3]));
}

#[test]
fn an_isolated_draw_node_ignores_its_parent() {
    let picture = shapes("scene:setPosition(200, 0); pen:setIsolated(true); pen:drawDot(p(50, 50), 9, red)").picture(1);
    assert_eq!((pixel(&picture, 50, 50), pixel(&picture, 250, 50)), (RED, BLACK));
}

#[test]
fn shapes_that_cannot_be_drawn_say_why() {
    assert_mentions(shapes("pen:drawSolidPoly({p(0, 0)}, 3, red)").error(1), &["scene.lua:1", "count is 3"]);
    assert_mentions(shapes("pen:drawCircle(p(0, 0), 9, 0, -1, false, red)").error(1), &["at most 100000 segments"]);
    assert!(
        shapes("pen:drawPolygon({}, 0, red, 2, red); pen:drawSolidCircle(p(0, 0), 9, 0, 0, red)").draws(1).is_empty()
    );
}

#[test]
fn a_streak_trails_its_position_and_fades() {
    let project = Project::scene(
        "local streak = kit.add(scene, 'streak', cc.MotionStreak:create(0.5, 1, 20, cc.c3b(255, 255, 255), 'red.png'), 40, 160)
         streak:setFastMode(false); streak:runAction(cc.MoveBy:create(0.25, cc.p(300, 0)))",
    );
    assert!(project.draws(2).is_empty());
    assert_eq!(project.draws(17), ["streak"]);
    let picture = project.picture(17);
    assert_ne!(pixel(&picture, 250, 160), BLACK);
    assert_eq!([pixel(&picture, 250, 175), pixel(&picture, 360, 160)], [BLACK; 2]);
    assert!(project.draws(60).is_empty());
}

#[test]
fn parallax_children_move_at_their_own_rates() {
    let project = Project::scene(
        "local parallax, far, near = cc.ParallaxNode:create(), cc.Node:create(), cc.Node:create()
         scene:addChild(parallax)
         parallax:addChild(far, 0, cc.p(0.5, 0), cc.p(10, 20)); parallax:addChild(near, 1, cc.p(2, 1), cc.p(0, 0))
         scene:scheduleUpdateWithPriorityLua(function()
             for _, node in ipairs({far, near}) do local p = node:convertToWorldSpace(cc.p(0, 0)); print(p.x, p.y) end
             parallax:setPosition(100, 100)
         end, 0)",
    );
    assert_eq!(project.output(3), ["10\t20", "0\t0", "60\t20", "200\t100"]);
}

#[test]
fn a_multiplex_keeps_the_layers_that_it_does_not_show() {
    let project = Project::scene(
        "local a, b = cc.Layer:create(), cc.Layer:create()
         kit.sprite(a, 'a', 'red.png', 99, 99); kit.sprite(b, 'b', 'red.png', 99, 99)
         local multiplex, frame = cc.LayerMultiplex:create(a, b), 1; scene:addChild(multiplex)
         scene:scheduleUpdateWithPriorityLua(function()
             frame = frame + 1
             if frame == 3 then multiplex:switchToAndReleaseMe(1) end
             if frame == 4 then print(tolua.isnull(a)) end
             if frame == 5 then multiplex:switchTo(0) end
         end, 0)",
    );
    assert_eq!([project.draws(2), project.draws(3)], [["a"], ["b"]]);
    assert_eq!(project.output(4), ["true"]);
    assert_mentions(project.error(5), &["no layer 0"]);
}
