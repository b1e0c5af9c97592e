//! Turns a play into a report's route, and into a replay file.

use batchlab_player::Play;
use batchlab_report::audit::Route;
use batchlab_session::{Config, Replay};

pub fn route(play: &Play, frame: u32, keep_going: bool) -> Route {
    Route { frame, replay: None, moves: play.gestures().map(|gesture| gesture.to_string()).collect(), keep_going }
}

/// The config's own input and then the play's, up to a frame.
pub fn replay(config: &Config, play: &Play, frame: u32, keep_going: bool) -> Replay {
    let mut inputs = config.inputs.clone();
    inputs.0.extend(play.inputs().0);
    inputs.0.retain(|&at, _| at <= frame);
    Replay { frame: Some(frame), keep_going, inputs }
}
