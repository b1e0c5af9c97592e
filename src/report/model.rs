//! A report on one frame: what `explain --json` prints, and what the terminal's text is made from.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::causes::program_name;
use super::{Analysis, Cause};
use crate::assets::MissingFile;
use crate::batch::{Draw, DrawKind, Engine, Geometry, Owner, Program, Reason, TieRange};
use crate::scene::Log;
use crate::session::Session;
use crate::source::Line;

/// The version of the JSON. Users keep reports, so every later version must read this one.
pub const FORMAT: u32 = 1;

/// The classes whose draws were recorded from a real 3.2.
const RECORDED_ON_3_2: [&str; 8] =
    ["Sprite", "SpriteBatchNode", "Label", "LayerColor", "LayerGradient", "ProgressTimer", "DrawNode", "ClippingNode"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub format: u32,
    pub scene: String,
    pub frame: u32,
    pub engine: String,
    pub renderer: String,
    pub size: [u32; 2],
    pub draw_calls: usize,
    /// Set if placeholders are allowed, or a capture could not read everything. The caveats say more.
    pub approximate: bool,
    /// What the real engine counted, if the scene is a capture that was told.
    pub engine_draw_calls: Option<usize>,
    /// Under 3.2, what ties in global Z could make of `draw_calls`.
    pub tie_range: Option<TieRange>,
    pub causes: Vec<CauseReport>,
    pub draws: Vec<DrawReport>,
    /// The lines that the script printed.
    pub output: Vec<String>,
    pub missing_files: Vec<MissingFile>,
    /// Names that only match a file in another letter case, which fails on Android.
    pub miscased_files: BTreeMap<String, String>,
    pub inert_calls: Vec<InertCall>,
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
    /// Reports on the frame that the session last drew.
    pub fn new(session: &Session) -> Self {
        let (world, frame) = (&session.world, session.frame());
        let analysis = Analysis::new(world, frame);
        let draws: Vec<_> = (0..frame.batches.len()).map(|index| DrawReport::new(&analysis, index)).collect();
        let inert = |(name, line): (&String, &Option<Line>)| InertCall { name: name.clone(), source: place(line) };
        Self {
            format: FORMAT,
            scene: session.name(),
            frame: session.frame_number(),
            engine: frame.options.engine.to_string(),
            renderer: frame.options.renderer.to_string(),
            size: frame.list.size.into(),
            draw_calls: draws.len(),
            approximate: world.log.is_approximate(),
            engine_draw_calls: world.log.engine_draw_calls,
            tie_range: frame.tie_range(),
            causes: analysis.causes().iter().map(|cause| CauseReport::new(cause, &draws)).collect(),
            draws,
            output: world.log.output().to_vec(),
            missing_files: world.log.missing_files().cloned().collect(),
            miscased_files: world.files.miscased().clone(),
            inert_calls: world.log.inert_calls.iter().map(inert).collect(),
            remarks: analysis.remarks(),
            caveats: approximations(&world.log).chain(unrecorded_kinds(&analysis)).collect(),
        }
    }
}

impl CauseReport {
    fn new(cause: &Cause, draws: &[DrawReport]) -> Self {
        let mut details = BTreeMap::<&str, usize>::new();
        cause.batches.iter().for_each(|&index| *details.entry(&draws[index].detail).or_default() += 1);
        Self {
            cost: cause.batches.len(),
            title: cause.rule.title().into(),
            source: place(&cause.source),
            code: cause.source.as_ref().map_or("", Line::text).trim().into(),
            example: details.into_iter().rev().max_by_key(|&(_, times)| times).unwrap_or_default().0.into(),
            remedy: cause.rule.remedy().into(),
        }
    }
}

impl DrawReport {
    fn new(analysis: &Analysis, index: usize) -> Self {
        let batch = &analysis.frame.batches[index];
        Self {
            reason: batch.reason.id().into(),
            detail: analysis.detail(index),
            culprit: NodeReport::new(analysis, batch.culprit),
            previous: analysis.neighbours(index).0.map(|owner| NodeReport::new(analysis, owner)),
            texture: analysis.texture_name(&batch.material).map(String::from),
            blend: batch.material.blend.to_string(),
            program: program_name(batch.material.program).into(),
            nodes: analysis.owners(batch).map(|owner| NodeReport::new(analysis, owner)).collect(),
        }
    }
}

impl NodeReport {
    pub fn new(analysis: &Analysis, owner: Owner) -> Self {
        let (node, origin) = (analysis.node(owner), analysis.origin(analysis.id(owner)));
        Self {
            name: node.name().into(),
            class: node.class.name.into(),
            source: place(&origin.source),
            callers: origin.callers.iter().map(Line::to_string).collect(),
            local_z: node.local_z(),
            global_z: node.global_z(),
        }
    }

    /// Its name or, if it has none, its class.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { self.class.rsplit('.').next().unwrap_or_default() } else { &self.name }
    }
}

fn place(line: &Option<Line>) -> String {
    line.as_ref().map(Line::to_string).unwrap_or_default()
}

fn approximations(log: &Log) -> impl Iterator<Item = String> {
    let placeholders =
        log.placeholders.iter().map(|classes| match Vec::from_iter(classes.iter().map(String::as_str)) {
            classes if classes.is_empty() => {
                "counts are approximate: placeholders are allowed, but none was made".into()
            }
            classes => format!("counts are approximate: placeholders stand in for {}", classes.join(", ")),
        });
    placeholders.chain(log.unread.iter().map(|what| format!("not captured: {what}")))
}

fn unrecorded_kinds(analysis: &Analysis) -> Option<String> {
    let frame = analysis.frame;
    if frame.options.engine != Engine::V3_2 {
        return None;
    }
    let mut kinds = BTreeSet::new();
    for command in &frame.list.commands {
        let class = analysis.node(command.owner).class.short_name();
        kinds.extend(match command.draw() {
            _ if !RECORDED_ON_3_2.contains(&class) => Some(class),
            Some(draw) if matches!(draw.material.program, Program::Custom(_)) => Some("custom shaders"),
            Some(Draw { kind: DrawKind::ShadowedText, .. }) => Some("shadowed labels"),
            Some(Draw { geometry: Geometry::Lines(_) | Geometry::Points(_), .. }) => Some("lines and points"),
            Some(Draw { kind: DrawKind::Sprite, .. }) if class == "Label" => Some("system-font labels"),
            _ => None,
        });
    }
    let repeats = |pair: &[crate::batch::Batch]| {
        pair[1].reason == Reason::DrawsAlone(DrawKind::TrueTypeText) && pair[0].culprit == pair[1].culprit
    };
    kinds.extend(frame.batches.windows(2).any(repeats).then_some("label effects"));
    let kinds: Vec<_> = kinds.into_iter().collect();
    (!kinds.is_empty())
        .then(|| format!("3.17's rules are used for what was not recorded from 3.2: {}", kinds.join(", ")))
}
