//! Commands in, draw calls with reasons out. Pure: it knows no nodes, no Lua and no GL.
//!
//! A [`DisplayList`] holds commands in visit order. [`Frame::rebatch`] queues each [`Pass`]'s by global Z
//! and cuts them into [`Batch`]es, one for each draw call.

mod batch;
mod batcher;
mod command;
mod frame;
mod history;
mod key;
mod list;
mod material;
mod mesh;
mod node;
mod palette;
mod pass;
mod project;
mod queue;
mod reason;
mod rebatch;
mod shader;
mod shared;
mod state;
mod target;
mod ties;

pub use batch::{Batch, Clear};
pub use batchlab_profile::DrawKind;
pub use command::{Command, Draw, Geometry, MeshId, Op, Owner, Quad, Span, Vertex};
pub use frame::{Changes, Frame, Options, Renderer, Route};
pub use history::{History, MAX_HISTORY_BYTES, Painting};
pub use key::{BatchKey, BatchKeys};
pub use list::DisplayList;
pub use material::{Blend, BlendFactor, Material, Program, ProgramId};
pub use mesh::{INFLUENCES, Mesh, MeshVertex, Skin};
pub use node::{NodeId, VisitStep};
pub use pass::{DEFAULT_MASK, Pass};
pub use reason::Reason;
pub use shader::{Attribute, Shader, Shading, Shadings, Uniform};
pub use shared::SharedFrame;
pub use state::{Depth, DrawState, STENCIL_BITS, StateChange, Stencil, TargetId};
pub use target::Target;
pub use ties::TieRange;
