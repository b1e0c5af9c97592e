//! A frame that is drawn again and again while other threads read its earlier states.

use std::ops::Deref;
use std::sync::Arc;

use crate::{Changes, Command, Frame};

/// Copies on write, reusing a buffer that no reader holds any more. With one reader this is double buffering: a patch
/// costs twice as much, and a rebuild costs the same.
#[derive(Default)]
pub struct SharedFrame {
    current: Arc<Frame>,
    /// Earlier states, which were being read when they were replaced.
    earlier: Vec<Arc<Frame>>,
}

impl Deref for SharedFrame {
    type Target = Frame;

    #[inline]
    fn deref(&self) -> &Frame {
        &self.current
    }
}

impl SharedFrame {
    /// The frame as it is now, which no later change reaches.
    pub fn share(&self) -> Arc<Frame> {
        self.current.clone()
    }

    pub fn to_patch(&mut self) -> &mut Frame {
        self.unshare(catch_up)
    }

    /// A frame to rebuild. Its contents are stale, from any earlier state.
    pub fn to_rebuild(&mut self) -> &mut Frame {
        self.unshare(|_, _| {})
    }

    fn unshare(&mut self, prepare: fn(&mut Frame, &Frame)) -> &mut Frame {
        let spare = self.earlier.extract_if(.., |frame| Arc::strong_count(frame) == 1).last();
        if Arc::strong_count(&self.current) > 1 {
            let mut spare = spare.unwrap_or_default();
            prepare(Arc::make_mut(&mut spare), &self.current);
            self.earlier.push(std::mem::replace(&mut self.current, spare));
        }
        Arc::make_mut(&mut self.current)
    }
}

/// Makes an earlier state equal to the current one.
fn catch_up(spare: &mut Frame, current: &Frame) {
    if spare.layout_revision != current.layout_revision {
        return spare.clone_from(current);
    }
    let (to, from) = (&mut spare.list, &current.list);
    match &current.changes {
        Changes::Geometry { since, commands } if *since == spare.revision => {
            for draw in commands.iter().flat_map(|span| &from.commands[span.range()]).filter_map(Command::draw) {
                to.patch(draw.geometry, from, draw.geometry).expect("one layout has the same geometries");
            }
        }
        _ => {
            to.quads.clone_from(&from.quads);
            to.meshes.clone_from(&from.meshes);
            to.vertices.clone_from(&from.vertices);
            to.atlas_transforms.clone_from(&from.atlas_transforms);
        }
    }
    (spare.revision, spare.changes) = (current.revision, current.changes.clone());
}
