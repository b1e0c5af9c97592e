//! What the optimizer found: what `optimize --json` prints, and what the terminal's text is made from.

use batchlab_base::source::Line;
use batchlab_whatif::Edit;
use serde::Serialize;

use crate::script::Fix;

#[derive(Serialize)]
pub struct Outcome {
    pub scene: String,
    pub engine: String,
    /// Whether placeholders stood in for what the scene lacks, so that no count is exact.
    pub approximate: bool,
    /// The frame whose draw calls are counted.
    pub frame: u32,
    /// The first and the last frame that the proof covers.
    pub frames: [u32; 2],
    /// Those of them whose pixels were compared too.
    pub frames_drawn: Vec<u32>,
    pub before: usize,
    pub after: usize,
    /// What order gives without reparenting.
    pub after_safe: usize,
    /// No order of the same nodes, with the fix's assets and each in its clip, has fewer.
    pub lower_bound: usize,
    /// On the frame that differs most.
    pub pixels_changed: usize,
    /// In one channel of one pixel, of 255.
    pub largest_difference: u8,
    /// The greatest saving first. The savings add up to the whole.
    pub advice: Vec<Advice>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub fix: Fix,
}

#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    pub kind: Kind,
    /// The line that makes the nodes, or most of them.
    pub source: String,
    #[serde(skip)]
    pub line: Option<Line>,
    /// The text of that line.
    pub code: String,
    pub change: String,
    pub saves: usize,
    pub before: usize,
    pub after: usize,
    pub grade: Grade,
    /// Why it helps, and what to mind.
    pub explanation: &'static str,
    /// For advice by line: the statements that make it, after those of the advice by line that ranks above it.
    pub lua: String,
    /// The same, to be tried on a running scene.
    #[serde(skip)]
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// One Z for all the nodes of a line.
    Line,
    /// A Z for each node, as the complete fix sets them.
    Order,
    Reparent,
    Asset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Identical,
    /// Some pixels differ, as measured.
    Near,
    /// The pixels are the same, but the scene's own code may no longer do what it did.
    Unsafe,
}

impl Advice {
    pub(crate) fn new(kind: Kind, grade: Grade, change: String, before: usize, after: usize) -> Self {
        Self {
            kind,
            source: String::new(),
            line: None,
            code: String::new(),
            change,
            saves: before - after,
            before,
            after,
            grade,
            explanation: "",
            lua: String::new(),
            edits: Vec::new(),
        }
    }

    pub(crate) fn at(self, line: Option<&Line>) -> Self {
        let (source, code) = line.map(|line| (line.to_string(), line.text().trim().to_owned())).unwrap_or_default();
        Self { source, line: line.cloned(), code, ..self }
    }
}
