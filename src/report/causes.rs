//! Groups a frame's breaks by rule and script line, and ranks the groups.

use std::collections::BTreeSet;

use batchlab_base::source::Line;
use batchlab_batch::{Batch, DrawKind, Owner, Program, Reason};
use batchlab_lang::{colon, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::breaks::{Break, slots_around};
use crate::rule::Rule;
use crate::words::texture_label;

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
        let title = self.rule.title();
        self.changes_to(snapshot).map_or(title.into(), |name| tr!("changes-to", title, name))
    }

    /// The texture, blend function or shader that its draw calls have, if its rule is about one.
    pub fn changes_to(&self, snapshot: &Snapshot) -> Option<String> {
        let mut materials = self.batches.iter().map(|&index| &snapshot.frame.batches[index].material);
        let first = materials.next()?;
        let (name, varies) = match self.rule {
            Rule::Texture => {
                let name = texture_label(snapshot.texture_name(first).unwrap_or(tr!("none")));
                (
                    name.rsplit('/').next().unwrap_or_default().into(),
                    materials.any(|other| other.texture != first.texture),
                )
            }
            Rule::Blend => (first.blend.to_string(), materials.any(|other| other.blend != first.blend)),
            Rule::Program => {
                let name = program_name(first.program);
                (name.into(), materials.any(|other| program_name(other.program) != name))
            }
            _ => return None,
        };
        Some(if varies { tr!("and-others", name) } else { name })
    }

    pub fn remedy(&self) -> &'static str {
        self.rule.remedy(self.is_clipped)
    }
}

/// What the engine did that may surprise, each starting with its script line.
pub fn remarks(snapshot: &Snapshot) -> Vec<String> {
    let remark = |&(text, stack): &(&str, _)| {
        snapshot.origins[stack].source.as_ref().map_or(text.into(), |line| format!("{line}{}{text}", colon()))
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
    let texture =
        |batch: &Batch| texture_label(snapshot.texture_name(&batch.material).unwrap_or_else(|| tr!("no-texture")));
    match batch.reason {
        Reason::First => tr!("detail-first").into(),
        Reason::Camera if snapshot.node(batch.culprit).is_camera() => tr!("detail-own-camera", culprit),
        Reason::Camera => tr!("detail-camera", culprit),
        Reason::Texture if let Some([slot, previous]) = slots_around(snapshot, index) => {
            let paths = [batch, before].map(texture);
            let [new, old] = paths.each_ref().map(|path| path.rsplit('/').next().unwrap_or_default());
            tr!("detail-slot-page", slot, previous, new, old)
        }
        Reason::Blend if let Some([slot, previous]) = slots_around(snapshot, index) => {
            tr!("detail-slot-blend", slot, previous, new = batch.material.blend, old = before.material.blend)
        }
        Reason::Texture => match [batch, before].map(texture) {
            [name, old] if name == old => tr!("detail-same-name", name),
            [new, old] => tr!("detail-change", new, old),
        },
        Reason::Blend => tr!("detail-blend", new = batch.material.blend, old = before.material.blend),
        Reason::Program => match [batch, before].map(|batch| program_name(batch.material.program)) {
            [new, old] if new == old => tr!("detail-program-state").into(),
            [new, old] => tr!("detail-change", new, old),
        },
        Reason::DrawsAlone(_) => tr!("detail-draws-alone", class),
        Reason::AfterAlone(DrawKind::TwoColorSkeleton) => tr!("detail-after-two-color", culprit),
        Reason::AfterAlone(_) => tr!("detail-after-alone", culprit),
        Reason::EnterClip => match snapshot.frame.members(batch).next() {
            Some(first) if first.draw().is_some_and(|draw| draw.kind != DrawKind::StencilClear) => {
                tr!("detail-before-clip", node = snapshot.node(first.owner).quoted(), culprit)
            }
            _ => tr!("detail-clear-stencil", culprit),
        },
        Reason::Billboards => tr!("detail-billboards", culprit),
        Reason::Group => tr!("detail-group", culprit),
        Reason::ClipStencil => tr!("detail-stencil", culprit),
        Reason::ClipContent | Reason::EnterScissor => tr!("detail-enter-clip", culprit),
        Reason::LeaveClip | Reason::LeaveScissor => tr!("detail-leave-clip", culprit),
        Reason::EnterTarget => tr!("detail-enter-target", culprit),
        Reason::LeaveTarget => tr!("detail-leave-target", culprit),
        Reason::NotificationNode => tr!("detail-notification-node", culprit),
        Reason::GlobalZ => {
            let z = |owner: Option<Owner>| owner.map_or(0.0, |owner| snapshot.node(owner).global_z);
            let (old, new) = snapshot.frame.neighbours(index);
            tr!("detail-global-z", new = z(new), old = z(old))
        }
        Reason::BufferFull => tr!("detail-buffer-full", quads = snapshot.frame.options.engine.profile().buffer_quads),
        Reason::PaletteFull => tr!("detail-palette-full", slots = snapshot.frame.options.palette_size),
    }
}

pub(crate) fn program_name(program: Program) -> &'static str {
    match program {
        Program::Textured => tr!("program-default"),
        Program::AlphaTest => tr!("program-alpha-test"),
        Program::Gray => tr!("program-gray"),
        Program::TwoColor => tr!("program-two-color"),
        Program::Shape | Program::Stroke => tr!("program-draw-node"),
        Program::Custom(_) => tr!("program-custom"),
    }
}
