//! Commands in, draw calls with reasons out. Pure: it knows no nodes, no Lua and no GL.
//!
//! A [`DisplayList`] holds commands in visit order. [`Frame::rebatch`] queues them by global Z and cuts
//! them into [`Batch`]es, one for each draw call.

mod batcher;
mod command;
mod frame;
mod list;
mod material;
mod palette;
mod queue;
mod reason;
mod rules;
mod state;
mod ties;

pub use command::{Command, Draw, DrawKind, Geometry, Op, Owner, Quad, Span, Vertex};
pub use frame::{Batch, Changes, Frame, Options, Renderer};
pub use list::{DisplayList, Extent};
pub use material::{Blend, BlendFactor, Material, Program, ProgramId};
pub use reason::Reason;
pub use rules::{Engine, Rules};
pub use state::{DrawState, STENCIL_BITS, StateChange, Stencil, TargetId};
pub use ties::TieRange;
