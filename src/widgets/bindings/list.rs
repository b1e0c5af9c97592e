//! ccui.ListView and ccui.PageView.

use batchlab_script::types::rgb;

use super::scroll::bind_removal;
use super::*;
use crate::arrange::{Gravity, Margin};
use crate::indicator::Indicator;
use crate::list_view::{
    LIST_VIEW, List, Magnet, clear_list, create_list_view, glide_to_item, insert_default_item, insert_list_item,
    item_closest_to, item_in_view, jump_to_item, lay_out_list, list_item, remove_list_item, request_list_layout,
    select_list_item, set_item_model, set_list_magnet, space_list,
};
use crate::page_view::{
    PAGE_VIEW, Pages, create_page_view, current_page, glide_to_page, indicator_place, jump_to_page, middle_page,
    set_indicator_enabled,
};
use crate::parts::edit_later;
use crate::scroll_view::{Direction, Scroll};
use crate::widget::Widget;

/// A list numbers its gravities in its own way.
#[derive(Clone, Copy, PartialEq)]
struct ListGravity(Gravity);

type Item = Is<Widget>;

classed!(List: LIST_VIEW, Pages: PAGE_VIEW);
numbered!(ListGravity, "integer", {
    use Gravity::*;
    [Left, Right, CenterHorizontal, Top, Bottom, CenterVertical].map(ListGravity)
});
numbered!(Magnet, "integer", {
    use Magnet::*;
    [None, Center, BothEnds, Left, Right, Top, Bottom]
});

pub fn bind(api: &mut Api) {
    bind!(api, &LIST_VIEW, |w| {
        create() => create_list_view(w).map(Is::<List>::new);
    });
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        addScrollViewEventListener(listener: Callback) => w.tree.state::<Scroll>(this).on_scroll = Some(listener);
        setItemModel(model: Item) => set_item_model(w, this, model.0);
        pushBackDefaultItem() => insert_default_item(w, this, None);
        insertDefaultItem(index: usize) => insert_default_item(w, this, Some(index));
        pushBackCustomItem(item: Item) => insert_list_item(w, this, item.0, None);
        insertCustomItem(item: Item, index: usize) => insert_list_item(w, this, item.0, Some(index));
        removeItem(index: i32) => remove_list_item(w, this, item(w, this, index), true);
        removeLastItem() => remove_list_item(w, this, list(w, this).items().last().copied(), true);
        removeAllItems() => clear_list(w, this, true);
        getItem(index: i32) => item(w, this, index).map(Item::new);
        getItems() => list(w, this).items().iter().copied().map(Item::new).collect::<Vec<_>>();
        getIndex(item: Option<NodeId>) => signed(list(w, this).index_of(item));
        getCurSelectedIndex() => signed(list(w, this).index_of(list(w, this).selected()));
        setCurSelectedIndex(index: i32) => select_list_item(w, this, index as usize);
        requestDoLayout() => request_list_layout(w, this);
        doLayout() => lay_out_list(w, this);
        forceDoLayout() => { request_list_layout(w, this); lay_out_list(w, this) };
        requestRefreshView() => request_list_layout(w, this);
        refreshView() => { request_list_layout(w, this); lay_out_list(w, this) };
    });
    bind_events(api, &LIST_VIEW);
    bind_removal(api, &LIST_VIEW, remove_list_item, clear_list);
    spacing(api);
    positions(api);
    pages(api);
    indicator(api);
}

fn spacing(api: &mut Api) {
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        setGravity(gravity: ListGravity) => space_list(w, this, |it| it.gravity = gravity.0);
        setItemsMargin(gap: f32) => space_list(w, this, |it| it.gap = gap);
        getItemsMargin() => list(w, this).spacing().gap;
        setPadding(left: f32, top: f32, right: f32, bottom: f32) =>
            space_list(w, this, |it| it.padding = Margin { left, top, right, bottom });
        setLeftPadding(points: f32) => space_list(w, this, |it| it.padding.left = points);
        getLeftPadding() => list(w, this).spacing().padding.left;
        setTopPadding(points: f32) => space_list(w, this, |it| it.padding.top = points);
        getTopPadding() => list(w, this).spacing().padding.top;
        setRightPadding(points: f32) => space_list(w, this, |it| it.padding.right = points);
        getRightPadding() => list(w, this).spacing().padding.right;
        setBottomPadding(points: f32) => space_list(w, this, |it| it.padding.bottom = points);
        getBottomPadding() => list(w, this).spacing().padding.bottom;
    });
}

fn positions(api: &mut Api) {
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        jumpToItem(index: i32, inView: Vec2, anchor: Vec2) => jump_to_item(w, this, index as usize, inView, anchor);
        scrollToItem(index: i32, inView: Vec2, anchor: Vec2, seconds: Option<f32>) =>
            glide_to_item(w, this, item(w, this, index), inView, anchor, seconds);
        setScrollDuration(seconds: f32) => w.tree.state::<List>(this).scroll_seconds = seconds.max(0.0);
        getScrollDuration() => list(w, this).scroll_seconds;
        setMagneticType(magnet: Magnet) => set_list_magnet(w, this, magnet);
        getMagneticType() => list(w, this).magnet();
        setMagneticAllowedOutOfBoundary(allowed: bool) => w.tree.state::<List>(this).magnet_passes_ends = allowed;
        getMagneticAllowedOutOfBoundary() => list(w, this).magnet_passes_ends;
        getClosestItemToPosition(position: Vec2, anchor: Vec2) =>
            item_closest_to(w, this, position, anchor).map(Item::new);
        getClosestItemToPositionInCurrentView(inView: Vec2, anchor: Vec2) =>
            item_in_view(w, this, inView, anchor).map(Item::new);
        getCenterItemInCurrentView() => in_view(w, this, None, vec2(0.5, 0.5));
        getLeftmostItemInCurrentView() => in_view(w, this, Some(Direction::Horizontal), vec2(0.0, 0.5));
        getRightmostItemInCurrentView() => in_view(w, this, Some(Direction::Horizontal), vec2(1.0, 0.5));
        getTopmostItemInCurrentView() => in_view(w, this, Some(Direction::Vertical), vec2(0.5, 1.0));
        getBottommostItemInCurrentView() => in_view(w, this, Some(Direction::Vertical), vec2(0.5, 0.0));
    });
}

fn pages(api: &mut Api) {
    bind!(api, &PAGE_VIEW, |w| {
        create() => create_page_view(w).map(Is::<Pages>::new);
    });
    bind!(api, &PAGE_VIEW, |w, this: NodeId| {
        addEventListener(listener: Callback) => w.tree.state::<Pages>(this).on_turn = Some(listener);
        addPage(page: Item) => insert_list_item(w, this, page.0, None);
        insertPage(page: Item, index: usize) => insert_list_item(w, this, page.0, Some(index));
        removePage(page: Option<NodeId>) => remove_list_item(w, this, page, true);
        removePageAtIndex(index: i32) => remove_list_item(w, this, item(w, this, index), true);
        removeAllPages() => clear_list(w, this, true);
        getPage(index: i32) => item(w, this, index).map(Item::new);
        getPages() => list(w, this).items().to_vec();
        setCurrentPageIndex(index: i32) => jump_to_page(w, this, index as usize);
        getCurrentPageIndex() => signed(current_page(w, this));
        setCurPageIndex(index: i32) => jump_to_page(w, this, index as usize);
        getCurPageIndex() => signed(middle_page(w, this));
        scrollToPage(index: i32, seconds: Option<f32>) => glide_to_page(w, this, index as usize, seconds);
        scrollToItem(index: i32, seconds: Option<f32>) => glide_to_page(w, this, index as usize, seconds);
    });
    api.inert(&PAGE_VIEW, "setCustomScrollThreshold setUsingCustomScrollThreshold setAutoScrollStopEpsilon");
}

fn indicator(api: &mut Api) {
    bind!(api, &PAGE_VIEW, |w, this: NodeId| {
        setIndicatorEnabled(enabled: bool) => set_indicator_enabled(w, this, enabled);
        getIndicatorEnabled() => w.tree.get::<Pages>(this).indicator().is_some();
        setIndicatorPositionAsAnchorPoint(share: Vec2) => edit_later::<Pages>(w, this).indicator_at = Some(share);
        getIndicatorPositionAsAnchorPoint() => indicator_place(w, this);
        setIndicatorPosition(position: Vec2) => {
            let share = position / w.tree[this].placement.size();
            edit_later::<Pages>(w, this).indicator_at = share.is_finite().then_some(share)
        };
        getIndicatorPosition() => indicator_place(w, this) * w.tree[this].placement.size();
        setIndicatorSpaceBetweenIndexNodes(gap: f32) => edit_dots(w, this, |it| it.gap = gap);
        getIndicatorSpaceBetweenIndexNodes() => dots(w, this)?.gap;
        setIndicatorIndexNodesScale(scale: f32) => edit_dots(w, this, |it| it.scale = scale);
        getIndicatorIndexNodesScale() => dots(w, this)?.scale;
        setIndicatorIndexNodesColor(color: Rgb) => edit_dots(w, this, |it| it.color[..3].copy_from_slice(&color));
        getIndicatorIndexNodesColor() => rgb(dots(w, this)?.color);
        setIndicatorIndexNodesOpacity(opacity: u8) => edit_dots(w, this, |it| it.color[3] = opacity);
        getIndicatorIndexNodesOpacity() => dots(w, this)?.color[3];
        setIndicatorSelectedIndexColor(color: Rgb) =>
            edit_dots(w, this, |it| it.current_color[..3].copy_from_slice(&color));
        getIndicatorSelectedIndexColor() => rgb(dots(w, this)?.current_color);
        setIndicatorSelectedIndexOpacity(opacity: u8) => edit_dots(w, this, |it| it.current_color[3] = opacity);
        getIndicatorSelectedIndexOpacity() => dots(w, this)?.current_color[3];
        setIndicatorIndexNodesTexture(name: Text, source: Option<Source>) =>
            picture(w, &name, source).map(|picture| edit_dots(w, this, |it| it.picture = picture));
    });
}

fn list(w: &World, id: NodeId) -> &List {
    w.tree.get(id)
}

fn item(w: &World, id: NodeId, index: i32) -> Option<NodeId> {
    list_item(w, id, index.try_into().ok()?)
}

/// The item nearest to a point of the view, if the list runs the right way.
fn in_view(w: &World, id: NodeId, direction: Option<Direction>, share: Vec2) -> Option<Item> {
    let fits = direction.is_none_or(|direction| direction == w.tree.get::<Scroll>(id).direction());
    item_in_view(w, id, share, Vec2::splat(0.5)).filter(|_| fits).map(Item::new)
}

fn dots(w: &World, id: NodeId) -> Result<&Indicator> {
    let indicator = w.tree.get::<Pages>(id).indicator();
    indicator.map(|it| w.tree.get(it)).ok_or_else(|| Error::engine_asserts("this PageView has no indicator"))
}

fn edit_dots(w: &mut World, id: NodeId, edit: impl FnOnce(&mut Indicator)) {
    if let Some(indicator) = w.tree.get::<Pages>(id).indicator() {
        edit(edit_later(w, indicator));
    }
}
