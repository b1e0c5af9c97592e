//! Render textures, shaders, particles, tile maps and skinned meshes.

pub mod particles;
pub mod programs;
mod queue;
pub mod render_texture;
pub mod skinned_mesh;
pub mod tile_map;

use std::cell::Cell;

use self::programs::Programs;
use self::queue::Queue;
use super::{Canvas, NodeId, World};
use crate::batch::{DisplayList, Frame, History, Options};
use crate::error::Result;

/// What effects keep between frames, apart from their nodes.
#[derive(Default)]
pub struct Effects {
    pub programs: Programs,
    /// PVR version 2 cannot say whether its colours are premultiplied, so a game says it for all.
    pub pvr_is_premultiplied: bool,
    queue: Queue,
    history: History,
    /// Render textures that may have auto draw on.
    auto_drawn: Vec<NodeId>,
    /// Whether the last visit met a shader that reads the clock.
    reads_clock: Cell<bool>,
}

impl Effects {
    /// Adds what scripts drew before the visit.
    pub fn before_visit(&self, canvas: &mut Canvas) {
        self.queue.emit(canvas);
    }

    /// Adds what the commands refer to.
    pub fn after_visit(&self, canvas: &mut Canvas) {
        self.reads_clock.set(self.programs.capture(canvas));
        canvas.list.history = self.history.clone();
        canvas.list.history.now = canvas.frame;
    }

    /// Whether the next frame differs from this one even if no node changes.
    pub fn is_animated(&self) -> bool {
        self.reads_clock.get() || !self.queue.is_empty() || !self.auto_drawn.is_empty()
    }
}

impl World {
    /// Ends a frame. Whether or not it was drawn, what it put into render textures goes into their history.
    pub fn retire_effects(&mut self) -> Result {
        if !self.effects.is_animated() {
            return Ok(());
        }
        self.tree.invalidate();
        self.tree.sort_children();
        let auto_drawn = self.shown_auto_drawn();
        let mut list = DisplayList { size: self.view.frame_size(), ..DisplayList::default() };
        let mut canvas = Canvas::new(self, &mut list);
        self.effects.queue.emit(&mut canvas);
        for id in auto_drawn {
            let parent = self.tree.parent(id).map(|parent| self.tree.to_world(parent)).unwrap_or_default();
            canvas.visit(id, &(self.view.to_pixels() * parent));
        }
        self.effects.programs.capture(&mut canvas);
        self.check(canvas)?;
        self.effects.queue = Queue::default();
        if !list.targets.is_empty() {
            let frame = Frame::new(list, Options { engine: self.engine, ..Options::default() });
            self.effects.history.record(self.director.frames(), frame);
        }
        Ok(())
    }

    /// The error that a visit met, if any.
    fn check(&self, canvas: Canvas) -> Result {
        canvas.fault.map_or(Ok(()), |(owner, error)| Err(self.blame(self.tree.id_of(owner), error)))
    }
}
