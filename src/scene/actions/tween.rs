//! Actions that take a property of a node from one value to another.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Vec2, channel, vec2};
use glam::Vec3;

use super::{Action, Behavior, INTERVAL, Stored, classes};
use crate::{Callback, Class, NodeId, World};

classes!(INTERVAL: ROTATE_TO "cc.RotateTo", ROTATE_BY "cc.RotateBy", SKEW_TO "cc.SkewTo", SCALE_TO "cc.ScaleTo");
classes!(INTERVAL: RESIZE_TO "cc.ResizeTo", RESIZE_BY "cc.ResizeBy", TINT_TO "cc.TintTo", TINT_BY "cc.TintBy");
classes!(INTERVAL: FADE_TO "cc.FadeTo", PROGRESS_TO "cc.ProgressTo", PROGRESS_FROM_TO "cc.ProgressFromTo");
classes!(INTERVAL: BLINK "cc.Blink", FLOAT "cc.ActionFloat");
classes!(SKEW_TO: SKEW_BY "cc.SkewBy");
classes!(SCALE_TO: SCALE_BY "cc.ScaleBy");
classes!(FADE_TO: FADE_IN "cc.FadeIn", FADE_OUT "cc.FadeOut");

/// An attachment that lets the progress actions drive a node.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub get: fn(&World, NodeId) -> f32,
    pub set: fn(&mut World, NodeId, f32) -> Result,
}

#[derive(Clone, Copy)]
pub enum Change {
    /// Turns the shorter way round.
    RotateTo(Vec2),
    RotateBy(Vec2),
    /// This and the next are about all three axes.
    TurnTo(Vec3),
    TurnBy(Vec3),
    SkewTo(Vec2),
    SkewBy(Vec2),
    ScaleTo(Vec3),
    ScaleBy(Vec3),
    ResizeTo(Vec2),
    ResizeBy(Vec2),
    TintTo([u8; 3]),
    TintBy([i16; 3]),
    ProgressTo(f32),
    ProgressFromTo(f32, f32),
}

impl Action {
    pub fn change(duration: f32, change: Change) -> Self {
        Self::interval(duration, Tween { change, from: Cell::default(), delta: Cell::default() })
    }

    pub fn scale_to(duration: f32, scale: Vec2) -> Self {
        Self::change(duration, Change::ScaleTo(scale.extend(if scale.x == scale.y { scale.x } else { 1.0 })))
    }

    pub fn fade_to(duration: f32, opacity: u8) -> Self {
        Self::interval(duration, Fade::new(&FADE_TO, opacity))
    }

    pub fn fade_in(duration: f32) -> Self {
        Self::interval(duration, Fade::new(&FADE_IN, 255))
    }

    pub fn fade_out(duration: f32) -> Self {
        Self::interval(duration, Fade::new(&FADE_OUT, 0))
    }

    pub fn blink(duration: f32, times: usize) -> Self {
        Self::interval(duration, Blink { times, was_visible: Cell::new(true) })
    }

    /// Calls back with each value on the way.
    pub fn float(duration: f32, from: f32, to: f32, callback: Callback) -> Self {
        Self::interval(duration, Float { from, to, callback })
    }
}

fn gauge(world: &World, target: NodeId) -> Result<Gauge> {
    let node = &world.tree[target];
    let misuse =
        || format!("a progress action needs a ProgressTimer or a LoadingBar, but runs on a {}", node.class.name);
    node.part().copied().ok_or_else(|| Error::engine_asserts(misuse()))
}

pub struct Tween {
    change: Change,
    from: Cell<Vec3>,
    delta: Cell<Vec3>,
}

impl Behavior for Tween {
    fn class(&self) -> &'static Class {
        match self.change {
            Change::RotateTo(_) | Change::TurnTo(_) => &ROTATE_TO,
            Change::RotateBy(_) | Change::TurnBy(_) => &ROTATE_BY,
            Change::SkewTo(_) => &SKEW_TO,
            Change::SkewBy(_) => &SKEW_BY,
            Change::ScaleTo(_) => &SCALE_TO,
            Change::ScaleBy(_) => &SCALE_BY,
            Change::ResizeTo(_) => &RESIZE_TO,
            Change::ResizeBy(_) => &RESIZE_BY,
            Change::TintTo(_) => &TINT_TO,
            Change::TintBy(_) => &TINT_BY,
            Change::ProgressTo(_) => &PROGRESS_TO,
            Change::ProgressFromTo(..) => &PROGRESS_FROM_TO,
        }
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::change(duration, self.change)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        let back = match self.change {
            Change::RotateBy(degrees) => Change::RotateBy(-degrees),
            Change::TurnBy(degrees) => Change::TurnBy(-degrees),
            Change::SkewBy(degrees) => Change::SkewBy(-degrees),
            Change::ScaleBy(factor) if factor.recip().is_finite() => Change::ScaleBy(factor.recip()),
            Change::ScaleBy(_) => return Err(Error::new("a cc.ScaleBy of zero cannot be reversed")),
            Change::ResizeBy(size) => Change::ResizeBy(-size),
            Change::TintBy(color) => Change::TintBy(color.map(i16::wrapping_neg)),
            Change::ProgressFromTo(from, to) => Change::ProgressFromTo(to, from),
            _ => return Err(Action::irreversible(self.class())),
        };
        Ok(Action::change(duration, back))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        if matches!(self.change, Change::ResizeTo(_) | Change::ResizeBy(_)) {
            world.refresh(target)?;
        }
        let node = &world.tree[target];
        let (place, [red, green, blue, _]) = (&node.placement, node.color().map(f32::from));
        let color = Vec3::new(red, green, blue);
        let flat = |from: Vec2, delta: Vec2| (from.extend(0.0), delta.extend(0.0));
        let to = |from: Vec2, to: Vec2| flat(from, to - from);
        let shorter = |turn: f32| if turn.abs() > 180.0 { turn - 360.0 * turn.signum() } else { turn };
        let turn_to = |from: Vec2, to: Vec2| flat(from, (to - from).map(shorter));
        let skew = || place.skew() % vec2(180.0, 360.0);
        let (from, delta) = match self.change {
            Change::RotateTo(degrees) => turn_to(place.rotation().map(|degrees| degrees % 360.0), degrees),
            Change::RotateBy(degrees) => flat(place.rotation(), degrees),
            Change::SkewTo(degrees) => turn_to(skew(), degrees),
            Change::SkewBy(degrees) => flat(skew(), degrees),
            Change::TurnTo(degrees) => {
                let from = node.rotation_3d() % 360.0;
                (from, (degrees - from).map(shorter))
            }
            Change::TurnBy(degrees) => (node.rotation_3d(), degrees),
            Change::ScaleTo(scale) => (place.scale_3d(), scale - place.scale_3d()),
            Change::ScaleBy(factor) => (place.scale_3d(), place.scale_3d() * factor - place.scale_3d()),
            Change::ResizeTo(size) => to(place.size(), size),
            Change::ResizeBy(size) => flat(place.size(), size),
            Change::TintTo(end) => (color, Vec3::from(end.map(f32::from)) - color),
            Change::TintBy(delta) => (color, delta.map(f32::from).into()),
            Change::ProgressTo(end) => to(Vec2::splat((gauge(world, target)?.get)(world, target)), Vec2::splat(end)),
            Change::ProgressFromTo(from, end) => to(Vec2::splat(from), Vec2::splat(end)),
        };
        self.from.set(from);
        self.delta.set(delta);
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let value = self.from.get() + self.delta.get() * time;
        match self.change {
            Change::RotateTo(_) | Change::RotateBy(_) => world.tree[target].placement.set_rotation(value.truncate()),
            Change::SkewTo(_) | Change::SkewBy(_) => world.tree[target].placement.set_skew(value.truncate()),
            Change::ScaleTo(_) | Change::ScaleBy(_) => world.tree[target].placement.set_scale_3d(value),
            Change::TurnTo(_) | Change::TurnBy(_) => world.tree[target].set_rotation_3d(value),
            Change::ResizeTo(_) | Change::ResizeBy(_) => world.set_size(target, value.truncate())?,
            Change::TintTo(_) | Change::TintBy(_) => world.set_color(target, value.to_array().map(channel))?,
            Change::ProgressTo(_) | Change::ProgressFromTo(..) => (gauge(world, target)?.set)(world, target, value.x)?,
        }
        Ok(())
    }

    fn stored(self) -> Stored {
        Stored::Tween(self)
    }
}

struct Fade {
    class: &'static Class,
    to: Cell<u8>,
    /// None until it has run.
    from: Rc<Cell<Option<u8>>>,
    /// The `from` of the fade that it is the reverse of, to which it returns.
    undoes: Option<Rc<Cell<Option<u8>>>>,
}

impl Fade {
    fn new(class: &'static Class, to: u8) -> Self {
        Self { class, to: Cell::new(to), from: Rc::default(), undoes: None }
    }

    fn is(&self, class: &'static Class) -> bool {
        self.class.is(class)
    }
}

impl Behavior for Fade {
    fn class(&self) -> &'static Class {
        self.class
    }

    fn duplicate(&self, duration: f32) -> Action {
        match (self.is(&FADE_IN), self.is(&FADE_OUT)) {
            (true, _) => Action::fade_in(duration),
            (_, true) => Action::fade_out(duration),
            _ => Action::fade_to(duration, self.to.get()),
        }
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        let back = match (self.is(&FADE_IN), self.is(&FADE_OUT)) {
            (true, _) => Self::new(&FADE_OUT, 0),
            (_, true) => Self::new(&FADE_IN, 255),
            _ => return Err(Action::irreversible(self.class)),
        };
        Ok(Action::interval(duration, Self { undoes: Some(self.from.clone()), ..back }))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.to.update(|to| self.undoes.as_ref().and_then(|from| from.get()).unwrap_or(to));
        self.from.set(Some(world.tree[target].color()[3]));
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let (from, to) = (f32::from(self.from.get().unwrap_or_default()), f32::from(self.to.get()));
        world.set_opacity(target, channel(from + (to - from) * time))
    }
}

struct Blink {
    times: usize,
    was_visible: Cell<bool>,
}

impl Behavior for Blink {
    fn class(&self) -> &'static Class {
        &BLINK
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::blink(duration, self.times)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.was_visible.set(world.tree[target].visible);
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let period = (self.times as f32).recip();
        let visible = time % period > period / 2.0;
        if world.tree[target].visible != visible {
            world.tree[target].visible = visible;
        }
        Ok(())
    }

    fn stop(&self, world: &mut World, target: NodeId) -> Result {
        world.tree[target].visible = self.was_visible.get();
        Ok(())
    }
}

struct Float {
    from: f32,
    to: f32,
    callback: Callback,
}

impl Behavior for Float {
    fn class(&self) -> &'static Class {
        &FLOAT
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::float(duration, self.from, self.to, self.callback.clone())
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(Action::float(duration, self.to, self.from, self.callback.clone()))
    }

    fn update(&self, world: &mut World, _: NodeId, time: f32) -> Result {
        self.callback.run(world, &[(self.to - (self.to - self.from) * (1.0 - time)).into()])
    }
}
