//! The screens that the window can go to.

use std::path::PathBuf;

use batchlab_base::error::Result;
use batchlab_puzzle::{Level, Store};
use batchlab_session::Config;

use crate::audit::AuditView;

/// What the window shows.
pub enum Start {
    Gallery,
    Scene(Box<SceneStart>),
    Puzzle(Choice),
    /// The campaign's map, and its ending, for the player whose files these are.
    Map(Result<Store>),
    Ending(Result<Store>),
    Audit(Box<AuditView>),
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
    /// The config's scene may also be the file in which an audit keeps its results.
    pub fn of_file(config: Config) -> Result<Self> {
        match config.scene.ends_with(AuditView::FILE_NAME) {
            true => AuditView::load(&config).map(|view| Self::Audit(Box::new(view))),
            false => Ok(Self::scene(config)),
        }
    }

    /// For what the user has picked or dropped. A file that is no audit opens as a scene, where its error can be shown.
    pub(crate) fn of_path(path: impl Into<PathBuf>) -> Self {
        let config = Config::new(path);
        Self::of_file(config.clone()).unwrap_or_else(|_| Self::scene(config))
    }

    pub fn scene(config: Config) -> Self {
        Self::Scene(Box::new(SceneStart { config, frame: 1, record: None }))
    }
}

/// Which level to play, and where the player's files are.
pub struct Choice {
    pub level: Box<Level>,
    pub store: Result<Store>,
}
