//! What plays of the game as it is written have shown: which art is drawn side by side, and which lines draw it.

mod blending;
mod classify;
mod skeletons;
mod watcher;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use batchlab_base::source::StackId;
use batchlab_scene::World;

pub use self::watcher::Watcher;
use crate::art::{Art, Sighting};
use crate::game::Place;

/// How a node would come to draw from a sheet, or to cost less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    /// As it is, or with its picture moved.
    Picture,
    Additive,
    Layer,
    Shapes,
    Bar,
    Text,
    Scissor,
}

/// The nodes of one class from one stack, or the images that one line loads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Maker {
    pub way: Way,
    /// Of the node that the script made, which may have the drawn one as a part. Empty for a line that loads.
    pub class: &'static str,
    pub stack: Vec<Place>,
}

#[derive(Default)]
pub struct Made {
    pub art: BTreeSet<Art>,
    /// Whether a play that counts draws it.
    pub counts: bool,
    /// For a clip: the stacks of the DrawNodes in its stencil.
    pub stencils: BTreeSet<Vec<Place>>,
    /// Why some of its nodes rule the way out.
    pub obstacle: Option<&'static str>,
}

#[derive(Default)]
pub struct Survey {
    pub art: BTreeMap<Art, Sighting>,
    pub makers: BTreeMap<Maker, Made>,
    /// The draw calls that two pieces of art would save on one sheet: at each play's peak, and on average.
    pub links: BTreeMap<(Art, Art), f32>,
    /// The same, before it is chosen how pictures blend.
    joints: BTreeMap<(Art, Art, Joint), f32>,
    /// Makers that share a draw call, which would split if only one of them moved.
    pub batched: BTreeSet<(Maker, Maker)>,
    pub files_read: BTreeSet<PathBuf>,
}

/// How two neighbours blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Joint {
    Usual,
    /// Both in the same other way.
    Unusual,
    /// The first is a picture with the usual blending, and the second blends by `SRC_ALPHA`.
    IfStraight,
}

/// Innermost first.
pub fn places(world: &World, stack: StackId) -> Vec<Place> {
    world.sources.lines(stack).iter().map(Place::from).collect()
}
