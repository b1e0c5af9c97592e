//! A scene's physics world: its settings, and the coming and going of bodies and joints.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

use batchlab_base::error::Result;
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_scene::{Callback, Class, NodeId, Object, World};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::colliders::{Colliders, Key};
use crate::contact::{Contact, Phase};
use crate::joint::Joint;
use crate::next_id;
use crate::shape::Shape;
use crate::solver::Solver;

pub static SPACE: Class = Class::namespace("cc.PhysicsWorld");

pub struct Space {
    pub scene: NodeId,
    /// Set while listeners or queries run. Bodies then stay in the simulation until it is next brought up to date.
    pub is_locked: Cell<bool>,
    state: RefCell<SpaceState>,
}

#[derive(Default)]
pub struct SpaceState {
    pub gravity: Vec2,
    pub speed: f32,
    /// How many frames make one update, and how many steps it has.
    pub update_rate: i32,
    pub substeps: i32,
    /// Steps in a second. Above zero, it takes the place of those two.
    pub fixed_rate: i32,
    pub steps_itself: bool,
    /// The frames and the time that have not been simulated yet.
    pub frames_due: i32,
    pub time_due: f32,
    pub before_update: Option<Callback>,
    pub after_update: Option<Callback>,
    pub debug_mask: i32,
    pub debug_node: Option<NodeId>,

    /// What scripts see, in the order of joining.
    pub members: BTreeMap<u64, Rc<Body>>,
    pub joints: BTreeMap<u64, Rc<Joint>>,
    /// By id: those that take part in steps, and those that are to start or stop doing so.
    pub simulated: BTreeMap<u64, Rc<Body>>,
    pending: BTreeMap<u64, Rc<Body>>,
    pub colliders: Colliders,
    /// By their keys, the lower first.
    pub contacts: FxHashMap<[Key; 2], Rc<Contact>>,
    /// Those keys in both orders, so that a shape's are next to each other.
    pub partners: BTreeSet<[Key; 2]>,
    /// The contacts that the last step solved.
    pub solved: Vec<Rc<Contact>>,
    pub solver: Solver,
}

impl Space {
    pub fn new(scene: NodeId) -> Rc<Self> {
        let state = SpaceState {
            gravity: vec2(0.0, -98.0),
            speed: 1.0,
            update_rate: 1,
            substeps: 1,
            steps_itself: true,
            ..SpaceState::default()
        };
        Rc::new(Self { scene, is_locked: Cell::new(false), state: RefCell::new(state) })
    }

    pub fn of(world: &World, scene: NodeId) -> Option<Rc<Self>> {
        world.tree[scene].part().cloned()
    }

    pub fn get(&self) -> Ref<'_, SpaceState> {
        self.state.borrow()
    }

    pub fn edit(&self) -> RefMut<'_, SpaceState> {
        self.state.borrow_mut()
    }

    pub fn bodies(&self) -> Vec<Rc<Body>> {
        self.get().members.values().cloned().collect()
    }

    pub fn has(&self, body: &Body) -> bool {
        body.get().membership.as_ref().is_some_and(|(space, _)| std::ptr::eq(space.as_ptr(), self))
    }

    pub fn locked<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_locked = self.is_locked.replace(true);
        let result = work();
        self.is_locked.set(was_locked);
        result
    }

    pub fn add_body(self: &Rc<Self>, world: &mut World, body: &Rc<Body>) -> Result {
        if self.has(body) {
            return Ok(());
        }
        body.space().map_or(Ok(()), |other| other.remove_body(world, body))?;
        let place = next_id();
        body.edit().membership = Some((Rc::downgrade(self), place));
        self.edit().members.insert(place, body.clone());
        self.reconsider(world, body)
    }

    /// Its joints go with it.
    pub fn remove_body(&self, world: &mut World, body: &Rc<Body>) -> Result {
        if !self.has(body) {
            return Ok(());
        }
        let joints = std::mem::take(&mut body.edit().joints);
        joints.values().for_each(|joint| self.remove_joint(joint));
        let membership = body.edit().membership.take();
        membership.inspect(|(_, place)| _ = self.edit().members.remove(place));
        self.reconsider(world, body)
    }

    /// For a body that has joined, left, or been enabled or disabled. Only leaving can take effect at once.
    pub fn reconsider(&self, world: &mut World, body: &Rc<Body>) -> Result {
        if self.is_locked.get() || self.wants(body) {
            self.edit().pending.insert(body.id, body.clone());
            return Ok(());
        }
        self.edit().pending.remove(&body.id);
        self.withdraw(world, body)
    }

    pub fn update_bodies(&self, world: &mut World) -> Result {
        if self.is_locked.get() {
            return Ok(());
        }
        let pending = std::mem::take(&mut self.edit().pending);
        for body in pending.values() {
            if !self.wants(body) {
                self.withdraw(world, body)?;
            } else if self.edit().simulated.insert(body.id, body.clone()).is_none() {
                body.get().shapes.iter().for_each(|shape| self.add_shape(body, shape));
            }
        }
        Ok(())
    }

    pub fn add_shape(&self, body: &Rc<Body>, shape: &Rc<Shape>) {
        let mut state = self.edit();
        if state.simulated.contains_key(&body.id) {
            state.colliders.insert(shape, body);
        }
    }

    /// Listeners hear its contacts end.
    pub fn remove_shape(&self, world: &mut World, shape: &Shape) -> Result {
        self.edit().colliders.remove(shape);
        let own = [(shape.id, 0), (0, 0)]..[(shape.id + 1, 0), (0, 0)];
        let contacts: Vec<_> = self.get().partners.range(own).copied().collect();
        self.locked(|| contacts.into_iter().try_for_each(|keys| self.separate(world, keys)))
    }

    pub fn separate(&self, world: &mut World, [a, b]: [Key; 2]) -> Result {
        [[a, b], [b, a]].iter().for_each(|keys| _ = self.edit().partners.remove(keys));
        let contact = self.edit().contacts.remove(&[a.min(b), a.max(b)]);
        contact.map_or(Ok(()), |contact| contact.announce(world, Phase::Separate).map(drop))
    }

    pub fn add_joint(self: &Rc<Self>, joint: &Rc<Joint>) {
        joint.state.borrow_mut().space = Rc::downgrade(self);
        self.edit().joints.insert(joint.id, joint.clone());
    }

    pub fn remove_joint(&self, joint: &Joint) {
        if self.edit().joints.remove(&joint.id).is_some() {
            joint.state.borrow_mut().space = Weak::new();
            [0, 1].into_iter().filter_map(|which| joint.body(which)).for_each(|body| {
                body.edit().joints.remove(&joint.id);
            });
        }
    }

    fn wants(&self, body: &Body) -> bool {
        self.has(body) && body.component.enabled.get()
    }

    fn withdraw(&self, world: &mut World, body: &Body) -> Result {
        self.edit().simulated.remove(&body.id);
        let shapes = body.get().shapes.clone();
        shapes.iter().try_for_each(|shape| self.remove_shape(world, shape))
    }
}

impl Object for Space {
    fn class(&self) -> &'static Class {
        &SPACE
    }
}
