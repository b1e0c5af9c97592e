//! What-if edits on the shown run, with undo.

use batchlab_snapshot::{NodeId, Snapshot};
use batchlab_whatif::{Change, Edit};
use rustc_hash::FxHashSet;

use super::Live;
use super::run::Command;
use super::worker::REPLY_TIMEOUT;

impl Live {
    pub fn edits(&self) -> &[Edit] {
        self.edit_steps.last().map_or(&[], Vec::as_slice)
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
        self.edit_steps.push(edits);
        self.edits_changed();
    }

    pub fn can_undo(&self) -> bool {
        !self.edit_steps.is_empty()
    }

    pub fn undo(&mut self) {
        self.edit_steps.pop();
        self.edits_changed();
    }

    /// Forgets the edits that the script now makes itself. Returns whether there were any.
    pub(super) fn drop_pasted_edits(&mut self, unedited: &Snapshot) -> bool {
        let is_pasted = |edit: &&Edit| {
            let has_value = |&id: &NodeId| {
                let node = &unedited.tree[id];
                let values =
                    [Change::LocalZ(node.local_z), Change::GlobalZ(node.global_z), Change::Visible(node.visible)];
                values.contains(&edit.change)
            };
            let nodes = edit.target.nodes(unedited);
            !nodes.is_empty() && nodes.iter().all(has_value)
        };
        // An edit that changes nothing in the script may be there to undo a part of another.
        let (done, needed): (Vec<_>, Vec<_>) = self.edits().iter().partition(is_pasted);
        let undoes = |edit: &Edit, other: &Edit| {
            let nodes = FxHashSet::from_iter(other.target.nodes(unedited));
            other.change.is_like(edit.change) && edit.target.nodes(unedited).iter().any(|id| nodes.contains(id))
        };
        let pasted: Vec<_> =
            done.into_iter().filter(|edit| !needed.iter().any(|other| undoes(edit, other))).cloned().collect();
        if !pasted.is_empty() {
            self.edit_steps
                .iter_mut()
                .for_each(|edits| edits.retain(|edit| !pasted.iter().any(|it| it.replaces(edit))));
            self.edit_steps.retain(|edits| !edits.is_empty());
            self.edit_steps.dedup();
        }
        !pasted.is_empty()
    }

    fn edits_changed(&mut self) {
        self.reload_point = None;
        self.redo_edits();
    }

    /// Asks the worker to draw this frame with and without the edits, to compare the two.
    pub(super) fn redo_edits(&mut self) {
        self.edition += 1;
        self.edits_are_due = true;
        self.send_edits();
    }

    /// Sends the edits to the worker, unless it is busy.
    pub(super) fn send_edits(&mut self) {
        let edits = self.edit_steps.last();
        if let Some(shown) = self.shown.as_mut().filter(|shown| self.edits_are_due && !shown.is_busy()) {
            self.edits_are_due = false;
            shown.send(Command::Edit { edits: edits.cloned().unwrap_or_default(), options: self.config.options });
            self.receive_from_shown(REPLY_TIMEOUT);
        }
    }
}
