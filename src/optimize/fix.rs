//! One step of a patch: what is kept or dropped as a whole.

use std::collections::BTreeSet;
use std::path::PathBuf;

use batchlab_lang::{Message, message};
use batchlab_patch::Edit;
use batchlab_report::advice::Kind;

use crate::art::Art;
use crate::game::Place;

#[derive(Clone)]
pub struct Fix {
    pub remedy: &'static Remedy,
    /// The line that reports name. Moving an atlas has none.
    pub place: Option<Place>,
    pub edits: BTreeSet<(PathBuf, Edit)>,
    /// What it draws from a sheet, and what else it may come to draw.
    pub art: BTreeSet<Art>,
    pub spare_art: BTreeSet<Art>,
}

/// A kind of fix.
pub struct Remedy {
    pub kind: Kind,
    /// What it changes, with an `explanation`.
    pub words: Message,
    pub condition: Option<Condition>,
}

/// What a fix needs of the game.
pub struct Condition {
    /// Follows "Holds while".
    pub text: Message,
    /// The method of a regression test that checks it.
    pub expectation: &'static str,
}

/// All fixes of this kind are one piece of advice.
pub static SHEET: Remedy = Remedy { kind: Kind::Assets, words: message!("fix-sheet"), condition: None };

impl Fix {
    pub fn new(remedy: &'static Remedy, place: Option<Place>) -> Self {
        Self { remedy, place, edits: BTreeSet::new(), art: BTreeSet::new(), spare_art: BTreeSet::new() }
    }

    pub fn is(&self, remedy: &'static Remedy) -> bool {
        std::ptr::eq(self.remedy, remedy)
    }

    /// The atlas that it moves, if that is what it does.
    pub fn atlas(&self) -> Option<&Art> {
        self.art.first().filter(|_| self.place.is_none())
    }

    pub fn absorb(&mut self, other: Self) {
        self.edits.extend(other.edits);
        self.art.extend(other.art);
        self.spare_art.extend(other.spare_art);
    }
}
