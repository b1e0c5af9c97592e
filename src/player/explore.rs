//! Finds a game's screens. Each round plans some plays from what is known, runs them side by side, and takes in what
//! they saw in the order of the plans. So the result does not depend on how many cores there are.

use std::cmp::Reverse;
use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_scene::STACK_BYTES;
use batchlab_session::Config;
use fastrand::Rng;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashSet;

use crate::episode::{self, Plan, Style, draw};
use crate::knowledge::{Best, Episode, Found, Knowledge, Tries};
use crate::play::{Gesture, Play, Step};
use crate::player::{Fault, Moment, Sighting, Trace};
use crate::shorten::Shortener;
use crate::sites::Site;
use crate::view::{Listening, View};
use crate::work::{SECOND, Work};

/// The share of the work that goes to finding things, in percent. The rest shortens the plays to them.
const SEARCH_PERCENT: Work = 75;
/// How many plays a round has. Early rounds are small, since each teaches the next so much.
const ROUND: std::ops::RangeInclusive<u32> = 2..=32;
/// How many steps a play has after its replay: one that looks for screens, and one that looks for a screen's peak.
const SHORT_PLAY: usize = 16;
const LONG_PLAY: usize = 80;
const SLIDE_FRAMES: u32 = 150;
/// The search is over once this many plays, and twice as many as came before them, have found nothing.
const FRUITLESS_PLAYS: u32 = 60;

#[derive(Clone, Copy)]
pub struct Limits {
    pub work: Work,
    /// A backstop for a slow machine or a slow script. A result that it cuts short may differ from run to run.
    pub deadline: Option<Instant>,
}

impl Limits {
    /// The work that one core does in about that time.
    pub fn of_seconds(seconds: f64) -> Self {
        Self { work: (seconds * SECOND as f64) as Work, deadline: None }
    }

    /// That part of the time from now on.
    fn share(&self, percent: Work) -> Self {
        let now = Instant::now();
        let part = |deadline: Instant| now + deadline.saturating_duration_since(now).mul_f64(percent as f64 / 100.0);
        Self { work: self.work / 100 * percent, deadline: self.deadline.map(part) }
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// From 0 to 1.
    pub done: f32,
    pub screens: usize,
    pub peak: u32,
    pub plays: u32,
    pub moves: u64,
    pub frames: u64,
}

pub struct Exploration {
    /// In the order in which they were found.
    pub screens: Vec<FoundScreen>,
    pub errors: Vec<FoundError>,
    pub unreached: Vec<Listening>,
    pub totals: Progress,
    pub hit_deadline: bool,
}

pub struct FoundScreen {
    pub peak: u32,
    /// Its draw calls at the end of the shortest way to it.
    pub on_arrival: u32,
    /// Has the peak on `frame`.
    pub play: Play,
    pub frame: u32,
    /// Whether the play needs `keep_going`.
    pub follows_error: bool,
    /// The nodes that set it apart from the screens under it.
    pub sites: Vec<Site>,
}

pub struct FoundError {
    pub error: Error,
    pub is_fatal: bool,
    pub play: Play,
    /// 0 if the game does not start.
    pub frame: u32,
    pub follows_error: bool,
}

/// Threads on which scenes can run, one for each core.
pub fn scene_threads() -> Result<ThreadPool> {
    ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(Error::new)
}

/// Plays on every core, and goes on after errors in callbacks. Every play starts with the input that the config has,
/// as one wait. `report` is called after each round.
pub fn explore(config: &Config, limits: Limits, report: &(dyn Fn(Progress) + Sync)) -> Result<Exploration> {
    Ok(scene_threads()?.install(|| search(config, limits, report)))
}

fn search(config: &Config, limits: Limits, report: &dyn Fn(Progress)) -> Exploration {
    let config = &Config { keep_going: true, ..config.clone() };
    let mut search = Search::new();
    let (searching, mut hit_deadline) = (limits.share(SEARCH_PERCENT), false);
    let (most_work, mut spent) = (searching.work, 0);
    let (mut totals, mut last_find) = (Progress::default(), 0);
    loop {
        let affordable = (most_work - spent).div_ceil((spent / Work::from(totals.plays.max(1))).max(1));
        let full_size = (totals.plays / 3).clamp(*ROUND.start(), *ROUND.end());
        let size = affordable.clamp(1, full_size.into()) as u32;
        let plans: Vec<Plan> = (totals.plays..totals.plays + size).map(|number| search.plan(number)).collect();
        let run = |plan| episode::run(config, plan, &search.known, searching.deadline);
        let episodes: Vec<Episode> = plans.par_iter().with_max_len(1).map(run).collect();
        let score = search.known.score();
        for episode in episodes {
            spent += episode.trace.work;
            totals.plays += 1;
            totals.moves += episode.trace.play.gestures().count() as u64;
            totals.frames += u64::from(episode.trace.frames);
            search.known.add(episode);
        }
        search.known.regroup();
        if search.known.score() != score {
            last_find = totals.plays;
        }
        totals.screens = search.known.best.len();
        totals.peak = search.known.best.values().map(|best| best.peak.what.draw_calls).max().unwrap_or_default();
        report(Progress { done: (spent.min(most_work) as f64 / limits.work.max(1) as f64) as f32, ..totals });
        hit_deadline |= searching.is_late();
        // Only the last round is ever cut short, so a search with more work makes all the plays of one with less.
        if size < full_size || spent >= most_work || hit_deadline || search.is_over(totals.plays, last_find) {
            break;
        }
    }
    let known = &search.known;
    let goals = known.best.values().map(|best| best.peak.what.at).chain(known.errors.values().map(|it| it.what.at));
    let goals = goals.filter(|at| at.gestures > 1).count().max(1) as Work;
    let most_work = (limits.work - spent.min(most_work)) / goals;
    let shortener = Shortener { config, deadline: limits.deadline, most_work };
    let (screens, errors) = rayon::join(
        || known.best.par_iter().map(|(&screen, best)| shortest_to_screen(&shortener, known, screen, best)).collect(),
        || known.errors.par_iter().map(|(_, found)| shortest_to_error(&shortener, known, found)).collect(),
    );
    Exploration {
        screens,
        errors,
        unreached: known.unreached(),
        totals,
        hit_deadline: hit_deadline || limits.is_late(),
    }
}

struct Search {
    known: Knowledge,
    rng: Rng,
    /// How many plays have started on each screen.
    visits: Tries,
    /// Those that have been tried: their gestures, pause and link.
    shortcuts: FxHashSet<(usize, u32, usize, usize, usize)>,
}

impl Search {
    fn new() -> Self {
        Self {
            known: Knowledge::default(),
            rng: Rng::with_seed(1),
            visits: Tries::default(),
            shortcuts: FxHashSet::default(),
        }
    }

    fn is_over(&self, plays: u32, last_find: u32) -> bool {
        let has_no_moves = self.known.tries.is_empty();
        has_no_moves || self.known.untried.is_empty() && plays - last_find >= FRUITLESS_PLAYS.max(2 * last_find)
    }

    fn plan(&mut self, number: u32) -> Plan {
        let plan = match number % 4 {
            _ if number == 0 => Some(Plan::new(Vec::new(), Style::Watch(20), LONG_PLAY)),
            0 => None,
            2 => self.shortcut(),
            _ => self.untried_move().or_else(|| self.shortcut()),
        };
        Plan { seed: self.rng.u64(..), ..plan.unwrap_or_else(|| self.revisit()) }
    }

    /// Tries a step that once led to a screen, right after the shortest way to the screen that it led from.
    fn shortcut(&mut self) -> Option<Plan> {
        let Knowledge { links, best, .. } = &self.known;
        let gains = links.iter().filter_map(|(&(from, to), steps)| Some((from, &best.get(&from)?.entry, to, steps)));
        let gains = gains.flat_map(|(from, entry, to, steps)| {
            let gestures = move |step: &Step| entry.what.at.gestures + usize::from(step.gesture != Gesture::Wait);
            let is_shorter =
                move |step: &&Step| best.get(&to).is_some_and(|to| gestures(step) < to.entry.what.at.gestures);
            let steps = steps.iter().filter(is_shorter).enumerate();
            // A screen may ignore touches while it slides in.
            steps.flat_map(move |(number, step)| {
                [0, SLIDE_FRAMES].map(|pause| ((gestures(step), pause, number, from, to), entry, *step))
            })
        });
        let (key, entry, step) =
            gains.filter(|(key, ..)| !self.shortcuts.contains(key)).min_by_key(|&(key, ..)| key)?;
        self.shortcuts.insert(key);
        let pause = Step { gesture: Gesture::Wait, frames: key.1 };
        let then = [pause, step].into_iter().filter(|step| step.frames > 0).collect();
        Some(Plan { then, ..Plan::new(steps_to(&entry.play, entry.what.at), Style::Wander, SHORT_PLAY) })
    }

    /// Goes back to where a move was on offer that nobody has made.
    fn untried_move(&mut self) -> Option<Plan> {
        let Knowledge { untried, tries, .. } = &mut self.known;
        let offers = Vec::from_iter(untried.iter());
        let &(&id, _) = draw(&offers, &mut self.rng, |(_, Found { what, .. })| {
            let tries = 1.0 + tries.get(&what.group).copied().unwrap_or_default() as f32;
            what.promise / (tries * tries)
        })?;
        let Found { play, what } = untried.remove(&id)?;
        Some(Plan { first: Some(id), ..Plan::new(steps_to(&play, what.at), Style::Wander, SHORT_PLAY) })
    }

    /// Goes back to a screen, the newest and the costliest most often: to its start, or to its peak.
    fn revisit(&mut self) -> Plan {
        let screens = Vec::from_iter(&self.known.best);
        let chosen = draw(&screens, &mut self.rng, |&(&screen, best)| {
            let visits = 1.0 + self.visits.get(&(screen as u64)).copied().unwrap_or_default() as f32;
            (1.0 + best.peak.what.draw_calls as f32) / (visits * visits)
        });
        let Some(&(&screen, best)) = chosen else { return Plan::new(Vec::new(), Style::Wander, LONG_PLAY) };
        let visits = self.visits.entry(screen as u64).or_default();
        let (found, style) = match *visits % 6 {
            0 => (&best.entry, Style::Stay),
            1 => (&best.entry, Style::Watch(20)),
            2 | 5 => (&best.peak, Style::Stay),
            3 => (&best.entry, Style::Wander),
            _ => (&best.peak, Style::Watch(6)),
        };
        *visits += 1;
        Plan::new(
            steps_to(&found.play, found.what.at),
            style,
            if style == Style::Wander { SHORT_PLAY } else { LONG_PLAY },
        )
    }
}

/// Up to the end of the step that has the moment.
fn steps_to(play: &Play, at: Moment) -> Vec<Step> {
    play.0[..at.steps].to_vec()
}

/// Most moments need only the shortest way to their screen and the last few steps, or the last few steps alone.
fn shortcuts(known: &Knowledge, play: &Play, at: Moment, view: &View) -> Vec<Vec<Step>> {
    let Some(Best { entry, .. }) = known.screens.find(view).and_then(|screen| known.best.get(&screen)) else {
        return Vec::new();
    };
    let (way, steps) = (steps_to(&entry.play, entry.what.at), steps_to(play, at));
    let shortcuts = [(&way[..], 1), (&way[..], 3), (&way[..1], 3), (&way[..], 8), (&way[..], 20)].into_iter();
    let shortcuts = shortcuts.filter(|(start, last)| start.len() + last < steps.len());
    let mut shortcuts: Vec<_> = shortcuts.map(|(start, last)| [start, &steps[steps.len() - last..]].concat()).collect();
    shortcuts.dedup();
    shortcuts
}

fn shortest_to_screen(shortener: &Shortener, known: &Knowledge, screen: usize, best: &Best) -> FoundScreen {
    let Best { entry, peak } = best;
    let find = |trace: &Trace| {
        let Sighting { draw_calls, is_settled, is_stacked, .. } = peak.what;
        let is_as_costly =
            |it: &&Sighting| it.draw_calls >= draw_calls && it.is_settled >= is_settled && it.is_stacked <= is_stacked;
        let found =
            trace.sightings.iter().filter(is_as_costly).filter(|it| known.screens.find(&it.view) == Some(screen));
        found.min_by_key(|it| (it.at.length(), Reverse(it.draw_calls))).cloned()
    };
    let Found { play, what } = shortener.shorten(
        peak.clone(),
        shortcuts(known, &peak.play, peak.what.at, &peak.what.view),
        |what| what.at,
        find,
    );
    FoundScreen {
        peak: what.draw_calls,
        on_arrival: entry.what.draw_calls.min(what.draw_calls),
        play: Play(steps_to(&play, what.at)),
        frame: what.at.frame,
        follows_error: what.at.follows_error,
        sites: known.screens.all[screen].own.clone(),
    }
}

fn shortest_to_error(shortener: &Shortener, known: &Knowledge, found: &Found<Fault>) -> FoundError {
    let place = found.what.place();
    let find = |trace: &Trace| trace.faults.iter().find(|fault| fault.place() == place).cloned();
    // Each try at a hang would take the whole time limit.
    let Found { play, what } = match found.what.is_hang() {
        true => found.clone(),
        false => shortener.shorten(
            found.clone(),
            shortcuts(known, &found.play, found.what.at, &found.what.view),
            |what| what.at,
            find,
        ),
    };
    let Fault { error, is_fatal, at, .. } = what;
    FoundError { error, is_fatal, play: Play(steps_to(&play, at)), frame: at.frame, follows_error: at.follows_error }
}
