//! Predicts what giving whole lines a Z would do, without running the scene.

use std::collections::BTreeMap;

use batchlab_base::source::Line;
use batchlab_scene::Class;
use batchlab_whatif::{Change, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::kinds;
use crate::survey::{Key, Survey};

/// The most groups that are tried: those that begin most draw calls.
const MAX_GROUPS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    Local,
    Global,
}

/// The nodes of one class that one line makes.
pub struct Group {
    pub line: Line,
    pub class: &'static Class,
    /// Whether they are the titles of the line's buttons.
    pub are_titles: bool,
    pub nodes: Vec<Key>,
    /// The Zs that may be set.
    pub axes: Vec<Axis>,
    /// The least and the most local Z among the nodes' siblings, and zero.
    pub local_range: (i32, i32),
}

/// A Z for some groups, by their places in [`Trials::groups`].
pub type Changes = BTreeMap<(usize, Axis), Change>;

pub struct Trials<'a> {
    pub survey: &'a Survey,
    pub groups: Vec<Group>,
    /// The groups that are worth moving first.
    pub suspects: Vec<usize>,
    /// For each node, the group whose edits reach it.
    group_of: Vec<Option<usize>>,
    /// How much one trial reads.
    pub work: usize,
}

pub enum Verdict {
    Costs(usize),
    /// The groups of nodes that should be under, and over, each other.
    Breaks(FxHashSet<[Option<usize>; 2]>),
}

impl<'a> Trials<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let (table, mut groups, mut places) = (&survey.table, Vec::<Group>::new(), FxHashMap::default());
        let mut group_of = vec![None; table.entries.len()];
        for (node, entry) in table.entries.iter().enumerate().filter(|(_, entry)| entry.is_reachable()) {
            let are_titles = entry.is_reached_by(&kinds::TITLE);
            let maker = if entry.is_part { entry.parent.filter(|_| are_titles) } else { Some(node) };
            let Some(line) = maker.and_then(|maker| survey.line(maker)) else { continue };
            let place = *places.entry((line, entry.class.name, are_titles)).or_insert_with(|| {
                let (line, class) = (line.clone(), entry.class);
                groups.push(Group {
                    line,
                    class,
                    are_titles,
                    nodes: Vec::new(),
                    axes: Vec::new(),
                    local_range: (0, 0),
                });
                groups.len() - 1
            });
            groups[place].nodes.push(node);
            group_of[node] = Some(place);
        }
        let clips = survey.regions.iter().filter_map(|region| region.clip);
        let clipped: FxHashSet<Key> = clips.flat_map(|clip| table.subtree(clip)).collect();
        groups.iter_mut().for_each(|group| group.assess(survey, &clipped));
        for node in (0..table.entries.len()).filter(|&node| table[node].is_part && table.inherits_global_z(node)) {
            group_of[node] = group_of[node].or(table[node].parent.and_then(|owner| group_of[owner]));
        }

        let mut breaks = BTreeMap::<usize, usize>::new();
        for pair in survey.regions.iter().flat_map(|region| region.items.windows(2)) {
            let suspects = pair.iter().filter(|_| pair[0].batch_keys != pair[1].batch_keys);
            suspects.filter_map(|item| group_of[item.node]).for_each(|group| *breaks.entry(group).or_default() += 1);
        }
        let mut suspects: Vec<usize> = breaks.keys().copied().collect();
        suspects.sort_by_key(|group| std::cmp::Reverse(breaks[group]));
        suspects.truncate(MAX_GROUPS);
        let work = 12 * table.entries.len() + survey.regions.iter().map(|region| region.overlaps.len()).sum::<usize>();
        Self { survey, groups, suspects, group_of, work }
    }

    /// The Z that each node would get on one axis, if any.
    pub fn reach(&self, changes: &Changes, axis: Axis) -> impl Fn(Key) -> Option<Change> {
        let of_group: Vec<_> = (0..self.groups.len()).map(|group| changes.get(&(group, axis)).copied()).collect();
        let (table, own) = (&self.survey.table, move |node: Key| of_group[self.group_of[node]?]);
        // A widget's parts keep their local Z. They follow its global Z, unless they get one of their own.
        move |node| match axis {
            _ if !table[node].is_part => own(node),
            Axis::Local => None,
            Axis::Global => own(node).or_else(|| own(table[node].parent.filter(|_| table.inherits_global_z(node))?)),
        }
    }

    pub fn judge(&self, changes: &Changes) -> Verdict {
        let Survey { table, regions, engine, ranks: old_ranks, .. } = self.survey;
        let (local, global) = (self.reach(changes, Axis::Local), self.reach(changes, Axis::Global));
        let local_z = |node| if let Some(Change::LocalZ(z)) = local(node) { z } else { table[node].local_z };
        let global_z = |node| if let Some(Change::GlobalZ(z)) = global(node) { z } else { table[node].global_z };
        let new_ranks = changes.keys().any(|&(_, axis)| axis == Axis::Local).then(|| table.visit_ranks(&local_z));
        let ranks = new_ranks.as_ref().unwrap_or(old_ranks);
        let is_undefined = |node: Key| !engine.profile().stable_ties && global_z(node) != 0.0 && global(node).is_some();

        let (mut broken, mut cost) = (FxHashSet::default(), 0);
        for region in regions {
            let zs: Vec<f32> = region.items.iter().map(|item| global_z(item.node)).collect();
            for &(lower, upper) in
                region.overlaps.iter().filter(|&&(lower, upper)| zs[lower as usize] >= zs[upper as usize])
            {
                let is_tie = zs[lower as usize] == zs[upper as usize];
                let [lower, upper] = [lower, upper].map(|item| region.items[item as usize].node);
                // Where the script itself has changed their order, equal Zs let it go on doing so.
                let is_up_to_script =
                    table[lower].global_z == table[upper].global_z && old_ranks[lower] > old_ranks[upper];
                if !is_tie
                    || is_undefined(lower)
                    || is_undefined(upper)
                    || !(ranks[lower] < ranks[upper] || is_up_to_script)
                {
                    broken.insert([lower, upper].map(|node| self.group_of[node]));
                }
            }
            let order = region.drawn(ranks, global_z);
            for pair in order.windows(2).filter(|pair| pair[0].1 == pair[1].1) {
                let [one, next] = [pair[0], pair[1]].map(|(item, _)| &region.items[item]);
                if one.batch_keys != next.batch_keys && is_undefined(next.node) {
                    broken.insert([one, next].map(|item| self.group_of[item.node]));
                }
            }
            cost += region.cost(order.into_iter(), engine.profile());
        }
        if broken.is_empty() { Verdict::Costs(cost) } else { Verdict::Breaks(broken) }
    }
}

impl Group {
    pub fn target(&self) -> Target {
        let line = self.line.clone();
        if self.are_titles { Target::Titles { line } } else { Target::Line { line, class: self.class.name } }
    }

    /// "label", "ProgressTimer".
    pub fn noun(&self) -> String {
        let class = if self.are_titles { "button title" } else { self.class.short_name() };
        if class.chars().skip(1).any(char::is_uppercase) { class.to_owned() } else { class.to_lowercase() }
    }

    fn assess(&mut self, survey: &Survey, clipped: &FxHashSet<Key>) {
        let table = &survey.table;
        let parents: FxHashSet<Key> = self.nodes.iter().filter_map(|&node| table[node].parent).collect();
        let siblings = parents.iter().flat_map(|&parent| &table[parent].children).map(|&sibling| &table[sibling]);
        self.local_range =
            siblings.clone().fold((0, 0), |(least, most), it| (it.local_z.min(least), it.local_z.max(most)));
        if !self.are_titles
            && self.nodes.iter().all(|&node| table[node].local_z == table[self.nodes[0]].local_z)
            && !parents.iter().any(|&parent| table[parent].minds_children)
            && !siblings.into_iter().any(|sibling| sibling.was_reordered)
        {
            self.axes.push(Axis::Local);
        }
        let stays = |node: &Key| clipped.contains(node) || table[*node].was_lifted();
        if !kinds::passes_global_z(self.class, false) && !self.nodes.iter().any(stays) {
            self.axes.push(Axis::Global);
        }
    }
}
