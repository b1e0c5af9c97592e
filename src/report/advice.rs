//! What `optimize` found, as plain data.

mod terminal;

use batchlab_assets::Image;
use batchlab_lang::tr;
use batchlab_snapshot::Span;
use serde::Serialize;

use crate::draw_calls;

/// Counts are the peak over all the plays that were given.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Optimization {
    pub scene: String,
    pub engine: String,
    /// Whether placeholders were used.
    pub approximate: bool,
    /// The worst frame of the unpatched game. `frames` is the first and last frame of its play.
    pub frame: u32,
    pub frames: [u32; 2],
    pub before: u32,
    pub after: u32,
    /// Of the play with the worst frame.
    pub span: Span,
    pub span_after: Span,
    /// No reordering of the patched game's worst frame can go below this, if overlapping draws keep their order.
    pub lower_bound: u32,
    /// On the worst frame.
    pub texture_bytes_before: u64,
    pub texture_bytes_after: u64,
    pub pixels_changed: usize,
    pub largest_difference: u8,
    /// How many plays ran beside the original, and how many of their frames were compared as pictures.
    pub plays_compared: usize,
    pub pictures_compared: usize,
    /// Each is measured on top of those before it, so the savings add up to `before - after`.
    pub advice: Vec<Advice>,
    /// Edits that saved draw calls, but changed the game in some play.
    pub dropped: Vec<Left>,
    /// What still breaks a batch on the patched scene's worst frame, costliest first.
    pub left: Vec<Left>,
    pub sheets: Vec<Sheet>,
    pub files: Vec<ChangedFile>,
    /// A unified diff of the files that are text.
    pub patch: String,
    pub notes: Vec<String>,
    /// The worst frame, before and after the patch.
    #[serde(skip)]
    pub pictures: Option<[Image; 2]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    /// From 1. `--only` takes it.
    pub number: usize,
    pub kind: Kind,
    /// Such as "draw this bar timer as a cropped sprite".
    pub change: String,
    pub explanation: &'static str,
    /// What must stay true of the game. Without one, it holds always.
    pub condition: Option<String>,
    /// The first line that it edits.
    pub source: Option<String>,
    pub before: u32,
    pub after: u32,
    pub saves: u32,
    pub saves_on_average: f64,
    pub hunks: Vec<Hunk>,
}

/// The least `--allow` that permits a piece of advice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Order,
    #[default]
    Assets,
    Looks,
}

/// Edits that only work together.
#[derive(Clone, Debug, Serialize)]
pub struct Hunk {
    /// A script's line, or a plist or font that points to a sheet now.
    pub source: String,
    /// By how much the peak and the mean rise if the patch is made without it.
    pub saves: u32,
    pub saves_on_average: f64,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DiffLine {
    pub file: String,
    /// In the file as it is. An added line has none.
    pub number: Option<u32>,
    /// `-` or `+`.
    pub sign: char,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Left {
    pub source: Option<String>,
    pub what: String,
    pub reason: String,
    /// What it costs, or 0 for an edit that was dropped.
    pub draw_calls: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sheet {
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// The images, plists and fonts on it: the list to give TexturePacker.
    pub members: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ChangedFile {
    pub name: String,
    pub is_new: bool,
}

impl Optimization {
    pub fn headline(&self) -> String {
        match self.advice.len() {
            0 => tr!("no-advice", calls = draw_calls(self.before)),
            _ => format!("{} → {}", self.before, draw_calls(self.after)),
        }
    }

    /// A sentence on how the patch was checked.
    pub fn proof(&self) -> String {
        tr!("proof", plays = self.plays_compared, pictures = self.pictures_compared)
    }
}

impl Sheet {
    /// "512x256, from 12 files".
    pub fn summary(&self) -> String {
        tr!("sheet", width = self.width, height = self.height, files = self.members.len())
    }
}

impl Advice {
    /// "Holds always." or "Holds while …."
    pub fn holds(&self) -> String {
        self.condition.as_ref().map_or(tr!("holds-always").into(), |condition| tr!("holds-while", condition))
    }
}

/// "saves 3", or "saves 0.6 on average" where the peak stays.
pub fn saving(peak: u32, mean: f64) -> String {
    if peak == 0 { tr!("saves-on-average", mean = format!("{mean:.1}")) } else { tr!("saves", peak) }
}
