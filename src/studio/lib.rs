//! Cocos Studio's layouts as nodes. [`loader`] builds those of Studio 2, with their timelines and skeletons, [`ui`]
//! those of Studio 1, with their actions, and `scene` Studio 1's scenes.

mod bindings;
pub mod blend;
mod components;
pub mod documents;
mod frame;
pub mod loader;
mod scene;
pub mod skeleton;
pub mod timeline;
pub mod track;
pub mod ui;
mod widgets;

pub use bindings::bind;
pub use loader::{EXTENSION_DATA, ExtensionData};

batchlab_lang::messages!("remarks");
