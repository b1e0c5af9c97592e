//! The fixes that move art or change how a node is made. None changes the order of draws.

mod pictures;
mod scissor;
mod swaps;

use std::collections::{BTreeMap, BTreeSet};

use batchlab_lang::tr;
use batchlab_profile::Profile;
use batchlab_report::advice::Kind;

pub use self::swaps::constructor;
use crate::art::Art;
use crate::fix::{Fix, SHEET};
use crate::game::{Game, Place};
use crate::sheets::Group;
use crate::survey::{Maker, Survey, Way};

/// A fix for each maker that can have one, before it is known what goes on a sheet.
pub struct Candidates<'a> {
    fixes: BTreeMap<&'a Maker, Fix>,
    /// Why a line has none.
    pub refusals: BTreeMap<(Place, Way), String>,
    survey: &'a Survey,
}

impl<'a> Candidates<'a> {
    pub fn find(game: &Game, survey: &'a Survey, allow: Kind, profile: &Profile) -> Self {
        let mut found = Self { fixes: BTreeMap::new(), refusals: BTreeMap::new(), survey };
        for maker in survey.makers.keys() {
            let Some(place) = game.own_frames(&maker.stack).next() else { continue };
            match propose(game, survey, maker, place) {
                Ok(Some(_)) if !profile.runs_helper_module => {
                    found.refusals.insert((place.clone(), maker.way), tr!("no-helper", engine = profile.version));
                }
                Ok(Some(fix)) if fix.remedy.kind > allow => {
                    found.refusals.insert((place.clone(), maker.way), tr!("needs-looks").into());
                }
                Ok(fix) => found.fixes.extend(fix.map(|fix| (maker, fix))),
                Err(reason) => _ = found.refusals.insert((place.clone(), maker.way), reason),
            }
        }
        found
    }

    /// Whether some fix would draw it from a sheet.
    pub fn can_use(&self, art: &Art) -> bool {
        matches!(art, Art::Atlas(_)) || self.fixes.keys().any(|maker| self.survey.makers[maker].art.contains(art))
    }

    /// Those that may save something with these sheets. What moves art comes first.
    pub fn for_groups(&self, groups: &[Group]) -> Vec<Fix> {
        let packed = BTreeSet::from_iter(groups.iter().flat_map(|group| &group.art));
        let move_atlas = |&art: &&Art| Fix { art: [art.clone()].into(), ..Fix::new(&SHEET, None) };
        let mut fixes = Vec::from_iter(packed.iter().filter(|art| matches!(art, Art::Atlas(_))).map(move_atlas));

        // Makers that have an edit or a draw call in common are one fix.
        let mut sets = Vec::<(Vec<&Maker>, Fix, bool)>::new();
        for (&maker, fix) in &self.fixes {
            let (made, mut fix) = (&self.survey.makers[maker], fix.clone());
            let movable = made.art.iter().filter(|art| maker.way != Way::Scissor && !matches!(art, Art::Atlas(_)));
            let (used, spare): (Vec<_>, Vec<_>) = movable.cloned().partition(|art| packed.contains(art));
            fix.art.extend(used);
            fix.spare_art.extend(spare);
            let counts = made.counts && (maker.way == Way::Scissor || made.art.iter().any(|art| packed.contains(art)));
            let is_batched = |other: &&Maker| {
                [(maker, *other), (*other, maker)]
                    .iter()
                    .any(|&(one, next)| self.survey.batched.contains(&(one.clone(), next.clone())))
            };
            let mut set = (vec![maker], fix, counts);
            let belongs = |(makers, other, _): &mut (Vec<&Maker>, Fix, bool)| {
                other.is(set.1.remedy)
                    && (!other.edits.is_disjoint(&set.1.edits)
                        || other.is(&SHEET) && !other.art.is_disjoint(&set.1.art) && makers.iter().any(is_batched))
            };
            for mut other in Vec::from_iter(sets.extract_if(.., belongs)) {
                other.1.absorb(set.1);
                set = ([other.0, set.0].concat(), other.1, other.2 || set.2);
            }
            sets.push(set);
        }
        sets.sort_by_key(|(makers, fix, _)| (makers[0].way, fix.place.clone()));
        fixes.extend(sets.into_iter().filter(|set| set.2).map(|set| set.1));
        fixes
    }
}

/// `Ok(None)` if there is nothing to say.
fn propose(game: &Game, survey: &Survey, maker: &Maker, place: &Place) -> Result<Option<Fix>, String> {
    let made = &survey.makers[maker];
    if let Some(obstacle) = made.obstacle {
        return Err(obstacle.into());
    }
    match maker.way {
        Way::Picture => Ok(pictures::propose(game, survey, maker, place)),
        Way::Scissor => scissor::propose(game, made, place),
        Way::Additive => swaps::additive(game, maker, made),
        _ => swaps::propose(game, maker, made, place),
    }
}
