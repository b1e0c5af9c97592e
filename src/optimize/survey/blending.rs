//! Chooses which loose pictures blend by `SRC_ALPHA`, like neighbours that cannot change.
//!
//! Cocos Studio's sprites blend so, and so does an empty sprite that is then animated. A picture whose colours are stored
//! straight looks the same under that blend function as it did under the usual one.

use std::collections::BTreeSet;

use super::{Joint, Survey};
use crate::art::Art;

/// What a picture must save by being straight, in draw calls. A filter mixes its edge texels a little differently then.
const LEAST_GAIN: f32 = 0.25;

impl Survey {
    /// Marks the pictures that are to be straight, and keeps the links that then hold.
    pub fn choose_blending(&mut self, allows_straight: bool) {
        self.links.clear();
        self.art.values_mut().for_each(|sighting| sighting.is_straight = false);
        let ends = |wanted: Joint| {
            let of_kind = self.joints.keys().filter(move |(_, _, joint)| *joint == wanted);
            BTreeSet::from_iter(of_kind.flat_map(|(one, other, _)| [one, other]))
        };
        let (fixed, may_change) = (ends(Joint::Unusual), allows_straight && !ends(Joint::IfStraight).is_empty());
        let all = ends(Joint::Usual)
            .into_iter()
            .chain(self.joints.keys().filter(|key| key.2 == Joint::IfStraight).map(|key| &key.0));
        let free =
            BTreeSet::from_iter(all.filter(|art| may_change && matches!(art, Art::Picture(_)) && !fixed.contains(art)));
        let holds = |straight: &BTreeSet<&Art>, (one, other, joint): &(Art, Art, Joint)| match joint {
            Joint::Usual => straight.contains(one) == straight.contains(other),
            Joint::IfStraight => straight.contains(one),
            Joint::Unusual => true,
        };
        let score = |straight: &BTreeSet<&Art>| {
            let saved: f32 = self.joints.iter().filter(|(key, _)| holds(straight, key)).map(|(_, weight)| weight).sum();
            saved - straight.len() as f32 * LEAST_GAIN
        };
        // Pictures that lie side by side gain only together, so it also starts from all of them.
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
        for (key, weight) in self.joints.iter().filter(|(key, _)| holds(&straight, key)) {
            *self.links.entry((key.0.clone(), key.1.clone())).or_default() += weight;
        }
        straight.into_iter().for_each(|art| self.art.entry(art.clone()).or_default().is_straight = true);
    }
}
