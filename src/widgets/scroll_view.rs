//! ccui.ScrollView: a clipping layout around a container that moves. It visits all that is in the container, so
//! whatever is clipped away but on the screen is still drawn.

use batchlab_scene::events::InnerContainer;

use crate::layout::{LAYOUT, Layout, LayoutKind, create_layout, create_layout_of};
use crate::list_view::line_up_list;
use crate::prelude::*;
use crate::scroll_bar::{copy_scroll_bars, renew_scroll_bars, set_scroll_bars_enabled, show_scroll_bars};
use crate::scroll_motion::{Drag, Glide, drag_view, glide, resume_glide, stop_dragging, stop_gliding};
use crate::touch::{pass_touch_up, press_widget, set_touch_enabled};
use crate::widget::{container_of, set_widget_highlighted, widget};

pub static SCROLL_VIEW: Class = Class::new("ccui.ScrollView", &LAYOUT).reacting(react).with_own_update();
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
    pub(crate) fn mask(self) -> Vec2 {
        vec2(f32::from(self != Self::Vertical), f32::from(self != Self::Horizontal))
    }
}

/// Numbered as the engine's are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScrollEvent {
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

/// The public fields can be set through [`state`].
pub struct Scroll {
    pub(crate) scroller: &'static dyn Scroller,
    pub(crate) container: NodeId,
    pub(crate) direction: Direction,
    pub bounces: bool,
    pub has_inertia: bool,
    /// A drag whose last few moves took this many seconds has no speed left.
    pub flick_seconds: f32,
    pub on_scroll: Option<Callback>,
    pub(crate) has_bars: bool,
    /// For X and for Y.
    pub(crate) bars: [Option<NodeId>; 2],
    pub(crate) drag: Drag,
    pub(crate) glide: Option<Glide>,
    /// Whether its update is scheduled.
    pub(crate) updates: bool,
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
pub(crate) trait Scroller {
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
        set_scroll_direction(world, to, direction)?;
        set_inner_size(world, to, size_of(world, container))?;
        set_scroll_bars_enabled(world, to, has_bars)?;
        copy_scroll_bars(world, from, to)?;
        let (on_scroll, copy) = (world.tree.get::<Scroll>(from).on_scroll.clone(), world.tree.state::<Scroll>(to));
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
        let taken = press_widget(world, id, phase, touch)?;
        if !world.tree.get::<Scroll>(id).drag.is_intercepted && (taken || phase != Phase::Began) {
            drag_view(world, id, phase, touch)?;
        }
        world.tree.state::<Scroll>(id).drag.is_intercepted &= matches!(phase, Phase::Began | Phase::Moved);
        Ok(taken)
    }

    fn intercept(&self, world: &mut World, id: NodeId, sender: NodeId, phase: Phase, touch: &Touch) -> Result {
        if widget(world, id).listener.is_none() {
            return pass_touch_up(world, id, sender, phase, touch);
        }
        let direction = world.tree.get::<Scroll>(id).direction;
        let travel =
            (touch.location.get() - widget(world, sender).touched_at[0]) * direction.mask() * world.view.scale();
        if direction != Direction::None && (phase != Phase::Moved || travel.length() > DRAG_THRESHOLD) {
            // If the sender lets the touch through, the view's own listener must still pass over it.
            let swallows = widget(world, sender).listener.as_ref().is_none_or(|listener| listener.swallows.get());
            world.tree.state::<Scroll>(id).drag.is_intercepted =
                matches!(phase, Phase::Began | Phase::Moved) || !swallows;
            if phase == Phase::Moved {
                set_widget_highlighted(world, sender, false)?;
            }
            drag_view(world, id, phase, touch)?;
        }
        self.child_touched(world, id, sender, phase)
    }
}

struct PlainScroller;

impl Scroller for PlainScroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId> {
        create_scroll_view(world)
    }
}

pub fn create_scroll_view(world: &mut World) -> Result<NodeId> {
    create_scroller(world, &SCROLL_VIEW, &PlainScroller)
}

pub(crate) fn create_scroller<T: Scroller>(
    world: &mut World,
    class: &'static Class,
    scroller: &'static T,
) -> Result<NodeId> {
    let (id, container) = (create_layout_of(world, class, scroller)?, create_layout(world, &CONTAINER)?);
    world.tree[id].attach(Scroll {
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
    world.tree.state::<Layout>(id).clips = true;
    world.tree.state::<Widget>(id).propagates_touches = false;
    world.set_cascades_color(container, true)?;
    world.set_cascades_opacity(container, true)?;
    world.tree.set_tag(container, 1);
    world.tree[container].attach(InnerContainer);
    add_part(world, id, container, 1)?;
    renew_scroll_bars(world, id)?;
    set_touch_enabled(world, id, true).map(|()| id)
}

/// A list also lines its items up that way. The scroll bars start afresh.
pub fn set_scroll_direction(world: &mut World, id: NodeId, direction: Direction) -> Result {
    world.tree.state::<Scroll>(id).direction = direction;
    world.request_refresh(id);
    line_up_list(world, id);
    renew_scroll_bars(world, id)
}

/// The container is never smaller than the view. It goes back to its top left.
pub fn set_inner_size(world: &mut World, id: NodeId, size: Vec2) -> Result {
    let (container, view) = (container_of(world, id), size_of(world, id));
    world.set_size(container, size.max(view))?;
    let corner = vec2(0.0, view.y - size.y.max(view.y));
    set_inner_position(world, id, corner + world.tree[container].placement.anchor_in_points())?;
    show_scroll_bars(world, id, Vec2::ZERO)
}

pub fn inner_position(world: &World, id: NodeId) -> Vec2 {
    position_of(world, container_of(world, id))
}

pub fn set_inner_position(world: &mut World, id: NodeId, position: Vec2) -> Result {
    if position == inner_position(world, id) {
        return Ok(());
    }
    move_to(world, container_of(world, id), position);
    if world.tree.get::<Scroll>(id).bounces {
        use ScrollEvent::*;
        // The engine never tells of a bounce on the right.
        let back = overshoot(world, id, Vec2::ZERO);
        tell_scroll_events(world, id, [(BouncedTop, back.y > 0.0), (BouncedBottom, back.y < 0.0)])?;
        tell_scroll_events(world, id, [(BouncedLeft, back.x < 0.0)])?;
    }
    tell_scroll_events(world, id, [(ScrollEvent::ContainerMoved, true)])
}

/// Where the container is when scrolled by these shares from the top left. An axis without one stays as it is.
pub fn scroll_target(world: &World, id: NodeId, shares: [Option<f32>; 2]) -> Vec2 {
    let (spare, now) = (size_of(world, id) - size_of(world, container_of(world, id)), inner_position(world, id));
    vec2(shares[0].map_or(now.x, |x| spare.x * x), shares[1].map_or(now.y, |y| spare.y * (1.0 - y)))
}

/// How far it is scrolled from the top left. Like the engine's, this is not a number if there is no room to scroll.
pub fn scrolled_share(world: &World, id: NodeId) -> Vec2 {
    let share = inner_position(world, id) / (size_of(world, id) - size_of(world, container_of(world, id)));
    share.with_y(1.0 - share.y)
}

/// The move that would bring the container back within bounds, after it had moved by `after`.
pub(crate) fn overshoot(world: &World, id: NodeId, after: Vec2) -> Vec2 {
    let scroll = world.tree.get::<Scroll>(id);
    let (window, content) = (scroll.scroller.window(world, id), world.tree[scroll.container].bounding_box());
    let to_start = (window.origin - content.origin - after).min(Vec2::ZERO);
    let to_end = (window.max() - content.max() - after).max(Vec2::ZERO);
    // The left and the top come first.
    vec2(if to_start.x < 0.0 { to_start.x } else { to_end.x }, if to_end.y > 0.0 { to_end.y } else { to_start.y })
}

pub(crate) fn tell_scroll_events<const N: usize>(
    world: &mut World,
    id: NodeId,
    events: [(ScrollEvent, bool); N],
) -> Result {
    let mut due = events.into_iter().filter(|&(_, happened)| happened);
    due.try_for_each(|(event, _)| tell(world, world.tree.get::<Scroll>(id).on_scroll.clone(), id, event as i32))
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => set_inner_size(world, id, size_of(world, container_of(world, id)))?,
        Notice::Entered => {
            world.tree.state::<Scroll>(id).updates = false;
            resume_glide(world, id);
        }
        Notice::Update(seconds) if world.tree.is_alive(id) => glide(world, id, seconds)?,
        Notice::Exited => stop_dragging(world, id).and_then(|()| stop_gliding(world, id))?,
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
