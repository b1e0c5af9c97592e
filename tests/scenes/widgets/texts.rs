use batchlab_test_support::assert_mentions;

use super::*;

#[test]
fn text_widgets_batch_as_their_fonts_do() {
    let twice = |make: &str| draws(&format!("for i = 1, 2 do kit.add(scene, 't', ccui.{make}, 100, 50 * i) end")).len();
    assert_eq!(twice("Text:create('a', 'Arial', 20)"), 2);
    assert_eq!(twice("Text:create('a', 'DejaVuSans.ttf', 20)"), 2);
    assert_eq!(twice("TextBMFont:create('a', 'bitmap.fnt')"), 1);
    assert_eq!(twice("TextAtlas:create('1', 'digits.png', 14, 20, '0')"), 1);
}

#[test]
fn a_text_takes_its_labels_size_or_wraps_to_its_own() {
    let mut player = Player::new(
        r#"local text = kit.add(scene, "text", ccui.Text:create("one", "DejaVuSans.ttf", 20), 100, 100)
        local short = text:getContentSize().width
        text:setString("one two three")
        print(text:getContentSize().width > 2 * short)
        text:ignoreContentAdaptWithSize(false); text:setContentSize(70, 100)
        scene:scheduleUpdateWithPriorityLua(function() print(text:getVirtualRenderer():getStringNumLines()) end, 0)"#,
    );
    assert_eq!(player.wait(1).heard(), "true, 3");
}

#[test]
fn a_text_field_takes_typing_between_a_tap_and_enter() {
    let mut player = Player::new(
        r#"local field = kit.add(scene, "field", ccui.TextField:create("your name", "Arial", 20), 100, 100)
        field:setMaxLengthEnabled(true); field:setMaxLength(2); field:setPasswordEnabled(true); field:setPasswordStyleText("*")
        field:addEventListener(function(_, event) print(event .. field:getString() .. field:getVirtualRenderer():getString()) end)"#,
    );
    assert_eq!((player.draw_calls(), player.write("x").heard()), (1, String::new()));
    assert_eq!(player.tap([100, 100]).write("aéc\u{8}\nz").heard(), "0your name, 2a*, 2aé**, 3a*, 1a*");
}

#[test]
fn the_keyboard_goes_to_one_edit_box_at_a_time() {
    let mut player = Player::new(
        r#"for i = 1, 2 do
            local box = kit.add(scene, "box", ccui.EditBox:create(cc.size(160, 40), "panel.png"), 100, i * 100)
            box:registerScriptEditBoxHandler(function(event, sender) print(i .. event .. sender:getText()) end)
        end"#,
    );
    assert_eq!(player.draw_calls(), 1);
    assert_eq!(player.tap([100, 100]).write("a").heard(), "1began, 1changeda");
    assert_eq!(player.draw_calls(), 4, "the box looks pressed, and has no picture for that");
    assert_eq!(player.tap([100, 200]).write("b").heard(), "1endeda, 1returna, 2began, 2changedb");
    assert_eq!(player.tap([400, 300]).write("c").heard(), "2endedb, 2returnb");
}

#[test]
fn rich_text_makes_a_label_for_each_run_on_each_line() {
    let code = r#"local rich = kit.add(scene, "rich", ccui.RichText:create(), 200, 150)
        local white = cc.c3b(255, 255, 255)
        rich:pushBackElement(ccui.RichElementText:create(1, white, 255, "one two three four", "DejaVuSans.ttf", 20))
        rich:pushBackElement(ccui.RichElementImage:create(2, white, 255, "dot-a.png"))
        rich:pushBackElement(ccui.RichElementNewLine:create(3, white, 255))
        rich:pushBackElement(ccui.RichElementCustomNode:create(4, white, 255, kit.image("dot-a.png")))"#;
    assert_eq!(draws(code), ["Label", "Sprite Sprite"]);
    let wrapped = format!("{code} rich:ignoreContentAdaptWithSize(false); rich:setContentSize(120, 0)");
    assert_eq!(draws(&wrapped), ["Label", "Label", "Sprite Sprite"]);
    assert_eq!(draws(&format!("{wrapped} rich:formatText(); rich:removeElement(0)")), ["Sprite Sprite"]);
}

#[test]
fn rich_text_reads_markup() {
    let rich = |markup: &str| {
        Project::scene(&format!(
            r#"kit.add(scene, "rich", ccui.RichText:createWithXML([[{markup}]], {{ KEY_FONT_FACE = "DejaVuSans.ttf" }}), 200, 150)"#
        ))
    };
    let markup = "a &amp; b<outline size='2' color='#f00'>c</outline> <br/><img src='red.png' width='9'/>";
    assert_eq!(rich(markup).draws(1), ["Label", "Label", "Label", "Sprite"]);
    assert_mentions(rich("<b>a</i>").error(1), &["scene.lua:1", "malformed"]);
    assert_mentions(rich("<b>a").error(1), &["never closed"]);
}
