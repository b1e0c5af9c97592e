use batchlab_test_support::assert_mentions;

use super::*;

const TWO_ITEMS: &str = r#"
    local function item(tag, x)
        local it = cc.MenuItemImage:create("red.png", "blue.png", "green.png")
        it:setTag(tag); it:setPosition(x, 0)
        it:registerScriptTapHandler(function(tag, sender) print(tag, sender == it) end)
        return it
    end
    local left, right = item(1, -50), item(2, 50)
    local menu = kit.add(scene, "menu", cc.Menu:create(left, right))"#;

#[test]
fn items_batch_as_their_sprites_and_labels_do() {
    let drawn = draws(
        r#"scene:addChild(cc.Menu:create(
            cc.MenuItemImage:create("red.png", "blue.png"), cc.MenuItemSprite:create(kit.image("red.png")),
            cc.MenuItemLabel:create(cc.Label:createWithBMFont("bitmap.fnt", "a")),
            cc.MenuItemLabel:create(cc.Label:createWithBMFont("bitmap.fnt", "b")),
            cc.MenuItemFont:create("c"), cc.MenuItemFont:create("c"),
            cc.MenuItemAtlasFont:create("12", "digits.png", 14, 20, 48)))"#,
    );
    assert_eq!(drawn, ["Sprite Sprite", "Label Label", "Label", "Label", "LabelAtlas"]);
}

#[test]
fn the_item_under_the_finger_is_selected_and_then_activated() {
    let mut player = Player::new(TWO_ITEMS);
    assert_eq!(player.draw_calls(), 1);
    assert_eq!(player.touch(Phase::Began, [190, 160]).draw_calls(), 2);
    assert_eq!(player.touch(Phase::Moved, [290, 160]).touch(Phase::Ended, [290, 160]).heard(), "2\ttrue");
    assert_eq!(player.drag([190, 160], [190, 20]).heard(), "");
    assert_eq!(player.draw_calls(), 1);
}

#[test]
fn disabled_and_hidden_items_take_no_taps() {
    let mut player = Player::new(&format!("{TWO_ITEMS} left:setEnabled(false)"));
    assert_eq!(player.draw_calls(), 2);
    assert_eq!(player.tap([190, 160]).tap([290, 160]).heard(), "2\ttrue");
    assert_eq!(Player::new(&format!("{TWO_ITEMS} menu:setVisible(false)")).tap([290, 160]).heard(), "");
}

#[test]
fn a_handler_may_remove_its_menu() {
    let code = format!("{TWO_ITEMS} left:registerScriptTapHandler(function() menu:removeFromParent() end)");
    assert_eq!(Player::new(&code).tap([190, 160]).tap([190, 160]).draw_calls(), 0);
}

#[test]
fn a_label_grows_while_pressed() {
    let mut player = Player::new(
        r#"local item = cc.MenuItemLabel:create(cc.Label:createWithBMFont("bitmap.fnt", "Options"))
        item:setName("item"); scene:addChild(cc.Menu:create(item))"#,
    );
    let at_rest = player.corner_of("item");
    assert!(player.touch(Phase::Began, [240, 160]).wait(10).corner_of("item")[0] < at_rest[0]);
    assert_eq!(player.touch(Phase::Ended, [240, 160]).corner_of("item"), at_rest);
}

#[test]
fn a_toggle_goes_round_its_items_and_frees_them_with_itself() {
    let mut player = Player::new(
        r#"local on, off = cc.MenuItemImage:create("red.png", ""), cc.MenuItemImage:create("blue.png", "")
        local toggle = cc.MenuItemToggle:create(on, off)
        local taps = 0
        toggle:registerScriptTapHandler(function()
            print(toggle:getSelectedIndex())
            taps = taps + 1
            if taps == 2 then toggle:removeFromParent(); print(tolua.isnull(off)) end
        end)
        scene:addChild(cc.Menu:create(toggle))"#,
    );
    let red = player.color_at(255, 150);
    assert_ne!(player.wait(3).tap([240, 160]).color_at(255, 150), red);
    assert_eq!(player.tap([240, 160]).heard(), "1, 0, true");
}

#[test]
fn items_are_lined_up() {
    let aligned = |call: &str| {
        printed(&format!(
            r#"local menu = cc.Menu:create()
            for i = 1, 3 do menu:addChild(cc.MenuItemImage:create("red.png", "")) end
            menu:{call}
            for _, item in ipairs(menu:getChildren()) do print(table.concat({{ item:getPosition() }}, " ")) end"#
        ))
    };
    assert_eq!(aligned("alignItemsHorizontallyWithPadding(2)"), "-50 0, 0 0, 50 0");
    assert_eq!(aligned("alignItemsInColumns(2, 1)"), "-80 26, 80 26, 0 -27");
    assert_eq!(aligned("alignItemsInRows(2, 1)"), "-29 -59, -29 -117, 24 -112");
}

#[test]
fn misuse_is_refused() {
    assert_mentions(Project::scene("cc.Menu:create():addChild(cc.Node:create())").error(1), &["only MenuItems"]);
    assert_mentions(Project::scene(&format!("{TWO_ITEMS} menu:alignItemsInColumns(1)")).error(1), &["2 items"]);
}

#[test]
fn an_items_global_z_is_remarked_on() {
    assert_mentions(remarks(&format!("{TWO_ITEMS} left:setGlobalZOrder(1)")), &["menu item draws nothing"]);
}
