//! Input, listeners, and the order in which listeners hear of an event.

mod deliver;
mod dispatcher;
mod event;
mod input;
mod listener;

pub use dispatcher::{Dispatcher, InnerContainer, TouchOffer};
pub use event::{EVENT, EVENT_CUSTOM, EVENT_KEYBOARD, EVENT_MOUSE, EVENT_TOUCH, Event, Payload, TOUCH, Touch};
pub use input::{Input, MouseAction, MouseButton, Phase};
pub use listener::{
    Handler, LISTENER, LISTENER_ACCELERATION, LISTENER_CUSTOM, LISTENER_KEYBOARD, LISTENER_MOUSE, LISTENER_TOUCH,
    LISTENER_TOUCHES, Listener, Priority, Topic,
};
