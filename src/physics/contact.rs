//! Two shapes from the step in which they meet until they part.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::events::{EVENT_CUSTOM, Event, Handler, Payload, Topic};
use batchlab_scene::{Class, Object, Value, World};

use crate::colliders::{Collider, Manifold, Touch};
use crate::motion::Vector;

pub static CONTACT: Class = Class::new("cc.PhysicsContact", &EVENT_CUSTOM);

pub const EVENT_NAME: &str = "PhysicsContactEvent";

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Begin,
    PreSolve,
    PostSolve,
    Separate,
}

/// How the two surfaces treat each other. A listener may change it for one step.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    pub restitution: f64,
    pub friction: f64,
    /// Of B's surface past A's, as on a conveyor.
    pub velocity: Vector,
}

pub struct Contact {
    /// As they were when they met.
    pub colliders: [Rc<Collider>; 2],
    /// Only a contact that listeners hear of has one.
    pub event: Option<Rc<Event>>,
    pub phase: Cell<Phase>,
    /// What the last listener to hear of it answered.
    pub is_accepted: Cell<bool>,
    /// The shapes pass through each other until they have parted.
    pub is_ignored: Cell<bool>,
    pub surface: Cell<Surface>,
    pub manifold: RefCell<Manifold>,
    /// The manifold that a listener was last shown, and the one before.
    pub shown: RefCell<[Option<Manifold>; 2]>,
}

impl Contact {
    /// Masks and joints are looked at only now, so changing them does not affect shapes that already touch.
    pub fn new(colliders: &[Rc<Collider>; 2]) -> Rc<Self> {
        let [a, b] = colliders;
        let is_joined = a.body.get().joints.values().any(|joint| joint.keeps_from_colliding(&b.body));
        let (first, second) = (a.shape.filter(), b.shape.filter());
        Rc::new(Self {
            colliders: colliders.clone(),
            event: (!is_joined && first.is_reported(second)).then(|| Event::new(Payload::Custom(EVENT_NAME.into()))),
            phase: Cell::new(Phase::Begin),
            is_accepted: Cell::new(true),
            is_ignored: Cell::new(is_joined || !first.collides(second)),
            surface: Cell::default(),
            manifold: RefCell::default(),
            shown: RefCell::default(),
        })
    }

    /// Takes this step's touch, and says whether the shapes are to stop each other.
    pub fn renew(self: &Rc<Self>, world: &mut World, touch: &Touch, is_new: bool) -> Result<bool> {
        let [a, b] = touch.colliders.each_ref().map(|collider| collider.shape.state.borrow().material);
        let product = |a: f32, b: f32| f64::from(a.max(0.0)) * f64::from(b.max(0.0));
        self.surface.set(Surface {
            restitution: product(a.restitution, b.restitution),
            friction: product(a.friction, b.friction),
            velocity: Vector::ZERO,
        });
        self.manifold.borrow_mut().clone_from(&touch.manifold);
        if is_new && !self.announce(world, Phase::Begin)? {
            self.is_ignored.set(true);
        }
        Ok(!self.is_ignored.get()
            && self.announce(world, Phase::PreSolve)?
            && !self.is_ignored.get()
            && !touch.colliders.iter().any(|collider| collider.shape.state.borrow().is_sensor)
            && touch.colliders.iter().any(|collider| collider.body.get().is_dynamic))
    }

    /// Tells the listeners, and gives their answer.
    pub fn announce(self: &Rc<Self>, world: &mut World, phase: Phase) -> Result<bool> {
        let Some(event) = &self.event else { return Ok(true) };
        self.phase.set(phase);
        world.broadcast(&Topic::Custom(EVENT_NAME.into()), event, Handler::Only, &[Value::Object(self.clone())])?;
        Ok(self.is_accepted.replace(true))
    }

    pub fn show_manifold(&self) {
        let shown = &mut *self.shown.borrow_mut();
        shown[1] = shown[0].replace(self.manifold.borrow().clone());
    }
}

impl Object for Contact {
    fn class(&self) -> &'static Class {
        &CONTACT
    }
}
