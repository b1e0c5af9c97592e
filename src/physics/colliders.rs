//! The shapes that are being simulated, where the last step left them: what touches what, and what a query finds.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use rapier2d_f64::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d_f64::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d_f64::parry::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, Ray};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::motion::{Pose, Vector};
use crate::outline::{Piece, Sort};
use crate::shape::Shape;

/// How many pairs of bounding boxes may overlap at once.
const MAX_PAIRS: usize = 1_000_000;
/// A tree that is only adjusted slows down as its shapes mingle.
const STEPS_BETWEEN_REBUILDS: u32 = 15;
/// Shapes that only just touch are found too.
pub const MARGIN: f64 = 1e-9;

/// A shape's id, and which of its pieces.
pub type Key = (u64, usize);

pub struct Collider {
    pub key: Key,
    pub shape: Rc<Shape>,
    pub body: Rc<Body>,
    pub piece: Piece,
    pose: Pose,
}

/// How two colliders touch.
#[derive(Clone, Default)]
pub struct Manifold {
    /// From A to B.
    pub normal: Vector,
    /// Up to two pairs of points, each on A's surface and on B's.
    pub points: Vec<[Vector; 2]>,
}

pub struct Touch {
    pub colliders: [Rc<Collider>; 2],
    pub manifold: Manifold,
}

pub struct Hit {
    pub collider: Rc<Collider>,
    pub fraction: f64,
    pub normal: Vector,
}

struct Entry {
    shape: Rc<Shape>,
    body: Rc<Body>,
    places: Range<usize>,
}

#[derive(Default)]
pub struct Colliders {
    entries: FxHashMap<u64, Entry>,
    /// The ids of those, oldest first.
    order: BTreeSet<u64>,
    /// Those of shapes that were removed stay until the next step.
    placed: Vec<Rc<Collider>>,
    tree: Bvh,
    workspace: BvhWorkspace,
    /// How many more steps only adjust the tree.
    steps_until_rebuild: u32,
}

impl Touch {
    /// Whether the engine would swap shapes A and B. For two shapes of one sort, its choice depends on its search tree.
    /// Most often A is the one that moves.
    pub fn starts_reversed(&self) -> bool {
        let [a, b] = &self.colliders;
        a.piece.sort == b.piece.sort && b.body.get().travel >= a.body.get().travel
    }

    pub fn reverse(&mut self) {
        self.colliders.reverse();
        self.manifold.normal = -self.manifold.normal;
        self.manifold.points.iter_mut().for_each(|pair| pair.reverse());
    }
}

impl Collider {
    fn bounds(&self) -> Aabb {
        self.piece.geometry.compute_aabb(&self.pose)
    }

    /// Below zero inside.
    pub fn distance_to(&self, point: Vector) -> f64 {
        self.piece.geometry.distance_to_point(&self.pose, point, false)
    }

    fn manifold(&self, other: &Self) -> Option<Manifold> {
        let mut found = ContactManifold::<(), ()>::new();
        let (relative, a, b) = (self.pose.inv_mul(&other.pose), &*self.piece.geometry, &*other.piece.geometry);
        DefaultQueryDispatcher.contact_manifold_convex_convex(&relative, a, b, None, None, MARGIN, &mut found).ok()?;
        // A circle must overlap a circle or an edge. For other pairs it is enough to meet.
        let must_overlap = self.piece.sort == Sort::Circle && other.piece.sort != Sort::Polygon;
        let touching = found.points.iter().filter(|point| point.dist < if must_overlap { 0.0 } else { MARGIN });
        let points: Vec<_> = touching.map(|point| [self.pose * point.local_p1, other.pose * point.local_p2]).collect();
        (!points.is_empty()).then(|| Manifold { normal: self.pose.rotation * found.local_n1, points })
    }
}

/// A shape's colliders, where its body is now.
pub fn place(shape: &Rc<Shape>, body: &Rc<Body>) -> Vec<Rc<Collider>> {
    let (motion, state) = (body.motion(), shape.state.borrow());
    let collider = |(index, piece): (usize, &Piece)| {
        let pose = Pose::new(motion.to_world(piece.offset), motion.angle);
        Rc::new(Collider {
            key: (shape.id, index),
            shape: shape.clone(),
            body: body.clone(),
            piece: piece.clone(),
            pose,
        })
    };
    state.pieces.iter().enumerate().filter(|_| motion.is_finite()).map(collider).collect()
}

impl Colliders {
    pub fn insert(&mut self, shape: &Rc<Shape>, body: &Rc<Body>) {
        let start = self.placed.len();
        for collider in place(shape, body) {
            self.tree.insert(collider.bounds(), self.placed.len() as u32);
            self.placed.push(collider);
        }
        let entry = Entry { shape: shape.clone(), body: body.clone(), places: start..self.placed.len() };
        self.entries.insert(shape.id, entry);
        self.order.insert(shape.id);
    }

    pub fn remove(&mut self, shape: &Shape) {
        self.entries.remove(&shape.id);
        self.order.remove(&shape.id);
    }

    pub fn contains(&self, shape: &Shape) -> bool {
        self.entries.contains_key(&shape.id)
    }

    pub fn shapes(&self) -> impl Iterator<Item = (&Shape, &Body)> {
        self.order.iter().map(|id| &self.entries[id]).map(|entry| (&*entry.shape, &*entry.body))
    }

    /// Moves the colliders to their bodies, and gives those that touch, older shapes first.
    pub fn update(&mut self) -> Result<Vec<Touch>> {
        self.placed.clear();
        for id in &self.order {
            let entry = self.entries.get_mut(id).expect("each id has an entry");
            let start = self.placed.len();
            self.placed.extend(place(&entry.shape, &entry.body));
            entry.places = start..self.placed.len();
        }
        self.fit_tree();

        let mut pairs = Vec::new();
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            if pairs.len() <= MAX_PAIRS {
                pairs.push((a.min(b), a.max(b)));
            }
        });
        if pairs.len() > MAX_PAIRS {
            return Err(Error::new(format!("more than the limit of {MAX_PAIRS} pairs of physics shapes overlap")));
        }
        pairs.sort_unstable();
        Ok(pairs.into_iter().filter_map(|(a, b)| touch(&self.placed[a as usize], &self.placed[b as usize])).collect())
    }

    fn fit_tree(&mut self) {
        let bounds: Vec<_> = self.placed.iter().map(|collider| collider.bounds()).collect();
        if self.steps_until_rebuild == 0 || bounds.len() != self.tree.leaf_count() as usize {
            self.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
            self.steps_until_rebuild = STEPS_BETWEEN_REBUILDS;
            return;
        }
        (0..).zip(bounds).for_each(|(leaf, bounds)| _ = self.tree.insert_or_update_partially(bounds, leaf, 0.0));
        self.tree.refit(&mut self.workspace);
        self.steps_until_rebuild -= 1;
    }

    /// Those whose bounding boxes meet a box.
    pub fn within(&self, from: Vector, to: Vector) -> Vec<Rc<Collider>> {
        let is_current = |&place: &usize| {
            self.entries.get(&self.placed[place].shape.id).is_some_and(|entry| entry.places.contains(&place))
        };
        let bounds = Aabb::new(from.min(to), from.max(to));
        // The tree's boxes may be larger than the shapes'.
        let is_found = |place: &usize| is_current(place) && self.placed[*place].bounds().intersects(&bounds);
        let mut places: Vec<_> = self.tree.intersect_aabb(&bounds).map(|place| place as usize).collect();
        places.sort_unstable();
        places.into_iter().filter(is_found).map(|place| self.placed[place].clone()).collect()
    }

    pub fn at(&self, point: Vector) -> Vec<Rc<Collider>> {
        self.within(point, point).into_iter().filter(|collider| collider.distance_to(point) < 0.0).collect()
    }

    /// Nearest first. A ray that starts inside a shape hits it there.
    pub fn along(&self, from: Vector, to: Vector) -> Vec<Hit> {
        let hit = |collider: Rc<Collider>| {
            let (fraction, normal) = if collider.distance_to(from) <= 0.0 {
                let nearest = collider.piece.geometry.project_point(&collider.pose, from, false).point;
                (0.0, (from - nearest).normalize_or_zero())
            } else {
                let ray = Ray::new(from, to - from);
                let found = collider.piece.geometry.cast_ray_and_get_normal(&collider.pose, &ray, 1.0, true)?;
                (found.time_of_impact, found.normal)
            };
            Some(Hit { collider, fraction, normal })
        };
        let mut hits: Vec<_> = self.within(from, to).into_iter().filter_map(hit).collect();
        hits.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        hits
    }
}

fn touch(older: &Rc<Collider>, newer: &Rc<Collider>) -> Option<Touch> {
    if older.body.id == newer.body.id || !older.shape.filter().meets(newer.shape.filter()) {
        return None;
    }
    let [a, b] = if older.piece.sort <= newer.piece.sort { [older, newer] } else { [newer, older] };
    a.manifold(b).map(|manifold| Touch { colliders: [a.clone(), b.clone()], manifold })
}
