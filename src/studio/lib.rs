//! Cocos Studio layouts. [`csb`] decodes a file into plain data, from which the rest makes nodes and timelines.

mod bindings;
pub mod csb;
pub mod loader;
pub mod timeline;
pub mod track;
mod widgets;

pub use bindings::bind;
pub use loader::{EXTENSION_DATA, ExtensionData};
