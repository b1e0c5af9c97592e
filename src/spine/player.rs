//! Plays animations on numbered tracks, with queues and crossfades. A higher track overrides what it keys.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::animation::{Influence, Property};
use crate::version::V2_1;
use crate::{Animation, Event, Skeleton, SkeletonData};

pub const MAX_TRACKS: usize = 1024;
/// The most animations that may fade into each other on one track. Past that, the oldest ends early.
const MAX_FADES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    Start,
    /// Another animation has started on its track.
    Interrupt,
    /// It no longer affects the pose.
    End,
    /// It has reached its duration, or gone round once more.
    Complete,
    Dispose,
    Event(Event),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notification {
    pub occasion: Occasion,
    pub track: usize,
    /// `None` is the empty animation, which fades to the setup pose.
    pub animation: Option<usize>,
    pub loops_done: u32,
}

/// One playing of an animation.
struct Entry {
    track: usize,
    animation: Option<usize>,
    duration: f32,
    loops: bool,
    /// While it is queued, the time of the entry before at which it starts.
    delay: f32,
    time: f32,
    /// Its time when it last posed the skeleton.
    applied: Option<f32>,
    /// The time at which it leaves the track empty, if nothing follows it.
    end: f32,
    fade_time: f32,
    fade_duration: f32,
    /// Whether it has posed the skeleton with its fade over.
    has_faded_in: bool,
    /// How far it had faded in when it was interrupted, if it has been.
    strength: Option<f32>,
    /// For each timeline, while it is mixed.
    turns: Vec<f32>,
}

#[derive(Default)]
struct Track {
    /// The last is the current one, and each of the others is fading into the next.
    playing: Vec<Entry>,
    queue: VecDeque<Entry>,
}

pub struct Player {
    data: Rc<SkeletonData>,
    tracks: Vec<Track>,
    mixes: FxHashMap<(usize, usize), f32>,
    /// For each property, whether the pose that is being made has it yet.
    keyed: Vec<bool>,
    /// What has happened, oldest first. The caller takes them.
    pub notifications: VecDeque<Notification>,
}

type Notifications = VecDeque<Notification>;

impl Player {
    pub fn new(data: Rc<SkeletonData>) -> Self {
        Self {
            data,
            tracks: Vec::new(),
            mixes: FxHashMap::default(),
            keyed: Vec::new(),
            notifications: VecDeque::new(),
        }
    }

    pub fn set_mix(&mut self, from: usize, to: usize, seconds: f32) {
        self.mixes.insert((from, to), seconds);
    }

    pub fn is_playing(&self) -> bool {
        self.tracks.iter().any(|track| !track.playing.is_empty())
    }

    /// The tracks that have an animation.
    pub fn busy_tracks(&self) -> impl Iterator<Item = usize> {
        self.tracks.iter().filter_map(|track| Some(track.playing.last()?.track))
    }

    /// Plays an animation at once, and drops the track's queue.
    pub fn play(&mut self, track: usize, animation: usize, loops: bool) {
        self.make_way(track);
        let entry = self.entry(track, Some(animation), loops);
        self.tracks[track].start(entry, &mut self.notifications);
    }

    /// Fades a track out to the setup pose.
    pub fn fade_out(&mut self, track: usize, seconds: f32) {
        self.make_way(track);
        let entry = Entry { fade_duration: seconds, end: seconds, ..self.entry(track, None, false) };
        self.tracks[track].start(entry, &mut self.notifications);
    }

    /// A delay above zero counts from the start of the animation before. Any other counts from where the fade would
    /// have to start to finish with that animation.
    pub fn queue(&mut self, track: usize, animation: usize, loops: bool, delay: f32) {
        let entry = self.entry(track, Some(animation), loops);
        self.enqueue(entry, delay);
    }

    pub fn queue_fade_out(&mut self, track: usize, seconds: f32, delay: f32) {
        let entry = Entry { fade_duration: seconds, end: seconds, ..self.entry(track, None, false) };
        self.enqueue(entry, delay);
    }

    /// The skeleton keeps its pose.
    pub fn clear(&mut self, track: usize) {
        if let Some(track) = self.tracks.get_mut(track) {
            track.playing.pop().into_iter().for_each(|entry| entry.finish(&mut self.notifications));
            track.drop_queue(&mut self.notifications);
            track.playing.drain(..).rev().for_each(|entry| entry.finish(&mut self.notifications));
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.tracks.iter_mut().for_each(|track| track.advance(seconds, &mut self.notifications));
    }

    /// Sets what the animations key. The rest of the pose stays as it is.
    pub fn apply(&mut self, skeleton: &mut Skeleton) {
        let data = &*self.data;
        // Spine 2.1 mixes with whatever pose there is, and never goes back to the setup pose.
        let is_cumulative = data.version == V2_1;
        self.keyed.clear();
        self.keyed.resize(data.property_count(), is_cumulative);
        for Track { playing, .. } in &mut self.tracks {
            for place in 0..playing.len() {
                let (entry, later) = playing[place..].split_first_mut().expect("the place is in the list");
                if entry.time < 0.0 && entry.applied.is_none() {
                    continue;
                }
                let faded_in = if place == 0 { 1.0 } else { entry.faded_in() };
                let animation = entry.animation.map(|animation| &data.animations[animation]);
                let is_over = is_cumulative && later.first().is_some_and(|next| next.faded_in() == 1.0);
                let timelines = animation.filter(|_| !is_over).map_or(&[][..], |animation| &animation.timelines);
                if place > 0 || !later.is_empty() {
                    entry.turns.resize(timelines.len(), f32::NAN);
                }
                let (time, strength) = (entry.time_in_animation(entry.time), entry.strength.unwrap_or(1.0));
                for (index, timeline) in timelines.iter().enumerate() {
                    if !timeline.is_relevant(skeleton) {
                        continue;
                    }
                    let resets = !std::mem::replace(&mut self.keyed[timeline.property], true);
                    let weight = match later.first() {
                        Some(_) if is_cumulative => faded_in,
                        Some(_) if resets => strength * lasting(data, later, timeline.property),
                        Some(next) => strength * (1.0 - next.faded_in()),
                        None => faded_in,
                    };
                    let influence = Influence { weight, resets, is_leaving: !later.is_empty() && !is_cumulative };
                    timeline.apply(skeleton, time, influence, entry.turns.get_mut(index).unwrap_or(&mut { f32::NAN }));
                }
                entry.tell_of_progress(animation.filter(|_| later.is_empty()), &mut self.notifications);
                (entry.applied, entry.has_faded_in) = (Some(entry.time), faded_in == 1.0);
            }
        }
    }

    /// An animation that never showed is replaced, and not faded from.
    fn make_way(&mut self, track: usize) {
        let Some(track) = self.tracks.get_mut(track) else { return };
        if let Some(unseen) = track.playing.pop_if(|entry| entry.applied.is_none()) {
            unseen.tell(Occasion::Interrupt, &mut self.notifications);
            unseen.finish(&mut self.notifications);
        }
        track.drop_queue(&mut self.notifications);
    }

    fn entry(&mut self, track: usize, animation: Option<usize>, loops: bool) -> Entry {
        assert!(track < MAX_TRACKS);
        if track >= self.tracks.len() {
            self.tracks.resize_with(track + 1, Track::default);
        }
        let pair = self.tracks[track].last().and_then(|before| before.animation).zip(animation);
        let duration = animation.map_or(0.0, |animation| self.data.animations[animation].duration);
        Entry {
            track,
            animation,
            duration,
            loops,
            delay: 0.0,
            time: 0.0,
            applied: None,
            end: if self.data.version == V2_1 && !loops { duration } else { f32::INFINITY },
            fade_time: 0.0,
            fade_duration: pair.and_then(|pair| self.mixes.get(&pair)).copied().unwrap_or_default(),
            has_faded_in: false,
            strength: None,
            turns: Vec::new(),
        }
    }

    fn enqueue(&mut self, entry: Entry, delay: f32) {
        let track = &mut self.tracks[entry.track];
        let delay = match track.last() {
            None => return track.start(Entry { time: -delay.max(0.0), ..entry }, &mut self.notifications),
            Some(_) if delay > 0.0 => delay,
            Some(before) if before.duration == 0.0 => 0.0,
            Some(before) => {
                let rounds = if before.loops { before.loops_done(before.time) + 1.0 } else { 1.0 };
                delay + before.duration * rounds - entry.fade_duration
            }
        };
        track.queue.push_back(Entry { delay, ..entry });
    }
}

/// The weight of a fading animation's property. It keeps its full weight if later animations key it too. Otherwise the
/// pose would dip towards the setup pose in the middle of the fade.
fn lasting(data: &SkeletonData, later: &[Entry], property: Property) -> f32 {
    let keys = |animation: usize| data.animations[animation].properties.binary_search(&property).is_ok();
    later.iter().find(|entry| !entry.animation.is_some_and(keys)).map_or(1.0, |entry| 1.0 - entry.faded_in())
}

impl Track {
    fn last(&self) -> Option<&Entry> {
        self.queue.back().or(self.playing.last())
    }

    fn start(&mut self, entry: Entry, notifications: &mut Notifications) {
        let is_fading = self.playing.len() > 1;
        // One that was interrupted by an animation that never showed has been told already.
        if let Some(current) = self.playing.last_mut().filter(|current| current.strength.is_none()) {
            current.strength = Some(if is_fading { current.faded_in() } else { 1.0 });
            current.turns.clear();
            current.tell(Occasion::Interrupt, notifications);
        }
        entry.tell(Occasion::Start, notifications);
        self.playing.push(entry);
        if self.playing.len() > MAX_FADES {
            self.playing.remove(0).finish(notifications);
        }
    }

    fn drop_queue(&mut self, notifications: &mut Notifications) {
        self.queue.drain(..).for_each(|entry| entry.tell(Occasion::Dispose, notifications));
    }

    fn advance(&mut self, seconds: f32, notifications: &mut Notifications) {
        let shown = self.playing.last().and_then(|current| current.applied).unwrap_or(f32::NEG_INFINITY);
        if let Some(next) = self.queue.pop_front_if(|next| shown >= next.delay) {
            self.start(Entry { time: shown - next.delay, ..next }, notifications);
        } else if self.queue.is_empty() && matches!(&self.playing[..], [only] if shown >= only.end) {
            self.playing.remove(0).finish(notifications);
        }
        while self.playing.get(1).is_some_and(|next| next.has_faded_in) {
            self.playing.remove(0).finish(notifications);
        }
        for entry in &mut self.playing {
            entry.time += seconds;
            entry.fade_time += seconds;
        }
    }
}

impl Entry {
    fn faded_in(&self) -> f32 {
        if self.fade_time < self.fade_duration { (self.fade_time / self.fade_duration).max(0.0) } else { 1.0 }
    }

    fn loops_done(&self, time: f32) -> f32 {
        if self.duration > 0.0 { (time / self.duration).floor() } else { 0.0 }
    }

    fn time_in_animation(&self, time: f32) -> f32 {
        if self.loops && self.duration > 0.0 { time % self.duration } else { time.min(self.duration) }
    }

    /// Queues the events of `animation`, and its completion, that it has passed since it was last applied.
    fn tell_of_progress(&self, animation: Option<&Animation>, notifications: &mut Notifications) {
        let events = animation.map_or(&[][..], |animation| &animation.events);
        let tell_of_events = |after: f32, until: f32, notifications: &mut Notifications| {
            let later = &events[events.partition_point(|key| key.time <= after)..];
            for key in later.iter().take_while(|key| key.time <= until) {
                self.tell(Occasion::Event(key.value.clone()), notifications);
            }
        };
        let before = self.applied.map_or(-1.0, |applied| self.time_in_animation(applied));
        let now = self.time_in_animation(self.time);
        let goes_round = self.loops && self.loops_done(self.time) > self.loops_done(self.applied.unwrap_or_default());
        tell_of_events(before, if goes_round { self.duration } else { now }, notifications);
        if goes_round || (now >= self.duration && (before < self.duration || self.loops)) {
            self.tell(Occasion::Complete, notifications);
        }
        if goes_round {
            tell_of_events(-1.0, now, notifications);
        }
    }

    fn finish(self, notifications: &mut Notifications) {
        self.tell(Occasion::End, notifications);
        self.tell(Occasion::Dispose, notifications);
    }

    fn tell(&self, occasion: Occasion, notifications: &mut Notifications) {
        let (track, animation, loops_done) = (self.track, self.animation, self.loops_done(self.time) as u32);
        notifications.push_back(Notification { occasion, track, animation, loops_done });
    }
}
