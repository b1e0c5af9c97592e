//! ccui.ListView and ccui.PageView.

use super::scroll::bind_removal;
use super::*;
use crate::scene::widgets::arrange::{Gravity, Margin};
use crate::scene::widgets::indicator::Indicator;
use crate::scene::widgets::list_view::{LIST_VIEW, List, Magnet};
use crate::scene::widgets::page_view::{PAGE_VIEW, Pages};
use crate::scene::widgets::scroll_view::{Direction, Scroll};
use crate::scene::widgets::widget::Widget;
use crate::script::types::rgb;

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
        create() => w.create_list_view().map(Is::<List>::new);
    });
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        addScrollViewEventListener(listener: Callback) => w.state::<Scroll>(this).on_scroll = Some(listener);
        setItemModel(model: Item) => w.set_item_model(this, model.0);
        pushBackDefaultItem() => w.insert_default_item(this, None);
        insertDefaultItem(index: usize) => w.insert_default_item(this, Some(index));
        pushBackCustomItem(item: Item) => w.insert_list_item(this, item.0, None);
        insertCustomItem(item: Item, index: usize) => w.insert_list_item(this, item.0, Some(index));
        removeItem(index: i32) => w.remove_list_item(this, item(w, this, index), true);
        removeLastItem() => w.remove_list_item(this, list(w, this).items().last().copied(), true);
        removeAllItems() => w.clear_list(this, true);
        getItem(index: i32) => item(w, this, index).map(Item::new);
        getItems() => list(w, this).items().iter().copied().map(Item::new).collect::<Vec<_>>();
        getIndex(item: Option<NodeId>) => signed(list(w, this).index_of(item));
        getCurSelectedIndex() => signed(list(w, this).index_of(list(w, this).selected()));
        setCurSelectedIndex(index: i32) => w.select_list_item(this, index as usize);
        requestDoLayout() => w.request_list_layout(this);
        doLayout() => w.lay_out_list(this);
        forceDoLayout() => { w.request_list_layout(this); w.lay_out_list(this) };
        requestRefreshView() => w.request_list_layout(this);
        refreshView() => { w.request_list_layout(this); w.lay_out_list(this) };
    });
    bind_events(api, &LIST_VIEW);
    bind_removal(api, &LIST_VIEW, World::remove_list_item, World::clear_list);
    spacing(api);
    positions(api);
    pages(api);
    indicator(api);
}

fn spacing(api: &mut Api) {
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        setGravity(gravity: ListGravity) => w.space_list(this, |it| it.gravity = gravity.0);
        setItemsMargin(gap: f32) => w.space_list(this, |it| it.gap = gap);
        getItemsMargin() => list(w, this).spacing().gap;
        setPadding(left: f32, top: f32, right: f32, bottom: f32) =>
            w.space_list(this, |it| it.padding = Margin { left, top, right, bottom });
        setLeftPadding(points: f32) => w.space_list(this, |it| it.padding.left = points);
        getLeftPadding() => list(w, this).spacing().padding.left;
        setTopPadding(points: f32) => w.space_list(this, |it| it.padding.top = points);
        getTopPadding() => list(w, this).spacing().padding.top;
        setRightPadding(points: f32) => w.space_list(this, |it| it.padding.right = points);
        getRightPadding() => list(w, this).spacing().padding.right;
        setBottomPadding(points: f32) => w.space_list(this, |it| it.padding.bottom = points);
        getBottomPadding() => list(w, this).spacing().padding.bottom;
    });
}

fn positions(api: &mut Api) {
    bind!(api, &LIST_VIEW, |w, this: NodeId| {
        jumpToItem(index: i32, inView: Vec2, anchor: Vec2) => w.jump_to_item(this, index as usize, inView, anchor);
        scrollToItem(index: i32, inView: Vec2, anchor: Vec2, seconds: Option<f32>) =>
            w.glide_to_item(this, item(w, this, index), inView, anchor, seconds);
        setScrollDuration(seconds: f32) => w.state::<List>(this).scroll_seconds = seconds.max(0.0);
        getScrollDuration() => list(w, this).scroll_seconds;
        setMagneticType(magnet: Magnet) => w.set_list_magnet(this, magnet);
        getMagneticType() => list(w, this).magnet();
        setMagneticAllowedOutOfBoundary(allowed: bool) => w.state::<List>(this).magnet_passes_ends = allowed;
        getMagneticAllowedOutOfBoundary() => list(w, this).magnet_passes_ends;
        getClosestItemToPosition(position: Vec2, anchor: Vec2) =>
            w.item_closest_to(this, position, anchor).map(Item::new);
        getClosestItemToPositionInCurrentView(inView: Vec2, anchor: Vec2) =>
            w.item_in_view(this, inView, anchor).map(Item::new);
        getCenterItemInCurrentView() => in_view(w, this, None, vec2(0.5, 0.5));
        getLeftmostItemInCurrentView() => in_view(w, this, Some(Direction::Horizontal), vec2(0.0, 0.5));
        getRightmostItemInCurrentView() => in_view(w, this, Some(Direction::Horizontal), vec2(1.0, 0.5));
        getTopmostItemInCurrentView() => in_view(w, this, Some(Direction::Vertical), vec2(0.5, 1.0));
        getBottommostItemInCurrentView() => in_view(w, this, Some(Direction::Vertical), vec2(0.5, 0.0));
    });
}

fn pages(api: &mut Api) {
    bind!(api, &PAGE_VIEW, |w| {
        create() => w.create_page_view().map(Is::<Pages>::new);
    });
    bind!(api, &PAGE_VIEW, |w, this: NodeId| {
        addEventListener(listener: Callback) => w.state::<Pages>(this).on_turn = Some(listener);
        addPage(page: Item) => w.insert_list_item(this, page.0, None);
        insertPage(page: Item, index: usize) => w.insert_list_item(this, page.0, Some(index));
        removePage(page: Option<NodeId>) => w.remove_list_item(this, page, true);
        removePageAtIndex(index: i32) => w.remove_list_item(this, item(w, this, index), true);
        removeAllPages() => w.clear_list(this, true);
        getPage(index: i32) => item(w, this, index).map(Item::new);
        getPages() => list(w, this).items().to_vec();
        setCurrentPageIndex(index: i32) => w.jump_to_page(this, index as usize);
        getCurrentPageIndex() => signed(w.current_page(this));
        setCurPageIndex(index: i32) => w.jump_to_page(this, index as usize);
        getCurPageIndex() => signed(w.middle_page(this));
        scrollToPage(index: i32, seconds: Option<f32>) => w.glide_to_page(this, index as usize, seconds);
        scrollToItem(index: i32, seconds: Option<f32>) => w.glide_to_page(this, index as usize, seconds);
    });
    api.inert(&PAGE_VIEW, "setCustomScrollThreshold setUsingCustomScrollThreshold setAutoScrollStopEpsilon");
}

fn indicator(api: &mut Api) {
    bind!(api, &PAGE_VIEW, |w, this: NodeId| {
        setIndicatorEnabled(enabled: bool) => w.set_indicator_enabled(this, enabled);
        getIndicatorEnabled() => w.tree.get::<Pages>(this).indicator().is_some();
        setIndicatorPositionAsAnchorPoint(share: Vec2) => w.edit_later::<Pages>(this).indicator_at = Some(share);
        getIndicatorPositionAsAnchorPoint() => w.indicator_place(this);
        setIndicatorPosition(position: Vec2) => {
            let share = position / w.tree[this].placement.size();
            w.edit_later::<Pages>(this).indicator_at = share.is_finite().then_some(share)
        };
        getIndicatorPosition() => w.indicator_place(this) * w.tree[this].placement.size();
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
    w.list_item(id, index.try_into().ok()?)
}

/// The item nearest to a point of the view, if the list runs the right way.
fn in_view(w: &World, id: NodeId, direction: Option<Direction>, share: Vec2) -> Option<Item> {
    let fits = direction.is_none_or(|direction| direction == w.tree.get::<Scroll>(id).direction());
    w.item_in_view(id, share, Vec2::splat(0.5)).filter(|_| fits).map(Item::new)
}

fn dots(w: &World, id: NodeId) -> Result<&Indicator> {
    let indicator = w.tree.get::<Pages>(id).indicator();
    indicator.map(|it| w.tree.get(it)).ok_or_else(|| Error::engine_asserts("this PageView has no indicator"))
}

fn edit_dots(w: &mut World, id: NodeId, edit: impl FnOnce(&mut Indicator)) {
    if let Some(indicator) = w.tree.get::<Pages>(id).indicator() {
        edit(w.edit_later(indicator));
    }
}
