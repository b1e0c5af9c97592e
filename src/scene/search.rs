//! `enumerateChildren`: finding descendants by a path of regular expressions.

use batchlab_base::error::{Error, Result};
use regex_lite::Regex;

use crate::{Callback, NodeId, Tree, Value, World};

/// Calls `found` for each match until it returns true. A leading `//` starts the path at any depth, and a
/// trailing `/..` starts it one level down.
pub fn enumerate_children(world: &mut World, id: NodeId, pattern: &str, found: &Callback) -> Result {
    let (path, anywhere) = pattern.strip_prefix("//").map_or((pattern, false), |path| (path, true));
    let path = path.strip_suffix("/..").map_or_else(|| path.to_owned(), |path| format!("[[:alnum:]]+/{path}"));
    let step = |step| {
        Regex::new(&format!("^(?:{step})$"))
            .map_err(|error| Error::new(format!("\"{step}\" is no valid pattern: {error}")))
    };
    let steps: Vec<Regex> = path.split('/').map(step).collect::<Result<_>>()?;

    let (mut starts, mut matches) = (vec![id], Vec::new());
    while let Some(start) = starts.pop() {
        matches.extend(follow(&world.tree, start, &steps));
        if anywhere {
            starts.extend(world.tree.children(start).collect::<Vec<_>>().into_iter().rev());
        }
    }
    for node in matches {
        if world.tree.is_alive(node) && found.call(world, &[Value::Node(node)])?[0].is_true() {
            break;
        }
    }
    Ok(())
}

fn follow(tree: &Tree, start: NodeId, steps: &[Regex]) -> Vec<NodeId> {
    steps.iter().fold(vec![start], |parents, step| {
        let children = parents.into_iter().flat_map(|parent| tree.children(parent));
        children.filter(|&child| step.is_match(tree[child].name())).collect()
    })
}
