//! A skeleton's art is its whole atlas, since one file holds all the pages.

use std::collections::BTreeMap;

use batchlab_scene::Node;
use batchlab_skeletons::SkeletonNode;

use super::Conversion;
use super::classify::obstacle;
use crate::art::{Art, ArtUsage};

pub fn classify_skeleton(node: &Node, seen: &mut BTreeMap<Art, ArtUsage>) -> Option<(Conversion, Art)> {
    let skeleton = node.part::<SkeletonNode>().filter(|skeleton| !skeleton.has_own_shader())?;
    let art = Art::Atlas(skeleton.atlas_path().into());
    if !seen.contains_key(&art) {
        let usage = ArtUsage {
            pages: skeleton.pages.clone(),
            indices: [(skeleton.atlas_path().into(), skeleton.sources.atlas.clone())].into(),
            obstacle: skeleton.pages.iter().find_map(|page| obstacle(page)),
            ..ArtUsage::default()
        };
        seen.insert(art.clone(), usage);
    }
    Some((Conversion::Picture, art))
}
