//! cc.ScrollView, cc.TableView and cc.TableViewCell.

use super::layout::bind_adding;
use super::scroll::bind_removal;
use super::*;
use crate::scene::widgets::extension_scroll::{BOUNCE_SECONDS, EXTENSION_SCROLL, Hook, Scroller};
use crate::scene::widgets::scroll_view::Direction;
use crate::scene::widgets::table_view::{CellIndex, TABLE_CELL, TABLE_VIEW, Table};

classed!(Scroller: EXTENSION_SCROLL, Table: TABLE_VIEW, CellIndex: TABLE_CELL);
numbered!(Hook, "integer", {
    use Hook::*;
    [Scrolled, Zoomed, CellTouched, CellHighlighted, CellUnhighlighted, CellRecycled, CellSize, Cell, CellCount]
});

/// These are numbered from -1.
const DIRECTIONS: [Direction; 4] = [Direction::None, Direction::Horizontal, Direction::Vertical, Direction::Both];

type Cell = Is<CellIndex>;

pub fn bind(api: &mut Api) {
    bind!(api, &EXTENSION_SCROLL, |w| {
        create(size: Option<Size>, container: Option<NodeId>) => {
            let size = size.map_or(Vec2::splat(200.0), |size| size.0);
            w.create_extension_scroll(&EXTENSION_SCROLL, size, container).map(Is::<Scroller>::new)
        };
    });
    bind!(api, &EXTENSION_SCROLL, |w, this: NodeId| {
        setDelegate() => edit(w, this).has_delegate = true;
        registerScriptHandler(handler: Callback, hook: Hook) => edit(w, this).hooks[hook as usize] = Some(handler);
        registerScriptHandler(handler: Callback) => w.tree.quietly(this).set_event_handler(Some(handler));
        unregisterScriptHandler(hook: Hook) => edit(w, this).hooks[hook as usize] = None;
        unregisterScriptHandler() => w.tree.quietly(this).set_event_handler(None);
        setContainer(container: NodeId) => w.set_scroller_container(this, container);
        getContainer() => w.scroller_container(this);
        setViewSize(size: Size) => w.set_size(this, size.0);
        getViewSize() => Size(w.tree[this].placement.size());
        setContentSize(size: Size) => w.set_size(w.scroller_container(this)?, size.0);
        setContentSize(width: f32, height: f32) => w.set_size(w.scroller_container(this)?, vec2(width, height));
        getContentSize() => w.own_size(w.scroller_container(this)?).map(Size);
        // The limits are worked out when they are needed.
        updateInset() => ();
        setDirection(direction: i32) =>
            edit(w, this).direction = DIRECTIONS[direction.clamp(-1, 2).wrapping_add(1) as usize];
        getDirection() =>
            signed(DIRECTIONS[1..].iter().position(|&direction| direction == scroller(w, this).direction));
        setBounceable(bounces: bool) => edit(w, this).bounces = bounces;
        isBounceable() => scroller(w, this).bounces;
        setClippingToBounds(clips: bool) => edit(w, this).clips = clips;
        isClippingToBounds() => scroller(w, this).clips;
        setTouchEnabled(enabled: bool) => w.set_scroller_touchable(this, enabled);
        isTouchEnabled() => scroller(w, this).listener().is_some();
        setSwallowTouches(swallows: bool) =>
            scroller(w, this).listener().into_iter().for_each(|listener| listener.swallows.set(swallows));
        isDragging() => scroller(w, this).is_dragging();
        isTouchMoved() => scroller(w, this).has_moved();

        setContentOffset(offset: Vec2, animated: Option<bool>) => match animated {
            Some(true) => w.slide_content(this, offset, BOUNCE_SECONDS),
            _ => w.set_content_offset(this, offset),
        };
        setContentOffsetInDuration(offset: Vec2, seconds: f32) => w.slide_content(this, offset, seconds);
        stopAnimatedContentOffset() => w.stop_sliding(this);
        getContentOffset() => w.content_offset(this);
        minContainerOffset() => w.offset_limits(this)?[0];
        maxContainerOffset() => w.offset_limits(this)?[1];
        setZoomScale(zoom: f32) => w.set_scroller_zoom(this, zoom);
        getZoomScale() => w.tree[w.scroller_container(this)?].placement.scale().x;
        setMinScale(zoom: f32) => edit(w, this).zoom_range[0] = zoom;
        setMaxScale(zoom: f32) => edit(w, this).zoom_range[1] = zoom;
    });
    bind_adding(api, &EXTENSION_SCROLL, |w, id, child, z| w.add_child(w.scroller_container(id)?, child, z));
    bind_removal(api, &EXTENSION_SCROLL, remove, |w, id, cleanup| w.remove_all_children(id, cleanup));
    api.missing(&EXTENSION_SCROLL, "new initWithViewSize setZoomScaleInDuration isNodeVisible");
    table(api);
}

fn table(api: &mut Api) {
    bind!(api, &TABLE_VIEW, |w| {
        create(size: Size, container: Option<NodeId>) => w.create_table_view(size.0, container).map(Is::<Table>::new);
    });
    bind!(api, &TABLE_VIEW, |w, this: NodeId| {
        // The script's handlers are its data source from the start.
        setDataSource() => ();
        setVerticalFillOrder(order: i32) => w.set_table_top_down(this, order == 0);
        getVerticalFillOrder() => i32::from(!w.tree.get::<Table>(this).is_top_down());
        reloadData() => w.reload_table(this, true);
        insertCellAtIndex(index: i32) => w.reload_table(this, false);
        removeCellAtIndex(index: i32) => w.reload_table(this, false);
        updateCellAtIndex(index: i32) => w.update_cell(this, index as usize);
        cellAtIndex(index: i32) => w.tree.get::<Table>(this).cell(index as usize).map(Cell::new);
        dequeueCell() => w.dequeue_cell(this).map(Cell::new);
    });
    bind!(api, &TABLE_CELL, |w| {
        create() => w.create_empty(&TABLE_CELL).map(Cell::new);
        new() => w.create_empty(&TABLE_CELL).map(Cell::new);
    });
    bind!(api, &TABLE_CELL, |w, this: NodeId| {
        getIdx() => signed(w.tree[this].part::<CellIndex>().and_then(|index| index.0));
        setIdx(index: i32) => w.tree.quietly(this).attach(CellIndex(index.try_into().ok()));
        reset() => w.tree.quietly(this).attach(CellIndex(None));
    });
}

fn scroller(w: &World, id: NodeId) -> &Scroller {
    w.tree.get(id)
}

fn edit(w: &mut World, id: NodeId) -> &mut Scroller {
    w.tree.edit(id)
}

fn remove(w: &mut World, id: NodeId, child: Option<NodeId>, cleanup: bool) -> Result {
    let container = w.scroller_container(id)?;
    child.map_or(Ok(()), |child| w.remove_child(if child == container { id } else { container }, child, cleanup))
}
