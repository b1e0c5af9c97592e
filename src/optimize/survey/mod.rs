//! Watches a scene over some frames, and learns what is drawn and what must stay under what.

mod nodes;
mod pieces;

use std::sync::Arc;

use batchlab_base::source::{Line, Origins};
use batchlab_batch::{BatchKey, BatchKeys, Owner};
use batchlab_profile::{Engine, Profile};
use batchlab_report::compare::TouchOrder;
use batchlab_scene::{NodeId, World};
use batchlab_snapshot::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::nodes::{Key, NodeTable};
pub use self::pieces::PieceKind;
use self::pieces::Pieces;

/// Enough of one frame to tell whether another run's looks and responds the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    pub draw_calls: usize,
    pub picture: u64,
    pub touches: u64,
}

#[derive(Default)]
pub struct Tracer {
    pieces: Pieces,
    touches: TouchOrder,
    is_new: bool,
}

impl Tracer {
    pub fn trace(&mut self, snapshot: &Snapshot) -> Trace {
        self.is_new = self.pieces.read(snapshot);
        self.touches.read(snapshot);
        let draw_calls = snapshot.frame.batches.len();
        Trace { draw_calls, picture: self.pieces.fingerprint, touches: self.touches.fingerprint }
    }
}

/// A node's own draws, a whole clip, or a listener that draws nothing.
pub struct Item {
    pub node: Key,
    pub batch_keys: BatchKeys,
    pub kind: PieceKind,
    /// Its place in the frame that is reported, if it is drawn there.
    pub shown_at: Option<u32>,
}

/// The items that one clip cuts, or that none does. No draw call spans two regions.
#[derive(Default)]
pub struct Region {
    pub clip: Option<Key>,
    /// In the order in which the scene draws them.
    pub items: Vec<Item>,
    /// Places in `items`: on some frame the first is under the second, or hears a touch after it.
    pub overlaps: Vec<(u32, u32)>,
}

impl Region {
    /// The draw calls of the reported frame, plus those of a frame that showed every item, for these items with these
    /// global Zs. Less is better.
    pub fn cost(&self, order: impl Iterator<Item = (usize, f32)> + Clone, profile: &Profile) -> usize {
        let count = |all: bool| {
            let mut last_z = 0.0;
            let drawn = order.clone().filter(|&(item, _)| all || self.items[item].shown_at.is_some());
            BatchKey::draw_calls(drawn.filter(|&(item, _)| !self.items[item].batch_keys.is_empty()).flat_map(
                |(item, z)| {
                    let flush =
                        profile.flushes_between(std::mem::replace(&mut last_z, z), z).then_some(BatchKey::Flush);
                    flush.into_iter().chain(self.items[item].batch_keys.iter().copied())
                },
            ))
        };
        count(false) + count(true)
    }

    /// The items as the engine would draw them, each with its global Z.
    pub fn drawn(&self, ranks: &[u32], global_z: impl Fn(Key) -> f32) -> Vec<(usize, f32)> {
        let mut order: Vec<_> = self.items.iter().map(|item| global_z(item.node) + 0.0).enumerate().collect();
        order.sort_by(|a, b| a.1.total_cmp(&b.1).then(ranks[self.items[a.0].node].cmp(&ranks[self.items[b.0].node])));
        order
    }
}

pub struct Survey {
    pub table: NodeTable,
    pub regions: Vec<Region>,
    pub item_count: usize,
    /// Each node's place in the visit.
    pub ranks: Vec<u32>,
    pub engine: Engine,
    origins: Arc<Origins>,
}

impl Survey {
    pub fn line(&self, node: Key) -> Option<&Line> {
        self.origins[self.table[node].stack].source.as_ref()
    }
}

/// A region, and an item in it.
type ItemPlace = (usize, u32);

#[derive(Default)]
pub struct Surveyor {
    pub table: NodeTable,
    regions: Vec<Region>,
    region_of_clip: FxHashMap<Option<Key>, usize>,
    spots: FxHashMap<(Option<Key>, Key), ItemPlace>,
    overlaps: FxHashSet<(u32, u32, u32)>,
}

impl Surveyor {
    /// Takes in the frame that was traced last.
    pub fn add(&mut self, world: &World, tracer: &Tracer, is_reported: bool) {
        if tracer.is_new || is_reported {
            self.add_pieces(world, &tracer.pieces, is_reported);
        }
        for (lower, upper) in tracer.touches.overlapping_nodes() {
            // Where the two are cut by different clips, it is those that must keep their order.
            let [lower, upper] = [lower, upper].map(|listener| self.clips_down_to(world, listener));
            let shared = lower.iter().zip(&upper).take_while(|(one, other)| one == other).count();
            let clip = shared.checked_sub(1).map(|last| lower[last]);
            if let [Some(lower), Some(upper)] = [lower, upper].map(|chain| chain.get(shared).copied().or(clip)) {
                let [(region, lower), (_, upper)] = [lower, upper].map(|node| self.spot(clip, node));
                self.overlaps.insert((region as u32, lower, upper));
            }
        }
    }

    pub fn finish(self, world: &World) -> Survey {
        let Self { table, mut regions, overlaps, spots, .. } = self;
        let ranks = table.visit_ranks(&|node| table[node].local_z);
        let mut places = Vec::new();
        for region in &mut regions {
            let mut place_of = vec![0; region.items.len()];
            let order = region.drawn(&ranks, |node| table[node].global_z);
            (0..).zip(order).for_each(|(place, (item, _))| place_of[item] = place);
            let mut items: Vec<_> = place_of.iter().zip(region.items.drain(..)).collect();
            items.sort_by_key(|&(&place, _)| place);
            region.items.extend(items.into_iter().map(|(_, item)| item));
            places.push(place_of);
        }
        for (region, lower, upper) in overlaps.into_iter().filter(|(_, lower, upper)| lower != upper) {
            let place_of = &places[region as usize];
            regions[region as usize].overlaps.push((place_of[lower as usize], place_of[upper as usize]));
        }
        regions.iter_mut().for_each(|region| region.overlaps.sort_unstable());
        Survey {
            table,
            regions,
            item_count: spots.len(),
            ranks,
            engine: world.engine,
            origins: world.sources.origins(),
        }
    }

    fn add_pieces(&mut self, world: &World, pieces: &Pieces, is_reported: bool) {
        let mut spots = Vec::with_capacity(pieces.all.len());
        for (place, piece) in (0..).zip(&pieces.all) {
            let mut key = |owner: Owner| self.table.key(world, world.tree.id_of(owner));
            let (clip, node) = (piece.clip.map(&mut key), key(piece.node));
            let spot = self.spot(clip, node);
            let item = &mut self.regions[spot.0].items[spot.1 as usize];
            if is_reported && item.shown_at.is_some() {
                BatchKey::append(&mut item.batch_keys, piece.batch_keys.iter().copied());
            } else if is_reported || item.batch_keys.is_empty() {
                (item.batch_keys, item.shown_at) = (piece.batch_keys.clone(), is_reported.then_some(place));
                item.kind = piece.kind;
            }
            spots.push(spot);
        }
        let overlaps = pieces.overlaps.iter().map(|&(lower, upper)| (spots[lower as usize], spots[upper as usize]));
        self.overlaps.extend(overlaps.map(|((region, lower), (_, upper))| (region as u32, lower, upper)));
    }

    /// The clips that cut a node, outermost first, and then the node.
    fn clips_down_to(&mut self, world: &World, id: NodeId) -> Vec<Key> {
        let mut chain = vec![self.table.key(world, id)];
        for ancestor in world.tree.lineage(id).skip(1) {
            let key = self.table.key(world, ancestor);
            if self.region_of_clip.contains_key(&Some(key)) && self.table[key].global_z == self.table[chain[0]].global_z
            {
                chain.push(key);
            }
        }
        chain.reverse();
        chain
    }

    fn spot(&mut self, clip: Option<Key>, node: Key) -> ItemPlace {
        *self.spots.entry((clip, node)).or_insert_with(|| {
            let region = *self.region_of_clip.entry(clip).or_insert_with(|| {
                self.regions.push(Region { clip, ..Region::default() });
                self.regions.len() - 1
            });
            let items = &mut self.regions[region].items;
            items.push(Item { node, batch_keys: BatchKeys::new(), kind: PieceKind::Plain, shown_at: None });
            (region, items.len() as u32 - 1)
        })
    }
}
