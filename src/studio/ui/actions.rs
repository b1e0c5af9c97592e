//! The actions that a Studio 1 layout stores. They move the widgets of the copy that was loaded last.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_editor_files::ui::{self, Key, Setting};
use batchlab_scene::actions::Action;
use batchlab_scene::actions::call_func::execute;
use batchlab_scene::actions::ease::Shape;
use batchlab_scene::actions::tween::Change;
use batchlab_scene::{Callback, Class, NodeId, Object, REF, Singleton, World};
use batchlab_widgets::widget::{widget, widget_children};
use rustc_hash::FxHashMap;

pub static ACTION_OBJECT: Class = Class::new("ccs.ActionObject", &REF);

/// The engine eases out by a square where the editor means a fourth power.
const QUARTIC_OUT: i32 = 11;
const QUADRATIC_OUT: i32 = 5;

/// By the layout's file name, without its folder.
#[derive(Default)]
struct Stored(FxHashMap<String, Vec<Rc<StoredAction>>>);

impl Singleton for Stored {}

pub struct StoredAction {
    pub name: RefCell<String>,
    pub loops: Cell<bool>,
    /// The seconds to a frame.
    pub unit_time: Cell<f32>,
    /// In seconds: the moment that was last shown by [`Self::show`], and the length as the file has it.
    pub time: Cell<f32>,
    pub total_time: f32,
    /// Runs at the end of each pass.
    pub on_end: RefCell<Option<Action>>,
    parts: Vec<Part>,
    timer: Cell<Option<u64>>,
}

struct Part {
    node: NodeId,
    tracks: Vec<Vec<Key>>,
    running: RefCell<Option<Action>>,
}

impl Object for StoredAction {
    fn class(&self) -> &'static Class {
        &ACTION_OBJECT
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn register(world: &mut World, file: &str, actions: &[ui::Action], root: NodeId) {
    // Of widgets with one action tag, the first counts.
    let (mut by_tag, mut waiting) = (FxHashMap::default(), Vec::from_iter(actions.first().map(|_| root)));
    while let Some(node) = waiting.pop() {
        by_tag.entry(widget(world, node).action_tag).or_insert(node);
        waiting.extend(widget_children(world, node).into_iter().rev());
    }
    let part = |part: &ui::Part| {
        Some(Part { node: *by_tag.get(&part.action_tag)?, tracks: part.tracks.clone(), running: RefCell::default() })
    };
    let frames = |part: &ui::Part| {
        let (firsts, lasts) =
            (part.tracks.iter().map(|keys| keys[0].frame), part.tracks.iter().flat_map(|it| it.last()));
        Some(lasts.map(|key| key.frame).max()?.saturating_sub(firsts.min()?))
    };
    let stored = actions.iter().map(|action| StoredAction {
        name: action.name.clone().into(),
        loops: action.loops.into(),
        unit_time: action.unit_time.into(),
        time: Cell::default(),
        total_time: action.parts.iter().filter_map(frames).fold(0, i32::max) as f32 * action.unit_time,
        on_end: RefCell::default(),
        parts: action.parts.iter().filter_map(part).collect(),
        timer: Cell::default(),
    });
    let old = world.singletons.get::<Stored>().0.insert(file_name(file).into(), stored.map(Rc::new).collect());
    // What they have started plays to its end, and does not loop.
    old.into_iter().flatten().for_each(|action| action.stop_watching(world));
}

pub fn find(world: &mut World, file: &str, name: &str) -> Option<Rc<StoredAction>> {
    world.singletons.get::<Stored>().0.get(file_name(file))?.iter().find(|it| *it.name.borrow() == name).cloned()
}

pub fn release_all(world: &mut World) {
    std::mem::take(&mut world.singletons.get::<Stored>().0)
        .into_values()
        .flatten()
        .for_each(|action| action.stop(world));
}

impl StoredAction {
    /// Each property starts at its first key at once, whatever frame that key is on.
    pub fn play(self: &Rc<Self>, world: &mut World) -> Result {
        self.stop(world);
        self.show(world, 0.0)?;
        for part in &self.parts {
            let tracks: Vec<_> = part.tracks.iter().map(|keys| self.through(keys)).collect();
            if world.tree.is_alive(part.node) && !tracks.is_empty() {
                let action = Action::sequence(&[Action::spawn(&tracks)]).within_limits()?;
                part.running.replace(Some(action.clone()));
                world.run_action(part.node, action)?;
            }
        }
        let this = self.clone();
        let watch = Callback::new(move |world, _| this.watch(world).map(|()| Default::default()));
        self.timer.set(Some(world.scheduler.add_timer(watch, 0.0, false)));
        Ok(())
    }

    pub fn stop(&self, world: &mut World) {
        self.parts
            .iter()
            .filter_map(|part| part.running.borrow().clone())
            .for_each(|action| world.stop_action(&action));
        self.stop_watching(world);
    }

    fn stop_watching(&self, world: &mut World) {
        self.timer.take().into_iter().for_each(|timer| world.scheduler.remove_timer(timer));
    }

    /// Runs on each frame while it plays.
    pub fn watch(self: &Rc<Self>, world: &mut World) -> Result {
        if !self.parts.iter().all(|part| world.tree.is_alive(part.node)) {
            self.stop_watching(world);
        } else if self.parts.iter().all(|part| part.running.borrow().as_ref().is_none_or(|it| it.is_done(world))) {
            let on_end = self.on_end.borrow().clone();
            on_end.map_or(Ok(()), |callback| execute(world, &callback, None))?;
            if self.loops.get() {
                return self.play(world);
            }
            self.stop_watching(world);
        }
        Ok(())
    }

    /// Puts the widgets where they are at a moment, in seconds. A property whose keys are all earlier stays as it is.
    pub fn show(&self, world: &mut World, time: f32) -> Result {
        self.time.set(time);
        let time_of = |key: &Key| key.frame as f32 * self.unit_time.get();
        for (node, keys) in self.parts.iter().flat_map(|part| part.tracks.iter().map(|keys| (part.node, keys))) {
            let Some(next) = keys.iter().position(|key| time_of(key) >= time) else { continue };
            let mut apply =
                |action: Action, share| action.start(world, node).and_then(|()| action.update(world, share));
            match next.checked_sub(1).filter(|_| time_of(&keys[next]) > time).map(|place| &keys[place]) {
                None => apply(towards(&keys[next], 1.0), 1.0)?,
                Some(last) => {
                    apply(towards(last, 1.0), 1.0)?;
                    apply(towards(&keys[next], 1.0), (time - time_of(last)) / (time_of(&keys[next]) - time_of(last)))?;
                }
            }
        }
        Ok(())
    }

    fn through(&self, keys: &[Key]) -> Action {
        let seconds = |from: &Key, to: &Key| (to.frame as f32 - from.frame as f32) * self.unit_time.get();
        match keys {
            [only] => Action::sequence(&[towards(only, 0.0)]),
            _ => Action::sequence(&Vec::from_iter(keys.windows(2).map(|it| towards(&it[1], seconds(&it[0], &it[1]))))),
        }
    }
}

fn towards(key: &Key, seconds: f32) -> Action {
    let action = match key.setting {
        Setting::Position(position) => Action::move_to(seconds, position),
        Setting::Scale(scale) => Action::scale_to(seconds, scale),
        Setting::Rotation(degrees) => Action::change(seconds, Change::RotateTo(Vec2::splat(degrees))),
        Setting::Color(color) => Action::change(seconds, Change::TintTo(color)),
        Setting::Opacity(opacity) => Action::fade_to(seconds, opacity),
    };
    let easing = if key.easing == QUARTIC_OUT { QUADRATIC_OUT } else { key.easing };
    Shape::numbered(easing, Some(key.curve), None).into_iter().fold(action, |it, (shape, side)| it.eased(shape, side))
}
