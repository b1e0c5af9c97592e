//! Draws a finished [`Frame`](batchlab_batch::Frame) with GLES 2.0 and no extension. Knows no nodes and no Lua.
//!
//! A [`Painter`] draws into a texture of its own, in a window's context or a [`Headless`] one. A [`Camera`] is a
//! painter and a headless context together.
//!
//! Every call of `glow` is `unsafe`. Those in this module all rest on one rule, which their SAFETY comments call
//! "the context is current": a painter is made, used and dropped while its context is current on that thread.

mod camera;
mod context;
mod custom;
mod device;
mod error;
mod glsl;
mod headless;
mod painter;
mod palette;
mod programs;
mod projection;
mod runs;
mod skinned;
mod slots;
mod state;
mod stream;
mod surfaces;
mod target;
mod textures;
mod transient;
mod view;

pub use camera::Camera;
pub use context::{create_context, load_functions};
pub use device::Dialect;
pub use error::GlError;
pub use glsl::{Ink, Sources, script_sources};
pub use headless::Headless;
pub use painter::{PaintOptions, Painter, Stats};
pub use programs::built_in_sources;
pub use view::{View, batch_color, clip_color, overdraw_color};
