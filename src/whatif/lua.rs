//! Edits as plain cocos2d-x Lua.

use batchlab_base::literal::quote;
use batchlab_base::source::{Line, StackId};
use batchlab_lang::tr;
use batchlab_report::terminal::plain;
use batchlab_snapshot::{NodeId, Role, Snapshot, Tree};
use regex_lite::Regex;

use crate::edit::{Change, Edit, Target};

impl Change {
    /// The method call that makes it, such as `setGlobalZOrder(1)`.
    pub fn lua(self) -> String {
        match self {
            Self::LocalZ(z) => format!("setLocalZOrder({z})"),
            Self::GlobalZ(z) => format!("setGlobalZOrder({z})"),
            Self::Visible(visible) => format!("setVisible({visible})"),
        }
    }
}

impl Edit {
    /// Its warnings and where it goes, as comments, and the statement that makes it. Each ends in a newline.
    pub fn lua(&self, snapshot: &Snapshot) -> String {
        let (place, node) = match &self.target {
            Target::Line { line, .. } => after_line(line, self.change),
            Target::Titles { line } => {
                let (_, button) = after_line(line, self.change);
                (tr!("after-title", line), button + ":getTitleRenderer()")
            }
            Target::Node(id) => match lua_path(&snapshot.tree, *id) {
                Some(path) => (tr!("once-built").into(), path),
                None => {
                    let source = snapshot.tree.get(*id).and_then(|_| snapshot.source(*id));
                    source.map_or((tr!("on-this-node").into(), "node".into()), |line| after_line(line, self.change))
                }
            },
        };
        let comments = self.warnings(snapshot).into_iter().chain([place]);
        let comments: String = comments.map(|comment| format!("-- {}\n", plain(&comment, usize::MAX))).collect();
        format!("{comments}{node}:{}\n", self.change.lua())
    }
}

/// An expression that leads from `scene` to the node, if a script can get there.
fn lua_path(tree: &Tree, id: NodeId) -> Option<String> {
    let mut lineage: Vec<NodeId> = tree.lineage(tree.get(id)?.id).collect();
    let scene = lineage.last().copied().filter(|&top| tree.running_scene == Some(top))?;
    // If a file returns a plain node, batchlab wraps it in a scene. The file's `scene` is then that node.
    if tree[scene].stack == StackId::default() {
        lineage.pop();
    }
    lineage.windows(2).rev().try_fold(String::from("scene"), |path, pair| {
        let node = &tree[pair[0]];
        let others = || tree.children(pair[1]).iter().map(|&id| &tree[id]).filter(|other| other.id != node.id);
        let step = if node.role == Role::Title {
            "getTitleRenderer()".into()
        } else if node.is_inner() {
            return None;
        } else if !node.name.is_empty() && others().all(|other| other.name != node.name) {
            format!("getChildByName({})", quote(&node.name))
        } else if let Some(tag) = node.tag.filter(|_| others().all(|other| other.tag != node.tag)) {
            format!("getChildByTag({tag})")
        } else {
            format!("getChildren()[{}]", others().filter(|other| other.birth < node.birth).count() + 1)
        };
        Some(format!("{path}:{step}"))
    })
}

/// Where to insert the edit for a line's nodes, and the variable that holds them there.
fn after_line(line: &Line, change: Change) -> (String, String) {
    let assignment =
        Regex::new(r"^\s*(?:local\s+)?([A-Za-z_][\w.]*(?:\[\w+\])*)\s*=[^=]").expect("it is a valid pattern");
    // `addChild` with a Z of its own would undo an earlier one.
    let when = if matches!(change, Change::LocalZ(_)) { tr!("once-added") } else { "" };
    match assignment.captures(line.text()) {
        Some(found) => (tr!("after-line", line, when), found[1].into()),
        None => (tr!("after-unnamed", line, when), "node".into()),
    }
}
