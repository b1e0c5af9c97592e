//! NodeGrid, and the actions that bend or break up what it shows.

mod action;
mod bindings;
mod effect;
mod grid;
mod node_grid;

pub use action::{play, stop_grid};
pub use bindings::bind;
pub use effect::{Corner, Effect};
pub use node_grid::{create_node_grid, set_grid_target};
