//! The puzzles: their file format, the judges of the two kinds, and the player's progress. Knows no window.
//!
//! A level is an ordinary scene file that starts with a comment. The judges read finished frames from outside Lua, so
//! nothing that a script does can reach them.

mod compare;
mod header;
mod judge;
mod level;
mod nodes;
mod pictures;
mod predict;
mod store;

pub use judge::{Verdict, judge, judge_watched};
pub use level::{Fix, Kind, Level, Move};
pub use predict::{Guess, Question, Row};
pub use store::{Progress, Store};
