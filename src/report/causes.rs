//! Puts names and script lines to a frame's breaks, and ranks them.

use std::collections::BTreeSet;

use batchlab_base::source::Line;
use batchlab_batch::{Batch, DrawKind, Owner, Program, Reason};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::breaks::Break;
use crate::rule::Rule;

/// The draw calls that one rule costs at one script line.
#[derive(Clone, Debug)]
pub struct Cause {
    pub rule: Rule,
    pub source: Option<Line>,
    /// Indices of the frame's batches.
    pub batches: Vec<usize>,
    /// Whether a clip cuts any of them.
    pub is_clipped: bool,
}

impl Cause {
    /// Its rule's title, with what the texture, blend function or shader changes to.
    pub fn title(&self, snapshot: &Snapshot) -> String {
        let mut materials = self.batches.iter().map(|&index| &snapshot.frame.batches[index].material);
        let (Some(first), title) = (materials.next(), self.rule.title()) else { return self.rule.title().into() };
        let (name, varies) = match self.rule {
            Rule::Texture => {
                let name = snapshot.texture_name(first).unwrap_or("none");
                (name.rsplit('/').next().unwrap_or(name).into(), materials.any(|other| other.texture != first.texture))
            }
            Rule::Blend => (first.blend.to_string(), materials.any(|other| other.blend != first.blend)),
            Rule::Program => {
                let name = program_name(first.program);
                (name.into(), materials.any(|other| program_name(other.program) != name))
            }
            _ => return title.into(),
        };
        format!("{title} to {name}{}", if varies { " and others" } else { "" })
    }

    pub fn remedy(&self) -> &'static str {
        self.rule.remedy(self.is_clipped)
    }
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
    for index in 0..snapshot.frame.batches.len() {
        let Some(Break { rule, source, is_clipped }) = Break::before(snapshot, index) else { continue };
        let place = *places.entry((rule, source)).or_insert_with(|| {
            causes.push(Cause { rule, source: source.cloned(), batches: Vec::new(), is_clipped });
            causes.len() - 1
        });
        causes[place].batches.push(index);
        causes[place].is_clipped |= is_clipped;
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
        Reason::EnterClip => match snapshot.frame.members(batch).next() {
            Some(first) if first.draw().is_some_and(|draw| draw.kind != DrawKind::StencilClear) => {
                format!("global Z draws {} before its clip {culprit} begins", snapshot.node(first.owner).quoted())
            }
            _ => format!("{culprit} clears its stencil"),
        },
        Reason::Group => format!("crosses an edge of {culprit}"),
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
