//! The problem in the abstract: things to draw, some of which must come before others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use batchlab_batch::BatchKey;
use rustc_hash::FxHashMap;

use super::search;
use super::search::{Kind, Problem};

/// A strongly connected component: things that lie on each other in a cycle, and so stay together and in their order.
/// Most are one thing.
pub type Component = Vec<usize>;

/// The order with the fewest draw calls that the search finds. Ties go to the order in which the things are given.
pub fn arrange(things: &[&[BatchKey]], overlaps: &[(u32, u32)], effort: usize) -> Vec<Component> {
    let (mut components, later) = condense(things.len(), overlaps);
    let batch_keys =
        |component: &Component| component.iter().flat_map(|&thing| things[thing]).copied().collect::<Vec<_>>();
    let kinds = kinds(&components.iter().map(batch_keys).collect::<Vec<_>>());
    let order = search::solve(&Problem { kinds, later }, effort).order;
    order.into_iter().map(|component| std::mem::take(&mut components[component as usize])).collect()
}

/// No order has fewer draw calls than this. Each overlap must have the earlier thing first.
pub fn lower_bound(things: &[&[BatchKey]], overlaps: &[(u32, u32)], effort: usize) -> usize {
    let (mut batch_keys, mut ends, mut later) = (Vec::new(), Vec::new(), Vec::<Vec<u32>>::new());
    for thing in things {
        let first = batch_keys.len();
        batch_keys.extend(thing.chunks(1).chain(thing.is_empty().then_some(*thing)));
        later.extend((first + 1..batch_keys.len()).map(|next| vec![next as u32]).chain([Vec::new()]));
        ends.push((first as u32, batch_keys.len() - 1));
    }
    overlaps.iter().for_each(|&(lower, upper)| later[ends[lower as usize].1].push(ends[upper as usize].0));
    let kinds = kinds(&batch_keys);
    let alone = kinds
        .iter()
        .zip(&batch_keys)
        .filter(|&(&kind, &batch_key)| kind == Kind::Alone && batch_key != [BatchKey::Flush]);
    alone.count() + search::solve(&Problem { kinds, later }, effort).fewest_steps
}

fn kinds(things: &[impl AsRef<[BatchKey]>]) -> Vec<Kind> {
    let ends = |thing: &[BatchKey]| [thing.first(), thing.last()].map(|batch_key| batch_key?.material());
    let mut users = FxHashMap::<_, (u32, usize)>::default();
    for [first, last] in things.iter().map(|thing| ends(thing.as_ref())) {
        for material in [first, last.filter(|_| last != first)].into_iter().flatten() {
            let number = users.len() as u32;
            users.entry(material).or_insert((number, 0)).1 += 1;
        }
    }
    // An end that nothing else can join gets a number of its own.
    let mut spare = users.len() as u32..;
    let mut kind = |thing: &[BatchKey]| {
        let shared =
            ends(thing).map(|end| Some(users[&end?]).filter(|&(_, users)| users > 1).map(|(number, _)| number));
        match shared {
            _ if thing.is_empty() => Kind::Silent,
            [None, None] => Kind::Alone,
            [Some(material), _] if thing.iter().all(|batch_key| *batch_key == thing[0]) => Kind::Joins(material),
            _ => Kind::Turns(shared.map(|end| end.or_else(|| spare.next()).unwrap_or_default())),
        }
    };
    things.iter().map(|thing| kind(thing.as_ref())).collect()
}

/// The components, in an order that can be drawn, and for each the later components that lie on it.
pub fn condense(count: usize, overlaps: &[(u32, u32)]) -> (Vec<Component>, Vec<Vec<u32>>) {
    let leader = leaders(count, overlaps);
    let (mut members, mut above, mut under) = (vec![Component::new(); count], vec![Vec::new(); count], vec![0; count]);
    (0..count).for_each(|thing| members[leader[thing]].push(thing));
    for (lower, upper) in overlaps.iter().map(|&(lower, upper)| (leader[lower as usize], leader[upper as usize])) {
        if lower != upper {
            above[lower].push(upper);
            under[upper] += 1;
        }
    }
    let entry = |component: usize| Reverse((members[component][0], component));
    let mut free: BinaryHeap<_> =
        (0..count).filter(|&component| leader[component] == component && under[component] == 0).map(entry).collect();
    let (mut order, mut place) = (Vec::new(), vec![0; count]);
    while let Some(Reverse((_, component))) = free.pop() {
        place[component] = order.len() as u32;
        order.push(component);
        for &upper in &above[component] {
            under[upper] -= 1;
            free.extend((under[upper] == 0).then(|| entry(upper)));
        }
    }
    let later = order.iter().map(|&component| above[component].iter().map(|&upper| place[upper]).collect()).collect();
    (order.into_iter().map(|component| std::mem::take(&mut members[component])).collect(), later)
}

/// For each thing, one member of its component. This is Kosaraju's algorithm.
fn leaders(count: usize, overlaps: &[(u32, u32)]) -> Vec<usize> {
    if overlaps.iter().all(|(lower, upper)| lower < upper) {
        return (0..count).collect();
    }
    let (mut above, mut under) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for &(lower, upper) in overlaps {
        above[lower as usize].push(upper as usize);
        under[upper as usize].push(lower as usize);
    }
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    for start in 0..count {
        let mut path = Vec::from_iter((!std::mem::replace(&mut seen[start], true)).then_some(start));
        while let Some(&thing) = path.last() {
            match above[thing].pop() {
                Some(next) => path.extend((!std::mem::replace(&mut seen[next], true)).then_some(next)),
                None => finished.extend(path.pop()),
            }
        }
    }
    let mut leader = vec![usize::MAX; count];
    for start in finished.into_iter().rev() {
        let mut waiting = vec![start];
        while let Some(thing) = waiting.pop() {
            if leader[thing] == usize::MAX {
                leader[thing] = start;
                waiting.append(&mut under[thing]);
            }
        }
    }
    leader
}

/// Overlaps that tie these things into one component.
pub fn tie(things: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    things.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])])
}
