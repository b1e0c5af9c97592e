//! The places where global Z can be confined, and the edits that do so.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use batchlab_patch::{Edit, Loop, ResultUse, Script, Value};
use batchlab_snapshot::NodeId;

use super::scene::Scene;
use crate::fixes::constructor;
use crate::game::{Game, Place};

/// These calls can tell the helper's scope from a plain node.
const REVEAL_HELPER: [&str; 2] = ["getCascadeBoundingBox", "enumerateChildren"];

/// If the game calls any of these, it could notice that a new parent was inserted.
const SEARCHES: [&str; 18] = [
    "getParent",
    "getChildByName",
    "getChildByTag",
    "getChildren",
    "getChildrenCount",
    "enumerateChildren",
    "removeChild",
    "removeChildByName",
    "removeChildByTag",
    "removeAllChildren",
    "removeAllChildrenWithCleanup",
    "reorderChild",
    "setLocalZOrder",
    "zorder",
    "setCascadeOpacityEnabled",
    "setCascadeColorEnabled",
    "seekWidgetByName",
    "seekWidgetByTag",
];

#[derive(Clone, PartialEq)]
pub struct Scope {
    pub place: Place,
    /// The byte offset in that script at which the scope is made.
    pub offset: usize,
    pub edits: Vec<Edit>,
    key: Key,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// The plain nodes that a line makes. Each becomes a NodeGrid with no grid, or the helper module's `scope()`.
    Node(Place),
    /// The lists that a line makes. Their inner containers get a stencil clip, which has its own queues.
    List(Place),
    /// The nodes that a loop adds to one parent. They are moved under a new scope node.
    Loop(Place),
}

/// One occurrence of a scope in a frame: consecutive children of one parent.
pub struct Instance {
    pub parent: NodeId,
    pub children: Vec<NodeId>,
    /// Whether they can be grouped without changing their order among their siblings.
    pub is_safe: bool,
}

impl Scope {
    pub fn all_in(game: &Game, scene: &Scene) -> Vec<Self> {
        let tree = &scene.snapshot.tree;
        let keys = tree.nodes().filter(|node| node.is_running && tree.children(node.id).len() > 1).flat_map(|parent| {
            let loops = tree.children(parent.id).iter().filter_map(|&child| loop_key(game, scene, child));
            Vec::from_iter(parent_key(scene, parent.id).into_iter().chain(loops))
        });
        let uses_helper = !scene.snapshot.engine.profile().grid_confines_global_z;
        BTreeSet::from_iter(keys).into_iter().filter_map(|key| Self::new(game, key, uses_helper)).collect()
    }

    fn new(game: &Game, key: Key, uses_helper: bool) -> Option<Self> {
        let maker = if uses_helper { format!("{}.scope", game.helper.name) } else { "cc.NodeGrid:create".into() };
        let (Key::Node(place) | Key::List(place) | Key::Loop(place)) = &key;
        let (script, sites) = (&game.scripts[&place.path], game.sites_at(place));
        let (offset, edits) = match &key {
            _ if script.words.contains("setGlobalZOrder") => return None,
            Key::Node(_) | Key::Loop(_) if uses_helper && game.first_mentioned(&REVEAL_HELPER).is_some() => {
                return None;
            }
            Key::Node(_) => {
                let is_plain = |callee: &str| ["cc.Node:create", "display.newNode"].contains(&callee);
                let call = constructor(&sites, "cc.Node").filter(|site| is_plain(&site.call.callee))?.call;
                // The helper's methods would hide those of a class that extends the node.
                let is_hidden = |name| name == "addChild" || SEARCHES.contains(&name);
                if uses_helper && script.functions.iter().any(|function| is_hidden(function.last_name())) {
                    return None;
                }
                (call.range.start, vec![Edit::replace(&call.callee_range, &maker)])
            }
            Key::List(_) => {
                let call = sites
                    .iter()
                    .find(|site| ["ccui.ListView:create", "ccui.ScrollView:create"].contains(&&*site.call.callee))?
                    .call;
                let (ResultUse::Local(name, end) | ResultUse::Assigned(name, end)) = &call.result_use else {
                    return None;
                };
                let text = format!("{name}:getInnerContainer():setClippingEnabled(true) -- Confines global Z.");
                (call.range.start, vec![Edit::After { at: *end, like: call.range.start, text }])
            }
            Key::Loop(_) => {
                let range = &script.loops.iter().find(|it| it.line == place.line)?.range;
                (range.start, group_edits(script, range, &maker).filter(|_| game.first_mentioned(&SEARCHES).is_none())?)
            }
        };
        Some(Self { place: place.clone(), offset, edits, key })
    }

    pub fn is_list(&self) -> bool {
        matches!(self.key, Key::List(_))
    }

    pub fn instances(&self, game: &Game, scene: &Scene) -> Vec<Instance> {
        let tree = &scene.snapshot.tree;
        let instance = |parent: NodeId| {
            let all = tree.children(parent);
            if !matches!(self.key, Key::Loop(_)) {
                return (parent_key(scene, parent)? == self.key).then(|| Instance {
                    parent,
                    children: all.into(),
                    is_safe: true,
                });
            }
            let is_member = |&child: &NodeId| loop_key(game, scene, child).as_ref() == Some(&self.key);
            if tree.lineage(parent).any(|above| is_member(&above)) {
                return None;
            }
            let run = &all[all.iter().position(is_member)?..=all.iter().rposition(is_member)?];
            // A Layout arranges its children, and a Menu listens for them.
            let is_plain = ["cc.Node", "cc.Scene", "cc.Layer", "cc.LayerColor", "cc.Sprite", "cc.ClippingNode"]
                .contains(&tree[parent].class);
            let is_safe = is_plain && run.iter().all(|child| is_member(child) && tree[*child].local_z == 0);
            Some(Instance { parent, children: run.into(), is_safe })
        };
        tree.nodes().filter_map(|node| instance(node.id)).collect()
    }
}

fn parent_key(scene: &Scene, id: NodeId) -> Option<Key> {
    let (tree, place) = (&scene.snapshot.tree, || scene.stack(id).first().cloned());
    match tree[id].parent.filter(|_| tree[id].is_inner()) {
        Some(list) => ["ccui.ListView", "ccui.ScrollView"].contains(&tree[list].class).then(place)?.map(Key::List),
        None => tree[id].is_plain().then(place)?.map(Key::Node),
    }
}

/// Finds the innermost function on the node's stack that made it inside a loop. The key is that function's outermost
/// loop around the call.
fn loop_key(game: &Game, scene: &Scene, id: NodeId) -> Option<Key> {
    scene.stack(id).iter().find_map(|place| {
        let script = &game.scripts[&place.path];
        let function = |offset| script.functions_around(offset).next().map(|function| function.range.start);
        let call = script.calls_on(place.line).next()?.range.start;
        let is_around = |it: &&Loop| it.range.contains(&call) && function(it.range.start) == function(call);
        Some(Key::Loop(Place { line: script.loops.iter().find(is_around)?.line, path: place.path.clone() }))
    })
}

/// Edits that create a scope before a loop, and add the loop's nodes to it in place of their parent.
fn group_edits(script: &Script, body: &Range<usize>, maker: &str) -> Option<Vec<Edit>> {
    let mut parents = BTreeMap::<String, Vec<Range<usize>>>::new();
    for call in script.calls.iter().filter(|call| body.contains(&call.range.start)) {
        let first = call.arguments.first().filter(|argument| matches!(argument.value, Value::Variable(_)));
        let parent = match (&*call.name, &call.receiver) {
            ("addChild" | "add", Some(receiver)) => Some(receiver),
            // A function of the game's own may take the parent first.
            ("addTo", _) | (_, None)
                if call.name == "addTo" || call.arguments.len() > 2 && !call.callee.starts_with("cc.") =>
            {
                first.map(|it| &it.range)
            }
            _ => None,
        };
        let is_outer = |range: &&Range<usize>| {
            let text = script.text(range);
            let variable = text.split('.').next().unwrap_or_default();
            !text.contains(['(', '['])
                && !script.declarations.iter().any(|(name, at)| name == variable && body.contains(at))
        };
        if let Some(range) = parent.filter(is_outer) {
            parents.entry(script.text(range)).or_default().push(range.clone());
        }
    }
    let (parent, uses) = parents.pop_first().filter(|_| parents.is_empty())?;
    let number = script.loops.iter().position(|it| it.range == *body)? + 1;
    let names = ["group".into(), format!("group{number}"), format!("zGroup{number}")];
    let name: String = names.into_iter().find(|name| !script.words.contains(name))?;
    let made = [format!("local {name} = {maker}() -- Confines global Z."), format!("{parent}:addChild({name})")];
    Some(
        uses.iter()
            .map(|range| Edit::replace(range, &name))
            .chain([Edit::Before { at: body.start, text: made.join("\n") }])
            .collect(),
    )
}
