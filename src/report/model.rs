//! A report on one frame: what `explain --json` prints, and what the terminal's text is made from.

use std::collections::BTreeMap;

use batchlab_assets::MissingFile;
use batchlab_base::source::Line;
use batchlab_batch::{Owner, TieRange};
use batchlab_findings::{Finding, findings};
use batchlab_lang::{Lang, tr};
use batchlab_snapshot::Snapshot;
use serde::{Deserialize, Serialize};

use crate::causes::{Cause, causes, detail, program_name, remarks};
use crate::caveats::caveats;
use crate::cost::{self, OverdrawReport, TextureReport};
use crate::engine::{RemovedCall, engine_notes, removed_calls};
use crate::passes::{PassReport, passes};

/// The version of the JSON. Users keep reports, so every later version must read this one.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub format: u32,
    pub scene: String,
    pub frame: u32,
    pub engine: String,
    /// Why that engine was chosen, and how the requested release differs from it.
    pub engine_notes: Vec<String>,
    pub renderer: String,
    pub size: [u32; 2],
    pub draw_calls: usize,
    /// Set if placeholders are allowed, or a capture could not read everything. The caveats say more.
    pub approximate: bool,
    /// The real engine's count, if the scene is a capture that recorded it.
    pub engine_draw_calls: Option<usize>,
    /// The best and worst count, if the engine may draw nodes of equal global Z in any order.
    pub tie_range: Option<TieRange>,
    pub causes: Vec<CauseReport>,
    pub findings: Vec<FindingReport>,
    pub draws: Vec<DrawReport>,
    /// Empty if there is only one.
    pub passes: Vec<PassReport>,
    /// The largest first.
    pub textures: Vec<TextureReport>,
    pub texture_bytes: u64,
    /// The area drawn, in frames' worth.
    pub overdraw: f64,
    pub overdraw_causes: Vec<OverdrawReport>,
    pub vertices: u64,
    /// The lines that the script printed.
    pub output: Vec<String>,
    pub missing_files: Vec<MissingFile>,
    /// Names that only match a file in another letter case, which fails on Android.
    pub miscased_files: BTreeMap<String, String>,
    pub inert_calls: Vec<InertCall>,
    /// Uses of what the engine no longer has. They work here as they did before.
    pub removed_calls: Vec<RemovedCall>,
    /// The inert calls that were given a callback. The scene may be stuck waiting for one, on the wrong screen.
    pub unanswered_calls: Vec<InertCall>,
    /// What the engine did that may surprise.
    pub remarks: Vec<String>,
    /// Where the count may not be the real engine's.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CauseReport {
    /// How many draw calls began for it.
    pub cost: usize,
    pub title: String,
    pub source: String,
    /// The text of that line.
    pub code: String,
    /// The commonest `detail` among its draws.
    pub example: String,
    pub remedy: String,
    /// Indices of those draw calls.
    pub draws: Vec<usize>,
}

/// A likely mistake in the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FindingReport {
    pub rule: String,
    pub source: String,
    /// The text of that line.
    pub code: String,
    /// About the first of that line's nodes.
    pub message: String,
    /// How many nodes of that line it holds for.
    pub nodes: usize,
    pub explanation: String,
    pub fix: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DrawReport {
    pub reason: String,
    pub detail: String,
    /// The node to blame for the break, and the last one drawn before it.
    pub culprit: NodeReport,
    pub previous: Option<NodeReport>,
    pub texture: Option<String>,
    pub blend: String,
    pub program: String,
    pub nodes: Vec<NodeReport>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NodeReport {
    pub name: String,
    pub class: String,
    pub source: String,
    /// The rest of the stack that made it, innermost first.
    pub callers: Vec<String>,
    pub local_z: i32,
    pub global_z: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InertCall {
    pub name: String,
    pub source: String,
}

impl Report {
    /// Reports on the frame that a session last drew.
    pub fn new<'a, T>(session: &'a T) -> Self
    where
        &'a T: Into<Snapshot>,
    {
        Self::of(&session.into())
    }

    pub fn of(snapshot: &Snapshot) -> Self {
        let frame = &snapshot.frame;
        Self {
            findings: findings(snapshot).into_iter().map(FindingReport::new).collect(),
            textures: cost::textures(snapshot).into_iter().map(|(_, texture)| texture).collect(),
            texture_bytes: snapshot.textures.values().map(|texture| texture.bytes).sum(),
            overdraw: cost::overdraw(frame),
            overdraw_causes: cost::overdraw_causes(snapshot),
            vertices: cost::vertices(frame),
            ..Self::of_batches(snapshot)
        }
    }

    /// Without the findings, textures, overdraw and vertices, which take longer than all the rest.
    pub fn of_batches(snapshot: &Snapshot) -> Self {
        let Snapshot { frame, log, .. } = snapshot;
        let draws: Vec<_> = (0..frame.batches.len()).map(|index| DrawReport::new(snapshot, index)).collect();
        let inert = |(name, line): (&String, &Option<Line>)| InertCall { name: name.clone(), source: place(line) };
        Self {
            format: FORMAT,
            scene: snapshot.scene.clone(),
            frame: snapshot.frame_number,
            engine: frame.options.engine.to_string(),
            renderer: frame.options.renderer.to_string(),
            size: frame.list.size.into(),
            draw_calls: draws.len(),
            approximate: log.is_approximate,
            engine_draw_calls: log.engine_draw_calls,
            tie_range: frame.tie_range(),
            causes: causes(snapshot).iter().map(|cause| CauseReport::new(snapshot, cause, &draws)).collect(),
            draws,
            passes: passes(snapshot),
            output: log.output.to_vec(),
            missing_files: log.missing_files.clone(),
            miscased_files: log.miscased_files.clone(),
            inert_calls: log.inert_calls.iter().map(inert).collect(),
            removed_calls: removed_calls(snapshot),
            engine_notes: engine_notes(snapshot),
            unanswered_calls: log.unanswered_calls.iter().map(inert).collect(),
            remarks: remarks(snapshot),
            caveats: caveats(snapshot),
            ..Self::default()
        }
    }

    /// False for one that was saved before reports had textures, overdraw and vertices.
    pub fn has_costs(&self) -> bool {
        self.vertices > 0 || self.draws.is_empty()
    }

    /// The warning that goes before all else, if the scene may be waiting for a callback.
    pub fn waiting(&self) -> Option<String> {
        const MOST: usize = 3;
        let describe = |InertCall { name, source }: &InertCall| match source.as_str() {
            "" => name.clone(),
            source => format!("{name} ({source})"),
        };
        let others = (self.unanswered_calls.len() > MOST).then(|| "…".into());
        let calls: Vec<_> = self.unanswered_calls.iter().take(MOST).map(describe).chain(others).collect();
        (!calls.is_empty()).then(|| tr!("unanswered", calls = calls.join(", ")))
    }

    /// Each kind of note that it has, with its title.
    pub fn notes(&self) -> Vec<(&'static str, Vec<String>)> {
        let inert = self.inert_calls.iter().map(|call| call.name.as_str()).collect::<Vec<_>>().join(", ");
        let sections: [(_, Vec<String>); _] = [
            (tr!("engine-notes"), self.engine_notes.clone()),
            (tr!("removed-calls"), self.removed_calls.iter().map(RemovedCall::text).collect()),
            (tr!("passes"), self.passes.iter().map(PassReport::summary).collect()),
            (tr!("missing-files"), self.missing_files.iter().map(missing_file).collect()),
            (tr!("letter-case"), self.miscased_files.iter().map(miscased_file).collect()),
            (tr!("inert-calls"), (!inert.is_empty()).then_some(inert).into_iter().collect()),
            (tr!("remarks"), self.remarks.clone()),
            (tr!("caveats"), self.caveats.clone()),
            (tr!("printed"), self.output.clone()),
        ];
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }
}

impl CauseReport {
    fn new(snapshot: &Snapshot, cause: &Cause, draws: &[DrawReport]) -> Self {
        let mut details = BTreeMap::<&str, usize>::new();
        cause.batches.iter().for_each(|&index| *details.entry(&draws[index].detail).or_default() += 1);
        Self {
            cost: cause.batches.len(),
            title: cause.title(snapshot),
            source: place(&cause.source),
            code: cause.source.as_ref().map_or("", Line::text).trim().into(),
            example: details.into_iter().rev().max_by_key(|&(_, times)| times).unwrap_or_default().0.into(),
            remedy: cause.remedy().into(),
            draws: cause.batches.clone(),
        }
    }
}

impl FindingReport {
    fn new(Finding { rule, source, message, nodes }: Finding) -> Self {
        Self {
            rule: rule.name.into(),
            source: place(&source),
            code: source.as_ref().map_or("", Line::text).trim().into(),
            message,
            nodes: nodes.len(),
            explanation: rule.explanation.to_string(),
            fix: rule.fix.to_string(),
        }
    }
}

impl DrawReport {
    fn new(snapshot: &Snapshot, index: usize) -> Self {
        let batch = &snapshot.frame.batches[index];
        Self {
            reason: batch.reason.id().into(),
            detail: detail(snapshot, index),
            culprit: NodeReport::new(snapshot, batch.culprit),
            previous: snapshot.frame.neighbours(index).0.map(|owner| NodeReport::new(snapshot, owner)),
            texture: snapshot.texture_name(&batch.material).map(String::from),
            blend: batch.material.blend.to_string(),
            program: Lang::En.scope(|| program_name(batch.material.program)).into(),
            nodes: snapshot.frame.owners(batch).map(|owner| NodeReport::new(snapshot, owner)).collect(),
        }
    }
}

impl NodeReport {
    pub fn new(snapshot: &Snapshot, owner: Owner) -> Self {
        let (node, origin) = (snapshot.node(owner), snapshot.origin(snapshot.tree.id_of(owner)));
        Self {
            name: node.name.to_string(),
            class: node.class.into(),
            source: place(&origin.source),
            callers: origin.callers.iter().map(Line::to_string).collect(),
            local_z: node.local_z,
            global_z: node.global_z,
        }
    }

    /// Its name or, if it has none, its class.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.class.rsplit('.').next().unwrap_or_default() } else { &self.name }
    }
}

pub fn missing_file(MissingFile { name, looked_in, unreadable, .. }: &MissingFile) -> String {
    match unreadable {
        Some(cause) => tr!("unreadable", name, cause),
        None => tr!("not-found", name, folders = looked_in.join(", ")),
    }
}

pub fn miscased_file((name, real): (&String, &String)) -> String {
    tr!("miscased", name, real)
}

fn place(line: &Option<Line>) -> String {
    line.as_ref().map(Line::to_string).unwrap_or_default()
}
