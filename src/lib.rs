//! Runs cocos2d-x Lua scenes, and says why each draw call happens and at which line.
//!
//! A [`Session`] runs the scene that a [`Config`] names. A [`Report`] explains the frame that it last drew, and a
//! [`Camera`] turns that frame into an [`Image`].
//!
//! ```
//! use batchlab::{Config, Report, Session};
//!
//! let mut session = Session::load(Config::new("scripts/gallery/01-inventory.lua"))?;
//! session.run_to(1)?;
//! let report = Report::new(&session);
//! for cause in &report.causes {
//!     println!("{}: {} costs {} draw calls", cause.source, cause.title, cause.cost);
//! }
//! assert_eq!(report.draw_calls, report.draws.len());
//! # Ok::<(), batchlab::Error>(())
//! ```
//!
//! What is listed on this page is the public API. The modules are open only to batchlab's own binary, tests and
//! benchmarks, and change freely.

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod assets;
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod error;
mod game;
#[doc(hidden)]
pub mod geometry;
#[doc(hidden)]
pub mod gl;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod optimize;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod report;
mod save;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod snapshot;
mod sort;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod testing;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod whatif;

#[doc(inline)]
pub use {
    assets::Image,
    batch::{Engine, Options, Renderer},
    error::{Error, Result},
    gl::{Camera, PaintOptions, View},
    report::{CauseReport, DrawReport, NodeReport, Report},
    scene::Setup,
    session::{Config, Inputs, Session},
};
