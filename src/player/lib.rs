//! Plays a game by itself.
//!
//! [`moves`] lists what a player could do now, and a [`Play`] turns moves into recorded input. [`random_play`] plays
//! once from a seed. [`explore`] plays many times, each time from a replay of an earlier play, and finds the game's
//! screens. All of them give the same result on every machine.

mod aim;
mod episode;
mod explore;
mod knowledge;
mod moves;
mod planner;
mod play;
mod player;
mod screens;
mod shorten;
mod sites;
mod target;
mod trace;
mod view;
mod work;

pub use self::episode::random_play;
pub use self::explore::{Exploration, FoundError, FoundScreen, Limits, Progress, explore, scene_threads};
pub use self::moves::{Move, moves};
pub use self::play::{Gesture, Play, Step};
pub use self::sites::{Site, Sites, is_named_scene};
pub use self::target::{Miss, Target, middle_of};
pub use self::view::{Listening, shown_nodes};
pub use self::work::Work;

batchlab_lang::messages!("player");
