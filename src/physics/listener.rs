//! Listeners for contacts: of all shapes, or of two bodies, two shapes or a group.

use std::cell::RefCell;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::events::{Handler, LISTENER_CUSTOM, Listener, Topic};
use batchlab_scene::{Callback, Class, Object, Value, World};

use crate::contact::{Contact, EVENT_NAME, Phase};
use crate::shape::Shape;

pub static LISTENER: Class = Class::new("cc.EventListenerPhysicsContact", &LISTENER_CUSTOM);
pub static WITH_BODIES: Class = Class::new("cc.EventListenerPhysicsContactWithBodies", &LISTENER);
pub static WITH_SHAPES: Class = Class::new("cc.EventListenerPhysicsContactWithShapes", &LISTENER);
pub static WITH_GROUP: Class = Class::new("cc.EventListenerPhysicsContactWithGroup", &LISTENER);
pub static PRE_SOLVE: Class = Class::namespace("cc.PhysicsContactPreSolve");
pub static POST_SOLVE: Class = Class::namespace("cc.PhysicsContactPostSolve");

type Test = dyn Fn(&Shape, &Shape) -> bool;

pub struct Handlers {
    /// Whether two shapes are its concern, in this order.
    test: Box<Test>,
    pub by_phase: RefCell<[Option<Callback>; 4]>,
}

/// A handler's second argument, through which it reaches the contact's surface.
pub struct Solve {
    class: &'static Class,
    pub contact: Rc<Contact>,
}

impl Object for Solve {
    fn class(&self) -> &'static Class {
        self.class
    }
}

pub fn new_listener(class: &'static Class, test: impl Fn(&Shape, &Shape) -> bool + 'static) -> Rc<Listener> {
    let handlers = Rc::new(Handlers { test: Box::new(test), by_phase: RefCell::default() });
    let listener = Listener::new(Topic::Custom(EVENT_NAME.into()));
    listener.subclass.get_or_init(|| (class, handlers.clone()));
    let hear = Callback::new(move |world, arguments| {
        let contact = arguments.first().and_then(Value::object::<Contact>);
        contact.map_or(Ok(()), |contact| handlers.hear(world, contact)).map(|()| Default::default())
    });
    listener.on(Handler::Only, hear)
}

/// Whether a script's handler said yes. As in the engine, one that returns nothing has said no.
pub fn is_yes(answer: &Value) -> bool {
    matches!(answer, Value::Bool(true)) || answer.number().is_some_and(|number| number as i32 != 0)
}

impl Handlers {
    pub fn of(listener: &Listener) -> &Self {
        listener.subclass.get().and_then(|(_, state)| state.downcast_ref()).expect("its class gives it handlers")
    }

    pub fn concerns(&self, a: &Shape, b: &Shape) -> bool {
        (self.test)(a, b) || (self.test)(b, a)
    }

    fn hear(&self, world: &mut World, contact: Rc<Contact>) -> Result {
        let (phase, [a, b]) = (contact.phase.get(), &contact.colliders);
        let is_asked = matches!(phase, Phase::Begin | Phase::PreSolve);
        let handler = self.by_phase.borrow()[phase as usize].clone().filter(|_| self.concerns(&a.shape, &b.shape));
        // Each listener overrules those before it, even one that has no handler for this.
        let mut is_accepted = true;
        if let Some(handler) = handler {
            let solve = match phase {
                Phase::PreSolve => Some(&PRE_SOLVE),
                Phase::PostSolve => Some(&POST_SOLVE),
                Phase::Begin | Phase::Separate => None,
            };
            let mut arguments = vec![Value::Object(contact.clone())];
            arguments.extend(solve.map(|class| Value::Object(Rc::new(Solve { class, contact: contact.clone() }))));
            if is_asked {
                contact.show_manifold();
            }
            is_accepted = is_yes(&handler.call(world, &arguments)?[0]) || !is_asked;
        }
        contact.is_accepted.set(is_accepted);
        Ok(())
    }
}
