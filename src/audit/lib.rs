//! Finds a game's screens with the player, and ranks them and its layouts.
//!
//! [`audit`] gives all that the command reports, [`screens`] only the screens with the plays that reach them, and
//! [`Folder`] writes an audit's files.

mod folder;
mod layouts;
mod names;
mod regression;
mod routes;
mod runner;
mod screens;
mod terminal;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use batchlab_base::error::{Error, Result};
use batchlab_player::{FoundError, Limits, Listening, explore, scene_threads};
use batchlab_profile::Release;
use batchlab_report::FORMAT;
use batchlab_report::audit::{Audit, PlayError, Search, Unreached};
use batchlab_session::{Config, Replay};

pub use self::folder::Folder;
use self::routes::{replay, route};
use self::runner::Runner;
pub use self::screens::PlayedScreen;
pub use self::terminal::summary;

batchlab_lang::messages!("audit");

/// The seconds of single-core work that the player gets for each second of the audit. It is below 1, so that even one
/// core finishes in time and finds the same as any other machine.
const WORK_SHARE: f64 = 0.5;
/// Shares of the audit's time. Playing stops at the first. After the second, no screen, layout or picture is begun.
const PLAY_DEADLINE: f64 = 0.7;
const LAST_DEADLINE: f64 = 0.87;
/// A short audit waits only this share of its time for a script that hangs, and at least so many seconds.
const HANG_SHARE: f64 = 0.2;
const SHORTEST_HANG: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Settings {
    /// How long it may take.
    pub seconds: f64,
    /// Pictures need GL.
    pub takes_pictures: bool,
    /// If set, each screen and layout also runs under this engine.
    pub new_engine: Option<Release>,
}

impl Settings {
    pub const DEFAULT_SECONDS: f64 = 30.0;
}

#[derive(Clone, Copy)]
pub enum Progress {
    Playing(batchlab_player::Progress),
    Layouts { done: usize, all: usize },
}

pub struct Audited {
    pub audit: Audit,
    /// One for each of the audit's screens, and then one for each of its errors.
    pub replays: Vec<Replay>,
    /// The files that its screens and layouts read.
    pub inputs: BTreeSet<PathBuf>,
}

/// The game's screens, the costliest first. The config's own input is played first, and is not part of the returned
/// plays.
pub fn screens(config: &Config, seconds: f64) -> Result<Vec<PlayedScreen>> {
    let (config, start) = (&for_playing(config, seconds), Instant::now());
    let found = explore(config, limits(start, seconds), &|_| ())?;
    match found.errors.into_iter().find(|error| error.is_fatal) {
        Some(fatal) if found.screens.is_empty() => Err(fatal.error),
        _ => scene_threads()?.install(|| screens::describe(config, &found.screens, &Runner::default())),
    }
}

/// It fails if there is nothing to rank: no screen, and no layout that loads.
pub fn audit(config: &Config, settings: Settings, progress: &(dyn Fn(Progress) + Sync)) -> Result<Audited> {
    let (config, start) = (&for_playing(config, settings.seconds), Instant::now());
    let found = explore(config, limits(start, settings.seconds), &|now| progress(Progress::Playing(now)))?;
    let runner =
        Runner::new(settings.takes_pictures, settings.new_engine, after(start, settings.seconds * LAST_DEADLINE));
    let loaded = |done, all| progress(Progress::Layouts { done, all });
    let (screens, layouts) = scene_threads()?.install(|| -> Result<_> {
        Ok((screens::describe(config, &found.screens, &runner)?, layouts::rank(config, &runner, &loaded)?))
    })?;
    if screens.is_empty() && layouts.iter().all(|layout| layout.report.is_none()) {
        let first = found.errors.iter().min_by_key(|error| (!error.is_fatal, error.frame));
        let nothing = || Error::new(format!("{} draws nothing, however it is played", config.scene.display()));
        return Err(first.map_or_else(nothing, |first| first.error.clone()));
    }
    let (screens, mut replays): (Vec<_>, Vec<_>) = screens.into_iter().map(|it| (it.screen, it.replay)).unzip();
    replays.extend(found.errors.iter().map(|it| replay(config, &it.play, it.frame, it.follows_error)));
    let batchlab_player::Progress { plays, moves, frames, .. } = found.totals;
    let unreached = |Listening { source, name, obstacle }| Unreached { source, name, reason: obstacle.into() };
    let mut audit = Audit {
        format: FORMAT,
        game: config.scene.display().to_string(),
        screens,
        errors: found.errors.iter().map(play_error).collect(),
        unreached: found.unreached.into_iter().map(unreached).collect(),
        layouts,
        search: Search { plays, moves, frames, hit_deadline: found.hit_deadline || runner.was_late() },
        new_engine: settings.new_engine.map(|release| release.nearest().to_string()),
        removed_calls: Vec::new(),
    };
    let removed: BTreeSet<_> = audit.ports().flat_map(|port| port.ported.removed_calls.clone()).collect();
    audit.removed_calls.extend(removed);
    Ok(Audited { audit, replays, inputs: runner.into_inputs() })
}

fn for_playing(config: &Config, seconds: f64) -> Config {
    let mut config = config.sharing_images();
    if config.time_limit == Config::DEFAULT_TIME_LIMIT {
        let most = (seconds * HANG_SHARE).clamp(SHORTEST_HANG, config.time_limit.as_secs_f64());
        config.time_limit = Duration::from_secs_f64(most.floor());
    }
    config
}

fn limits(start: Instant, seconds: f64) -> Limits {
    Limits { deadline: after(start, seconds * PLAY_DEADLINE), ..Limits::of_seconds(seconds * WORK_SHARE) }
}

fn after(start: Instant, seconds: f64) -> Option<Instant> {
    start.checked_add(Duration::try_from_secs_f64(seconds).ok()?)
}

fn play_error(FoundError { error, is_fatal, play, frame, follows_error }: &FoundError) -> PlayError {
    PlayError { message: error.to_string(), is_fatal: *is_fatal, route: route(play, *frame, *follows_error) }
}
