//! The ways in which engines differ.

use crate::DrawKind;

#[derive(Debug)]
pub struct Profile {
    pub version: &'static str,
    /// The kinds that can share a draw call with a neighbour of their material.
    pub joining_kinds: &'static [DrawKind],
    /// Whether a batch ends where global Z passes from below zero to zero, and from zero to above.
    pub queues_flush: bool,
    /// Whether commands with equal non-zero global Z keep their visit order.
    pub stable_ties: bool,
    /// The size of the vertex buffer, which all materials share between flushes.
    pub buffer_quads: u32,
    /// Whether a ClippingNode without children is skipped.
    pub skips_empty_clips: bool,
    /// Whether a batch ends with a group, as it does where one starts.
    pub group_end_flushes: bool,
    /// Whether culling keeps only what overlaps the whole scene, and not what touches its visible part.
    pub culls_to_scene: bool,
    /// Whether a new scene has a camera as its first child.
    pub scenes_have_a_camera: bool,
    /// Whether an ETC1 image takes its alpha from a second file.
    pub reads_etc1_alpha: bool,
    /// Whether a sheet's metadata can choose its texture's pixel format.
    pub sheets_choose_format: bool,
    /// Whether global Z sorts apart inside a NodeGrid with no grid, with ties in visit order.
    pub grid_confines_global_z: bool,
    /// Whether it has all that the helper module of the optimizer's patches calls.
    pub runs_helper_module: bool,
    /// Set if only the plain draws of these classes were recorded from the engine, and the rest follow the default's rules.
    pub recorded_classes: Option<&'static [&'static str]>,
    /// The custom events that the Director dispatches during a frame.
    pub director_events: &'static [&'static str],
}

impl Profile {
    #[inline]
    pub fn joins(&self, kind: DrawKind) -> bool {
        self.joining_kinds.contains(&kind)
    }

    /// Whether a batch ends between two neighbours because of their global Zs.
    #[inline]
    pub fn flushes_between(&self, one: f32, next: f32) -> bool {
        let queue = |global_z: f32| i8::from(global_z > 0.0) - i8::from(global_z < 0.0);
        self.queues_flush && queue(one) != queue(next)
    }
}
