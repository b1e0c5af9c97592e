//! The puzzles: their file format, their judges, the campaign and the player's progress. Knows no window.
//!
//! A level is an ordinary scene file that starts with a comment. The judges read finished frames from outside Lua, so
//! nothing that a script does can reach them.

mod campaign;
mod compare;
mod header;
mod judge;
mod level;
mod nodes;
mod pictures;
mod predict;
mod progress;
mod rules;
mod solution;
mod store;

pub use campaign::Chapter;
pub use judge::{Verdict, judge, judge_watched};
pub use level::{Kind, Level};
pub use predict::{Guess, Question, Row};
pub use progress::{MOST_STARS, Progress};
pub use rules::{Fix, Goal, Move};
pub use solution::Solution;
pub use store::Store;

batchlab_lang::messages!("puzzle");
