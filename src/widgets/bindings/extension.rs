//! cc.ScrollView, cc.TableView and cc.TableViewCell.

use super::layout::bind_adding;
use super::scroll::bind_removal;
use super::*;
use crate::component::own_size;
use crate::extension_scroll::{
    BOUNCE_SECONDS, EXTENSION_SCROLL, Hook, Scroller, content_offset, create_extension_scroll, offset_limits,
    scroller_container, set_content_offset, set_scroller_container, set_scroller_touchable, set_scroller_zoom,
    slide_content, stop_sliding,
};
use crate::scroll_view::Direction;
use crate::table_view::{
    CellIndex, TABLE_CELL, TABLE_VIEW, Table, create_table_view, dequeue_cell, reload_table, set_table_top_down,
    update_cell,
};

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
            create_extension_scroll(w, &EXTENSION_SCROLL, size, container).map(Is::<Scroller>::new)
        };
    });
    bind!(api, &EXTENSION_SCROLL, |w, this: NodeId| {
        setDelegate() => edit(w, this).has_delegate = true;
        registerScriptHandler(handler: Callback, hook: Hook) => edit(w, this).hooks[hook as usize] = Some(handler);
        registerScriptHandler(handler: Callback) => w.tree[this].set_event_handler(Some(handler));
        unregisterScriptHandler(hook: Hook) => edit(w, this).hooks[hook as usize] = None;
        unregisterScriptHandler() => w.tree[this].set_event_handler(None);
        initWithViewSize(size: Size, container: Option<NodeId>) => {
            container.map_or(Ok(()), |container| set_scroller_container(w, this, container))?;
            w.set_size(this, size.0).map(|()| true)
        };
        setContainer(container: NodeId) => set_scroller_container(w, this, container);
        getContainer() => scroller_container(w, this);
        setViewSize(size: Size) => w.set_size(this, size.0);
        getViewSize() => Size(w.tree[this].placement.size());
        setContentSize(size: Size) => w.set_size(scroller_container(w, this)?, size.0);
        setContentSize(width: f32, height: f32) => w.set_size(scroller_container(w, this)?, vec2(width, height));
        getContentSize() => own_size(w, scroller_container(w, this)?).map(Size);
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
        setTouchEnabled(enabled: bool) => set_scroller_touchable(w, this, enabled);
        isTouchEnabled() => scroller(w, this).listener().is_some();
        setSwallowTouches(swallows: bool) =>
            scroller(w, this).listener().into_iter().for_each(|listener| listener.swallows.set(swallows));
        isDragging() => scroller(w, this).is_dragging();
        isTouchMoved() => scroller(w, this).has_moved();

        setContentOffset(offset: Vec2, animated: Option<bool>) => match animated {
            Some(true) => slide_content(w, this, offset, BOUNCE_SECONDS),
            _ => set_content_offset(w, this, offset),
        };
        setContentOffsetInDuration(offset: Vec2, seconds: f32) => slide_content(w, this, offset, seconds);
        stopAnimatedContentOffset() => stop_sliding(w, this);
        getContentOffset() => content_offset(w, this);
        minContainerOffset() => offset_limits(w, this)?[0];
        maxContainerOffset() => offset_limits(w, this)?[1];
        setZoomScale(zoom: f32, animated: Option<bool>) =>
            zoom_in(w, this, zoom, if animated == Some(true) { BOUNCE_SECONDS } else { 0.0 });
        setZoomScaleInDuration(zoom: f32, seconds: f32) => zoom_in(w, this, zoom, seconds);
        updateTweenAction(zoom: f32, key: Text) => set_scroller_zoom(w, this, zoom);
        hasVisibleParents() => w.tree.parent(this).is_none_or(|parent| crate::touch::is_shown(w, parent));
        isNodeVisible(node: NodeId) => {
            let zoom = w.tree[scroller_container(w, this)?].placement.scale().x;
            let view = Rect { origin: -content_offset(w, this)? / zoom, size: w.tree[this].placement.size() / zoom };
            let area = w.measured(node)?.bounding_box();
            area.origin.cmple(view.max()).all() && view.origin.cmple(area.max()).all()
        };
        getZoomScale() => w.tree[scroller_container(w, this)?].placement.scale().x;
        setMinScale(zoom: f32) => edit(w, this).zoom_range[0] = zoom;
        setMaxScale(zoom: f32) => edit(w, this).zoom_range[1] = zoom;
    });
    bind_adding(api, &EXTENSION_SCROLL, |w, id, child, z| w.add_child(scroller_container(w, id)?, child, z));
    bind_removal(api, &EXTENSION_SCROLL, remove, |w, id, cleanup| w.remove_all_children(id, cleanup));
    table(api);
}

fn table(api: &mut Api) {
    bind!(api, &TABLE_VIEW, |w| {
        create(size: Size, container: Option<NodeId>) => create_table_view(w, size.0, container).map(Is::<Table>::new);
    });
    bind!(api, &TABLE_VIEW, |w, this: NodeId| {
        // The script's handlers are its data source from the start.
        setDataSource() => ();
        setVerticalFillOrder(order: i32) => set_table_top_down(w, this, order == 0);
        getVerticalFillOrder() => i32::from(!w.tree.get::<Table>(this).is_top_down());
        scrollViewDidScroll(view: NodeId) => crate::extension_scroll::did_scroll(w, this);
        scrollViewDidZoom(view: NodeId) => ();
        reloadData() => reload_table(w, this, true);
        insertCellAtIndex(index: i32) => reload_table(w, this, false);
        removeCellAtIndex(index: i32) => reload_table(w, this, false);
        updateCellAtIndex(index: i32) => update_cell(w, this, index as usize);
        cellAtIndex(index: i32) => w.tree.get::<Table>(this).cell(index as usize).map(Cell::new);
        dequeueCell() => dequeue_cell(w, this).map(Cell::new);
    });
    bind!(api, &TABLE_CELL, |w| {
        create() => w.create_empty(&TABLE_CELL).map(Cell::new);
        new() => w.create_empty(&TABLE_CELL).map(Cell::new);
    });
    bind!(api, &TABLE_CELL, |w, this: NodeId| {
        getIdx() => signed(w.tree[this].part::<CellIndex>().and_then(|index| index.0));
        setIdx(index: i32) => w.tree[this].attach(CellIndex(index.try_into().ok()));
        reset() => w.tree[this].attach(CellIndex(None));
    });
}

fn scroller(w: &World, id: NodeId) -> &Scroller {
    w.tree.get(id)
}

fn edit(w: &mut World, id: NodeId) -> &mut Scroller {
    w.tree.edit(id)
}

fn zoom_in(w: &mut World, id: NodeId, zoom: f32, seconds: f32) -> Result {
    if seconds > 0.0 {
        let now = w.tree[scroller_container(w, id)?].placement.scale().x;
        return w.run_action(id, crate::action_tween::action_tween(seconds, now, zoom));
    }
    set_scroller_zoom(w, id, zoom)
}

fn remove(w: &mut World, id: NodeId, child: Option<NodeId>, cleanup: bool) -> Result {
    let container = scroller_container(w, id)?;
    child.map_or(Ok(()), |child| w.remove_child(if child == container { id } else { container }, child, cleanup))
}
