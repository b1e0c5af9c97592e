//! How many draw calls each script line began, before and after.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::groups::grouped;
use crate::model::{CauseReport, Report};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LineChange {
    /// The line in the new version. If it causes no draw call there, the line in the old.
    pub source: String,
    pub code: String,
    pub before: usize,
    pub after: usize,
    /// Of its costliest cause.
    pub title: String,
    pub example: String,
}

impl LineChange {
    pub fn change(&self) -> i64 {
        self.after as i64 - self.before as i64
    }
}

/// The lines whose cost changed: the greatest change first. `moved` gives the new place of
/// an old line that was edited, and is empty if no line moved.
pub fn line_changes(old: &Report, new: &Report, moved: &FxHashMap<&str, &str>) -> Vec<LineChange> {
    let (old, new) = (costs(old), costs(new));
    let line = |cause: &CauseReport, before, after| {
        let CauseReport { source, code, title, example, .. } = cause.clone();
        LineChange { source, code, before, after, title, example }
    };
    let mut lines: Vec<_> = new.iter().map(|&(cause, cost)| line(cause, 0, cost)).collect();
    let by_source: FxHashMap<_, _> = new.iter().zip(0..).map(|((cause, _), at)| (cause.source.as_str(), at)).collect();
    let (old_codes, new_codes) = (unique_codes(&old), unique_codes(&new));
    for &(cause, cost) in &old {
        let (source, code) = (cause.source.as_str(), cause.code.as_str());
        let same_code = old_codes[code].and(new_codes.get(code).copied().flatten());
        let same_place = || by_source.get(if moved.is_empty() { source } else { moved.get(source)? }).copied();
        match same_code.or_else(same_place) {
            Some(place) => lines[place].before += cost,
            None => lines.push(line(cause, cost, 0)),
        }
    }
    lines.retain(|line| line.change() != 0);
    lines.sort_by_key(|line| (-line.change().abs(), line.change() < 0));
    lines
}

/// Each line's costliest cause, with the cost of all its causes.
fn costs(report: &Report) -> Vec<(&CauseReport, usize)> {
    let groups = grouped(&report.causes, |cause| &cause.source);
    groups.into_iter().map(|causes| (causes[0], causes.iter().map(|cause| cause.cost).sum())).collect()
}

/// Maps a line's text to its index, or to `None` if several lines have that text.
fn unique_codes<'a>(costs: &[(&'a CauseReport, usize)]) -> FxHashMap<&'a str, Option<usize>> {
    let mut places = FxHashMap::default();
    for (place, (cause, _)) in costs.iter().enumerate() {
        places.entry(cause.code.as_str()).and_modify(|known| *known = None).or_insert(Some(place));
    }
    places
}
