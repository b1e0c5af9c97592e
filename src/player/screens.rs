//! Groups views into screens. A screen is identified by the first view of it. A later view belongs to the most similar
//! screen, unless it adds as many new nodes as a dialog would.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::sites::Site;
use crate::trace::Observation;
use crate::view::{CONTROL, View};

const MOST_SCREENS: usize = 100;
/// The total weight of new sites that makes a new screen. `DIALOG` applies if a control or a backdrop is among them,
/// and `PAGE` if not.
const DIALOG: u32 = 5;
const PAGE: u32 = 12;

pub struct Screen {
    first: Arc<View>,
    weight: u32,
    /// The sites that it has, and that the screens under it lack.
    pub own: Vec<Site>,
    /// Every site that has been seen on it.
    seen: FxHashSet<Site>,
}

#[derive(Default)]
pub struct Screens {
    pub all: Vec<Screen>,
    /// For each site, the screens whose first view has it, and its weight there.
    index: FxHashMap<Site, Vec<(usize, u32)>>,
    /// The observations already added, as (view id, `is_settled`, `is_new_scene`).
    added: FxHashSet<(u64, bool, bool)>,
}

impl Screens {
    pub fn find(&self, view: &View) -> Option<usize> {
        self.showing(view).first().copied()
    }

    /// Returns whether the view is a new screen.
    pub fn add(&mut self, &Observation { ref view, is_settled, is_new_scene, .. }: &Observation) -> bool {
        if !self.added.insert((view.id, is_settled, is_new_scene)) {
            return false;
        }
        let showing = self.showing(view);
        let is_new = |&(site, _): &(Site, u32)| showing.iter().all(|&screen| !self.all[screen].seen.contains(&site));
        let new: Vec<_> = view.sites.iter().copied().filter(is_new).collect();
        let (weight, has_outline) = (weigh(&new), new.iter().any(|&(_, weight)| weight >= CONTROL));
        // Two dialogs may share a panel. Then the controls that went away say more than the new ones do.
        let lacks = |(site, _): &&(Site, u32)| view.sites.binary_search_by_key(site, |&(site, _)| site).is_err();
        let lost = showing.first().map_or(0, |&screen| weigh(self.all[screen].first.outline().filter(lacks)));
        let is_another = match is_new_scene {
            true => has_outline || weight * 5 > weigh(&view.sites),
            false => new.len() > 1 && (weight >= if has_outline { DIALOG } else { PAGE } || lost >= DIALOG),
        };
        if let Some(&screen) = showing.first().filter(|_| !is_settled || !is_another || self.all.len() >= MOST_SCREENS)
        {
            // A frame in the middle of an animation may be the start of a new screen, so its sites are not marked as
            // seen.
            self.all[screen].seen.extend(new.iter().filter(|_| is_settled).map(|&(site, _)| site));
            return false;
        }
        if self.all.len() >= MOST_SCREENS {
            return false;
        }
        view.sites
            .iter()
            .for_each(|&(site, weight)| self.index.entry(site).or_default().push((self.all.len(), weight)));
        self.all.push(Screen {
            first: view.clone(),
            weight: weigh(&view.sites),
            own: new.iter().map(|&(site, _)| site).collect(),
            seen: view.sites.iter().map(|&(site, _)| site).collect(),
        });
        true
    }

    /// The screens that share more than half their weight with this view, the most similar first.
    fn showing(&self, view: &View) -> Vec<usize> {
        let mut shared = vec![0; self.all.len()];
        let entries = view.sites.iter().filter_map(|(site, _)| self.index.get(site)).flatten();
        entries.for_each(|&(screen, weight)| shared[screen] += weight);
        let is_shown =
            |&screen: &usize| shared[screen] * 2 > self.all[screen].weight || self.all[screen].first.id == view.id;
        let mut showing: Vec<usize> = (0..self.all.len()).filter(is_shown).collect();
        // What is shared counts for a screen, and what the view lacks of it counts against.
        showing.sort_by_key(|&screen| i64::from(self.all[screen].weight) - 2 * i64::from(shared[screen]));
        showing
    }
}

fn weigh<'a>(sites: impl IntoIterator<Item = &'a (Site, u32)>) -> u32 {
    sites.into_iter().map(|&(_, weight)| weight).sum()
}
