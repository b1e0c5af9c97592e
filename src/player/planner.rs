//! Chooses where each play starts, and how it plays.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::episode::{Plan, Style, pick_weighted};
use crate::knowledge::{Found, Knowledge, Tries};
use crate::play::{Gesture, Play, Step};
use crate::trace::Moment;

/// The steps after the replay: a short play looks for new screens, and a long one for a screen's peak.
const SHORT_PLAY: usize = 16;
const LONG_PLAY: usize = 80;
const SLIDE_FRAMES: u32 = 150;
/// The search ends when at least this many plays in a row find nothing, and also twice as many as came before them.
const FRUITLESS_PLAYS: u32 = 60;

pub struct Planner {
    pub known: Knowledge,
    rng: Rng,
    /// How many plays have started on each screen.
    visits: Tries,
    /// The shortcuts already tried: number of gestures, pause, index of the step, and the two screens.
    shortcuts: FxHashSet<(usize, u32, usize, usize, usize)>,
}

impl Planner {
    pub fn new() -> Self {
        Self {
            known: Knowledge::default(),
            rng: Rng::with_seed(1),
            visits: Tries::default(),
            shortcuts: FxHashSet::default(),
        }
    }

    pub fn is_over(&self, plays: u32, last_find: u32) -> bool {
        let has_no_moves = self.known.tries.is_empty();
        has_no_moves || self.known.untried.is_empty() && plays - last_find >= FRUITLESS_PLAYS.max(2 * last_find)
    }

    pub fn plan(&mut self, number: u32) -> Plan {
        let plan = match number % 4 {
            _ if number == 0 => Some(Plan::new(Vec::new(), Style::Watch(20), LONG_PLAY)),
            0 => None,
            2 => self.shortcut(),
            _ => self.untried_move().or_else(|| self.shortcut()),
        };
        Plan { seed: self.rng.u64(..), ..plan.unwrap_or_else(|| self.revisit()) }
    }

    /// Looks for a shorter way to a screen. It takes a step that once led there from another screen, and tries it right
    /// after the shortest way to that other screen.
    fn shortcut(&mut self) -> Option<Plan> {
        let Knowledge { links, best, .. } = &self.known;
        let gains = links.iter().filter_map(|(&(from, to), steps)| Some((from, &best.get(&from)?.entry, to, steps)));
        let gains = gains.flat_map(|(from, entry, to, steps)| {
            let gestures = move |step: &Step| entry.what.at.gestures + usize::from(step.gesture != Gesture::Wait);
            let is_shorter =
                move |step: &&Step| best.get(&to).is_some_and(|to| gestures(step) < to.entry.what.at.gestures);
            let steps = steps.iter().filter(is_shorter).enumerate();
            // A screen may ignore touches while it slides in.
            steps.flat_map(move |(number, step)| {
                [0, SLIDE_FRAMES].map(|pause| ((gestures(step), pause, number, from, to), entry, *step))
            })
        });
        let (key, entry, step) =
            gains.filter(|(key, ..)| !self.shortcuts.contains(key)).min_by_key(|&(key, ..)| key)?;
        self.shortcuts.insert(key);
        let pause = Step { gesture: Gesture::Wait, frames: key.1 };
        let then = [pause, step].into_iter().filter(|step| step.frames > 0).collect();
        Some(Plan { then, ..Plan::new(steps_to(&entry.play, entry.what.at), Style::Wander, SHORT_PLAY) })
    }

    /// Returns to a moment that offered a move which no play has made.
    fn untried_move(&mut self) -> Option<Plan> {
        let Knowledge { untried, tries, .. } = &mut self.known;
        let offers = Vec::from_iter(untried.iter());
        let &(&id, _) = pick_weighted(&offers, &mut self.rng, |(_, Found { what, .. })| {
            let tries = 1.0 + tries.get(&what.group).copied().unwrap_or_default() as f32;
            what.likelihood / (tries * tries)
        })?;
        let Found { play, what } = untried.remove(&id)?;
        Some(Plan { first: Some(id), ..Plan::new(steps_to(&play, what.at), Style::Wander, SHORT_PLAY) })
    }

    /// Returns to a screen's entry or peak. It favours costly screens, and those with few visits.
    fn revisit(&mut self) -> Plan {
        let screens = Vec::from_iter(&self.known.best);
        let chosen = pick_weighted(&screens, &mut self.rng, |&(&screen, best)| {
            let visits = 1.0 + self.visits.get(&(screen as u64)).copied().unwrap_or_default() as f32;
            (1.0 + best.peak.what.draw_calls as f32) / (visits * visits)
        });
        let Some(&(&screen, best)) = chosen else { return Plan::new(Vec::new(), Style::Wander, LONG_PLAY) };
        let visits = self.visits.entry(screen as u64).or_default();
        let (found, style) = match *visits % 6 {
            0 => (&best.entry, Style::Stay),
            1 => (&best.entry, Style::Watch(20)),
            2 | 5 => (&best.peak, Style::Stay),
            3 => (&best.entry, Style::Wander),
            _ => (&best.peak, Style::Watch(6)),
        };
        *visits += 1;
        Plan::new(
            steps_to(&found.play, found.what.at),
            style,
            if style == Style::Wander { SHORT_PLAY } else { LONG_PLAY },
        )
    }
}

/// The play's steps, up to and including the one that contains `at`.
pub fn steps_to(play: &Play, at: Moment) -> Vec<Step> {
    play.0[..at.steps].to_vec()
}
