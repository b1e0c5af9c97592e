//! Solves one step's velocities with rapier. Rapier gets only the bodies that a contact or a joint constrains. It keeps
//! them while that lasts, since it warm-starts from the last step's impulses.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rapier2d_f64::pipeline::PhysicsWorld;
use rapier2d_f64::prelude::{
    ActiveHooks, ColliderBuilder, ColliderHandle, ContactModificationContext, GenericJoint, ImpulseJointHandle,
    IntegrationParameters, MassProperties, PairFilterContext, PhysicsHooks, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType, SolverFlags, SpringCoefficients,
};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::colliders::{Collider, Key, MARGIN};
use crate::contact::Surface;
use crate::motion::{Motion, Vector};

/// As many as the engine makes.
pub const ITERATIONS: usize = 10;

/// A contact whose shapes are to stop each other.
pub struct Collision {
    pub colliders: [Rc<Collider>; 2],
    pub impact: Impact,
}

pub struct Impact {
    pub surface: Surface,
    /// The bodies before this step's gravity, which a bounce leaves out.
    pub approach: [Motion; 2],
}

pub struct Constraint {
    pub id: u64,
    pub bodies: [Rc<Body>; 2],
    pub joint: GenericJoint,
}

/// What rapier holds.
#[derive(Default)]
struct Handles {
    bodies: FxHashMap<u64, (RigidBodyHandle, Rc<Body>)>,
    /// By body, since a shape may be given to another.
    colliders: FxHashMap<(u64, Key), ColliderHandle>,
    joints: FxHashMap<u64, ImpulseJointHandle>,
}

pub struct Solver {
    rapier: PhysicsWorld,
    current: Handles,
    /// The last step's, less those that this step has used again.
    stale: Handles,
}

impl Default for Solver {
    fn default() -> Self {
        // A contact then moves its points apart by its whole depth in a step, so the depth can stand for any speed.
        let rigid = SpringCoefficients::new(1e15, 1.0);
        let integration_parameters = IntegrationParameters {
            contact_softness: rigid,
            static_contact_softness: rigid,
            num_solver_iterations: 1,
            num_internal_pgs_iterations: ITERATIONS,
            num_internal_stabilization_iterations: 0,
            normalized_prediction_distance: 2.0 * MARGIN,
            normalized_max_corrective_velocity: f64::MAX,
            normalized_max_linear_velocity: f64::MAX,
            max_ccd_substeps: 0,
            contact_recycling: false,
            friction_in_bias_pass: true,
            warmstart_joints: true,
            ..IntegrationParameters::default()
        };
        let rapier = PhysicsWorld { gravity: Vector::ZERO, integration_parameters, ..PhysicsWorld::default() };
        Self { rapier, current: Handles::default(), stale: Handles::default() }
    }
}

impl Solver {
    pub fn solve(&mut self, collisions: &[Collision], constraints: Vec<Constraint>, step: f64) {
        self.stale = std::mem::take(&mut self.current);
        self.current.bodies.reserve(self.stale.bodies.len());
        self.current.colliders.reserve(self.stale.colliders.len());
        let mut surfaces = Surfaces { by_pair: FxHashMap::default(), step };
        surfaces.by_pair.reserve(collisions.len());
        for Collision { colliders, impact } in collisions {
            surfaces.by_pair.insert(colliders.each_ref().map(|collider| self.collider(collider)), impact);
        }
        constraints.into_iter().for_each(|constraint| self.joint(constraint));

        let stale = std::mem::take(&mut self.stale);
        in_order(stale.joints).for_each(|joint| _ = self.rapier.remove_impulse_joint(joint));
        in_order(stale.colliders).for_each(|collider| _ = self.rapier.remove_collider(collider));
        in_order(stale.bodies).for_each(|(body, _)| _ = self.rapier.remove_body(body));
        if self.current.bodies.is_empty() {
            return;
        }
        self.rapier.integration_parameters.dt = step;
        self.rapier.step_with_events(&surfaces, &());
        for (handle, body) in self.current.bodies.values().filter(|(_, body)| body.get().is_dynamic) {
            let (solved, motion) = (&self.rapier.bodies[*handle], &mut body.edit().motion);
            (motion.velocity, motion.spin) = (solved.linvel(), solved.angvel());
        }
        // Rapier switches off whatever stops being finite, and cannot go on with a joint between two such bodies.
        if !self.rapier.quarantine().is_empty() {
            *self = Self::default();
        }
    }

    fn body(&mut self, body: &Rc<Body>) -> RigidBodyHandle {
        if let Some(&(handle, _)) = self.current.bodies.get(&body.id) {
            return handle;
        }
        let new = || RigidBodyBuilder::dynamic().can_sleep(false).allow_fast_rotation(true);
        let kept = self.stale.bodies.remove(&body.id).map(|(handle, _)| handle);
        let handle = kept.unwrap_or_else(|| self.rapier.insert_body(new()));
        self.current.bodies.insert(body.id, (handle, body.clone()));

        let (copy, motion) = (&mut self.rapier.bodies[handle], body.motion());
        let kind = if body.get().is_dynamic { RigidBodyType::Dynamic } else { RigidBodyType::KinematicVelocityBased };
        let mass = MassProperties {
            local_com: Vector::ZERO,
            inv_mass: motion.inverse_mass,
            inv_principal_inertia: motion.inverse_moment,
        };
        copy.set_body_type(kind, true);
        if copy.mass_properties().local_mprops != mass {
            copy.set_additional_mass_properties(mass, true);
        }
        copy.set_position(motion.pose(), true);
        copy.set_linvel(motion.velocity, true);
        copy.set_angvel(motion.spin, true);
        handle
    }

    fn collider(&mut self, collider: &Collider) -> ColliderHandle {
        let (key, piece) = ((collider.body.id, collider.key), &collider.piece);
        if let Some(&handle) = self.current.colliders.get(&key) {
            return handle;
        }
        let body = self.body(&collider.body);
        let handle = self.stale.colliders.remove(&key).unwrap_or_else(|| {
            let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS;
            let new = ColliderBuilder::new(piece.geometry.clone()).translation(piece.offset);
            self.rapier.insert_collider(new.density(0.0).active_hooks(hooks), Some(body))
        });
        if !Arc::ptr_eq(&self.rapier.colliders[handle].shared_shape().0, &piece.geometry.0) {
            self.rapier.colliders[handle].set_shape(piece.geometry.clone());
            self.rapier.colliders[handle].set_translation_wrt_parent(piece.offset);
        }
        self.current.colliders.insert(key, handle);
        handle
    }

    fn joint(&mut self, Constraint { id, bodies, mut joint }: Constraint) {
        let [a, b] = bodies.each_ref().map(|body| self.body(body));
        let handle = self.stale.joints.remove(&id).unwrap_or_else(|| self.rapier.insert_impulse_joint(a, b, joint));
        if let Some(copy) = self.rapier.impulse_joints.get_mut(handle, false) {
            joint.motors.iter_mut().zip(copy.data.motors).for_each(|(new, old)| new.impulse = old.impulse);
            joint.limits.iter_mut().zip(copy.data.limits).for_each(|(new, old)| new.impulse = old.impulse);
            copy.data = joint;
        }
        self.current.joints.insert(id, handle);
    }
}

/// The order of removals decides rapier's handles, and so its order of solving.
fn in_order<K: Ord, V>(map: FxHashMap<K, V>) -> impl Iterator<Item = V> {
    BTreeMap::from_iter(map).into_values()
}

/// Gives rapier's contacts the engine's friction and bounce.
struct Surfaces<'a> {
    by_pair: FxHashMap<[ColliderHandle; 2], &'a Impact>,
    step: f64,
}

impl Surfaces<'_> {
    /// Also says whether rapier has the two in the other order.
    fn find(&self, first: ColliderHandle, second: ColliderHandle) -> Option<(&Impact, bool)> {
        let found = |pair, is_swapped| self.by_pair.get(&pair).map(|&impact| (impact, is_swapped));
        found([first, second], false).or_else(|| found([second, first], true))
    }
}

impl PhysicsHooks for Surfaces<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        self.find(pair.collider1, pair.collider2).map(|_| SolverFlags::default())
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let Some((Impact { surface, approach: [a, b] }, is_swapped)) = self.find(pair.collider1, pair.collider2) else {
            return;
        };
        let Some(manifold) = pair.rigid_mut() else { return };
        let (first, second, sliding) = if is_swapped { (b, a, surface.velocity) } else { (a, b, -surface.velocity) };
        (*manifold.friction, *manifold.restitution) = (surface.friction, 0.0);
        manifold.solver_contacts.retain(|point| point.dist < 2.0 * MARGIN);
        for point in manifold.solver_contacts.iter_mut() {
            let normal = *manifold.normal;
            let parting = (second.velocity_at(point.anchor2) - first.velocity_at(point.anchor1)).dot(normal);
            // Rapier pushes both bodies at one point, so it is put nearer to the surface of the one that turns more.
            let weight = second.inverse_moment / (first.inverse_moment + second.inverse_moment);
            let middle = point.anchor1.lerp(point.anchor2, if weight.is_finite() { weight } else { 0.5 });
            // Rapier's own restitution acts only on a new contact, and after friction.
            point.dist = parting * surface.restitution * self.step;
            (point.anchor1, point.anchor2) = (middle - normal * point.dist / 2.0, middle + normal * point.dist / 2.0);
            point.tangent_velocity = sliding;
        }
    }
}
