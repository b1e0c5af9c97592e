//! Groups items by a key.

use rustc_hash::FxHashMap;

/// The groups are in the order of their first items.
pub fn grouped<T>(items: &[T], key: fn(&T) -> &String) -> Vec<Vec<&T>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for item in items {
        let place = *places.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}
