//! cc.ScrollView, the older scroll view. It clips with the scissor, and ends the batch even when it does not clip.

use super::layout::scissor_clip;
use super::prelude::*;
use super::scroll_view::Direction;
use super::table_view::TABLE_VIEW;
use crate::batch::{Op, StateChange};
use crate::scene::actions::Action;
use crate::scene::events::Listener;
use crate::scene::nodes::layer::LAYER;
use crate::scene::{Canvas, Content, Place, Tree};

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

impl World {
    /// `class` is [`EXTENSION_SCROLL`] or a subclass. The node's own size is that of the view.
    pub fn create_extension_scroll(
        &mut self,
        class: &'static Class,
        size: Vec2,
        container: Option<NodeId>,
    ) -> Result<NodeId> {
        let given = container.is_some();
        let container = container.map_or_else(|| self.create_layer(&LAYER), Ok)?;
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
        let id = self.create(class, scroller)?;
        self.fill_screen(id)?;
        self.set_size(id, size)?;
        if !given {
            self.anchor_at_corner(container);
        }
        move_to(self, container, Vec2::ZERO);
        self.add_child(id, container, self.tree[container].local_z())?;
        self.set_scroller_touchable(id, true).map(|()| id)
    }

    /// It is an ordinary child, so a script may have removed it.
    pub fn scroller_container(&self, id: NodeId) -> Result<NodeId> {
        let container = Some(self.tree.get::<Scroller>(id).container).filter(|&node| self.tree.is_alive(node));
        container.ok_or_else(|| Error::engine_asserts("this ScrollView's container has been removed"))
    }

    pub fn set_scroller_container(&mut self, id: NodeId, container: NodeId) -> Result {
        self.retain(container);
        self.autorelease(container);
        self.remove_all_children(id, true)?;
        self.anchor_at_corner(container);
        self.state::<Scroller>(id).container = container;
        self.add_child(id, container, self.tree[container].local_z())
    }

    pub fn set_scroller_touchable(&mut self, id: NodeId, touchable: bool) -> Result {
        let listener = touchable.then(|| self.listen_to_touches(id, touch)).transpose()?;
        let scroller = self.state::<Scroller>(id);
        if scroller.is_dragging() {
            scroller.motion = Motion::Still;
        }
        std::mem::replace(&mut scroller.listener, listener).into_iter().for_each(|old| self.events.remove(&old));
        Ok(())
    }

    pub fn content_offset(&self, id: NodeId) -> Result<Vec2> {
        Ok(position_of(self, self.scroller_container(id)?))
    }

    /// The least and the greatest offset that leave no gap.
    pub fn offset_limits(&self, id: NodeId) -> Result<[Vec2; 2]> {
        let container = &self.tree[self.scroller_container(id)?].placement;
        let anchor = if container.ignores_anchor() { Vec2::ZERO } else { container.anchor() };
        let size = container.size() * container.scale();
        Ok([size_of(self, id) - (1.0 - anchor) * size, anchor * size])
    }

    pub fn set_content_offset(&mut self, id: NodeId, offset: Vec2) -> Result {
        let [least, most] = self.offset_limits(id)?;
        let offset = if self.tree.get::<Scroller>(id).bounces { offset } else { offset.min(most).max(least) };
        move_to(self, self.scroller_container(id)?, offset);
        self.did_scroll(id)
    }

    pub fn slide_content(&mut self, id: NodeId, to: Vec2, seconds: f32) -> Result {
        let container = self.scroller_container(id)?;
        self.stop_actions(container, is_slide);
        let arrive = Action::call(move |world, _| if world.tree.is_alive(id) { world.did_scroll(id) } else { Ok(()) });
        let slide = Action::move_to(seconds, to).then(arrive);
        slide.tag().set(SLIDE_TAG);
        self.set_motion(id, Motion::Sliding);
        self.run_action(container, slide)
    }

    pub fn stop_sliding(&mut self, id: NodeId) -> Result {
        self.stop_actions(self.scroller_container(id)?, is_slide);
        self.did_scroll(id)
    }

    /// Zooms about the middle of the view.
    pub fn set_scroller_zoom(&mut self, id: NodeId, zoom: f32) -> Result {
        let (container, [least, most]) = (self.scroller_container(id)?, self.tree.get::<Scroller>(id).zoom_range);
        if self.tree[container].placement.scale().x == zoom {
            return Ok(());
        }
        let middle = self.tree.to_world(id).transform_point2(size_of(self, id) / 2.0);
        let fixed = self.tree.to_node_space(container, middle);
        scale_to(self, container, Vec2::splat(zoom.min(most).max(least)));
        let drift = self.tree.to_world(container).transform_point2(fixed) - middle;
        self.call_hook(id, Hook::Zoomed, None)?;
        self.set_content_offset(id, self.content_offset(id)? - drift)
    }

    /// Calls a script's handler with the view and perhaps one more value.
    pub(super) fn call_hook(&mut self, id: NodeId, hook: Hook, value: Option<Value>) -> Result<[Value; 2]> {
        let scroller = self.tree.get::<Scroller>(id);
        let is_heard = scroller.has_delegate || matches!(hook, Hook::CellSize | Hook::Cell | Hook::CellCount);
        let handler = scroller.hooks[hook as usize].clone().filter(|_| is_heard && self.tree.is_alive(id));
        let arguments: Vec<_> = [Value::Node(id)].into_iter().chain(value).collect();
        handler.map_or(Ok(Default::default()), |handler| handler.call(self, &arguments))
    }

    fn did_scroll(&mut self, id: NodeId) -> Result {
        if self.tree[id].class.is(&TABLE_VIEW) {
            self.show_cells(id)
        } else {
            self.call_hook(id, Hook::Scrolled, None).map(drop)
        }
    }

    fn anchor_at_corner(&mut self, container: NodeId) {
        self.tree[container].placement.set_ignores_anchor(false);
        self.tree[container].placement.set_anchor(Vec2::ZERO);
    }

    fn set_motion(&mut self, id: NodeId, motion: Motion) {
        self.state::<Scroller>(id).motion = motion;
        if matches!(motion, Motion::Coasting | Motion::Sliding) {
            animate(self, id, Self::move_by_itself);
        }
    }

    fn move_by_itself(&mut self, id: NodeId, _: f32) -> Result<bool> {
        match self.tree.get::<Scroller>(id).motion {
            Motion::Still | Motion::Held(..) => {}
            Motion::Coasting => self.coast(id)?,
            Motion::Sliding if self.actions.of(self.scroller_container(id)?).any(is_slide) => self.did_scroll(id)?,
            Motion::Sliding => self.set_motion(id, Motion::Still),
        }
        Ok(matches!(self.tree.get::<Scroller>(id).motion, Motion::Coasting | Motion::Sliding))
    }

    fn coast(&mut self, id: NodeId) -> Result {
        let Scroller { speed, bounces, direction, .. } = *self.tree.get(id);
        let (offset, [least, most]) = (self.content_offset(id)? + speed, self.offset_limits(id)?);
        let (slack, moves) = (size_of(self, id) * SLACK * f32::from(bounces), direction.mask().cmpgt(Vec2::ZERO));
        let is_past_end = (moves & (offset.cmpge(most + slack) | offset.cmple(least - slack))).any();
        let stops = is_past_end || (speed * FRICTION).abs().max_element() <= 1.0;
        let scroller = self.state::<Scroller>(id);
        (scroller.speed, scroller.motion) = (speed * FRICTION, if stops { Motion::Still } else { Motion::Coasting });
        self.set_content_offset(id, offset)?;
        // Content that is smaller than the view goes to the left and to the top.
        let offset = self.content_offset(id)?;
        let inside = vec2(offset.x.max(least.x).min(most.x), offset.y.min(most.y).max(least.y));
        let inside = Vec2::select(moves, inside, offset);
        if stops && inside != offset { self.slide_content(id, inside, BOUNCE_SECONDS) } else { Ok(()) }
    }

    fn drag_content(&mut self, id: NodeId, point: Vec2) -> Result {
        let Scroller { motion: Motion::Held(last, has_moved), direction, .. } = *self.tree.get(id) else {
            return Ok(());
        };
        let distance = (point - last) * direction.mask();
        if !has_moved && distance.length() * self.view.scale().element_sum() / 2.0 < DRAG_THRESHOLD {
            return Ok(());
        }
        let (offset, [least, most]) = (self.content_offset(id)?, self.offset_limits(id)?);
        let distance = Vec2::select(offset.cmpge(least) & offset.cmple(most), distance, distance * RESISTANCE);
        let speed = if has_moved { distance } else { Vec2::ZERO };
        let scroller = self.state::<Scroller>(id);
        (scroller.speed, scroller.motion) = (speed, Motion::Held(point, true));
        self.set_content_offset(id, offset + speed)
    }
}

fn is_slide(action: &Action) -> bool {
    action.tag().get() == SLIDE_TAG
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let (location, has_moved) = (touch.location.get(), world.tree.get::<Scroller>(id).has_moved());
    let point = world.tree.to_node_space(id, location);
    match phase {
        Phase::Began if !world.is_shown(id) || !view_area(&world.tree, id).contains(location) => return Ok(false),
        Phase::Began => world.set_motion(id, Motion::Held(point, false)),
        Phase::Moved => world.drag_content(id, point)?,
        Phase::Ended if has_moved => world.set_motion(id, Motion::Coasting),
        Phase::Ended | Phase::Cancelled => world.set_motion(id, Motion::Still),
    }
    if world.tree[id].class.is(&TABLE_VIEW) {
        world.touch_cells(id, phase, location)?;
    }
    Ok(true)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Entered {
        world.set_motion(id, world.tree.get::<Scroller>(id).motion);
    }
    Ok(())
}
