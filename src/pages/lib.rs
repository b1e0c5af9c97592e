//! Reports to share: one HTML file that works offline, or Markdown for a pull request.
//!
//! A file per command puts its report together from [`parts`], [`viewer`], [`graph`] and [`compare`], or in a
//! [`markdown::Document`]. Users' text goes through [`parts::text`] or [`markdown::text`], and never into a script.

pub mod advice;
pub mod audit;
mod compare;
pub mod diff;
pub mod explain;
mod graph;
mod markdown;
mod parts;
mod picture;
mod shot;
mod viewer;

use compare::compare;
use graph::graph;
use picture::Picture;
pub use shot::Shot;
use viewer::viewer;

batchlab_lang::messages!("pages");
