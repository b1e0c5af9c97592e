//! What changed between two reports: which draw calls joined, and which broke.

mod groups;
mod lines;
mod pictures;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use batchlab_assets::Image;
use batchlab_lang::tr;
use batchlab_snapshot::{Identity, identify};
use rustc_hash::FxHashMap;
use serde::Serialize;
use similar::{Algorithm, DiffTag};

use self::groups::grouped;
pub use self::lines::LineChange;
pub use self::pictures::{PictureChanges, PixelChange, Region};
use crate::engine::{RemovedCall, engine_title};
use crate::model::{DrawReport, NodeReport, Report};
use crate::words::{approximate, draw_calls};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Diff {
    pub before: usize,
    pub after: usize,
    /// The script lines whose cost changed.
    pub lines: Vec<LineChange>,
    /// Each new draw call whose nodes were in several.
    pub joined: Vec<Regrouping>,
    /// Each old draw call whose nodes are now in several.
    pub broke: Vec<Regrouping>,
    /// Draw calls whose nodes are all new.
    pub added: Vec<Regrouping>,
    /// Draw calls whose nodes are all gone.
    pub removed: Vec<Regrouping>,
    /// `None` where pictures were not compared. Over a span, it is of the frame that changed most.
    pub pixels_changed: Option<usize>,
    pub pictures: Option<PictureChanges>,
    /// Before and after. `None` if a side was saved without them.
    pub costs: Option<[Costs; 2]>,
    /// Whether placeholders stand in for nodes on either side.
    pub approximate: bool,
    /// Before and after, if they differ.
    pub engines: Option<[String; 2]>,
    /// What the new side uses and its engine no longer has.
    pub removed_calls: Vec<RemovedCall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Costs {
    pub texture_bytes: u64,
    pub overdraw: f64,
    pub vertices: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Regrouping {
    /// Indices of the old report's draws.
    pub old: Vec<usize>,
    /// Indices of the new report's draws.
    pub new: Vec<usize>,
    /// The nodes, in a few words.
    pub nodes: String,
    /// The line to blame for the first break that was added or removed. `detail` gives its reason.
    pub source: String,
    pub detail: String,
}

impl Diff {
    pub fn new(old: &Report, new: &Report) -> Self {
        let (mut became, mut came_from) = (vec![Vec::new(); old.draws.len()], vec![Vec::new(); new.draws.len()]);
        let new_draws: FxHashMap<_, _> = identities(new, &FxHashMap::default()).into_iter().collect();
        let moved = moved_lines(old, new);
        let links: BTreeSet<(usize, usize)> = identities(old, &moved)
            .into_iter()
            .filter_map(|(identity, was)| Some((was, *new_draws.get(&identity)?)))
            .collect();
        for (was, is) in links {
            became[was].push(is);
            came_from[is].push(was);
        }

        let approximate = old.approximate || new.approximate;
        let mut diff = Self { before: old.draw_calls, after: new.draw_calls, approximate, ..Self::default() };
        diff.engines = (old.engine != new.engine).then(|| [old, new].map(|side| side.engine.clone()));
        diff.removed_calls.clone_from(&new.removed_calls);
        diff.lines = lines::line_changes(old, new, &moved);
        let costs =
            |&Report { texture_bytes, overdraw, vertices, .. }: &Report| Costs { texture_bytes, overdraw, vertices };
        diff.costs = (old.has_costs() && new.has_costs()).then(|| [old, new].map(costs));
        for (index, (draw, from)) in new.draws.iter().zip(came_from).enumerate() {
            match from[..] {
                [] => diff.added.push(Regrouping::new(from, vec![index], draw, draw)),
                [_] => {}
                [_, second, ..] => diff.joined.push(Regrouping::new(from, vec![index], draw, &old.draws[second])),
            }
        }
        for (index, (draw, into)) in old.draws.iter().zip(became).enumerate() {
            match into[..] {
                [] => diff.removed.push(Regrouping::new(vec![index], into, draw, draw)),
                [_] => {}
                [_, second, ..] => diff.broke.push(Regrouping::new(vec![index], into, draw, &new.draws[second])),
            }
        }
        for changes in [&mut diff.joined, &mut diff.broke] {
            changes.sort_by_key(|change| std::cmp::Reverse(change.old.len() + change.new.len()));
        }
        diff
    }

    pub fn with_pictures(self, old: &Image, new: &Image) -> Self {
        Self { pixels_changed: Some(old.pixels_changed(new)), ..self }
    }

    pub fn with_picture_changes(self, pictures: PictureChanges) -> Self {
        Self { pixels_changed: pictures.most_pixels(), pictures: Some(pictures), ..self }
    }

    /// Of the one frame whose pictures are shown.
    pub fn pixel_change(&self) -> Option<&PixelChange> {
        self.pictures.as_ref()?.shown.as_ref()
    }

    /// "12 → 4 draw calls".
    pub fn headline(&self) -> String {
        format!("{} → {}{}", self.before, draw_calls(self.after), approximate(self.approximate))
    }

    /// "cocos2d-x 3.17 → Axmol 2.9", if the sides differ so.
    pub fn engine_change(&self) -> Option<String> {
        self.engines.as_ref().map(|[old, new]| format!("{} → {}", engine_title(old), engine_title(new)))
    }

    /// What [`Self::picture_verdict`] says, or that there is none.
    pub fn verdict(&self) -> String {
        self.picture_verdict().unwrap_or_else(|| tr!("not-compared").into())
    }

    pub fn picture_verdict(&self) -> Option<String> {
        let of_one_frame = self.pixels_changed.map(|pixels| match pixels {
            0 => tr!("same-picture").into(),
            _ => tr!("pixels-changed", pixels),
        });
        self.pictures.as_ref().and_then(PictureChanges::verdict).or(of_one_frame)
    }

    /// Each kind of change that there is, with its title.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[Regrouping])> {
        let all = [
            (tr!("joined"), &self.joined),
            (tr!("broke"), &self.broke),
            (tr!("added"), &self.added),
            (tr!("removed"), &self.removed),
        ];
        all.into_iter().filter(|(_, changes)| !changes.is_empty()).map(|(title, changes)| (title, &changes[..]))
    }
}

/// The changes of each script line together.
pub fn by_source(changes: &[Regrouping]) -> Vec<Vec<&Regrouping>> {
    grouped(changes, |change| &change.source)
}

impl Regrouping {
    fn new(old: Vec<usize>, new: Vec<usize>, whole: &DrawReport, cut: &DrawReport) -> Self {
        let mut names: Vec<_> = whole.nodes.iter().take(3).map(|node| node.label().to_owned()).collect();
        names.dedup();
        names.extend((whole.nodes.len() > names.len()).then(|| format!("+{}", whole.nodes.len() - names.len())));
        Self { old, new, nodes: names.join(" "), source: cut.culprit.source.clone(), detail: cut.detail.clone() }
    }

    /// Such as "16 draws joined into draw 2". Draws count from 1 here.
    pub fn summary(&self) -> String {
        match (&self.old[..], &self.new[..]) {
            ([], [is, ..]) => tr!("added.summary", draw = is + 1),
            ([was, ..], []) => tr!("removed.summary", draw = was + 1),
            (from, [is]) => tr!("joined.summary", count = from.len(), draw = is + 1),
            (from, into) => tr!("broke.summary", draw = from.first().map_or(0, |was| was + 1), count = into.len()),
        }
    }

    /// The reason for the break, in the past tense if it is gone.
    pub fn cause(&self) -> String {
        if self.old.len() > self.new.len() { tr!("was", cause = self.detail) } else { self.detail.clone() }
    }
}

/// Each drawn node, with the index of its draw. A node without a name is identified by its line.
fn identities<'a>(report: &'a Report, moved: &FxHashMap<&str, &'a str>) -> Vec<(Identity<'a>, usize)> {
    let key = |(_, node): (usize, &'a NodeReport)| {
        let name = match &node.name {
            name if !name.is_empty() => name,
            _ if moved.is_empty() => &node.source,
            _ => moved.get(node.source.as_str()).copied().unwrap_or_default(),
        };
        (name, node.class.as_str())
    };
    identify(nodes(report).map(key)).zip(nodes(report).map(|(index, _)| index)).collect()
}

fn nodes(report: &Report) -> impl Iterator<Item = (usize, &NodeReport)> {
    report.draws.iter().enumerate().flat_map(|(index, draw)| draw.nodes.iter().map(move |node| (index, node)))
}

/// Maps each old source line to its new place. Reports hold no script text, so lines are matched by what they draw.
fn moved_lines<'a>(old: &'a Report, new: &'a Report) -> FxHashMap<&'a str, &'a str> {
    let ((old_lines, old_work), (new_lines, new_work)) = (lines(old), lines(new));
    if old_lines == new_lines {
        return FxHashMap::default();
    }
    let steps = similar::capture_diff_slices(Algorithm::Myers, &old_work, &new_work);
    let pairs = steps.iter().map(|step| step.as_tag_tuple()).filter(|(tag, ..)| *tag != DiffTag::Delete);
    pairs.flat_map(|(_, from, to)| from.zip(to)).map(|(from, to)| (old_lines[from], new_lines[to])).collect()
}

/// What one line draws: its first node's class and texture, and how many nodes.
type Work<'a> = (&'a str, Option<&'a str>, usize);

/// The report's source lines in order, and the work of each.
fn lines(report: &Report) -> (Vec<&str>, Vec<Work<'_>>) {
    let mut lines = BTreeMap::new();
    for (index, node) in nodes(report) {
        let (file, number) = node.source.rsplit_once(':').unwrap_or_default();
        let work = (node.class.as_str(), report.draws[index].texture.as_deref(), 0);
        lines.entry((file, number.len(), number)).or_insert((node.source.as_str(), work)).1.2 += 1;
    }
    lines.into_values().unzip()
}
