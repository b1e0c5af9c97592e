//! Where a timeline is among one track's keys, and what a key does to its node.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::channel;
use batchlab_particles::Emitter;
use batchlab_scene::actions::ease::Shape;
use batchlab_scene::sprite::{Sprite, blank_frame, set_sprite_frame};
use batchlab_scene::{Class, NodeId, Object, REF, Value, World};
use glam::Vec3;

use crate::frame::Frame;
use crate::timeline::{Range, Timeline};
use crate::{loader, skeleton};
use batchlab_editor_files::csb::{InnerPlay, Key, Property, Setting};

/// The name under which a key plays the whole of a nested timeline.
const WHOLE: &str = "-- ALL --";
/// Of the modes in which it plays one.
const LOOP: i32 = 0;
const ONCE: i32 = 1;

pub static TRACK: Class = Class::new("ccs.Timeline", &REF);

/// One property of one node over time.
#[derive(Default)]
pub struct Track {
    pub cursor: Cursor,
    /// By which a timeline finds the node. A script may give the node itself instead.
    pub action_tag: Cell<Option<i32>>,
    /// In order of time, and shared, since a key's listener may change them while they play. `None` once a frame has
    /// changed.
    keys: RefCell<Option<Rc<[Key]>>>,
    /// The same as objects, from when a script first needs them.
    frames: OnceCell<RefCell<Vec<Rc<Frame>>>>,
}

impl Track {
    pub fn new(action_tag: Option<i32>, keys: Rc<[Key]>) -> Rc<Self> {
        Rc::new(Self { action_tag: action_tag.into(), keys: Some(keys).into(), ..Self::default() })
    }

    /// A copy that has no node yet.
    pub fn duplicate(&self) -> Rc<Self> {
        Self::new(self.action_tag.get(), self.keys())
    }

    pub fn frames(self: &Rc<Self>) -> Vec<Rc<Frame>> {
        self.objects().borrow().clone()
    }

    pub fn insert(self: &Rc<Self>, frame: Rc<Frame>, place: usize) {
        let mut frames = self.objects().borrow_mut();
        let place = place.min(frames.len());
        frames.insert(place, self.adopted(frame));
        self.forget_keys();
    }

    pub fn remove(self: &Rc<Self>, frame: &Rc<Frame>) {
        self.objects()
            .borrow_mut()
            .extract_if(.., |other| Rc::ptr_eq(other, frame))
            .for_each(|it| drop(it.track.take()));
        self.forget_keys();
    }

    fn objects(self: &Rc<Self>) -> &RefCell<Vec<Rc<Frame>>> {
        let make = |key| self.adopted(Frame::of(key, None));
        let keys = self.keys.borrow().clone().unwrap_or_default();
        self.frames.get_or_init(|| RefCell::new(keys.iter().map(make).collect()))
    }

    fn adopted(self: &Rc<Self>, frame: Rc<Frame>) -> Rc<Frame> {
        frame.track.replace(Rc::downgrade(self));
        frame
    }

    pub(crate) fn forget_keys(&self) {
        self.keys.take();
        self.cursor.span.set(None);
    }

    pub(crate) fn keys(&self) -> Rc<[Key]> {
        let read = || {
            let mut keys: Vec<_> =
                self.frames.get().iter().flat_map(|it| it.borrow().clone()).map(|it| it.key()).collect();
            keys.sort_by_key(|key| key.frame);
            keys.into()
        };
        self.keys.borrow_mut().get_or_insert_with(read).clone()
    }
}

impl Object for Track {
    fn class(&self) -> &'static Class {
        &TRACK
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

    pub fn live_node(&self, world: &World) -> Option<NodeId> {
        self.node.get().filter(|&node| world.tree.is_alive(node))
    }

    fn enter(&self, world: &mut World, timeline: &Timeline, key: &Key, frame: i32) -> Result {
        let Some(node) = self.live_node(world) else { return Ok(()) };
        match &key.setting {
            Setting::Number(property, value) => set(world, node, *property, *value)?,
            Setting::Visible(visible) => world.tree[node].visible = *visible,
            Setting::Z(z) => skeleton::set_local_z(world, node, *z),
            Setting::Blend(blend) => skeleton::set_blend_with_skins(world, node, *blend),
            Setting::Playable(act) => match (world.tree[node].part_mut::<Emitter>(), act.as_str()) {
                (Some(emitter), "start") => emitter.restart(),
                (Some(emitter), "stop") => emitter.stop(),
                _ => {}
            },
            Setting::Image(image) => {
                if let Some(blend) = world.tree[node].part::<Sprite>().map(|sprite| sprite.blend) {
                    let picture = loader::picture(world, image)?.unwrap_or_else(|| blank_frame(world));
                    set_sprite_frame(world, node, picture)?;
                    world.tree.edit::<Sprite>(node).blend = blend;
                }
            }
            Setting::Event(_) => {
                let (range, listener) = (timeline.range(), timeline.on_event.borrow().clone());
                if let Some(listener) = listener.filter(|_| (range.start..=range.end.min(frame)).contains(&key.frame)) {
                    listener.run(world, &[Value::Object(Frame::of(key, Some(node)))])?;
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
        // A listener may have changed the keys, and then moved the cursor among the new ones.
        let Some((key, next)) = keys.get(span.from).zip(keys.get(span.to)) else { return Ok(()) };
        let (&Setting::Number(property, from), &Setting::Number(_, to)) = (&key.setting, &next.setting) else {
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
    let curve = key.easing_points.first_chunk().map(|points: &[_; 4]| points.map(|point| point.y));
    let shape = Shape::numbered(key.easing, curve, key.easing_points.first().map(|period| period.x));
    shape.map_or(share, |(shape, side)| shape.ease(side, share))
}

fn set(world: &mut World, node: NodeId, property: Property, value: Vec3) -> Result {
    let channels = value.to_array().map(channel);
    match property {
        Property::Position => world.tree[node].placement.position = value.truncate(),
        Property::Scale => world.tree[node].placement.set_scale(value.truncate()),
        Property::Rotation => world.tree[node].placement.set_rotation(value.truncate()),
        Property::Skew => world.tree[node].placement.set_skew(value.truncate()),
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
    let (start, end) = match play.is_named {
        _ if ![LOOP, ONCE].contains(&play.mode) => return inner.pause_at(world, play.still),
        true if play.clip == WHOLE => (0, inner.duration.get()),
        true => inner.clip(&play.clip).unwrap_or_default(),
        false => (play.start, play.end),
    };
    inner.play(world, Range { start, end: end.min(start.saturating_add(frames)), loops: play.mode == LOOP }, start)
}
