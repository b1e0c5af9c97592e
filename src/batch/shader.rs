//! A script's own shaders, and the values that they are drawn with.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::Affine2;
use rustc_hash::FxHashMap;

use crate::{Owner, Program, ProgramId};

/// GLSL ES 1.00 that may use the engine's `CC_` uniforms without declaring them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    pub vertex: String,
    pub fragment: String,
    /// Other names for the engine's attributes.
    pub aliases: Vec<(String, Attribute)>,
    /// Where it was made, for errors.
    pub origin: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    Position,
    TexCoord,
    Color,
}

impl Shader {
    pub fn mentions_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.vertex.contains(name) || self.fragment.contains(name))
    }
}

#[derive(Clone)]
pub enum Uniform {
    Numbers(Vec<f32>),
    Texture(Arc<Texture>),
}

impl PartialEq for Uniform {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Numbers(own), Self::Numbers(others)) => own == others,
            (Self::Texture(own), Self::Texture(others)) => own.id == others.id,
            _ => false,
        }
    }
}

/// What a program state held when the frame was drawn.
#[derive(Clone)]
pub struct Shading {
    pub shader: Arc<Shader>,
    pub uniforms: FxHashMap<String, Uniform>,
    /// A uniform that was given one value for one node, and then another for the next.
    pub overwritten: Option<String>,
    /// Set if it batches with the other states that have this id.
    pub batch_id: Option<u64>,
}

/// All that a frame's custom programs need.
#[derive(Clone, Default)]
pub struct Shadings {
    pub states: FxHashMap<ProgramId, Shading>,
    /// From a node's space to the scene's, for the nodes whose shaders ask for it.
    pub model_views: FxHashMap<Owner, Affine2>,
    /// From the scene's points, in which shaders get their vertices, to the frame's pixels.
    pub to_pixels: Affine2,
    pub seconds: f32,
}

impl Shadings {
    pub fn of(&self, program: Program) -> Option<&Shading> {
        if let Program::Custom(id) = program { self.states.get(&id) } else { None }
    }

    pub(crate) fn share_batch_id(&self, one: Program, other: Program) -> bool {
        let [one, other] = [one, other].map(|program| self.of(program)?.batch_id);
        one.is_some() && one == other
    }
}
