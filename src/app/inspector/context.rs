//! What the panels share.

use std::sync::Arc;

use batchlab_base::error::{Error, Result};
use batchlab_base::source::Line;
use batchlab_batch::{Command, Frame};
use batchlab_findings::Finding;
use batchlab_gl::{View, batch_color};
use batchlab_lang::{Message, tr};
use batchlab_report::terminal::plain;
use batchlab_snapshot::{NodeId, Snapshot, Tree};
use batchlab_whatif::{Change, Edit};
use egui::{Color32, Rect, RichText, TextureHandle, Ui};

use super::materials::Materials;
use super::summary::FrameSummary;
use super::thumbnails::Thumbnails;
use crate::live::{Live, Picture};
use crate::{Host, theme};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Causes,
    /// The optimizer's advice, or the puzzle.
    Guide,
    Tree,
    Changes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dock {
    #[default]
    Draws,
    Pipeline,
    Renderers,
    Console,
}

/// The panel on the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Detail {
    #[default]
    Selection,
    Source,
    Textures,
    Findings,
}

/// What the pointer is over, which the scene lights up.
#[derive(Clone, Debug, PartialEq)]
pub enum Hover {
    Draws(Vec<usize>),
    Nodes(Vec<NodeId>),
}

/// The what-if controls that may be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moves {
    pub local_z: bool,
    pub global_z: bool,
    pub visibility: bool,
}

impl Default for Moves {
    fn default() -> Self {
        Self { local_z: true, global_z: true, visibility: true }
    }
}

impl Moves {
    pub fn allow(self, change: Change) -> bool {
        match change {
            Change::LocalZ(_) => self.local_z,
            Change::GlobalZ(_) => self.global_z,
            Change::Visible(_) => self.visibility,
        }
    }
}

/// How the scene is being looked at. It lasts through reloads.
#[derive(Default)]
pub struct State {
    pub side: Side,
    pub detail: Detail,
    pub dock: Dock,
    pub view: View,
    /// The draw call whose break is explained.
    pub draw: Option<usize>,
    /// Only so many draw calls are painted.
    pub draw_limit: Option<usize>,
    /// Whether an edit is for all nodes from the selected node's line.
    pub whole_line: bool,
    /// Whether the mouse and the keys go to the scene.
    pub interacts: bool,
    pub moves: Moves,
    /// Whether links open in the user's own editor, and not in the source panel.
    pub has_editor: bool,
    /// The name of the screen that the back button leads to, if it is not the gallery.
    pub way_back: Option<Message>,
    /// Laid over the scene, in place of the pixels that the edits changed.
    pub overlay: Option<TextureHandle>,
    /// Where the scene's frame was last shown in the window.
    pub picture: Option<Rect>,
    /// A message under the scene, until it is closed.
    pub notice: Option<Result<String>>,
    /// `None` fits the frame to the stage.
    pub zoom: Option<f32>,
    pub(super) edited_pixels: Option<TextureHandle>,
    /// Whether changed pixels are left unmarked.
    pub hides_pixels: bool,
    /// Why the frame could not be painted.
    pub(super) fault: Option<Error>,
    pub(super) hides_error: bool,
    pub(super) help: bool,
    pub(super) hover: Option<Hover>,
    /// The selection has just changed, so lists scroll to it.
    pub(super) reveals: bool,
    pub(super) will_reveal: bool,
    /// A message that a load does not close.
    pub(super) lasting_notice: Option<String>,
    /// The link that has just been clicked.
    pub(super) opened: Option<Line>,
    pub(super) materials: Materials,
    pub(super) thumbnails: Thumbnails,
}

type Request = Box<dyn FnOnce(&mut Live)>;

/// What the panels asked for in one frame.
#[derive(Default)]
pub(super) struct Requests {
    pub changes: Vec<Request>,
    pub hover: Option<Hover>,
    pub saves_input: bool,
    /// The recorded input has changed.
    pub played: bool,
    pub copies_out: bool,
    pub leaves: bool,
    /// A panel has work under way on another thread.
    pub is_waiting: bool,
}

impl Requests {
    pub fn later(&mut self, change: impl FnOnce(&mut Live) + 'static) {
        self.changes.push(Box::new(change));
    }
}

pub struct PanelContext<'a> {
    pub live: &'a Live,
    pub snapshot: &'a Snapshot,
    /// What the stage shows. It may be a few frames ahead of the snapshot, and name nodes that are not in it.
    pub picture: &'a Picture,
    pub state: &'a mut State,
    pub host: &'a mut Host,
    pub(super) summary: &'a FrameSummary,
    pub(super) findings: Option<Arc<Vec<Finding>>>,
    pub(super) requests: &'a mut Requests,
}

impl<'a> PanelContext<'a> {
    pub fn frame(&self) -> &'a Frame {
        &self.snapshot.frame
    }

    pub fn tree(&self) -> &'a Tree {
        &self.snapshot.tree
    }

    /// Changes the scene once all panels have been drawn.
    pub fn later(&mut self, change: impl FnOnce(&mut Live) + 'static) {
        self.requests.later(change);
    }

    pub fn edit(&mut self, edit: Edit) {
        // The change will renumber the draw calls.
        self.state.draw = None;
        self.later(|live| live.edit(edit));
    }

    /// Lights something up in the scene for as long as this is called on each frame.
    pub fn hover(&mut self, hover: Hover) {
        self.requests.hover = Some(hover);
    }

    pub fn select_node(&mut self, node: Option<NodeId>) {
        (self.state.draw, self.state.will_reveal) = (None, true);
        // The source and the textures follow the selection.
        if self.state.detail == Detail::Findings {
            self.state.detail = Detail::Selection;
        }
        self.later(move |live| live.selected = node);
    }

    /// Selects a draw call, and the node to blame for its break.
    pub fn select_draw(&mut self, index: usize) {
        if let Some(batch) = self.frame().batches.get(index) {
            self.select_node(Some(self.tree().id_of(batch.culprit)));
            self.state.draw = Some(index);
        }
    }

    /// Paints only the first so many draw calls, and selects the last of them.
    pub fn step_to(&mut self, draws: usize) {
        let draws = draws.min(self.frame().batches.len());
        self.state.draw_limit = Some(draws);
        self.later(|live| live.set_paused(true));
        draws.checked_sub(1).into_iter().for_each(|last| self.select_draw(last));
    }

    pub fn copy(&mut self, ui: &Ui, lua: String) {
        ui.ctx().copy_text(lua);
        self.state.notice = Some(Ok(tr!("copied-lua").into()));
    }

    pub fn source(&self, id: NodeId) -> Option<&'a Line> {
        self.snapshot.source(id)
    }

    /// A node's name or, if it has none, its class.
    pub fn label(&self, id: NodeId) -> String {
        plain(self.tree()[id].label(), 60)
    }

    /// A node's `file:line`, without the file's folders.
    pub fn short_place(&self, id: NodeId) -> String {
        self.source(id).map(batchlab_report::short_place).unwrap_or_default()
    }

    pub(super) fn first_command(&self, id: NodeId) -> Option<&'a Command> {
        self.frame().list.commands.get(self.summary.position(id.owner())?.command as usize)
    }

    /// A `file:line` that opens the script there.
    pub fn link(&mut self, ui: &mut Ui, line: &Line) {
        link(ui, line, self.state);
    }

    /// A draw call's colour: that of its material or, in the batches view, its tint.
    pub(super) fn draw_color(&mut self, index: usize) -> Color32 {
        let frame = self.frame();
        match frame.batches.get(index) {
            Some(batch) if self.state.view != View::Batches => self.state.materials.color(frame, &batch.material),
            _ => theme::color(batch_color(index)),
        }
    }
}

pub(super) fn link(ui: &mut Ui, line: &Line, state: &mut State) {
    let text = RichText::new(plain(&line.to_string(), 200)).size(theme::SMALL);
    if ui.link(text).on_hover_text(tr!("link-hint")).clicked() {
        state.opened = Some(line.clone());
    }
}
