//! Picks the best reordering that holds when its Lua is run.

use batchlab_base::error::{Error, Result};
use batchlab_base::source::Line;
use batchlab_report::count;
use batchlab_session::Config;
use batchlab_whatif::WhatIf;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::order::{Means, Plans};
use crate::outcome::{Advice, Grade, Kind};
use crate::proof::Prover;
use crate::script::{Fix, Operation, Stage, Subject};
use crate::survey::{Key, Survey};

/// A reordering that has been proved.
#[derive(Clone, Default)]
pub struct Reordering {
    pub draw_calls: usize,
    pub edits: Vec<(Key, Operation)>,
    pub stage: Stage,
}

pub struct Reorderings {
    /// The best without reparenting.
    pub safe: Reordering,
    pub best: Reordering,
    /// Whether a plan that promised more did not hold.
    pub fell_back: bool,
}

impl Reorderings {
    /// What the complete fix saves once the advice by line has brought the count to `before`.
    pub fn node_by_node(&self, survey: &Survey, before: usize) -> Advice {
        let (nodes, line) = count_nodes(survey, self.safe.edits.iter().map(|&(node, _)| node));
        let change = format!("set the Z of {} one by one", count(nodes, "node"));
        let explanation = "Which node goes over which depends on where they are, so this holds for this layout only.";
        Advice {
            explanation,
            ..Advice::new(Kind::Order, Grade::Identical, change, before, self.safe.draw_calls).at(line)
        }
    }

    pub fn reparenting(&self, subject: &Subject) -> Advice {
        let moved = self.best.edits.iter().filter(|(_, edit)| matches!(edit, Operation::MoveUp { .. }));
        let (nodes, line) = count_nodes(subject.survey, moved.map(|&(node, _)| node));
        let (change, before) = (format!("reparent {}", count(nodes, "node")), self.safe.draw_calls);
        let line = line.map(|line| subject.line(line));
        let advice = Advice::new(Kind::Reparent, Grade::Unsafe, change, before, self.best.draw_calls).at(line.as_ref());
        Advice { explanation: "No Z can do this. Code that moves the old parent no longer moves the child.", ..advice }
    }
}

impl Subject<'_> {
    /// `advised` are edits that are known to help, in case the search finds no better.
    pub fn reorder(&self, prover: &mut Prover, advised: Option<(usize, &[(Key, Operation)])>) -> Result<Reorderings> {
        use Means::{GlobalZ, LocalZ, Reparent};
        prover.report("searching for an order", 0.0)?;
        let (plans, mut tried, mut fell_back) = (Plans::new(self.survey), vec![Stage::default()], false);
        let mut improve = |best: &mut Reordering, edits: Vec<(Key, Operation)>| {
            let stage = Stage::new(self, &edits);
            if tried.contains(&stage) {
                return Ok(None);
            }
            tried.push(stage.clone());
            let (_folder, config) = write_temporary(&self.fix(&stage))?;
            let proved = prover.confirm(config, WhatIf::default(), self.record)?;
            fell_back |= proved.is_none();
            if let Some(draw_calls) = proved.filter(|&draw_calls| draw_calls < best.draw_calls) {
                *best = Reordering { draw_calls, edits, stage };
            }
            Ok::<_, Error>(proved)
        };
        let mut safe = Reordering { draw_calls: self.record.draw_calls(), ..Reordering::default() };
        if improve(&mut safe, plans.edits(&[LocalZ, GlobalZ]))?.is_none() {
            improve(&mut safe, plans.edits(&[GlobalZ]))?;
            improve(&mut safe, plans.edits(&[LocalZ]))?;
        }
        if let Some((_, edits)) = advised.filter(|&(draw_calls, _)| draw_calls < safe.draw_calls) {
            improve(&mut safe, edits.to_vec())?;
        }
        let mut best = safe.clone();
        improve(&mut best, plans.edits(&[LocalZ, GlobalZ, Reparent]))?;
        fell_back |= advised.is_some_and(|(draw_calls, _)| draw_calls < safe.draw_calls);
        Ok(Reorderings { safe, best, fell_back })
    }
}

/// Writes a fix into a folder that lasts as long as the first value.
pub fn write_temporary(fix: &Fix) -> Result<(tempfile::TempDir, Config)> {
    let folder = tempfile::tempdir().map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
    let config = fix.write(folder.path())?;
    Ok((folder, config))
}

/// How many nodes there are, and the line that makes most of them.
pub fn count_nodes(survey: &Survey, nodes: impl Iterator<Item = Key>) -> (usize, Option<&Line>) {
    let (nodes, mut tallies) = (nodes.collect::<FxHashSet<_>>(), FxHashMap::<&Line, usize>::default());
    nodes.iter().filter_map(|&node| survey.line(node)).for_each(|line| *tallies.entry(line).or_default() += 1);
    let busiest = tallies.into_iter().max_by_key(|&(line, tally)| (tally, &line.file.name, line.number));
    (nodes.len(), busiest.map(|(line, _)| line))
}
