//! One run of a scene, frame by frame. Every command, the window and the tests go through here.

mod engine;
mod game;
mod inputs;
mod layout_file;
mod load_options;
mod snapshot;
mod span;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use batchlab_api::API;
use batchlab_assets::{Files, SharedImages};
use batchlab_base::error::{Error, Result};
use batchlab_batch::{Frame, Options, SharedFrame};
use batchlab_profile::Release;
use batchlab_scene::{NodeId, Platform, SCENE, Setup, Value, World};
use batchlab_script::{Script, StopHandle};
use batchlab_snapshot::Output;

pub use self::game::main_script;
pub use self::inputs::{Inputs, MAX_FRAMES, Replay};
use self::layout_file::bring_into_frame;
pub use self::layout_file::is_layout_file;
pub use self::span::Span;
use crate::game::Entry;

/// All that decides what a run's frames are.
#[derive(Clone, Debug)]
pub struct Config {
    /// A Lua file, a game's folder, or a layout, skeleton or map.
    pub scene: PathBuf,
    /// The file that a game's folder starts with, from that folder, in place of the one that config.json names.
    pub entry: Option<PathBuf>,
    pub platform: Platform,
    /// The key of a game's encrypted scripts.
    pub xxtea_key: Option<String>,
    /// More places for files and modules, after the scene's own folder.
    pub assets: Vec<PathBuf>,
    /// Folders of modules that `require` takes in place of any others.
    pub stubs: Vec<PathBuf>,
    /// Whether a kind of node, a native module or a global that batchlab lacks gets a stand-in.
    pub placeholders: bool,
    /// Whether a Lua error ends only the callback that it is in, as in the engine.
    pub keep_going: bool,
    /// Folders that may be read but are not searched.
    pub readable: Vec<PathBuf>,
    /// What is set here overrides what the scene asks for.
    pub setup: Setup,
    /// The release that the user named, of which `setup` has the nearest engine.
    pub release: Option<Release>,
    /// Its engine is replaced by the one that `setup` or the scene chooses.
    pub options: Options,
    pub inputs: Inputs,
    /// Files that are read in place of those on disk, as a patch would leave them.
    pub overlay: BTreeMap<PathBuf, Arc<[u8]>>,
    /// How long the script may take to load, or to run one frame.
    pub time_limit: Duration,
    /// Spares the runs that have it from decoding an image again. It changes no frame.
    pub shared_images: Option<Arc<SharedImages>>,
}

impl Config {
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

    pub fn new(scene: impl Into<PathBuf>) -> Self {
        Self {
            scene: scene.into(),
            entry: None,
            platform: Platform::default(),
            xxtea_key: None,
            assets: Vec::new(),
            stubs: Vec::new(),
            placeholders: false,
            keep_going: false,
            readable: Vec::new(),
            setup: Setup::default(),
            release: None,
            options: Options::default(),
            inputs: Inputs::default(),
            overlay: BTreeMap::new(),
            time_limit: Self::DEFAULT_TIME_LIMIT,
            shared_images: None,
        }
    }

    /// For starting a scene many times. The clones of the result share their images.
    pub fn sharing_images(&self) -> Self {
        Self { shared_images: Some(self.shared_images.clone().unwrap_or_default()), ..self.clone() }
    }
}

pub struct Session {
    pub world: World,
    /// Its options and inputs can be changed between frames.
    pub config: Config,
    /// `None` if the scene was made by a script that is running already, under a time limit of its own.
    script: Option<Script>,
    entry: PathBuf,
    /// The script that loads the entry, if that is a layout file.
    loader: Option<PathBuf>,
    frame: SharedFrame,
    /// As of the last snapshot.
    output: RefCell<Output>,
}

impl Session {
    /// Runs the scene's script. No frame has been drawn yet.
    pub fn load(config: Config) -> Result<Self> {
        let mut session = Self::new(config)?;
        session.start()?;
        Ok(session)
    }

    /// Prepares a run without starting it. If [`Self::start`] then fails, the world still tells what was printed and
    /// read.
    pub fn new(config: Config) -> Result<Self> {
        let entry = Entry::locate(&config.scene, config.entry.as_deref())?;
        let is_in_game = entry.is_game || entry.layout.is_some();
        let found = is_in_game.then(|| engine::find(game::project_of(&entry.folder))).flatten();
        let readable = Vec::from_iter(config.readable.iter().cloned().chain(game::shader_sources(&entry.folder)));
        let roots: Vec<PathBuf> = entry.roots().into_iter().chain(config.assets.iter().cloned()).collect();
        let mut files = Files::new(&roots, &readable)?.with_stubs(&config.stubs)?;
        files.overlay.clone_from(&config.overlay);
        files.xxtea_key.clone_from(&config.xxtea_key);
        let window = if entry.is_game { game::prepare(&mut files, &entry.script)? } else { None };
        let loader = entry.layout.map(|layout| layout.prepare(&mut files));
        let mut world = World::new(files, Setup { size: config.setup.size.or(window), ..config.setup });
        world.home_engine = found.map(|(release, _)| release.nearest());
        world.engine = config.setup.engine.or(world.home_engine).unwrap_or_default();
        (world.log.asked_release, world.log.found_release) = (config.release, found);
        world.platform = config.platform;
        world.cache.shared_images.clone_from(&config.shared_images);
        world.log.placeholders = config.placeholders.then(Default::default);
        world.log.skipped_errors = config.keep_going.then(Default::default);
        let script = if entry.is_game { Script::for_game } else { Script::new }(&mut world, &API, config.time_limit)?;
        Ok(Self {
            world,
            config,
            script: Some(script),
            entry: entry.script,
            loader,
            frame: SharedFrame::default(),
            output: RefCell::default(),
        })
    }

    /// A run with no script of its own, for a script that makes a scene and then plays it. That script swaps its world
    /// with this one for as long as it uses the session.
    pub fn without_script(config: Config) -> Self {
        let world = World::new(Files::default(), config.setup);
        Self {
            world,
            entry: config.scene.clone(),
            config,
            script: None,
            loader: None,
            frame: SharedFrame::default(),
            output: RefCell::default(),
        }
    }

    pub fn start(&mut self) -> Result {
        let Self { world, script: Some(script), entry, loader, config, .. } = self else { return Ok(()) };
        let name = world.files.short_name(entry);
        if let Some(globals) = world.files.find_stub("globals.lua")? {
            script.watch(|| script.run_file(world, &globals))?;
        }
        let made = script.watch(|| script.run_file(world, loader.as_ref().unwrap_or(entry)))?;
        if let (Some(_), &Value::Node(root)) = (loader, &made) {
            bring_into_frame(world, root, config.setup);
        }
        match made {
            Value::Node(node) if !world.tree.is_alive(node) => {
                Err(Error::new(format!("{name} returned a node that has been released")))
            }
            Value::Node(_) if world.director.has_scene() => Ok(()),
            Value::Node(node) => scene_for(world, node).and_then(|scene| world.run_with_scene(scene)),
            _ if world.director.has_scene() || world.is_animated() => Ok(()),
            _ => {
                let error = Error::new(format!("{name} neither returned a node nor started a scene"));
                let error = error.with_note(
                    "end the file with `return scene`, or call cc.Director:getInstance():runWithScene(scene)",
                );
                Err(world.log.missing_files().fold(error, Error::with_note))
            }
        }
    }

    /// For another thread to stop the script with.
    pub fn stop_handle(&self) -> StopHandle {
        self.script.as_ref().map(Script::stop_handle).unwrap_or_default()
    }

    /// The script that the run starts with.
    pub fn entry(&self) -> &Path {
        &self.entry
    }

    /// The scene's file, as reports name it.
    pub fn name(&self) -> String {
        self.world.files.short_name(&self.entry)
    }

    /// How many frames have run.
    pub fn frame_number(&self) -> u32 {
        self.world.director.frames()
    }

    /// The frame that was last drawn.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// As [`Self::frame`], to keep while the run goes on. It is not copied.
    pub fn share_frame(&self) -> Arc<Frame> {
        self.frame.share()
    }

    /// Runs one frame without drawing it.
    pub fn advance(&mut self) -> Result {
        let inputs = self.config.inputs.0.get(&(self.frame_number() + 1)).map_or(&[][..], Vec::as_slice);
        watch(self.script.as_ref(), || self.world.advance(inputs))
    }

    /// Draws the world as it is now, edits included. No time passes.
    pub fn draw(&mut self) -> Result<&Frame> {
        let options = Options { engine: self.world.engine, ..self.config.options };
        watch(self.script.as_ref(), || self.world.draw(&mut self.frame, options))?;
        Ok(&self.frame)
    }

    /// Runs and draws one frame.
    pub fn step(&mut self) -> Result<&Frame> {
        self.advance()?;
        self.draw()
    }

    /// Runs on to a frame, counted from 1, and draws only that one.
    pub fn run_to(&mut self, frame: u32) -> Result<&Frame> {
        while self.frame_number() < frame {
            self.advance()?;
        }
        self.draw()
    }
}

fn watch<T>(script: Option<&Script>, work: impl FnOnce() -> T) -> T {
    match script {
        Some(script) => script.watch(work),
        None => work(),
    }
}

/// The node if it is a scene, and otherwise a new scene that holds it.
pub fn scene_for(world: &mut World, node: NodeId) -> Result<NodeId> {
    if world.tree[node].class.is(&SCENE) {
        return Ok(node);
    }
    let scene = world.create_scene(&SCENE)?;
    world.add_child(scene, node, 0).map_err(|error| world.blame(node, error))?;
    Ok(scene)
}
