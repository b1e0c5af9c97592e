//! Finds likely mistakes in a frame. Each rule is a file in `rules`, and has a message that explains it.

mod covers;
mod draws;
mod rule;
mod rules;

use batchlab_base::source::Line;
use batchlab_snapshot::{NodeId, Snapshot};
use rustc_hash::FxHashMap;

use crate::draws::Draws;
pub use crate::rule::Rule;
use crate::rule::Subject;
pub use crate::rules::RULES;

batchlab_lang::messages!("findings");

/// What one rule found in the nodes of one line.
pub struct Finding {
    pub rule: &'static Rule,
    pub source: Option<Line>,
    /// About the first of the nodes.
    pub message: String,
    /// Empty if it is about a file.
    pub nodes: Vec<NodeId>,
}

/// In the order of the rules. A line that ends in `-- batchlab: allow NAME` is left out of that rule.
pub fn findings(snapshot: &Snapshot) -> Vec<Finding> {
    let (draws, mut findings) = (Draws::new(snapshot), Vec::<Finding>::new());
    for rule in RULES {
        let mut places = FxHashMap::default();
        (rule.check)(snapshot, &draws, &mut |subject, message| {
            let (node, source) = match subject {
                Subject::Node(node) => (Some(node), snapshot.source(node)),
                Subject::File(_, line) => (None, line),
            };
            let place = *places.entry(source.cloned()).or_insert_with(|| {
                (!source.is_some_and(|line| allows(line, rule))).then(|| {
                    let message = match subject {
                        Subject::Node(node) => message(&snapshot.tree[node].quoted()),
                        Subject::File(name, _) => message(&format!("\"{name}\"")),
                    };
                    findings.push(Finding { rule, source: source.cloned(), message, nodes: Vec::new() });
                    findings.len() - 1
                })
            });
            place.into_iter().for_each(|place| findings[place].nodes.extend(node));
        });
    }
    for finding in &mut findings {
        finding.nodes.sort_unstable();
        finding.nodes.dedup();
    }
    findings
}

fn allows(line: &Line, rule: &Rule) -> bool {
    let names = line.text().split_once("batchlab: allow").unwrap_or_default().1;
    names.split([' ', ',', '\t']).any(|name| name == rule.name)
}
