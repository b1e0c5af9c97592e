//! The geometry of a shape, in its body's space.

use std::f64::consts::PI;

use rapier2d_f64::geometry::SharedShape;

use crate::motion::Vector;

#[derive(Clone)]
pub enum Outline {
    Circle {
        center: Vector,
        radius: f64,
    },
    /// Convex, and anticlockwise from the leftmost corner. The radius rounds it outwards.
    Polygon {
        corners: Vec<Vector>,
        radius: f64,
    },
    /// Lines with no inside, each as thick as twice the radius.
    Edges {
        points: Vec<Vector>,
        closed: bool,
        radius: f64,
    },
}

/// A convex part of an outline, which has contacts of its own.
#[derive(Clone)]
pub struct Piece {
    pub offset: Vector,
    pub geometry: SharedShape,
    pub sort: Sort,
}

/// Of two sorts that touch, the earlier is the contact's shape A.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Circle,
    Segment,
    Polygon,
}

impl Outline {
    /// As in the engine, a concave polygon becomes its hull.
    pub fn polygon(points: impl IntoIterator<Item = Vector>, radius: f64) -> Self {
        Self::Polygon { corners: convex_hull(points.into_iter().collect()), radius }
    }

    pub fn points(&self) -> &[Vector] {
        match self {
            Self::Circle { center, .. } => std::slice::from_ref(center),
            Self::Polygon { corners: points, .. } | Self::Edges { points, .. } => points,
        }
    }

    pub fn radius(&self) -> f64 {
        let (Self::Circle { radius, .. } | Self::Polygon { radius, .. } | Self::Edges { radius, .. }) = self;
        *radius
    }

    /// `None` for a circle that would become an ellipse, which the engine leaves as it was.
    pub fn scaled(&self, scale: Vector) -> Option<Self> {
        let points = self.points().iter().map(|&point| point * scale);
        match *self {
            Self::Circle { center, radius } => (scale.x == scale.y)
                .then(|| Self::Circle { center: center * scale.x.abs(), radius: radius * scale.x.abs() }),
            Self::Polygon { radius, .. } => Some(Self::polygon(points, radius)),
            Self::Edges { closed, radius, .. } => Some(Self::Edges { points: points.collect(), closed, radius }),
        }
    }

    pub fn area(&self) -> f64 {
        match self {
            Self::Circle { radius, .. } => PI * radius * radius,
            Self::Polygon { corners, radius } => {
                area(corners) + radius * (PI * radius + sides(corners).map(|(a, b)| a.distance(b)).sum::<f64>())
            }
            Self::Edges { .. } => 0.0,
        }
    }

    /// The moment of inertia of a mass of 1, about the body's position.
    pub fn unit_moment(&self) -> f64 {
        match self {
            Self::Circle { center, radius } => radius * radius / 2.0 + center.length_squared(),
            Self::Polygon { corners, .. } => unit_moment(corners),
            Self::Edges { .. } => 0.0,
        }
    }

    pub fn center(&self) -> Vector {
        match *self.points() {
            [center] => center,
            [a, b] => a.midpoint(b),
            ref points => centroid(points),
        }
    }

    /// The ends of each of its lines, if it is made of lines.
    pub fn segments(&self) -> impl Iterator<Item = (Vector, Vector)> {
        let count = match self {
            Self::Edges { points, closed, .. } => points.len().saturating_sub(usize::from(!closed)),
            _ => 0,
        };
        sides(self.points()).take(count)
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let radius = self.radius().max(0.0);
        if !radius.is_finite() || !self.points().iter().all(|point| point.is_finite()) {
            return Vec::new();
        }
        match self {
            Self::Circle { center, .. } => vec![capsule(*center, *center, radius, Sort::Circle)],
            Self::Polygon { corners, .. } => polygon_piece(corners, radius).into_iter().collect(),
            Self::Edges { .. } => self.segments().map(|(a, b)| capsule(a, b, radius, Sort::Segment)).collect(),
        }
    }
}

fn capsule(a: Vector, b: Vector, radius: f64, sort: Sort) -> Piece {
    let offset = a.midpoint(b);
    let geometry =
        if a == b { SharedShape::ball(radius) } else { SharedShape::capsule(a - offset, b - offset, radius) };
    Piece { offset, geometry, sort }
}

fn polygon_piece(corners: &[Vector], radius: f64) -> Option<Piece> {
    let (offset, geometry) = match *corners {
        [a, b, c, d] if radius == 0.0 && (a.y, b.x, c.y, d.x) == (b.y, c.x, d.y, a.x) => {
            (a.midpoint(c), Some(SharedShape::cuboid((c.x - a.x) / 2.0, (c.y - a.y) / 2.0)))
        }
        [_, _, _, ..] => (Vector::ZERO, SharedShape::round_convex_polyline(corners.to_vec(), radius)),
        _ => (Vector::ZERO, None),
    };
    let flat = || Some(capsule(*corners.first()?, corners[corners.len() / 2], radius, Sort::Polygon));
    geometry.map(|geometry| Piece { offset, geometry, sort: Sort::Polygon }).or_else(flat)
}

fn sides(corners: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Below zero if the corners run clockwise.
pub fn area(corners: &[Vector]) -> f64 {
    sides(corners).map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0
}

pub fn centroid(corners: &[Vector]) -> Vector {
    sides(corners).map(|(a, b)| (a + b) * a.perp_dot(b)).sum::<Vector>() / (6.0 * area(corners))
}

pub fn unit_moment(corners: &[Vector]) -> f64 {
    sides(corners).map(|(a, b)| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b))).sum::<f64>() / (12.0 * area(corners))
}

/// Parry's hull refuses points that lie on one line, and a node that is scaled to nothing has such.
fn convex_hull(mut points: Vec<Vector>) -> Vec<Vector> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let half = |points: &mut dyn Iterator<Item = &Vector>| {
        let mut chain: Vec<Vector> = Vec::new();
        for &point in points {
            while chain.last_chunk().is_some_and(|&[a, b]| (b - a).perp_dot(point - b) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
