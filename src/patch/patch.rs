//! A set of new and changed files, and its diff.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use similar::{Algorithm, ChangeTag, DiffOp};

/// How many unchanged lines a hunk shows on each side.
const CONTEXT: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Patch {
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub path: PathBuf,
    /// Its path relative to the scene's folder, or to the assets folder that holds it.
    pub name: String,
    /// The original content. `None` for a new file.
    pub old: Option<Arc<[u8]>>,
    pub new: Arc<[u8]>,
}

/// Maps line numbers in the patched scripts back to those in the originals.
pub struct OldLines<'a>(BTreeMap<&'a Path, Vec<u32>>);

impl OldLines<'_> {
    pub fn of(&self, path: &Path, line: u32) -> u32 {
        self.0.get(path).and_then(|lines| lines.get(line as usize)).copied().unwrap_or(line)
    }
}

impl Patch {
    pub fn old_lines(&self) -> OldLines<'_> {
        let is_script = |change: &&Change| {
            change.old.is_some() && change.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua"))
        };
        OldLines(self.changes.iter().filter(is_script).map(|change| (&*change.path, change.old_lines())).collect())
    }

    /// The patched files, for a session to read in place of those on disk.
    pub fn overlay(&self) -> BTreeMap<PathBuf, Arc<[u8]>> {
        self.changes.iter().map(|change| (change.path.clone(), change.new.clone())).collect()
    }

    /// A unified diff of the files that are text, in their own encodings, as `git apply` and `patch -p1` take it.
    pub fn diff(&self) -> Vec<u8> {
        let mut diff = Vec::new();
        for Change { name, old, new, .. } in self.changes.iter().filter(|change| change.is_text()) {
            let from = if old.is_some() { format!("a/{name}") } else { "/dev/null".into() };
            // A tab ends a name that has spaces.
            let end = if name.contains(' ') { "\t" } else { "" };
            diff.extend(format!("--- {from}{end}\n+++ b/{name}{end}\n").bytes());
            let [old, new] = [old.as_deref().unwrap_or_default(), new].map(|bytes| lines(bytes, b'\n'));
            for hunk in similar::group_diff_ops(operations(&old, &new), CONTEXT) {
                diff.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
                for line in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
                    diff.extend(line.tag().to_string().bytes().chain(line.value().iter().copied()));
                    if !line.value().ends_with(b"\n") {
                        diff.extend(b"\n\\ No newline at end of file\n");
                    }
                }
            }
        }
        diff
    }
}

impl Change {
    /// For each line of the new text, the number of the old line that it matches or follows. Lines count from 1.
    pub fn old_lines(&self) -> Vec<u32> {
        let ending = ending_of(&self.new);
        let (old, new) = (lines(self.old.as_deref().unwrap_or_default(), ending), lines(&self.new, ending));
        let numbers = |operation: DiffOp| {
            // An added line stands before the lines that it replaces.
            let (old, new) = (operation.old_range(), operation.new_range());
            new.clone().map(move |line| (old.end + line + 1).saturating_sub(new.end).max(old.start) as u32)
        };
        [0].into_iter().chain(operations(&old, &new).into_iter().flat_map(numbers)).collect()
    }

    pub fn is_text(&self) -> bool {
        !self.new.contains(&0) && !self.old.as_ref().is_some_and(|old| old.contains(&0))
    }
}

/// Each line that is removed, with its number, and each that is added.
pub fn changed_lines(old: &[u8], new: &[u8]) -> Vec<(Option<u32>, String)> {
    let ending = ending_of(old);
    let (old, new) = (lines(old, ending), lines(new, ending));
    let operations = operations(&old, &new);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&old, &new));
    let text = |line: &[u8]| String::from_utf8_lossy(line).trim_start_matches('\u{FEFF}').trim_end().to_owned();
    let changed = changes.filter(|line| line.tag() != ChangeTag::Equal);
    changed.map(|line| (line.old_index().map(|index| index as u32 + 1), text(line.value()))).collect()
}

fn ending_of(bytes: &[u8]) -> u8 {
    if bytes.contains(&b'\r') && !bytes.contains(&b'\n') { b'\r' } else { b'\n' }
}

fn lines(bytes: &[u8], ending: u8) -> Vec<&[u8]> {
    bytes.split_inclusive(move |&byte| byte == ending).collect()
}

fn operations(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices(Algorithm::Patience, old, new)
}
