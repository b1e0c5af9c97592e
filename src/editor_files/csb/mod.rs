//! The `.csb` format: FlatBuffers, as Cocos Studio 2 and 3 publish them.

mod animation;
mod nodes;
mod table;

use std::rc::Rc;

pub use animation::{Animation, Clip, InnerPlay, Key, Property, Setting, Track};
use batchlab_base::source::Entry;
use batchlab_batch::{Blend, BlendFactor};
pub use nodes::{Common, Effects, Font, Kind, Node, Panel, Pin, Resource, Scroll, Slices};
use table::{Reader, Table};

use crate::Decode;
use crate::record::is_binary;

pub struct Document {
    /// The sprite sheets to load first.
    pub sheets: Vec<String>,
    pub root: Node,
    pub animation: Rc<Animation>,
}

/// Studio 2.0 wrote no version, so the fields of its files are each one place earlier. Its keys are laid out in
/// another way.
#[derive(Clone, Copy, PartialEq)]
enum Edition {
    First,
    Later,
}

impl Decode for Document {
    fn decode(bytes: &[u8]) -> Result<(Self, Vec<Entry>), String> {
        if is_binary(bytes) {
            return Err(
                "this .csb file is from Cocos Studio 1: ccs.GUIReader or ccs.ArmatureDataManager loads it".into()
            );
        }
        Reader::read(bytes, |file| {
            let edition = if file.has(2) && !file.has(4) { Edition::First } else { Edition::Later };
            let (first, mut entries) = (usize::from(edition == Edition::Later), Vec::new());
            let root = nodes::node(file.table(first + 2), edition, 0, 0, &mut entries);
            let animation = animation::animation(file.table(first + 3), file.tables(first + 4), edition).into();
            (Self { sheets: file.texts(first), root, animation }, entries)
        })
    }
}

/// GL ignores factors that it does not know.
fn blend(table: Table, field: usize) -> Option<Blend> {
    let bytes = table.bytes::<8>(field)?;
    let factor = |index: usize| BlendFactor::from_code(u32::from_le_bytes(bytes.as_chunks().0[index]));
    Some(Blend { source: factor(0)?, destination: factor(1)? })
}
