//! Puts names and script lines to a frame's breaks, and ranks them.

use std::collections::BTreeSet;

use batchlab_base::source::Line;
use batchlab_batch::{Batch, Owner, Program, Reason};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::rule::Rule;

/// The draw calls that one rule costs at one script line.
#[derive(Clone, Debug)]
pub struct Cause {
    pub rule: Rule,
    pub source: Option<Line>,
    /// Indices of the frame's batches.
    pub batches: Vec<usize>,
}

/// What the engine did that may surprise, each starting with its script line.
pub fn remarks(snapshot: &Snapshot) -> Vec<String> {
    let remark = |&(text, stack): &(&str, _)| {
        snapshot.origins[stack].source.as_ref().map_or(text.into(), |line| format!("{line}: {text}"))
    };
    snapshot.log.remarks.iter().map(remark).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The costliest first.
pub fn causes(snapshot: &Snapshot) -> Vec<Cause> {
    let (mut causes, mut places) = (Vec::<Cause>::new(), FxHashMap::default());
    for (index, batch) in snapshot.frame.batches.iter().enumerate() {
        let Some(rule) = Rule::behind(batch.reason) else { continue };
        let source = &snapshot.origin(snapshot.tree.id_of(batch.culprit)).source;
        let place = *places.entry((rule, source)).or_insert_with(|| {
            causes.push(Cause { rule, source: source.clone(), batches: Vec::new() });
            causes.len() - 1
        });
        causes[place].batches.push(index);
    }
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.batches.len()));
    causes
}

/// Why one batch began, in a few words that name what differs.
pub fn detail(snapshot: &Snapshot, index: usize) -> String {
    let (batch, before) = (&snapshot.frame.batches[index], &snapshot.frame.batches[index.saturating_sub(1)]);
    let (culprit, class) = (snapshot.node(batch.culprit).quoted(), snapshot.node(batch.culprit).short_class());
    let texture = |batch: &Batch| snapshot.texture_name(&batch.material).unwrap_or("no texture");
    match batch.reason {
        Reason::First => "the frame's first draw".into(),
        Reason::Camera => format!("the camera of {culprit} draws everything again"),
        Reason::Texture if texture(batch) == texture(before) => {
            format!("another texture that is also called {}", texture(batch))
        }
        Reason::Texture => format!("{} after {}", texture(batch), texture(before)),
        Reason::Blend => format!("blends {} after {}", batch.material.blend, before.material.blend),
        Reason::Program if program_name(batch.material.program) == program_name(before.material.program) => {
            "another GLProgramState object".into()
        }
        Reason::Program => {
            format!("{} after {}", program_name(batch.material.program), program_name(before.material.program))
        }
        Reason::DrawsAlone(_) => format!("this {class} draws alone"),
        Reason::AfterAlone(_) => format!("follows {culprit}, which draws alone"),
        Reason::EnterClip => format!("{culprit} clears its stencil"),
        Reason::ClipStencil => format!("{culprit} draws its shape"),
        Reason::ClipContent | Reason::EnterScissor => format!("enters the clip {culprit}"),
        Reason::LeaveClip | Reason::LeaveScissor => format!("leaves the clip {culprit}"),
        Reason::EnterTarget => format!("draws into {culprit}"),
        Reason::LeaveTarget => format!("follows the drawing into {culprit}"),
        Reason::NotificationNode => format!("{culprit} is the notification node"),
        Reason::GlobalZ => {
            let z = |owner: Option<Owner>| owner.map_or(0.0, |owner| snapshot.node(owner).global_z);
            format!(
                "global Z {} after {}",
                z(snapshot.frame.neighbours(index).1),
                z(snapshot.frame.neighbours(index).0)
            )
        }
        Reason::BufferFull => {
            format!("the engine's {} quads are used up", snapshot.frame.options.engine.profile().buffer_quads)
        }
        Reason::PaletteFull => format!("the palette's {} slots are used up", snapshot.frame.options.palette_size),
    }
}

pub(crate) fn program_name(program: Program) -> &'static str {
    match program {
        Program::Textured => "the default shader",
        Program::AlphaTest => "the alpha test shader",
        Program::Gray => "the grey shader",
        Program::Shape | Program::Stroke => "the DrawNode shader",
        Program::Custom(_) => "a custom shader",
    }
}
