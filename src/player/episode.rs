//! One play: a replay up to some moment, and then random moves that favour the least tried.

use std::time::Instant;

use batchlab_base::error::Result;
use batchlab_session::{Config, Inputs};
use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::knowledge::{Episode, Knowledge, Tries, Untried};
use crate::moves::{Move, moves_among};
use crate::play::{Gesture, Play, Step};
use crate::player::Player;
use crate::target::Target;
use crate::trace::Trace;
use crate::view::{Listening, reacts};
use crate::work::{SECOND, Work};

/// No play is longer than five minutes.
const MOST_FRAMES: u32 = 18_000;
/// The work that a play may spend after its replay.
const PLAY_WORK: Work = SECOND / 20;
/// The frames of one wait. After `MOST_WAITS` of them in a row with no move available, the play ends.
const WAIT: u32 = 90;
const MOST_WAITS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Tries what has been tried least.
    Wander,
    /// Stays in one scene and repeats moves, like someone who plays a level.
    Stay,
    /// Waits this many times, and then does as `Wander`.
    Watch(u32),
}

pub struct Plan {
    pub start: Vec<Step>,
    /// Steps to make after `start`. Unlike those, they have not been played from here, so they are observed.
    pub then: Vec<Step>,
    /// The id of the move to make first, if it is available.
    pub first: Option<u64>,
    pub style: Style,
    pub seed: u64,
    /// The play ends once any of these limits is passed. Steps and work count from the end of `start`. Frames count
    /// from the end of the config's input.
    pub most_steps: usize,
    pub most_work: Work,
    pub most_frames: u32,
}

impl Plan {
    pub fn new(start: Vec<Step>, style: Style, most_steps: usize) -> Self {
        let (most_work, most_frames) = (PLAY_WORK, MOST_FRAMES);
        Self { start, then: Vec::new(), first: None, style, seed: 0, most_steps, most_work, most_frames }
    }
}

/// Plays for about that many frames after `start`, or until the game ends or an error stops it. The same seed gives the
/// same play. Input that the config has is dropped. It fails only if the game does not start.
pub fn random_play(config: &Config, start: &Play, seed: u64, frames: u32) -> Result<Play> {
    let config = &Config { inputs: Inputs::default(), ..config.clone() };
    let most_frames = start.frames().saturating_add(frames);
    let plan =
        Plan { seed, most_work: Work::MAX, most_frames, ..Plan::new(start.0.clone(), Style::Wander, usize::MAX) };
    let Trace { play, faults, frames, .. } = run(config, &plan, &Knowledge::default(), None).trace;
    faults.first().filter(|_| frames == 0).map_or_else(|| Ok(Play::clone(&play)), |fault| Err(fault.error.clone()))
}

pub fn run(config: &Config, plan: &Plan, known: &Knowledge, deadline: Option<Instant>) -> Episode {
    let (mut player, mut episode) = (Player::new(config, deadline), Episode::default());
    let mut rng = Rng::with_seed(plan.seed);
    match plan.start.is_empty() {
        true => player.repeat(Step { gesture: Gesture::Wait, frames: config.inputs.last_frame().max(1) }),
        false => player.skip(&plan.start),
    }
    plan.then.iter().for_each(|&step| player.repeat(step));
    player.add_loads();
    let (most_work, mut waits) = (player.meter.spent.saturating_add(plan.most_work), 0);
    let last_frame = plan.most_frames.saturating_add(config.inputs.last_frame());
    // Quick and slow play reach different states, so each play picks a pace.
    let pace = [4, 20, 20, 60][rng.usize(..4)];
    for step in 0..plan.most_steps {
        if player.is_over || player.meter.spent > most_work || player.now().frame >= last_frame {
            break;
        }
        let moves = episode.survey(&mut player, known);
        let is_animated = player.world().is_some_and(|world| world.is_animated());
        let is_watching = matches!(plan.style, Style::Watch(waits) if step < waits as usize);
        let chosen = match moves.iter().find(|offer| step == 0 && Some(offer.id) == plan.first) {
            None if is_animated && (is_watching || rng.u32(..12) == 0) => None,
            first => first.or_else(|| episode.choose(&moves, plan.style, known, &mut rng)),
        };
        waits = if moves.is_empty() { waits + 1 } else { 0 };
        match chosen {
            Some(chosen) => episode.make(&mut player, chosen, if chosen.is_aimed { pace.max(20) } else { pace }),
            None if is_animated && waits <= MOST_WAITS => player.perform(Gesture::Wait, WAIT, |_, _| ()),
            None => break,
        }
    }
    Episode { trace: player.finish(), ..episode }
}

impl Episode {
    /// Lists the available moves, and records the listeners and moves that are new.
    fn survey(&mut self, player: &mut Player, known: &Knowledge) -> Vec<Move> {
        let at = player.now();
        let Some((world, shown, sites)) = player.parts() else { return Vec::new() };
        let (mut moves, mut nodes) = (moves_among(world, shown, sites), 0);
        moves.retain(|offer| !known.always_ends(offer.id));
        for id in world.tree.ids().filter(|&id| world.tree.is_alive(id) && world.tree[id].is_running()) {
            nodes += 1;
            if reacts(world, id) {
                let site = sites.of(world, id);
                if !known.listeners.contains_key(&site) {
                    self.listeners.entry(site).or_insert_with(|| Listening::of(world, id));
                }
            }
        }
        for &Move { id, group, likelihood, .. } in
            moves.iter().filter(|it| it.is_aimed && !known.tries.contains_key(&it.id))
        {
            self.offered.entry(id).or_insert(Untried { group, likelihood, at });
        }
        player.meter.add_look(nodes, moves.len());
        moves
    }

    /// Picks a group at random, and then one of its moves.
    fn choose<'a>(&self, moves: &'a [Move], style: Style, known: &Knowledge, rng: &mut Rng) -> Option<&'a Move> {
        let total = |own: &Tries, all: &Tries, id| (own.get(&id).unwrap_or(&0) + all.get(&id).unwrap_or(&0)) as f32;
        let tries = |id| total(&self.tries, &known.tries, id);
        let mut groups = FxHashSet::default();
        let groups: Vec<&Move> = moves.iter().filter(|offer| groups.insert(offer.group)).collect();
        let &&Move { group, .. } = pick_weighted(&groups, rng, |&&Move { group, likelihood, is_aimed, .. }| {
            let chance_not = |own, all| 1.0 - total(own, all, group) / (tries(group) + 0.02);
            let appeal = match style {
                Style::Stay => chance_not(&self.scene_changes, &known.scene_changes) * if is_aimed { 0.4 } else { 1.0 },
                _ if tries(group) == 0.0 => 8.0,
                _ => 1.0 / (1.0 + tries(group)).sqrt(),
            };
            likelihood * appeal * chance_not(&self.endings, &known.endings)
        })?;
        let members: Vec<&Move> = moves.iter().filter(|offer| offer.group == group).collect();
        pick_weighted(&members, rng, |offer| 1.0 / (1.0 + tries(offer.id))).copied()
    }

    fn make(&mut self, player: &mut Player, chosen: &Move, most_wait: u32) {
        let Some((world, _, sites)) = player.parts() else { return };
        let aim = chosen.target.and_then(|id| Some((Target::new(world, id).ok()?, sites.of(world, id))));
        player.perform(chosen.gesture, most_wait, |world, sites| {
            self.reached.extend(aim.filter(|(target, _)| target.check_reached(world).is_ok()).map(|(_, site)| site));
            let offers = world.events.touch_offers.iter().filter(|offer| offer.claimed && chosen.gesture.is_touch());
            let nodes = offers.filter_map(|offer| offer.node).filter(|&id| world.tree.is_alive(id));
            self.reached.extend(nodes.map(|id| sites.of(world, id)));
        });
        let count = |tries: &mut Tries, id| *tries.entry(id).or_default() += 1;
        [chosen.id, chosen.group].into_iter().for_each(|id| count(&mut self.tries, id));
        if player.is_over {
            [chosen.id, chosen.group].into_iter().for_each(|id| count(&mut self.endings, id));
        } else if player.last_observation().is_some_and(|last| last.is_new_scene) {
            count(&mut self.scene_changes, chosen.group);
        }
    }
}

/// Picks an item, with a chance in proportion to its weight.
pub fn pick_weighted<'a, T>(items: &'a [T], rng: &mut Rng, weigh: impl Fn(&T) -> f32) -> Option<&'a T> {
    let weights: Vec<f32> = items.iter().map(weigh).collect();
    let mut left = rng.f32() * weights.iter().sum::<f32>();
    let place = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    place.map_or(items.last(), |place| items.get(place))
}
