//! One running test: its scene, and the input that it gives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_gl::Camera;
use batchlab_scene::events::{Input, Phase, Topic};
use batchlab_scene::{Value, View, World};
use batchlab_session::{Config, Inputs, Session, Span, scene_for};

use crate::analysis::Analysis;
use crate::options::SceneOptions;
use crate::outline::Outline;
use crate::subject::Subject;
use crate::{Case, Coverage, Peaks, Settings, check_in_frame};

pub struct Test {
    pub case: Case,
    pub settings: Settings,
    pub coverage: Coverage,
    scene: Option<Scene>,
    /// Made when the first picture is asked for, so that other tests need no GL.
    pub camera: Option<Camera>,
    pub kept_pixels: usize,
    pub written: usize,
    /// The files that were read by scenes which have ended.
    pub read: BTreeSet<PathBuf>,
    start: Instant,
}

/// The scene that a test looks at.
pub struct Scene {
    pub session: Session,
    /// Whether it comes from `t:build`, and so lives in the test's own world. The session borrows that world during
    /// each call on `t`.
    pub is_built: bool,
    /// How many frames its world had run before it.
    pub earlier_frames: u32,
    /// Every frame that it has run.
    pub span: Span,
    /// The peak costs of a built scene. A loaded scene is measured by running it again, if a budget asks.
    pub peaks: Option<Peaks>,
    /// The last frame whose count was as expected. A failure lists the breaks that are new since then.
    pub baseline: Option<(u32, Outline)>,
}

impl Scene {
    /// How many frames it has run.
    pub fn frame_number(&self) -> u32 {
        self.session.frame_number() - self.earlier_frames
    }
}

impl Test {
    pub fn new(case: Case, settings: Settings) -> Self {
        let (coverage, read, start) = (Coverage::default(), BTreeSet::new(), Instant::now());
        Self { case, settings, coverage, scene: None, camera: None, kept_pixels: 0, written: 0, read, start }
    }

    /// Runs a scene's script and, if there is a play-through, the frames up to its last input.
    pub fn load(&mut self, own: &mut World, scene: &str, options: SceneOptions) -> Result {
        let mut config = Config {
            assets: options.assets.iter().map(|folder| self.folder(folder)).collect::<Result<_>>()?,
            stubs: options.stubs.iter().map(|folder| self.folder(folder)).collect::<Result<_>>()?,
            entry: options.entry.clone(),
            platform: options.platform()?,
            xxtea_key: options.xxtea_key.clone(),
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
        let mut session = Session::new(config)?;
        let started = session.start();
        self.replace_scene(session, None, options);
        started.map_err(scene_failed)?;
        self.step(last_input)
    }

    /// Readies the test's own world for a scene that its script is about to make.
    pub fn prepare_build(&mut self, own: &mut World, options: SceneOptions) -> Result {
        if options.replay.is_some()
            || !options.assets.is_empty()
            || !options.stubs.is_empty()
            || options.entry.is_some()
            || options.xxtea_key.is_some()
            || options.placeholders
            || options.keep_going
        {
            return Err(Error::new(
                "`assets`, `stubs`, `entry`, `xxteaKey`, `placeholders`, `keepGoing` and `replay` are options of t:load alone",
            )
            .with_note("here, call cc.FileUtils:getInstance():addSearchPath(\"../res\")"));
        }
        let setup = options.setup()?;
        own.platform = options.platform()?;
        own.engine = setup.engine.unwrap_or(own.engine);
        if let Some(size) = setup.size {
            own.view = View::new(size);
        }
        let config = Config {
            assets: self.settings.assets.clone(),
            readable: vec![self.case.file.project.clone()],
            options: options.options()?,
            ..Config::new(&self.case.file.path)
        };
        self.replace_scene(Session::without_script(config), Some(own.director.frames()), options);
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

    /// Gives the test's world to the session of a scene that was built in it, or takes it back.
    pub fn swap_world(&mut self, own: &mut World) {
        if let Some(scene) = self.scene.as_mut().filter(|scene| scene.is_built) {
            std::mem::swap(own, &mut scene.session.world);
        }
    }

    pub fn step(&mut self, frames: u32) -> Result {
        (0..frames).try_for_each(|_| self.run_frame(None).map(drop))
    }

    /// Presses, moves in a straight line over `frames` frames, and releases. The press and the release take one each.
    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2], frames: u32) -> Result {
        self.catch_up()?;
        check_in_frame(from, self.scene()?.session.world.view.frame_size())?;
        let moved = |frame| (Phase::Moved, Vec2::from(from).lerp(to.into(), frame as f32 / frames as f32).into());
        let touches = [(Phase::Began, from)].into_iter().chain((1..=frames).map(moved)).chain([(Phase::Ended, to)]);
        self.send(touches.map(|(phase, at)| Input::Touch { phase, at }))
    }

    pub fn press(&mut self, code: i32) -> Result {
        self.check_listens(&Topic::Keyboard, "nothing in the scene listens to keys")?;
        self.send([true, false].map(|pressed| Input::Key { code, pressed }))
    }

    pub fn type_text(&mut self, text: String) -> Result {
        self.check_listens(&Topic::Text, "no text field has the focus; tap one first")?;
        self.send([Input::Text { text }])
    }

    /// The scene as it is now.
    pub fn current(&mut self) -> Result<&Session> {
        self.catch_up()?;
        self.check_art()?;
        Ok(&self.scene()?.session)
    }

    pub fn look(&mut self) -> Result<Analysis<'_>> {
        self.current().map(Analysis::new)
    }

    /// What the test and the scene that it last loaded have printed.
    pub fn output(&self, own: &World) -> Vec<String> {
        let loaded = self.scene.as_ref().map_or(&[][..], |scene| scene.session.world.log.output());
        [own.log.output(), loaded].concat()
    }

    /// The files that its scenes have read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let current = self.scene.iter().flat_map(|scene| scene.session.world.files.consulted());
        self.read.iter().map(PathBuf::as_path).chain(current)
    }

    pub fn scene(&mut self) -> Result<&mut Scene> {
        self.scene.as_mut().ok_or_else(|| Error::new("there is no scene yet").with_note("call t:load or t:build first"))
    }

    pub fn check_art(&self) -> Result {
        self.coverage.check_art(self.scene.iter().flat_map(|scene| scene.session.world.log.missing_files()))
    }

    /// Refuses a node that the test made, if the current scene is a loaded one with its own world.
    pub fn check_belongs(&self, subject: &Subject) -> Result {
        if matches!((subject, &self.scene), (Subject::Node(_), Some(Scene { is_built: false, .. }))) {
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

    /// Sends each input before a frame of its own. The scene's first frame runs before any.
    pub fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result {
        self.catch_up()?;
        inputs.into_iter().try_for_each(|input| self.run_frame(Some(input)).map(drop))
    }

    /// Gives the frame's draw calls.
    pub fn run_frame(&mut self, input: Option<Input>) -> Result<u32> {
        self.check_time()?;
        let Scene { session, span, peaks, is_built, earlier_frames, .. } = self.scene()?;
        let next = session.frame_number() + 1;
        input.into_iter().for_each(|input| session.config.inputs.add(next, input));
        let count = session.step_in(span).map_err(|error| if *is_built { error } else { scene_failed(error) })?;
        if let Some(peaks) = peaks {
            peaks.measure(session, next - *earlier_frames);
        }
        Ok(count)
    }

    /// Runs the first frame, or draws what the test has edited since the last.
    pub fn catch_up(&mut self) -> Result {
        let scene = self.scene()?;
        match scene.frame_number() {
            0 => self.step(1),
            _ if scene.is_built => scene.session.draw().map(drop),
            _ => Ok(()),
        }
    }

    fn check_listens(&mut self, topic: &Topic, fault: &str) -> Result {
        self.catch_up()?;
        if self.scene()?.session.world.events.has_listeners(topic) { Ok(()) } else { Err(Error::new(fault)) }
    }

    fn replace_scene(&mut self, session: Session, built_after: Option<u32>, options: SceneOptions) {
        self.read.extend(self.scene.iter().flat_map(|old| old.session.world.files.consulted()).map(Path::to_owned));
        self.coverage.allow_missing.extend(options.allow_missing);
        let (is_built, earlier_frames) = (built_after.is_some(), built_after.unwrap_or_default());
        let (span, peaks) = (Span::default(), is_built.then(Peaks::of_all));
        self.scene = Some(Scene { session, is_built, earlier_frames, span, peaks, baseline: None });
    }

    /// Resolves a folder relative to the test's own, and checks that the test may read it.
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
    own.files.list(name).map(|(folder, _)| folder).ok_or_else(|| {
        Error::new(own.files.missing(name)).with_note("a scene is a .lua file, or a game's folder with src/main.lua")
    })
}

/// Moves the scene's line into the message, so that the error's own location can be the test's line.
pub fn scene_failed(error: Error) -> Error {
    let mut outer = Error::new(match error.trace.first() {
        Some(line) => format!("the scene failed at {line}: {}", error.message),
        None => format!("the scene failed: {}", error.message),
    });
    outer.notes.extend(error.trace.first().map(|line| format!("{line}: {}", line.text().trim())));
    outer.notes.extend(error.notes.iter().cloned());
    outer
}
