//! Reorders draws with global Z, inside a scope that confines it.
//!
//! An unconfined global Z draws over later dialogs, escapes clips and gets touches first. So it is set only inside a
//! scope: a node with render queues of its own. All the nodes from one line get the same Z, and a node with a listener
//! gets none.

mod constraints;
mod levels;
mod scene;
mod scope;
mod setter;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use batchlab_base::error::Result;
use batchlab_lang::message;
use batchlab_patch::Patch;
use batchlab_report::advice::Kind;

use self::constraints::Constraints;
use self::scene::Scene;
use self::scope::Scope;
use crate::fix::{Condition, Fix, Remedy};
use crate::game::Game;
use crate::play::{Counts, Play};
use crate::trial::Trial;

static REORDER: Remedy = Remedy {
    kind: Kind::Order,
    words: message!("fix-reorder"),
    condition: Some(Condition { text: message!("condition-reorder"), expectation: "expectHarmlessGlobalZ" }),
};
static LAYERED: Remedy = Remedy { kind: Kind::Looks, words: message!("fix-layered"), condition: None };

/// A scope must save this much to be worth its condition.
const LEAST_SAVING: usize = 2;
const MOST_SCOPES: usize = 8;

/// `patch` holds the fixes chosen so far, and `counts` the plays' draw calls with it.
pub fn propose(
    game: &Game,
    patch: &Patch,
    plays: &[Play],
    counts: &Counts,
    trials: &[Trial],
    allow: Kind,
) -> Result<Vec<Fix>> {
    let mut candidates = Vec::new();
    for (play, span) in plays.iter().zip(&counts.0) {
        let scene = Scene::of(game, patch, &mut play.run_to(patch, span.peak_frame)?);
        for scope in Scope::all_in(game, &scene) {
            let mut constraints = Constraints::new(game, scope, &scene);
            let most = constraints.best_order(allow == Kind::Looks).saving;
            if most >= LEAST_SAVING
                && !candidates.iter().any(|(_, known): &(_, Constraints)| known.scope == constraints.scope)
            {
                constraints.forget_motion();
                candidates.push((most, constraints));
            }
        }
    }
    candidates.sort_by_key(|(most, _)| Reverse(*most));
    candidates.truncate(MOST_SCOPES);
    for trial in if candidates.is_empty() { &[] } else { trials } {
        trial.replay(patch, |session| {
            let scene = Scene::of(game, patch, session);
            candidates.iter_mut().for_each(|(_, constraints)| constraints.add(game, &scene));
        });
        candidates.iter_mut().for_each(|(_, constraints)| constraints.forget_motion());
    }

    let best = |(_, constraints): &(usize, Constraints)| {
        let (exact, layered) =
            (constraints.best_order(false), (allow == Kind::Looks).then(|| constraints.best_order(true)));
        layered.filter(|layered| layered.saving > exact.saving).map_or((&REORDER, exact), |layered| (&LAYERED, layered))
    };
    let mut orders = Vec::from_iter(candidates.iter().map(|candidate| (best(candidate), &candidate.1)));
    orders.sort_by_key(|((_, order), _)| Reverse(order.saving));
    let (mut fixes, mut taken) = (Vec::new(), BTreeSet::new());
    for ((remedy, order), constraints) in orders.into_iter().filter(|((_, order), _)| order.saving >= LEAST_SAVING) {
        // Scopes must not nest, since the inner one would undo the order that was found for the outer.
        if constraints.stacks.is_disjoint(&taken) {
            taken.extend(constraints.stacks.iter().cloned());
            let mut fix = Fix::new(remedy, Some(constraints.scope.place.clone()));
            fix.edits.extend(
                constraints.scope.edits.iter().map(|edit| (constraints.scope.place.path.clone(), edit.clone())),
            );
            fix.edits.extend(order.levels.iter().map(|(setter, z)| setter.edit(*z)));
            fixes.push(fix);
        }
    }
    Ok(fixes)
}
