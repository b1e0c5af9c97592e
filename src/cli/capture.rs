use batchlab_base::error::Result;

use crate::{Verdict, output};

const SCRIPT: &str = include_str!("../../scripts/capture/capture.lua");

/// Print the Lua module that saves a real game's running scene as a scene file
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  batchlab capture > my-game/src/capture.lua
  print(require(\"capture\").save())          in the game, once the screen is drawn
  batchlab explain capture-1234.lua --assets my-game")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        output::print(SCRIPT).map(|()| Verdict::Passed)
    }
}
