//! The joints, and what each asks of the solver in a step.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use batchlab_base::error::{Error, Result};
use batchlab_scene::{Class, Object};
use rapier2d_f64::dynamics::{GenericJoint, JointAxesMask, JointAxis, SpringCoefficients};

use crate::body::Body;
use crate::motion::{Motion, Pose, Vector, correction};
use crate::next_id;
use crate::shape::INFINITE;
use crate::space::Space;

pub static JOINT: Class = Class::namespace("cc.PhysicsJoint");
pub static FIXED: Class = Class::new("cc.PhysicsJointFixed", &JOINT);
pub static PIN: Class = Class::new("cc.PhysicsJointPin", &JOINT);
pub static LIMIT: Class = Class::new("cc.PhysicsJointLimit", &JOINT);
pub static DISTANCE: Class = Class::new("cc.PhysicsJointDistance", &JOINT);
pub static SPRING: Class = Class::new("cc.PhysicsJointSpring", &JOINT);
pub static GROOVE: Class = Class::new("cc.PhysicsJointGroove", &JOINT);
pub static ROTARY_SPRING: Class = Class::new("cc.PhysicsJointRotarySpring", &JOINT);
pub static ROTARY_LIMIT: Class = Class::new("cc.PhysicsJointRotaryLimit", &JOINT);
pub static RATCHET: Class = Class::new("cc.PhysicsJointRatchet", &JOINT);
pub static GEAR: Class = Class::new("cc.PhysicsJointGear", &JOINT);
pub static MOTOR: Class = Class::new("cc.PhysicsJointMotor", &JOINT);

/// The share of its error that a joint corrects in a frame.
const CORRECTION: f64 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Fixed,
    Pin,
    Limit,
    Distance,
    Spring,
    Groove,
    RotarySpring,
    RotaryLimit,
    Ratchet,
    Gear,
    Motor,
}

/// The settings of every kind. Each reads only its own.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// Each in its body's space. A groove starts at the first.
    pub anchors: [Vector; 2],
    pub groove_end: Vector,
    /// A point of the world that becomes both anchors when the joint starts.
    pub pivot: Option<Vector>,
    /// The length or angle that it keeps to. Unless a script sets it, it is measured when the joint starts.
    pub rest: Option<f64>,
    pub min: f64,
    pub max: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub phase: f64,
    /// A gear's ratio, or the angle of a ratchet's tooth.
    pub ratio: f64,
    pub rate: f64,
}

pub struct Joint {
    pub id: u64,
    pub kind: Kind,
    bodies: [Weak<Body>; 2],
    pub state: RefCell<JointState>,
}

pub struct JointState {
    pub settings: Settings,
    pub max_force: f32,
    pub bodies_collide: bool,
    /// As in the engine, it starts false, and the joint works all the same.
    pub is_enabled: bool,
    pub has_started: bool,
    pub tag: i32,
    pub space: Weak<Space>,
}

impl Joint {
    pub fn new(kind: Kind, a: &Rc<Body>, b: &Rc<Body>, settings: Settings) -> Result<Rc<Self>> {
        if a.id == b.id {
            return Err(Error::engine_asserts("a joint needs two different bodies"));
        }
        let state = RefCell::new(JointState {
            settings,
            max_force: INFINITE,
            bodies_collide: true,
            is_enabled: false,
            has_started: false,
            tag: 0,
            space: Weak::new(),
        });
        let joint = Rc::new(Self { id: next_id(), kind, bodies: [a, b].map(Rc::downgrade), state });
        [a, b].into_iter().for_each(|body| _ = body.edit().joints.insert(joint.id, joint.clone()));
        Ok(joint)
    }

    pub fn body(&self, which: usize) -> Option<Rc<Body>> {
        self.bodies[which].upgrade()
    }

    pub fn bodies(&self) -> Option<[Rc<Body>; 2]> {
        Some([self.body(0)?, self.body(1)?])
    }

    pub fn settings(&self) -> Settings {
        self.state.borrow().settings
    }

    pub fn keeps_from_colliding(&self, body: &Rc<Body>) -> bool {
        let state = self.state.borrow();
        state.has_started && !state.bodies_collide && self.bodies.iter().any(|own| own.as_ptr() == Rc::as_ptr(body))
    }

    /// Measures the bodies, which the first step after it was added has put at their nodes.
    pub fn start(&self, bodies: &[Rc<Body>; 2]) {
        let ([a, b], mut state) = (bodies.each_ref().map(|body| body.motion()), self.state.borrow_mut());
        state.has_started = true;
        state.bodies_collide &= self.kind != Kind::Fixed;
        let settings = &mut state.settings;
        if let Some(pivot) = settings.pivot.take() {
            settings.anchors = [a.to_local(pivot), b.to_local(pivot)];
        }
        let [first, second] = settings.anchors;
        settings.rest.get_or_insert_with(|| match self.kind {
            Kind::Spring => crossed_distance(a, b, settings.anchors),
            // The engine takes these degrees for radians.
            Kind::RotarySpring => (bodies[1].edit().rotation() - bodies[0].edit().rotation()).into(),
            Kind::Ratchet => b.angle - a.angle,
            _ => a.to_world(first).distance(b.to_world(second)),
        });
    }

    /// A spring's pull, which acts before gravity does.
    pub fn pull(&self, [a, b]: &mut [Motion; 2], step: f64) {
        let Settings { anchors, rest, stiffness, .. } = self.settings();
        let rest = rest.unwrap_or_default();
        match self.kind {
            Kind::Spring => {
                let line = Line::between(a, b, anchors);
                line.push(a, b, (rest - line.length) * stiffness * step);
            }
            Kind::RotarySpring => twist(a, b, (a.angle - b.angle - rest) * stiffness * step, 1.0),
            _ => {}
        }
    }

    /// What rapier has no joint for: a spring's damping, and gears that turn at different speeds.
    pub fn resist(&self, [a, b]: &mut [Motion; 2], step: f64) {
        let Settings { anchors, damping, phase, ratio, .. } = self.settings();
        let per = |amount: f64, inverse_mass: f64| if inverse_mass == 0.0 { 0.0 } else { amount / inverse_mass };
        let damped =
            |speed: f64, inverse_mass: f64| per(speed * (-damping * step * inverse_mass).exp_m1(), inverse_mass);
        match self.kind {
            Kind::Spring => {
                let line @ Line { ends, direction, .. } = Line::between(a, b, anchors);
                let speed = (b.velocity_at(ends[1]) - a.velocity_at(ends[0])).dot(direction);
                let inverse_mass = a.inverse_mass_at(ends[0], direction) + b.inverse_mass_at(ends[1], direction);
                line.push(a, b, damped(speed, inverse_mass));
            }
            Kind::RotarySpring => twist(a, b, damped(b.spin - a.spin, a.inverse_moment + b.inverse_moment), 1.0),
            Kind::Gear if ratio != 1.0 && ratio != 0.0 => {
                let wanted = correcting_speed(b.angle * ratio - a.angle - phase, step);
                let inverse_moment = a.inverse_moment / ratio + b.inverse_moment * ratio;
                let most = self.max_force() * step;
                twist(a, b, per(wanted - (b.spin * ratio - a.spin), inverse_moment).clamp(-most, most), ratio);
            }
            _ => {}
        }
    }

    /// The joint in rapier's terms, for where the bodies are now.
    pub fn constraint(&self, [a, b]: &[Motion; 2], step: f64) -> Option<GenericJoint> {
        let Settings { anchors, groove_end, rest, min, max, phase, ratio, rate, .. } = self.settings();
        let (line, turned, rest) = (Line::between(a, b, anchors), b.angle - a.angle, rest.unwrap_or_default());
        let is_limited = self.max_force() < INFINITE.into();
        // Both frames point along the line between the anchors, so their X is its length and their angle is zero.
        let heading = line.direction.to_angle();
        let mut joint = GenericJoint {
            local_frame1: Pose::new(anchors[0], heading - a.angle),
            local_frame2: Pose::new(anchors[1], heading - b.angle),
            softness: softness(step),
            ..GenericJoint::default()
        };
        let mut drive = |axis, speed| {
            joint.set_motor_velocity(axis, speed, 0.0).set_motor_max_force(axis, self.max_force());
        };
        match self.kind {
            Kind::Fixed | Kind::Pin if is_limited => {
                drive(JointAxis::LinX, correcting_speed(line.length, step));
                drive(JointAxis::LinY, 0.0);
                if self.kind == Kind::Fixed {
                    drive(JointAxis::AngX, correcting_speed(turned, step));
                }
            }
            Kind::Fixed | Kind::Pin => {
                [joint.local_frame1, joint.local_frame2] = anchors.map(|anchor| Pose::new(anchor, 0.0));
                joint.lock_axes(if self.kind == Kind::Pin { JointAxesMask::LIN_AXES } else { JointAxesMask::all() });
            }
            Kind::Distance => drive(JointAxis::LinX, correcting_speed(line.length - rest, step)),
            Kind::Limit => _ = joint.set_limits(JointAxis::LinX, [min, max]),
            Kind::Groove => {
                let groove = groove_end - anchors[0];
                joint.local_frame1 = Pose::new(anchors[0], groove.to_angle());
                joint.lock_axes(JointAxesMask::LIN_Y).set_limits(JointAxis::LinX, [0.0, groove.length()]);
            }
            Kind::RotaryLimit => stop(&mut joint, turned - turned.max(min).min(max))?,
            Kind::Ratchet if (rest - turned) * ratio > 0.0 => stop(&mut joint, turned - rest)?,
            Kind::Ratchet => {
                self.state.borrow_mut().settings.rest = Some(((turned - phase) / ratio).floor() * ratio + phase);
                return None;
            }
            Kind::Gear if ratio == 1.0 => drive(JointAxis::AngX, correcting_speed(turned - phase, step)),
            Kind::Motor => drive(JointAxis::AngX, -rate),
            Kind::Gear | Kind::Spring | Kind::RotarySpring => return None,
        }
        Some(joint)
    }

    fn max_force(&self) -> f64 {
        self.state.borrow().max_force.max(0.0).into()
    }
}

/// The engine measures a limit's and a spring's length with each anchor on the other's body.
pub fn crossed_distance(a: Motion, b: Motion, [first, second]: [Vector; 2]) -> f64 {
    b.to_world(first).distance(a.to_world(second))
}

fn correcting_speed(error: f64, step: f64) -> f64 {
    -error * correction(CORRECTION, step) / step
}

/// A spring so stiff and so damped that it is rigid, and corrects the engine's share of an error.
fn softness(step: f64) -> SpringCoefficients<f64> {
    const DAMPING: f64 = 1e6;
    let share = correction(CORRECTION, step).min(0.999);
    SpringCoefficients::new(DAMPING * share / (std::f64::consts::PI * step * (1.0 - share)), DAMPING)
}

/// Stops the bodies from turning further past a limit. Rapier's angles wrap, so the limit is put where they are now.
fn stop(joint: &mut GenericJoint, excess: f64) -> Option<()> {
    let limit = -excess.clamp(-3.0, 3.0);
    let other = limit - 0.1 * excess.signum();
    (excess != 0.0).then(|| _ = joint.set_limits(JointAxis::AngX, [limit.min(other), limit.max(other)]))
}

fn twist(a: &mut Motion, b: &mut Motion, impulse: f64, ratio: f64) {
    a.spin -= impulse * a.inverse_moment / ratio;
    b.spin += impulse * b.inverse_moment;
}

/// From one anchor to the other, in the world.
#[derive(Clone, Copy)]
struct Line {
    ends: [Vector; 2],
    direction: Vector,
    length: f64,
}

impl Line {
    fn between(a: &Motion, b: &Motion, anchors: [Vector; 2]) -> Self {
        let ends @ [from, to] = [a.to_world(anchors[0]), b.to_world(anchors[1])];
        Self { ends, direction: (to - from).normalize_or_zero(), length: from.distance(to) }
    }

    fn push(self, a: &mut Motion, b: &mut Motion, impulse: f64) {
        a.apply_impulse(-self.direction * impulse, self.ends[0]);
        b.apply_impulse(self.direction * impulse, self.ends[1]);
    }
}

impl Object for Joint {
    fn class(&self) -> &'static Class {
        match self.kind {
            Kind::Fixed => &FIXED,
            Kind::Pin => &PIN,
            Kind::Limit => &LIMIT,
            Kind::Distance => &DISTANCE,
            Kind::Spring => &SPRING,
            Kind::Groove => &GROOVE,
            Kind::RotarySpring => &ROTARY_SPRING,
            Kind::RotaryLimit => &ROTARY_LIMIT,
            Kind::Ratchet => &RATCHET,
            Kind::Gear => &GEAR,
            Kind::Motor => &MOTOR,
        }
    }
}
