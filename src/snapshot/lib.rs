//! A run at one frame, as plain data that never changes. Reports, the window, the puzzle judge and the optimizer's
//! comparisons read this and not the running scene, so they can do so on any thread and at any later time.

mod identity;
mod listener;
mod log;
mod span;
mod tree;

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use batchlab_assets::{PixelFormat, Texture, TextureId};
use batchlab_base::geometry::{Affine2, Rect, UVec2, Vec2};
use batchlab_base::source::{Line, Origin, Origins, Setter};
use batchlab_batch::{Command, Frame, Material, Owner};
pub use batchlab_batch::{DEFAULT_MASK, NodeId};
use batchlab_profile::Engine;
use rustc_hash::FxHashMap;

pub use self::identity::{Identity, NodePath, identify};
pub use self::listener::{Listener, Pointer, TouchOffer};
pub use self::log::{Log, Output};
pub use self::span::Span;
pub use self::tree::{Node, Role, Sprite, Tree};

pub struct Snapshot {
    /// The scene's file, as reports name it.
    pub scene: String,
    /// How many frames had run.
    pub frame_number: u32,
    /// The frame that was last drawn.
    pub frame: Arc<Frame>,
    /// Multiplies the colour of the whole frame.
    pub brightness: [f32; 4],
    pub engine: Engine,
    pub screen: Screen,
    pub tree: Tree,
    /// The corners of the running nodes on the screen, in points. Empty unless the scene uses cameras or depth.
    pub projected_corners: FxHashMap<NodeId, [Vec2; 4]>,
    /// For each kind of pointer event, in the order in which they get it.
    pub listeners: Vec<Listener>,
    /// The listeners that were offered the last touch, in order.
    pub touch_offers: Vec<TouchOffer>,
    /// Those that the caches, a sprite or the frame holds.
    pub textures: FxHashMap<TextureId, TextureInfo>,
    /// For each skeleton, the slot behind each of its draw commands.
    pub slots: FxHashMap<Owner, Vec<Arc<str>>>,
    pub origins: Arc<Origins>,
    pub log: Log,
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Snapshot>();
};

/// How the scene's points map to the frame's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// In pixels.
    pub size: UVec2,
    /// The part of the scene that shows, in points.
    pub visible: Rect,
    pub to_pixels: Affine2,
}

#[derive(Clone, Debug)]
pub struct TextureInfo {
    pub name: String,
    pub size: UVec2,
    pub premultiplied: bool,
    /// The image file under which the texture cache holds it.
    pub path: Option<PathBuf>,
    /// How the engine would store it.
    pub format: PixelFormat,
    pub stored_size: UVec2,
    pub bytes: u64,
    /// The line that loaded it. `None` for the texture of a label.
    pub source: Option<Line>,
    /// For its pixels, as long as the run or a frame keeps them.
    pub texture: Weak<Texture>,
}

impl Snapshot {
    /// The node that issued a command of the frame.
    pub fn node(&self, owner: Owner) -> &Node {
        &self.tree[self.tree.id_of(owner)]
    }

    /// Where the node or, if the engine made it, its nearest ancestor was made.
    pub fn origin(&self, id: NodeId) -> &Origin {
        &self.origins[self.tree.stack_of(id)]
    }

    pub fn source(&self, id: NodeId) -> Option<&Line> {
        self.origin(id).source.as_ref()
    }

    /// The line that called one of the node's setters.
    pub fn set_at(&self, id: NodeId, setter: Setter) -> Option<&Line> {
        self.origins[self.tree[id].set_by[setter as usize]].source.as_ref()
    }

    /// The slot behind a command of the frame, if a skeleton issued it.
    pub fn slot_of(&self, command: &Command) -> Option<&str> {
        let (slots, commands) = (self.slots.get(&command.owner)?, &self.frame.list.commands);
        let before = commands[..commands.element_offset(command)?].iter().rev();
        let place = before.take_while(|other| other.owner == command.owner && other.draw().is_some()).count();
        Some(slots.get(place.checked_rem(slots.len())?)?)
    }

    pub fn texture_name(&self, material: &Material) -> Option<&str> {
        self.textures.get(&material.texture).map(|texture| texture.name.as_str())
    }

    /// The corners of a node's content, in the frame's pixels.
    pub fn corners(&self, id: NodeId) -> [Vec2; 4] {
        if let Some(corners) = self.projected_corners.get(&id) {
            return corners.map(|at| self.screen.to_pixels.transform_point2(at));
        }
        let to_pixels = self.screen.to_pixels * self.tree.to_world(id);
        Rect::of_size(self.tree[id].size).corners().map(|at| to_pixels.transform_point2(at))
    }
}
