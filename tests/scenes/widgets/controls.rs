use batchlab_test_support::assert_mentions;

use super::*;

const BUTTON: &str = r#"
    local button = kit.add(scene, "button", ccui.Button:create("red.png", "blue.png"), 100, 100)
    button:addTouchEventListener(function(_, event) print(event) end)
    button:addClickEventListener(function(sender) print(sender:getName()) end)
    kit.sprite(scene, "after", "red.png", 300, 100)"#;

#[test]
fn sliced_sprites_batch_with_plain_ones_unless_grey() {
    let code = r#"local panel = kit.add(scene, "a", ccui.Scale9Sprite:create("panel.png"), 100, 100)
        panel:setContentSize(150, 90)
        kit.sprite(scene, "b", "panel.png", 300, 100):setCenterRect(cc.rect(4, 4, 8, 8))"#;
    assert_eq!(draws(code), ["a b"]);
    assert_eq!(draws(&format!("{code} panel:setState(1)")), ["a", "b"]);
}

#[test]
fn slicing_at_the_natural_size_changes_no_pixel() {
    let picture = |class: &str| {
        let code = format!(
            r##"kit.sheets("ui", "heroes")
            for i, name in ipairs({{ "frame.png", "button.png", "slot.png" }}) do
                for j, flip in ipairs({{ "setFlippedX", "setFlippedY" }}) do
                    local sprite = kit.add(scene, name, {class}:createWithSpriteFrameName(name), i * 120, j * 100)
                    sprite[flip](sprite, true)
                end
            end"##
        );
        Project::scene(&code).picture(1).pixels
    };
    let differs = |(one, other): (&[u8; 4], [u8; 4])| (0..3).any(|channel| one[channel].abs_diff(other[channel]) > 2);
    assert!(!picture("cc.Sprite").iter().zip(picture("ccui.Scale9Sprite")).any(differs));
}

#[test]
fn a_button_tells_of_each_phase_and_of_clicks() {
    let mut player = Player::new(BUTTON);
    assert_eq!(player.draw_calls(), 1);
    assert_eq!(player.touch(Phase::Began, [100, 100]).draw_calls(), 2);
    assert_eq!(player.touch(Phase::Ended, [100, 100]).heard(), "0, 2, button");
    player.touch(Phase::Began, [100, 100]).touch(Phase::Moved, [200, 200]);
    assert_eq!(player.draw_calls(), 1);
    assert_eq!(player.touch(Phase::Ended, [200, 200]).heard(), "0, 1, 3");
}

#[test]
fn a_disabled_button_is_grey_and_deaf() {
    let mut player = Player::new(&format!("{BUTTON} button:setEnabled(false)"));
    let [red, green, blue] = player.color_at(100, 100);
    assert!(red == green && green == blue && red > 0);
    assert_eq!((player.draw_calls(), player.tap([100, 100]).heard()), (2, String::new()));
}

#[test]
fn a_title_is_drawn_after_its_button_and_a_blank_picture_is_drawn_too() {
    let title =
        r#"local button = kit.add(scene, "b", ccui.Button:create(PICTURE), 100, 100); button:setTitleText("Go")"#;
    assert_eq!(draws(&title.replace("PICTURE", "'red.png'")), ["Scale9Sprite", "Label"]);
    assert_eq!(draws(&title.replace("PICTURE", "")), ["Scale9Sprite", "Label"]);
}

#[test]
fn a_title_can_be_moved_out_of_its_button() {
    let mut player = Player::new(&format!(
        r#"{BUTTON} button:setTitleText("Go")
        local title = button:getTitleRenderer()
        button:removeProtectedChild(title, false); scene:addChild(title)
        button:addClickEventListener(function() title:removeFromParent(); button:setTitleText("Gone") end)"#
    ));
    assert_eq!(player.draw_calls(), 2);
    assert_eq!(player.tap([100, 100]).tap([100, 100]).draw_calls(), 1);
    let skinned = format!("{BUTTON} button:removeProtectedChild(button:getRendererNormal())");
    assert_mentions(Project::scene(&skinned).error(1), &["cannot take this part"]);
}

#[test]
fn a_button_may_remove_itself() {
    let code = format!("{BUTTON} button:addTouchEventListener(function() button:removeFromParent() end)");
    assert_eq!(Player::new(&code).tap([100, 100]).tap([100, 100]).heard(), "");
}

#[test]
fn the_front_widget_swallows_a_touch_unless_told_not_to() {
    let front = r#"local front = kit.add(scene, "front", ccui.ImageView:create("green.png"), 100, 100)
        front:setTouchEnabled(true)"#;
    assert_eq!(Player::new(&format!("{BUTTON} {front}")).tap([100, 100]).heard(), "");
    let passing = format!("{BUTTON} {front} front:setSwallowTouches(false)");
    assert_eq!(Player::new(&passing).tap([100, 100]).heard(), "0, 2, button");
}

#[test]
fn a_widget_keeps_its_pictures_size_until_told_otherwise() {
    let sizes = printed(
        r#"local image = ccui.ImageView:create("red.png")
        local function show() print(image:getContentSize().width) end
        image:setContentSize(100, 100); show()
        image:ignoreContentAdaptWithSize(false); show()
        image:ignoreContentAdaptWithSize(true); show()
        image:setScale9Enabled(true); image:setContentSize(70, 70); show()
        image:setScale9Enabled(false); show()"#,
    );
    assert_eq!(sizes, "48, 100, 48, 70, 48");
}

#[test]
fn a_flip_is_hidden_from_the_scale() {
    let mut player = Player::new(
        r#"local image = kit.add(scene, "image", ccui.ImageView:create("red.png"), 100, 100)
        image:setFlippedX(true); image:setScale(2); print(image:getScaleX())"#,
    );
    assert_eq!((player.heard().as_str(), player.corner_of("image")), ("2", [148, 52]));
}

#[test]
fn loading_bars_batch_and_fill_from_either_end() {
    let player = Player::new(
        r#"kit.add(scene, "a", ccui.LoadingBar:create("red.png", 50), 100, 100)
        kit.add(scene, "b", ccui.LoadingBar:create("red.png", 50), 200, 100):setDirection(ccui.LoadingBarDirection.RIGHT)"#,
    );
    assert_eq!(player.draw_calls(), 1);
    assert_eq!([90, 110, 190, 210].map(|x| player.color_at(x, 100) != [0; 3]), [true, false, false, true]);
}

#[test]
fn a_slider_follows_the_finger() {
    let mut player = Player::new(
        r#"local slider = kit.add(scene, "slider", ccui.Slider:create("bar.png", "dot-a.png"), 148, 100)
        slider:loadProgressBarTexture("bar.png")
        slider:getSlidBallRenderer():setName("ball")
        slider:addEventListener(function(_, event) print(event .. ":" .. slider:getPercent()) end)"#,
    );
    assert_eq!(player.draw_calls(), 2);
    player.touch(Phase::Began, [124, 100]).touch(Phase::Moved, [400, 300]).touch(Phase::Ended, [400, 300]);
    assert_eq!((player.heard().as_str(), player.corner_of("ball")), ("0:25, 1:25, 0:100, 2:100", [196, 100]));
}

#[test]
fn a_tap_ticks_a_check_box() {
    let mut player = Player::new(
        r#"local box = kit.add(scene, "box", ccui.CheckBox:create("panel.png", "dot-a.png"), 100, 100)
        box:addEventListener(function(_, event) print(event, box:isSelected()) end)"#,
    );
    assert_eq!(
        [player.draw_calls(), player.tap([100, 100]).draw_calls(), player.tap([100, 100]).draw_calls()],
        [1, 2, 1]
    );
    assert_eq!(player.heard(), "0\ttrue, 1\tfalse");
}

#[test]
fn one_radio_button_of_a_group_is_selected() {
    let mut player = Player::new(
        r#"local group = kit.add(scene, "group", ccui.RadioButtonGroup:create())
        for i = 1, 3 do
            group:addRadioButton(kit.add(scene, "r" .. i, ccui.RadioButton:create("panel.png", "dot-a.png"), i * 100, 100))
        end
        group:addEventListener(function(button, index) print(button:getName(), index) end)"#,
    );
    assert_eq!(player.draw_calls(), 3);
    assert_eq!(player.tap([300, 100]).tap([300, 100]).heard(), "r3\t2");
    assert_eq!(player.draw_calls(), 2);
}

#[test]
fn a_clone_looks_like_its_original() {
    let scene = |last: &str| {
        Project::scene(&format!(
            r#"-- An outlined font's first label is shorter than the rest.
            ccui.Text:create("first", "DejaVuSans.ttf", 20):enableOutline(cc.c4b(0, 0, 0, 255), 2)
            local root = ccui.ScrollView:create()
            root:setContentSize(400, 300); root:setScrollBarEnabled(false)
            root:setBackGroundImageScale9Enabled(true); root:setBackGroundImage("panel.png")
            local button = kit.add(root, "button", ccui.Button:create("button.png"), 80, 250)
            button:setScale9Enabled(true); button:setContentSize(120, 40); button:setTitleText("Go")
            local text = kit.add(root, "text", ccui.Text:create("Hello", "DejaVuSans.ttf", 20), 200, 250)
            text:enableOutline(cc.c4b(255, 0, 0, 255), 2); text:setRotation(10); text:setOpacity(200)
            kit.add(root, "bitmap", ccui.TextBMFont:create("12", "bitmap.fnt"), 300, 250)
            kit.add(root, "atlas", ccui.TextAtlas:create("34", "digits.png", 14, 20, "0"), 350, 250)
            kit.add(root, "image", ccui.ImageView:create("red.png"), 50, 150):setFlippedY(true)
            kit.add(root, "bar", ccui.LoadingBar:create("bar.png", 100), 150, 150)
            kit.add(root, "slider", ccui.Slider:create("bar.png", "dot-a.png"), 280, 150):setPercent(70)
            kit.add(root, "box", ccui.CheckBox:create("panel.png", "dot-a.png"), 50, 60):setSelected(true)
            kit.add(root, "field", ccui.TextField:create("", "Arial", 20), 150, 60):setString("name")
            local list = kit.add(root, "list", ccui.ListView:create(), 250, 10)
            list:setContentSize(60, 100); list:setItemsMargin(9); list:setScrollBarEnabled(false)
            for _ = 1, 3 do list:pushBackCustomItem(ccui.ImageView:create("green.png")) end
            scene:addChild({last})"#
        ))
    };
    let (original, copy) = (scene("root"), scene("root:clone()"));
    assert_eq!(original.draws(1), copy.draws(1));
    assert!(original.picture(1).pixels == copy.picture(1).pixels);
}

#[test]
fn a_widget_that_leaves_its_children_behind_is_remarked_on() {
    let code = r#"local image = kit.add(scene, "image", ccui.ImageView:create("red.png"), 100, 100, 0, 5)
        local child = kit.sprite(image, "child", "green.png", 0, 0)"#;
    assert_eq!(draws(code), ["child", "Scale9Sprite"]);
    assert_mentions(remarks(code), &["not to its children"]);
    assert_eq!(remarks(&format!("{code} child:setGlobalZOrder(5)")), "");
}

#[test]
fn a_sheets_frame_may_be_a_nine_patch() {
    let sheet = r#"<plist><dict><key>frames</key><dict><key>box.9.png</key><dict>
        <key>frame</key><string>{{0,0},{38,38}}</string><key>offset</key><string>{0,0}</string>
        <key>sourceSize</key><string>{38,38}</string></dict></dict>
        <key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>"#;
    let project = Project::scene(
        r#"kit.sheets("boxes")
        local box = ccui.Scale9Sprite:createWithSpriteFrameName("box.9.png", cc.rect(1, 1, 1, 1))
        print(box:getContentSize().width, box:getCapInsets().x, box:getCapInsets().height)"#,
    );
    let image = std::fs::read(batchlab_test_support::assets().join("panel.9.png")).unwrap();
    assert_eq!(project.with("boxes.plist", sheet).with("boxes.png", image).output(1), ["36\t5\t4"]);
}

#[test]
fn a_class_with_its_own_update_never_calls_a_scripts() {
    for (class, calls) in [("ccui.ListView", 0), ("ccui.TextField", 0), ("cc.ParticleFire", 0), ("ccui.Layout", 2)] {
        let project = Project::scene(&format!(
            r#"kit.add(scene, "node", {class}:create()):scheduleUpdateWithPriorityLua(function() print("update") end, 0)"#
        ));
        assert_eq!(project.output(3).len(), calls, "{class}");
        assert_eq!(project.report(3).remarks.concat().contains("update of its own"), calls == 0, "{class}");
    }
}
