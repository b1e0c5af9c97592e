//! What the plays so far have found. Running plays only read it. Their results are added afterwards, in a fixed order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::play::{Gesture, Play, Step};
use crate::screens::Screens;
use crate::sites::Site;
use crate::trace::{Change, Fault, Moment, Observation, Trace};
use crate::view::Listening;

const MOST_ERRORS: usize = 100;
/// How many different steps are kept for each pair of screens.
const MOST_LINKS: usize = 2;

/// A moment of a play, and what was there.
#[derive(Clone)]
pub struct Found<T> {
    pub play: Arc<Play>,
    pub what: T,
}

/// How often each move, and each group of moves, was made.
pub type Tries = FxHashMap<u64, u32>;

/// A move that was available, and that no play has made.
#[derive(Clone, Copy)]
pub struct Untried {
    pub group: u64,
    pub likelihood: f32,
    pub at: Moment,
}

/// The shortest way to a view or a screen, and the way to its highest count.
#[derive(Clone)]
pub struct Best {
    /// The shortest way to it.
    pub entry: Found<Observation>,
    pub peak: Found<Observation>,
}

/// The results of one play.
#[derive(Default)]
pub struct Episode {
    pub trace: Trace,
    pub tries: Tries,
    pub scene_changes: Tries,
    pub endings: Tries,
    pub offered: FxHashMap<u64, Untried>,
    pub listeners: FxHashMap<Site, Listening>,
    pub reached: FxHashSet<Site>,
}

#[derive(Default)]
pub struct Knowledge {
    pub screens: Screens,
    /// The entry and the peak of each screen.
    pub best: BTreeMap<usize, Best>,
    views: BTreeMap<u64, Best>,
    /// Steps that have led from a screen to another.
    pub links: BTreeMap<(usize, usize), Vec<Step>>,
    pub tries: Tries,
    /// How often each group of moves led to another scene, and how often a move or a group ended the game.
    pub scene_changes: Tries,
    pub endings: Tries,
    pub untried: BTreeMap<u64, Found<Untried>>,
    /// The errors, by [`Fault::place`].
    pub errors: BTreeMap<String, Found<Fault>>,
    pub listeners: BTreeMap<Site, Listening>,
    pub reached: FxHashSet<Site>,
}

impl Moment {
    /// A sort key for plays. Smaller is better.
    pub fn length(self) -> impl Ord {
        (self.follows_error, self.gestures, self.frame)
    }
}

impl Observation {
    /// A sort key for peaks. Larger is better. A count reached after a Lua error is discounted by a tenth.
    pub fn rank(&self) -> impl Ord + use<> {
        let worth = self.draw_calls * if self.at.follows_error { 9 } else { 10 };
        (!self.is_stacked, worth, self.is_settled, Reverse(self.at.length()))
    }
}

impl Fault {
    /// A key that is the same for repeats of one error. Digits are left out, since a message may hold a count.
    pub fn place(&self) -> String {
        // An endless loop is stopped at any of its lines.
        if let Some(callback) = self.error.trace.last().filter(|_| self.is_hang()) {
            return callback.file.name.clone();
        }
        let message = self.error.to_string();
        let (line, cause) = message.split_once(": ").unwrap_or(("", &message));
        format!(
            "{line}: {}",
            cause.lines().next().unwrap_or_default().replace(|letter: char| letter.is_ascii_digit(), "")
        )
    }
}

impl Best {
    fn take(&mut self, other: &Self) {
        let as_entry = |found: &Found<Observation>| (!found.what.is_settled, found.what.at.length());
        if as_entry(&other.entry) < as_entry(&self.entry) {
            self.entry = other.entry.clone();
        }
        if other.peak.what.rank() > self.peak.what.rank() {
            self.peak = other.peak.clone();
        }
    }
}

impl Knowledge {
    pub fn add(&mut self, episode: Episode) {
        let Episode { trace, tries, scene_changes, endings, offered, listeners, reached } = episode;
        for (all, more) in
            [(&mut self.tries, tries), (&mut self.scene_changes, scene_changes), (&mut self.endings, endings)]
        {
            more.into_iter().for_each(|(id, times)| *all.entry(id).or_default() += times);
        }
        for (id, what) in offered {
            if self.untried.get(&id).is_none_or(|known| what.at.length() < known.what.at.length()) {
                self.untried.insert(id, Found { play: trace.play.clone(), what });
            }
        }
        listeners.into_iter().for_each(|(site, listener)| _ = self.listeners.entry(site).or_insert(listener));
        self.reached.extend(reached);
        self.add_trace(&trace);
    }

    fn add_trace(&mut self, Trace { play, observations, changes, faults, .. }: &Trace) {
        // Settled frames go first, so that a screen is known by how it looks at rest.
        for observation in
            [true, false].into_iter().flat_map(|first| observations.iter().filter(move |it| it.is_settled == first))
        {
            self.screens.add(observation);
            let found = Found { play: play.clone(), what: observation.clone() };
            let best = Best { entry: found.clone(), peak: found };
            self.views.entry(observation.view.id).and_modify(|known| known.take(&best)).or_insert(best);
        }
        for &Change { ref from, step, ref to } in changes {
            if let Some(ends) = self.screens.find(from).zip(self.screens.find(to)).filter(|(from, to)| from != to) {
                let steps = self.links.entry(ends).or_default();
                if steps.iter().all(|known| known.gesture != step.gesture) {
                    steps.push(step);
                    // A drag often works only as the tap that it begins with.
                    steps.sort_by_key(|step| matches!(step.gesture, Gesture::Drag { .. }));
                    steps.truncate(MOST_LINKS);
                }
            }
        }
        for fault in faults {
            let is_better = match self.errors.get(&fault.place()) {
                Some(known) => fault.at.length() < known.what.at.length(),
                None => self.errors.len() < MOST_ERRORS,
            };
            if is_better {
                self.errors.insert(fault.place(), Found { play: play.clone(), what: fault.clone() });
            }
        }
    }

    /// To be called after a round of plays, since a new screen may take views from an old one.
    pub fn regroup(&mut self) {
        self.untried.retain(|id, _| !self.tries.contains_key(id));
        self.best.clear();
        for best in self.views.values() {
            if let Some(screen) = self.screens.find(&best.peak.what.view) {
                self.best.entry(screen).and_modify(|known| known.take(best)).or_insert_with(|| best.clone());
            }
        }
    }

    /// Whether the move has been made more than once, and has ended the game each time.
    pub fn always_ends(&self, id: u64) -> bool {
        self.endings.get(&id).is_some_and(|&times| times > 1 && self.tries.get(&id) == Some(&times))
    }

    /// Changes when something worth reporting is found.
    pub fn score(&self) -> impl PartialEq + use<> {
        let peaks: u32 = self.best.values().map(|best| best.peak.what.draw_calls).sum();
        (self.best.len(), peaks, self.errors.len(), self.reached.len())
    }

    /// The listeners that no touch reached. One line can have several sites, and counts as reached if any of them was.
    pub fn unreached(&self) -> Vec<Listening> {
        let line = |listener: &Listening| (listener.source.clone(), listener.name.clone());
        let (reached, rest): (Vec<_>, Vec<_>) =
            self.listeners.iter().partition(|(site, _)| self.reached.contains(site));
        let mut known: BTreeSet<_> = reached.into_iter().map(|(_, listener)| line(listener)).collect();
        let rest: BTreeSet<_> = rest.into_iter().map(|(_, listener)| listener).collect();
        rest.into_iter().filter(|listener| known.insert(line(listener))).cloned().collect()
    }
}
