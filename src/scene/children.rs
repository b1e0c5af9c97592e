//! A node's list of children. Adding, removing and reordering take constant time; sorting waits for the visit.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use batchlab_base::sort;
use rustc_hash::FxBuildHasher;

use crate::Node;

/// A removed child leaves a gap until the next sort.
const GAP: u32 = u32::MAX;
/// A list is indexed once searches have read about this many times its length.
const SCANS_BEFORE_INDEXING: usize = 32;

#[derive(Default)]
pub(crate) struct Family {
    pub children: Children,
    /// The engine's "protected" children: the parts of a widget.
    pub inner: Children,
    /// Whether the tree has it on its list to sort.
    pub awaits_sort: bool,
}

impl Family {
    pub fn list(&mut self, inner: bool) -> &mut Children {
        if inner { &mut self.inner } else { &mut self.children }
    }
}

/// What a child can be looked up by.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Key<'a> {
    Name(&'a str),
    Tag(i32),
}

impl Key<'_> {
    fn matches(self, node: &Node) -> bool {
        match self {
            Self::Name(name) => node.name() == name,
            Self::Tag(tag) => node.tag() == tag,
        }
    }

    fn digest(self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub node: u32,
    z: i32,
    /// Breaks ties in Z.
    arrival: u32,
}

#[derive(Default)]
pub(crate) struct Children {
    entries: Vec<Entry>,
    gaps: usize,
    arrivals: u32,
    /// How many entries searches have read since the slots last moved.
    scanned: usize,
    /// The digests of names and tags, each with a slot. Entries may be out of date, but none is missing.
    index: Option<BTreeSet<(u64, u32)>>,
}

impl Children {
    pub fn len(&self) -> usize {
        self.entries.len() - self.gaps
    }

    /// In the order of the last sort, then of addition.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|entry| entry.node).filter(|&node| node != GAP)
    }

    /// Those below local Z zero, and the rest. The list must be sorted.
    #[inline]
    pub fn split(&self) -> (&[Entry], &[Entry]) {
        self.entries.split_at(self.entries.partition_point(|entry| entry.z < 0))
    }

    /// Returns the child's slot.
    pub fn push(&mut self, node: u32, z: i32) -> u32 {
        let arrival = self.next_arrival();
        self.entries.push(Entry { node, z, arrival });
        self.entries.len() as u32 - 1
    }

    pub fn remove(&mut self, slot: u32) {
        self.entries[slot as usize].node = GAP;
        self.gaps += 1;
    }

    /// Gives a child a new Z, and puts it last among the children with that Z.
    #[inline]
    pub fn reorder(&mut self, slot: u32, z: i32) {
        let arrival = self.next_arrival();
        let entry = &mut self.entries[slot as usize];
        (entry.z, entry.arrival) = (z, arrival);
    }

    pub fn sort(&mut self, nodes: &mut [Node]) {
        if std::mem::take(&mut self.gaps) > 0 {
            self.entries.retain(|entry| entry.node != GAP);
        }
        sort::by_key(&mut self.entries, |entry| entry.arrival);
        sort::by_key(&mut self.entries, |entry| sort::int_key(entry.z));
        for (entry, slot) in self.entries.iter_mut().zip(0..) {
            entry.arrival = slot;
            nodes[entry.node as usize].slot = slot;
        }
        (self.arrivals, self.scanned, self.index) = (self.entries.len() as u32, 0, None);
    }

    /// The first child with this name or tag.
    pub fn find(&mut self, key: Key, nodes: &[Node]) -> Option<u32> {
        let matches = |node: u32| node != GAP && key.matches(&nodes[node as usize]);
        if self.index.is_none() && self.scanned > SCANS_BEFORE_INDEXING * self.entries.len().max(64) {
            let keys = self.iter().flat_map(|node| index_entries(&nodes[node as usize]));
            self.index = Some(keys.collect());
        }
        let Some(index) = &mut self.index else {
            let found = self.entries.iter().position(|entry| matches(entry.node));
            self.scanned += found.unwrap_or(self.entries.len());
            return found.map(|slot| self.entries[slot].node);
        };
        let digest = key.digest();
        let mut from = 0;
        while let Some(&(_, slot)) = index.range((digest, from)..=(digest, u32::MAX)).next() {
            let node = self.entries[slot as usize].node;
            if matches(node) {
                return Some(node);
            }
            if node == GAP || !index_entries(&nodes[node as usize]).contains(&(digest, slot)) {
                index.remove(&(digest, slot));
            }
            from = slot + 1;
        }
        None
    }

    /// To be called when a child is added, renamed or tagged.
    pub fn note_keys(&mut self, child: &Node) {
        if let Some(index) = &mut self.index {
            index.extend(index_entries(child));
        }
    }

    #[inline]
    fn next_arrival(&mut self) -> u32 {
        self.arrivals = self.arrivals.saturating_add(1);
        self.arrivals
    }
}

fn index_entries(node: &Node) -> [(u64, u32); 2] {
    [Key::Name(node.name()), Key::Tag(node.tag())].map(|key| (key.digest(), node.slot))
}
