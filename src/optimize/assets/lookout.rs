//! Asks each remedy about each node on each frame, and keeps the answers that never change.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::REMEDIES;
use super::swap::{Art, Sight, Swap, can_copy};
use crate::assets::{Texture, TextureId};
use crate::optimize::kinds::STENCIL;
use crate::optimize::survey::{Book, Key};
use crate::scene::nodes::label::Label;
use crate::session::Session;

/// What one remedy would do for one node.
#[derive(Clone)]
pub struct Finding {
    pub node: Key,
    pub swaps: Vec<(Key, Swap)>,
    /// The letters that it has shown, if it is a label.
    pub letters: BTreeSet<char>,
}

#[derive(Default)]
pub struct Lookout {
    /// By remedy and node. `None` once a frame has disagreed.
    findings: BTreeMap<(usize, Key), Option<Finding>>,
    seen: FxHashSet<Key>,
    copyable: RefCell<FxHashMap<TextureId, bool>>,
    revision: u64,
}

impl Lookout {
    pub fn watch(&mut self, session: &Session, book: &mut Book) {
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
            let (key, node) = (book.key(world, id), &world.tree[id]);
            let sight = Sight {
                world,
                list: &frame.list,
                id,
                node,
                commands: &frame.list.commands[place..],
                can_copy: &can_copy,
            };
            let is_new = self.seen.insert(key);
            for (number, remedy) in REMEDIES.iter().enumerate() {
                if is_new && let Some(swaps) = (remedy.find)(&sight) {
                    let swaps = swaps.into_iter().map(|swap| (book.key(world, swap.node), swap)).collect();
                    self.findings.insert((number, key), Some(Finding { node: key, swaps, letters: BTreeSet::new() }));
                }
                let Some(finding) = self.findings.get_mut(&(number, key)) else { continue };
                let agrees = |old: &Finding| {
                    is_new
                        || (remedy.find)(&sight)
                            .is_some_and(|new| new.iter().eq(old.swaps.iter().map(|(_, swap)| swap)))
                };
                *finding = finding.take().filter(agrees);
                let is_baked = |finding: &&mut Finding| matches!(finding.swaps[0].1.art, Some(Art::Baked(_)));
                if let Some((finding, label)) = finding.as_mut().filter(is_baked).zip(node.part::<Label>()) {
                    finding.letters.extend(label.text().chars());
                }
            }
        }
    }

    /// Those of one remedy that a script can carry out.
    pub fn findings(&self, number: usize, book: &Book) -> impl Iterator<Item = &Finding> {
        let in_stencil = |node: Key| book.lineage(node).any(|node| book[node].is_behind(&STENCIL));
        // Whatever the scene's code does to a node that has been replaced no longer shows.
        let is_left_alone = |node: Key| {
            let entry = &book[node];
            let is_still =
                !(entry.has_moved || entry.was_reordered || entry.was_lifted() || entry.is_part || book.has_left(node));
            is_still
                && entry.parent.is_some_and(|parent| !book[parent].minds_children)
                && entry.children.iter().all(|&child| book[child].first_seen == entry.first_seen)
        };
        let found = self.findings.range((number, 0)..(number + 1, 0)).filter_map(|(_, finding)| finding.as_ref());
        found.filter(move |finding| {
            finding.swaps.iter().all(|&(node, _)| book[node].is_reachable())
                && !in_stencil(finding.node)
                && (!REMEDIES[number].replaces || is_left_alone(finding.node))
        })
    }
}
