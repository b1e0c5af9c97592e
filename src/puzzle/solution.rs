//! What solved a level: a script, and the edits that were made on top of it in the window.

use std::path::{Path, PathBuf};

use batchlab_assets::Files;
use batchlab_base::error::Result;
use batchlab_snapshot::{Node, NodeId, Snapshot, Tree};
use batchlab_whatif::{Change, Edit, Target};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solution {
    pub(crate) script: String,
    /// Where the script lay, with any modules and images of its own.
    pub(crate) folder: PathBuf,
    edits: Vec<StoredEdit>,
}

/// An edit without node ids, so that it can be applied in another run.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredEdit {
    /// One of its nodes: the name, the class, and how many older nodes have both.
    node: (String, String, usize),
    reach: Reach,
    #[serde(with = "StoredChange")]
    change: Change,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reach {
    Node,
    Line,
    Titles,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Change", rename_all = "kebab-case")]
enum StoredChange {
    LocalZ(i32),
    GlobalZ(f32),
    Visible(bool),
}

impl Solution {
    pub fn of_file(file: &Path) -> Result<Self> {
        let script = encoding_rs::UTF_8.decode(&Files::default().peek(file)?).0.into_owned();
        let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned()));
        Ok(Self { script, folder: folder.unwrap_or_default(), edits: Vec::new() })
    }

    pub fn with_edits(self, edits: &[Edit], snapshot: &Snapshot) -> Self {
        let stored = |edit: &Edit| {
            let node = &snapshot.tree[*edit.target.nodes(snapshot).first()?];
            let older = namesakes(&snapshot.tree, &node.name, node.class).iter().position(|&id| id == node.id)?;
            let reach = match edit.target {
                Target::Node(_) => Reach::Node,
                Target::Line { .. } => Reach::Line,
                Target::Titles { .. } => Reach::Titles,
            };
            Some(StoredEdit { node: (node.name.to_string(), node.class.into(), older), reach, change: edit.change })
        };
        Self { edits: edits.iter().filter_map(stored).collect(), ..self }
    }

    /// For a new run of the script.
    pub fn edits(&self, snapshot: &Snapshot) -> Vec<Edit> {
        let edit = |StoredEdit { node: (name, class, older), reach, change }: &StoredEdit| {
            let node = &snapshot.tree[*namesakes(&snapshot.tree, name, class).get(*older)?];
            let target = match reach {
                Reach::Node => Target::Node(node.id),
                Reach::Line => Target::Line { line: snapshot.source(node.id)?.clone(), class: node.class },
                Reach::Titles => Target::Titles { line: snapshot.source(node.parent?)?.clone() },
            };
            Some(Edit { target, change: *change })
        };
        self.edits.iter().filter_map(edit).collect()
    }
}

/// Oldest first.
fn namesakes(tree: &Tree, name: &str, class: &str) -> Vec<NodeId> {
    let mut nodes: Vec<&Node> = tree.nodes().filter(|node| *node.name == *name && node.class == class).collect();
    nodes.sort_unstable_by_key(|node| node.birth);
    nodes.iter().map(|node| node.id).collect()
}
