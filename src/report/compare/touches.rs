//! The area of each touch listener, and which of two overlapping ones gets a touch first.

use batchlab_base::geometry::{IVec2, Vec2};
use batchlab_lang::{Message, message, tr};
use batchlab_snapshot::{Listener, Pointer, Snapshot, identify};
use rustc_hash::FxHashMap;

use super::overlaps::{OverlapMap, digest};
use crate::cost::coverage::Coverage;

/// Corners are rounded to whole pixels. Scenes often use whole and half pixels, so the rounding step is moved away from
/// both.
const ROUNDING: f32 = 0.3;

#[derive(Default)]
pub struct TouchOrder {
    /// A hash of the listeners. It does not change when listeners that do not overlap are reordered.
    pub fingerprint: u64,
    /// For each kind of listener, from the last to get a touch to the first.
    areas: Vec<Area>,
    /// Places in `areas`: the second lies directly on the first.
    overlaps: Vec<(u32, u32)>,
    coverage: Coverage,
    map: OverlapMap,
}

struct Area {
    listener: Listener,
    /// Identifies the listener across runs.
    name: String,
    corners: [IVec2; 4],
}

impl TouchOrder {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut order = Self::default();
        order.coverage.size = snapshot.screen.size;
        let is_running = |listener: &&Listener| listener.node.is_none_or(|id| snapshot.tree[id].is_running);
        let listeners: Vec<Listener> = snapshot.listeners.iter().rev().filter(is_running).copied().collect();
        for of_one_kind in listeners.chunk_by(|one, next| one.hears == next.hears) {
            for (&listener, name) in of_one_kind.iter().zip(names(snapshot, of_one_kind)) {
                order.add(snapshot, listener, name);
            }
            order.fingerprint = digest((order.fingerprint, order.map.fingerprint));
            order.map.clear();
        }
        order
    }

    /// If the fingerprints differ, describes the first change.
    pub fn change_to(&self, after: &Self) -> Option<String> {
        (self.fingerprint != after.fingerprint).then_some(())?;
        let (old_places, new_places) = (self.places(), after.places());
        let new_place = |area: &Area| new_places.get(&area.key()).copied();
        let changed = self.areas.iter().find_map(|old| {
            let change = match new_place(old).map(|place| &after.areas[place]) {
                None => message!("touch-gone"),
                Some(new) => old.change_to(new)?,
            };
            Some(change.format(&[("node", &old.name)]))
        });
        let added = || {
            let new = after.areas.iter().find(|new| !old_places.contains_key(&new.key()))?;
            Some(tr!("touch-new", node = new.name))
        };
        let swapped = || {
            let mut pairs =
                self.overlaps.iter().map(|&(lower, upper)| [lower, upper].map(|at| &self.areas[at as usize]));
            let [lower, upper] = pairs.find(|[lower, upper]| new_place(lower) > new_place(upper))?;
            Some(tr!("touch-swapped", node = lower.name, other = upper.name))
        };
        Some(changed.or_else(added).or_else(swapped).unwrap_or_else(|| tr!("touch-order").into()))
    }

    fn add(&mut self, snapshot: &Snapshot, listener: Listener, name: String) {
        let corners = listener.node.map(|id| snapshot.corners(id)).unwrap_or_default();
        self.coverage.spans.clear();
        // A listener whose node has no size decides for itself where it can be touched.
        match listener.node.is_some_and(|id| snapshot.tree[id].size.cmpgt(Vec2::ZERO).all()) {
            true => self.coverage.add_convex(&corners),
            false => self.coverage.add_screen(),
        }
        let corners = corners.map(|at| (at + ROUNDING).floor().as_ivec2());
        let content = digest((&name, corners, listener.hears, listener.is_active, listener.swallows));
        self.map.add(self.areas.len() as u32, content, &self.coverage.spans, &mut self.overlaps);
        self.areas.push(Area { listener, name, corners });
    }

    fn places(&self) -> FxHashMap<(Pointer, &str), usize> {
        self.areas.iter().map(Area::key).zip(0..).collect()
    }
}

impl Area {
    fn key(&self) -> (Pointer, &str) {
        (self.listener.hears, &self.name)
    }

    fn change_to(&self, new: &Self) -> Option<Message> {
        let (was, is) = (self.listener, new.listener);
        let changes = [
            (was.is_active && !is.is_active, message!("touch-gone")),
            (is.is_active && !was.is_active, message!("touch-new")),
            (self.corners != new.corners, message!("touch-moved")),
            (was.swallows && !is.swallows, message!("touch-passes")),
            (is.swallows && !was.swallows, message!("touch-swallows")),
        ];
        changes.into_iter().find_map(|(has_changed, change)| has_changed.then_some(change))
    }
}

/// Names each listener by the order in which its node was made. The names then do not depend on who gets touches first.
fn names(snapshot: &Snapshot, listeners: &[Listener]) -> Vec<String> {
    let node = |place: usize| listeners[place].node.map(|id| &snapshot.tree[id]);
    let mut places: Vec<usize> = (0..listeners.len()).collect();
    places.sort_by_key(|&place| node(place).map(|node| node.birth));
    let keys = places.iter().map(|&place| node(place).map_or(("", "EventListener"), |node| node.key()));
    let mut names = vec![String::new(); listeners.len()];
    places.iter().zip(identify(keys)).for_each(|(&place, identity)| names[place] = identity.to_string());
    names
}
