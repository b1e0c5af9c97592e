//! A NodeGrid without a grid. It draws nothing and costs no draw call, but global Z sorts only inside it.

use batchlab_batch::Op;
use batchlab_scene::{Canvas, Class, Content, NODE, Place};

pub static NODE_GRID: Class = Class::new("cc.NodeGrid", &NODE);

pub struct NodeGrid;

impl Content for NodeGrid {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        canvas.command(at, Op::OpenGroup);
        canvas.between_children(at, |_| {});
        canvas.command(at, Op::CloseGroup);
    }
}
