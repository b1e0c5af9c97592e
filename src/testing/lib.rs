//! Regression scripts: finds `*_test.lua` files, and runs each `lab.test` in a Lua of its own.
//!
//! `api` binds what a script calls. A `Test` plays a session, and `expect` and `picture` check it.

mod analysis;
mod api;
mod budget;
mod conditions;
mod coverage;
mod expect;
mod junit;
mod options;
mod outline;
mod picture;
mod project;
mod runner;
mod subject;
mod tap;
mod test;

use std::path::PathBuf;
use std::time::Duration;

pub use budget::{Budget, Excess, Peaks};
pub use coverage::{Coverage, check_in_frame};
pub use junit::junit;
pub use project::{Case, TestFile, find};
pub use runner::{Broken, Outcome, run_all};

#[derive(Clone, Debug)]
pub struct Settings {
    /// Writes snapshots in place of comparing with them.
    pub update: bool,
    /// More places for files and modules, for the tests and for every scene that they load.
    pub assets: Vec<PathBuf>,
    /// Where the pictures of failures go, if not to `failures/` beside the test.
    pub failures: Option<PathBuf>,
    /// How long one test may take.
    pub time_limit: Duration,
}

impl Settings {
    pub const DEFAULT_SECONDS: u64 = 20;
}

impl Default for Settings {
    fn default() -> Self {
        let time_limit = Duration::from_secs(Self::DEFAULT_SECONDS);
        Self { update: false, assets: Vec::new(), failures: None, time_limit }
    }
}

batchlab_lang::messages!("failures");
