//! Swaps a clip whose stencil is a rectangle for a scissor.

use batchlab_lang::{message, tr};
use batchlab_patch::{ResultUse, Use, Value};
use batchlab_report::advice::Kind;

use super::swaps::{constructor, shapes_hazard, wrap};
use crate::fix::{Condition, Fix, Remedy};
use crate::game::{Game, Place, Site};
use crate::survey::MadeNodes;

static SCISSOR: Remedy = Remedy {
    kind: Kind::Assets,
    words: message!("fix-scissor"),
    condition: Some(Condition { text: message!("condition-scissor"), expectation: "expectPlainScissors" }),
};

const OF_CLIP: [&str; 6] =
    ["setStencil", "getStencil", "setInverted", "isInverted", "setAlphaThreshold", "getAlphaThreshold"];

pub fn propose(game: &Game, made: &MadeNodes, place: &Place) -> Result<Option<Fix>, String> {
    let sites = game.sites_at(place);
    let is_done = sites.iter().any(|site| site.call.callee.clone() + "(" == game.helper.call("clip"));
    let Some(site) =
        constructor(&sites, "cc.ClippingNode").filter(|it| it.call.callee == "cc.ClippingNode:create" && !is_done)
    else {
        return Ok(None);
    };
    if let Some(name) = game.may_call(site, &OF_CLIP) {
        return Err(tr!("scissor-lacks", name));
    }
    if !is_unchanged_after(game, site, 0, 2) {
        return Err(tr!("stencil-kept").into());
    }
    let mut fix = wrap(game, &SCISSOR, site, "clip");
    // A DrawNode has no getter for its shapes, so the helper module must wrap it to record them.
    for place in made.stencils.iter().filter_map(|stack| game.own_frames(stack).next()) {
        let shapes =
            constructor(&game.sites_at(place), "cc.DrawNode").filter(|it| it.call.callee == "cc.DrawNode:create");
        let Some(shapes) = shapes.filter(|&it| shapes_hazard(game, it).is_none()) else { return Ok(None) };
        fix.absorb(wrap(game, &SCISSOR, shapes, "shapes"));
    }
    Ok(Some(fix))
}

/// Whether the node passed as `argument` cannot be changed after this call. That holds if it is created inside the
/// call, or is a variable that is not used afterwards. For a parameter, callers are checked too, up to `depth` levels.
fn is_unchanged_after(game: &Game, Site { script, call, .. }: Site, argument: usize, depth: u32) -> bool {
    let name = match call.arguments.get(argument).map(|argument| &argument.value) {
        Some(Value::Call) => return true,
        Some(Value::Variable(name)) => name,
        _ => return false,
    };
    let function = script.functions_around(call.range.start).next();
    let start = function.map_or(0, |function| function.range.start);
    let Some(&(_, declared)) =
        script.declarations.iter().rfind(|(it, at)| it == name && (start..call.range.start).contains(at))
    else {
        return false;
    };
    let is_harmless = |(used, at, how): &(String, usize, Use)| {
        let is_elsewhere =
            script.functions_around(*at).next().map(|it| it.range.start) != function.map(|it| it.range.start);
        let is_before = *at < call.range.start
            && matches!(how, Use::Method(method) if method != "runAction" && !method.starts_with("schedule"));
        used != name
            || *at < declared
            || function.is_some_and(|it| !it.range.contains(at))
            || call.range.contains(at)
            || is_before && !is_elsewhere
    };
    let has_kept_parts =
        script.calls.iter().any(|it| it.callee == format!("{name}:addChild") && !is_child_unchanged_after(script, it));
    let from_callers = |place: usize| {
        let callee = function.map_or("", |function| function.last_name());
        let mut callers = game.sites().filter(|site| site.call.name == callee).peekable();
        depth > 0
            && callers.peek().is_some()
            && callers.all(|caller| is_unchanged_after(game, caller, place, depth - 1))
    };
    let parameter = function.and_then(|function| function.parameters.iter().position(|it| it == name));
    script.uses.iter().all(is_harmless) && !has_kept_parts && parameter.is_none_or(from_callers)
}

/// For a stencil's `addChild` call: whether the child cannot be changed after that call.
fn is_child_unchanged_after(script: &batchlab_patch::Script, add: &batchlab_patch::Call) -> bool {
    match add.arguments.first().map(|argument| &argument.value) {
        Some(Value::Call) => true,
        Some(Value::Variable(part)) => {
            let is_local =
                script.calls.iter().any(|call| matches!(&call.result_use, ResultUse::Local(name, _) if name == part));
            let is_still = script.uses_after(part, 0).all(|used| *used != Use::Method("runAction".into()));
            is_local && is_still && script.uses_after(part, add.range.end).next().is_none()
        }
        _ => false,
    }
}
