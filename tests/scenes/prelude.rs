//! The prelude's helpers, and the counts that the gallery's comments claim.

use batchlab_base::geometry::uvec2;
use batchlab_test_support::{Project, assert_mentions, repository};

/// What a scene has printed by a frame, with spaces for tabs.
#[track_caller]
fn printed(code: &str, frame: u32) -> Vec<String> {
    Project::scene(code).output(frame).iter().map(|line| line.replace('\t', " ")).collect()
}

#[test]
fn constants_have_the_engines_values() {
    let code = "print(cc.Handler.EVENT_TOUCH_BEGAN, cc.Handler.EVENT_CONTROLLER_AXIS, cc.SCROLLVIEW_DIRECTION_NONE)
        print(gl.ONE_MINUS_SRC_ALPHA, ccui.RelativeAlign.locationBelowRightAlign, cc.UNIFORM_MVP_MATRIX_S)
        print(cc.KeyCode.KEY_A, cc.KeyCode.KEY_ENTER, cc.KeyCodeKey[cc.KeyCode.KEY_BACK + 1])";
    assert_eq!(printed(code, 1), ["40 63 -1", "771 21 CC_MVPMatrix", "124 164 KEY_ESCAPE"]);
}

#[test]
fn points_rectangles_and_colours() {
    let code = "local turned = cc.pRotateByAngle(cc.p(3, 1), cc.p(1, 1), math.pi / 2)
        kit.show('turned', turned.x, turned.y, cc.pGetDistance(cc.p(1, 1), cc.p(4, 5)))
        local a, b, c, d = cc.p(0, 0), cc.p(2, 2), cc.p(0, 6), cc.p(6, 0)
        print(cc.pGetIntersectPoint(a, b, c, d).x, cc.pIsSegmentIntersect(a, b, c, d))
        local low, high = cc.rect(0, 0, 4, 4), cc.rect(3, 2, 4, 4)
        print(cc.rectUnion(low, high).width, cc.rectIntersection(low, high).height, cc.rectContainsPoint(low, b))
        local bytes = cc.convertColor(cc.c4f(1, 0.5, 0, 1), '4b')
        print(bytes.r, bytes.g, bytes.a, cc.convertColor(cc.c3b(51, 0, 0), '4f').r)";
    assert_eq!(printed(code, 1), ["turned 1.0 3.0 5.0", "3 false", "7 2 true", "255 128 255 0.2"]);
}

#[test]
fn strings_and_tables() {
    let code = "print(table.concat(('a.b..c'):split('.'), '|'), '[' .. (' x y '):trim() .. ']', ('añ日'):utf8len())
        print(string.formatnumberthousands(-123456.789), string.formatnumberthousands(1000))
        local list = { 1, 2, 1, 3, 1 }
        print(table.removebyvalue(list, 1), table.concat(list), table.removebyvalue(list, 1, true), table.concat(list))
        local loop = {}; loop.self = loop
        local copy = clone(loop)
        print(copy ~= loop, copy.self == copy, table.indexof(list, 9))
        dump({ 'first', inner = { deep = {} } }, 'bag', 2)";
    let lines = printed(code, 1);
    assert_eq!(lines[..4], ["a|b||c [x y] 3", "-123,456.789 1,000", "1 2131 2 23", "true true false"]);
    assert_mentions(lines[4..].join("\n"), &["\"bag\" = {", "1 = \"first\"", "\"deep\" = *MAX NESTING*"]);
}

#[test]
fn classes_inherit_from_lua_and_from_the_engine() {
    let code = "local Named = class('Named'); function Named:greet() return 'I am ' .. self:getName() end
        local Unit = class('Unit', cc.Node); function Unit:ctor(name) self:setName(name) end
        local Boss = class('Boss', Unit, Named); function Boss:ctor(name) Boss.super.ctor(self, name .. '!') end
        local boss = Boss:create('Grum')
        print(handler(boss, boss.greet)(), tolua.type(boss), Unit.new('a').greet)
        print(iskindof(boss, 'Named'), iskindof(boss, 'cc.Node'), iskindof(Unit.new('a'), 'Boss'))";
    assert_eq!(printed(code, 1), ["I am Grum! cc.Node nil", "true true false"]);
}

#[test]
fn import_is_relative_to_the_calling_module() {
    let project = Project::scene("print(require('app.views.shop'))")
        .with("app/views/shop.lua", "return import('.row') .. import('..prices')")
        .with("app/views/row.lua", "return 'row '")
        .with("app/prices.lua", "return 'prices'");
    assert_eq!(project.output(1), ["row prices"]);
}

#[test]
fn display_follows_the_design_resolution() {
    let code = "print(display.width, display.cy)
        display.setAutoScale({ width = 960, height = 100, autoscale = 'FIXED_WIDTH' })
        print(display.width, display.cy, display.right_top.y, display.sizeInPixels.width)";
    assert_eq!(printed(code, 1), ["480 160", "960 320 640 480"]);
}

#[test]
fn chained_helpers_place_and_order_nodes() {
    let code = "kit.sheets('ui')
        display.newSprite('#slot.png'):align(display.RIGHT_TOP, 100, 100):addTo(scene, 1, 'over')
        display.newSprite('red.png', 50, 50):addTo(scene, 0, 'under')
        display.newSprite('blue.png'):move(display.center):hide():addTo(scene)
        local box = scene:getChildByName('over'):getBoundingBox()
        print(cc.rectGetMaxX(box), cc.rectGetMaxY(box))";
    assert_eq!(Project::scene(code).draws(1), ["under", "over"]);
    assert_eq!(printed(code, 1), ["100 100"]);
}

#[test]
fn node_events_call_the_method_and_then_the_callback() {
    let code = "local node = display.newNode():addTo(scene)
        function node:onEnter() print('method') end
        node:onNodeEvent('enter', function(entered) print('callback', entered == node) end)";
    assert_eq!(printed(code, 1), ["method", "callback true"]);
}

#[test]
fn tweens_and_timers_run() {
    let code = "local node = display.newNode():move(5, 7):addTo(scene)
        node:moveTo({ x = 50, time = 0.1, delay = 0.1, easing = 'sineOut', removeSelf = true,
            onComplete = function() print(node:getPosition()) end })
        schedule(scene, function() print('tick') end, 0.3)
        performWithDelay(scene, function() print('children', scene:getChildrenCount()) end, 0.45)";
    // The one child that is left is the scene's camera.
    assert_eq!(printed(code, 45), ["50 7", "tick", "children 1", "tick"]);
}

#[test]
fn mistakes_name_their_cause() {
    for (code, cause) in [
        ("display.newSprite('nowhere.png')", "nowhere.png"),
        ("display.newSprite('#nothing.png')", "nothing.png"),
        ("display.setAutoScale({ width = 1, height = 1, autoscale = 'fit' })", "SHOW_ALL"),
        ("class('Twice', cc.Node, cc.Sprite)", "only one parent"),
    ] {
        assert_mentions(Project::scene(code).error(1), &["scene.lua:1", cause]);
    }
}

/// The number before the first "draw calls" in a comment.
fn claimed_count(text: &str) -> usize {
    let (before, _) = text.split_once(" draw calls").expect("the comment should give a count");
    before.split_whitespace().last().unwrap().parse().unwrap()
}

fn gallery_scene(code: &str) -> Project {
    let mut project = Project::new(code);
    project.config.setup.size = Some(uvec2(960, 640));
    project
}

#[test]
fn gallery_scenes_do_what_their_comments_say() {
    let scenes: Vec<_> =
        repository().join("scripts/gallery").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!scenes.is_empty());
    for path in scenes {
        let text = std::fs::read_to_string(&path).unwrap();
        let (rule, rest) = text.split_once("-- Try: ").unwrap();
        let (advice, code) = rest.split_once('\n').unwrap();
        let [_, old, _, new, outcome] = advice.split('`').collect::<Vec<_>>()[..] else { panic!("{advice}") };
        assert_eq!(code.matches(old).count(), 1, "{path:?}");

        let (before, after) = (gallery_scene(code), gallery_scene(&code.replace(old, new)));
        assert_eq!(before.draws(1).len(), claimed_count(rule), "{path:?}");
        assert_eq!(after.draws(1).len(), claimed_count(outcome), "{path:?} with {new}");
        if outcome.contains("the same picture") {
            assert!(before.picture(1).pixels == after.picture(1).pixels, "{path:?} looks different with {new}");
        }
    }
}
