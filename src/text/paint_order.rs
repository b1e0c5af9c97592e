//! The order in which a text's new letters go onto the pages. It decides which page each is on, and so the count.
//!
//! The engine gathers them in a `std::unordered_map` and walks that. This is the order that GCC's library gives.

use rustc_hash::{FxHashMap, FxHashSet};

/// The sizes that the table grows through, as far as the longest text needs.
const BUCKET_COUNTS: [usize; 11] = [13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753];

/// Gives each letter once.
pub(crate) fn paint_order(letters: impl Iterator<Item = char>) -> Vec<char> {
    let mut seen = FxHashSet::default();
    let mut letters: Vec<_> = letters.filter(|&letter| seen.insert(letter)).collect();
    // A full table is walked to fill the next, before any more letters go in.
    for buckets in BUCKET_COUNTS {
        let held = letters.len().min(buckets);
        walk_table(&mut letters[..held], buckets);
        if held == letters.len() {
            break;
        }
    }
    letters
}

/// From the order of insertion to that of a walk: the newest bucket first, and in it the newest letter.
fn walk_table(letters: &mut [char], buckets: usize) {
    let mut ages = FxHashMap::default();
    for (age, &letter) in letters.iter().enumerate() {
        ages.entry(letter as usize % buckets).or_insert(age);
    }
    letters.sort_by_key(|&letter| ages[&(letter as usize % buckets)]);
    letters.reverse();
}
