//! Scenes written in place, and ways to look at them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use batchlab_assets::Image;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::uvec2;
use batchlab_gl::{Camera, PaintOptions};
use batchlab_report::Report;
use batchlab_session::{Config, Session};
use tempfile::TempDir;

/// The folder with `kit.lua`, `red.png` and the rest of what the recorded scenes use.
pub fn assets() -> PathBuf {
    repository().join("tests/recordings/assets")
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A temporary folder with a `scene.lua`, run at 480x320 with the recordings' assets.
pub struct Project {
    pub folder: TempDir,
    pub config: Config,
}

impl Project {
    /// The code is the whole file.
    pub fn new(code: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = Config { assets: vec![assets()], ..Config::new(folder.path().join("scene.lua")) };
        config.setup.size = Some(uvec2(480, 320));
        // Tests run unoptimised, and side by side.
        config.time_limit = Duration::from_secs(120);
        Self { folder, config }.with("scene.lua", code)
    }

    /// The code has the locals `kit` and `scene`, and the scene is returned for it. Its lines keep their numbers.
    pub fn scene(code: &str) -> Self {
        Self::new(format!("local kit, scene = require('kit'), cc.Scene:create(); {code}\nreturn scene"))
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn with_assets_of(mut self, other: &Self) -> Self {
        self.config.assets.push(other.path(""));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn try_run(&self, frame: u32) -> Result<Session> {
        let mut session = Session::load(self.config.clone())?;
        session.run_to(frame)?;
        Ok(session)
    }

    #[track_caller]
    pub fn run(&self, frame: u32) -> Session {
        self.try_run(frame).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn report(&self, frame: u32) -> Report {
        Report::new(&self.run(frame))
    }

    /// The lines printed up to a frame.
    #[track_caller]
    pub fn output(&self, frame: u32) -> Vec<String> {
        self.run(frame).world.log.output().to_vec()
    }

    /// For each draw call, its nodes' names, or classes where they have none, with spaces between.
    #[track_caller]
    pub fn draws(&self, frame: u32) -> Vec<String> {
        let names = |draw: &batchlab_report::DrawReport| {
            draw.nodes.iter().map(|node| node.label()).collect::<Vec<_>>().join(" ")
        };
        self.report(frame).draws.iter().map(names).collect()
    }

    #[track_caller]
    pub fn picture(&self, frame: u32) -> Image {
        picture(&self.run(frame))
    }

    /// The error that stops the scene by a frame.
    #[track_caller]
    pub fn error(&self, frame: u32) -> Error {
        self.try_run(frame).err().expect("the scene should have failed")
    }
}

/// The same cases on every run. As a macro, it keeps proptest out of a build that has no tests.
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {
        proptest::test_runner::Config {
            cases: $cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        }
    };
}

pub fn picture(session: &Session) -> Image {
    let options = PaintOptions { brightness: session.world.brightness, ..PaintOptions::default() };
    Camera::new().unwrap().capture(session.frame(), &options).unwrap()
}

/// The colour at a place measured from the bottom left, as a scene measures.
pub fn pixel(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = image.pixels[((image.size.y - 1 - y) * image.size.x + x) as usize];
    [red, green, blue]
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}
