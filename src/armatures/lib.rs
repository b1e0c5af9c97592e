//! Cocos Studio 1's armatures. An armature is a node whose children are its bones. Each bone shows one of its
//! displays, mostly a sprite, and a movement's keys pose the bones and choose the displays.
//!
//! [`clock`] and [`tween`] know no nodes: they turn time into poses and cues, which [`bone`] carries out.

pub mod animation;
pub mod armature;
mod batch_node;
mod bindings;
pub mod bone;
mod clock;
mod display;
pub mod library;
mod tween;

pub use bindings::bind;
pub use display::SKIN;

batchlab_lang::messages!("remarks");
