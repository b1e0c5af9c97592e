//! Reports on each screen that the player found, from a run of its replay.

use std::cmp::Reverse;

use batchlab_base::error::Result;
use batchlab_player::{FoundScreen, Play};
use batchlab_report::Report;
use batchlab_report::audit::Screen;
use batchlab_session::{Config, Replay};

use crate::names::{Identity, Unique, identify};
use crate::routes::{replay, route};
use crate::runner::{Runner, map_with_camera};

pub struct PlayedScreen {
    pub screen: Screen,
    /// The play up to the end of the step with the peak. Another play can continue from there.
    pub play: Play,
    /// The input up to the peak's frame.
    pub replay: Replay,
}

/// The costliest first. If the time runs out, the cheapest are left out.
pub fn describe(config: &Config, found: &[FoundScreen], runner: &Runner) -> Result<Vec<PlayedScreen>> {
    let mut found: Vec<_> = found.iter().enumerate().filter(|(_, screen)| screen.peak > 0).collect();
    found.sort_by_key(|(_, screen)| Reverse(screen.peak));
    let costliest = found.first().map(|&(number, _)| number);
    let describe = |number, found: &FoundScreen, camera: &mut _| -> Result<_> {
        let FoundScreen { ref play, frame, follows_error, on_arrival, ref sites, .. } = *found;
        let replay = replay(config, play, frame, follows_error);
        let config = Config { inputs: replay.inputs.clone(), keep_going: follows_error, ..config.clone() };
        let session = runner.run_to(config.clone(), frame)?;
        let snapshot = session.snapshot();
        let (report, (picture, outlines)) = (Report::of(&snapshot), runner.picture(&snapshot, camera)?.unzip());
        let (peak, route) = (report.draw_calls as u32, route(play, frame, follows_error));
        let Identity { names, landmarks } = identify(&session, sites);
        let ported = runner.port(&config, (&report, picture.as_deref()), camera)?;
        let screen =
            Screen { name: String::new(), landmarks, peak, on_arrival, route, report, ported, picture, outlines };
        Ok((number, names, PlayedScreen { screen, play: play.clone(), replay }))
    };
    let described = map_with_camera(&found, |&(number, found), camera| {
        (Some(number) == costliest || runner.has_time()).then(|| describe(number, found, camera))
    });
    let mut described = described.into_iter().flatten().collect::<Result<Vec<_>>>()?;
    // A scene is found before its dialogs, and so gets the plainest name.
    described.sort_by_key(|&(number, ..)| number);
    let mut names = Unique::default();
    described.iter_mut().for_each(|(_, wanted, played)| played.screen.name = names.first_free(wanted, " "));
    described.sort_by_key(|(.., played)| Reverse(played.screen.peak));
    Ok(described.into_iter().map(|(.., played)| played).collect())
}
