//! A fix: a set of edits that is kept or dropped as a whole.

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
    /// The line that reports show for this fix. `None` if it only moves an atlas.
    pub place: Option<Place>,
    pub edits: BTreeSet<(PathBuf, Edit)>,
    /// `art` must be on a sheet for this fix to work. `spare_art` is what its line may also draw, and is added if there
    /// is room.
    pub art: BTreeSet<Art>,
    pub spare_art: BTreeSet<Art>,
}

/// A kind of fix.
pub struct Remedy {
    pub kind: Kind,
    /// The title of the advice. It has the attribute `explanation`.
    pub words: Message,
    pub condition: Option<Condition>,
}

/// Something that must stay true of the game for a fix to be safe.
pub struct Condition {
    /// Completes the sentence "Holds while ...".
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

    /// The atlas that this fix moves to a sheet, if it is that kind of fix.
    pub fn atlas(&self) -> Option<&Art> {
        self.art.first().filter(|_| self.place.is_none())
    }

    pub fn absorb(&mut self, other: Self) {
        self.edits.extend(other.edits);
        self.art.extend(other.art);
        self.spare_art.extend(other.spare_art);
    }
}
