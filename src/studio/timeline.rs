//! The action that plays a layout's key frames on the nodes under its target.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::actions::{ACTION, Action, Behavior, Ending, classes};
use batchlab_scene::{Callback, Class, NodeId, World};
use batchlab_widgets::widget::container_of;
use rustc_hash::FxHashMap;

use crate::ExtensionData;
use crate::track::{Cursor, Track};
use batchlab_editor_files::csb::{Animation, Key};

classes!(ACTION: TIMELINE "ccs.ActionTimeline");

/// In seconds.
const FRAME_TIME: f32 = 1.0 / 60.0;

fn time_of(frame: i32) -> f64 {
    (frame as f32 * FRAME_TIME).into()
}

/// The frames that are being played.
#[derive(Clone, Copy, Default)]
pub struct Range {
    pub start: i32,
    pub end: i32,
    pub loops: bool,
}

#[derive(Default)]
pub struct Timeline {
    /// Shared, since a key's listener may change the list while it plays.
    pub tracks: RefCell<Rc<Vec<Rc<Track>>>>,
    pub duration: Cell<i32>,
    pub speed: Cell<f32>,
    pub playing: Cell<bool>,
    range: Cell<Range>,
    frame: Cell<i32>,
    /// In seconds. The engine's mix of precisions decides which frames are skipped, so it is kept here.
    time: Cell<f64>,
    is_started: Cell<bool>,
    /// Whether one of its keys is driving another timeline, which then must not drive this one.
    pub(crate) is_driving: Cell<bool>,
    /// The first and last frame of each.
    pub clips: RefCell<FxHashMap<String, (i32, i32)>>,
    pub on_event: RefCell<Option<Callback>>,
    pub on_last_frame: RefCell<Option<Callback>>,
    /// By frame, and then by name.
    pub on_frame: RefCell<FxHashMap<i32, BTreeMap<String, Callback>>>,
}

impl Timeline {
    pub fn new(animation: &Animation) -> Self {
        // Of two clips with one name, the first counts.
        let clips = animation.clips.iter().rev().map(|clip| (clip.name.clone(), (clip.start, clip.end)));
        let tracks = animation.tracks.iter().map(|track| Track::new(Some(track.action_tag), track.keys.clone()));
        Self {
            tracks: Rc::new(Vec::from_iter(tracks)).into(),
            duration: animation.duration.into(),
            speed: animation.speed.into(),
            clips: RefCell::new(clips.collect()),
            ..Self::default()
        }
    }

    pub fn range(&self) -> Range {
        self.range.get()
    }

    pub fn frame(&self) -> i32 {
        self.frame.get()
    }

    pub fn clip(&self, name: &str) -> Option<(i32, i32)> {
        self.clips.borrow().get(name).copied()
    }

    pub fn play(&self, world: &mut World, range: Range, from: i32) -> Result {
        self.range.set(range);
        self.playing.set(true);
        self.jump(world, from)
    }

    pub fn pause_at(&self, world: &mut World, frame: i32) -> Result {
        self.range.update(|range| Range { start: frame, ..range });
        self.playing.set(false);
        self.jump(world, frame)
    }

    /// The nodes only follow on the next step.
    pub fn set_frame(&self, frame: i32) {
        self.frame.set(frame);
        self.time.set(time_of(frame));
    }

    fn jump(&self, world: &mut World, frame: i32) -> Result {
        self.set_frame(frame);
        if !self.is_started.get() {
            return Ok(());
        }
        self.each_track(|cursor, keys| cursor.jump(world, self, keys, frame))
    }

    fn each_track(&self, mut visit: impl FnMut(&Cursor, &[Key]) -> Result) -> Result {
        let tracks = self.tracks.borrow().clone();
        let mut with_keys = tracks.iter().map(|track| (track, track.keys())).filter(|(_, keys)| !keys.is_empty());
        with_keys.try_for_each(|(track, keys)| visit(&track.cursor, &keys))
    }

    fn advance(&self, world: &mut World, frame: i32, is_last: bool) -> Result {
        self.frame.set(frame);
        self.each_track(|cursor, keys| cursor.advance(world, self, keys, frame))?;
        let listeners = self.on_frame.borrow().get(&self.frame()).cloned().unwrap_or_default();
        listeners.values().try_for_each(|listener| listener.run(world, &[]))?;
        let listener = self.on_last_frame.borrow().clone().filter(|_| is_last);
        listener.map_or(Ok(()), |listener| listener.run(world, &[]))
    }
}

impl Behavior for Timeline {
    fn class(&self) -> &'static Class {
        &TIMELINE
    }

    fn duplicate(&self, _: f32) -> Action {
        let (duration, speed, clips) = (self.duration.clone(), self.speed.clone(), self.clips.clone());
        let tracks = Rc::new(Vec::from_iter(self.tracks.borrow().iter().map(|track| track.duplicate()))).into();
        Action::untimed(Self { tracks, duration, speed, clips, ..Self::default() })
    }

    /// Where nodes share an action tag, as the copies of a nested file do, the last one is taken.
    fn start(&self, world: &mut World, target: NodeId) -> Result {
        let (mut nodes, mut waiting) = (FxHashMap::default(), vec![target]);
        while let Some(node) = waiting.pop() {
            nodes.extend(world.tree[node].part::<Rc<ExtensionData>>().map(|data| (data.action_tag.get(), node)));
            let first = waiting.len();
            waiting.extend(world.tree.children(container_of(world, node)));
            waiting[first..].reverse();
        }
        for track in self.tracks.borrow().iter() {
            track.cursor.node.update(|old| track.action_tag.get().and_then(|tag| nodes.get(&tag).copied()).or(old));
        }
        self.is_started.set(true);
        Ok(())
    }

    fn step(&self, _: &Action, world: &mut World, seconds: f32) -> Result {
        if !self.playing.get() || self.tracks.borrow().is_empty() || self.duration.get() == 0 {
            return Ok(());
        }
        self.time.update(|time| time + f64::from(seconds * self.speed.get()));
        let (time, range) = (self.time.get(), self.range());
        let past_end = (time - time_of(range.end)) as f32;
        if ((time - time_of(self.frame())) as f32).abs() < FRAME_TIME {
            Ok(())
        } else if past_end < FRAME_TIME {
            self.advance(world, (time / f64::from(FRAME_TIME)) as i32, past_end >= 0.0)
        } else if range.loops {
            self.play(world, range, range.start)
        } else {
            self.playing.set(false);
            self.time.set(time_of(range.end));
            if self.frame() == range.end { Ok(()) } else { self.advance(world, range.end, true) }
        }
    }

    fn stop(&self, _: &mut World, _: NodeId) -> Result {
        self.playing.set(false);
        Ok(())
    }

    fn ending(&self) -> Ending {
        Ending::Never
    }

    fn takes_tag(&self) -> bool {
        true
    }
}
