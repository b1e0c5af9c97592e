//! What a run has printed, and the events that a report should mention.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use batchlab_assets::{MissingFile, UnportableFile};
use batchlab_base::source::{Line, StackId};
use batchlab_profile::Release;

/// Printed lines are stored in chunks of this many, which snapshots share.
const CHUNK: usize = 64;

#[derive(Clone, Default)]
pub struct Log {
    pub output: Output,
    pub missing_files: Vec<MissingFile>,
    /// Names that only match a file in another letter case, each with that file's.
    pub miscased_files: BTreeMap<String, String>,
    pub unportable_files: Vec<UnportableFile>,
    /// Calls that did nothing, each with the line that first made it.
    pub inert_calls: BTreeMap<String, Option<Line>>,
    /// Uses of what the engine no longer has: each a file, a line and a name.
    pub removed_calls: BTreeSet<(String, u32, String)>,
    /// The release that the user asked for, and the one that the game's files name.
    pub asked_release: Option<Release>,
    pub found_release: Option<(Release, &'static str)>,
    /// The inert calls that were given a callback. The scene may still be waiting for it.
    pub unanswered_calls: BTreeMap<String, Option<Line>>,
    /// Surprising things that the engine did, each with the stack that made the node.
    pub remarks: BTreeSet<(&'static str, StackId)>,
    /// Whether something that is drawn is only guessed at, so that every count must be labelled.
    pub is_approximate: bool,
    /// Set if boxes may stand in for the kinds of node that batchlab lacks. It holds the classes that got one.
    pub placeholders: Option<BTreeSet<String>>,
    /// For a capture: what the real engine counted, and what could not be read from the game.
    pub engine_draw_calls: Option<usize>,
    pub unread: Vec<String>,
}

/// Printed lines. A run's snapshots share all but the last few.
#[derive(Clone, Default)]
pub struct Output {
    chunks: Arc<Vec<Arc<[String]>>>,
    rest: Vec<String>,
}

impl Output {
    /// Appends the new part of `lines`. It must start with the lines that are already here.
    pub fn catch_up(&mut self, lines: &[String]) {
        for line in &lines[self.len()..] {
            self.rest.push(line.clone());
            if self.rest.len() == CHUNK {
                Arc::make_mut(&mut self.chunks).push(std::mem::take(&mut self.rest).into());
            }
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.len() * CHUNK + self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn to_vec(&self) -> Vec<String> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).chain(&self.rest).cloned().collect()
    }
}

impl Index<usize> for Output {
    type Output = String;

    fn index(&self, line: usize) -> &String {
        match self.chunks.get(line / CHUNK) {
            Some(chunk) => &chunk[line % CHUNK],
            None => &self.rest[line - self.chunks.len() * CHUNK],
        }
    }
}
