//! One running test: its scene, and the input that it gives.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Deserialize;

use super::analysis::Analysis;
use super::expect::Subject;
use super::outline::Outline;
use super::stage::{Stage, scene_failed};
use super::{Case, Settings};
use crate::batch::Options;
use crate::error::{Error, Result};
use crate::geometry::{UVec2, Vec2};
use crate::gl::Camera;
use crate::scene::events::{Input, Phase};
use crate::scene::{Setup, Value, View, World};
use crate::script::data::{Reader, Table};
use crate::session::{Config, Inputs, Session, scene_for};

pub struct Test {
    pub case: Case,
    pub settings: Settings,
    pub reader: Reader,
    pub stage: Option<Stage>,
    /// The last frame of this scene whose count was as expected, against which breaks are new.
    pub baseline: Option<(u32, Outline)>,
    /// Made when the first picture is asked for, so that other tests need no GL.
    pub camera: Option<Camera>,
    pub kept_pixels: usize,
    pub written: usize,
    start: Instant,
}

/// What `t:load` and `t:build` take.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct SceneOptions {
    engine: Option<String>,
    size: Option<[u32; 2]>,
    renderer: Option<String>,
    palette_size: Option<std::num::NonZeroU16>,
    tie_seed: Option<u64>,
    assets: Vec<String>,
    stubs: Vec<String>,
    placeholders: bool,
    keep_going: bool,
    replay: Option<String>,
}

impl SceneOptions {
    fn setup(&self) -> Result<Setup> {
        let size = self.size.map(UVec2::from);
        size.map_or(Ok(()), Setup::check_size)?;
        Ok(Setup { engine: self.engine.as_deref().map(str::parse).transpose().map_err(Error::new)?, size })
    }

    fn options(&self) -> Result<Options> {
        let usual = Options::default();
        Ok(Options {
            renderer: self.renderer.as_deref().map_or(Ok(usual.renderer), str::parse).map_err(Error::new)?,
            palette_size: self.palette_size.map_or(usual.palette_size, |size| size.get().into()),
            tie_seed: self.tie_seed,
            ..usual
        })
    }
}

impl Test {
    pub fn new(case: Case, settings: Settings, reader: Reader) -> Self {
        let start = Instant::now();
        Self { case, settings, reader, stage: None, baseline: None, camera: None, kept_pixels: 0, written: 0, start }
    }

    /// Runs a scene's script and, if there is a play-through, the frames up to its last input.
    pub fn load(&mut self, own: &mut World, scene: &str, options: Table) -> Result {
        let options: SceneOptions = self.reader.read(own, options)?;
        let mut config = Config {
            assets: options.assets.iter().map(|folder| self.folder(folder)).collect::<Result<_>>()?,
            stubs: options.stubs.iter().map(|folder| self.folder(folder)).collect::<Result<_>>()?,
            placeholders: options.placeholders,
            keep_going: options.keep_going,
            readable: vec![self.case.file.project.clone()],
            setup: options.setup()?,
            options: options.options()?,
            ..Config::new(find_scene(own, scene)?)
        };
        config.assets.extend_from_slice(&self.settings.assets);
        config.time_limit = config.time_limit.max(self.settings.time_limit / 4);
        if let Some(name) = &options.replay {
            let path = own.files.find(name)?.ok_or_else(|| Error::new(own.files.missing(name)))?;
            config.inputs = Inputs::load(&path)?;
        }
        let last_input = config.inputs.last_frame();
        let mut session = Box::new(Session::new(config)?);
        let started = session.start();
        (self.stage, self.baseline) = (Some(Stage::Loaded(session)), None);
        started.map_err(scene_failed)?;
        self.step(own, last_input)
    }

    /// Readies the test's own world for a scene that its script is about to make.
    pub fn prepare_build(&mut self, own: &mut World, options: Table) -> Result {
        let options: SceneOptions = self.reader.read(own, options)?;
        if options.replay.is_some()
            || !options.assets.is_empty()
            || !options.stubs.is_empty()
            || options.placeholders
            || options.keep_going
        {
            return Err(Error::new(
                "`assets`, `stubs`, `placeholders`, `keepGoing` and `replay` are options of t:load alone",
            )
            .with_note("here, call cc.FileUtils:getInstance():addSearchPath(\"../res\")"));
        }
        let setup = options.setup()?;
        own.engine = setup.engine.unwrap_or(own.engine);
        if let Some(size) = setup.size {
            own.view = View::new(size);
        }
        let first_frame = own.director.frames();
        self.stage = Some(Stage::Built { frame: Box::default(), options: options.options()?, first_frame });
        self.baseline = None;
        Ok(())
    }

    pub fn show_built(&mut self, own: &mut World, made: &Value) -> Result {
        match *made {
            Value::Node(node) if own.tree.is_alive(node) => {
                scene_for(own, node).and_then(|scene| own.replace_scene(scene))
            }
            _ => Err(Error::new("the function that t:build runs must return a node or a scene")),
        }
    }

    pub fn step(&mut self, own: &mut World, frames: u32) -> Result {
        (0..frames).try_for_each(|_| self.run_frame(own, None))
    }

    /// Presses, moves in a straight line over `frames` frames, and releases. The press and the release take one each.
    pub fn drag(&mut self, own: &mut World, from: [f32; 2], to: [f32; 2], frames: u32) -> Result {
        let moved = |frame| (Phase::Moved, Vec2::from(from).lerp(to.into(), frame as f32 / frames as f32).into());
        let touches = [(Phase::Began, from)].into_iter().chain((1..=frames).map(moved)).chain([(Phase::Ended, to)]);
        self.send(own, touches.map(|(phase, at)| Input::Touch { phase, at }))
    }

    /// Taps the middle of a node.
    pub fn tap(&mut self, own: &mut World, subject: &Subject) -> Result {
        self.check_belongs(subject)?;
        let world = self.look(own)?.world;
        let [node] = subject.nodes(world)?[..] else {
            return Err(Error::new(format!(
                "several nodes are called {}, so it is not clear which to tap",
                subject.name(world)
            )));
        };
        let middle = world.tree[node].placement.size() / 2.0;
        let at = (world.view.to_pixels() * world.tree.to_world(node)).transform_point2(middle).into();
        self.drag(own, at, at, 0)
    }

    pub fn press(&mut self, own: &mut World, code: i32) -> Result {
        self.send(own, [true, false].map(|pressed| Input::Key { code, pressed }))
    }

    pub fn type_text(&mut self, own: &mut World, text: String) -> Result {
        self.send(own, [Input::Text { text }])
    }

    /// The scene as it is now. One that has not run yet draws its first frame.
    pub fn look<'a>(&'a mut self, own: &'a mut World) -> Result<Analysis<'a>> {
        let stage = self.stage()?;
        stage.catch_up(own)?;
        stage.world(own).check_transition()?;
        Ok(Analysis::new(stage.world(own), stage.frame()))
    }

    /// What the test and the scene that it last loaded have printed.
    pub fn output(&self, own: &World) -> Vec<String> {
        let loaded = if let Some(Stage::Loaded(session)) = &self.stage { session.world.log.output() } else { &[] };
        [own.log.output(), loaded].concat()
    }

    pub fn stage(&mut self) -> Result<&mut Stage> {
        self.stage.as_mut().ok_or_else(|| Error::new("there is no scene yet").with_note("call t:load or t:build first"))
    }

    /// A node that the test made means nothing in the world of a scene that it loaded.
    pub fn check_belongs(&self, subject: &Subject) -> Result {
        if matches!((subject, &self.stage), (Subject::Node(_), Some(Stage::Loaded(_)))) {
            return Err(Error::new("this node is not in the loaded scene, whose nodes are given by name"));
        }
        Ok(())
    }

    /// Lua's watchdog cannot stop a loop in Rust.
    pub fn check_time(&self) -> Result {
        if self.start.elapsed() <= self.settings.time_limit {
            return Ok(());
        }
        let seconds = self.settings.time_limit.as_secs_f32();
        Err(Error::new(format!("the test has run for {seconds} s")).with_note("allow more with --time-limit"))
    }

    /// Each input arrives before a frame of its own, once the scene is running.
    fn send(&mut self, own: &mut World, inputs: impl IntoIterator<Item = Input>) -> Result {
        self.stage()?.catch_up(own)?;
        inputs.into_iter().try_for_each(|input| self.run_frame(own, Some(input)))
    }

    fn run_frame(&mut self, own: &mut World, input: Option<Input>) -> Result {
        self.check_time()?;
        self.stage()?.step(own, input)
    }

    /// A folder that is named from the test's own, and that the test may read.
    fn folder(&self, name: &str) -> Result<PathBuf> {
        let file = &self.case.file;
        let path = file.folder().join(name.replace('\\', "/"));
        let folder = dunce::canonicalize(path).map_err(|error| Error::new(format!("{name}: {error}")))?;
        let mut allowed = self.settings.assets.iter().chain([&file.project]).flat_map(dunce::canonicalize);
        if allowed.any(|allowed| folder.starts_with(allowed)) {
            return Ok(folder);
        }
        let folder = folder.display();
        Err(Error::new(format!("{name}: this is outside the test's project; to allow it, pass --assets {folder}")))
    }
}

/// A scene file, or a game's folder.
pub fn find_scene(own: &mut World, name: &str) -> Result<PathBuf> {
    if let Some(file) = own.files.find(name)? {
        return Ok(file);
    }
    let main = own.files.find(&format!("{name}/src/main.lua"))?;
    let game = main.as_deref().and_then(|main| main.ancestors().nth(2)).map(Path::to_owned);
    game.ok_or_else(|| {
        Error::new(own.files.missing(name)).with_note("a scene is a .lua file, or a game's folder with src/main.lua")
    })
}
