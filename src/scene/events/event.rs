//! The objects that a listener is handed.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::geometry::Vec2;

use super::{MouseButton, Phase};
use crate::{Class, NodeId, Object, REF};

pub static TOUCH: Class = Class::new("cc.Touch", &REF);
pub static EVENT: Class = Class::new("cc.Event", &REF);
pub static EVENT_TOUCH: Class = Class::new("cc.EventTouch", &EVENT);
pub static EVENT_MOUSE: Class = Class::new("cc.EventMouse", &EVENT);
pub static EVENT_KEYBOARD: Class = Class::new("cc.EventKeyboard", &EVENT);
pub static EVENT_CUSTOM: Class = Class::new("cc.EventCustom", &EVENT);

/// One finger, from press to release. Positions are in the scene's points.
pub struct Touch {
    pub start: Vec2,
    pub previous: Cell<Vec2>,
    pub location: Cell<Vec2>,
}

impl Touch {
    pub fn new(start: Vec2) -> Rc<Self> {
        Rc::new(Self { start, previous: Cell::new(start), location: Cell::new(start) })
    }

    pub fn delta(&self) -> Vec2 {
        self.location.get() - self.previous.get()
    }
}

impl Object for Touch {
    fn class(&self) -> &'static Class {
        &TOUCH
    }
}

pub struct Event {
    pub payload: Payload,
    /// No further listener will hear of it.
    pub stopped: Cell<bool>,
    /// The node whose listener is running.
    pub target: Cell<Option<NodeId>>,
}

pub enum Payload {
    Touch(Phase),
    Mouse { cursor: Vec2, button: Option<MouseButton>, scroll: Vec2 },
    Keyboard,
    Custom(Rc<str>),
}

impl Event {
    pub fn new(payload: Payload) -> Rc<Self> {
        Rc::new(Self { payload, stopped: Cell::new(false), target: Cell::new(None) })
    }
}

impl Object for Event {
    fn class(&self) -> &'static Class {
        match self.payload {
            Payload::Touch(_) => &EVENT_TOUCH,
            Payload::Mouse { .. } => &EVENT_MOUSE,
            Payload::Keyboard => &EVENT_KEYBOARD,
            Payload::Custom(_) => &EVENT_CUSTOM,
        }
    }
}
