//! A finished frame: the one list of batches that feeds GL, the reports and everything else.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use batchlab_profile::Engine;

use crate::{Batch, Clear, Command, Depth, DisplayList, Geometry, Owner, Program, ProgramId, Quad, Span};

/// How batches reach GL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Renderer {
    /// The engine's way: vertices are uploaded, and a batch is one draw.
    #[default]
    Stream,
    /// Static unit squares, placed by uniform arrays.
    Palette,
}

impl fmt::Display for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Stream { "stream" } else { "palette" })
    }
}

impl FromStr for Renderer {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = [Self::Stream, Self::Palette].into_iter().find(|renderer| renderer.to_string() == name);
        known.ok_or_else(|| format!("there is no renderer \"{name}\"; choose stream or palette"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub engine: Engine,
    pub renderer: Renderer,
    /// Slots per draw under the palette renderer. At least 1.
    pub palette_size: u32,
    /// Where the engine leaves global Z ties undefined, shuffles them by this seed.
    pub tie_seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::default(), renderer: Renderer::default(), palette_size: 32, tie_seed: None }
    }
}

/// How one batch reaches GL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Its vertices are uploaded. The palette renderer too takes this way for what fits no slots.
    Vertices,
    /// Its quads fill palette slots.
    Squares,
    /// Its quads and its meshes' bones fill palette slots.
    Skinned,
    /// Its vertices are uploaded with their depths and dark colours.
    Projected,
    /// Its vertices go to a script's own shader.
    Custom(ProgramId),
}

/// How a frame differs from the one before, so that a reader can keep what it derived.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Changes {
    #[default]
    All,
    /// Since revision `since`, only the positions, texels, colours and bones of these commands have changed.
    Geometry { since: u64, commands: Vec<Span> },
}

#[derive(Clone, Default)]
pub struct Frame {
    pub list: DisplayList,
    pub options: Options,
    /// Indices of `list.commands`, in the order in which they run.
    pub order: Vec<u32>,
    pub batches: Vec<Batch>,
    /// In draw order.
    pub clears: Vec<Clear>,
    /// Frames of one revision are equal, even if they come from different scenes.
    pub revision: u64,
    /// The revision at which the commands and batches last changed.
    pub layout_revision: u64,
    pub changes: Changes,
}

impl Frame {
    /// The batch's commands, in draw order.
    #[inline]
    pub fn members(&self, batch: &Batch) -> impl DoubleEndedIterator<Item = &Command> + use<'_> {
        self.order[batch.members.range()].iter().map(|&index| &self.list.commands[index as usize])
    }

    /// The nodes of a batch in draw order, each once.
    pub fn owners(&self, batch: &Batch) -> impl Iterator<Item = Owner> + use<'_> {
        let mut previous = None;
        self.members(batch).map(|command| command.owner).filter(move |&owner| previous.replace(owner) != Some(owner))
    }

    /// The last node drawn before a batch, and the batch's first.
    pub fn neighbours(&self, batch: usize) -> (Option<Owner>, Option<Owner>) {
        let members = |batch: usize| self.members(&self.batches[batch]).map(|command| command.owner);
        (batch.checked_sub(1).and_then(|before| members(before).next_back()), members(batch).next())
    }

    /// The quads that the batch draws, in draw order, as a range of `list.quads` for each member.
    #[inline]
    pub fn quad_ranges(&self, batch: &Batch) -> impl Iterator<Item = Range<usize>> + use<'_> {
        let Span { start: mut skip, len: mut left } = batch.quads.unwrap_or_default();
        self.members(batch).filter_map(move |command| {
            let Geometry::Quads(all) = command.draw()?.geometry else { return None };
            let part = Span { start: all.start + skip, len: left.min(all.len - skip) };
            (skip, left) = (0, left - part.len);
            Some(part.range())
        })
    }

    /// The batch's quads as one span of `list.quads`, if they lie there in draw order.
    pub fn quads_in_one_piece(&self, batch: &Batch) -> Option<Span> {
        let len = batch.quads.filter(|_| batch.is_one_piece)?.len;
        Some(Span { start: self.quad_ranges(batch).next()?.start as u32, len })
    }

    /// The quads that the batch draws, in draw order.
    #[inline]
    pub fn quads(&self, batch: &Batch) -> impl Iterator<Item = &Quad> + use<'_> {
        self.quad_ranges(batch).flat_map(|range| &self.list.quads[range])
    }

    #[inline]
    pub fn route(&self, batch: &Batch) -> Route {
        match (batch.material.program, self.options.renderer, batch.quads) {
            (Program::Custom(id), ..) => Route::Custom(id),
            (Program::TwoColor, ..) => Route::Projected,
            _ if self.has_depth(batch) => Route::Projected,
            (_, Renderer::Stream, _) => Route::Vertices,
            (_, _, Some(_)) => Route::Squares,
            _ if self.skinned_slots(batch).is_some_and(|slots| slots <= self.options.palette_size) => Route::Skinned,
            _ => Route::Vertices,
        }
    }

    /// Whether a batch was projected, or may be hidden by one that was.
    #[inline]
    pub fn has_depth(&self, batch: &Batch) -> bool {
        let mut draws = self.members(batch).filter_map(Command::draw);
        !self.list.depths.is_empty()
            && (batch.state.depth != Depth::Off || draws.any(|draw| self.list.is_projected(draw.geometry)))
    }

    /// The palette slots that a batch with more than quads takes, if the rest are skinned meshes.
    pub(crate) fn skinned_slots(&self, batch: &Batch) -> Option<u32> {
        self.members(batch).map(|member| self.list.slots_of(member.draw()?.geometry)).sum()
    }

    /// The targets that are cleared between a batch and the one before. The number of batches gives the last ones.
    #[inline]
    pub fn clears_before(&self, batch: usize) -> &[Clear] {
        if self.clears.is_empty() {
            return &[];
        }
        let count_before = |batch: usize| {
            let place = self.batches.get(batch).map_or(u32::MAX, |batch| batch.members.start);
            self.clears.partition_point(|clear| clear.place < place)
        };
        &self.clears[batch.checked_sub(1).map_or(0, count_before)..count_before(batch)]
    }
}
