//! ccui.ScrollView: a clipping layout around a container that moves. It visits all that is in the container, so
//! whatever is clipped away but on the screen is still drawn.

use super::layout::{LAYOUT, Layout, LayoutKind};
use super::prelude::*;
use super::scroll_bar::copy_scroll_bars;
use super::scroll_motion::{Drag, Glide};
use crate::scene::events::InnerContainer;

pub static SCROLL_VIEW: Class = Class::new("ccui.ScrollView", &LAYOUT).reacting(react);
/// A plain layout to scripts.
static CONTAINER: Class = Class::new("ccui.Layout", &LAYOUT).reacting(container_reacts);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    None,
    Vertical,
    Horizontal,
    Both,
}

impl Direction {
    /// One on each axis that may move, and zero on the other.
    pub(super) fn mask(self) -> Vec2 {
        vec2(f32::from(self != Self::Vertical), f32::from(self != Self::Horizontal))
    }
}

/// Numbered as the engine's are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScrollEvent {
    ReachedTop,
    ReachedBottom,
    ReachedLeft,
    ReachedRight,
    Scrolling,
    BouncedTop,
    BouncedBottom,
    BouncedLeft,
    ContainerMoved = 9,
    ScrollingBegan,
    ScrollingEnded,
    GlideEnded,
}

/// The public fields can be set through [`World::state`].
pub struct Scroll {
    pub(super) scroller: &'static dyn Scroller,
    pub(super) container: NodeId,
    pub(super) direction: Direction,
    pub bounces: bool,
    pub has_inertia: bool,
    /// A drag whose last few moves took this many seconds has no speed left.
    pub flick_seconds: f32,
    pub on_scroll: Option<Callback>,
    pub(super) has_bars: bool,
    /// For X and for Y.
    pub(super) bars: [Option<NodeId>; 2],
    pub(super) drag: Drag,
    pub(super) glide: Option<Glide>,
    /// Whether its update is scheduled.
    pub(super) updates: bool,
}

impl Scroll {
    pub fn direction(&self) -> Direction {
        self.direction
    }

    pub fn has_bars(&self) -> bool {
        self.has_bars
    }

    pub fn bars(&self) -> [Option<NodeId>; 2] {
        self.bars
    }

    pub fn is_scrolling(&self) -> bool {
        self.drag.scrolling
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }
}

/// What lists and page views add to a scroll view.
pub(super) trait Scroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId>;

    fn copy_view(&self, _world: &mut World, _from: NodeId, _to: NodeId) -> Result {
        Ok(())
    }

    fn child_added(&self, _world: &mut World, _id: NodeId, _child: NodeId) -> Result {
        Ok(())
    }

    fn child_removed(&self, _world: &mut World, _id: NodeId, _child: NodeId) -> Result {
        Ok(())
    }

    fn child_touched(&self, _world: &mut World, _id: NodeId, _sender: NodeId, _phase: Phase) -> Result {
        Ok(())
    }

    /// The part of the view that the container must cover.
    fn window(&self, world: &World, id: NodeId) -> Rect {
        Rect::of_size(size_of(world, id))
    }

    /// Adjusts how far a flick will carry.
    fn aim(&self, _world: &World, _id: NodeId, distance: Vec2) -> Vec2 {
        distance
    }

    fn pressed(&self, _world: &mut World, _id: NodeId) {}

    fn released(&self, _world: &mut World, _id: NodeId, _velocity: Vec2) {}

    fn moved(&self, _world: &mut World, _id: NodeId) {}

    fn glide_ended(&self, _world: &mut World, _id: NodeId) -> Result {
        Ok(())
    }
}

impl<T: Scroller> Kind for T {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        self.create_view(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let Scroll { direction, bounces, has_inertia, has_bars, container, .. } = *world.tree.get(from);
        LayoutKind.copy(world, from, to)?;
        world.set_scroll_direction(to, direction)?;
        world.set_inner_size(to, size_of(world, container))?;
        world.set_scroll_bars_enabled(to, has_bars)?;
        copy_scroll_bars(world, from, to)?;
        let (on_scroll, copy) = (world.tree.get::<Scroll>(from).on_scroll.clone(), world.state::<Scroll>(to));
        (copy.bounces, copy.has_inertia, copy.on_scroll) = (bounces, has_inertia, on_scroll);
        self.copy_view(world, from, to)
    }

    fn renderer(&self, _: &World, id: NodeId) -> NodeId {
        id
    }

    fn container(&self, world: &World, id: NodeId) -> NodeId {
        world.tree.get::<Scroll>(id).container
    }

    fn adopted(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        self.child_added(world, id, child)
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = world.press_widget(id, phase, touch)?;
        if !world.tree.get::<Scroll>(id).drag.is_intercepted && (taken || phase != Phase::Began) {
            world.drag_view(id, phase, touch)?;
        }
        world.state::<Scroll>(id).drag.is_intercepted &= matches!(phase, Phase::Began | Phase::Moved);
        Ok(taken)
    }

    fn intercept(&self, world: &mut World, id: NodeId, sender: NodeId, phase: Phase, touch: &Touch) -> Result {
        if world.widget(id).listener.is_none() {
            return world.pass_touch_up(id, sender, phase, touch);
        }
        let direction = world.tree.get::<Scroll>(id).direction;
        let travel =
            (touch.location.get() - world.widget(sender).touched_at[0]) * direction.mask() * world.view.scale();
        if direction != Direction::None && (phase != Phase::Moved || travel.length() > DRAG_THRESHOLD) {
            // If the sender lets the touch through, the view's own listener must still pass over it.
            let swallows = world.widget(sender).listener.as_ref().is_none_or(|listener| listener.swallows.get());
            world.state::<Scroll>(id).drag.is_intercepted = matches!(phase, Phase::Began | Phase::Moved) || !swallows;
            if phase == Phase::Moved {
                world.set_widget_highlighted(sender, false)?;
            }
            world.drag_view(id, phase, touch)?;
        }
        self.child_touched(world, id, sender, phase)
    }
}

struct PlainScroller;

impl Scroller for PlainScroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId> {
        world.create_scroll_view()
    }
}

impl World {
    pub fn create_scroll_view(&mut self) -> Result<NodeId> {
        self.create_scroller(&SCROLL_VIEW, &PlainScroller)
    }

    pub(super) fn create_scroller<T: Scroller>(
        &mut self,
        class: &'static Class,
        scroller: &'static T,
    ) -> Result<NodeId> {
        let (id, container) = (self.create_layout_of(class, scroller)?, self.create_layout(&CONTAINER)?);
        self.tree.quietly(id).attach(Scroll {
            scroller,
            container,
            direction: Direction::Vertical,
            bounces: false,
            has_inertia: true,
            flick_seconds: 0.5,
            on_scroll: None,
            has_bars: true,
            bars: [None; 2],
            drag: Drag::default(),
            glide: None,
            updates: false,
        });
        self.state::<Layout>(id).clips = true;
        self.state::<Widget>(id).propagates_touches = false;
        self.set_cascades_color(container, true)?;
        self.set_cascades_opacity(container, true)?;
        self.tree.set_tag(container, 1);
        self.tree.quietly(container).attach(InnerContainer);
        self.add_part(id, container, 1)?;
        self.renew_scroll_bars(id)?;
        self.set_touch_enabled(id, true).map(|()| id)
    }

    /// A list also lines its items up that way. The scroll bars start afresh.
    pub fn set_scroll_direction(&mut self, id: NodeId, direction: Direction) -> Result {
        self.state::<Scroll>(id).direction = direction;
        self.request_refresh(id);
        self.line_up_list(id);
        self.renew_scroll_bars(id)
    }

    /// The container is never smaller than the view. It goes back to its top left.
    pub fn set_inner_size(&mut self, id: NodeId, size: Vec2) -> Result {
        let (container, view) = (self.container_of(id), size_of(self, id));
        self.set_size(container, size.max(view))?;
        let corner = vec2(0.0, view.y - size.y.max(view.y));
        self.set_inner_position(id, corner + self.tree[container].placement.anchor_in_points())?;
        self.show_scroll_bars(id, Vec2::ZERO)
    }

    pub fn inner_position(&self, id: NodeId) -> Vec2 {
        position_of(self, self.container_of(id))
    }

    pub fn set_inner_position(&mut self, id: NodeId, position: Vec2) -> Result {
        if position == self.inner_position(id) {
            return Ok(());
        }
        move_to(self, self.container_of(id), position);
        if self.tree.get::<Scroll>(id).bounces {
            use ScrollEvent::*;
            // The engine never tells of a bounce on the right.
            let back = self.overshoot(id, Vec2::ZERO);
            self.tell_scroll_events(id, [(BouncedTop, back.y > 0.0), (BouncedBottom, back.y < 0.0)])?;
            self.tell_scroll_events(id, [(BouncedLeft, back.x < 0.0)])?;
        }
        self.tell_scroll_events(id, [(ScrollEvent::ContainerMoved, true)])
    }

    /// Where the container is when scrolled by these shares from the top left. An axis without one stays as it is.
    pub fn scroll_target(&self, id: NodeId, shares: [Option<f32>; 2]) -> Vec2 {
        let (spare, now) = (size_of(self, id) - size_of(self, self.container_of(id)), self.inner_position(id));
        vec2(shares[0].map_or(now.x, |x| spare.x * x), shares[1].map_or(now.y, |y| spare.y * (1.0 - y)))
    }

    /// How far it is scrolled from the top left. Like the engine's, this is not a number if there is no room to scroll.
    pub fn scrolled_share(&self, id: NodeId) -> Vec2 {
        let share = self.inner_position(id) / (size_of(self, id) - size_of(self, self.container_of(id)));
        share.with_y(1.0 - share.y)
    }

    /// The move that would bring the container back within bounds, after it had moved by `after`.
    pub(super) fn overshoot(&self, id: NodeId, after: Vec2) -> Vec2 {
        let scroll = self.tree.get::<Scroll>(id);
        let (window, content) = (scroll.scroller.window(self, id), self.tree[scroll.container].bounding_box());
        let to_start = (window.origin - content.origin - after).min(Vec2::ZERO);
        let to_end = (window.max() - content.max() - after).max(Vec2::ZERO);
        // The left and the top come first.
        vec2(if to_start.x < 0.0 { to_start.x } else { to_end.x }, if to_end.y > 0.0 { to_end.y } else { to_start.y })
    }

    pub(super) fn tell_scroll_events<const N: usize>(
        &mut self,
        id: NodeId,
        events: [(ScrollEvent, bool); N],
    ) -> Result {
        let mut due = events.into_iter().filter(|&(_, happened)| happened);
        due.try_for_each(|(event, _)| tell(self, self.tree.get::<Scroll>(id).on_scroll.clone(), id, event as i32))
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => world.set_inner_size(id, size_of(world, world.container_of(id)))?,
        Notice::Entered => {
            world.state::<Scroll>(id).updates = false;
            world.resume_glide(id);
        }
        Notice::Update(seconds) if world.tree.is_alive(id) => world.glide(id, seconds)?,
        Notice::Exited => world.stop_dragging(id).and_then(|()| world.stop_gliding(id))?,
        _ => {}
    }
    Ok(())
}

fn container_reacts(world: &mut World, container: NodeId, notice: Notice) -> Result {
    if let (Notice::ChildRemoved(child), Some(view)) = (notice, world.tree.parent(container))
        && let Some(&Scroll { scroller, .. }) = world.tree[view].part()
    {
        scroller.child_removed(world, view, child)?;
    }
    Ok(())
}
