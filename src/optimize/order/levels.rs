//! Assigns a level (a global Z) to each vertex of a graph. It minimises a cost, and no edge may go to a lower level.

use fastrand::Rng;

/// The vertex that stays on level 0.
pub const PINNED: usize = 0;
const TRIES: usize = 24;

/// The transitive closure of the edges: `[a][b]` is true if a's level must not be above b's.
pub struct Graph(Vec<Vec<bool>>);

impl Graph {
    pub fn new(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut reaches = vec![vec![false; vertices]; vertices];
        edges.chain((0..vertices).map(|vertex| (vertex, vertex))).for_each(|(from, to)| reaches[from][to] = true);
        for through in 0..vertices {
            let onward = reaches[through].clone();
            for row in reaches.iter_mut().filter(|row| row[through]) {
                row.iter_mut().zip(&onward).for_each(|(reached, &more)| *reached |= more);
            }
        }
        Self(reaches)
    }

    fn allows(&self, levels: &[i32]) -> bool {
        self.0.iter().zip(levels).all(|(row, from)| row.iter().zip(levels).all(|(&reaches, to)| !reaches || from <= to))
    }

    /// A random topological order. The vertices of a cycle share one level.
    fn random_levels(&self, rng: &mut Rng) -> Vec<i32> {
        let (mut left, mut levels) = (Vec::from_iter(0..self.0.len()), vec![0; self.0.len()]);
        for level in 0.. {
            let is_ready =
                |&&vertex: &&usize| left.iter().all(|&other| !self.0[other][vertex] || self.0[vertex][other]);
            let Some(&next) = rng.choice(Vec::from_iter(left.iter().filter(is_ready))) else { break };
            left.extract_if(.., |other| self.0[*other][next]).for_each(|vertex| levels[vertex] = level);
        }
        levels
    }
}

/// A local search from several random starts. Ties go to the order with the fewest vertices off level 0, and then to
/// negative levels. A node that is added to the scope later then still lies on top.
pub fn search(graph: &Graph, mut cost: impl FnMut(&[i32]) -> usize) -> (Vec<i32>, usize) {
    let mut rng = Rng::with_seed(1);
    let mut score = |levels: &[i32]| {
        let off = |side: fn(&i32) -> bool| levels.iter().filter(|level| side(level)).count();
        (
            cost(levels),
            off(|&level| level != 0),
            off(|&level| level > 0),
            levels.iter().map(|level| level.abs()).sum::<i32>(),
        )
    };
    let flat = vec![0; graph.0.len()];
    let mut best = (score(&flat), flat);
    for _ in 0..TRIES.min(graph.0.len().pow(2)) {
        let start = normal(graph.random_levels(&mut rng));
        let mut current = (score(&start), start);
        // One vertex at a time moves to another's level, for as long as that helps.
        loop {
            let levels = &current.1;
            let moved = |(vertex, other): (usize, usize)| {
                let is_tied = |it: usize| graph.0[it][vertex] && graph.0[vertex][it];
                normal((0..levels.len()).map(|it| levels[if is_tied(it) { other } else { it }]).collect())
            };
            let pairs = (0..levels.len()).flat_map(|vertex| (0..levels.len()).map(move |other| (vertex, other)));
            let mut moves = pairs
                .filter(|&(vertex, other)| levels[vertex] != levels[other])
                .map(moved)
                .filter(|it| graph.allows(it));
            let Some(better) = moves.find_map(|levels| Some((score(&levels), levels)).filter(|it| it.0 < current.0))
            else {
                break;
            };
            current = better;
        }
        best = best.min(current);
    }
    (best.1, best.0.0)
}

/// The same order, with no gaps and with [`PINNED`] at 0.
fn normal(levels: Vec<i32>) -> Vec<i32> {
    let mut used = levels.clone();
    used.sort_unstable();
    used.dedup();
    let rank = |level: &i32| used.partition_point(|lower| lower < level) as i32;
    levels.iter().map(|level| rank(level) - rank(&levels[PINNED])).collect()
}
