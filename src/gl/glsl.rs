//! Compiles GLSL ES 1.00 on any driver.

use glow::{Context, HasContext};

use super::GlError;
use super::device::{Device, Dialect, Owned};

/// How a view shows the colour that a material computes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Natural,
    /// Its shading and alpha, in the factor's colour. Premultiplied.
    Tinted,
    /// The factor alone, transparent texels included.
    Flat,
}

impl Ink {
    /// Declares `lab_ink`, which a fragment shader passes its colour through.
    pub fn glsl(self) -> String {
        let name = match self {
            Self::Natural => "NATURAL",
            Self::Tinted => "TINTED",
            Self::Flat => "FLAT",
        };
        format!("#define LAB_{name}\n{}", include_str!("../../shaders/ink.glsl"))
    }
}

/// `attributes` gives each name its location.
pub fn link(gl: &Device, sources: [String; 2], attributes: &[(&str, u32)]) -> Result<Owned<glow::Program>, GlError> {
    let program = gl.own(Context::create_program, Context::delete_program)?;
    let stages = [(glow::VERTEX_SHADER, "vertex"), (glow::FRAGMENT_SHADER, "fragment")];
    let refused = |what: &str, log: String| GlError::Shader(format!("{what}: {}", log.trim_end()));
    // SAFETY: the context is current. A shader that is deleted lives on for as long as its program does.
    unsafe {
        for ((stage, name), source) in stages.into_iter().zip(in_dialect(gl.dialect, sources)) {
            let shader = gl.create_shader(stage).map_err(GlError::Driver)?;
            gl.attach_shader(program.name, shader);
            gl.delete_shader(shader);
            gl.shader_source(shader, &source);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(refused(&format!("the {name} shader does not compile"), gl.get_shader_info_log(shader)));
            }
        }
        attributes.iter().for_each(|&(name, location)| gl.bind_attrib_location(program.name, location, name));
        gl.link_program(program.name);
        if !gl.get_program_link_status(program.name) {
            return Err(refused("the shaders do not link", gl.get_program_info_log(program.name)));
        }
    }
    Ok(program)
}

fn in_dialect(dialect: Dialect, [vertex, fragment]: [String; 2]) -> [String; 2] {
    match dialect {
        Dialect::Es => [
            format!("#version 100\n{vertex}"),
            format!(
                "#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\nprecision highp int;\n\
                 precision highp sampler2D;\n#else\nprecision mediump float;\n#endif\n{fragment}"
            ),
        ],
        Dialect::Legacy => [vertex, fragment].map(|source| format!("#version 120\n{source}")),
        Dialect::Core => [
            format!("#version 150\n#define attribute in\n#define varying out\n{vertex}"),
            format!(
                "#version 150\n#define varying in\n#define texture2D texture\nout vec4 lab_fragment;\n{}",
                fragment.replace("gl_FragColor", "lab_fragment")
            ),
        ],
    }
}
