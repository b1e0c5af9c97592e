//! How a ccui.ScrollView moves: under a finger, and by itself after a flick, a bounce or a script's call.

use std::collections::VecDeque;

use super::prelude::*;
use super::scroll_view::{Scroll, ScrollEvent};
use crate::scene::STEP;

/// How many of a drag's last moves give its speed.
const REMEMBERED_MOVES: usize = 5;
/// A flick carries as far as its speed would in this many seconds.
const FLICK_REACH: f32 = 0.7;
const BOUNCE_SECONDS: f32 = 1.0;
/// Past the end, a glide covers this share of its distance in this share of its time.
const BRAKE: f32 = 0.05;
const NO_DISTANCE: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Drag {
    pressed: bool,
    pub scrolling: bool,
    /// Whether the touch is one that a widget inside passed up.
    pub is_intercepted: bool,
    /// Each with the frames that it took.
    moves: VecDeque<(Vec2, u32)>,
    last_frame: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Glide {
    start: Vec2,
    distance: Vec2,
    seconds: f32,
    elapsed: f32,
    eases: bool,
    is_outside: bool,
    brakes_from: Option<Vec2>,
}

impl World {
    pub fn jump_scroll(&mut self, id: NodeId, position: Vec2) -> Result {
        self.state::<Scroll>(id).glide = None;
        self.move_container(id, position - self.inner_position(id), true)
    }

    pub fn glide_to(&mut self, id: NodeId, position: Vec2, seconds: f32, eases: bool) {
        let start = self.inner_position(id);
        let distance = (position - start) * self.tree.get::<Scroll>(id).direction.mask();
        let (before, after) = (self.overshoot(id, Vec2::ZERO), self.overshoot(id, distance));
        let is_outside = !is_nothing(before);
        let brakes_from = (is_outside && (before * after).max_element() > 0.0).then_some(Vec2::ZERO);
        self.state::<Scroll>(id).glide =
            Some(Glide { start, distance, seconds, elapsed: 0.0, eases, is_outside, brakes_from });
        self.resume_glide(id);
    }

    pub fn stop_gliding(&mut self, id: NodeId) -> Result {
        if self.state::<Scroll>(id).glide.take().is_none() {
            return Ok(());
        }
        self.hold_scroll_bars(id, false);
        self.end_glide(id)
    }

    pub fn stop_dragging(&mut self, id: NodeId) -> Result {
        let drag = &mut self.state::<Scroll>(id).drag;
        if !std::mem::take(&mut drag.scrolling) {
            return Ok(());
        }
        drag.pressed = false;
        self.hold_scroll_bars(id, false);
        self.bounce_back(id);
        self.tell_scroll_events(id, [(ScrollEvent::ScrollingEnded, true)])
    }

    /// A view has an update only while it glides, so that a scene at rest counts as still.
    pub(super) fn resume_glide(&mut self, id: NodeId) {
        if self.tree.get::<Scroll>(id).glide.is_some()
            && !std::mem::replace(&mut self.state::<Scroll>(id).updates, true)
        {
            self.schedule_update(id, 0, None);
        }
    }

    pub(super) fn drag_view(&mut self, id: NodeId, phase: Phase, touch: &Touch) -> Result {
        let frame = self.director.frames();
        // A finger that has left the view moves it no more.
        let points = [touch.previous.get(), touch.location.get()];
        let is_inside = points.iter().all(|&point| self.covers(id, point));
        let [from, to] = points.map(|point| self.tree.to_node_space(id, point));
        let Scroll { drag, glide, scroller, .. } = self.state(id);
        if phase == Phase::Began {
            (drag.pressed, drag.last_frame, *glide) = (true, frame, None);
            drag.moves.clear();
            scroller.pressed(self, id);
            self.hold_scroll_bars(id, true);
            return Ok(());
        }
        if drag.pressed && is_inside {
            drag.moves.drain(..(drag.moves.len() + 1).saturating_sub(REMEMBERED_MOVES));
            drag.moves.push_back((to - from, frame - std::mem::replace(&mut drag.last_frame, frame)));
        }
        match phase {
            _ if !drag.pressed => Ok(()),
            Phase::Moved if is_inside => self.drag_by(id, to - from),
            Phase::Moved => Ok(()),
            _ => self.lift_finger(id),
        }
    }

    fn drag_by(&mut self, id: NodeId, distance: Vec2) -> Result {
        use ScrollEvent::*;
        let distance = match self.tree.get::<Scroll>(id).bounces {
            true => Vec2::select(self.overshoot(id, Vec2::ZERO).cmpeq(Vec2::ZERO), distance, distance / 2.0),
            false => distance + self.overshoot(id, distance),
        };
        let content = self.tree[self.container_of(id)].bounding_box();
        let at_start = distance.cmpgt(Vec2::ZERO) & (content.origin + distance).cmpge(Vec2::ZERO);
        let at_end = distance.cmplt(Vec2::ZERO) & (content.max() + distance).cmple(size_of(self, id));
        self.move_container(id, distance, false)?;
        let (moved, drag) = (distance != Vec2::ZERO, &mut self.state::<Scroll>(id).drag);
        let began = moved && !std::mem::replace(&mut drag.scrolling, true);
        self.tell_scroll_events(id, [(ScrollingBegan, began), (Scrolling, moved)])?;
        self.tell_scroll_events(id, [(ReachedBottom, at_start.y), (ReachedTop, at_end.y)])?;
        self.tell_scroll_events(id, [(ReachedLeft, at_start.x), (ReachedRight, at_end.x)])
    }

    fn lift_finger(&mut self, id: NodeId) -> Result {
        let Scroll { ref mut drag, flick_seconds, has_inertia, scroller, .. } = *self.state(id);
        let seconds = drag.moves.iter().map(|&(_, frames)| frames as f32 * STEP).sum::<f32>();
        let distance = drag.moves.iter().map(|&(distance, _)| distance).sum::<Vec2>();
        let velocity = if seconds > 0.0 && seconds < flick_seconds { distance / seconds } else { Vec2::ZERO };
        let was_scrolling = std::mem::take(&mut drag.scrolling);
        drag.pressed = false;
        if !self.bounce_back(id) && has_inertia && velocity != Vec2::ZERO {
            let end = self.inner_position(id) + scroller.aim(self, id, velocity * FLICK_REACH);
            self.glide_to(id, end, (velocity.length() / 5.0).powf(0.25), true);
        }
        self.hold_scroll_bars(id, false);
        self.tell_scroll_events(id, [(ScrollEvent::ScrollingEnded, was_scrolling)])?;
        scroller.released(self, id, velocity);
        Ok(())
    }

    /// Says whether it had to.
    fn bounce_back(&mut self, id: NodeId) -> bool {
        let back = self.overshoot(id, Vec2::ZERO);
        let bounces = self.tree.get::<Scroll>(id).bounces && !is_nothing(back);
        if bounces {
            self.glide_to(id, self.inner_position(id) + back, BOUNCE_SECONDS, true);
        }
        bounces
    }

    fn move_container(&mut self, id: NodeId, distance: Vec2, may_bounce: bool) -> Result {
        let Scroll { direction, scroller, .. } = *self.tree.get(id);
        self.set_inner_position(id, self.inner_position(id) + distance * direction.mask())?;
        self.show_scroll_bars(id, self.overshoot(id, Vec2::ZERO))?;
        if may_bounce {
            self.bounce_back(id);
        }
        scroller.moved(self, id);
        Ok(())
    }

    pub(super) fn glide(&mut self, id: NodeId, step: f32) -> Result {
        let Scroll { glide: Some(mut glide), bounces, .. } = *self.tree.get(id) else {
            self.state::<Scroll>(id).updates = false;
            self.unschedule_update(id);
            return Ok(());
        };
        let (now, is_outside) = (self.inner_position(id), !is_nothing(self.overshoot(id, Vec2::ZERO)));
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
        } else if let Some(back) = Some(self.overshoot(id, next - now)).filter(|&back| !is_nothing(back)) {
            (next, arrived) = (next + back, true);
        }
        self.state::<Scroll>(id).glide = (!arrived).then_some(glide);
        if arrived {
            self.end_glide(id)?;
        }
        self.move_container(id, next - self.inner_position(id), arrived)
    }

    fn end_glide(&mut self, id: NodeId) -> Result {
        self.tell_scroll_events(id, [(ScrollEvent::GlideEnded, true)])?;
        self.tree.get::<Scroll>(id).scroller.glide_ended(self, id)
    }
}

fn is_nothing(distance: Vec2) -> bool {
    distance.abs().max_element() <= NO_DISTANCE
}
