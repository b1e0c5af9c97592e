//! What render textures keep between frames, apart from their nodes.

use batchlab_base::error::Result;
use batchlab_batch::{DisplayList, Frame, History, Options};
use batchlab_scene::{Canvas, NodeId, Singleton, World};

use crate::programs::Programs;
use crate::queue::Queue;
use crate::render_texture::shown_auto_drawn;

#[derive(Default)]
pub struct Paintings {
    pub queue: Queue,
    pub history: History,
    /// Render textures that may have auto draw on.
    pub auto_drawn: Vec<NodeId>,
}

impl Singleton for Paintings {
    fn before_visit(&self, canvas: &mut Canvas) {
        self.queue.emit(canvas);
    }

    fn after_visit(&self, canvas: &mut Canvas) {
        canvas.list.history = self.history.clone();
        canvas.list.history.now = canvas.frame;
    }

    /// Whether or not the frame was drawn, what it put into render textures goes into their history.
    fn end_frame(world: &mut World) -> Result {
        if !world.singletons.get::<Self>().is_animated() {
            return Ok(());
        }
        world.tree.invalidate();
        world.tree.sort_children();
        let auto_drawn = shown_auto_drawn(world);
        let queue = std::mem::take(&mut world.singletons.get::<Self>().queue);
        let mut list = DisplayList { size: world.view.frame_size(), ..DisplayList::default() };
        let mut canvas = Canvas::new(world, &mut list);
        queue.emit(&mut canvas);
        for id in auto_drawn {
            let parent = world.tree.parent(id).map(|parent| world.tree.to_world(parent)).unwrap_or_default();
            canvas.visit(id, &(world.view.to_pixels() * parent));
        }
        if let Some(programs) = world.singletons.find::<Programs>() {
            programs.capture(&mut canvas);
        }
        canvas.finish(world)?;
        if !list.targets.is_empty() {
            let frame = Frame::new(list, Options { engine: world.engine, ..Options::default() });
            world.singletons.get::<Self>().history.record(world.director.frames(), frame);
        }
        Ok(())
    }

    fn is_animated(&self) -> bool {
        !self.queue.is_empty() || !self.auto_drawn.is_empty()
    }
}
