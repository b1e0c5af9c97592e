//! A frame's batches as text. It names no script lines, so it changes only when the batches do.

use std::time::Duration;

use batchlab_base::error::{Error, Result};
use batchlab_report::terminal::plain;
use batchlab_snapshot::Snapshot;
use similar::{ChangeTag, TextDiff};

/// Starts the text. Users keep snapshots, so every later version must read this format.
const HEADER: &str = "# batchlab batches, format 1\n";
const INDENT: &str = "    ";
/// After this time, the diff stops looking for the shortest list of changes.
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);

/// A line for each draw call, with its reason and texture, and under it a line for each run of nodes with one name.
#[derive(PartialEq)]
pub struct Outline(String);

impl Outline {
    pub fn new(snapshot: &Snapshot) -> Self {
        let mut text = String::new();
        for batch in &snapshot.frame.batches {
            let texture = snapshot.texture_name(&batch.material).unwrap_or("no texture");
            text += &format!("{}: {}\n", batch.reason.id(), plain(texture, usize::MAX).trim_end());
            let labels: Vec<_> = snapshot.frame.owners(batch).map(|owner| snapshot.node(owner).quoted()).collect();
            for run in labels.chunk_by(PartialEq::eq) {
                let times = if run.len() > 1 { format!(" x{}", run.len()) } else { String::new() };
                text += &format!("{INDENT}{}{times}\n", plain(&run[0], usize::MAX));
            }
        }
        Self(text)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let text: String = lines.flat_map(|line| [line, "\n"]).collect();
        let body = text.strip_prefix(HEADER).map(|body| Self(body.into()));
        body.ok_or_else(|| Error::new(format!("it does not start with \"{}\"", HEADER.trim_end())))
    }

    pub fn to_file(&self) -> String {
        format!("{HEADER}{}", self.0)
    }

    pub fn draw_calls(&self) -> usize {
        self.0.lines().filter(|line| is_draw(line)).count()
    }

    /// The indices of the draw calls that `old` does not have.
    pub fn new_draws(&self, old: &Self) -> Vec<usize> {
        let changes = self.compare(old);
        let lines = changes.iter_all_changes().filter(|line| line.tag() != ChangeTag::Delete && is_draw(line.value()));
        lines.enumerate().filter(|(_, line)| line.tag() == ChangeTag::Insert).map(|(index, _)| index).collect()
    }

    /// A unified diff.
    pub fn changes(&self, old: &Self) -> String {
        self.compare(old).unified_diff().context_radius(1).header("expected", "found").to_string()
    }

    fn compare<'a>(&'a self, old: &'a Self) -> TextDiff<'a, 'a, str> {
        TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(old.0.as_str(), self.0.as_str())
    }
}

fn is_draw(line: &str) -> bool {
    !line.starts_with(INDENT)
}
