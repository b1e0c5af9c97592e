//! Chooses a few lines and a Z for each. A move lifts or sinks one line's nodes, and takes along the lines that must
//! stay over or under them. The move that saves most for each line edited goes first.

use std::collections::BTreeMap;

use batchlab_whatif::Change;

use super::trial::{Axis, Changes, Trials, Verdict};

const MAX_LINES: usize = 8;
/// In the units of [`Trials::work`].
const EFFORT: usize = 60_000_000;
/// Puts a level next to another, until they are numbered anew.
const NUDGE: f64 = 1.0 / 64.0;

/// Levels below zero are behind the nodes that are not edited, and those above it in front.
type Levels = BTreeMap<(usize, Axis), f64>;

/// Steps that each keep the picture, given those before. The greatest saving comes as early as it can.
pub fn steps(trials: &Trials) -> Vec<Changes> {
    let mut left = Search { trials, work: 0 }.best();
    let (mut steps, mut made) = (Vec::new(), Changes::new());
    while !left.is_empty() {
        let cost_with = |(&key, &change): (&(usize, Axis), &Change)| {
            let changes = made.clone().into_iter().chain([(key, change)]).collect();
            if let Verdict::Costs(cost) = trials.judge(&changes) { Some((cost, key)) } else { None }
        };
        let step: Changes = match left.iter().filter_map(cost_with).min() {
            Some((_, key)) => left.remove_entry(&key).into_iter().collect(),
            None => std::mem::take(&mut left),
        };
        made.extend(&step);
        steps.push(step);
    }
    steps
}

struct Search<'a> {
    trials: &'a Trials<'a>,
    work: usize,
}

impl Search<'_> {
    fn best(&mut self) -> Changes {
        let mut levels = Levels::new();
        let Verdict::Costs(mut cost) = self.trials.judge(&Changes::new()) else { return Changes::new() };
        loop {
            let mut best = None::<(f64, usize, Levels)>;
            for (group, axis, level) in self.moves(&levels) {
                let Some((new_cost, new)) = self.try_move(&levels, group, axis, level) else { continue };
                let merit = (cost as f64 - new_cost as f64) / (new.len() - levels.len()).max(1) as f64;
                if merit > best.as_ref().map_or(0.0, |best| best.0) {
                    best = Some((merit, new_cost, new));
                }
            }
            let Some((_, new_cost, new)) = best else { return self.changes(&levels) };
            (cost, levels) = (new_cost, new);
        }
    }

    /// Where merits are equal the first wins: local Z before global Z, and in front before behind.
    fn moves(&self, levels: &Levels) -> Vec<(usize, Axis, f64)> {
        let mut moves = Vec::new();
        for axis in [Axis::Local, Axis::Global] {
            let used = levels.iter().filter(|(key, _)| key.1 == axis).map(|(_, &level)| level as i32);
            let (lowest, highest) =
                used.fold((0, 0), |(lowest, highest), level| (level.min(lowest), level.max(highest)));
            let gaps = (lowest..=highest + 1).rev().map(|level| f64::from(level) - 0.5);
            for level in gaps.chain((axis == Axis::Global).then_some(0.0)) {
                let movable =
                    self.trials.suspects.iter().filter(|&&group| self.trials.groups[group].axes.contains(&axis));
                moves.extend(movable.map(|&group| (group, axis, level)));
            }
        }
        moves
    }

    fn try_move(&mut self, old: &Levels, group: usize, axis: Axis, level: f64) -> Option<(usize, Levels)> {
        let mut levels = old.clone();
        let rises = level > levels.insert((group, axis), level).unwrap_or(0.0);
        for _ in 0..MAX_LINES {
            self.work += self.trials.work;
            if self.work > EFFORT || levels.len() > MAX_LINES {
                break;
            }
            let broken = match self.trials.judge(&self.changes(&levels)) {
                Verdict::Costs(cost) => return Some((cost, numbered(&levels))),
                Verdict::Breaks(broken) => broken,
            };
            let before = levels.clone();
            for [lower, upper] in broken {
                let (pusher, pushed, step) = if rises { (lower?, upper?, NUDGE) } else { (upper?, lower?, -NUDGE) };
                if pushed == group || pushed == pusher || !self.trials.groups[pushed].axes.contains(&axis) {
                    return None;
                }
                let past = before.get(&(pusher, axis))? + step;
                let level = levels.entry((pushed, axis)).or_insert(past);
                *level = if rises { level.max(past) } else { level.min(past) };
            }
        }
        None
    }

    /// Local Zs go past those of all siblings. Global Zs stay nearer to zero than those that the scene has.
    fn changes(&self, levels: &Levels) -> Changes {
        let (Trials { survey, groups, .. }, levels) = (self.trials, numbered(levels));
        let local = levels.keys().filter(|key| key.1 == Axis::Local).map(|key| groups[key.0].local_range);
        let (least, most) = local.fold((0, 0), |all, one| (one.0.min(all.0), one.1.max(all.1)));
        let zs = survey.table.entries.iter().map(|entry| entry.global_z.abs());
        let room = zs.filter(|&z| z > 0.0).fold(f32::INFINITY, f32::min);
        let needed =
            levels.iter().filter(|(key, _)| key.1 == Axis::Global).fold(0.0, |most, (_, level)| level.abs().max(most));
        let scale = [1.0, 10.0, 100.0].into_iter().find(|scale| needed / scale < room.into()).unwrap_or(1000.0);
        let change = |(&key, &level): (&(usize, Axis), &f64)| match key.1 {
            Axis::Local => (key, Change::LocalZ(if level < 0.0 { least } else { most }.saturating_add(level as i32))),
            Axis::Global => (key, Change::GlobalZ((level / scale) as f32)),
        };
        levels.iter().map(change).collect()
    }
}

/// The same order in whole numbers, counted outwards from zero.
fn numbered(levels: &Levels) -> Levels {
    let number = |axis: Axis, level: f64| {
        let is_within = |other: &f64| other * level > 0.0 && other.abs() <= level.abs();
        let within = levels.iter().filter(|(key, _)| key.1 == axis).map(|(_, &other)| other).filter(is_within);
        (within.map(f64::to_bits).collect::<std::collections::BTreeSet<_>>().len() as f64).copysign(level)
    };
    levels.iter().map(|(&key, &level)| (key, number(key.1, level))).collect()
}
