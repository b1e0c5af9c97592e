//! cc.ScrollView, the older scroll view. It clips with the scissor, and ends the batch even when it does not clip.

use batchlab_batch::{Op, StateChange};
use batchlab_nodes::layer::{LAYER, create_layer};
use batchlab_scene::actions::Action;
use batchlab_scene::events::Listener;
use batchlab_scene::{Canvas, Content, Place, Tree};

use crate::layout::scissor_clip;
use crate::prelude::*;
use crate::scroll_view::Direction;
use crate::table_view::{TABLE_VIEW, show_cells, touch_cells};
use crate::touch::{is_shown, listen_to_touches};

pub static EXTENSION_SCROLL: Class = Class::new("cc.ScrollView", &LAYER).reacting(react);

/// What is left of the speed after each frame of coasting.
const FRICTION: f32 = 0.95;
/// How far past its end it coasts, as a share of the view.
const SLACK: f32 = 0.2;
/// How much of a drag counts past the end.
const RESISTANCE: f32 = 0.35;
pub const BOUNCE_SECONDS: f32 = 0.15;
const SLIDE_TAG: i32 = i32::MIN;

/// What a script can handle, numbered as the engine's constants are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hook {
    Scrolled,
    Zoomed,
    CellTouched,
    CellHighlighted,
    CellUnhighlighted,
    CellRecycled,
    CellSize,
    Cell,
    CellCount,
}

#[derive(Clone, Copy)]
enum Motion {
    Still,
    /// With the finger's last point, and whether it has moved far enough to scroll.
    Held(Vec2, bool),
    Coasting,
    /// The container has an action that moves it.
    Sliding,
}

/// The public fields can be set through [`Tree::edit`].
pub struct Scroller {
    pub direction: Direction,
    pub bounces: bool,
    pub clips: bool,
    /// The least and the most.
    pub zoom_range: [f32; 2],
    pub hooks: [Option<Callback>; 9],
    /// Until a script calls `setDelegate`, only a table's data hooks are called.
    pub has_delegate: bool,
    container: NodeId,
    listener: Option<Rc<Listener>>,
    motion: Motion,
    /// Points a frame.
    speed: Vec2,
}

impl Scroller {
    pub fn listener(&self) -> Option<&Rc<Listener>> {
        self.listener.as_ref()
    }

    pub fn is_dragging(&self) -> bool {
        matches!(self.motion, Motion::Held(..))
    }

    pub fn has_moved(&self) -> bool {
        matches!(self.motion, Motion::Held(_, true))
    }
}

impl Content for Scroller {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        if !canvas.profile.scroll_views_clip {
            return canvas.between_children(at, |_| {});
        }
        if self.clips {
            return scissor_clip(at, canvas, view_area(canvas.tree, canvas.tree.id_of(at.owner)), true);
        }
        canvas.command(at, Op::State(StateChange::IdleScissor));
        canvas.between_children(at, |_| {});
        canvas.command(at, Op::State(StateChange::IdleScissor));
    }
}

/// In the scene. It follows the view's corner and its nodes' scales, but no rotation.
fn view_area(tree: &Tree, id: NodeId) -> Rect {
    let scale: Vec2 = tree.lineage(id).map(|node| tree[node].placement.scale()).product();
    let corner = tree.to_world(id).translation;
    Rect::around([corner, corner + tree[id].placement.size() * scale])
}

/// `class` is [`EXTENSION_SCROLL`] or a subclass. The node's own size is that of the view.
pub fn create_extension_scroll(
    world: &mut World,
    class: &'static Class,
    size: Vec2,
    container: Option<NodeId>,
) -> Result<NodeId> {
    let given = container.is_some();
    let container = container.map_or_else(|| create_layer(world, &LAYER), Ok)?;
    let scroller = Scroller {
        direction: Direction::Both,
        bounces: true,
        clips: true,
        zoom_range: [1.0; 2],
        hooks: Default::default(),
        has_delegate: false,
        container,
        listener: None,
        motion: Motion::Still,
        speed: Vec2::ZERO,
    };
    let id = world.create(class, scroller)?;
    world.tree[id].attach(crate::action_tween::TweenTarget(set_scroller_zoom));
    world.fill_screen(id)?;
    world.set_size(id, size)?;
    if !given {
        anchor_at_corner(world, container);
    }
    move_to(world, container, Vec2::ZERO);
    world.add_child(id, container, world.tree[container].local_z())?;
    set_scroller_touchable(world, id, true).map(|()| id)
}

/// It is an ordinary child, so a script may have removed it.
pub fn scroller_container(world: &World, id: NodeId) -> Result<NodeId> {
    let container = Some(world.tree.get::<Scroller>(id).container).filter(|&node| world.tree.is_alive(node));
    container.ok_or_else(|| Error::engine_asserts("this ScrollView's container has been removed"))
}

pub fn set_scroller_container(world: &mut World, id: NodeId, container: NodeId) -> Result {
    world.retain(container);
    world.autorelease(container);
    world.remove_all_children(id, true)?;
    anchor_at_corner(world, container);
    world.tree.state::<Scroller>(id).container = container;
    world.add_child(id, container, world.tree[container].local_z())
}

pub fn set_scroller_touchable(world: &mut World, id: NodeId, touchable: bool) -> Result {
    let listener = touchable.then(|| listen_to_touches(world, id, touch)).transpose()?;
    let scroller = world.tree.state::<Scroller>(id);
    if scroller.is_dragging() {
        scroller.motion = Motion::Still;
    }
    std::mem::replace(&mut scroller.listener, listener).into_iter().for_each(|old| world.events.remove(&old));
    Ok(())
}

pub fn content_offset(world: &World, id: NodeId) -> Result<Vec2> {
    Ok(position_of(world, scroller_container(world, id)?))
}

/// The least and the greatest offset that leave no gap.
pub fn offset_limits(world: &World, id: NodeId) -> Result<[Vec2; 2]> {
    let container = &world.tree[scroller_container(world, id)?].placement;
    let anchor = if container.ignores_anchor() { Vec2::ZERO } else { container.anchor() };
    let size = container.size() * container.scale();
    Ok([size_of(world, id) - (1.0 - anchor) * size, anchor * size])
}

pub fn set_content_offset(world: &mut World, id: NodeId, offset: Vec2) -> Result {
    let [least, most] = offset_limits(world, id)?;
    let offset = if world.tree.get::<Scroller>(id).bounces { offset } else { offset.min(most).max(least) };
    move_to(world, scroller_container(world, id)?, offset);
    did_scroll(world, id)
}

pub fn slide_content(world: &mut World, id: NodeId, to: Vec2, seconds: f32) -> Result {
    let container = scroller_container(world, id)?;
    world.stop_actions(container, is_slide);
    let arrive = Action::call(move |world, _| if world.tree.is_alive(id) { did_scroll(world, id) } else { Ok(()) });
    let slide = Action::move_to(seconds, to).then(arrive);
    slide.tag().set(SLIDE_TAG);
    set_motion(world, id, Motion::Sliding);
    world.run_action(container, slide)
}

pub fn stop_sliding(world: &mut World, id: NodeId) -> Result {
    world.stop_actions(scroller_container(world, id)?, is_slide);
    did_scroll(world, id)
}

/// Zooms about the middle of the view.
pub fn set_scroller_zoom(world: &mut World, id: NodeId, zoom: f32) -> Result {
    let (container, [least, most]) = (scroller_container(world, id)?, world.tree.get::<Scroller>(id).zoom_range);
    if world.tree[container].placement.scale().x == zoom {
        return Ok(());
    }
    let middle = world.tree.to_world(id).transform_point2(size_of(world, id) / 2.0);
    let fixed = world.tree.to_node_space(container, middle);
    scale_to(world, container, Vec2::splat(zoom.min(most).max(least)));
    let drift = world.tree.to_world(container).transform_point2(fixed) - middle;
    call_hook(world, id, Hook::Zoomed, None)?;
    set_content_offset(world, id, content_offset(world, id)? - drift)
}

/// Calls a script's handler with the view and perhaps one more value.
pub(crate) fn call_hook(world: &mut World, id: NodeId, hook: Hook, value: Option<Value>) -> Result<[Value; 2]> {
    let scroller = world.tree.get::<Scroller>(id);
    let is_heard = scroller.has_delegate || matches!(hook, Hook::CellSize | Hook::Cell | Hook::CellCount);
    let handler = scroller.hooks[hook as usize].clone().filter(|_| is_heard && world.tree.is_alive(id));
    let arguments: Vec<_> = [Value::Node(id)].into_iter().chain(value).collect();
    handler.map_or(Ok(Default::default()), |handler| handler.call(world, &arguments))
}

pub fn did_scroll(world: &mut World, id: NodeId) -> Result {
    if world.tree[id].class.is(&TABLE_VIEW) {
        show_cells(world, id)
    } else {
        call_hook(world, id, Hook::Scrolled, None).map(drop)
    }
}

fn anchor_at_corner(world: &mut World, container: NodeId) {
    world.tree[container].placement.set_ignores_anchor(false);
    world.tree[container].placement.set_anchor(Vec2::ZERO);
}

fn set_motion(world: &mut World, id: NodeId, motion: Motion) {
    world.tree.state::<Scroller>(id).motion = motion;
    if matches!(motion, Motion::Coasting | Motion::Sliding) {
        animate(world, id, move_by_itself);
    }
}

fn move_by_itself(world: &mut World, id: NodeId, _: f32) -> Result<bool> {
    match world.tree.get::<Scroller>(id).motion {
        Motion::Still | Motion::Held(..) => {}
        Motion::Coasting => coast(world, id)?,
        Motion::Sliding if world.actions.of(scroller_container(world, id)?).any(is_slide) => did_scroll(world, id)?,
        Motion::Sliding => set_motion(world, id, Motion::Still),
    }
    Ok(matches!(world.tree.get::<Scroller>(id).motion, Motion::Coasting | Motion::Sliding))
}

fn coast(world: &mut World, id: NodeId) -> Result {
    let Scroller { speed, bounces, direction, .. } = *world.tree.get(id);
    let (offset, [least, most]) = (content_offset(world, id)? + speed, offset_limits(world, id)?);
    let (slack, moves) = (size_of(world, id) * SLACK * f32::from(bounces), direction.mask().cmpgt(Vec2::ZERO));
    let is_past_end = (moves & (offset.cmpge(most + slack) | offset.cmple(least - slack))).any();
    let stops = is_past_end || (speed * FRICTION).abs().max_element() <= 1.0;
    let scroller = world.tree.state::<Scroller>(id);
    (scroller.speed, scroller.motion) = (speed * FRICTION, if stops { Motion::Still } else { Motion::Coasting });
    set_content_offset(world, id, offset)?;
    // Content that is smaller than the view goes to the left and to the top.
    let offset = content_offset(world, id)?;
    let inside = vec2(offset.x.max(least.x).min(most.x), offset.y.min(most.y).max(least.y));
    let inside = Vec2::select(moves, inside, offset);
    if stops && inside != offset { slide_content(world, id, inside, BOUNCE_SECONDS) } else { Ok(()) }
}

fn drag_content(world: &mut World, id: NodeId, point: Vec2) -> Result {
    let Scroller { motion: Motion::Held(last, has_moved), direction, .. } = *world.tree.get(id) else {
        return Ok(());
    };
    let distance = (point - last) * direction.mask();
    if !has_moved && distance.length() * world.view.scale().element_sum() / 2.0 < DRAG_THRESHOLD {
        return Ok(());
    }
    let (offset, [least, most]) = (content_offset(world, id)?, offset_limits(world, id)?);
    let distance = Vec2::select(offset.cmpge(least) & offset.cmple(most), distance, distance * RESISTANCE);
    let speed = if has_moved { distance } else { Vec2::ZERO };
    let scroller = world.tree.state::<Scroller>(id);
    (scroller.speed, scroller.motion) = (speed, Motion::Held(point, true));
    set_content_offset(world, id, offset + speed)
}

fn is_slide(action: &Action) -> bool {
    action.tag().get() == SLIDE_TAG
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let (location, has_moved) = (touch.location.get(), world.tree.get::<Scroller>(id).has_moved());
    let point = world.tree.to_node_space(id, location);
    match phase {
        Phase::Began if !is_shown(world, id) || !view_area(&world.tree, id).contains(location) => return Ok(false),
        Phase::Began => set_motion(world, id, Motion::Held(point, false)),
        Phase::Moved => drag_content(world, id, point)?,
        Phase::Ended if has_moved => set_motion(world, id, Motion::Coasting),
        Phase::Ended | Phase::Cancelled => set_motion(world, id, Motion::Still),
    }
    if world.tree[id].class.is(&TABLE_VIEW) {
        touch_cells(world, id, phase, location)?;
    }
    Ok(true)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Entered {
        set_motion(world, id, world.tree.get::<Scroller>(id).motion);
    }
    Ok(())
}
