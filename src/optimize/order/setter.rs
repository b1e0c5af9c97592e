//! Finds the call at which a node's global Z can be set, so that no node outside the scope gets it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use batchlab_patch::{Edit, Function, ResultUse, Use};

use super::scope::Scope;
use crate::fixes::constructor;
use crate::game::{Game, Place, Site};

/// How many functions may lie between a scope and a node's line.
const MOST_DEPTH: u32 = 5;
/// A node on which one of these is called may take touches, or move to another parent.
const UNSAFE_METHODS: [&str; 4] = ["addEventListenerWithSceneGraphPriority", "addNodeEventListener", "retain", "clone"];

/// A constructor call after which `setGlobalZOrder` can be inserted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setter {
    path: PathBuf,
    call: (usize, usize),
    /// The variable that gets the node, and where that statement ends.
    variable: Option<(String, usize)>,
}

impl Setter {
    /// `stack` has only the game's own frames. If a helper function returns the node, its caller is used.
    pub fn find(game: &Game, scope: &Scope, seen: &BTreeSet<Place>, stack: &[Place], class: &str) -> Option<Self> {
        let mut site = constructor(&game.sites_at(stack.first()?), class)?;
        for caller in &stack[1..] {
            if !is_returned(site) || site.path == scope.place.path && is_private(game, scope, seen, site, MOST_DEPTH) {
                break;
            }
            let (callee, sites) = (function_of(site).map_or("", Function::last_name), game.sites_at(caller));
            let mut named = sites.iter().filter(|site| site.call.name == callee);
            site = named.next().filter(|_| named.next().is_none()).copied().or_else(|| constructor(&sites, class))?;
        }
        let may_call =
            |name: &&str| site.all_methods().map_or(site.script.words.contains(*name), |all| all.contains(name));
        let is_safe = is_private(game, scope, seen, site, MOST_DEPTH)
            && !UNSAFE_METHODS.iter().chain(class.starts_with("ccui.").then_some(&"setTouchEnabled")).any(may_call)
            && !site.script.words.contains("setGlobalZOrder");
        let keeps_node = site.call.chain.iter().all(|method| !method.starts_with("get") && !method.starts_with("run"));
        let variable = match &site.call.result_use {
            ResultUse::Local(name, end) | ResultUse::Assigned(name, end) if keeps_node => Some((name.clone(), *end)),
            _ => None,
        };
        let Range { start, end } = site.call.range;
        is_safe.then(|| Self { path: site.path.into(), call: (start, end), variable })
    }

    /// The engine's setters return their node, so the call can be inserted into a chain of calls.
    pub fn edit(&self, z: i32) -> (PathBuf, Edit) {
        let ((start, end), call) = (self.call, format!(":setGlobalZOrder({z})"));
        let edit = match &self.variable {
            Some((name, end)) => Edit::After { at: *end, like: start, text: format!("{name}{call}") },
            None => Edit::wrap(&(start..end), "", call),
        };
        (self.path.clone(), edit)
    }
}

fn function_of(site: Site<'_>) -> Option<&Function> {
    site.script.functions_around(site.call.range.start).next()
}

fn is_returned(site: Site) -> bool {
    match &site.call.result_use {
        ResultUse::Returned => true,
        ResultUse::Local(name, end) => site.script.uses_after(name, *end).any(|used| *used == Use::Returned),
        ResultUse::Passed(_) => {
            let mut around = site
                .script
                .calls
                .iter()
                .filter(|call| call.arguments.iter().any(|it| it.range.start == site.call.range.start));
            around.next().is_some_and(|call| is_returned(Site { call, ..site }))
        }
        _ => false,
    }
}

/// Whether this call only ever makes nodes for the scope. That holds inside the function or class that makes the scope.
/// It also holds in a function whose callers are all in `seen`, and all pass this test themselves.
fn is_private(game: &Game, scope: &Scope, seen: &BTreeSet<Place>, site: Site, depth: u32) -> bool {
    let named = |offset| site.script.functions_around(offset).find(|function| !function.name.is_empty());
    let function = named(site.call.range.start);
    if site.path == scope.place.path {
        let is_class = |function: &Function| {
            site.script.calls.iter().any(|call| call.callee == "class" && call.range.contains(&function.range.start))
        };
        let owner = site.script.functions_around(scope.offset).next();
        if owner.is_some_and(is_class) || named(scope.offset).map(|it| &it.range) == function.map(|it| &it.range) {
            return true;
        }
    }
    let Some(function) = function else { return false };
    let class = function.name.split(['.', ':']).next().unwrap_or_default();
    let calls_it = |other: &Site| match function.last_name() {
        "ctor" | "create" | "new" => {
            ["new", "create"].contains(&&*other.call.name)
                && other.call.callee.contains(class)
                && !function.range.contains(&other.call.range.start)
        }
        name => other.call.name == name,
    };
    let mut callers = game.sites().filter(calls_it).peekable();
    let is_known = |caller: Site| seen.contains(&caller.place()) && is_private(game, scope, seen, caller, depth - 1);
    depth > 0 && callers.peek().is_some() && callers.all(is_known)
}
