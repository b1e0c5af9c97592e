//! Cocos Studio layouts. [`csb`] decodes a file into plain data, from which the rest makes nodes and timelines.

mod build;
pub mod csb;
pub mod timeline;
pub mod track;
mod widgets;

pub use build::{EXTENSION_DATA, ExtensionData};
