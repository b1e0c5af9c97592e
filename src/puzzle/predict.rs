//! Predict levels: the tree that the player is shown, and the batcher's answer.

use std::fmt::{self, Display};
use std::sync::Arc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect};
use batchlab_batch::{Blend, Frame};
use batchlab_report::terminal::plain;
use batchlab_report::{Report, count};
use batchlab_session::Session;
use batchlab_snapshot::{NodeId, Role, Snapshot};
use rustc_hash::FxHashSet;

use crate::level::{Kind, Level};

/// More would be a chore.
const MAX_NODES: usize = 100;

pub struct Question {
    /// The tree, parents first, and siblings in the order in which they were made.
    pub rows: Vec<Row>,
    /// The level's first frame, and the report on it.
    pub frame: Arc<Frame>,
    pub report: Report,
}

pub struct Row {
    pub name: String,
    pub depth: usize,
    pub local_z: i32,
    pub global_z: f32,
    /// Its texture or its class, and whatever else bears on the answer.
    pub facts: String,
    /// In pixels of the frame.
    pub area: Rect,
}

/// The names in each draw call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess(pub Vec<Vec<String>>);

impl Guess {
    /// A line for each draw call, with spaces or commas between its names. `--` starts a comment.
    pub fn parse(text: &str) -> Self {
        let names = |line: &str| -> Vec<String> {
            let words = line.split("--").next().unwrap_or_default().split(is_separator);
            words.filter(|word| !word.is_empty()).map(String::from).collect()
        };
        Self(text.split(['\r', '\n']).map(names).filter(|names| !names.is_empty()).collect())
    }

    /// Each name, and whether a draw call begins with it.
    pub fn steps(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().flat_map(|names| names.iter().enumerate().map(|(place, name)| (name.as_str(), place == 0)))
    }
}

impl Level {
    /// For a predict level, the draw calls in its answer.
    pub fn par(&self) -> Result<usize> {
        match &self.kind {
            Kind::Fix(fix) => Ok(fix.par),
            Kind::Predict => Ok(Question::new(self)?.answer().0.len()),
        }
    }
}

impl Question {
    pub fn new(level: &Level) -> Result<Self> {
        let mut session = Session::load(level.config())?;
        session.step()?;
        let snapshot = session.snapshot();
        let report = Report::of(&snapshot);
        let unfit = |cause: String| Err(Error::new(format!("{}: in a predict level, {cause}", report.scene)));
        if snapshot.tree.nodes().count() > MAX_NODES {
            return unfit(format!("there may be at most {MAX_NODES} nodes"));
        }
        let mut rows = Vec::new();
        snapshot.tree.roots().for_each(|root| list_below(&snapshot, root, 0, &mut rows));

        let (mut names, mut heights) = (FxHashSet::default(), FxHashSet::default());
        for node in report.draws.iter().flat_map(|draw| &draw.nodes) {
            let is_listed = rows.iter().filter(|row| row.name == node.name).count() == 1;
            if node.name.is_empty() || node.name.contains(is_separator) || !is_listed || !names.insert(&node.name) {
                return unfit(format!(
                    "the node from {} must draw once, under a one-word name of its own",
                    node.source
                ));
            }
            if !snapshot.engine.profile().stable_ties
                && node.global_z != 0.0
                && !heights.insert(node.global_z.to_bits())
            {
                return unfit(format!(
                    "{} gives no one answer for ties in global Z ({})",
                    snapshot.engine, node.source
                ));
            }
        }
        Ok(Self { rows, frame: snapshot.frame, report })
    }

    pub fn answer(&self) -> Guess {
        let draws = self.report.draws.iter();
        Guess(draws.map(|draw| draw.nodes.iter().map(|node| node.name.clone()).collect()).collect())
    }

    /// How many of the guess's steps are right, from the first.
    pub fn right_steps(&self, guess: &Guess) -> usize {
        guess.steps().zip(self.answer().steps()).take_while(|(guessed, real)| guessed == real).count()
    }

    /// The first thing that is wrong, in words that do not give the rest away.
    pub fn fault(&self, guess: &Guess) -> Option<String> {
        let (answer, right) = (self.answer(), self.right_steps(guess));
        let Some((name, begins)) = guess.steps().nth(right) else {
            let left = answer.steps().count() - right;
            return (left > 0).then(|| format!("the answer lacks {}", count(left, "node")));
        };
        let before = right.checked_sub(1).and_then(|place| answer.steps().nth(place)).map(|(name, _)| name);
        Some(match (answer.steps().position(|(real, _)| real == name), before) {
            (None, _) if self.rows.iter().all(|row| row.name != name) => format!("there is no node \"{name}\""),
            (None, _) => format!("\"{name}\" is not drawn at all"),
            (Some(place), _) if place < right => format!("\"{name}\" is drawn only once"),
            (_, None) => format!("\"{name}\" is not drawn first"),
            (Some(place), Some(before)) if place > right => format!("\"{name}\" is not the next after \"{before}\""),
            (_, Some(before)) if begins => format!("\"{name}\" shares a draw call with \"{before}\""),
            (_, Some(before)) => format!("\"{name}\" cannot share a draw call with \"{before}\""),
        })
    }

    /// The tree as a table, with each line a comment.
    pub fn table(&self) -> impl Display {
        fmt::from_fn(|f| {
            writeln!(f, "-- {:<20} {:>7} {:>8}   (engine {})", "node", "local Z", "global Z", self.report.engine)?;
            self.rows.iter().try_for_each(|Row { name, depth, local_z, global_z, facts, .. }| {
                let line = format!("{:<20} {local_z:>7} {global_z:>8}   {facts}", "  ".repeat(*depth) + name);
                writeln!(f, "-- {}", plain(&line, usize::MAX))
            })
        })
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

fn list_below(snapshot: &Snapshot, parent: NodeId, depth: usize, rows: &mut Vec<Row>) {
    let tree = &snapshot.tree;
    let stencil = tree.held(parent).iter().copied().find(|&held| tree[held].role == Role::Stencil);
    let mut below: Vec<_> =
        tree.children(parent).iter().copied().filter(|&child| tree[child].role != Role::Camera).collect();
    below.sort_unstable_by_key(|&id| tree[id].birth);
    for id in stencil.into_iter().chain(below) {
        let (node, is_stencil) = (&tree[id], Some(id) == stencil);
        // A stencil is placed in its clip's space, without being its child.
        let clip = if is_stencil { tree.to_world(parent) } else { Affine2::IDENTITY };
        let area = Rect::of_size(node.size).transformed(&(clip * tree.to_world(id)));
        let facts = facts(snapshot, id, area) + if is_stencil { ", the stencil" } else { "" };
        let area = area.transformed(&snapshot.screen.to_pixels);
        rows.push(Row {
            name: node.name.to_string(),
            depth,
            local_z: node.local_z,
            global_z: node.global_z,
            facts,
            area,
        });
        if rows.len() <= MAX_NODES {
            list_below(snapshot, id, depth + 1, rows);
        }
    }
}

fn facts(snapshot: &Snapshot, id: NodeId, area: Rect) -> String {
    let (node, screen) = (&snapshot.tree[id], snapshot.screen.visible);
    let (sprite, shown) = (node.sprite, area.intersection(screen).size);
    let what = match sprite {
        Some(sprite) => snapshot.textures[&sprite.texture].name.rsplit('/').next().unwrap_or_default(),
        None if node.is_plain() => "draws nothing",
        None => node.short_class(),
    };
    let blend = sprite.filter(|sprite| sprite.blend != Blend::normal(snapshot.textures[&sprite.texture].premultiplied));
    let facts = [
        Some(what.to_owned()),
        blend.map(|sprite| format!("blends {}", sprite.blend)),
        (!node.visible).then(|| "hidden".into()),
        (node.color[3] == 0).then(|| "opacity 0".into()),
        (sprite.is_some() && !shown.abs_diff_eq(area.size, 0.5))
            .then(|| if shown.min_element() > 0.0 { "partly off screen" } else { "off screen" }.into()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
