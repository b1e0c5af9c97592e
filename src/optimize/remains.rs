//! Says why each break is left in the patched scene.

use batchlab_batch::{Batch, DrawKind, Reason};
use batchlab_lang::tr;
use batchlab_patch::Patch;
use batchlab_report::advice::{Kind, Left};
use batchlab_report::causes;
use batchlab_snapshot::Snapshot;

use crate::art::Art;
use crate::game::Place;
use crate::search::Search;
use crate::survey::Conversion;

pub fn remains(search: &Search, patch: &Patch, snapshot: &Snapshot) -> Vec<Left> {
    let (game, old_lines) = (&search.game, patch.old_lines());
    let as_written =
        |line: &batchlab_base::source::Line| Place { line: old_lines.of(&line.file.path, line.number), ..line.into() };
    let left = |cause: batchlab_report::Cause| {
        let batch = *cause.batches.first().filter(|&&batch| snapshot.frame.batches[batch].reason != Reason::First)?;
        let (before, own) = (&snapshot.frame.batches[batch - 1], &snapshot.frame.batches[batch]);
        let origin = snapshot.origin(snapshot.tree.id_of(own.culprit));
        let lines = || cause.source.iter().chain(&origin.callers).filter(|line| line.file.path != game.helper.path);
        let places = Vec::from_iter(lines().map(as_written));
        let dropped =
            search.dropped.iter().find(|(fix, _)| fix.place.as_ref().is_some_and(|place| places.contains(place)));
        let too_large = [own, before].into_iter().find_map(|batch| {
            let texture = snapshot.textures.get(&batch.material.texture)?;
            let path = texture.path.clone()?;
            let paged =
                search.survey.art.iter().filter(|(_, it)| it.pages.iter().any(|page| page.name == texture.name));
            let own = [Art::Picture(path.clone()), Art::Atlas(path)];
            let reason = paged.map(|(art, _)| art).chain(&own).find_map(|art| search.left_out.get(art))?;
            Some(tr!("on-no-sheet", name = texture.name, reason))
        });
        let reason = dropped.map(|_| tr!("left-dropped").into());
        // A widget's parts may be made later, by other lines than the one that a swap would edit.
        let made = snapshot.origin(snapshot.tree.whole(snapshot.tree.id_of(own.culprit)));
        let mut makers = places.iter().cloned().chain(made.source.iter().chain(&made.callers).map(as_written));
        let reason = reason
            .or_else(|| makers.find_map(|place| search.refusals.get(&(place, conversion(snapshot, own))).cloned()));
        let reason = reason.or(too_large.filter(|_| own.reason == Reason::Texture));
        let source = lines()
            .next()
            .map(|line| if line.file.is_layout() { line.to_string() } else { game.describe(&as_written(line)) });
        let reason = reason.unwrap_or_else(|| usual_reason(search.allow, own.reason).into());
        Some(Left { source, what: cause.title(snapshot), reason, draw_calls: cause.batches.len() as u32 })
    };
    causes(snapshot).into_iter().filter_map(left).collect()
}

/// The conversion that would apply to the node which began this batch.
fn conversion(snapshot: &Snapshot, batch: &Batch) -> Conversion {
    let mut draws = snapshot.frame.members(batch).filter_map(|command| command.draw());
    let is_bitmap_text =
        draws.next().is_some_and(|draw| draw.kind == DrawKind::BitmapText) && batch.reason == Reason::Texture;
    match snapshot.node(batch.culprit).class {
        "cc.Label" if !is_bitmap_text => Conversion::Text,
        "cc.LayerColor" => Conversion::Layer,
        "cc.DrawNode" => Conversion::Shapes,
        "cc.ProgressTimer" => Conversion::Bar,
        "cc.ClippingNode" => Conversion::Scissor,
        _ if batch.reason == Reason::Blend => Conversion::Additive,
        _ => Conversion::Picture,
    }
}

fn usual_reason(allow: Kind, reason: Reason) -> &'static str {
    match reason {
        Reason::EnterClip | Reason::ClipStencil | Reason::ClipContent | Reason::LeaveClip => {
            tr!("left-stencil")
        }
        Reason::EnterScissor | Reason::LeaveScissor => tr!("left-scissor"),
        Reason::GlobalZ | Reason::Group | Reason::Billboards => tr!("left-scope"),
        Reason::Camera | Reason::NotificationNode => tr!("left-pass"),
        _ if allow == Kind::Order => tr!("left-order"),
        Reason::Texture => tr!("left-texture"),
        Reason::DrawsAlone(_) | Reason::AfterAlone(_) => {
            tr!("left-alone")
        }
        _ => tr!("left-differs"),
    }
}
