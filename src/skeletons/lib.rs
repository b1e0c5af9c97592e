//! sp.SkeletonRenderer and sp.SkeletonAnimation: Spine skeletons as nodes.

mod art;
mod bindings;
mod draw;
mod library;
mod node;
mod outlines;
mod preview;

pub use bindings::bind;
pub use library::Sources;
pub use node::SkeletonNode;
pub use preview::preview_script;

batchlab_lang::messages!("remarks");
