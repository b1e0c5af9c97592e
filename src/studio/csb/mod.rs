//! The `.csb` format: FlatBuffers, as Cocos Studio 2 and 3 publish them. This knows nothing of the world.

mod animation;
mod nodes;
mod table;

use std::rc::Rc;

pub use animation::{Animation, Clip, InnerPlay, Key, Property, Setting, Track};
use batchlab_base::source::Entry;
use batchlab_batch::{Blend, BlendFactor};
pub use nodes::{Common, Effects, Font, Kind, Node, Panel, Pin, Resource, Scroll, Slices};
use table::{Reader, Table};

pub struct Document {
    /// The sprite sheets to load first.
    pub sheets: Vec<String>,
    pub root: Node,
    pub animation: Rc<Animation>,
    /// Each node, at its [`Node::number`] less one.
    pub entries: Vec<Entry>,
}

impl Document {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Reader::read(bytes, |file| {
            let mut entries = Vec::new();
            let root = nodes::node(file.table(3), 0, 0, &mut entries);
            Self { sheets: file.texts(1), root, animation: animation::animation(file).into(), entries }
        })
    }
}

/// GL ignores factors that it does not know.
fn blend(table: Table, field: usize) -> Option<Blend> {
    let bytes = table.bytes::<8>(field)?;
    let factor = |index: usize| BlendFactor::from_code(u32::from_le_bytes(bytes.as_chunks().0[index]));
    Some(Blend { source: factor(0)?, destination: factor(1)? })
}
