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
//! What is listed on this page is the public API. The `batchlab-*` crates behind it change freely.

pub use batchlab_assets::Image;
pub use batchlab_base::error::{Error, Result};
pub use batchlab_batch::{Options, Renderer};
pub use batchlab_gl::{Camera, PaintOptions, View};
pub use batchlab_profile::Engine;
pub use batchlab_report::{CauseReport, DrawReport, FindingReport, NodeReport, Report};
pub use batchlab_scene::Setup;
pub use batchlab_session::{Config, Inputs, Session};
