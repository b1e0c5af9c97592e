//! A swapped node obeys all that the original did, in code that no play of the optimizer's reached.

use batchlab_optimize::Allow;

use super::{Fixed, SHEETS, later, on_secret_key};
use crate::support::{Project, assert_mentions};

/// Three heroes, each followed by what `make` gives for its `x`. `change` then runs on each as `node`.
fn project(make: &str, change: &str) -> Project {
    let change = on_secret_key(&format!("for _, node in ipairs(nodes) do {change} end"));
    Project::scene(&format!(
        "{SHEETS} local nodes = {{}}
        for x = 100, 300, 100 do
            display.newSprite('#hero1.png', x, 100):addTo(scene)
            local node = {make}
            node:move(x, 200):addTo(scene)
            table.insert(nodes, node)
        end
        {change}"
    ))
}

/// Each change is in one scene with the others, so the patch is made once.
#[track_caller]
fn obeys(make: &str, changes: &[&str]) {
    let mut cases: String = changes.iter().map(|change| format!("function(node) {change} end,\n")).collect();
    cases = format!(
        "local case = ({{ {cases} }})[cc.Director:getInstance():getTotalFrames() - 3] if case then case(node) end"
    );
    let fixed = Fixed::of(project(make, &cases), Allow::Assets);
    assert_eq!(fixed.counts().1, 1, "{}", fixed.text());
    for (frame, change) in (5..).zip(changes) {
        eprintln!("{change}");
        let inputs = batchlab_session::Inputs(later().0.into_values().map(|input| (frame, input)).collect());
        fixed.check(&inputs, [frame - 1, frame, frame + 9, frame + 40]);
    }
}

#[test]
fn a_sprite_from_a_sheet() {
    obeys(
        "cc.Sprite:create('bar.png')",
        &[
            "print(node:getTextureRect().x, node:getTexture():getContentSize().width)",
            "local rect = node:getTextureRect() rect.width = 20 node:setTextureRect(rect)",
            "node:setTexture('ring.png')",
            "node:setTexture(cc.Director:getInstance():getTextureCache():addImage('photo.jpg'))",
            "node:setBlendFunc(gl.ONE, gl.ONE) node:setFlippedX(true)",
            "node:getTexture():setAliasTexParameters() node:setScale(3.3)",
            "node:retain():removeFromParent() cc.SpriteBatchNode:create('bar.png'):addTo(scene):addChild(node)",
            "cc.Director:getInstance():purgeCachedData() node:setTextureRect(cc.rect(3, 2, 20, 8))",
        ],
    );
}

#[test]
fn a_bar_timer() {
    for picture in ["cc.Sprite:create('bar.png')", "display.newSprite('#item3.png')"] {
        obeys(
            &format!(
                "cc.ProgressTimer:create({picture})\nnode:setType(1):setMidpoint(cc.p(0, 0)):setBarChangeRate(cc.p(1, 0)):setPercentage(75)"
            ),
            &[
                "node:setPercentage(25) print(node:getPercentage(), node:getChildrenCount())",
                "node:setPercentage(0)",
                "node:setMidpoint(cc.p(1, 1)):setBarChangeRate(cc.p(0, 1)):setPercentage(50)",
                "node:setType(0) node:setPercentage(60)",
                "node:runAction(cc.ProgressTo:create(0.1, 25))",
                "node:setOpacity(0) node:runAction(cc.FadeIn:create(0.5))",
                "node:setColor(cc.c3b(255, 0, 0)) node:removeAllChildren()",
                "node:setSprite(cc.Sprite:create('ring.png')) node:setPercentage(50)",
                "scene:setCascadeOpacityEnabled(true) scene:setOpacity(100)",
            ],
        );
    }
}

#[test]
fn a_colour_layer() {
    obeys(
        "cc.LayerColor:create(cc.c4b(200, 40, 40, 160), 50, 30)",
        &[
            "node:setContentSize(80, 10):setColor(cc.c3b(0, 200, 0)) print(node:getOpacity(), node:getAnchorPoint().x)",
            "node:runAction(cc.Spawn:create(cc.FadeTo:create(0.5, 30), cc.ScaleTo:create(0.5, 2)))",
            "node:setBlendFunc(cc.blendFunc(gl.SRC_ALPHA, gl.ONE))",
            "display.newSprite('#star.png', 5, 5):addTo(node) print(#node:getChildren())",
        ],
    );
}

#[test]
fn a_drawn_rectangle() {
    obeys(
        "cc.DrawNode:create()\nnode:drawSolidRect(cc.p(0, 0), cc.p(40, 20), cc.c4f(0, 1, 0, 0.5))",
        &[
            "node:clear() node:drawSolidRect(cc.p(30, 30), cc.p(10, 0), cc.c4f(1, 0, 0, 1))",
            "node:drawDot(cc.p(10, 10), 8, cc.c4f(1, 1, 1, 1)) node:drawSolidRect(cc.p(0, 0), cc.p(12, 12), cc.c4f(0, 0, 1, 1))",
            "node:clear() print(node:getChildrenCount())",
        ],
    );
}

#[test]
fn baked_text() {
    let changes = [
        "node:setString('Ωmid' .. string.char(195, 167)) print(node:getString(), node:getContentSize().width)",
        "node:setString(1234567) print(node:getContentSize().width, node:getContentSize().height)",
        "node:setTextColor(cc.c4b(255, 0, 0, 255))",
        "node:enableOutline(cc.c4b(0, 0, 255, 255), 2)",
        "node:enableShadow() node:setString('12')",
        "node:setColor(cc.c3b(0, 255, 0)):runAction(cc.FadeOut:create(1))",
    ];
    obeys("cc.Label:createWithTTF('100', 'DejaVuSans.ttf', 20)", &changes);
    obeys("ccui.Text:create('100', 'DejaVuSans.ttf', 20)", &[&changes[..3], &["node:setFontSize(30)"]].concat());
    let button = "ccui.Button:create('button.png')\nnode:setTitleFontName('DejaVuSans.ttf'):setTitleText('100')";
    obeys(button, &["node:setTitleText(string.char(195, 167))", "node:setTitleColor(cc.c3b(255, 0, 0))"]);
}

#[test]
fn an_additive_sprite() {
    obeys(
        "cc.Sprite:create('spark.png')\nnode:setBlendFunc(gl.ONE, gl.ONE)",
        &[
            "node:setOpacity(100)",
            "node:runAction(cc.FadeOut:create(1))",
            "print(node:getOpacity(), node:getBlendFunc().dst)",
        ],
    );
}

#[test]
fn a_swap_is_refused_if_the_source_may_call_what_it_cannot_keep() {
    let bar = "cc.ProgressTimer:create(cc.Sprite:create('bar.png'))\nnode:setType(1):setPercentage(50)";
    let cases = [
        ("cc.LayerColor:create(cc.c4b(9, 9, 90, 255), 50, 30)", "node:changeWidth(9)", "changeWidth"),
        (bar, "node:runAction(cc.Sequence:create(cc.ProgressTo:create(1, 0)))", "ProgressTo"),
        (
            "cc.ClippingNode:create(cc.Sprite:create('red.png'))\ndisplay.newSprite('#hero1.png'):addTo(node)",
            "node:setInverted(true)",
            "setInverted",
        ),
        (
            "ccui.Button:create('button.png')\nnode:setTitleFontName('DejaVuSans.ttf'):setTitleText('Play')",
            "node:clone():addTo(scene)",
            "clone",
        ),
    ];
    for (make, change, name) in cases {
        let fixed = Fixed::of(project(make, change), Allow::Assets);
        assert_mentions(fixed.text(), &["What is left", name]);
        fixed.check(&later(), [4, 30]);
    }
}

#[test]
fn an_edit_that_changes_the_game_is_dropped_and_the_report_says_how() {
    let button = "ccui.Button:create('button.png'):move(400, 50):addTo(scene):addClickEventListener(function() print(tolua.type(nodes[1])) end)";
    let plain = project("cc.LayerColor:create(cc.c4b(9, 9, 90, 255), 50, 30)", "");
    let scene = std::fs::read_to_string(plain.path("scene.lua"));
    let fixed = Fixed::of(
        Project::new(scene.unwrap().replace("return scene", &format!("{button}\nreturn scene"))),
        Allow::Assets,
    );
    assert_mentions(
        fixed.text(),
        &["Dropped", "scene.lua:4", "prints \"cc.Sprite\" in place of \"cc.LayerColor\"", "after tap 400,50"],
    );
    assert!(!fixed.outcome.report.patch.contains("batching.layer"));
}

#[test]
fn a_system_font_is_baked_only_if_the_look_may_change() {
    let project =
        std::rc::Rc::new(project("cc.Label:createWithSystemFont('100', 'Arial', 20)", "node:setString('한')"));
    assert_mentions(Fixed::of(project.clone(), Allow::Assets).text(), &["What is left", "--allow looks"]);
    let fixed = Fixed::of(project, Allow::Looks);
    assert_eq!(fixed.counts(), (6, 1));
    assert_eq!(fixed.check(&later(), [6])[1], 6);
}
