//! Asks each remedy about each node on each frame, and keeps the answers that never change.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use batchlab_assets::{Texture, TextureId};
use batchlab_labels::Label;
use batchlab_session::Session;
use rustc_hash::{FxHashMap, FxHashSet};

use super::REMEDIES;
use super::swap::{Art, DrawnNode, Swap, can_copy};
use crate::kinds::STENCIL;
use crate::survey::{Key, NodeTable};

/// What one remedy would do for one node.
#[derive(Clone)]
pub struct Proposal {
    pub node: Key,
    pub swaps: Vec<(Key, Swap)>,
    /// The letters that it has shown, if it is a label.
    pub letters: BTreeSet<char>,
}

#[derive(Default)]
pub struct SwapFinder {
    /// By remedy and node. `None` once a frame has disagreed.
    proposals: BTreeMap<(usize, Key), Option<Proposal>>,
    seen: FxHashSet<Key>,
    copyable: RefCell<FxHashMap<TextureId, bool>>,
    revision: u64,
}

impl SwapFinder {
    pub fn watch(&mut self, session: &Session, table: &mut NodeTable) {
        let (world, frame, mut met) = (&session.world, session.frame(), FxHashSet::default());
        if std::mem::replace(&mut self.revision, frame.revision) == frame.revision {
            return;
        }
        let can_copy = |texture: &Texture| {
            *self.copyable.borrow_mut().entry(texture.id).or_insert_with(|| can_copy(world, texture))
        };
        for (place, command) in frame.list.commands.iter().enumerate().filter(|(_, command)| met.insert(command.owner))
        {
            let id = world.tree.id_of(command.owner);
            let (key, node) = (table.key(world, id), &world.tree[id]);
            let drawn = DrawnNode {
                world,
                list: &frame.list,
                id,
                node,
                commands: &frame.list.commands[place..],
                can_copy: &can_copy,
            };
            let is_new = self.seen.insert(key);
            for (number, remedy) in REMEDIES.iter().enumerate() {
                if is_new && let Some(swaps) = (remedy.find)(&drawn) {
                    let swaps = swaps.into_iter().map(|swap| (table.key(world, swap.node), swap)).collect();
                    self.proposals.insert((number, key), Some(Proposal { node: key, swaps, letters: BTreeSet::new() }));
                }
                let Some(proposal) = self.proposals.get_mut(&(number, key)) else { continue };
                let agrees = |old: &Proposal| {
                    is_new
                        || (remedy.find)(&drawn)
                            .is_some_and(|new| new.iter().eq(old.swaps.iter().map(|(_, swap)| swap)))
                };
                *proposal = proposal.take().filter(agrees);
                let is_baked = |proposal: &&mut Proposal| matches!(proposal.swaps[0].1.art, Some(Art::Baked(_)));
                if let Some((proposal, label)) = proposal.as_mut().filter(is_baked).zip(node.part::<Label>()) {
                    proposal.letters.extend(label.text().chars());
                }
            }
        }
    }

    /// Those of one remedy that a script can carry out.
    pub fn proposals(&self, number: usize, table: &NodeTable) -> impl Iterator<Item = &Proposal> {
        let in_stencil = |node: Key| table.lineage(node).any(|node| table[node].is_reached_by(&STENCIL));
        // Whatever the scene's code does to a node that has been replaced no longer shows.
        let is_left_alone = |node: Key| {
            let entry = &table[node];
            let is_still = !(entry.has_moved
                || entry.was_reordered
                || entry.was_lifted()
                || entry.is_part
                || table.has_left(node));
            is_still
                && entry.parent.is_some_and(|parent| !table[parent].minds_children)
                && entry.children.iter().all(|&child| table[child].first_seen == entry.first_seen)
        };
        let found = self.proposals.range((number, 0)..(number + 1, 0)).filter_map(|(_, proposal)| proposal.as_ref());
        found.filter(move |proposal| {
            proposal.swaps.iter().all(|&(node, _)| table[node].is_reachable())
                && !in_stencil(proposal.node)
                && (!REMEDIES[number].replaces || is_left_alone(proposal.node))
        })
    }
}
