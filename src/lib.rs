//! Runs cocos2d-x Lua scenes, and says why each draw call happens and at which line.

pub mod assets;
pub mod batch;
pub mod geometry;
pub mod gl;
mod sort;
pub mod text;
