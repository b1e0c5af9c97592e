//! What-if edits on the shown run, with undo.

use batchlab_whatif::Edit;

use super::Live;
use super::run::Command;
use super::worker::PATIENCE;

impl Live {
    pub fn edits(&self) -> &[Edit] {
        self.history.last().map_or(&[], Vec::as_slice)
    }

    /// The edits as Lua.
    pub fn lua(&self) -> String {
        let Some(snapshot) = self.snapshot() else { return String::new() };
        self.edits().iter().map(|edit| edit.lua(snapshot)).collect()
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
        self.reload_point = None;
        self.redo_edits();
    }

    /// Has this frame drawn with the edits and without them, to compare the two.
    pub(super) fn redo_edits(&mut self) {
        self.edition += 1;
        self.edits_are_due = true;
        self.send_edits();
    }

    /// They wait while the worker is busy.
    pub(super) fn send_edits(&mut self) {
        let edits = self.history.last();
        if let Some(shown) = self.shown.as_mut().filter(|shown| self.edits_are_due && !shown.is_busy()) {
            self.edits_are_due = false;
            shown.send(Command::Edit { edits: edits.cloned().unwrap_or_default(), options: self.config.options });
            self.receive_from_shown(PATIENCE);
        }
    }
}
