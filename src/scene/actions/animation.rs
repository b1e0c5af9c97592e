//! Frame animation: lists of sprite frames, the action that plays one, and the cache that names them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_assets::plist::Fields;
use batchlab_assets::{AssetError, plist};
use batchlab_base::error::Result;
use rustc_hash::FxHashMap;

use super::instant::sprite;
use super::{Action, Behavior, INTERVAL, classes};
use crate::cache::sheets::{SheetImage, beside, load_sheet};
use crate::events::{Event, Payload};
use crate::sprite::set_sprite_frame;
use crate::{Class, NodeId, Object, REF, Singleton, SpriteFrame, Value, World};

classes!(REF: ANIMATION "cc.Animation", ANIMATION_FRAME "cc.AnimationFrame", ANIMATION_CACHE "cc.AnimationCache");
classes!(INTERVAL: ANIMATE "cc.Animate");

const FRAME_SHOWN: &str = "CCAnimationFrameDisplayedNotification";

#[derive(Clone)]
pub struct AnimationFrame {
    pub picture: RefCell<Rc<SpriteFrame>>,
    /// How long it shows, in the animation's units.
    pub units: Cell<f32>,
    /// If it has any, a custom event tells when it is shown.
    pub info: RefCell<Value>,
}

impl AnimationFrame {
    pub fn new(picture: Rc<SpriteFrame>, units: f32, info: Value) -> Rc<Self> {
        Rc::new(Self { picture: picture.into(), units: units.into(), info: info.into() })
    }

    pub fn plain(picture: Rc<SpriteFrame>) -> Rc<Self> {
        Self::new(picture, 1.0, Value::Nil)
    }
}

impl Object for AnimationFrame {
    fn class(&self) -> &'static Class {
        &ANIMATION_FRAME
    }
}

#[derive(Clone)]
pub struct Animation {
    pub frames: RefCell<Vec<Rc<AnimationFrame>>>,
    /// In seconds.
    pub unit: Cell<f32>,
    pub loops: Cell<u32>,
    /// Whether the sprite gets its own frame back at the end.
    pub restores: Cell<bool>,
}

impl Animation {
    pub fn new(frames: Vec<Rc<AnimationFrame>>, unit: f32, loops: u32) -> Rc<Self> {
        Rc::new(Self { frames: frames.into(), unit: unit.into(), loops: loops.into(), restores: false.into() })
    }

    pub fn units(&self) -> f32 {
        self.frames.borrow().iter().fold(0.0, |sum, frame| sum + frame.units.get())
    }

    /// Of one loop.
    pub fn duration(&self) -> f32 {
        self.units() * self.unit.get()
    }
}

impl Object for Animation {
    fn class(&self) -> &'static Class {
        &ANIMATION
    }
}

impl Action {
    pub fn animate(animation: Rc<Animation>) -> Self {
        let (duration, mut units) = (animation.duration(), 0.0);
        let unit = duration / animation.units();
        let cue = |frame: &Rc<AnimationFrame>| {
            let start = units * unit / duration;
            units += frame.units.get();
            (start, frame.clone())
        };
        let cues = animation.frames.borrow().iter().map(cue).collect();
        let (next, shown, loops, original) = Default::default();
        Self::interval(
            duration * animation.loops.get() as f32,
            Animate { animation, cues, next, shown, loops, original },
        )
    }
}

pub struct Animate {
    pub animation: Rc<Animation>,
    /// Each frame, with the share of a loop at which it comes.
    cues: Vec<(f32, Rc<AnimationFrame>)>,
    next: Cell<usize>,
    pub shown: Cell<usize>,
    /// How many it has completed.
    loops: Cell<u32>,
    original: RefCell<Option<Rc<SpriteFrame>>>,
}

/// Unlike `setSpriteFrame`, an animation keeps the sprite's blend function.
fn show(world: &mut World, target: NodeId, picture: Rc<SpriteFrame>) -> Result {
    let blend = sprite(world, target, &ANIMATE)?.blend;
    set_sprite_frame(world, target, picture)?;
    sprite(world, target, &ANIMATE).map(|sprite| sprite.blend = blend)
}

impl Behavior for Animate {
    fn class(&self) -> &'static Class {
        &ANIMATE
    }

    fn duplicate(&self, _: f32) -> Action {
        Action::animate(Rc::new(Animation::clone(&self.animation)))
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        let animation = Animation::clone(&self.animation);
        animation.frames.borrow_mut().reverse();
        Ok(Action::animate(Rc::new(animation)))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        let original = sprite(world, target, &ANIMATE)?.frame().clone();
        self.original.replace(self.animation.restores.get().then_some(original));
        self.next.set(0);
        self.loops.set(0);
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, mut time: f32) -> Result {
        if time < 1.0 {
            time *= self.animation.loops.get() as f32;
            if time as u32 > self.loops.get() {
                self.next.set(0);
                self.loops.update(|loops| loops + 1);
            }
            time = time.fract();
        }
        let due = self.cues.iter().enumerate().skip(self.next.get()).take_while(|(_, (start, _))| *start <= time);
        for (index, (_, frame)) in due {
            self.shown.set(index);
            self.next.set(index + 1);
            let picture = frame.picture.borrow().clone();
            show(world, target, picture)?;
            if frame.info.borrow().is_true() {
                world.dispatch_custom(&Event::new(Payload::Custom(FRAME_SHOWN.into())))?;
            }
        }
        Ok(())
    }

    fn stop(&self, world: &mut World, target: NodeId) -> Result {
        self.original.take().map_or(Ok(()), |original| show(world, target, original))
    }
}

#[derive(Default)]
pub struct AnimationCache(pub FxHashMap<String, Rc<Animation>>);

impl Singleton for AnimationCache {}

/// Loads a property list of animations, in either of its formats, with the sheets that it names.
pub fn load_animations(world: &mut World, name: &str) -> Result {
    let Some(path) = world.find_file(name)? else { return Ok(()) };
    let (list, file) = (world.files.load(&path, plist::parse)?, world.files.short_name(&path));
    let fault = |cause: String| AssetError::new(&file, cause);
    let root = Fields::of(&list).map_err(fault)?;
    let sheets = root.dictionary("properties").map_or(&[][..], |properties| properties.list("spritesheets"));
    for sheet in sheets.iter().filter_map(plist::Value::as_string) {
        load_sheet(world, &beside(name, sheet), SheetImage::Own)?;
    }
    for (name, fields) in root.dictionary("animations").into_iter().flat_map(|animations| animations.0) {
        let animation = Fields::of(fields).and_then(|fields| read_animation(world, fields)).map_err(fault)?;
        if !animation.frames.borrow().is_empty() {
            world.singletons.get::<AnimationCache>().0.insert(name.clone(), animation);
        }
    }
    Ok(())
}

/// As in the engine, a frame that no loaded sheet has is left out.
fn read_animation(world: &World, fields: Fields) -> Result<Rc<Animation>, String> {
    let mut frames = Vec::new();
    for entry in fields.list("frames") {
        let (name, units, announced) = match (entry.as_string(), Fields::of(entry)) {
            (Some(name), _) => (name, 1.0, false),
            (None, entry) => {
                let entry = entry?;
                let announced = entry.dictionary("notification").is_some_and(|info| !info.0.is_empty());
                (entry.text("spriteframe"), entry.number("delayUnits"), announced)
            }
        };
        let info = if announced { Value::Record(Vec::new()) } else { Value::Nil };
        frames.extend(world.cache.frames.get(name).map(|picture| AnimationFrame::new(picture, units, info)));
    }
    let unit = fields.number(if fields.has("delayPerUnit") { "delayPerUnit" } else { "delay" });
    let loops = if fields.has("loops") { fields.number("loops") as i64 as u32 } else { 1 };
    let animation = Animation::new(frames, unit, loops);
    animation.restores.set(fields.flag("restoreOriginalFrame"));
    Ok(animation)
}
