//! Runs cocos2d-x Lua scenes, and says why each draw call happens and at which line.

pub mod app;
pub mod assets;
pub mod batch;
pub mod cli;
pub mod error;
mod game;
pub mod geometry;
pub mod gl;
pub mod optimize;
pub mod puzzle;
pub mod report;
mod save;
pub mod scene;
pub mod script;
pub mod session;
mod sort;
pub mod source;
pub mod testing;
pub mod text;
pub mod whatif;
