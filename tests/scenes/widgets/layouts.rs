use batchlab_test_support::assert_mentions;

use super::*;

const PANEL: &str = r#"
    local panel = kit.add(scene, "panel", ccui.Layout:create(), 100, 100)
    panel:setContentSize(200, 100)"#;

fn with_panel(code: &str) -> String {
    format!("{PANEL} {code}")
}

#[test]
fn clipping_costs_what_its_kind_costs() {
    let clipped = |setup: &str| {
        draws(&with_panel(&format!(
            r#"kit.sprite(scene, "before", "red.png", 20, 20, -1); kit.sprite(panel, "in", "red.png", 0, 0)
            kit.sprite(scene, "after", "red.png", 20, 20); {setup}"#
        )))
    };
    assert_eq!(clipped(""), ["before in after"]);
    assert_eq!(clipped("panel:setClippingEnabled(true)"), ["before", "panel", "panel", "in", "after"]);
    assert_eq!(clipped("panel:setClippingEnabled(true); panel:setClippingType(1)"), ["before", "in", "after"]);
}

#[test]
fn what_is_clipped_away_is_neither_seen_nor_touched() {
    for kind in 0..2 {
        let mut player = Player::new(&with_panel(&format!(
            r#"panel:setClippingEnabled(true); panel:setClippingType({kind})
            kit.add(panel, "b", ccui.Button:create("red.png"), 0, 50):addClickEventListener(function() print("click") end)"#
        )));
        assert_eq!([90, 110].map(|x| player.color_at(x, 150) != [0; 3]), [false, true]);
        assert_eq!(player.tap([90, 150]).tap([110, 150]).heard(), "click");
    }
}

#[test]
fn the_colour_is_drawn_behind_the_image() {
    let code = with_panel(r#"panel:setBackGroundImage("red.png"); panel:setBackGroundColorType(2)"#);
    assert_eq!(draws(&code), ["LayerGradient", "Scale9Sprite"]);
    assert!(draws(&format!("{code} panel:removeBackGroundImage(); panel:setBackGroundColorType(0)")).is_empty());
}

#[test]
fn boxes_line_up_their_widgets() {
    let corners = |class: &str, gravity: &str| {
        let player = Player::new(&format!(
            r#"local box = kit.add(scene, "box", ccui.{class}:create(cc.size(200, 200)))
            kit.add(box, "a", ccui.ImageView:create("red.png"))
            local parameter = kit.add(box, "b", ccui.ImageView:create("red.png")):getLayoutParameter()
            parameter:setGravity(ccui.LinearGravity.{gravity}); parameter:setMargin({{ left = 3, top = 5 }})"#
        ));
        ["a", "b"].map(|name| player.corner_of(name))
    };
    assert_eq!(corners("VBox", "right"), [[0, 152], [155, 99]]);
    assert_eq!(corners("HBox", "centerVertical"), [[0, 152], [51, 71]]);
}

#[test]
fn relative_widgets_wait_for_their_siblings() {
    let player = Player::new(
        r#"local box = kit.add(scene, "box", ccui.RelativeBox:create(cc.size(200, 200)))
        local function add(name, align, sibling)
            local parameter = kit.add(box, name, ccui.ImageView:create("red.png"), 24, 24):getLayoutParameter()
            parameter:setAlign(ccui.RelativeAlign[align]); parameter:setMargin({ left = 2, top = 4 })
            parameter:setRelativeName(name); parameter:setRelativeToWidgetName(sibling or "")
        end
        add("below", "locationBelowCenter", "right"); add("right", "locationRightOfBottomAlign", "middle")
        add("middle", "centerInParent"); add("loop", "locationAboveCenter", "loop")"#,
    );
    let corners = ["middle", "right", "below", "loop"].map(|name| player.corner_of(name));
    assert_eq!(corners, [[76, 76], [126, 76], [126, 24], [0, 0]]);
}

#[test]
fn shares_follow_the_parents_size() {
    let mut player = Player::new(&with_panel(
        r#"local child = kit.add(panel, "child", ccui.Layout:create())
        child:setSizeType(ccui.SizeType.percent); child:setSizePercent(cc.p(0.5, 1))
        child:setPositionType(ccui.PositionType.percent); child:setPositionPercent(cc.p(0.25, 0))
        scene:scheduleUpdateWithPriorityLua(function() print(child:getContentSize().width); panel:setContentSize(400, 50) end, 0)"#,
    ));
    assert_eq!(player.corner_of("child"), [150, 100]);
    assert_eq!(player.wait(2).heard(), "100, 200");
    assert_eq!(player.corner_of("child"), [200, 100]);
}

#[test]
fn components_pin_nodes_when_asked() {
    let mut player = Player::new(&with_panel(
        r#"local bar = kit.add(panel, "bar", ccui.Layout:create())
        local pins = ccui.LayoutComponent:bindLayoutComponent(bar)
        pins:setHorizontalEdge(3); pins:setStretchWidthEnabled(true); pins:setLeftMargin(10); pins:setRightMargin(30)
        pins:setVerticalEdge(2); pins:setPercentHeightEnabled(true); pins:setPercentHeight(0.2); pins:setTopMargin(5)
        local icon = ccui.LayoutComponent:bindLayoutComponent(kit.sprite(bar, "icon", "red.png"))
        icon:setHorizontalEdge(2); icon:setRightMargin(0)
        ccui.Helper:doLayout(panel)
        print(bar:getContentSize().width, ccui.Helper:seekWidgetByName(panel, "bar") == bar)"#,
    ));
    assert_eq!(player.heard(), "160\ttrue");
    assert_eq!(["bar", "icon"].map(|name| player.corner_of(name)), [[110, 175], [222, 151]]);
}

#[test]
fn an_overwritten_global_z_is_remarked_on() {
    let code = with_panel(
        r#"local row = ccui.Layout:create()
        local icon = cc.Sprite:create("red.png"):addTo(row); icon:setGlobalZOrder(3)
        panel:addChild(row)
        print(icon:getGlobalZOrder())"#,
    );
    assert_eq!(printed(&code), "0");
    assert_mentions(remarks(&code), &["scene.lua:4", "replaced this node's global Z"]);
    let lifted = r#"kit.sprite(panel, "a", "red.png"); panel:setGlobalZOrder(1); panel:setGlobalZOrder(2)"#;
    assert_eq!(remarks(&with_panel(lifted)), "");
}
