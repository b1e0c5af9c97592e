//! The flags of every command that takes a scene.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{UVec2, uvec2};
use batchlab_batch::{Options, Renderer};
use batchlab_lang::tr;
use batchlab_profile::{Engine, Release};
use batchlab_report::terminal::plain;
use batchlab_scene::{Platform, Setup};
use batchlab_session::{Config, MAX_FRAMES, Replay, Session};
use clap::value_parser;

use crate::output;

/// How many printed lines are shown before an error.
const LAST_PRINTED: usize = 10;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Scene")]
pub struct SceneFlags {
    #[arg(long, value_name = "VERSION", help = engine_help())]
    pub engine: Option<Release>,
    /// What the game is told that it runs on: android, ios, windows, mac or linux
    #[arg(long, value_name = "NAME", default_value_t)]
    platform: Platform,
    /// The file that a game's folder starts with [default: the one that config.json names, or src/main.lua]
    #[arg(long, value_name = "FILE")]
    entry: Option<PathBuf>,
    /// The key of a game's encrypted scripts [default: that of the engine's project template]
    #[arg(long, value_name = "KEY")]
    xxtea_key: Option<String>,
    /// How batches reach GL: stream or palette
    #[arg(long, value_name = "NAME", default_value_t)]
    renderer: Renderer,
    /// Slots per draw under the palette renderer
    #[arg(long, value_name = "N", default_value_t = Options::default().palette_size)]
    #[arg(value_parser = value_parser!(u32).range(1..=16_384))]
    palette_size: u32,
    /// The frame in pixels [default: what the scene asks for, or 960x640]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// The frame to report; 1 is the first one drawn [default: the worst of the span, or 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub frame: Option<u32>,
    /// One more place for files and `require`, after the scene's own folder; may repeat
    #[arg(long, value_name = "DIR")]
    assets: Vec<PathBuf>,
    /// A folder of modules that `require` takes in place of the game's own, or of native ones; may repeat
    #[arg(long, value_name = "DIR")]
    stubs: Vec<PathBuf>,
    /// Use a listed stand-in for each kind of node, native module or global that batchlab lacks; counts are then
    /// approximate
    #[arg(long)]
    placeholders: bool,
    /// After a Lua error in a callback, warn and go on, as the engine does
    #[arg(long)]
    keep_going: bool,
    /// Tap on that frame, at X,Y pixels from the bottom left; may repeat
    #[arg(long, value_name = "FRAME:X,Y", value_parser = parse_tap)]
    pub tap: Vec<(u32, [f32; 2])>,
    /// Play back the input that `run --record` or `audit -o` saved; `optimize` takes several
    #[arg(long, value_name = "FILE")]
    pub replay: Vec<PathBuf>,
    /// The file may be a pipe, so it is read once.
    #[arg(skip)]
    loaded_replay: OnceLock<Result<Replay>>,
    /// How long the script may take to load, or to run one frame
    #[arg(long, value_name = "SECONDS", default_value_t = Config::DEFAULT_TIME_LIMIT.as_secs_f64(), value_parser = parse_seconds)]
    time_limit: f64,
}

impl SceneFlags {
    pub fn config(&self, scene: impl Into<PathBuf>) -> Result<Config> {
        let replay = self.loaded_replay().clone()?;
        let mut config = Config {
            entry: self.entry.clone(),
            platform: self.platform,
            xxtea_key: self.xxtea_key.clone(),
            assets: self.assets.clone(),
            stubs: self.stubs.clone(),
            placeholders: self.placeholders,
            keep_going: self.keep_going || replay.keep_going,
            setup: Setup { engine: self.engine.map(Release::nearest), size: self.size },
            release: self.engine,
            options: Options { renderer: self.renderer, palette_size: self.palette_size, ..Options::default() },
            inputs: replay.inputs,
            time_limit: Duration::from_secs_f64(self.time_limit),
            ..Config::new(scene)
        };
        self.tap.iter().for_each(|&(frame, at)| config.inputs.tap(frame, at));
        Ok(config)
    }

    pub fn has_input(&self) -> bool {
        !self.replay.is_empty() || !self.tap.is_empty()
    }

    /// The frame that an audit's replay leads to, unless taps play on from there.
    pub fn replayed_frame(&self) -> Option<u32> {
        self.loaded_replay().as_ref().ok()?.frame.filter(|_| self.tap.is_empty())
    }

    /// For a command that shows one frame.
    pub fn only_frame(&self) -> u32 {
        self.frame.or(self.replayed_frame()).unwrap_or(1)
    }

    fn loaded_replay(&self) -> &Result<Replay> {
        self.loaded_replay.get_or_init(|| match &self.replay[..] {
            [] => Ok(Replay::default()),
            [path] => Replay::load(path),
            _ => Err(Error::new("--replay is given more than once, which only optimize allows")),
        })
    }

    /// One copy of the flags for each replay. With no replay, a single copy.
    pub fn for_each_replay(&self) -> Vec<Self> {
        let alone = |replay: &[PathBuf]| Self { replay: replay.into(), loaded_replay: OnceLock::new(), ..self.clone() };
        if self.replay.is_empty() { vec![self.clone()] } else { self.replay.chunks(1).map(alone).collect() }
    }
}

/// Starts a scene and plays it. If it fails, its last printed lines are shown, since they often say why.
pub fn run_with<T>(config: Config, play: impl FnOnce(&mut Session) -> Result<T>) -> Result<(Session, T)> {
    let mut session = Session::new(config)?;
    let played = session.start().and_then(|()| play(&mut session)).inspect_err(|_| show_last_printed(&session))?;
    show_skipped_errors(&session);
    Ok((session, played))
}

pub fn show_last_printed(session: &Session) {
    let printed = session.world.log.output();
    printed[printed.len().saturating_sub(LAST_PRINTED)..].iter().for_each(|line| output::warn(plain(line, 200) + "\n"));
}

pub fn show_skipped_errors(session: &Session) {
    let skipped = session.world.log.skipped_errors.iter().flatten();
    skipped.for_each(|error| output::warn(tr!("skipped-error", error = plain(error, 200)) + "\n"));
}

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A .lua file, a game's folder (one with src/main.lua), or a layout, skeleton or map file
    pub scene: PathBuf,
    #[command(flatten)]
    pub flags: SceneFlags,
}

impl SceneArgs {
    /// Runs the scene to the chosen frame.
    pub fn run(&self) -> Result<Session> {
        let frame = self.flags.only_frame();
        run_with(self.flags.config(&self.scene)?, |session| session.run_to(frame).map(drop))
            .map(|(session, ())| session)
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some(uvec2(width.parse().ok()?, height.parse().ok()?)));
    let size = sides.ok_or("write it as 960x640")?;
    Setup::check_size(size).map(|()| size).map_err(|error| error.to_string())
}

fn parse_tap(text: &str) -> Result<(u32, [f32; 2]), String> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let parsed = text.split_once(':').and_then(|(frame, place)| {
        let (x, y) = place.split_once(',')?;
        Some((frame.parse().ok().filter(|frame| (1..=MAX_FRAMES).contains(frame))?, [coordinate(x)?, coordinate(y)?]))
    });
    parsed.ok_or_else(|| "write it as 10:480,320, with frames counted from 1".into())
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    let is_valid = |&seconds: &f64| seconds > 0.0 && Duration::try_from_secs_f64(seconds).is_ok();
    text.parse().ok().filter(is_valid).ok_or_else(|| "it must be a number above zero".into())
}

fn engine_help() -> String {
    let (all, usual) = (Engine::versions().join(", "), Engine::default());
    tr!("engine-help", all, usual)
}
