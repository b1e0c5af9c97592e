//! ccui.ScrollView.

use batchlab_scene::Key;
use batchlab_scene::search::enumerate_children;
use batchlab_script::types::rgb;

use super::*;
use crate::layout::Layout;
use crate::list_view::lay_out_list;
use crate::scroll_bar::{
    ScrollBar, scroll_bar_width, set_scroll_bar_hides, set_scroll_bar_width, set_scroll_bars_enabled,
};
use crate::scroll_motion::{glide_to, jump_scroll, stop_dragging, stop_gliding};
use crate::scroll_view::{
    Direction, SCROLL_VIEW, Scroll, create_scroll_view, inner_position, scroll_target, scrolled_share,
    set_inner_position, set_inner_size, set_scroll_direction,
};
use crate::widget::container_of;

classed!(Scroll: SCROLL_VIEW);
numbered!(Direction, "integer", [Direction::None, Direction::Vertical, Direction::Horizontal, Direction::Both]);

/// How far to scroll from the left and from the top. An axis without a share stays as it is.
type Shares = [Option<f32>; 2];

const START: Option<f32> = Some(0.0);
const END: Option<f32> = Some(1.0);

pub fn bind(api: &mut Api) {
    bind!(api, &SCROLL_VIEW, |w| {
        create() => create_scroll_view(w).map(Is::<Scroll>::new);
    });
    bind!(api, &SCROLL_VIEW, |w, this: NodeId| {
        addEventListener(listener: Callback) => w.tree.state::<Scroll>(this).on_scroll = Some(listener);
        setDirection(direction: Direction) => set_scroll_direction(w, this, direction);
        getDirection() => scroll(w, this).direction();
        setBounceEnabled(enabled: bool) => w.tree.state::<Scroll>(this).bounces = enabled;
        isBounceEnabled() => scroll(w, this).bounces;
        setInertiaScrollEnabled(enabled: bool) => w.tree.state::<Scroll>(this).has_inertia = enabled;
        isInertiaScrollEnabled() => scroll(w, this).has_inertia;
        setTouchTotalTimeThreshold(seconds: f32) => w.tree.state::<Scroll>(this).flick_seconds = seconds;
        getTouchTotalTimeThreshold() => scroll(w, this).flick_seconds;
        getInnerContainer() => Is::<Layout>::new(container_of(w, this));
        setInnerContainerSize(size: Size) => set_inner_size(w, this, size.0);
        getInnerContainerSize() => Size(w.tree[container_of(w, this)].placement.size());
        setInnerContainerPosition(position: Vec2) => set_inner_position(w, this, position);
        getInnerContainerPosition() => inner_position(w, this);

        getChildren() => w.tree.children(container_of(w, this)).collect::<Vec<_>>();
        enumerateChildren(pattern: Text, found: Callback) =>
            enumerate_children(w, container_of(w, this), &pattern, &found);
        getChildrenCount() => w.tree.child_count(container_of(w, this));
        getChildByTag(tag: i32) => child(w, this, Key::Tag(tag));
        getChildByName(name: Text) => child(w, this, Key::Name(&name));
    });
    bind_removal(api, &SCROLL_VIEW, remove, |w, id, cleanup| w.remove_all_children(container_of(w, id), cleanup));
    moves(api);
    bars(api);
}

/// Overrides `removeChild` and `removeAllChildren`.
pub fn bind_removal(
    api: &mut Api,
    class: &'static Class,
    remove: fn(&mut World, NodeId, Option<NodeId>, bool) -> Result,
    clear: fn(&mut World, NodeId, bool) -> Result,
) {
    bind!(api, class, |w, this: NodeId| {
        removeChild(child: Option<NodeId>, cleanup: Option<bool>) => remove(w, this, child, cleanup.unwrap_or(true));
        removeChildByTag(tag: i32, cleanup: Option<bool>) => {
            let child = child(w, this, Key::Tag(tag));
            remove(w, this, child, cleanup.unwrap_or(true))
        };
        removeChildByName(name: Text, cleanup: Option<bool>) => {
            let child = child(w, this, Key::Name(&name));
            remove(w, this, child, cleanup.unwrap_or(true))
        };
        removeAllChildren(cleanup: Option<bool>) => clear(w, this, cleanup.unwrap_or(true));
        removeAllChildrenWithCleanup(cleanup: bool) => clear(w, this, cleanup);
    });
}

fn moves(api: &mut Api) {
    bind!(api, &SCROLL_VIEW, |w, this: NodeId| {
        jumpToTop() => jump(w, this, [None, START]);
        jumpToBottom() => jump(w, this, [None, END]);
        jumpToLeft() => jump(w, this, [START, None]);
        jumpToRight() => jump(w, this, [END, None]);
        jumpToTopLeft() => jump(w, this, [START, START]);
        jumpToTopRight() => jump(w, this, [END, START]);
        jumpToBottomLeft() => jump(w, this, [START, END]);
        jumpToBottomRight() => jump(w, this, [END, END]);
        jumpToPercentHorizontal(percent: f32) => jump(w, this, [share(percent), None]);
        jumpToPercentVertical(percent: f32) => jump(w, this, [None, share(percent)]);
        jumpToPercentBothDirection(percent: Vec2) => jump(w, this, percent.to_array().map(share));
        scrollToTop(seconds: f32, eases: bool) => glide(w, this, [None, START], seconds, eases);
        scrollToBottom(seconds: f32, eases: bool) => glide(w, this, [None, END], seconds, eases);
        scrollToLeft(seconds: f32, eases: bool) => glide(w, this, [START, None], seconds, eases);
        scrollToRight(seconds: f32, eases: bool) => glide(w, this, [END, None], seconds, eases);
        scrollToTopLeft(seconds: f32, eases: bool) => glide(w, this, [START, START], seconds, eases);
        scrollToTopRight(seconds: f32, eases: bool) => glide(w, this, [END, START], seconds, eases);
        scrollToBottomLeft(seconds: f32, eases: bool) => glide(w, this, [START, END], seconds, eases);
        scrollToBottomRight(seconds: f32, eases: bool) => glide(w, this, [END, END], seconds, eases);
        scrollToPercentHorizontal(percent: f32, seconds: f32, eases: bool) =>
            glide(w, this, [share(percent), None], seconds, eases);
        scrollToPercentVertical(percent: f32, seconds: f32, eases: bool) =>
            glide(w, this, [None, share(percent)], seconds, eases);
        scrollToPercentBothDirection(percent: Vec2, seconds: f32, eases: bool) =>
            glide(w, this, percent.to_array().map(share), seconds, eases);
        getScrolledPercentHorizontal() => scrolled_share(w, this).x * 100.0;
        getScrolledPercentVertical() => scrolled_share(w, this).y * 100.0;
        getScrolledPercentBothDirection() => scrolled_share(w, this) * 100.0;
        stopScroll() => stop_dragging(w, this);
        stopAutoScroll() => stop_gliding(w, this);
        stopOverallScroll() => stop_dragging(w, this).and_then(|()| stop_gliding(w, this));
        isScrolling() => scroll(w, this).is_scrolling();
        isAutoScrolling() => scroll(w, this).is_gliding();
    });
}

fn bars(api: &mut Api) {
    bind!(api, &SCROLL_VIEW, |w, this: NodeId| {
        setScrollBarEnabled(enabled: bool) => set_scroll_bars_enabled(w, this, enabled);
        isScrollBarEnabled() => scroll(w, this).has_bars();
        setScrollBarWidth(width: f32) => all_bars(w, this)?.for_each(|bar| set_scroll_bar_width(w, bar, width));
        getScrollBarWidth() => scroll_bar_width(w, bar(w, this, None)?);
        setScrollBarColor(color: Rgb) => all_bars(w, this)?.try_for_each(|bar| w.set_color(bar, color));
        getScrollBarColor() => rgb(w.tree[bar(w, this, None)?].color());
        setScrollBarOpacity(opacity: u8) =>
            all_bars(w, this)?.for_each(|bar| w.tree.state::<ScrollBar>(bar).opacity = opacity);
        getScrollBarOpacity() => bar_state(w, this, None)?.opacity;
        setScrollBarAutoHideEnabled(enabled: bool) =>
            all_bars(w, this)?.try_for_each(|bar| set_scroll_bar_hides(w, bar, enabled));
        isScrollBarAutoHideEnabled() => bar_state(w, this, None)?.hides();
        setScrollBarAutoHideTime(seconds: f32) =>
            all_bars(w, this)?.for_each(|bar| w.tree.state::<ScrollBar>(bar).fade_seconds = seconds);
        getScrollBarAutoHideTime() => bar_state(w, this, None)?.fade_seconds;
        setScrollBarPositionFromCorner(margin: Vec2) =>
            all_bars(w, this)?.for_each(|bar| w.tree.state::<ScrollBar>(bar).margin = margin);
        setScrollBarPositionFromCornerForHorizontal(margin: Vec2) => bar_state(w, this, Some(0))?.margin = margin;
        getScrollBarPositionFromCornerForHorizontal() => bar_state(w, this, Some(0))?.margin;
        setScrollBarPositionFromCornerForVertical(margin: Vec2) => bar_state(w, this, Some(1))?.margin = margin;
        getScrollBarPositionFromCornerForVertical() => bar_state(w, this, Some(1))?.margin;
    });
}

fn scroll(w: &World, id: NodeId) -> &Scroll {
    w.tree.get(id)
}

fn child(w: &mut World, id: NodeId, key: Key) -> Option<NodeId> {
    w.tree.find_child(container_of(w, id), key)
}

fn remove(w: &mut World, id: NodeId, child: Option<NodeId>, cleanup: bool) -> Result {
    child.map_or(Ok(()), |child| w.remove_child(container_of(w, id), child, cleanup))
}

fn share(percent: f32) -> Option<f32> {
    Some(percent / 100.0)
}

/// Only a view that scrolls both ways goes to a corner.
fn can_reach(w: &World, id: NodeId, shares: Shares) -> bool {
    shares.contains(&None) || scroll(w, id).direction() == Direction::Both
}

/// A list is laid out first. The engine does not do that before a glide.
fn jump(w: &mut World, id: NodeId, shares: Shares) -> Result {
    lay_out_list(w, id)?;
    if can_reach(w, id, shares) { jump_scroll(w, id, scroll_target(w, id, shares)) } else { Ok(()) }
}

fn glide(w: &mut World, id: NodeId, shares: Shares, seconds: f32, eases: bool) {
    if can_reach(w, id, shares) {
        glide_to(w, id, scroll_target(w, id, shares), seconds, eases);
    }
}

/// The bar for an axis, or else the vertical one if there are two.
fn bar(w: &World, id: NodeId, axis: Option<usize>) -> Result<NodeId> {
    let bars = scroll(w, id).bars();
    axis.map_or(bars[1].or(bars[0]), |axis| bars[axis])
        .ok_or_else(|| Error::engine_asserts("this view has no such scroll bar"))
}

fn bar_state(w: &mut World, id: NodeId, axis: Option<usize>) -> Result<&mut ScrollBar> {
    bar(w, id, axis).map(|bar| w.tree.state(bar))
}

fn all_bars(w: &World, id: NodeId) -> Result<impl Iterator<Item = NodeId> + use<>> {
    bar(w, id, None).map(|_| scroll(w, id).bars().into_iter().flatten())
}
