//! Builds the variants of the shaders in shaders/ as they are needed, and sets their uniforms.

use batchlab_batch::{DisplayList, Program};
use glam::Mat4;
use glow::{HasContext, UniformLocation};

use crate::device::{Device, Dialect, Owned};
use crate::glsl::{Ink, Sources};
use crate::projection::Projection;
use crate::slots::Slot;
use crate::{GlError, glsl};

/// Each with its location. No shader has both colours and weights.
const ATTRIBUTES: [(&str, u32); 6] =
    [("a_position", 0), ("a_uv", 1), ("a_color", 2), ("a_weights", 2), ("a_bones", 3), ("a_dark", 3)];

/// How vertices find their place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Vertices,
    /// As `Vertices`, with a depth.
    Projected,
    /// From this many slots.
    Palette(u32),
    /// From this many slots, which may be bones.
    Skinned(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variant {
    pub placement: Placement,
    pub program: Program,
    pub ink: Ink,
}

/// The uniforms that hold for many draws.
#[derive(Clone, Copy)]
struct FrameUniforms {
    projection: Projection,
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
        let frame = FrameUniforms { projection: Projection::new(Mat4::ZERO), alpha_threshold: 0.0 };
        Self { gl: gl.clone(), linked: Vec::new(), current: None, frame }
    }

    pub fn begin(&mut self, list: &DisplayList) {
        self.frame = FrameUniforms {
            projection: Projection::new(list.pass(0).projection),
            alpha_threshold: list.alpha_threshold,
        };
        self.deselect();
    }

    pub fn projection(&self) -> Projection {
        self.frame.projection
    }

    pub fn set_projection(&mut self, projection: Projection) {
        if std::mem::replace(&mut self.frame.projection, projection) != projection {
            self.deselect();
        }
    }

    /// To be called when another program has been used.
    pub fn deselect(&mut self) {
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
        let (gl, linked, frame) = (&self.gl, &mut self.linked[index], &self.frame);
        let (matrix, to_model) = (frame.projection.matrix.to_cols_array(), frame.projection.to_model);
        // SAFETY: the context is current.
        unsafe {
            gl.use_program(Some(linked.object.name));
            if linked.projection.change(matrix) {
                gl.uniform_matrix_4_f32_slice(linked.projection.location.as_ref(), false, &matrix);
            }
            if linked.to_model.change(to_model) {
                gl.uniform_4_f32_slice(linked.to_model.location.as_ref(), &to_model);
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
    projection: Uniform<[f32; 16]>,
    to_model: Uniform<[f32; 4]>,
    alpha_threshold: Uniform<f32>,
    factor: Uniform<[f32; 4]>,
    slots: Option<UniformLocation>,
}

impl Linked {
    fn new(gl: &Device, variant: Variant) -> Result<Self, GlError> {
        let object = glsl::link(gl, sources(variant, gl.dialect), &ATTRIBUTES)?;
        // SAFETY: the context is current, and the program is linked.
        let find = |name| unsafe { gl.get_uniform_location(object.name, name) };
        Ok(Self {
            variant,
            projection: Uniform::at(find("u_projection")),
            to_model: Uniform::at(find("u_to_model")),
            alpha_threshold: Uniform::at(find("u_alpha_threshold")),
            factor: Uniform::at(find("lab_factor")),
            slots: find("u_slots"),
            object,
        })
    }
}

/// The shaders of every variant, for a palette of so many slots.
pub fn built_in_sources(slots: u32, dialect: Dialect) -> impl Iterator<Item = Sources> {
    let placements = [Placement::Vertices, Placement::Projected, Placement::Palette(slots), Placement::Skinned(slots)];
    let programs = [Program::Textured, Program::AlphaTest, Program::Gray, Program::Shape, Program::Stroke];
    let pairs = placements.into_iter().flat_map(move |placement| programs.map(|program| (placement, program)));
    pairs
        .chain([(Placement::Projected, Program::TwoColor)])
        .flat_map(move |(placement, program)| Ink::ALL.map(|ink| sources(Variant { placement, program, ink }, dialect)))
}

fn sources(variant: Variant, dialect: Dialect) -> Sources {
    let palette = |size| format!("#define PALETTE_SIZE {size}\n{}", include_str!("../../shaders/palette.vert"));
    let body = match variant.placement {
        Placement::Vertices => include_str!("../../shaders/vertices.vert").to_owned(),
        Placement::Projected => include_str!("../../shaders/projected.vert").to_owned(),
        Placement::Palette(size) => palette(size),
        Placement::Skinned(size) => format!("#define SKINNED\n{}", palette(size)),
    };
    let program = match variant.program {
        Program::Textured | Program::Custom(_) => "TEXTURED",
        Program::AlphaTest => "ALPHA_TEST",
        Program::Gray => "GRAY",
        Program::TwoColor => "TWO_COLOR",
        Program::Shape => "SHAPE",
        Program::Stroke => "STROKE",
    };
    let sources = [
        format!("#define {program}\n{}{body}", include_str!("../../shaders/emit.glsl")),
        format!("#define {program}\n{}{}", variant.ink.glsl(), include_str!("../../shaders/color.frag")),
    ];
    glsl::in_dialect(dialect, sources)
}
