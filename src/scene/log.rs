//! What a report says of a run, apart from its frames.

use std::collections::{BTreeMap, BTreeSet};

use batchlab_assets::MissingFile;
use batchlab_base::error::{Error, Result};
use batchlab_base::source::{Line, StackId};
use batchlab_profile::Release;

/// Printed text past this is refused, so that a runaway `print` cannot fill the memory.
const MAX_OUTPUT_BYTES: usize = 64 << 20;

#[derive(Clone, Default)]
pub struct Log {
    output: Vec<String>,
    output_bytes: usize,
    /// Whether the last line of `output` has had no line end yet.
    line_is_open: bool,
    missing_files: BTreeMap<String, MissingFile>,
    last_missing: Option<String>,
    /// Calls that did nothing, each with the line that first made it.
    pub inert_calls: BTreeMap<String, Option<Line>>,
    /// Uses of what the engine no longer has: each a file, a line and a name.
    pub removed_calls: BTreeSet<(String, u32, String)>,
    /// The release that the user named, and the one that a file of the game's names.
    pub asked_release: Option<Release>,
    pub found_release: Option<(Release, &'static str)>,
    /// Those of them that were given a callback, which the scene may still be waiting for.
    pub unanswered_calls: BTreeMap<String, Option<Line>>,
    /// Surprising things that the engine did, each with the stack that made the node.
    pub remarks: BTreeSet<(&'static str, StackId)>,
    /// Set if boxes may stand in for the kinds of node that batchlab lacks. It holds the classes that got one.
    pub placeholders: Option<BTreeSet<String>>,
    /// Set if an error ends only the callback that it is in. It holds those errors.
    pub skipped_errors: Option<BTreeSet<String>>,
    /// For a capture: what the real engine counted, and what could not be read from the game.
    pub engine_draw_calls: Option<usize>,
    pub unread: Vec<String>,
}

impl Log {
    pub fn output(&self) -> &[String] {
        &self.output
    }

    /// Whether something that is drawn is only guessed at, so that every count must be labelled.
    pub fn is_approximate(&self) -> bool {
        self.placeholders.is_some() || !self.unread.is_empty()
    }

    pub fn missing_files(&self) -> impl Iterator<Item = &MissingFile> {
        self.missing_files.values()
    }

    /// The likeliest cause of an error about `nil`.
    pub fn last_missing_file(&self) -> Option<&MissingFile> {
        self.missing_files.get(self.last_missing.as_ref()?)
    }

    pub fn note_missing(&mut self, file: MissingFile) {
        self.last_missing = Some(file.name.clone());
        self.missing_files.insert(file.name.clone(), file);
    }

    /// Prints an error the first time that it is skipped.
    pub fn skip(&mut self, error: &Error) -> Result {
        let mut error = error.clone();
        error.start_at_own_line();
        let is_new = self.skipped_errors.get_or_insert_default().insert(error.to_string());
        if is_new { self.print(&format!("skipped an error: {error}")) } else { Ok(()) }
    }

    pub fn print(&mut self, text: &str) -> Result {
        self.write(text).and_then(|()| self.write("\n"))
    }

    /// Prints with no line end of its own.
    pub fn write(&mut self, text: &str) -> Result {
        self.output_bytes += text.len() + size_of::<String>() * text.matches('\n').count();
        if self.output_bytes > MAX_OUTPUT_BYTES {
            return Err(Error::new(format!(
                "the script has printed more than the limit of {} MiB",
                MAX_OUTPUT_BYTES >> 20
            )));
        }
        for piece in text.split_inclusive('\n') {
            let line = piece.strip_suffix('\n');
            match self.output.last_mut().filter(|_| self.line_is_open) {
                Some(last) => last.push_str(line.unwrap_or(piece)),
                None => self.output.push(line.unwrap_or(piece).into()),
            }
            self.line_is_open = line.is_none();
        }
        Ok(())
    }
}
