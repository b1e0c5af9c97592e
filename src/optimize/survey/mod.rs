//! What the unpatched game draws: which art is drawn one after the other, and by which lines.

mod blending;
mod classify;
mod skeletons;
mod watcher;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use batchlab_base::source::StackId;
use batchlab_scene::World;

pub use self::watcher::Watcher;
use crate::art::{Art, ArtUsage};
use crate::game::Place;

/// How a node can be changed to draw from a sheet, or to cost less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Conversion {
    /// The node stays as it is, and only its picture moves.
    Picture,
    Additive,
    Layer,
    Shapes,
    Bar,
    Text,
    Scissor,
}

/// A place in the code that a fix would edit. It makes nodes of one class from one call stack, or loads images.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Maker {
    pub conversion: Conversion,
    /// The class that the script created. The drawn node may be one of its inner nodes. Empty for a line that loads
    /// images.
    pub class: &'static str,
    pub stack: Vec<Place>,
}

/// What is known of one [`Maker`]'s nodes.
#[derive(Default)]
pub struct MadeNodes {
    pub art: BTreeSet<Art>,
    /// Whether any of them is drawn in a play that is being optimized.
    pub counts: bool,
    /// For a clip: the stacks of the DrawNodes in its stencil.
    pub stencils: BTreeSet<Vec<Place>>,
    /// Why the conversion is unsafe for at least one of them.
    pub obstacle: Option<&'static str>,
}

#[derive(Default)]
pub struct Survey {
    pub art: BTreeMap<Art, ArtUsage>,
    pub makers: BTreeMap<Maker, MadeNodes>,
    /// For two pieces of art, the draw calls that one sheet would save: the sum of those at each play's peak and on
    /// average.
    pub links: BTreeMap<(Art, Art), f32>,
    /// Like `links`, but by how the two blend. `choose_blending` turns these into `links`.
    links_by_blend: BTreeMap<(Art, Art, BlendPair), f32>,
    /// Makers that share a draw call, which would split if only one of them moved.
    pub batched: BTreeSet<(Maker, Maker)>,
    pub files_read: BTreeSet<PathBuf>,
}

/// How two neighbours blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum BlendPair {
    Usual,
    /// Both have the same blend function, which is not the usual one.
    Unusual,
    /// The first is a picture with the usual blending, and the second blends by `SRC_ALPHA`.
    IfStraight,
}

/// A stack's lines, innermost first.
pub fn places(world: &World, stack: StackId) -> Vec<Place> {
    world.sources.lines(stack).iter().map(Place::from).collect()
}
