//! Reports to share: one HTML file that works offline, or Markdown for a pull request.
//!
//! A file per command puts its report together from [`parts`], [`viewer`], [`graph`] and [`compare`], or in a
//! [`markdown::Document`]. Users' text goes through [`parts::text`] or [`markdown::text`], and never into a script.

mod compare;
pub mod diff;
pub mod explain;
mod graph;
pub mod markdown;
pub mod parts;
mod picture;
mod shot;
mod viewer;

pub use compare::compare;
pub use graph::graph;
pub use maud::Markup;
pub use picture::Picture;
pub use shot::Shot;
pub use viewer::viewer;
