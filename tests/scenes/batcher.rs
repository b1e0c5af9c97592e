//! The pipeline against a naive statement of the engine's rules, on random trees.

use std::fmt::Write;

use batchlab_batch::{BatchKey, Renderer};
use batchlab_profile::Engine;
use batchlab_test_support::{Project, seeded};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Node,
    Sprite { texture: &'static str, additive: bool },
    Label,
    Layer,
    Clip,
}

#[derive(Clone, Debug)]
struct Tree {
    kind: Kind,
    local_z: i32,
    global_z: i32,
    visible: bool,
    children: Vec<Tree>,
}

fn sprite() -> impl Strategy<Value = Kind> {
    (prop::sample::select(&["red.png", "blue.png", "bitmap.png"][..]), prop::bool::weighted(0.1))
        .prop_map(|(texture, additive)| Kind::Sprite { texture, additive })
}

fn tree() -> impl Strategy<Value = Tree> {
    let node = |children: BoxedStrategy<Vec<Tree>>| {
        let kind = prop_oneof![7 => sprite(), 1 => Just(Kind::Node), 2 => Just(Kind::Label), 1 => Just(Kind::Layer), 1 => Just(Kind::Clip)];
        (kind, -1..=1, prop_oneof![3 => Just(0), 2 => -2..=2], prop::bool::weighted(0.95), children).prop_map(
            |(kind, local_z, global_z, visible, children)| Tree { kind, local_z, global_z, visible, children },
        )
    };
    node(Just(Vec::new()).boxed())
        .prop_recursive(4, 40, 5, move |inner| node(prop::collection::vec(inner, 0..6).boxed()))
}

/// A node is named by its path.
fn write_lua(tree: &Tree, name: &str, parent: &str, lua: &mut String) {
    let made = match tree.kind {
        Kind::Node => "cc.Node:create()".into(),
        Kind::Sprite { texture, .. } => format!("cc.Sprite:create('{texture}')"),
        Kind::Label => "cc.Label:createWithBMFont('bitmap.fnt', 'ab')".into(),
        Kind::Layer => "cc.LayerColor:create(cc.c4b(9, 9, 9, 99), 20, 20)".into(),
        Kind::Clip => "cc.ClippingNode:create(cc.Sprite:create('disc.png'))".into(),
    };
    writeln!(lua, "{name} = kit.add({parent}, '{name}', {made}, 30, 30, {}, {})", tree.local_z, tree.global_z).unwrap();
    writeln!(lua, "{name}:setAnchorPoint(0, 0); {name}:setVisible({})", tree.visible).unwrap();
    if matches!(tree.kind, Kind::Sprite { additive: true, .. }) {
        writeln!(lua, "{name}:setBlendFunc(gl.ONE, gl.ONE)").unwrap();
    }
    for (index, child) in tree.children.iter().enumerate() {
        write_lua(child, &format!("{name}_{index}"), name, lua);
    }
}

#[derive(Clone)]
enum Item {
    Joins(String, Kind),
    Alone(String),
    Flush,
    Group(Vec<(i32, Item)>),
}

fn visit(tree: &Tree, name: &str, engine: Engine, queue: &mut Vec<(i32, Item)>) {
    if !tree.visible || (tree.kind == Kind::Clip && tree.children.is_empty() && engine != Engine::V3_2) {
        return;
    }
    let own = match tree.kind {
        Kind::Node | Kind::Clip => None,
        Kind::Sprite { .. } => Some(Item::Joins(name.into(), tree.kind)),
        Kind::Layer if engine == Engine::Axmol => Some(Item::Joins(name.into(), tree.kind)),
        Kind::Label if engine != Engine::V3_2 => {
            Some(Item::Joins(name.into(), Kind::Sprite { texture: "bitmap.png", additive: false }))
        }
        Kind::Label | Kind::Layer => Some(Item::Alone(name.into())),
    };
    let mut items = Vec::new();
    for local_z in -1..=1 {
        items.extend(own.clone().filter(|_| local_z == 0).map(|item| (tree.global_z, item)));
        for (index, child) in tree.children.iter().enumerate().filter(|(_, child)| child.local_z == local_z) {
            visit(child, &format!("{name}_{index}"), engine, &mut items);
        }
    }
    if tree.kind != Kind::Clip {
        return queue.extend(items);
    }
    let stencil = Item::Joins("Sprite".into(), Kind::Sprite { texture: "disc.png", additive: false });
    let stencil_z = if engine == Engine::Axmol { tree.global_z } else { 0 };
    let opening = [(tree.global_z, Item::Alone(name.into())), (stencil_z, stencil), (tree.global_z, Item::Flush)];
    if matches!(engine, Engine::V4_0 | Engine::Axmol) {
        items = vec![(tree.global_z, Item::Group(items))];
    }
    queue.push((
        tree.global_z,
        Item::Group(opening.into_iter().chain(items).chain([(tree.global_z, Item::Flush)]).collect()),
    ));
}

/// Gives the material of the batch that can still be joined, and its side of global Z zero.
fn draw(mut queue: Vec<(i32, Item)>, engine: Engine, draws: &mut Vec<String>) -> Option<(Kind, i32)> {
    queue.sort_by_key(|&(global_z, _)| global_z);
    let mut open = None;
    for (global_z, item) in queue {
        let side = if engine == Engine::V3_2 { 0 } else { global_z.signum() };
        match (item, open.take()) {
            (Item::Joins(name, material), before) => {
                open = Some((material, side));
                if before == open { *draws.last_mut().unwrap() += &format!(" {name}") } else { draws.push(name) }
            }
            (Item::Alone(name), _) => draws.push(name),
            (Item::Flush, _) => {}
            (Item::Group(inner), _) => open = draw(inner, engine, draws).filter(|_| engine == Engine::V3_2),
        }
    }
    open
}

/// Every order that an unstable sort could start from: what has a global Z is shuffled, in each queue.
fn shuffles(queue: &[(i32, Item)]) -> Vec<Vec<(i32, Item)>> {
    let (fixed, ties): (Vec<_>, Vec<_>) = queue.iter().cloned().partition(|&(global_z, _)| global_z == 0);
    let mut orders = vec![Vec::new()];
    for (global_z, item) in fixed {
        let forms = if let Item::Group(inner) = &item {
            shuffles(inner).into_iter().map(Item::Group).collect()
        } else {
            vec![item]
        };
        orders = followed_by(&orders, &forms.into_iter().map(|form| vec![(global_z, form)]).collect::<Vec<_>>());
    }
    followed_by(&orders, &permutations(&ties))
}

fn followed_by<T: Clone>(starts: &[Vec<T>], ends: &[Vec<T>]) -> Vec<Vec<T>> {
    starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat())).collect()
}

fn permutations<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let starting_with = |first: usize| {
        let rest = [&items[..first], &items[first + 1..]].concat();
        permutations(&rest).into_iter().map(move |rest| [vec![items[first].clone()], rest].concat())
    };
    (0..items.len()).flat_map(starting_with).collect()
}

proptest! {
    #![proptest_config(seeded!(256))]

    #[test]
    fn draw_calls_follow_the_rules(tree in tree(), engine in prop::sample::select(&Engine::ALL[..])) {
        let (mut lua, mut queue, mut expected) = (String::new(), Vec::new(), Vec::new());
        write_lua(&tree, "n", "scene", &mut lua);
        visit(&tree, "n", engine, &mut queue);
        draw(queue, engine, &mut expected);
        let mut project = Project::scene(&lua);
        project.config.setup.engine = Some(engine);
        prop_assert_eq!(project.draws(1), expected);
    }

    #[test]
    fn the_range_for_ties_is_that_of_all_their_orders(
        nodes in prop::collection::vec((0..4usize, 0..3), 1..7),
        clipped in 0..6usize,
    ) {
        let kinds = ["red.png", "blue.png", "green.png"].map(|texture| Kind::Sprite { texture, additive: false });
        let leaf = |&(kind, global_z): &(usize, i32)| {
            Tree { kind: kinds.get(kind).copied().unwrap_or(Kind::Layer), local_z: 0, global_z, visible: true, children: Vec::new() }
        };
        let parent = |kind, children| Tree { kind, children, ..leaf(&(0, 0)) };
        let (inside, outside) = nodes.split_at(clipped.min(nodes.len()));
        let clip = (clipped > 0).then(|| parent(Kind::Clip, inside.iter().map(leaf).collect()));
        let tree = parent(Kind::Node, clip.into_iter().chain(outside.iter().map(leaf)).collect());
        let (mut lua, mut queue) = (String::new(), Vec::new());
        write_lua(&tree, "n", "scene", &mut lua);
        visit(&tree, "n", Engine::V3_2, &mut queue);
        let count = |order: Vec<_>| {
            let mut draws = Vec::new();
            draw(order, Engine::V3_2, &mut draws);
            draws.len()
        };
        let counts: Vec<usize> = shuffles(&queue).into_iter().map(count).collect();

        let mut project = Project::scene(&lua);
        project.config.setup.engine = Some(Engine::V3_2);
        let report = project.report(1);
        let range = report.tie_range.map_or((report.draw_calls, report.draw_calls), |range| (range.best, range.worst));
        prop_assert_eq!(range, (*counts.iter().min().unwrap(), *counts.iter().max().unwrap()));
    }

    #[test]
    fn palette_cuts_keep_every_quad_in_order(tree in tree(), slots in 1..5u32) {
        let mut lua = String::new();
        write_lua(&tree, "n", "scene", &mut lua);
        let mut session = Project::scene(&lua).run(1);
        let stream = session.frame().clone();
        (session.config.options.renderer, session.config.options.palette_size) = (Renderer::Palette, slots);
        let palette = session.draw().unwrap();
        let quads = |frame: &batchlab_batch::Frame| frame.batches.iter().flat_map(|batch| frame.quads(batch)).copied().collect::<Vec<_>>();
        prop_assert_eq!(quads(palette), quads(&stream));
        let needed: usize = stream.batches.iter().map(|batch| stream.quads(batch).count().div_ceil(slots as usize)).sum();
        prop_assert_eq!(palette.batches.len(), needed);
    }
}

#[test]
fn large_lists_sort_stably_by_both_kinds_of_z() {
    let code = "local random = kit.random(5)
        for i = 1, 3000 do
            local wide, narrow = random(-3, 3) * 300000007, random(-40, 40)
            kit.sprite(scene, i, 'red.png', 9, 9, i % 2 == 0 and wide or narrow, random(-9, 9) / 4)
        end";
    let report = Project::scene(code).report(1);
    let nodes = report.draws.iter().flat_map(|draw| &draw.nodes);
    let keys: Vec<(f32, i32, u32)> =
        nodes.map(|node| (node.global_z, node.local_z, node.name.parse().unwrap())).collect();
    assert_eq!(keys.len(), 3000);
    assert!(keys.is_sorted());
}

proptest! {
    #![proptest_config(seeded!(64))]

    #[test]
    fn batch_keys_count_as_the_batcher_does(tree in tree()) {
        let mut lua = String::new();
        write_lua(&tree, "n", "scene", &mut lua);
        let session = Project::scene(&lua).run(1);
        let (frame, rules, mut last_z) = (session.frame(), session.world.engine.profile(), 0.0);
        let keys = frame.order.iter().map(|&index| &frame.list.commands[index as usize]).flat_map(|command| {
            let flushes = rules.flushes_between(std::mem::replace(&mut last_z, command.global_z), command.global_z);
            flushes.then_some(BatchKey::Flush).into_iter().chain([BatchKey::of(command, rules)])
        });
        prop_assert_eq!(BatchKey::draw_calls(keys), frame.batches.len());
    }
}
