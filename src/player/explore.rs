//! Finds a game's screens. Each round plans some plays from what is known, and runs them in parallel. Their results are
//! merged in the order of the plans, so the outcome does not depend on the number of cores.

use std::cmp::Reverse;
use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_scene::STACK_BYTES;
use batchlab_session::Config;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::episode::{self, Plan};
use crate::knowledge::{Best, Episode, Found, Knowledge};
use crate::planner::{Planner, steps_to};
use crate::play::{Play, Step};
use crate::shorten::Shortener;
use crate::sites::Site;
use crate::trace::{Fault, Moment, Observation, Trace};
use crate::view::{Listening, View};
use crate::work::{SECOND, Work};

/// The percentage of the work that goes to searching. The rest goes to shortening the replays.
const SEARCH_PERCENT: Work = 75;
/// How many plays a round has. Early rounds are small, so that later plays can use what they found.
const ROUND: std::ops::RangeInclusive<u32> = 2..=32;
#[derive(Clone, Copy)]
pub struct Limits {
    pub work: Work,
    /// A wall-clock limit, for a slow machine or script. If it is reached, the result may differ from run to run.
    pub deadline: Option<Instant>,
}

impl Limits {
    /// The work that one core does in about that time.
    pub fn of_seconds(seconds: f64) -> Self {
        Self { work: (seconds * SECOND as f64) as Work, deadline: None }
    }

    /// These limits, with `percent` of the work and of the remaining time.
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
    /// A play that reaches the peak on `frame`.
    pub play: Play,
    pub frame: u32,
    /// Whether the play needs `keep_going`.
    pub follows_error: bool,
    /// The sites that it has, and that the screens under it lack.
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

/// Plays on every core, and goes on after errors in callbacks. The config's own input is the first step of every play.
/// `report` is called after each round.
pub fn explore(config: &Config, limits: Limits, report: &(dyn Fn(Progress) + Sync)) -> Result<Exploration> {
    Ok(scene_threads()?.install(|| search(config, limits, report)))
}

fn search(config: &Config, limits: Limits, report: &dyn Fn(Progress)) -> Exploration {
    let config = &Config { keep_going: true, ..config.clone() };
    let mut planner = Planner::new();
    let (searching, mut hit_deadline) = (limits.share(SEARCH_PERCENT), false);
    let (most_work, mut spent) = (searching.work, 0);
    let (mut totals, mut last_find) = (Progress::default(), 0);
    loop {
        let affordable = (most_work - spent).div_ceil((spent / Work::from(totals.plays.max(1))).max(1));
        let full_size = (totals.plays / 3).clamp(*ROUND.start(), *ROUND.end());
        let size = affordable.clamp(1, full_size.into()) as u32;
        let plans: Vec<Plan> = (totals.plays..totals.plays + size).map(|number| planner.plan(number)).collect();
        let run = |plan| episode::run(config, plan, &planner.known, searching.deadline);
        let episodes: Vec<Episode> = plans.par_iter().with_max_len(1).map(run).collect();
        let score = planner.known.score();
        for episode in episodes {
            spent += episode.trace.work;
            totals.plays += 1;
            totals.moves += episode.trace.play.gestures().count() as u64;
            totals.frames += u64::from(episode.trace.frames);
            planner.known.add(episode);
        }
        planner.known.regroup();
        if planner.known.score() != score {
            last_find = totals.plays;
        }
        totals.screens = planner.known.best.len();
        totals.peak = planner.known.best.values().map(|best| best.peak.what.draw_calls).max().unwrap_or_default();
        report(Progress { done: (spent.min(most_work) as f64 / limits.work.max(1) as f64) as f32, ..totals });
        hit_deadline |= searching.is_late();
        // Only the last round is ever cut short. So a longer search makes all the plays of a shorter one, and then
        // more.
        if size < full_size || spent >= most_work || hit_deadline || planner.is_over(totals.plays, last_find) {
            break;
        }
    }
    let known = &planner.known;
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

/// Likely shorter plays. Most moments can be reached by the shortest way to their screen and the last few steps, or by
/// those steps alone.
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
        let Observation { draw_calls, is_settled, is_stacked, .. } = peak.what;
        let is_as_costly = |it: &&Observation| {
            it.draw_calls >= draw_calls && it.is_settled >= is_settled && it.is_stacked <= is_stacked
        };
        let found =
            trace.observations.iter().filter(is_as_costly).filter(|it| known.screens.find(&it.view) == Some(screen));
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
