//! Decodes what Cocos Studio and CocosBuilder export into plain data. Knows no nodes and no Lua.

pub mod armature;
mod binary;
pub mod ccbi;
pub mod csb;
pub mod record;
pub mod scene;
pub mod ui;

use batchlab_base::source::Entry;

/// A file that describes a tree of nodes.
pub trait Decode: Sized {
    /// Also gives an entry for each node, at its number less one. Nodes are numbered from 1, parents first.
    fn decode(bytes: &[u8]) -> Result<(Self, Vec<Entry>), String>;
}
