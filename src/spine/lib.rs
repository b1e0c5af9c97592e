//! Spine's exported files, and the animation of what they describe. Knows no nodes, no textures and no Lua.
//!
//! [`SkeletonData`] is what a file holds, and many [`Skeleton`]s share it. A [`Player`] plays its animations on one.

mod animation;
mod atlas;
mod clip;
mod curve;
mod data;
mod player;
mod pose;
mod read;
mod version;

pub use animation::{Animation, Event};
pub use atlas::{Atlas, AtlasPage, AtlasRegion};
pub use clip::{Clip, Corner};
pub use data::{Attachment, BlendMode, Bone, Image, Mesh, Shape, SkeletonData, Slot, Vertices};
pub use player::{MAX_TRACKS, Notification, Occasion, Player};
pub use pose::Skeleton;
pub use version::Version;

/// The error is the cause, without the file's name.
pub type Result<T = ()> = std::result::Result<T, String>;
