//! The ways in which engines differ.

use crate::{Backend, Clue, DrawKind, Removed};

#[derive(Debug)]
pub struct Profile {
    /// The name that chooses it.
    pub version: &'static str,
    pub title: &'static str,
    /// The kinds that can share a draw call with a neighbour of their material.
    pub joining_kinds: &'static [DrawKind],
    /// Whether a batch ends where global Z passes from below zero to zero, and from zero to above.
    pub queues_flush: bool,
    /// Whether commands with equal non-zero global Z keep their visit order.
    pub stable_ties: bool,
    /// The size of the vertex buffer, which all materials share between flushes.
    pub buffer_quads: u32,
    /// Whether that buffer is emptied only when it is full or the frame ends, and not by every flush.
    pub buffer_spans_frame: bool,
    /// Whether global Z sorts a ClippingNode's children among themselves, so that they stay clipped.
    pub clip_children_have_a_queue: bool,
    /// Whether a ClippingNode hands its global Z on to its stencil.
    pub stencil_takes_global_z: bool,
    /// Whether all clips share one alpha-test program, and so one threshold. Even a DrawNode stencil gets it.
    pub alpha_test_is_shared: bool,
    /// Whether a Layout that clips by scissor has global Z queues of its own.
    pub scissor_layouts_have_a_queue: bool,
    /// Whether such a Layout's scissor is computed from its transformed corners, and not from its anchor.
    pub scissor_follows_corners: bool,
    /// After a ClippingRectangleNode inside another scissor: whether its rectangle stays on. If not, scissoring goes
    /// off.
    pub inner_scissor_stays: bool,
    /// Whether a cc.ScrollView or a TableView clips at all.
    pub scroll_views_clip: bool,
    /// Whether every tile map is of the kind that draws only what is in view.
    pub tile_maps_are_fast: bool,
    /// Whether such a layer's `cc_vertexz` takes the place of its global Z.
    pub tile_depth_is_global_z: bool,
    /// Whether a distance-field label keeps its field when it gets an outline, and draws both in one pass.
    pub outlines_distance_fields: bool,
    /// How thick an underline is, as a share of the line's height.
    pub underline_share: f32,
    /// Whether a physics body is damped after each step, as well as in its node's update.
    pub damps_after_step: bool,
    /// Whether a NodeGrid has queues of its own, and not only for what an active grid draws into its texture.
    pub grids_have_a_queue: bool,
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
    /// Whether a NodeGrid with no grid has global Z queues of its own, with ties in visit order.
    pub grid_confines_global_z: bool,
    /// Whether the optimizer's helper module can run in it.
    pub runs_helper_module: bool,
    /// Set if only these classes were recorded from the engine. Others follow the default engine's rules, with a
    /// caveat.
    pub recorded_classes: Option<&'static [&'static str]>,
    /// The custom events that the Director dispatches during a frame.
    pub director_events: &'static [&'static str],
    /// `None` for an engine that has GLProgram.
    pub backend: Option<&'static Backend>,
    /// Whether Lua may give a size for a point, or a point for a size.
    pub points_are_sizes: bool,
    /// The files of `scripts/engines` that turn the default engine's Lua API into this one's.
    pub libraries: &'static [&'static str],
    /// The folder of `src` that holds a game's copy of the Lua framework.
    pub framework: &'static str,
    pub clues: &'static [Clue],
    pub removed: &'static [&'static [Removed]],
}

impl Profile {
    #[inline]
    pub fn joins(&self, kind: DrawKind) -> bool {
        self.joining_kinds.contains(&kind)
    }

    /// Whether it goes through the vertex buffer that [`Self::buffer_quads`] measures.
    #[inline]
    pub fn buffers(&self, kind: DrawKind) -> bool {
        self.joins(kind) || kind == DrawKind::Unbatched
    }

    /// Every name of [`Removed::names`].
    pub fn removed_names(&self) -> impl Iterator<Item = &'static str> {
        self.removed.iter().copied().flatten().flat_map(|removed| removed.names.split_whitespace())
    }

    /// Those that a game written for this engine does not find.
    pub fn absent_names(&self) -> impl Iterator<Item = &'static str> {
        let long_gone = self.removed.iter().copied().flatten().filter(|removed| !removed.is_recent);
        long_gone.flat_map(|removed| removed.names.split_whitespace())
    }

    /// `None` if the engine has that name, and empty if it has nothing in its place.
    pub fn replacement_of(&self, name: &str) -> Option<String> {
        self.removed.iter().copied().flatten().find_map(|removed| removed.replacement_of(name))
    }

    /// Whether a batch ends between two neighbours because of their global Zs.
    #[inline]
    pub fn flushes_between(&self, one: f32, next: f32) -> bool {
        let queue = |global_z: f32| i8::from(global_z > 0.0) - i8::from(global_z < 0.0);
        self.queues_flush && queue(one) != queue(next)
    }
}
