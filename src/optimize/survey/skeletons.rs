//! A skeleton's art is its whole atlas, since one file holds all the pages.

use std::collections::BTreeMap;

use batchlab_scene::Node;
use batchlab_skeletons::SkeletonNode;

use super::Way;
use super::classify::obstacle;
use crate::art::{Art, Sighting};

pub fn classify_skeleton(node: &Node, seen: &mut BTreeMap<Art, Sighting>) -> Option<(Way, Art)> {
    let skeleton = node.part::<SkeletonNode>().filter(|skeleton| !skeleton.has_own_shader())?;
    let art = Art::Atlas(skeleton.atlas_path().into());
    if !seen.contains_key(&art) {
        let sighting = Sighting {
            pages: skeleton.pages.clone(),
            indices: [(skeleton.atlas_path().into(), skeleton.sources.atlas.clone())].into(),
            obstacle: skeleton.pages.iter().find_map(|page| obstacle(page)),
            ..Sighting::default()
        };
        seen.insert(art.clone(), sighting);
    }
    Some((Way::Picture, art))
}
