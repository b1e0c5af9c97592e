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
use crate::survey::{Conversion, Maker, Survey};

/// The possible fix for each [`Maker`], found before the sheets are chosen.
pub struct Candidates<'a> {
    fixes: BTreeMap<&'a Maker, Fix>,
    /// Why a line has no fix.
    pub refusals: BTreeMap<(Place, Conversion), String>,
    survey: &'a Survey,
}

impl<'a> Candidates<'a> {
    pub fn find(game: &Game, survey: &'a Survey, allow: Kind, profile: &Profile) -> Self {
        let mut found = Self { fixes: BTreeMap::new(), refusals: BTreeMap::new(), survey };
        for maker in survey.makers.keys() {
            let Some(place) = game.own_frames(&maker.stack).next() else { continue };
            match propose(game, survey, maker, place) {
                Ok(Some(_)) if !profile.runs_helper_module => {
                    found
                        .refusals
                        .insert((place.clone(), maker.conversion), tr!("no-helper", engine = profile.version));
                }
                Ok(Some(fix)) if fix.remedy.kind > allow => {
                    found.refusals.insert((place.clone(), maker.conversion), tr!("needs-looks").into());
                }
                Ok(fix) => found.fixes.extend(fix.map(|fix| (maker, fix))),
                Err(reason) => _ = found.refusals.insert((place.clone(), maker.conversion), reason),
            }
        }
        found
    }

    /// Whether any fix could draw this art from a sheet.
    pub fn can_use(&self, art: &Art) -> bool {
        matches!(art, Art::Atlas(_)) || self.fixes.keys().any(|maker| self.survey.makers[maker].art.contains(art))
    }

    /// The fixes that may save draw calls with these sheets. Those that move atlases come first.
    pub fn for_groups(&self, groups: &[Group]) -> Vec<Fix> {
        let packed = BTreeSet::from_iter(groups.iter().flat_map(|group| &group.art));
        let move_atlas = |&art: &&Art| Fix { art: [art.clone()].into(), ..Fix::new(&SHEET, None) };
        let mut fixes = Vec::from_iter(packed.iter().filter(|art| matches!(art, Art::Atlas(_))).map(move_atlas));

        // Makers that share an edit or a draw call must change together, so their fixes are merged.
        let mut sets = Vec::<(Vec<&Maker>, Fix, bool)>::new();
        for (&maker, fix) in &self.fixes {
            let (made, mut fix) = (&self.survey.makers[maker], fix.clone());
            let movable =
                made.art.iter().filter(|art| maker.conversion != Conversion::Scissor && !matches!(art, Art::Atlas(_)));
            let (used, spare): (Vec<_>, Vec<_>) = movable.cloned().partition(|art| packed.contains(art));
            fix.art.extend(used);
            fix.spare_art.extend(spare);
            let counts = made.counts
                && (maker.conversion == Conversion::Scissor || made.art.iter().any(|art| packed.contains(art)));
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
        sets.sort_by_key(|(makers, fix, _)| (makers[0].conversion, fix.place.clone()));
        fixes.extend(sets.into_iter().filter(|set| set.2).map(|set| set.1));
        fixes
    }
}

/// `Err` says why the fix is refused. `Ok(None)` means that there is no fix, and no reason worth reporting.
fn propose(game: &Game, survey: &Survey, maker: &Maker, place: &Place) -> Result<Option<Fix>, String> {
    let made = &survey.makers[maker];
    if let Some(obstacle) = made.obstacle {
        return Err(obstacle.into());
    }
    match maker.conversion {
        Conversion::Picture => Ok(pictures::propose(game, survey, maker, place)),
        Conversion::Scissor => scissor::propose(game, made, place),
        Conversion::Additive => swaps::additive(game, maker, made),
        _ => swaps::propose(game, maker, made, place),
    }
}
