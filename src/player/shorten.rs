//! Shortens a play, by removing moves and checking that it still reaches its goal.

use std::time::Instant;

use batchlab_session::Config;

use crate::knowledge::Found;
use crate::play::{Gesture, Step};
use crate::player::Player;
use crate::trace::{Moment, Trace};
use crate::work::Work;

/// A shorter play may need a little longer after its last move.
const EXTRA_WAIT: Step = Step { gesture: Gesture::Wait, frames: 40 };

pub struct Shortener<'a> {
    pub config: &'a Config,
    pub deadline: Option<Instant>,
    pub most_work: Work,
}

impl Shortener<'_> {
    /// `find` gives the goal, if a play reaches it. The shortcuts are tried first.
    pub fn shorten<T>(
        &self,
        mut best: Found<T>,
        shortcuts: Vec<Vec<Step>>,
        moment: impl Fn(&T) -> Moment,
        find: impl Fn(&Trace) -> Option<T>,
    ) -> Found<T> {
        let mut spent = 0;
        let mut attempt = |steps: &[Step], best: &mut Found<T>| {
            if spent >= self.most_work || self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return None;
            }
            let mut player = Player::new(self.config, self.deadline);
            steps.iter().chain([&EXTRA_WAIT]).for_each(|&step| player.repeat(step));
            let trace = player.finish();
            spent += trace.work;
            let shorter = find(&trace).filter(|what| moment(what).length() < moment(&best.what).length());
            Some(shorter.map(|what| *best = Found { play: trace.play, what }).is_some())
        };
        shortcuts.iter().any(|steps| attempt(steps, &mut best) == Some(true));
        // The first step only starts the game, and the last is the one that gets there.
        let mut size = moment(&best.what).steps.next_power_of_two() / 2;
        while size > 0 && moment(&best.what).gestures > 0 {
            let mut start = 1;
            while start + size < moment(&best.what).steps + usize::from(size == 1) {
                let steps = &best.play.0[..moment(&best.what).steps];
                let cut = &steps[start..start + size];
                if cut.iter().all(|step| step.gesture == Gesture::Wait) {
                    start += size;
                    continue;
                }
                // The time that the moves took may be what mattered. So if removing them fails, they are replaced by a
                // wait.
                let wait = [Step { gesture: Gesture::Wait, frames: cut.iter().map(|step| step.frames).sum() }];
                let without = [&[][..], &wait].map(|gap| [&steps[..start], gap, &steps[start + size..]].concat());
                let mut outcomes = without.iter().map(|steps| attempt(steps, &mut best));
                match outcomes.find(|outcome| *outcome != Some(false)) {
                    Some(None) => return best,
                    Some(_) => {}
                    None => start += size,
                }
            }
            size /= 2;
        }
        best
    }
}
