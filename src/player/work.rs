//! Measures a play by the work done, and not by the clock. So a budget ends at the same move on every machine.

use batchlab_assets::TextureId;
use batchlab_scene::World;
use rustc_hash::FxHashSet;

/// About a nanosecond of one core, in a release build.
pub type Work = u64;

pub const SECOND: Work = 1_000_000_000;

/// What each thing costs.
const START: Work = 15_000_000;
const FILE: Work = 60_000;
const PIXEL: Work = 8;
const NEW_NODE: Work = 6_000;
const FRAME: Work = 4_000;
const NODE_IN_FRAME: Work = 15;
const COMMAND: Work = 80;
const NODE_LOOKED_AT: Work = 400;
const MOVE_LISTED: Work = 200;

/// The work of one run.
pub struct Meter {
    pub spent: Work,
    files: usize,
    textures: FxHashSet<TextureId>,
}

impl Meter {
    pub fn new() -> Self {
        Self { spent: START, files: 0, textures: FxHashSet::default() }
    }

    pub fn add_frame(&mut self, world: &World, commands: usize) {
        self.spent += FRAME + NODE_IN_FRAME * world.tree.count() as Work + COMMAND * commands as Work;
        self.spent += NEW_NODE * world.newborn().len() as Work;
    }

    pub fn add_look(&mut self, nodes: usize, moves: usize) {
        self.spent += NODE_LOOKED_AT * nodes as Work + MOVE_LISTED * moves as Work;
    }

    /// Counts the files and textures that were loaded since the last call.
    pub fn add_loads(&mut self, world: &World) {
        let files = world.files.consulted().count();
        self.spent += FILE * files.saturating_sub(std::mem::replace(&mut self.files, files)) as Work;
        let fresh = world.cache.textures().filter(|(_, texture)| self.textures.insert(texture.id));
        self.spent += fresh.map(|(_, texture)| PIXEL * Work::from(texture.size.element_product())).sum::<Work>();
    }
}
