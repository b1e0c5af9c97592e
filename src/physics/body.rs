//! A rigid body: the component that moves a node.

use std::cell::{Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_scene::components::{COMPONENT, Component};
use batchlab_scene::{Class, NodeId, Object, World};

use crate::frame::{NodeLink, react};
use crate::joint::Joint;
use crate::motion::{Motion, Vector, narrow, wide};
use crate::next_id;
use crate::shape::{INFINITE, Shape};
use crate::space::Space;

pub static BODY: Class = Class::new("cc.PhysicsBody", &COMPONENT);

/// The name of the component.
pub const NAME: &str = "PhysicsBody";

/// A mass or a moment: the sum of the shapes', or a default while that is not above zero.
#[derive(Clone, Copy)]
pub struct Total {
    sum: Option<f32>,
    default: f32,
    /// A script has set it, so scaling leaves it alone.
    is_fixed: bool,
}

impl Total {
    pub fn value(self) -> f32 {
        self.sum.unwrap_or(self.default)
    }

    fn add(&mut self, part: f32) {
        if part != -INFINITE {
            self.sum = Some((self.sum.unwrap_or_default() + part).clamp(0.0, INFINITE)).filter(|&sum| sum > 0.0);
        }
    }

    fn inverse(self) -> f64 {
        if self.value() > 0.0 { f64::from(self.value().min(INFINITE)).recip() } else { 0.0 }
    }
}

pub struct Body {
    pub id: u64,
    pub component: Component,
    state: RefCell<BodyState>,
}

pub struct BodyState {
    pub motion: Motion,
    /// The velocity and spin that move it out of an overlap in the next step. They give it no momentum.
    pub push: (Vector, f64),
    /// Where the last step left it, and how far that was from the step before.
    last_position: Option<Vector>,
    pub travel: f64,
    pub force: Vector,
    pub torque: f64,
    pub mass: Total,
    pub moment: Total,
    pub is_dynamic: bool,
    pub rotates: bool,
    pub falls: bool,
    /// The engine wakes every body before each step, so this is only ever read back.
    pub is_resting: bool,
    pub speed_limit: f32,
    pub spin_limit: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub position_offset: Vec2,
    pub rotation_offset: f32,
    /// The rotation in degrees that was last set or read, and the angle that it stood for.
    last_rotation: (f32, f64),
    scale: Vec2,
    pub link: NodeLink,
    pub tag: i32,
    pub shapes: Vec<Rc<Shape>>,
    pub joints: BTreeMap<u64, Rc<Joint>>,
    /// Its world, and its place among that world's bodies.
    pub membership: Option<(Weak<Space>, u64)>,
}

impl Body {
    pub fn new(mass: Option<f32>, moment: Option<f32>) -> Rc<Self> {
        let mut state = BodyState {
            motion: Motion::default(),
            push: Default::default(),
            last_position: None,
            travel: 0.0,
            force: Vector::ZERO,
            torque: 0.0,
            mass: Total { sum: mass, default: 1.0, is_fixed: false },
            moment: Total { sum: moment, default: 200.0, is_fixed: false },
            is_dynamic: true,
            rotates: true,
            falls: true,
            is_resting: false,
            speed_limit: INFINITE,
            spin_limit: INFINITE,
            linear_damping: 0.0,
            angular_damping: 0.0,
            position_offset: Vec2::ZERO,
            rotation_offset: 0.0,
            last_rotation: (0.0, 0.0),
            scale: Vec2::ONE,
            link: NodeLink::default(),
            tag: 0,
            shapes: Vec::new(),
            joints: BTreeMap::new(),
            membership: None,
        };
        state.update_inertia();
        Rc::new(Self { id: next_id(), component: Component::reacting(NAME, react), state: RefCell::new(state) })
    }

    pub fn get(&self) -> Ref<'_, BodyState> {
        self.state.borrow()
    }

    pub fn edit(&self) -> RefMut<'_, BodyState> {
        self.state.borrow_mut()
    }

    pub fn motion(&self) -> Motion {
        self.get().motion
    }

    pub fn space(&self) -> Option<Rc<Space>> {
        self.get().membership.as_ref()?.0.upgrade()
    }

    pub fn node(&self, world: &World) -> Option<NodeId> {
        self.component.owner(world)
    }

    pub fn add_shape(self: &Rc<Self>, world: &mut World, shape: &Rc<Shape>, weighs: bool) -> Result {
        match shape.body() {
            Some(owner) if owner.id == self.id => return Ok(()),
            Some(owner) => owner.remove_shape(world, shape, true)?,
            None => {}
        }
        shape.state.borrow_mut().body = Rc::downgrade(self);
        self.edit().shapes.push(shape.clone());
        if weighs {
            self.edit().weigh(shape, 1.0);
        }
        self.space().inspect(|space| space.add_shape(self, shape));
        Ok(())
    }

    pub fn remove_shape(&self, world: &mut World, shape: &Rc<Shape>, weighs: bool) -> Result {
        let Some(place) = self.get().shapes.iter().position(|own| own.id == shape.id) else { return Ok(()) };
        self.edit().shapes.remove(place);
        if weighs {
            self.edit().weigh(shape, -1.0);
        }
        let removed = self.space().map_or(Ok(()), |space| space.remove_shape(world, shape));
        shape.state.borrow_mut().body = Weak::new();
        removed
    }
}

impl BodyState {
    pub fn add_mass(&mut self, mass: f32) {
        self.mass.add(mass);
        self.update_inertia();
    }

    pub fn add_moment(&mut self, moment: f32) {
        self.moment.add(moment);
        self.update_inertia();
    }

    pub fn set_mass(&mut self, mass: f32) {
        if mass > 0.0 {
            (self.mass.sum, self.mass.is_fixed) = (Some(mass), true);
            self.update_inertia();
        }
    }

    pub fn set_moment(&mut self, moment: f32) {
        (self.moment.sum, self.moment.is_fixed) = (Some(moment), true);
        self.update_inertia();
    }

    pub fn set_rotates(&mut self, rotates: bool) {
        self.rotates = rotates;
        self.update_inertia();
    }

    /// A body that stops being dynamic loses its velocity, but keeps any that it is given later.
    pub fn set_dynamic(&mut self, is_dynamic: bool) {
        if std::mem::replace(&mut self.is_dynamic, is_dynamic) && !is_dynamic {
            (self.motion.velocity, self.motion.spin) = (Vector::ZERO, 0.0);
        }
        self.update_inertia();
    }

    pub fn position(&self) -> Vec2 {
        narrow(self.motion.position - wide(self.position_offset))
    }

    pub fn set_position(&mut self, position: Vec2) {
        self.motion.position = wide(position + self.position_offset);
    }

    pub fn set_position_offset(&mut self, offset: Vec2) {
        let position = self.position();
        self.position_offset = offset;
        self.set_position(position);
    }

    /// In degrees clockwise, as a node's is.
    pub fn rotation(&mut self) -> f32 {
        let angle = self.motion.angle;
        if angle != self.last_rotation.1 {
            self.last_rotation = ((-angle.to_degrees() - f64::from(self.rotation_offset)) as f32, angle);
        }
        self.last_rotation.0
    }

    /// Does nothing if the node has not been turned, so that the angle keeps its precision.
    pub fn follow_rotation(&mut self, degrees: f32) {
        if degrees != self.last_rotation.0 {
            self.set_rotation(degrees);
        }
    }

    pub fn set_rotation_offset(&mut self, degrees: f32) {
        if (self.rotation_offset - degrees).abs() > 0.5 {
            let rotation = self.rotation();
            self.rotation_offset = degrees;
            self.set_rotation(rotation);
        }
    }

    /// Resizes the shapes, and with them a mass and a moment that no script has set.
    pub fn follow_scale(&mut self, scale: Vec2) {
        if std::mem::replace(&mut self.scale, scale) == scale {
            return;
        }
        let before = (self.mass, self.moment);
        for shape in self.shapes.clone() {
            self.weigh(&shape, -1.0);
            shape.set_scale(wide(scale));
            self.weigh(&shape, 1.0);
        }
        let kept = |old: Total, new| if old.is_fixed { old } else { new };
        (self.mass, self.moment) = (kept(before.0, self.mass), kept(before.1, self.moment));
        self.update_inertia();
    }

    /// Both are in the body's own space, so they turn with it.
    pub fn apply_force(&mut self, force: Vector, point: Vector) {
        if self.is_dynamic {
            self.force += self.motion.turn(force);
            self.torque += point.perp_dot(force);
        }
    }

    pub fn apply_impulse(&mut self, impulse: Vector, point: Vector) {
        self.motion.apply_impulse(self.motion.turn(impulse), self.motion.to_world(point));
    }

    pub fn advance(&mut self, step: f64) {
        let (velocity, spin) = std::mem::take(&mut self.push);
        self.motion.position += (self.motion.velocity + velocity) * step;
        self.motion.angle += (self.motion.spin + spin) * step;
        let position = self.motion.position;
        self.travel = self.last_position.replace(position).map_or(0.0, |last| last.distance(position));
        self.is_resting = false;
    }

    /// Applies gravity and this step's forces, within the limits.
    pub fn accelerate(&mut self, gravity: Vector, step: f64) {
        if !self.is_dynamic {
            return;
        }
        let (motion, spin_limit) = (&mut self.motion, f64::from(self.spin_limit));
        let gravity = if self.falls { gravity } else { Vector::ZERO };
        let velocity = motion.velocity + (gravity + std::mem::take(&mut self.force) * motion.inverse_mass) * step;
        let spin = motion.spin + std::mem::take(&mut self.torque) * motion.inverse_moment * step;
        motion.velocity = velocity.clamp_length_max(f64::from(self.speed_limit).max(0.0));
        motion.spin = spin.max(-spin_limit).min(spin_limit);
    }

    /// The engine does this twice a frame: in the node's update, and after the step.
    pub fn damp(&mut self, step: f32) {
        if self.is_dynamic {
            let kept = |damping: f32| f64::from((1.0 - step * damping).clamp(0.0, 1.0));
            self.motion.velocity *= kept(self.linear_damping);
            self.motion.spin *= kept(self.angular_damping);
        }
    }

    fn set_rotation(&mut self, degrees: f32) {
        self.motion.angle = -f64::from(degrees + self.rotation_offset).to_radians();
        self.last_rotation = (degrees, self.motion.angle);
    }

    fn weigh(&mut self, shape: &Shape, sign: f32) {
        let shape = shape.state.borrow();
        self.add_mass(sign * shape.mass);
        self.add_moment(sign * shape.moment);
    }

    fn update_inertia(&mut self) {
        self.motion.inverse_mass = if self.is_dynamic { self.mass.inverse() } else { 0.0 };
        self.motion.inverse_moment = if self.is_dynamic && self.rotates { self.moment.inverse() } else { 0.0 };
    }
}

impl Object for Body {
    fn class(&self) -> &'static Class {
        &BODY
    }

    fn component(&self) -> Option<&Component> {
        Some(&self.component)
    }
}
