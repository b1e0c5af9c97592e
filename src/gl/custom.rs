//! Draws with a script's own shader. It expects the engine's vertices, so under either renderer it gets them.

use std::sync::Arc;

use batchlab_base::geometry::{Affine2, lift};
use batchlab_batch::{Attribute, Batch, Frame, ProgramId, Shader, Shadings, Uniform};
use glam::{Mat3, Mat4};
use glow::{HasContext, UniformLocation};
use rustc_hash::FxHashMap;

use crate::device::{Device, Owned};
use crate::glsl::Ink;
use crate::textures::Textures;
use crate::view::Look;
use crate::{GlError, glsl};

pub struct Custom {
    gl: Device,
    /// For each ink.
    linked: FxHashMap<Arc<Shader>, [Option<Linked>; 3]>,
}

struct Linked {
    object: Owned<glow::Program>,
    uniforms: Vec<Declared>,
}

struct Declared {
    name: String,
    location: UniformLocation,
    /// Such as `glow::FLOAT_VEC2`.
    kind: u32,
    /// Above 1 for an array.
    count: usize,
}

impl Custom {
    pub fn new(gl: &Device) -> Self {
        Self { gl: gl.clone(), linked: FxHashMap::default() }
    }

    /// Deletes the programs of shaders that have died.
    pub fn sync(&mut self) {
        self.linked.retain(|shader, _| Arc::strong_count(shader) > 1);
    }

    /// Uses the program for a batch and sets its uniforms. As in the engine, those that its state lacks are zero.
    pub fn select(
        &mut self,
        (frame, batch, id): (&Frame, &Batch, ProgramId),
        look: Look,
        projection: Mat4,
        textures: &Textures,
    ) -> Result<(), GlError> {
        let (gl, shadings) = (&self.gl, &frame.list.shadings);
        let shading = shadings.states.get(&id).ok_or(GlError::MissingProgram)?;
        let inks = self.linked.entry(shading.shader.clone()).or_default();
        let linked = match &mut inks[look.ink as usize] {
            Some(linked) => linked,
            vacant => vacant.insert(Linked::new(gl, &shading.shader, look.ink)?),
        };
        // The engine draws a batch with the matrix of its last member.
        let last = frame.members(batch).next_back().and_then(|command| shadings.model_views.get(&command.owner));
        let model_view = last.copied().unwrap_or_default();
        // Otherwise Z is taken to zero, so that nothing is clipped that a shader moves along it.
        let mut to_clip = projection * lift(shadings.to_pixels, 0.0);
        if frame.has_depth(batch) {
            to_clip.z_axis.z = to_clip.w_axis.w;
        }
        // SAFETY: the context is current.
        unsafe { gl.use_program(Some(linked.object.name)) };
        let mut unit = 0;
        for uniform in &linked.uniforms {
            match shading.uniforms.get(&uniform.name) {
                Some(Uniform::Numbers(numbers)) => uniform.set(gl, numbers.clone()),
                Some(Uniform::Texture(texture)) => {
                    unit += 1;
                    let texture = textures.get(texture.id)?;
                    // SAFETY: the context is current.
                    unsafe {
                        gl.active_texture(glow::TEXTURE0 + unit);
                        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                        gl.active_texture(glow::TEXTURE0);
                    }
                    uniform.set(gl, vec![unit as f32]);
                }
                None if uniform.name == "lab_factor" => uniform.set(gl, look.factor.into()),
                None => uniform.set(gl, built_in(&uniform.name, shadings, to_clip, model_view)),
            }
        }
        Ok(())
    }
}

impl Linked {
    fn new(gl: &Device, shader: &Shader, ink: Ink) -> Result<Self, GlError> {
        let sources = glsl::script_sources(shader, ink, gl.dialect);
        let usual =
            [("a_position", Attribute::Position), ("a_texCoord", Attribute::TexCoord), ("a_color", Attribute::Color)];
        let aliases: Vec<_> = shader.aliases.iter().map(|(name, attribute)| (glsl::escape(name), *attribute)).collect();
        let named = usual.into_iter().chain(aliases.iter().map(|(name, attribute)| (&**name, *attribute)));
        let attributes: Vec<_> = named.map(|(name, attribute)| (name, attribute as u32)).collect();
        let object = glsl::link(gl, sources, &attributes).map_err(|error| match error {
            GlError::Shader(log) => GlError::Shader(format!("{}: {}", shader.origin, glsl::unescape(&log))),
            other => other,
        })?;
        // SAFETY: the context is current, and the program is linked.
        let declared = |index| unsafe {
            let active = gl.get_active_uniform(object.name, index)?;
            let location = gl.get_uniform_location(object.name, &active.name)?;
            let name = glsl::unescape(active.name.trim_end_matches("[0]"));
            Some(Declared { name, location, kind: active.utype, count: active.size as usize })
        };
        // SAFETY: as above.
        let uniforms = (0..unsafe { gl.get_active_uniforms(object.name) }).filter_map(declared).collect();
        Ok(Self { object, uniforms })
    }
}

impl Declared {
    /// Cuts or pads the numbers to fit the declaration.
    fn set(&self, gl: &Device, mut numbers: Vec<f32>) {
        let width = match self.kind {
            glow::FLOAT_VEC2 | glow::INT_VEC2 | glow::BOOL_VEC2 => 2,
            glow::FLOAT_VEC3 | glow::INT_VEC3 | glow::BOOL_VEC3 => 3,
            glow::FLOAT_VEC4 | glow::INT_VEC4 | glow::BOOL_VEC4 | glow::FLOAT_MAT2 => 4,
            glow::FLOAT_MAT3 => 9,
            glow::FLOAT_MAT4 => 16,
            _ => 1,
        };
        numbers.resize(width * self.count, 0.0);
        let (at, whole) = (Some(&self.location), || numbers.iter().map(|&number| number as i32).collect::<Vec<_>>());
        // SAFETY: the context is current, the program is in use, and the numbers fill the uniform.
        unsafe {
            match (self.kind, width) {
                (glow::FLOAT, _) => gl.uniform_1_f32_slice(at, &numbers),
                (glow::FLOAT_VEC2, _) => gl.uniform_2_f32_slice(at, &numbers),
                (glow::FLOAT_VEC3, _) => gl.uniform_3_f32_slice(at, &numbers),
                (glow::FLOAT_VEC4, _) => gl.uniform_4_f32_slice(at, &numbers),
                (glow::FLOAT_MAT2, _) => gl.uniform_matrix_2_f32_slice(at, false, &numbers),
                (glow::FLOAT_MAT3, _) => gl.uniform_matrix_3_f32_slice(at, false, &numbers),
                (glow::FLOAT_MAT4, _) => gl.uniform_matrix_4_f32_slice(at, false, &numbers),
                (_, 2) => gl.uniform_2_i32_slice(at, &whole()),
                (_, 3) => gl.uniform_3_i32_slice(at, &whole()),
                (_, 4) => gl.uniform_4_i32_slice(at, &whole()),
                _ => gl.uniform_1_i32_slice(at, &whole()),
            }
        }
    }
}

/// The value that the engine gives a uniform. `to_clip` takes the scene's points into clip space.
fn built_in(name: &str, shadings: &Shadings, to_clip: Mat4, model_view: Affine2) -> Vec<f32> {
    let (model, time) = (lift(model_view, 1.0), shadings.seconds);
    match name {
        "CC_PMatrix" | "u_MVPMatrix" => to_clip.to_cols_array().into(),
        "CC_MVMatrix" => model.to_cols_array().into(),
        "CC_MVPMatrix" => (to_clip * model).to_cols_array().into(),
        "CC_NormalMatrix" => Mat3::from_mat2(model_view.matrix2.inverse().transpose()).to_cols_array().into(),
        "CC_Time" => vec![time / 10.0, time, time * 2.0, time * 4.0],
        "CC_SinTime" => vec![time / 8.0, time / 4.0, time / 2.0, time.sin()],
        "CC_CosTime" => vec![time / 8.0, time / 4.0, time / 2.0, time.cos()],
        "CC_Random01" => {
            let mut random = fastrand::Rng::with_seed(time.to_bits().into());
            (0..4).map(|_| random.f32()).collect()
        }
        "u_textColor" => vec![1.0; 4],
        "CC_Texture1" => vec![1.0],
        "CC_Texture2" => vec![2.0],
        "CC_Texture3" => vec![3.0],
        _ => Vec::new(),
    }
}
