//! What the nodes that are built from an editor's file rely on.
#![allow(dead_code)]

use std::collections::HashSet;

use batchlab_editor_files::Decode;
use batchlab_editor_files::armature::{Export, MAX_BONES};

/// Bones come after their parents, and no track is empty.
pub fn check_armatures(read: Result<Export, String>) {
    let Ok(export) = read else { return };
    for armature in &export.armatures {
        assert!(armature.bones.len() <= MAX_BONES);
        let mut later: HashSet<_> = armature.bones.iter().map(|bone| &bone.name).collect();
        for bone in &armature.bones {
            assert!(bone.parent.is_empty() || !later.contains(&bone.parent));
            assert!(later.remove(&bone.name));
        }
    }
    for movement in export.animations.iter().flat_map(|animation| &animation.movements) {
        assert!(movement.tracks.values().all(|track| !track.keys.is_empty()));
    }
}

/// Each node is numbered after its parent.
pub fn check_tree<T: Decode>(bytes: &[u8]) {
    let Ok((_, entries)) = T::decode(bytes) else { return };
    assert!(entries.iter().enumerate().all(|(place, entry)| entry.parent as usize <= place));
}
