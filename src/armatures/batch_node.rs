//! ccs.BatchNode. It batches nothing that would not batch without it: it only gives its armatures a queue of their own.

use batchlab_base::error::Result;
use batchlab_batch::Op;
use batchlab_lang::tr;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Place, World};

use crate::armature::ARMATURE;

pub static BATCH_NODE: Class = Class::new("ccs.BatchNode", &NODE).reacting(react);

pub struct BatchNode;

impl Content for BatchNode {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let (tree, mut is_open) = (canvas.tree, false);
        for child in tree.children(tree.id_of(at.owner)).take(if canvas.is_seen() { usize::MAX } else { 0 }) {
            if tree[child].class.is(&ARMATURE) != is_open {
                is_open = !is_open;
                canvas.command(at, if is_open { Op::OpenGroup } else { Op::CloseGroup });
            }
            canvas.visit(child, &at.transform);
        }
        if is_open {
            canvas.command(at, Op::CloseGroup);
        }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildAdded(_) | Notice::ChildRemoved(_) => world.request_refresh(id),
        Notice::Refresh => {
            let last = world.tree.children(id).max_by_key(|&child| world.tree[child].local_z());
            if last.is_some_and(|last| world.tree[last].class.is(&ARMATURE)) {
                world.remark(id, tr!("queue-stays-open"));
            }
        }
        _ => {}
    }
    Ok(())
}
