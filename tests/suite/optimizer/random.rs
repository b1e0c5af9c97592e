//! Properties of random trees, under both engines.

use std::collections::HashMap;
use std::fmt::Write;

use batchlab_profile::Engine;
use proptest::prelude::*;

use super::Fixed;
use crate::support::{Project, seeded};

/// A 48-pixel square on a grid of 30, so that it overlaps its eight neighbours and no others.
#[derive(Clone, Copy, Debug)]
struct Square {
    /// 0 to 2 are textures, and 3 draws alone.
    kind: usize,
    cell: (i32, i32),
    parent: prop::sample::Index,
    local_z: i32,
    global_z: i32,
}

fn square() -> impl Strategy<Value = Square> {
    let global_z = prop_oneof![4 => Just(0), 1 => -2..=2];
    (0..4usize, (0..6, 0..3), any::<prop::sample::Index>(), -1..=1, global_z)
        .prop_map(|(kind, cell, parent, local_z, global_z)| Square { kind, cell, parent, local_z, global_z })
}

fn lua(squares: &[Square]) -> String {
    let mut lua = String::from("local n = { [0] = scene }\n");
    for (index, &Square { kind, cell: (x, y), parent, local_z, global_z }) in squares.iter().enumerate() {
        let parent = parent.index(index + 1);
        let (dx, dy) = parent.checked_sub(1).map_or((-2, -2), |parent| squares[parent].cell);
        let node = match ["red", "green", "blue"].get(kind) {
            Some(color) => format!("cc.Sprite:create('{color}.png'):align(cc.p(0, 0), 0, 0)"),
            None => "cc.LayerColor:create(cc.c4b(255, 255, 0, 128), 48, 48)".into(),
        };
        let (x, y) = ((x - dx) * 30, (y - dy) * 30);
        _ = writeln!(
            lua,
            "n[{}] = kit.add(n[{parent}], '{index}', {node}, {x}, {y}, {local_z}, {global_z})",
            index + 1
        );
    }
    lua
}

/// Tries every order of the squares, given as they are drawn, in which those that overlap keep theirs.
fn fewest(drawn: &[Square], done: u32, last: usize, known: &mut HashMap<(u32, usize), usize>) -> usize {
    if let Some(&count) = known.get(&(done, last)) {
        return count;
    }
    let is_left = |place: &usize| done & 1 << place == 0;
    let overlap = |a: &Square, b: &Square| (a.cell.0 - b.cell.0).abs() < 2 && (a.cell.1 - b.cell.1).abs() < 2;
    let is_free = |&place: &usize| !(0..place).filter(is_left).any(|under| overlap(&drawn[under], &drawn[place]));
    let count = |place: usize| {
        let kind = drawn[place].kind;
        usize::from(kind != last || kind == 3) + fewest(drawn, done | 1 << place, kind, known)
    };
    let count = (0..drawn.len()).filter(is_left).filter(is_free).map(count).min().unwrap_or(0);
    known.insert((done, last), count);
    count
}

proptest! {
    #![proptest_config(seeded(48))]

    /// `Fixed` checks the picture, the count and the bound.
    #[test]
    fn any_tree_keeps_its_picture(seed in 0..100_000, engine in prop::sample::select(&Engine::ALL[..])) {
        let mut project = Project::new(format!("return require('random_tree')({seed})"));
        project.config.setup.engine = Some(engine);
        prop_assert_eq!(Fixed::of(&project).outcome.notes, [""; 0]);
    }

    #[test]
    fn a_small_tree_gets_the_best_of_all_orders(
        squares in prop::collection::vec(square(), 2..13),
        engine in prop::sample::select(&Engine::ALL[..]),
    ) {
        let mut project = Project::scene(&lua(&squares));
        project.config.setup.engine = Some(engine);
        let names = project.draws(1).join(" ");
        let drawn: Vec<_> = names.split(' ').map(|name| squares[name.parse::<usize>().unwrap()]).collect();
        let (best, outcome) = (fewest(&drawn, 0, 3, &mut HashMap::new()), Fixed::of(&project).outcome);
        prop_assert_eq!((outcome.after_safe, outcome.lower_bound), (best, best));
    }
}
