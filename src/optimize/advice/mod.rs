//! Advice by script line: a few edits that a person can make, each measured by making it.

mod search;
mod trial;

use batchlab_base::error::Result;
use batchlab_report::count;
use batchlab_session::{Config, Session};
use batchlab_whatif::{Change, Edit, WhatIf};

use self::trial::{Axis, Changes, Trials};
use crate::order::global;
use crate::outcome::{Advice, Grade, Kind};
use crate::proof::{Prover, Record};
use crate::script::Operation;
use crate::survey::{Key, Survey, Tracer};

#[derive(Default)]
pub struct Advised {
    /// The greatest saving first, each on top of those before.
    pub advice: Vec<Advice>,
    /// All of the advice, node by node.
    pub edits: Vec<(Key, Operation)>,
}

pub fn advise(prover: &mut Prover, config: &Config, survey: &Survey, record: &Record) -> Result<Advised> {
    prover.report("choosing advice", 0.0)?;
    let trials = Trials::new(survey);
    let mut steps = search::steps(&trials);
    while !steps.is_empty() {
        let measured = measure(prover, config, &trials, &steps, record);
        if let Some((advice, made)) = prover.unless_stopped(measured)?.flatten()
            && let Some(last) = advice.last()
            && prover.confirm(config.clone(), WhatIf::new(last.edits.clone()), record)? == Some(last.after)
        {
            return Ok(Advised { advice, edits: node_edits(&trials, &made) });
        }
        steps.truncate(steps.len() / 2);
    }
    Ok(Advised::default())
}

/// Edits that are made together; the first is the one that the others make way for.
struct Piece {
    changes: Vec<((usize, Axis), Change)>,
    before: usize,
    after: usize,
}

/// Makes the steps one by one on the reported frame. A step that saves less than the next only clears the way for it,
/// so the two become one piece of advice. The ranking is then also the order in which to follow it.
fn measure(
    prover: &mut Prover,
    config: &Config,
    trials: &Trials,
    steps: &[Changes],
    record: &Record,
) -> Result<Option<(Vec<Advice>, Changes)>> {
    let (mut session, mut what_if, mut tracer) = (Session::load(config.clone())?, WhatIf::default(), Tracer::default());
    while session.frame_number() < record.reported {
        what_if.advance(&mut session)?;
    }
    let (mut pieces, mut made) = (Vec::<Piece>::new(), Changes::new());
    for step in steps {
        made.extend(step);
        what_if.set(&mut session.world, line_edits(trials, &made))?;
        let Some(after) = prover.compare(&mut session, &mut tracer, record)? else { return Ok(None) };
        let before = pieces.last().map_or(record.draw_calls(), |last| last.after);
        let mut piece = Piece { changes: step.clone().into_iter().collect(), before, after };
        while let Some(earlier) = pieces.pop_if(|earlier| earlier.saves() < piece.saves().max(1)) {
            piece.changes.extend(earlier.changes);
            piece.before = earlier.before;
        }
        pieces.push(piece);
    }
    pieces.retain(|piece| piece.saves() > 0);
    made.clear();
    let snapshot = session.snapshot();
    let advise = |piece: &Piece| {
        made.extend(piece.changes.iter().copied());
        let (line, edits) = (&trials.groups[piece.changes[0].0.0].line, line_edits(trials, &made));
        let wording = piece.changes.iter().map(|&((group, _), change)| {
            let group = &trials.groups[group];
            let nodes = count(group.nodes.len(), &group.noun());
            match group.nodes.len() {
                1 if group.line != *line => format!("the {} from {} {change}", group.noun(), group.line),
                _ if group.line != *line => format!("the {nodes} from {} {change}", group.line),
                1 => format!("this {} {change}", group.noun()),
                _ => format!("these {nodes} {change}"),
            }
        });
        let change = format!("give {}", wording.collect::<Vec<_>>().join(", and "));
        let advice = Advice::new(Kind::Line, Grade::Identical, change, piece.before, piece.after).at(Some(line));
        Advice { lua: edits.iter().map(|edit| edit.lua(&snapshot)).collect(), edits, ..advice }
    };
    Ok(Some((pieces.iter().map(advise).collect(), made)))
}

impl Piece {
    fn saves(&self) -> isize {
        self.before as isize - self.after as isize
    }
}

fn line_edits(trials: &Trials, changes: &Changes) -> Vec<Edit> {
    let edit =
        |(&(group, _), &change): (&(usize, Axis), &Change)| Edit { target: trials.groups[group].target(), change };
    changes.iter().map(edit).collect()
}

fn node_edits(trials: &Trials, changes: &Changes) -> Vec<(Key, Operation)> {
    let (table, local, global) =
        (&trials.survey.table, trials.reach(changes, Axis::Local), trials.reach(changes, Axis::Global));
    let mut edits = global::edits(table, |node| if let Change::GlobalZ(z) = global(node)? { Some(z) } else { None });
    let local = |node| Some((node, Operation::Set(local(node)?)));
    edits.extend((0..table.entries.len()).filter_map(local));
    edits
}
