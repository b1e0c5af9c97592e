//! A beam search for the order with the fewest draw calls. The problem is NP-hard: it holds the shortest common
//! supersequence.
//!
//! A step picks a material and draws all of it that is free to draw, which never hurts. The steps left are at least the
//! sum, over materials, of the most runs of that material on any chain of overlaps. That bound prunes states and, with
//! the heights of the chains that are left, ranks them. Effort is counted in work and not in time, so the result is the
//! same on every machine.

use rustc_hash::FxHashSet;

const WIDTHS: [usize; 4] = [1, 20, 400, 8000];
/// The most materials that are tried from one state.
const MAX_CHOICES: usize = 48;
/// What even the least effort may spend before it stops weighing its choices.
const SPARE_WORK: usize = 100_000;
const DRAWN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Draws nothing.
    Silent,
    /// Joins nothing, so it costs the same wherever it goes.
    Alone,
    Joins(u32),
    /// Starts in one material and ends in another.
    Turns([u32; 2]),
}

pub struct Problem {
    pub kinds: Vec<Kind>,
    /// For each thing, those that must come after it. They have greater numbers.
    pub later: Vec<Vec<u32>>,
}

pub struct Solution {
    pub order: Vec<u32>,
    /// No order takes fewer steps, provided that nothing is of the kind `Turns`.
    pub fewest_steps: usize,
}

/// Searches from the first draw on and, unless that is sure to be best, from the last one back.
pub fn solve(problem: &Problem, effort: usize) -> Solution {
    let (steps, forward) = solve_forward(problem, effort / 2);
    if steps <= forward.fewest_steps {
        return forward;
    }
    let mirror = |thing: u32| problem.kinds.len() as u32 - 1 - thing;
    let turned = |&kind: &Kind| if let Kind::Turns([first, last]) = kind { Kind::Turns([last, first]) } else { kind };
    let mut later = vec![Vec::new(); problem.later.len()];
    for (thing, above) in (0..).zip(&problem.later) {
        above.iter().for_each(|&upper| later[mirror(upper) as usize].push(mirror(thing)));
    }
    let (steps_back, back) =
        solve_forward(&Problem { kinds: problem.kinds.iter().rev().map(turned).collect(), later }, effort / 2);
    let order = if steps_back < steps { back.order.into_iter().rev().map(mirror).collect() } else { forward.order };
    Solution { order, fewest_steps: forward.fewest_steps.max(back.fewest_steps) }
}

/// Also gives the number of steps.
fn solve_forward(problem: &Problem, effort: usize) -> (usize, Solution) {
    let mut search = Search::new(problem, effort);
    let start = search.start(&mut Vec::new());
    let (mut best, mut fewest_steps) = (None::<Vec<u32>>, start.steps_left);
    let mut work_per_state = 0;
    for width in WIDTHS {
        let width = width.min(effort.saturating_sub(search.work) / work_per_state.max(1)).max(1);
        if best.as_ref().is_some_and(|best| best.len() <= fewest_steps || width == 1) {
            break;
        }
        let before = search.work;
        let (found, bound) = search.beam(start.clone(), width, best.as_ref().map_or(usize::MAX, Vec::len));
        (best, fewest_steps) = (found.or(best), fewest_steps.max(bound));
        work_per_state = (search.work - before) / width;
    }
    let mut order = Vec::new();
    let mut state = search.start(&mut order);
    let best = best.unwrap_or_default();
    for &material in &best {
        search.step(&mut state, material, &mut order);
        state.tidy();
    }
    (best.len(), Solution { order, fewest_steps })
}

#[derive(Clone, Default)]
struct State {
    /// For each thing, how many must still be drawn before it.
    waits_for: Vec<u32>,
    /// Those that wait for nothing.
    free: Vec<u32>,
    /// For each level, how many of its things are left.
    left: Vec<u32>,
    /// How many levels have things left.
    steps_left: usize,
    /// The squares of the heights of the things that are left, summed.
    bulk: u64,
    /// Tells apart the sets of things drawn.
    digest: u64,
}

impl State {
    fn tidy(&mut self) {
        self.free.retain(|&thing| self.waits_for[thing as usize] != DRAWN);
    }
}

/// A state that one step leads to. The best sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: u64,
    digest: u64,
    steps_left: usize,
    from: usize,
    material: u32,
}

struct Search<'a> {
    problem: &'a Problem,
    /// Things share a level if they have one material, and as many runs of it on the worst chain that they start.
    levels: Vec<Option<u32>>,
    /// For each material, its first level, whose things are the last to be drawn.
    last_levels: Vec<Option<u32>>,
    level_count: usize,
    /// How many draw calls the worst chain from each thing takes.
    heights: Vec<u32>,
    work: usize,
    effort: usize,
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem, effort: usize) -> Self {
        let Problem { kinds, later } = problem;
        let mut members = Vec::<Vec<usize>>::new();
        for (thing, kind) in kinds.iter().enumerate() {
            if let &Kind::Joins(material) = kind {
                members.resize_with(members.len().max(material as usize + 1), Vec::new);
                members[material as usize].push(thing);
            }
        }
        let (mut levels, mut last_levels, mut level_count) = (vec![None; kinds.len()], Vec::new(), 0);
        for things in &members {
            let runs = runs_from(problem, things);
            things.iter().zip(&runs).for_each(|(&thing, runs)| levels[thing] = Some(level_count + runs - 1));
            last_levels.push((!things.is_empty()).then_some(level_count));
            level_count += runs.into_iter().max().unwrap_or(0);
        }
        let mut heights = vec![0; kinds.len()];
        for thing in (0..kinds.len()).rev() {
            let through = |&next: &u32| heights[next as usize] + u32::from(kinds[next as usize] != kinds[thing]);
            heights[thing] = later[thing].iter().map(through).max().unwrap_or(1);
        }
        Self { problem, levels, last_levels, level_count: level_count as usize, heights, work: 0, effort }
    }

    fn start(&mut self, order: &mut Vec<u32>) -> State {
        let (waits_for, left) = (vec![0; self.levels.len()], vec![0; self.level_count]);
        let bulk = self.heights.iter().map(|&height| u64::from(height).pow(2)).sum();
        let mut state = State { waits_for, left, steps_left: self.level_count, bulk, ..State::default() };
        self.problem.later.iter().flatten().for_each(|&next| state.waits_for[next as usize] += 1);
        self.levels.iter().flatten().for_each(|&level| state.left[level as usize] += 1);
        state.free = (0..self.levels.len() as u32).filter(|&thing| state.waits_for[thing as usize] == 0).collect();
        self.draw_all(&mut state, Kind::Alone, order);
        state.tidy();
        state
    }

    /// Gives the materials of an order with fewer steps than `to_beat`, if it finds one, and a bound on all orders.
    fn beam(&mut self, start: State, width: usize, to_beat: usize) -> (Option<Vec<u32>>, usize) {
        let (mut states, mut trail, mut bound) = (vec![start], Vec::<Vec<Candidate>>::new(), to_beat);
        loop {
            let steps = trail.len();
            if let Some(mut place) = states.iter().position(|state| state.free.is_empty()) {
                let mut materials = Vec::new();
                for step in trail.iter().rev() {
                    materials.push(step[place].material);
                    place = step[place].from;
                }
                materials.reverse();
                return (Some(materials), bound.min(steps));
            }
            let mut prospects = Vec::new();
            for (from, state) in states.iter_mut().enumerate() {
                if !self.look_ahead(state, from, &mut prospects) {
                    bound = bound.min(steps + state.steps_left);
                }
            }
            prospects.retain(|prospect| steps + 1 + prospect.steps_left < to_beat);
            prospects.sort_unstable();
            prospects.dedup_by_key(|prospect| prospect.digest);
            bound = prospects.iter().skip(width).map(|dropped| steps + 1 + dropped.steps_left).fold(bound, usize::min);
            prospects.truncate(width);
            if prospects.is_empty() {
                return (None, bound);
            }
            let mut heirs = vec![0; states.len()];
            prospects.iter().for_each(|prospect| heirs[prospect.from] += 1);
            let follow = |&Candidate { from, material, .. }: &Candidate| {
                heirs[from] -= 1;
                let mut state = if heirs[from] == 0 { std::mem::take(&mut states[from]) } else { states[from].clone() };
                self.work += 20 + (state.waits_for.len() + state.left.len()) / 16;
                self.step(&mut state, material, &mut Vec::new());
                state.tidy();
                state
            };
            states = prospects.iter().map(follow).collect();
            trail.push(prospects);
        }
    }

    /// Adds the steps that are worth taking from a state. False if there were too many to try.
    fn look_ahead(&mut self, state: &mut State, from: usize, prospects: &mut Vec<Candidate>) -> bool {
        let most = if self.work > 8 * self.effort + SPARE_WORK { 2 } else { MAX_CHOICES };
        let (mut tried, mut drawn, first) = (FxHashSet::default(), Vec::new(), prospects.len());
        let before = (state.free.len(), state.steps_left, state.bulk, state.digest);
        for place in 0..before.0 {
            let (Kind::Joins(material) | Kind::Turns([material, _])) = self.problem.kinds[state.free[place] as usize]
            else {
                continue;
            };
            if !tried.insert(material) {
                continue;
            } else if tried.len() > most {
                return false;
            }
            self.step(state, material, &mut drawn);
            let State { steps_left, bulk, digest, .. } = *state;
            let last_level = self.last_levels.get(material as usize).copied().flatten();
            let uses_it_up = last_level.is_some_and(|level| state.left[level as usize] == 0);
            for thing in drawn.drain(..).rev() {
                state.waits_for[thing as usize] = 0;
                self.levels[thing as usize].into_iter().for_each(|level| state.left[level as usize] += 1);
                self.problem.later[thing as usize].iter().for_each(|&next| state.waits_for[next as usize] += 1);
            }
            state.free.truncate(before.0);
            (_, state.steps_left, state.bulk, state.digest) = before;
            // The last step of a material has to be taken some time, and loses nothing by being next.
            if uses_it_up {
                prospects.truncate(first);
            }
            prospects.push(Candidate {
                rank: bulk.saturating_mul(steps_left.max(1) as u64),
                digest,
                steps_left,
                from,
                material,
            });
            if uses_it_up {
                break;
            }
        }
        true
    }

    fn step(&mut self, state: &mut State, mut material: u32, order: &mut Vec<u32>) {
        loop {
            self.draw_all(state, Kind::Joins(material), order);
            let turn = state.free.iter().find_map(|&thing| match self.problem.kinds[thing as usize] {
                Kind::Turns([first, last]) if first == material && state.waits_for[thing as usize] == 0 => {
                    Some((thing, last))
                }
                _ => None,
            });
            let Some((thing, last)) = turn else { return self.draw_all(state, Kind::Alone, order) };
            self.draw(state, thing, order);
            material = last;
        }
    }

    fn draw_all(&mut self, state: &mut State, wanted: Kind, order: &mut Vec<u32>) {
        let (start, mut place) = (order.len(), 0);
        while let Some(&thing) = state.free.get(place) {
            let kind = self.problem.kinds[thing as usize];
            if (kind == wanted || kind == Kind::Silent) && state.waits_for[thing as usize] == 0 {
                self.draw(state, thing, order);
            }
            place += 1;
        }
        self.work += 4 + place / 2;
        order[start..].sort_unstable();
    }

    fn draw(&mut self, state: &mut State, thing: u32, order: &mut Vec<u32>) {
        order.push(thing);
        state.waits_for[thing as usize] = DRAWN;
        state.bulk -= u64::from(self.heights[thing as usize]).pow(2);
        state.digest ^= fastrand::Rng::with_seed(thing.into()).u64(..);
        if let Some(level) = self.levels[thing as usize] {
            state.left[level as usize] -= 1;
            state.steps_left -= usize::from(state.left[level as usize] == 0);
        }
        let later = &self.problem.later[thing as usize];
        for &next in later {
            state.waits_for[next as usize] -= 1;
            if state.waits_for[next as usize] == 0 {
                state.free.push(next);
            }
        }
        self.work += 4 + later.len();
    }
}

/// For each of one material's things, the most runs of that material on a chain that starts there.
fn runs_from(problem: &Problem, things: &[usize]) -> Vec<u32> {
    let (Some(&first), Some(&last)) = (things.first(), things.last()) else { return Vec::new() };
    // The runs that a chain adds from each thing on: if it comes from another material, and if from this one.
    let mut runs = vec![[0, 0]; last + 1 - first];
    for thing in (first..=last).rev() {
        let onward = problem.later[thing].iter().filter_map(|&next| runs.get(next as usize - first));
        let [fresh, joined] = onward.fold([0, 0], |most: [u32; 2], runs| [most[0].max(runs[0]), most[1].max(runs[1])]);
        runs[thing - first] = match problem.kinds[thing] {
            kind if kind == problem.kinds[first] => [joined + 1, joined],
            Kind::Silent => [fresh, joined],
            _ => [fresh, fresh],
        };
    }
    things.iter().map(|&thing| runs[thing - first][0]).collect()
}
