use batchlab_batch::{Batch, DrawKind, Reason};
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "missing-batch-id",
    explanation: message!("missing-batch-id.explanation"),
    fix: message!("missing-batch-id.fix"),
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    if !snapshot.engine.profile().backend.is_some_and(|backend| backend.has_batch_ids) {
        return;
    }
    let frame = &snapshot.frame;
    let shading = |batch: &Batch| frame.list.shadings.of(batch.material.program);
    let look = |batch| shading(batch).map(|it| (&it.shader, &it.uniforms));
    for [before, batch] in frame.batches.array_windows() {
        let is_alike = (before.material.texture, before.material.blend, before.state)
            == (batch.material.texture, batch.material.blend, batch.state)
            && look(before) == look(batch)
            && (look(batch).is_some() || before.material.program == batch.material.program);
        let culprit = match batch.reason {
            Reason::DrawsAlone(DrawKind::Unbatched) => batch,
            Reason::AfterAlone(DrawKind::Unbatched) => before,
            _ => continue,
        };
        if is_alike {
            let is_late = shading(culprit).is_none_or(|it| it.batch_id.is_some());
            report(Subject::Node(snapshot.tree.id_of(batch.culprit)), &|subject| match is_late {
                true => tr!("late-batch-id", subject),
                false => tr!("missing-batch-id", subject),
            });
        }
    }
}
