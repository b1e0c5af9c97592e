//! Inside a clip, global Z would undo the cut, and local Z cannot take a label out of its row. So nodes are moved up to
//! a common ancestor, where local Z can put them in any order.
//!
//! Each hangs from stand-ins for the parents that it leaves, so its own position and actions mean what they did. This
//! is unsafe: code that moves, hides or removes an old parent no longer reaches the node.

use batchlab_whatif::Change;
use rustc_hash::FxHashSet;

use super::graph::Component;
use super::{Plan, effort, graph};
use crate::kinds;
use crate::script::Operation;
use crate::survey::{Key, NodeTable, PieceKind, Region, Survey};

pub(super) fn plan(survey: &Survey, region: &Region) -> Option<Plan> {
    let (table, usual_z) = (&survey.table, region.usual_z(survey));
    let node = |item: usize| region.items[item].node;
    let usual = (0..region.items.len()).filter(|&item| table[node(item)].global_z == usual_z);
    let can_move = |&item: &usize| {
        region.items[item].kind != PieceKind::Barrier && Some(node(item)) != region.clip && can_leave(table, node(item))
    };
    let mut parents = usual.clone().filter(can_move).map(|item| table[node(item)].parent);
    let first = parents.next()??;
    let home = parents.try_fold(first, |home, parent| Some(table.fork(home, parent?)?.0))?;
    let home = table.lineage(home).find(|&node| kinds::takes_any_child(table[node].class))?;
    let under_home: FxHashSet<Key> = table.subtree(home).collect();
    if under_home.iter().any(|&node| node != home && table[node].was_reordered) {
        return None;
    }

    let items: Vec<usize> = usual.filter(|&item| under_home.contains(&node(item))).collect();
    let stuck = items.iter().filter(|item| !can_move(item) || node(**item) == home).map(|&item| node(item));
    let stuck: FxHashSet<Key> = stuck.flat_map(|node| table.lineage(node)).collect();
    let pinned: Vec<u32> =
        (0..).zip(&items).filter(|&(_, &item)| stuck.contains(&node(item))).map(|(place, _)| place).collect();
    let (things, mut overlaps) = region.excerpt(&items);
    overlaps.extend(graph::tie(&pinned));
    let order = graph::arrange(&things, &overlaps, effort(survey, things.len()));

    // One stretch of the order stays where it is, and the rest goes behind it and in front of it.
    let nodes = |components: &[Component]| -> Vec<Key> {
        components.iter().flatten().map(|&place| node(items[place])).collect()
    };
    let follows = |one: &Component, next: &Component| {
        survey.ranks[node(items[one[one.len() - 1]])] < survey.ranks[node(items[next[0]])]
    };
    let drawn: FxHashSet<Key> = items.iter().map(|&item| node(item)).collect();
    let stays = |components: &[Component]| {
        let own: FxHashSet<Key> = nodes(components).into_iter().collect();
        let carried = |&node: &Key| table.lineage(node).any(|above| drawn.contains(&above) && !own.contains(&above));
        let kept = pinned.first().is_none_or(|&place| own.contains(&node(items[place as usize])));
        kept && !own.iter().any(carried)
    };
    let stretches = order.chunk_by(follows).chain(order.chunks(1).filter(|_| !pinned.is_empty()));
    let staying =
        stretches.filter(|components| stays(components)).max_by_key(|components| components.len()).unwrap_or_default();
    let start = staying.first().and_then(|first| order.iter().position(|component| component == first));
    let (behind, rest) = order.split_at(start.or(pinned.is_empty().then_some(0))?);
    let (behind, in_front) = (nodes(behind), nodes(&rest[staying.len()..]));

    let siblings = table[home].children.iter().map(|&child| table[child].local_z);
    let (lowest, highest) = siblings.fold((0, 0), |(lowest, highest), z| (z.min(lowest), z.max(highest)));
    let behind = behind.chunk_by(|one, next| one < next).rev().zip((1..).map(|step| lowest.saturating_sub(step)));
    let in_front = in_front.chunk_by(|one, next| one < next).zip((1..).map(|step| highest.saturating_add(step)));
    let edit = |node: Key, z| {
        let left: Vec<Key> = table.lineage(node).skip(1).take_while(|&above| above != home).collect();
        // A list may place its items anew at any time.
        let may_move = |&above: &Key| {
            table[above].has_moved
                || table.has_left(above)
                || table[above].parent.is_some_and(|parent| table[parent].minds_children)
        };
        let follow = left.iter().any(may_move);
        (
            node,
            if left.is_empty() {
                Operation::Set(Change::LocalZ(z))
            } else {
                Operation::MoveUp { levels: left.len(), z, follow }
            },
        )
    };
    let edits = behind.chain(in_front).flat_map(|(layer, z)| layer.iter().map(move |&node| edit(node, z))).collect();

    let mut whole: Vec<usize> = (0..region.items.len()).collect();
    items.iter().zip(order.iter().flatten()).for_each(|(&slot, &place)| whole[slot] = items[place]);
    let cost = region.cost(whole.iter().map(|&item| (item, table[node(item)].global_z)), survey.engine.profile());
    Some(Plan { cost, edits })
}

fn can_leave(table: &NodeTable, node: Key) -> bool {
    let entry = &table[node];
    let is_let_go = |parent: Key| {
        if entry.is_part { kinds::lets_parts_go(table[parent].class) } else { !table[parent].minds_children }
    };
    entry.is_reachable() && !kinds::needs_its_parent(entry.class) && entry.parent.is_some_and(is_let_go)
}
