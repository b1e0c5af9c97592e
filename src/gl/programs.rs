//! Builds the variants of the shaders in shaders/ as they are needed, and sets their uniforms.

use glow::{Context, HasContext, UniformLocation};

use super::GlError;
use super::device::{Device, Dialect, Owned};
use super::slots::Slot;
use crate::batch::{DisplayList, Program};
use crate::geometry::Vec2;

/// In the order of their locations.
const ATTRIBUTES: [&str; 3] = ["a_position", "a_uv", "a_color"];

/// How vertices find their place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Vertices,
    /// From this many slots.
    Palette(u32),
}

/// How a view shows the colour that a material computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Natural,
    /// Its shading and alpha, in the factor's colour. Premultiplied.
    Tinted,
    /// The factor alone, transparent texels included.
    Flat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variant {
    pub placement: Placement,
    pub program: Program,
    pub ink: Ink,
}

/// The uniforms that hold for a whole frame.
#[derive(Clone, Copy, Default, PartialEq)]
struct FrameUniforms {
    pixel: Vec2,
    alpha_threshold: f32,
}

pub struct Programs {
    gl: Device,
    linked: Vec<Linked>,
    /// An index of `linked`.
    current: Option<usize>,
    frame: FrameUniforms,
}

impl Programs {
    pub fn new(gl: &Device) -> Self {
        Self { gl: gl.clone(), linked: Vec::new(), current: None, frame: FrameUniforms::default() }
    }

    pub fn begin(&mut self, list: &DisplayList) {
        self.frame = FrameUniforms { pixel: 2.0 / list.size.as_vec2(), alpha_threshold: list.alpha_threshold };
        self.current = None;
    }

    /// Readies a variant to draw, with the factor by which it multiplies every colour.
    #[inline]
    pub fn select(&mut self, variant: Variant, factor: [f32; 4]) -> Result<(), GlError> {
        let index = match self.current {
            Some(index) if self.linked[index].variant == variant => index,
            _ => self.switch(variant)?,
        };
        let linked = &mut self.linked[index];
        if linked.factor.change(factor) {
            // SAFETY: the context is current, and the program is in use.
            unsafe { self.gl.uniform_4_f32_slice(linked.factor.location.as_ref(), &factor) };
        }
        Ok(())
    }

    /// Fills the palette of the selected variant.
    #[inline]
    pub fn set_slots(&self, slots: &[Slot]) {
        if let Some(index) = self.current.filter(|_| !slots.is_empty()) {
            // SAFETY: the context is current, and the program is in use.
            unsafe { self.gl.uniform_4_f32_slice(self.linked[index].slots.as_ref(), bytemuck::cast_slice(slots)) };
        }
    }

    fn switch(&mut self, variant: Variant) -> Result<usize, GlError> {
        let index = self.linked.iter().position(|linked| linked.variant == variant).unwrap_or(self.linked.len());
        if index == self.linked.len() {
            self.linked.push(Linked::new(&self.gl, variant)?);
        }
        let (gl, linked, frame) = (&self.gl, &mut self.linked[index], self.frame);
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(linked.object.name));
            if linked.pixel.change(frame.pixel) {
                gl.uniform_2_f32(linked.pixel.location.as_ref(), frame.pixel.x, frame.pixel.y);
            }
            if linked.alpha_threshold.change(frame.alpha_threshold) {
                gl.uniform_1_f32(linked.alpha_threshold.location.as_ref(), frame.alpha_threshold);
            }
        }
        self.current = Some(index);
        Ok(index)
    }
}

struct Uniform<T> {
    location: Option<UniformLocation>,
    /// What GL holds. Uniforms start at zero.
    value: T,
}

impl<T: PartialEq + Default + Copy> Uniform<T> {
    fn at(location: Option<UniformLocation>) -> Self {
        Self { location, value: T::default() }
    }

    /// Whether GL has yet to be told this value.
    #[inline]
    fn change(&mut self, value: T) -> bool {
        std::mem::replace(&mut self.value, value) != value
    }
}

struct Linked {
    variant: Variant,
    object: Owned<glow::Program>,
    pixel: Uniform<Vec2>,
    alpha_threshold: Uniform<f32>,
    factor: Uniform<[f32; 4]>,
    slots: Option<UniformLocation>,
}

impl Linked {
    fn new(gl: &Device, variant: Variant) -> Result<Self, GlError> {
        let [vertex, fragment] = sources(gl.dialect, variant);
        let object = link(gl, &vertex, &fragment)?;
        // SAFETY: the context is current, and the program is linked.
        let find = |name| unsafe { gl.get_uniform_location(object.name, name) };
        Ok(Self {
            variant,
            pixel: Uniform::at(find("u_pixel")),
            alpha_threshold: Uniform::at(find("u_alpha_threshold")),
            factor: Uniform::at(find("u_factor")),
            slots: find("u_slots"),
            object,
        })
    }
}

/// The vertex and the fragment shader.
fn sources(dialect: Dialect, variant: Variant) -> [String; 2] {
    let (body, palette_size) = match variant.placement {
        Placement::Vertices => (include_str!("../../shaders/vertices.vert"), 0),
        Placement::Palette(size) => (include_str!("../../shaders/palette.vert"), size),
    };
    let program = match variant.program {
        Program::Textured | Program::Custom(_) => "TEXTURED",
        Program::AlphaTest => "ALPHA_TEST",
        Program::Gray => "GRAY",
        Program::Shape => "SHAPE",
        Program::Stroke => "STROKE",
    };
    let ink = match variant.ink {
        Ink::Natural => "NATURAL",
        Ink::Tinted => "TINTED",
        Ink::Flat => "FLAT",
    };
    let defines = format!("#define {program}\n#define {ink}\n#define PALETTE_SIZE {palette_size}\n");
    let [vertex, fragment] = preludes(dialect);
    [
        [vertex, &defines, include_str!("../../shaders/emit.glsl"), body].concat(),
        [fragment, &defines, include_str!("../../shaders/color.frag")].concat(),
    ]
}

/// What lets each dialect compile GLSL ES 1.00, for the vertex and the fragment shader.
fn preludes(dialect: Dialect) -> [&'static str; 2] {
    match dialect {
        Dialect::Es => [
            "#version 100\n",
            "#version 100\n#define FRAGMENT gl_FragColor\n\
             #ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\nprecision highp sampler2D;\n\
             #else\nprecision mediump float;\n#endif\n",
        ],
        Dialect::Legacy => ["#version 120\n", "#version 120\n#define FRAGMENT gl_FragColor\n"],
        Dialect::Core => [
            "#version 150\n#define attribute in\n#define varying out\n",
            "#version 150\n#define varying in\n#define texture2D texture\nout vec4 FRAGMENT;\n",
        ],
    }
}

fn link(gl: &Device, vertex: &str, fragment: &str) -> Result<Owned<glow::Program>, GlError> {
    let program = gl.own(Context::create_program, Context::delete_program)?;
    // SAFETY: the context is current. A shader that is deleted lives on for as long as its program does.
    unsafe {
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage).map_err(GlError::Driver)?;
            gl.attach_shader(program.name, shader);
            gl.delete_shader(shader);
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(GlError::Shader(gl.get_shader_info_log(shader)));
            }
        }
        (0..).zip(ATTRIBUTES).for_each(|(location, name)| gl.bind_attrib_location(program.name, location, name));
        gl.link_program(program.name);
        if !gl.get_program_link_status(program.name) {
            return Err(GlError::Shader(gl.get_program_info_log(program.name)));
        }
    }
    Ok(program)
}
