//! Where a timeline is among one track's keys, and what a key does to its node.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::channel;
use batchlab_scene::actions::ease::{FAMILIES, SIDES, Shape, Side};
use batchlab_scene::sprite::{Sprite, blank_frame, set_sprite_frame};
use batchlab_scene::{Class, NodeId, Object, REF, Value, World};
use glam::Vec3;

use crate::csb::{InnerPlay, Key, Property, Setting};
use crate::loader;
use crate::timeline::{EventFrame, Range, Timeline};

/// The name under which a key plays the whole of a nested timeline.
const WHOLE: &str = "-- ALL --";

pub static SCRIPTED_TRACK: Class = Class::new("ccs.Timeline", &REF);

/// A track that a script builds, and ties to its node itself.
#[derive(Default)]
pub struct ScriptedTrack {
    pub cursor: Cursor,
    /// Shared, since a key's listener may add more while they play.
    keys: RefCell<Rc<Vec<Key>>>,
}

impl ScriptedTrack {
    pub fn add(&self, key: Key) {
        let mut keys = self.keys.borrow_mut();
        let place = keys.partition_point(|other| other.frame <= key.frame);
        Rc::make_mut(&mut keys).insert(place, key);
    }

    pub(crate) fn keys(&self) -> Rc<Vec<Key>> {
        self.keys.borrow().clone()
    }
}

impl Object for ScriptedTrack {
    fn class(&self) -> &'static Class {
        &SCRIPTED_TRACK
    }
}

#[derive(Default)]
pub struct Cursor {
    pub node: Cell<Option<NodeId>>,
    span: Cell<Option<Span>>,
}

/// The frames from one key to the next. Before the first key and from the last on, both ends are the same key.
#[derive(Clone, Copy)]
struct Span {
    from: usize,
    to: usize,
    start: i32,
    length: i32,
}

impl Span {
    fn at(keys: &[Key], frame: i32) -> Self {
        let passed = keys.partition_point(|key| key.frame <= frame);
        let (from, to) = (passed.saturating_sub(1), passed.min(keys.len() - 1));
        let start = if passed == 0 { 0 } else { keys[from].frame };
        Self { from, to, start, length: keys[to].frame - start }
    }
}

impl Cursor {
    /// Goes straight to a frame. As in the engine, a key that is current already is mostly not applied again.
    pub fn jump(&self, world: &mut World, timeline: &Timeline, keys: &[Key], frame: i32) -> Result {
        let span = Span::at(keys, frame);
        let is_last_event = span.from == span.to && matches!(keys[span.from].setting, Setting::Event(_));
        if self
            .span
            .replace(Some(span))
            .is_none_or(|old| (old.from, old.start) != (span.from, span.start) || is_last_event)
        {
            self.enter(world, timeline, &keys[span.from], frame)?;
        }
        self.glide(world, keys, frame)
    }

    /// Moves on to a frame. Of the keys that it passes over, only events count.
    pub fn advance(&self, world: &mut World, timeline: &Timeline, keys: &[Key], frame: i32) -> Result {
        let (span, old) = (Span::at(keys, frame), self.span.get());
        if old.is_none_or(|old| (old.from, old.start) != (span.from, span.start)) {
            self.span.set(Some(span));
            let passed = keys.get(old.map_or(0, |old| old.to)..span.from).unwrap_or_default();
            for key in passed.iter().filter(|key| matches!(key.setting, Setting::Event(_))) {
                self.enter(world, timeline, key, key.frame)?;
            }
            self.enter(world, timeline, &keys[span.from], frame)?;
        }
        self.glide(world, keys, frame)
    }

    fn live_node(&self, world: &World) -> Option<NodeId> {
        self.node.get().filter(|&node| world.tree.is_alive(node))
    }

    fn enter(&self, world: &mut World, timeline: &Timeline, key: &Key, frame: i32) -> Result {
        let Some(node) = self.live_node(world) else { return Ok(()) };
        match &key.setting {
            Setting::Number(property, value) => set(world, node, *property, *value)?,
            Setting::Visible(visible) => world.tree[node].visible = *visible,
            Setting::Z(z) => world.tree.set_local_z(node, *z),
            Setting::Blend(blend) => loader::set_blend(world, node, *blend),
            Setting::Image(image) => {
                if let Some(blend) = world.tree[node].part::<Sprite>().map(|sprite| sprite.blend) {
                    let picture = loader::picture(world, image)?.unwrap_or_else(|| blank_frame(world));
                    set_sprite_frame(world, node, picture)?;
                    world.tree.edit::<Sprite>(node).blend = blend;
                }
            }
            Setting::Event(event) => {
                let (range, listener) = (timeline.range(), timeline.on_event.borrow().clone());
                if let Some(listener) = listener.filter(|_| (range.start..=range.end.min(frame)).contains(&key.frame)) {
                    let event = EventFrame { event: event.clone(), frame: key.frame, node };
                    listener.run(world, &[Value::Object(Rc::new(event))])?;
                }
            }
            Setting::Inner(play) if !timeline.is_driving.replace(true) => {
                let driven = drive(world, node, play, timeline.duration.get().saturating_sub(key.frame));
                timeline.is_driving.set(false);
                driven?;
            }
            Setting::Inner(_) => {}
        }
        Ok(())
    }

    fn glide(&self, world: &mut World, keys: &[Key], frame: i32) -> Result {
        let Some((span, node)) = self.span.get().zip(self.live_node(world)) else { return Ok(()) };
        let key = &keys[span.from];
        let (&Setting::Number(property, from), &Setting::Number(_, to)) = (&key.setting, &keys[span.to].setting) else {
            return Ok(());
        };
        // A value that stands still is left to scripts, unless it is the opacity.
        let is_held = property == Property::Opacity && f32::from(world.tree[node].color()[3]) != from.x;
        if !key.tweens || (from == to && !is_held) {
            return Ok(());
        }
        let share = if span.length == 0 { 0.0 } else { frame.saturating_sub(span.start) as f32 / span.length as f32 };
        set(world, node, property, from + (to - from) * ease(key, share))
    }
}

fn ease(key: &Key, share: f32) -> f32 {
    match (key.easing, &key.easing_points[..]) {
        (-1, [a, b, c, d, ..]) => Shape::Bezier([a.y, b.y, c.y, d.y]).ease(Side::In, share),
        (number @ 1..=30, points) => {
            let (shape, side) = (FAMILIES[(number as usize - 1) / 3].0, SIDES[(number as usize - 1) % 3]);
            match (shape, points.first()) {
                (Shape::Elastic(_), Some(period)) => Shape::Elastic(period.x).ease(side, share),
                _ => shape.ease(side, share),
            }
        }
        _ => share,
    }
}

fn set(world: &mut World, node: NodeId, property: Property, value: Vec3) -> Result {
    let channels = value.to_array().map(channel);
    match property {
        Property::Position => world.tree[node].placement.position = value.truncate(),
        Property::Scale => world.tree[node].placement.set_scale(value.truncate()),
        Property::Rotation => world.tree[node].placement.set_rotation(value.truncate()),
        Property::Anchor => world.tree[node].placement.set_anchor(value.truncate()),
        Property::Color => world.set_color(node, channels)?,
        Property::Opacity => world.set_opacity(node, channels[0])?,
    }
    Ok(())
}

/// Plays a nested file's timeline, for at most the `frames` that the outer one has left.
fn drive(world: &mut World, node: NodeId, play: &InnerPlay, frames: i32) -> Result {
    let tag = world.tree[node].tag();
    let action = world.actions.of(node).find(|action| action.tag().get() == tag).cloned();
    let Some(inner) = action.as_ref().and_then(|action| action.behavior::<Timeline>()) else { return Ok(()) };
    match play {
        InnerPlay::Still(frame) => inner.pause_at(world, *frame),
        InnerPlay::Clip { name, loops } => {
            let (start, end) =
                if name == WHOLE { (0, inner.duration.get()) } else { inner.clip(name).unwrap_or_default() };
            inner.play(world, Range { start, end: end.min(start.saturating_add(frames)), loops: *loops }, start)
        }
    }
}
