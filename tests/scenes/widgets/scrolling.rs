use batchlab_test_support::assert_mentions;

use super::*;

/// Twenty buttons, each 48 high, in a view from (100, 50) to (300, 250). The first has its corner at (100, 202).
const LIST: &str = r#"
    local list = kit.add(scene, "list", ccui.ListView:create(), 100, 50)
    list:setContentSize(200, 200)
    for i = 1, 20 do
        local row = ccui.Button:create("red.png", "red.png")
        row:setName("row" .. i)
        row:addClickEventListener(function() print("click " .. i) end)
        list:pushBackCustomItem(row)
    end"#;

const PAGES: &str = r#"
    local pages = kit.add(scene, "pages", ccui.PageView:create(), 100, 50)
    pages:setContentSize(300, 200); pages:setIndicatorEnabled(true)
    for i = 1, 4 do
        local page = ccui.Layout:create()
        page:setName("page" .. i); pages:addPage(page)
    end
    pages:addEventListener(function() print(pages:getCurrentPageIndex()) end)"#;

/// A hundred cells, each 40 high, in a view from (100, 50) to (300, 220).
const TABLE: &str = r#"
    local view, made = kit.add(scene, "view", cc.TableView:create(cc.size(200, 170)), 100, 50), 0
    view:setVerticalFillOrder(cc.TABLEVIEW_FILL_TOPDOWN); view:setDelegate()
    view:registerScriptHandler(function() return 100 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    view:registerScriptHandler(function() return 200, 40 end, cc.TABLECELL_SIZE_FOR_INDEX)
    view:registerScriptHandler(function(_, cell) print(cell:getIdx(), made) end, cc.TABLECELL_TOUCHED)
    view:registerScriptHandler(function()
        local cell = view:dequeueCell()
        if not cell then
            cell, made = cc.TableViewCell:new(), made + 1
            kit.sprite(cell, "icon", "red.png", 20, 20)
        end
        return cell
    end, cc.TABLECELL_SIZE_AT_INDEX)
    view:reloadData()"#;

fn list(code: &str) -> Player {
    Player::new(&format!("{LIST} {code}"))
}

#[test]
fn scroll_bars_cost_two_draw_calls_each_even_when_faded() {
    let view = "local view = kit.add(scene, 'view', ccui.ScrollView:create(), 50, 50); view:setContentSize(200, 200)";
    let count = |code: &str| Player::new(&format!("{view} {code}")).wait(30).draw_calls();
    assert_eq!(count("view:setScrollBarEnabled(false)"), 2);
    assert_eq!(count(""), 4);
    assert_eq!(count("view:setDirection(ccui.ScrollViewDir.both)"), 6);
}

#[test]
fn a_scroll_views_children_are_in_its_container() {
    let heard = printed(
        r#"local view = ccui.ScrollView:create()
        local child = kit.sprite(view, "child", "red.png")
        print(child:getParent() == view:getInnerContainer(), view:getChildByName("child") == child, #view:getChildren())
        view:removeAllChildren(); print(view:getChildrenCount())"#,
    );
    assert_eq!(heard, "true\ttrue\t1, 0");
}

#[test]
fn a_drag_on_a_button_scrolls_its_list_and_does_not_click() {
    let mut player =
        list("list:addEventListener(function(_, event) print(event .. ':' .. list:getCurSelectedIndex()) end)");
    assert_eq!(player.tap([120, 170]).heard(), "0:1, 1:1, click 2");
    assert_eq!(player.drag([120, 80], [120, 180]).wait(30).heard(), "0:3");
    assert_eq!(player.corner_of("row1"), [100, 302]);
}

#[test]
fn a_flick_carries_on_and_then_the_scene_is_still() {
    let mut player = list("");
    // Ten points a frame for four of the last five frames, for 0.7 seconds.
    assert_eq!(player.flick([250, 80], [250, 180]).wait(240).corner_of("row1"), [100, 302 + 336]);
    assert!(!player.session.world.is_animated());
    let mut player = list("list:setInertiaScrollEnabled(false)");
    assert_eq!(player.flick([250, 80], [250, 180]).wait(60).corner_of("row1"), [100, 302]);
}

#[test]
fn a_list_stops_at_its_ends_or_bounces_back_to_them() {
    assert_eq!(list("").pull([250, 200], [250, 100]).corner_of("row1"), [100, 202]);
    let mut player = list("list:setBounceEnabled(true)");
    assert_eq!(player.pull([250, 200], [250, 100]).corner_of("row1"), [100, 147]);
    assert_eq!(player.touch(Phase::Ended, [250, 100]).wait(70).corner_of("row1"), [100, 202]);
    assert_eq!(player.flick([250, 55], [250, 245]).wait(300).corner_of("row20"), [100, 50]);
}

#[test]
fn scripts_scroll_a_list() {
    assert_eq!(list("list:jumpToBottom()").corner_of("row20"), [100, 50]);
    assert_eq!(list("list:jumpToItem(9, cc.p(0, 0), cc.p(0, 0))").corner_of("row10"), [100, 50]);
    let mut player = list(
        "list:forceDoLayout(); list:scrollToPercentVertical(50, 0.5, false)
        list:addScrollViewEventListener(function(_, event) if event ~= 9 then print(event) end end)",
    );
    assert_eq!(player.wait(15).corner_of("row1"), [100, 202 + 190]);
    assert_eq!(player.wait(20).corner_of("row1"), [100, 202 + 380]);
    assert_eq!(player.heard(), "12");
}

#[test]
fn items_come_and_go() {
    let mut player = list(
        r#"local model = ccui.ImageView:create("green.png")
        model:setName("copy"); list:setItemModel(model)
        list:setGravity(ccui.ListViewGravity.right); list:setItemsMargin(2); list:setPadding(0, 10, 0, 0)
        list:removeItem(0); list:getItem(0):removeFromParent()
        scene:scheduleUpdateWithPriorityLua(function() list:insertDefaultItem(1); print(#list:getItems()) end, 0)"#,
    );
    assert_eq!(player.wait(1).heard(), "19");
    assert_eq!(["row3", "copy", "row4"].map(|name| player.corner_of(name)), [[252, 192], [252, 142], [252, 92]]);
    let past_the_end = format!("{LIST} list:insertCustomItem(ccui.Widget:create(), 21)");
    assert_mentions(Project::scene(&past_the_end).error(1), &["21", "list of 20"]);
}

#[test]
fn a_listener_may_remove_a_list_that_is_moving() {
    let mut player = list(
        "list:forceDoLayout(); list:scrollToBottom(1, true)
        list:addScrollViewEventListener(function(sender) if sender and sender:getParent() then sender:removeFromParent() end end)",
    );
    assert_eq!(player.wait(10).draw_calls(), 0);
}

#[test]
fn each_page_dot_costs_a_draw_call_until_they_share_a_picture() {
    assert_eq!(draws(PAGES).len(), 2 + 4);
    assert_eq!(draws(&format!("{PAGES} pages:setIndicatorIndexNodesTexture('dot-a.png')")).len(), 2 + 1);
}

#[test]
fn a_page_turns_for_a_flick_or_a_long_drag() {
    let mut player = Player::new(PAGES);
    assert_eq!(player.drag([350, 150], [250, 150]).wait(70).corner_of("page1"), [100, 50]);
    assert_eq!(player.flick([350, 150], [230, 150]).wait(70).corner_of("page2"), [100, 50]);
    assert_eq!(player.drag([350, 150], [150, 150]).wait(70).corner_of("page3"), [100, 50]);
    assert_eq!(player.heard(), "1, 2");
}

#[test]
fn the_older_scroll_view_drags_coasts_and_bounces() {
    let code = r#"local view = kit.add(scene, "view", cc.ScrollView:create(cc.size(200, 200)), 100, 50)
        view:setContentSize(cc.size(2000, 200)); view:setDirection(cc.SCROLLVIEW_DIRECTION_HORIZONTAL)
        view:getContainer():setName("content")
        kit.sprite(view, "in", "red.png", 50, 50); kit.sprite(scene, "after", "red.png", 20, 20)"#;
    assert_eq!(draws(&format!("{code} view:setClippingToBounds(false)")), ["in", "after"]);
    let mut player = Player::new(code);
    assert!(player.pull([150, 100], [250, 120]).corner_of("content")[0] > 100);
    assert_eq!(player.touch(Phase::Ended, [250, 120]).wait(60).corner_of("content"), [100, 50]);
    // The first step only starts the drag.
    assert_eq!(player.pull([250, 100], [150, 100]).corner_of("content"), [10, 50]);
    assert_eq!(player.touch(Phase::Ended, [150, 100]).wait(60).corner_of("content"), [-170, 50]);
}

#[test]
fn a_table_uses_its_cells_again() {
    assert_eq!(draws(TABLE), ["icon icon icon icon icon"]);
    let mut player = Player::new(TABLE);
    assert_eq!(player.tap([150, 160]).heard(), "1\t5");
    assert_eq!(player.flick([150, 60], [150, 210]).wait(90).heard(), "");
    assert_eq!(player.tap([150, 160]).heard(), "11\t6");
}

#[test]
fn a_table_needs_cells() {
    let code =
        format!("{TABLE} view:registerScriptHandler(function() end, cc.TABLECELL_SIZE_AT_INDEX); view:reloadData()");
    assert_mentions(Project::scene(&code).error(1), &["cell 0", "cc.TableViewCell"]);
}
