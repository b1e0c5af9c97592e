//! Which camera made which draw calls.

use batchlab_lang::tr;
use batchlab_snapshot::Snapshot;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PassReport {
    /// The camera's name or, if it has none, that of the node that holds it. `None` for the notification node.
    pub camera: Option<String>,
    pub source: String,
    pub flag: u16,
    /// The index of its first draw call.
    pub first: usize,
    pub draw_calls: usize,
}

/// The frame's passes, in order. Empty if there is only one.
pub fn passes(snapshot: &Snapshot) -> Vec<PassReport> {
    let (frame, tree) = (&snapshot.frame, &snapshot.tree);
    let start = |pass: usize| frame.batches.partition_point(|batch| usize::from(batch.state.pass) < pass);
    let passes = frame.list.passes.iter().enumerate().filter(|_| frame.list.passes.len() > 1);
    let report = |(index, pass): (usize, &batchlab_batch::Pass)| {
        let camera = pass.camera.map(|owner| snapshot.node(owner));
        let holder =
            camera.map(|camera| camera.parent.filter(|_| camera.name.is_empty()).map_or(camera, |id| &tree[id]));
        let source = camera.map(|camera| camera.id).or(tree.notification_node).and_then(|id| snapshot.source(id));
        PassReport {
            camera: holder.map(|holder| holder.label().into()),
            source: source.map(ToString::to_string).unwrap_or_default(),
            flag: pass.flag,
            first: start(index),
            draw_calls: start(index + 1) - start(index),
        }
    };
    passes.map(report).collect()
}

impl PassReport {
    pub fn name(&self) -> String {
        match &self.camera {
            Some(camera) => tr!("pass-of-camera", camera, flag = self.flag),
            None => tr!("pass-of-director").into(),
        }
    }

    pub fn summary(&self) -> String {
        let summary = tr!("pass", name = self.name(), calls = crate::draw_calls(self.draw_calls));
        format!("{summary}  {}", self.source).trim_end().into()
    }
}
