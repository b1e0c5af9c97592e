//! `batchlab optimize`. Each claim is checked by running the written `main.lua`, with none of the optimizer's own proof.

mod assets;
mod command;
mod order;
mod panel;
mod puzzles;
mod random;
mod screens;
mod widgets;

use std::ops::RangeInclusive;

use batchlab_gl::{Camera, PaintOptions};
use batchlab_optimize::{Outcome, Request, optimize};
use batchlab_session::{Config, Session};
use tempfile::TempDir;

use crate::support::Project;

/// An outcome, and its fix written out.
struct Fixed {
    outcome: Outcome,
    original: Config,
    config: Config,
    folder: TempDir,
}

impl Fixed {
    /// Also checks the figures, and the reported frame of the written scene.
    #[track_caller]
    fn new(request: &Request) -> Self {
        let (outcome, folder) = (optimize(request, &|_, _| true).unwrap(), TempDir::new().unwrap());
        let config = outcome.fix.write(folder.path()).unwrap();
        let fixed = Self { outcome, original: request.config.clone(), config, folder };
        let Outcome { before, after, after_safe, lower_bound, frame, ref advice, .. } = fixed.outcome;
        assert!(lower_bound <= after && after <= after_safe && after_safe <= before, "{}", fixed.outcome);
        assert_eq!(advice.iter().map(|advice| advice.saves).sum::<usize>(), before - after);
        assert!(advice.is_sorted_by(|one, next| one.saves >= next.saves));
        assert_eq!(fixed.check(frame..=frame), (before, after));
        assert!(request.assets || fixed.outcome.pixels_changed == 0);
        fixed
    }

    #[track_caller]
    fn of(project: &Project) -> Self {
        Self::new(&Request::new(project.config.clone()))
    }

    /// Draws both scenes on each of these frames, and gives their draw calls on the last.
    #[track_caller]
    fn check(&self, frames: RangeInclusive<u32>) -> (usize, usize) {
        let mut sessions = [&self.original, &self.config].map(|config| Session::load(config.clone()).unwrap());
        let (mut camera, mut counts) = (Camera::new().unwrap(), (0, 0));
        for frame in frames {
            let [old, new] = sessions.each_mut().map(|session| session.run_to(frame).unwrap());
            counts = (old.batches.len(), new.batches.len());
            assert!(counts.1 <= counts.0, "frame {frame} went from {} to {}", counts.0, counts.1);
            let [old, new] = [old, new].map(|frame| camera.capture(frame, &PaintOptions::default()).unwrap());
            assert!(old.pixels_changed(&new) <= self.outcome.pixels_changed, "frame {frame} differs");
        }
        let [old, new] = sessions.each_ref().map(|session| session.world.log.output());
        assert_eq!(old, new);
        counts
    }

    fn counts(&self) -> (usize, usize) {
        (self.outcome.before, self.outcome.after)
    }

    fn lua(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("fix.lua")).unwrap()
    }

    /// The kinds of edit that the fix makes.
    fn edits(&self) -> Vec<String> {
        let lua = self.lua();
        let edits = lua.split("{ edit = \"").skip(1).map(|rule| rule.split('"').next().unwrap().to_owned());
        edits.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}
