//! Cuts triangles to the inside of a polygon, which need not be convex.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub position: Vec2,
    pub uv: Vec2,
}

#[derive(Default)]
pub struct Clip {
    /// Convex polygons that make up the whole, each counter-clockwise, and where each ends.
    pieces: Vec<Vec2>,
    ends: Vec<usize>,
    outline: Vec<Vec2>,
    kept: Vec<Corner>,
    spare: Vec<Corner>,
}

/// Positive if `point` is to the left of the edge.
fn side(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (to - from).perp_dot(point - from)
}

fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

impl Clip {
    /// Takes ears off the outline until what is left of it is convex.
    pub fn set(&mut self, points: impl Iterator<Item = Vec2>) {
        let Self { pieces, ends, outline, .. } = self;
        pieces.clear();
        ends.clear();
        outline.clear();
        outline.extend(points);
        outline.dedup();
        if edges(outline).map(|(from, to)| from.perp_dot(to)).sum::<f32>() < 0.0 {
            outline.reverse();
        }
        let mut next = 0;
        while outline.len() > 3 {
            let count = outline.len();
            let corner = |at: usize| [at + count - 1, at, at + 1].map(|index| outline[index % count]);
            let is_reflex =
                |at: usize| matches!(corner(at), [before, point, after] if side(before, point, after) < 0.0);
            let covers = |ear: &[Vec2; 3], point: &Vec2| {
                !ear.contains(point) && edges(ear).all(|(from, to)| side(from, to, *point) >= 0.0)
            };
            let is_ear = |&at: &usize| !is_reflex(at) && !outline.iter().any(|point| covers(&corner(at), point));
            // An outline that crosses itself may have no ear.
            let ear = (0..count).any(is_reflex).then(|| (next..next + count).find(is_ear)).flatten();
            let Some(ear) = ear else { break };
            pieces.extend(corner(ear));
            ends.push(pieces.len());
            next = ear % count;
            outline.remove(next);
        }
        if outline.len() >= 3 {
            pieces.append(outline);
            ends.push(pieces.len());
        }
    }

    /// Hands over each convex polygon that is left of a triangle.
    pub fn cut(&mut self, triangle: [Corner; 3], mut keep: impl FnMut(&[Corner])) {
        let mut start = 0;
        for &end in &self.ends {
            self.kept.clear();
            self.kept.extend(triangle);
            for (from, to) in edges(&self.pieces[start..end]) {
                std::mem::swap(&mut self.kept, &mut self.spare);
                self.kept.clear();
                for (one, next) in edges(&self.spare) {
                    let (here, there) = (side(from, to, one.position), side(from, to, next.position));
                    if here >= 0.0 {
                        self.kept.push(one);
                    }
                    if here * there < 0.0 {
                        let t = here / (here - there);
                        self.kept.push(Corner {
                            position: one.position.lerp(next.position, t),
                            uv: one.uv.lerp(next.uv, t),
                        });
                    }
                }
                if self.kept.len() < 3 {
                    break;
                }
            }
            if self.kept.len() >= 3 {
                keep(&self.kept);
            }
            start = end;
        }
    }
}
