//! How a ccui.ScrollView moves: under a finger, and by itself after a flick, a bounce or a script's call.

use std::collections::VecDeque;

use batchlab_scene::STEP;

use crate::prelude::*;
use crate::scroll_bar::{hold_scroll_bars, show_scroll_bars};
use crate::scroll_view::{Scroll, ScrollEvent, inner_position, overshoot, set_inner_position, tell_scroll_events};
use crate::touch::covers;
use crate::widget::container_of;

/// How many of a drag's last moves give its speed.
const REMEMBERED_MOVES: usize = 5;
/// A flick carries as far as its speed would in this many seconds.
const FLICK_REACH: f32 = 0.7;
const BOUNCE_SECONDS: f32 = 1.0;
/// Past the end, a glide covers this share of its distance in this share of its time.
const BRAKE: f32 = 0.05;
const NO_DISTANCE: f32 = 1e-4;

#[derive(Default)]
pub(crate) struct Drag {
    pressed: bool,
    pub scrolling: bool,
    /// Whether the touch is one that a widget inside passed up.
    pub is_intercepted: bool,
    /// Each with the frames that it took.
    moves: VecDeque<(Vec2, u32)>,
    last_frame: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Glide {
    start: Vec2,
    distance: Vec2,
    seconds: f32,
    elapsed: f32,
    eases: bool,
    is_outside: bool,
    brakes_from: Option<Vec2>,
}

pub fn jump_scroll(world: &mut World, id: NodeId, position: Vec2) -> Result {
    world.tree.state::<Scroll>(id).glide = None;
    move_container(world, id, position - inner_position(world, id), true)
}

pub fn glide_to(world: &mut World, id: NodeId, position: Vec2, seconds: f32, eases: bool) {
    let start = inner_position(world, id);
    let distance = (position - start) * world.tree.get::<Scroll>(id).direction.mask();
    let (before, after) = (overshoot(world, id, Vec2::ZERO), overshoot(world, id, distance));
    let is_outside = !is_nothing(before);
    let brakes_from = (is_outside && (before * after).max_element() > 0.0).then_some(Vec2::ZERO);
    world.tree.state::<Scroll>(id).glide =
        Some(Glide { start, distance, seconds, elapsed: 0.0, eases, is_outside, brakes_from });
    resume_glide(world, id);
}

pub fn stop_gliding(world: &mut World, id: NodeId) -> Result {
    if world.tree.state::<Scroll>(id).glide.take().is_none() {
        return Ok(());
    }
    hold_scroll_bars(world, id, false);
    end_glide(world, id)
}

pub fn stop_dragging(world: &mut World, id: NodeId) -> Result {
    let drag = &mut world.tree.state::<Scroll>(id).drag;
    if !std::mem::take(&mut drag.scrolling) {
        return Ok(());
    }
    drag.pressed = false;
    hold_scroll_bars(world, id, false);
    bounce_back(world, id);
    tell_scroll_events(world, id, [(ScrollEvent::ScrollingEnded, true)])
}

/// A view has an update only while it glides, so that a scene at rest counts as still.
pub(crate) fn resume_glide(world: &mut World, id: NodeId) {
    if world.tree.get::<Scroll>(id).glide.is_some()
        && !std::mem::replace(&mut world.tree.state::<Scroll>(id).updates, true)
    {
        world.schedule_update(id, 0, None);
    }
}

pub(crate) fn drag_view(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result {
    let frame = world.director.frames();
    // A finger that has left the view moves it no more.
    let points = [touch.previous.get(), touch.location.get()];
    let is_inside = points.iter().all(|&point| covers(world, id, point));
    let [from, to] = points.map(|point| world.point_on(id, point).unwrap_or_default());
    let Scroll { drag, glide, scroller, .. } = world.tree.state(id);
    if phase == Phase::Began {
        (drag.pressed, drag.last_frame, *glide) = (true, frame, None);
        drag.moves.clear();
        scroller.pressed(world, id);
        hold_scroll_bars(world, id, true);
        return Ok(());
    }
    if drag.pressed && is_inside {
        drag.moves.drain(..(drag.moves.len() + 1).saturating_sub(REMEMBERED_MOVES));
        drag.moves.push_back((to - from, frame - std::mem::replace(&mut drag.last_frame, frame)));
    }
    match phase {
        _ if !drag.pressed => Ok(()),
        Phase::Moved if is_inside => drag_by(world, id, to - from),
        Phase::Moved => Ok(()),
        _ => lift_finger(world, id),
    }
}

fn drag_by(world: &mut World, id: NodeId, distance: Vec2) -> Result {
    use ScrollEvent::*;
    let distance = match world.tree.get::<Scroll>(id).bounces {
        true => Vec2::select(overshoot(world, id, Vec2::ZERO).cmpeq(Vec2::ZERO), distance, distance / 2.0),
        false => distance + overshoot(world, id, distance),
    };
    let content = world.tree[container_of(world, id)].bounding_box();
    let at_start = distance.cmpgt(Vec2::ZERO) & (content.origin + distance).cmpge(Vec2::ZERO);
    let at_end = distance.cmplt(Vec2::ZERO) & (content.max() + distance).cmple(size_of(world, id));
    move_container(world, id, distance, false)?;
    let (moved, drag) = (distance != Vec2::ZERO, &mut world.tree.state::<Scroll>(id).drag);
    let began = moved && !std::mem::replace(&mut drag.scrolling, true);
    tell_scroll_events(world, id, [(ScrollingBegan, began), (Scrolling, moved)])?;
    tell_scroll_events(world, id, [(ReachedBottom, at_start.y), (ReachedTop, at_end.y)])?;
    tell_scroll_events(world, id, [(ReachedLeft, at_start.x), (ReachedRight, at_end.x)])
}

fn lift_finger(world: &mut World, id: NodeId) -> Result {
    let Scroll { ref mut drag, flick_seconds, has_inertia, scroller, .. } = *world.tree.state(id);
    let seconds = drag.moves.iter().map(|&(_, frames)| frames as f32 * STEP).sum::<f32>();
    let distance = drag.moves.iter().map(|&(distance, _)| distance).sum::<Vec2>();
    let velocity = if seconds > 0.0 && seconds < flick_seconds { distance / seconds } else { Vec2::ZERO };
    let was_scrolling = std::mem::take(&mut drag.scrolling);
    drag.pressed = false;
    if !bounce_back(world, id) && has_inertia && velocity != Vec2::ZERO {
        let end = inner_position(world, id) + scroller.aim(world, id, velocity * FLICK_REACH);
        glide_to(world, id, end, (velocity.length() / 5.0).powf(0.25), true);
    }
    hold_scroll_bars(world, id, false);
    tell_scroll_events(world, id, [(ScrollEvent::ScrollingEnded, was_scrolling)])?;
    scroller.released(world, id, velocity);
    Ok(())
}

/// Says whether it had to.
fn bounce_back(world: &mut World, id: NodeId) -> bool {
    let back = overshoot(world, id, Vec2::ZERO);
    let bounces = world.tree.get::<Scroll>(id).bounces && !is_nothing(back);
    if bounces {
        glide_to(world, id, inner_position(world, id) + back, BOUNCE_SECONDS, true);
    }
    bounces
}

fn move_container(world: &mut World, id: NodeId, distance: Vec2, may_bounce: bool) -> Result {
    let Scroll { direction, scroller, .. } = *world.tree.get(id);
    set_inner_position(world, id, inner_position(world, id) + distance * direction.mask())?;
    show_scroll_bars(world, id, overshoot(world, id, Vec2::ZERO))?;
    if may_bounce {
        bounce_back(world, id);
    }
    scroller.moved(world, id);
    Ok(())
}

pub(crate) fn glide(world: &mut World, id: NodeId, step: f32) -> Result {
    let Scroll { glide: Some(mut glide), bounces, .. } = *world.tree.get(id) else {
        world.tree.state::<Scroll>(id).updates = false;
        world.unschedule_update(id);
        return Ok(());
    };
    let (now, is_outside) = (inner_position(world, id), !is_nothing(overshoot(world, id, Vec2::ZERO)));
    if !std::mem::replace(&mut glide.is_outside, is_outside) && is_outside {
        glide.brakes_from.get_or_insert(now);
    }
    glide.elapsed += if glide.brakes_from.is_some() { step / BRAKE } else { step };
    let progress = if glide.elapsed < glide.seconds { glide.elapsed / glide.seconds } else { 1.0 };
    let progress = if glide.eases { 1.0 - (1.0 - progress).powi(5) } else { progress };
    let mut arrived = 1.0 - progress <= f32::EPSILON;
    let mut next = glide.start + glide.distance * if arrived { 1.0 } else { progress };
    if bounces {
        next = glide.brakes_from.map_or(next, |from| from.lerp(next, BRAKE));
    } else if let Some(back) = Some(overshoot(world, id, next - now)).filter(|&back| !is_nothing(back)) {
        (next, arrived) = (next + back, true);
    }
    world.tree.state::<Scroll>(id).glide = (!arrived).then_some(glide);
    if arrived {
        end_glide(world, id)?;
    }
    move_container(world, id, next - inner_position(world, id), arrived)
}

fn end_glide(world: &mut World, id: NodeId) -> Result {
    tell_scroll_events(world, id, [(ScrollEvent::GlideEnded, true)])?;
    world.tree.get::<Scroll>(id).scroller.glide_ended(world, id)
}

fn is_nothing(distance: Vec2) -> bool {
    distance.abs().max_element() <= NO_DISTANCE
}
