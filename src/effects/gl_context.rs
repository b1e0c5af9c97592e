//! As much of GL as a GLNode's handler needs to draw flat shapes from its own buffers, with a GLProgram.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Mat4, Rgba, Vec4};
use batchlab_batch::{Uniform, Vertex};
use batchlab_scene::{Object, Singleton, World};
use rustc_hash::FxHashMap;

use crate::gl_node::{Drawing, Mode, Pen, draw_directly};
use crate::programs::{GlProgram, Programs, set_uniform};

/// The engine's programs that need no shader here: a name, and whether it reads the colour attribute, `u_color` and a
/// texture.
const PLAIN_PROGRAMS: [(&str, [bool; 3]); 5] = [
    ("ShaderPositionColor", [true, false, false]),
    ("ShaderPosition_uColor", [false, true, false]),
    ("ShaderPositionTexture", [false, false, true]),
    ("ShaderPositionTexture_uColor", [false, true, true]),
    ("ShaderPositionTextureColor", [true, false, true]),
];

/// The names of buffers and textures start above those that `Texture2D:getName` gives.
const FIRST_NAME: u32 = 1 << 24;

/// Where an attribute's numbers are. Its size and stride count numbers, not bytes.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub buffer: u32,
    pub size: usize,
    pub stride: usize,
}

type Uniforms = FxHashMap<String, Vec<f32>>;

#[derive(Default)]
pub struct Context {
    names: u32,
    pub buffers: FxHashMap<u32, Vec<f32>>,
    pub textures: FxHashMap<u32, Arc<Texture>>,
    pub bound_buffer: u32,
    pub bound_texture: u32,
    /// Position, colour and texture coordinates.
    pub pointers: [Option<Pointer>; 3],
    /// A bit for each of those.
    pub enabled: u32,
    pub program: Option<Rc<GlProgram>>,
    /// What the program in use was last told.
    pub model_view: Mat4,
    /// By the identity of the program, which they keep.
    uniforms: FxHashMap<usize, (Rc<GlProgram>, Uniforms)>,
}

impl Singleton for Context {}

impl Context {
    pub fn new_name(&mut self) -> u32 {
        self.names += 1;
        FIRST_NAME + self.names
    }

    pub fn uniforms_of(&mut self, program: &Rc<GlProgram>) -> &mut Uniforms {
        &mut self.uniforms.entry(program.identity()).or_insert_with(|| (program.clone(), Uniforms::default())).1
    }

    /// `None` if the attribute is switched off.
    fn attribute(&self, attribute: usize, vertex: usize) -> Result<Option<Vec4>> {
        let Some(pointer) = self.pointers[attribute].filter(|_| self.enabled >> attribute & 1 == 1) else {
            return Ok(None);
        };
        let buffer = self.buffers.get(&pointer.buffer).map_or(&[][..], Vec::as_slice);
        let start = vertex * pointer.stride;
        let past_end = || Error::engine_asserts(format!("vertex {vertex} lies past the end of its buffer"));
        let mut value = Vec4::W.to_array();
        value[..pointer.size].copy_from_slice(buffer.get(start..start + pointer.size).ok_or_else(past_end)?);
        Ok(Some(value.into()))
    }
}

pub fn bound_texture(world: &mut World) -> Option<Arc<Texture>> {
    let context = world.singletons.get::<Context>();
    let name = context.bound_texture;
    context.textures.get(&name).cloned().or_else(|| world.cache.texture_numbered(name as usize))
}

pub fn draw_arrays(world: &mut World, mode: Mode, first: usize, count: usize) -> Result {
    let context = world.singletons.get::<Context>();
    let program = context.program.clone().ok_or_else(|| Error::new("gl.drawArrays needs a GLProgram in use"))?;
    let (uniforms, model_view) = (context.uniforms_of(&program).clone(), context.model_view);
    let programs = world.singletons.get::<Programs>();
    let is_it = |name| matches!(programs.named(name), Ok(Some(known)) if Rc::ptr_eq(&known, &program));
    let plain = PLAIN_PROGRAMS.map(|(name, _)| name).into_iter().position(is_it).map(|place| PLAIN_PROGRAMS[place].1);
    if plain.is_none() && !mode.is_area() {
        return Err(Error::new("batchlab draws points and lines only with the engine's own programs"));
    }
    let [has_colors, has_one_color, has_texture] = plain.unwrap_or([true, false, true]);
    let one_color = uniforms.get("u_color").and_then(|color| Some(Vec4::from_array(*color.first_chunk()?)));
    let usual = if has_one_color { one_color.unwrap_or_default() } else { Vec4::ONE };

    let context = &*world.singletons.get::<Context>();
    let vertex = |index| {
        let position = context.attribute(0, index)?.ok_or_else(|| Error::new("gl.drawArrays has no positions"))?;
        if position.z != 0.0 {
            return Err(Error::new("batchlab cannot draw a GLNode's vertices in depth"));
        }
        let color = context.attribute(1, index)?.filter(|_| has_colors).unwrap_or(usual);
        let uv = context.attribute(2, index)?.unwrap_or_default();
        Ok(Vertex { position: position.truncate().truncate(), uv: uv.truncate().truncate(), color: to_bytes(color) })
    };
    let vertices = (first..first + count).map(vertex).collect::<Result<_>>()?;
    let texture = bound_texture(world).filter(|_| has_texture);
    if let Some(&[size]) = uniforms.get("u_pointSize").map(Vec::as_slice) {
        world.singletons.get::<Pen>().point_size = size;
    }
    let mut drawing = Drawing { mode, vertices, model_view, texture, state: None };
    if plain.is_none() {
        // A shader is given its node's matrix, so one that uses it needs vertices from before that.
        let to_node = world.singletons.get::<Pen>().node().map(|id| world.tree.world_matrix(id).inverse());
        drawing.model_view =
            if program.places_vertices() { to_node.unwrap_or_default() * model_view } else { Mat4::IDENTITY };
        let state = world.singletons.get::<Programs>().new_state(program)?;
        uniforms.into_iter().for_each(|(name, numbers)| set_uniform(world, &state, &name, Uniform::Numbers(numbers)));
        drawing.state = Some(state);
    }
    draw_directly(world, drawing)
}

/// As GL writes a colour.
pub fn to_bytes(color: impl Into<Vec4>) -> Rgba {
    (color.into() * 255.0).round().to_array().map(|channel| channel as u8)
}
