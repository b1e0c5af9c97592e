//! Commands in, draw calls with reasons out. Pure: it knows no nodes, no Lua and no GL.
//!
//! A [`DisplayList`] holds commands in visit order. [`Frame::rebatch`] queues each [`Pass`]'s by global Z
//! and cuts them into [`Batch`]es, one for each draw call.

mod batcher;
mod command;
mod frame;
mod key;
mod list;
mod material;
mod mesh;
mod node;
mod palette;
mod pass;
mod queue;
mod reason;
mod shader;
mod shared;
mod state;
mod target;
mod ties;

pub use batchlab_profile::DrawKind;
pub use command::{Command, Draw, Geometry, Op, Owner, Quad, Span, Vertex};
pub use frame::{Batch, Changes, Frame, Options, Renderer, Route};
pub use key::{BatchKey, BatchKeys};
pub use list::DisplayList;
pub use material::{Blend, BlendFactor, Material, Program, ProgramId};
pub use mesh::{INFLUENCES, Mesh, MeshId, MeshVertex, Skin};
pub use node::{NodeId, VisitStep};
pub use pass::Pass;
pub use reason::Reason;
pub use shader::{Attribute, Shader, Shading, Shadings, Uniform};
pub use shared::SharedFrame;
pub use state::{DrawState, STENCIL_BITS, StateChange, Stencil, TargetId};
pub use target::{Clear, History, MAX_HISTORY_BYTES, Painting, Target};
pub use ties::TieRange;
