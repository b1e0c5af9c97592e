//! The screens that the window can go to.

use std::path::PathBuf;

use batchlab_base::error::Result;
use batchlab_puzzle::{Level, Store};
use batchlab_session::Config;

/// What the window shows.
pub enum Start {
    Gallery,
    Scene(Box<SceneStart>),
    Puzzle(Choice),
}

/// A scene to inspect.
pub struct SceneStart {
    pub config: Config,
    /// Past the first, the scene opens paused there.
    pub frame: u32,
    /// Where to keep the input of the play-through.
    pub record: Option<PathBuf>,
}

impl Start {
    pub fn scene(config: Config) -> Self {
        Self::Scene(Box::new(SceneStart { config, frame: 1, record: None }))
    }
}

/// Which level to play, and where the player's files are.
pub struct Choice {
    pub level: Box<Level>,
    pub store: Result<Store>,
}
