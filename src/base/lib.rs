//! What every layer shares: the error type, geometry, script lines, the sort behind Z, and the cap on memory.

pub mod error;
pub mod geometry;
pub mod literal;
pub mod memory;
pub mod path;
pub mod sort;
pub mod source;
