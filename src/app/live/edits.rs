//! What-if edits on the shown run, with undo.

use super::{Comparison, Live, Run, Snapshot};
use crate::batch::Options;
use crate::error::Result;
use crate::whatif::{Edit, WhatIf};

impl Live {
    pub fn edits(&self) -> &[Edit] {
        self.history.last().map_or(&[], Vec::as_slice)
    }

    pub fn what_if(&self) -> Option<&WhatIf> {
        self.shown.as_ref().map(|run| &run.what_if)
    }

    /// The edits as Lua.
    pub fn lua(&self) -> String {
        let Some(run) = &self.shown else { return String::new() };
        self.edits().iter().map(|edit| run.what_if.lua(&run.session.world, edit)).collect()
    }

    /// Adds an edit, in place of any that sets the same property of the same nodes.
    pub fn edit(&mut self, edit: Edit) {
        let kept = self.edits().iter().filter(|earlier| !edit.replaces(earlier)).cloned().collect();
        self.set_edits([kept, vec![edit]].concat());
    }

    /// One step that can be undone.
    pub fn set_edits(&mut self, edits: Vec<Edit>) {
        self.history.push(edits);
        self.edits_changed();
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn undo(&mut self) {
        self.history.pop();
        self.edits_changed();
    }

    fn edits_changed(&mut self) {
        self.landmark = None;
        self.redo_edits();
    }

    /// Draws this frame with the edits and without them, and compares the two.
    pub(super) fn redo_edits(&mut self) {
        let edits = self.edits().to_vec();
        self.edition += 1;
        let Some(run) = &mut self.shown else { return };
        let trial = try_edits(run, edits, self.config.options);
        run.note_counts(&mut self.counts);
        match trial {
            Ok(trial) => self.trial = trial,
            Err(error) => self.fail(error),
        }
    }
}

fn try_edits(run: &mut Run, edits: Vec<Edit>, options: Options) -> Result<Option<Comparison>> {
    run.what_if.set(&mut run.session.world, Vec::new())?;
    run.draw(options)?;
    if edits.is_empty() {
        return Ok(None);
    }
    let as_written = Snapshot::new(&run.session);
    run.what_if.set(&mut run.session.world, edits)?;
    run.draw(options)?;
    Ok(Some(Comparison::within_run(as_written, Snapshot::new(&run.session))))
}
