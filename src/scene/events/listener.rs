//! A set of handlers for one topic.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;

use super::{MouseAction, Phase};
use crate::{Callback, Class, NodeId, Object, REF, Tree, Value, World};

pub static LISTENER: Class = Class::new("cc.EventListener", &REF);
pub static LISTENER_TOUCH: Class = Class::new("cc.EventListenerTouchOneByOne", &LISTENER);
pub static LISTENER_TOUCHES: Class = Class::new("cc.EventListenerTouchAllAtOnce", &LISTENER);
pub static LISTENER_MOUSE: Class = Class::new("cc.EventListenerMouse", &LISTENER);
pub static LISTENER_KEYBOARD: Class = Class::new("cc.EventListenerKeyboard", &LISTENER);
pub static LISTENER_CUSTOM: Class = Class::new("cc.EventListenerCustom", &LISTENER);
pub static LISTENER_ACCELERATION: Class = Class::new("cc.EventListenerAcceleration", &LISTENER);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// Touches one by one: a listener claims a touch as it begins, and then hears the rest of it.
    Touch,
    /// All touches that nobody swallowed.
    Touches,
    Mouse,
    Keyboard,
    /// Typed characters, for text fields.
    Text,
    Custom(Rc<str>),
    /// There is no accelerometer, so this never fires.
    Acceleration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handler {
    Touch(Phase),
    Mouse(MouseAction),
    Key {
        pressed: bool,
    },
    /// The one handler of the remaining topics.
    Only,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Below zero it comes before all nodes, and above zero after them.
    Fixed(i32),
    /// What is drawn later hears first.
    Node(NodeId),
}

pub struct Listener {
    pub topic: Topic,
    pub enabled: Cell<bool>,
    /// Whether a touch that it claims is kept from the listeners behind it.
    pub swallows: Cell<bool>,
    /// The class and the state of a kind that the core does not know.
    pub subclass: OnceCell<(&'static Class, Rc<dyn Any>)>,
    handlers: RefCell<Vec<(Handler, Callback)>>,
    /// Its priority and its serial number, while it is registered.
    pub(super) registration: Cell<Option<(Priority, u64)>>,
    pub(super) paused: Cell<bool>,
    pub(super) claims_touch: Cell<bool>,
}

impl Listener {
    pub fn new(topic: Topic) -> Rc<Self> {
        Rc::new(Self {
            topic,
            enabled: Cell::new(true),
            swallows: Cell::new(false),
            subclass: OnceCell::new(),
            handlers: RefCell::default(),
            registration: Cell::new(None),
            paused: Cell::new(false),
            claims_touch: Cell::new(false),
        })
    }

    pub fn on(self: Rc<Self>, handler: Handler, callback: Callback) -> Rc<Self> {
        self.handlers.borrow_mut().retain(|entry| entry.0 != handler);
        self.handlers.borrow_mut().push((handler, callback));
        self
    }

    /// A copy that is not registered.
    pub fn duplicate(&self) -> Rc<Self> {
        let copy = Self::new(self.topic.clone());
        copy.swallows.set(self.swallows.get());
        self.subclass.get().map(|subclass| copy.subclass.set(subclass.clone()));
        copy.handlers.replace(self.handlers.borrow().clone());
        copy
    }

    pub fn priority(&self) -> Option<Priority> {
        self.registration.get().map(|(priority, _)| priority)
    }

    pub fn node(&self) -> Option<NodeId> {
        if let Priority::Node(node) = self.priority()? { Some(node) } else { None }
    }

    /// Whether it is offered events.
    pub fn is_active(&self, tree: &Tree) -> bool {
        let is_paused = self.paused.get() || self.node().is_some_and(|node| tree[node].is_paused());
        self.priority().is_some() && self.enabled.get() && !is_paused
    }

    /// Says whether the handler is there and returned true.
    pub(super) fn call(&self, world: &mut World, handler: Handler, arguments: &[Value]) -> Result<bool> {
        let callback = self.handlers.borrow().iter().find(|entry| entry.0 == handler).map(|entry| entry.1.clone());
        callback.map_or(Ok(false), |callback| Ok(callback.call(world, arguments)?[0].is_true()))
    }
}

impl Object for Listener {
    fn class(&self) -> &'static Class {
        match self.topic {
            Topic::Touch => &LISTENER_TOUCH,
            Topic::Touches => &LISTENER_TOUCHES,
            Topic::Mouse => &LISTENER_MOUSE,
            Topic::Keyboard => &LISTENER_KEYBOARD,
            Topic::Text => &LISTENER,
            Topic::Custom(_) => self.subclass.get().map_or(&LISTENER_CUSTOM, |&(class, _)| class),
            Topic::Acceleration => &LISTENER_ACCELERATION,
        }
    }
}
