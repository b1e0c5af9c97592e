//! Writes a patch to a game's own scripts and art that saves draw calls, and checks it before it is offered.
//!
//! `survey` records what the game draws, and `game` reads its scripts. Three modules then propose fixes: `sheets` moves
//! art, `fixes` changes how nodes are made, and `order` sets global Z inside a scope. `search` keeps the fixes that
//! save draw calls and pass every `trial`. `outcome` writes them.

mod art;
mod assemble;
mod bound;
mod describe;
mod fix;
mod fixes;
mod game;
mod helper;
mod order;
mod outcome;
mod play;
mod regression;
mod remains;
mod search;
mod sheets;
mod survey;
mod trial;
mod workers;

use batchlab_base::error::{Error, Result};
pub use batchlab_report::advice::Kind as Allow;

pub use self::outcome::Outcome;
pub use self::play::Play;
use self::search::Search;
pub use self::workers::Progress;
use self::workers::Workers;

/// Ten minutes of play.
pub const MAX_FRAMES: u32 = 36_000;

#[derive(Clone, Debug)]
pub struct Request {
    /// The plays to optimize. All must be of the same scene.
    pub plays: Vec<Play>,
    pub allow: Allow,
    /// Which advice to take, numbered as in a run that takes all of it. Empty means all.
    pub only: Vec<usize>,
}

/// To be called on a thread that can run scenes.
pub fn optimize(request: &Request, progress: Progress) -> Result<Outcome> {
    if request.plays.is_empty() {
        return Err(Error::new("there is no play to optimize"));
    }
    if request.plays.iter().any(|play| play.frames.is_empty() || *play.frames.end() > MAX_FRAMES) {
        return Err(Error::new(format!("a fix is made for frames from 1 to {MAX_FRAMES}"))
            .with_note("choose fewer with --frames"));
    }
    let mut search = Search::start(&request.plays, request.allow, Workers::new(progress))?;
    if request.allow >= Allow::Assets {
        search.add_asset_fixes()?;
    }
    search.add_scopes()?;
    if !request.only.is_empty() {
        search.keep_only(&request.only)?;
    }
    Outcome::of(search)
}

batchlab_lang::messages!("optimize");
