//! Names a screen as its authors would: after the file, the node or the function that makes it.

use std::collections::BTreeMap;

use batchlab_base::source::Line;
use batchlab_player::{Site, Sites, is_named_scene, shown_nodes};
use batchlab_scene::{NodeId, World};
use batchlab_session::Session;
use rustc_hash::FxHashSet;

/// Words that are common in the file names of screens, and in those of shared code.
const SCREEN_WORDS: [&str; 12] =
    ["scene", "layer", "view", "dialog", "dlg", "panel", "popup", "window", "page", "menu", "screen", "state"];
const HELPER_WORDS: [&str; 8] = ["manager", "mgr", "util", "helper", "common", "factory", "tool", "myapp"];
/// Function names that say no more than their file's name does.
const CONSTRUCTORS: [&str; 7] = ["ctor", "create", "new", "init", "onCreate", "onEnter", "main"];
/// How far above a line the start of its function is looked for.
const LONGEST_FUNCTION: usize = 500;

pub struct Identity {
    /// Possible names, the best first. There is at least one.
    pub names: Vec<String>,
    /// The file that makes it and the name of the node that holds it, where it has them.
    pub landmarks: Vec<String>,
}

/// Names the screen whose own sites are `own`.
pub fn identify(session: &Session, own: &[Site]) -> Identity {
    let (world, entry) = (&session.world, session.name());
    let nodes = one_node_each(world, own);
    let of_game = |&node: &NodeId| {
        let lines = world.sources.lines(world.stack_of(node));
        lines.into_iter().filter(|line| !line.file.is_framework()).collect::<Vec<_>>()
    };
    let stacks: Vec<_> = nodes.iter().map(of_game).collect();
    let mut files = on_most_stacks(&stacks, |line| Some((line.file.name.clone(), line.file.is_layout())));
    // Files further out on the stack than the screen's own belong to the previous screen.
    let own_file = files.iter().position(|(file, is_layout)| is_screen_file(&stem(file), *is_layout));
    let own_file = own_file.map(|place| files.split_off(place).swap_remove(0).0);
    let files = files.into_iter().rev().map(|(file, _)| file);
    let (vague, telling): (Vec<_>, Vec<_>) = files.partition(|file| is_helper(&stem(file)) || *file == entry);
    let (files, holder) = (Vec::from_iter(own_file.into_iter().chain(telling)), holder_name(world, &nodes));
    let scene = nodes.iter().find(|&&node| is_named_scene(world, node)).map(|&node| world.tree[node].name().into());
    let mut names = Vec::from_iter(scene.into_iter().chain(files.iter().map(|file| stem(file))).chain(holder.clone()));
    if names.is_empty() {
        names.push(stem(vague.first().unwrap_or(&entry)));
    }
    let functions = on_most_stacks(&stacks, function_around).into_iter();
    let functions = functions.take_while(|function| !CONSTRUCTORS.contains(&function.as_str())).take(2);
    names.extend(functions.map(|function| format!("{} ({function})", names[0])).collect::<Vec<_>>());
    Identity { names, landmarks: files.into_iter().take(1).chain(holder).collect() }
}

/// One visible node for each of these sites. If none is visible now, one for each site that is.
fn one_node_each(world: &World, own: &[Site]) -> Vec<NodeId> {
    let (mut sites, mut seen) = (Sites::default(), FxHashSet::default());
    let shown = shown_nodes(world).into_iter().map(|(node, _)| (node, sites.of(world, node)));
    let own = FxHashSet::from_iter(own);
    let (wanted, rest): (Vec<_>, Vec<_>) =
        shown.filter(|&(_, site)| seen.insert(site)).partition(|(_, site)| own.contains(site));
    if wanted.is_empty() { rest } else { wanted }.into_iter().map(|(node, _)| node).collect()
}

/// The labels that at least half of the stacks have, the innermost first.
fn on_most_stacks<T: Ord>(stacks: &[Vec<Line>], label: impl Fn(&Line) -> Option<T>) -> Vec<T> {
    let mut heights = BTreeMap::<T, Vec<usize>>::new();
    for stack in stacks {
        // Stacks share their outer ends, so that is where they are measured from.
        let labels = stack.iter().rev().enumerate().filter_map(|(height, line)| Some((label(line)?, height)));
        BTreeMap::from_iter(labels)
            .into_iter()
            .for_each(|(label, height)| heights.entry(label).or_default().push(height));
    }
    let mut common: Vec<_> = heights.into_iter().filter(|(_, heights)| heights.len() * 2 >= stacks.len()).collect();
    common.sort_by_key(|(_, heights)| std::cmp::Reverse(100 * heights.iter().sum::<usize>() / heights.len()));
    common.into_iter().map(|(label, _)| label).collect()
}

fn stem(file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

fn is_screen_file(stem: &str, is_layout: bool) -> bool {
    (is_layout || SCREEN_WORDS.iter().any(|word| stem.to_lowercase().contains(word))) && !is_helper(stem)
}

/// Also a base class, such as ViewBase.
fn is_helper(stem: &str) -> bool {
    let stem = stem.to_lowercase().replace("base", "").replace('_', "");
    HELPER_WORDS.iter().any(|word| stem.contains(word)) || SCREEN_WORDS.contains(&stem.as_str())
}

/// The name of the nearest named node that contains all these nodes.
fn holder_name(world: &World, nodes: &[NodeId]) -> Option<String> {
    let holds_all = |&outer: &NodeId| nodes.iter().all(|&node| world.tree.lineage(node).any(|above| above == outer));
    let mut named = world.tree.lineage(*nodes.first()?).filter(|&node| !world.tree[node].name().is_empty());
    named.find(holds_all).map(|node| world.tree[node].name().into())
}

/// The last part of the name of the top-level function that a line is in.
fn function_around(line: &Line) -> Option<String> {
    for number in (1..=line.number).rev().take(LONGEST_FUNCTION) {
        let above = Line { file: line.file.clone(), number };
        let text = above.text();
        if let Some(rest) = text.trim_start_matches("local ").strip_prefix("function ") {
            return rest.split('(').next()?.rsplit([':', '.']).next().map(|name| name.trim().into());
        }
        if text.starts_with("end") {
            break;
        }
    }
    None
}

/// Hands out names that differ in more than their letter case.
#[derive(Default)]
pub struct Unique(FxHashSet<String>);

impl Unique {
    /// If all are taken, the first gets a number.
    pub fn first_free(&mut self, wanted: &[String], joint: &str) -> String {
        let numbered = (2u64..).map(|number| format!("{}{joint}{number}", wanted[0]));
        let mut names = wanted.iter().cloned().chain(numbered);
        names.find(|name| self.0.insert(name.to_lowercase())).expect("some number is free")
    }
}
