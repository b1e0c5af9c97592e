//! Actions: changes to a node over time.
//!
//! An [`Action`] is a clock and a [`Behavior`], and a file here holds each family of behaviours with its constructors.
//! Build one with those, as in `Action::sequence(&[Action::delay(1.0), Action::remove_self(true)])`, and start it with
//! [`crate::World::run_action`].

mod action;
pub mod animation;
mod behavior;
pub mod call_func;
pub mod curve;
pub mod ease;
pub mod flow;
pub mod follow;
pub mod instant;
mod manager;
pub mod travel;
pub mod tween;
pub mod wrap;

pub use action::{ACTION, Action, FINITE_TIME_ACTION, INSTANT, INTERVAL};
use behavior::Stored;
pub use behavior::{Behavior, Ending};
pub use manager::Actions;
pub use tween::Gauge;

/// `classes!(PARENT: NAME "cc.Name", ...)` declares sibling classes.
#[macro_export]
macro_rules! classes {
    ($parent:path: $($name:ident $text:literal),*) => {
        $(pub static $name: $crate::Class = $crate::Class::new($text, &$parent);)*
    };
}
pub use classes;
