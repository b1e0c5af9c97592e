//! Predict levels: the tree that the player is shown, and the batcher's answer.

use std::fmt::{self, Display};
use std::sync::Arc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect};
use batchlab_batch::{Blend, Command, DisplayList, DrawKind, Frame, Op, Owner, StateChange, Stencil};
use batchlab_lang::{list, tr};
use batchlab_report::Report;
use batchlab_report::terminal::plain;
use batchlab_session::Session;
use batchlab_snapshot::{DEFAULT_MASK, NodeId, Role, Snapshot};
use rustc_hash::FxHashSet;

use crate::level::Level;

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
    /// The file name of its texture, if it has one.
    pub texture: Option<String>,
    /// Its class unless it is a sprite, and whatever else bears on the answer.
    pub facts: Vec<String>,
    /// A command to draw its thumbnail with. No row has one if that would reveal which sprites are not drawn.
    pub look: Option<Command>,
    pub node: NodeId,
    /// In pixels of the frame.
    pub area: Rect,
}

impl Row {
    /// Its texture and its facts.
    pub fn summary(&self) -> String {
        list(self.texture.iter().chain(&self.facts))
    }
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
        if rows.iter().any(|row| row.look.is_none() && snapshot.tree[row.node].sprite.is_some()) {
            rows.iter_mut().for_each(|row| row.look = None);
        }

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
            return (left > 0).then(|| tr!("guess-lacks", left));
        };
        let before = right.checked_sub(1).and_then(|place| answer.steps().nth(place)).map(|(name, _)| name);
        Some(match (answer.steps().position(|(real, _)| real == name), before) {
            (None, _) if self.rows.iter().all(|row| row.name != name) => tr!("guess-unknown", name),
            (None, _) => tr!("guess-undrawn", name),
            (Some(place), _) if place < right => tr!("guess-twice", name),
            (_, None) => tr!("guess-not-first", name),
            (Some(place), Some(before)) if place > right => tr!("guess-not-next", name, before),
            (_, Some(before)) if begins => tr!("guess-shares", name, before),
            (_, Some(before)) => tr!("guess-cannot-share", name, before),
        })
    }

    /// The picture that these rows would give in this order, each under its own camera and clips.
    pub fn preview<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Frame {
        let frame = &*self.frame;
        let stencils = frame.batches.iter().filter(|batch| matches!(batch.state.stencil, Stencil::Write { .. }));
        let stencils: FxHashSet<Owner> = stencils.flat_map(|batch| frame.owners(batch)).collect();
        let order = Vec::from_iter(frame.order.iter().map(|&index| frame.list.commands[index as usize]));
        let mut list = DisplayList { commands: Vec::new(), passes: Vec::new(), ..frame.list.clone() };
        for owner in rows.map(|row| row.node.owner()).filter(|owner| !stencils.contains(owner)) {
            let mut passes = order.split(|command| command.op == Op::State(StateChange::NextPass)).zip(0..=u8::MAX);
            let is_own = |command: &Command| command.owner == owner && command.draw().is_some();
            let Some((commands, pass)) = passes.find(|(commands, _)| commands.iter().any(is_own)) else { continue };
            let is_needed = |command: &&Command| match command.op {
                Op::Draw(_) => command.owner == owner || stencils.contains(&command.owner),
                op => matches!(op, Op::State(_)),
            };
            if !list.passes.is_empty() {
                list.push(Command { owner, global_z: 0.0, op: Op::State(StateChange::NextPass) });
            }
            list.passes.push(frame.list.pass(pass));
            commands.iter().filter(is_needed).for_each(|&command| list.push(Command { global_z: 0.0, ..command }));
        }
        Frame::new(list, frame.options)
    }

    /// The tree as a table, with each line a comment.
    pub fn table(&self) -> impl Display {
        fmt::from_fn(|f| {
            writeln!(f, "-- {}", tr!("table-head", engine = self.report.engine))?;
            self.rows.iter().try_for_each(|row @ Row { name, depth, local_z, global_z, .. }| {
                let line = format!("{:<20} {local_z:>7} {global_z:>8}   {}", "  ".repeat(*depth) + name, row.summary());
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
        let mut facts = facts(snapshot, id, area);
        facts.extend(is_stencil.then(|| tr!("fact-stencil").into()));
        let mut own = snapshot.frame.list.commands.iter().filter(|command| command.owner == id.owner());
        let look = own.find(|command| command.draw().is_some_and(|draw| draw.kind != DrawKind::StencilClear)).copied();
        let texture = node.sprite.map(|sprite| sprite.texture).or_else(|| Some(look?.draw()?.material.texture));
        let texture = texture.and_then(|texture| snapshot.textures.get(&texture)?.name.rsplit('/').next());
        let area = area.transformed(&snapshot.screen.to_pixels);
        rows.push(Row {
            name: node.name.to_string(),
            depth,
            local_z: node.local_z,
            global_z: node.global_z,
            texture: texture.map(String::from),
            facts,
            look,
            node: id,
            area,
        });
        if rows.len() <= MAX_NODES {
            list_below(snapshot, id, depth + 1, rows);
        }
    }
}

fn facts(snapshot: &Snapshot, id: NodeId, area: Rect) -> Vec<String> {
    let (node, screen) = (&snapshot.tree[id], snapshot.screen.visible);
    let (sprite, shown) = (node.sprite, area.intersection(screen).size);
    let class = if node.is_plain() { tr!("fact-plain") } else { node.short_class() };
    let blend = sprite.filter(|sprite| sprite.blend != Blend::normal(snapshot.textures[&sprite.texture].premultiplied));
    let camera = snapshot.frame.list.passes.iter().find(|pass| pass.camera == Some(id.owner()));
    let facts = [
        (node.class != "cc.Sprite").then(|| class.into()),
        blend.map(|sprite| tr!("fact-blend", blend = sprite.blend)),
        camera.map(|pass| tr!("fact-flag", flag = pass.flag)),
        (node.camera_mask != DEFAULT_MASK).then(|| tr!("fact-mask", mask = node.camera_mask)),
        (!node.visible).then(|| tr!("fact-hidden").into()),
        (node.color[3] == 0).then(|| tr!("fact-clear").into()),
        (sprite.is_some() && !shown.abs_diff_eq(area.size, 0.5))
            .then(|| if shown.min_element() > 0.0 { tr!("fact-partly-off") } else { tr!("fact-off") }.into()),
    ];
    facts.into_iter().flatten().collect()
}
