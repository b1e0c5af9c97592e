//! Expectations for the conditions of the optimizer's patches. They check every frame so far.

use batchlab_base::error::{Error, Result};
use batchlab_batch::{Op, StateChange};
use batchlab_lang::tr;
use batchlab_report::compare::{Coverage, OverlapMap};
use batchlab_session::Session;
use batchlab_snapshot::{NodeId, Snapshot};

use crate::test::Test;

const SCISSOR: &str = "cc.ClippingRectangleNode";

impl Test {
    /// Only the nodes that were made in one of `files` are looked at, or all if there are none.
    pub fn expect_harmless_global_z(&mut self, files: &[String]) -> Result {
        let (mut coverage, mut map, mut is_met) = (Coverage::default(), OverlapMap::default(), false);
        self.on_every_frame(|snapshot| {
            let is_watched = |id: NodeId| {
                let mut lines = snapshot.origin(id).source.iter().chain(&snapshot.origin(id).callers);
                snapshot.tree[id].global_z != 0.0
                    && (files.is_empty() || lines.any(|line| files.contains(&line.file.name)))
            };
            let (frame, mut overlaps) = (&snapshot.frame, Vec::new());
            let node = |command: u32| snapshot.tree.id_of(frame.list.commands[command as usize].owner);
            map.clear();
            coverage.size = snapshot.screen.size;
            for batch in frame.batches.iter().filter(|batch| {
                frame.list.has_global_z && !matches!(batch.state.stencil, batchlab_batch::Stencil::Write { .. })
            }) {
                for &command in &frame.order[batch.members.range()] {
                    coverage.spans.clear();
                    frame.list.commands[command as usize]
                        .draw()
                        .into_iter()
                        .for_each(|draw| coverage.add_draw(draw, snapshot));
                    map.add(command, 0, &coverage.spans, &mut overlaps);
                    is_met |= is_watched(node(command));
                }
            }
            let mut swapped = overlaps
                .into_iter()
                .filter(|(lower, upper)| lower > upper)
                .map(|(lower, upper)| [node(lower), node(upper)]);
            let [lower, upper] = swapped.find(|pair| pair.iter().any(|&id| is_watched(id)))?;
            Some(tr!("harmful-global-z", upper = describe(snapshot, upper), lower = describe(snapshot, lower)))
        })?;
        if is_met { Ok(()) } else { Err(nothing("such node with a global Z")) }
    }

    pub fn expect_plain_scissors(&mut self) -> Result {
        let mut is_met = false;
        self.on_every_frame(|snapshot| {
            let mut open = 0;
            snapshot.frame.order.iter().map(|&index| &snapshot.frame.list.commands[index as usize]).find_map(
                |command| {
                    match command.op {
                        Op::State(StateChange::Scissor(Some(_)) | StateChange::PushScissor { .. }) => open += 1,
                        Op::State(StateChange::Scissor(None) | StateChange::PopScissor) => {
                            return {
                                open -= 1;
                                None
                            };
                        }
                        _ => return None,
                    }
                    let id =
                        Some(snapshot.tree.id_of(command.owner)).filter(|&id| snapshot.tree[id].class == SCISSOR)?;
                    let [across, up] = snapshot.tree.to_world(id).matrix2.to_cols_array_2d();
                    is_met = true;
                    let fault = if across[1] != 0.0 || up[0] != 0.0 || across[0] < 0.0 || up[1] < 0.0 {
                        tr!("scissor-turned")
                    } else {
                        (open > 1).then_some(tr!("scissor-nested"))?
                    };
                    Some(format!("{} {fault}", describe(snapshot, id)))
                },
            )
        })?;
        if is_met { Ok(()) } else { Err(nothing(SCISSOR)) }
    }

    /// A scene that the test built cannot be run again, so only its current frame is looked at.
    fn on_every_frame(&mut self, mut fault: impl FnMut(&Snapshot) -> Option<String>) -> Result {
        self.catch_up()?;
        let mut check = |session: &Session| {
            fault(&session.snapshot())
                .map_or(Ok(()), |fault| Err(Error::new(tr!("fault-on-frame", frame = session.frame_number(), fault))))
        };
        let scene = self.scene()?;
        if scene.is_built {
            return check(&scene.session);
        }
        let (config, frames, mut revision) = (scene.session.config.clone(), scene.span.frames(), 0);
        let visit = |again: &mut Session| {
            let is_new = std::mem::replace(&mut revision, again.frame().revision) != revision;
            if is_new { check(again).and_then(|()| self.check_time()) } else { Ok(()) }
        };
        Session::load(config)?.play(frames, visit).map(drop)
    }
}

fn describe(snapshot: &Snapshot, id: NodeId) -> String {
    snapshot.tree[id].quoted() + &snapshot.source(id).map(|line| format!(" ({line})")).unwrap_or_default()
}

fn nothing(what: &str) -> Error {
    Error::new(format!("no frame drew a {what}, so this would check nothing"))
}
