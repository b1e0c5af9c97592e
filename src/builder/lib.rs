//! CocosBuilder's documents as nodes. A document has sequences, which its manager plays, and names outlets and callbacks,
//! which a script connects.

mod bindings;
mod kinds;
mod loader;
mod manager;
mod measure;
mod setting;

pub use bindings::bind;
