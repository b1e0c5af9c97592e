//! Decodes what Cocos Studio and CocosBuilder export into plain data. Knows no nodes and no Lua.

pub mod armature;
mod binary;
pub mod ccbi;
pub mod csb;
pub mod record;
pub mod scene;
pub mod ui;

use batchlab_base::source::Entry;

use crate::record::{Record, is_binary};

/// A file that describes a tree of nodes.
pub trait Decode: Sized {
    /// Also gives an entry for each node, at its number less one. Nodes are numbered from 1, parents first.
    fn decode(bytes: &[u8]) -> Result<(Self, Vec<Entry>), String>;
}

/// The plists that an armature or a scene of Studio 1 loads, each with the image of the same name and not the one that
/// the plist names. None for any other file.
pub fn paired_sheets(bytes: &[u8]) -> Vec<String> {
    let mentions = |key: &[u8]| bytes.windows(key.len()).any(|window| window == key);
    let may_pair = is_binary(bytes) || mentions(b"config_file_path") || mentions(b"gameobjects");
    let Some(record) = may_pair.then(|| Record::parse(bytes).ok()).flatten() else { return Vec::new() };
    let mut sheets = record.fields().texts("config_file_path");
    let mut objects = Vec::from_iter(scene::Scene::decode(bytes).map(|(scene, _)| scene.root));
    while let Some(object) = objects.pop() {
        sheets.extend(object.components.into_iter().filter_map(|component| component.sheet));
        objects.extend(object.children);
    }
    sheets
}
