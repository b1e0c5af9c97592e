//! Chooses which loose pictures to store with straight alpha, so that they batch with neighbours that blend by
//! `SRC_ALPHA`.
//!
//! Cocos Studio's sprites have that blend function, and so does an empty sprite that is animated later. A straight
//! picture under `SRC_ALPHA` looks the same as a premultiplied one under `ONE`.

use std::collections::BTreeSet;

use super::{BlendPair, Survey};
use crate::art::Art;

/// The draw calls that straight alpha must save for a picture. It has a cost: the picture's edges filter a little
/// differently.
const LEAST_GAIN: f32 = 0.25;

impl Survey {
    /// Sets `is_straight` on the chosen pictures, and fills `links` with the pairs that can then batch.
    pub fn choose_blending(&mut self, allows_straight: bool) {
        self.links.clear();
        self.art.values_mut().for_each(|usage| usage.is_straight = false);
        let ends = |wanted: BlendPair| {
            let of_kind = self.links_by_blend.keys().filter(move |(_, _, pair)| *pair == wanted);
            BTreeSet::from_iter(of_kind.flat_map(|(one, other, _)| [one, other]))
        };
        let (fixed, may_change) =
            (ends(BlendPair::Unusual), allows_straight && !ends(BlendPair::IfStraight).is_empty());
        let all = ends(BlendPair::Usual)
            .into_iter()
            .chain(self.links_by_blend.keys().filter(|key| key.2 == BlendPair::IfStraight).map(|key| &key.0));
        let free =
            BTreeSet::from_iter(all.filter(|art| may_change && matches!(art, Art::Picture(_)) && !fixed.contains(art)));
        let holds = |straight: &BTreeSet<&Art>, (one, other, pair): &(Art, Art, BlendPair)| match pair {
            BlendPair::Usual => straight.contains(one) == straight.contains(other),
            BlendPair::IfStraight => straight.contains(one),
            BlendPair::Unusual => true,
        };
        let score = |straight: &BTreeSet<&Art>| {
            let saved: f32 =
                self.links_by_blend.iter().filter(|(key, _)| holds(straight, key)).map(|(_, weight)| weight).sum();
            saved - straight.len() as f32 * LEAST_GAIN
        };
        // Neighbouring pictures gain only if all of them change. So the search starts once from none, and once from
        // all.
        let [few, many] = [BTreeSet::new(), free.clone()].map(|mut straight| {
            let flipped = |straight: &BTreeSet<_>, art| straight ^ &BTreeSet::from([art]);
            while let Some(better) =
                free.iter().map(|&art| flipped(&straight, art)).find(|it| score(it) > score(&straight))
            {
                straight = better;
            }
            straight
        });
        let straight = if score(&many) > score(&few) { many } else { few };
        for (key, weight) in self.links_by_blend.iter().filter(|(key, _)| holds(&straight, key)) {
            *self.links.entry((key.0.clone(), key.1.clone())).or_default() += weight;
        }
        straight.into_iter().for_each(|art| self.art.entry(art.clone()).or_default().is_straight = true);
    }
}
