//! Which levels the player has solved, and with how much help.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Level;

pub const MOST_STARS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub(crate) format: u64,
    solved: BTreeSet<String>,
    hints: BTreeMap<String, usize>,
    /// Stored at the time of the win, so that reading a hint later does not cost a star.
    #[serde(default)]
    stars: BTreeMap<String, usize>,
    /// What the player should be told: that a damaged file was set aside.
    #[serde(skip)]
    pub notice: Option<String>,
}

impl Progress {
    pub fn is_solved(&self, level: &Level) -> bool {
        self.solved.contains(&key(level))
    }

    pub fn solve(&mut self, level: &Level) {
        self.solved.insert(key(level));
        self.stars.insert(key(level), self.stars(level));
    }

    /// Three for a level that was solved with no hint, one if it took them all, and none until it is solved.
    pub fn stars(&self, level: &Level) -> usize {
        match (self.stars.get(&key(level)), self.hints(level).len()) {
            _ if !self.is_solved(level) => 0,
            (Some(&stars), _) => stars.clamp(1, MOST_STARS),
            (None, 0) => MOST_STARS,
            (None, shown) => 1 + usize::from(shown < level.hints().len()),
        }
    }

    /// Those that the player has asked for.
    pub fn hints<'a>(&self, level: &'a Level) -> Vec<&'a str> {
        level.hints().into_iter().take(self.hints.get(&key(level)).copied().unwrap_or_default()).collect()
    }

    pub fn reveal_hint(&mut self, level: &Level) {
        self.reveal(level, self.hints(level).len() + 1);
    }

    /// Seeing the answer counts as taking every hint.
    pub fn reveal_answer(&mut self, level: &Level) {
        self.reveal(level, level.hints().len());
    }

    /// The first level after `after` that is not solved, going round to the start.
    pub fn next(&self, campaign: &[Level], after: Option<usize>) -> Option<usize> {
        let first = after.map_or(0, |place| place + 1);
        (first..campaign.len()).chain(0..first).find(|&place| !self.is_solved(&campaign[place]))
    }

    fn reveal(&mut self, level: &Level, hints: usize) {
        // A file from before there were stars has none stored.
        if self.is_solved(level) {
            self.solve(level);
        }
        self.hints.insert(key(level), hints);
    }
}

/// A level's key in the file. One from a file gets another key than a built-in level of the same id.
fn key(level: &Level) -> String {
    if level.is_built_in() { level.id.clone() } else { level.versioned_id() }
}
