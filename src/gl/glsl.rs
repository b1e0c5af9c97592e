//! Writes GLSL ES 1.00 in the dialect of any driver, and compiles it.

use std::borrow::Cow;
use std::sync::LazyLock;

use batchlab_batch::Shader;
use glow::{Context, HasContext};
use regex_lite::Regex;

use crate::GlError;
use crate::device::{Device, Dialect, Owned};

/// The vertex and the fragment shader of one program.
pub type Sources = [String; 2];

const PRECISION: &str = include_str!("../../shaders/precision.glsl");

/// Goes before a name that a script may use and some dialect has taken.
const ESCAPE: &str = "lab_script_";

/// The keywords, reserved words and built-in functions of desktop GLSL that GLSL ES 1.00 lacks, and the two words that
/// only the latter reserves.
const TAKEN_NAMES: &str = r"(?x) \b (?:
    centroid | smooth | noperspective | layout | case | common | partition | active | filter | row_major | uint
    | patch | sample | subroutine | buffer | shared | precise | coherent | restrict | readonly | writeonly | resource
    | uvec[234] | d?mat[234]x[234] | dmat[234] | atomic_uint | [iu]?image(?:[123]D|Cube|Buffer)\w*
    | [iu]sampler(?:[123]D|Cube|Buffer)\w* | sampler(?:[12]DArray|2DMS|Buffer|CubeShadow|CubeArray)\w*
    | a?(?:sinh|cosh|tanh) | trunc | round | roundEven | modf | isnan | isinf | noise[1-4] | ftransform
    | outerProduct | transpose | determinant | inverse | EmitVertex | EndPrimitive
    | texture | texture(?:[13]D|Size|Offset|Proj|Lod|Grad)\w* | texelFetch\w* | shadow[12]D(?:Proj)?(?:Lod)?
    | flat | superp
) \b";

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
    pub const ALL: [Self; 3] = [Self::Natural, Self::Tinted, Self::Flat];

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

/// A script's shaders, with the engine's uniforms before them and the view's ink after.
pub fn script_sources(shader: &Shader, ink: Ink, dialect: Dialect) -> Sources {
    let engine = include_str!("../../shaders/engine.glsl");
    let [vertex, fragment] = [&shader.vertex, &shader.fragment].map(|source| portable(source));
    // `#line` makes the driver count lines as the script's author does. Desktop GLSL before 3.30 starts one later.
    let first = u8::from(dialect == Dialect::Es);
    let sources = [
        format!("{PRECISION}{engine}#line {first}\n{vertex}\n"),
        format!(
            "{engine}{}#define main lab_main\n#line {first}\n{fragment}\n#undef main\n\
             void main() {{ lab_main(); gl_FragColor = lab_ink(gl_FragColor); }}\n",
            ink.glsl()
        ),
    ];
    in_dialect(dialect, sources)
}

/// Rewrites a script's shader so that every dialect accepts it, keeping its line numbers. Precision qualifiers are
/// removed. GLSL 1.20 has none, and GLES refuses a uniform whose precision differs between the stages.
fn portable(source: &str) -> String {
    static PRECISIONS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bprecision[ \t]+\w+[ \t]+\w+[ \t]*;|\b(?:lowp|mediump|highp)\b").unwrap());
    let source = PRECISIONS.replace_all(source, "");
    escape(&source).replace("gl_FragData[0]", "gl_FragColor").replace("__VERSION__", "100")
}

/// Spells a script's names as the driver gets them.
pub fn escape(text: &str) -> Cow<'_, str> {
    static TAKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(TAKEN_NAMES).unwrap());
    TAKEN.replace_all(text, format!("{ESCAPE}$0"))
}

/// Spells the driver's names as the script has them.
pub fn unescape(text: &str) -> String {
    text.replace(ESCAPE, "")
}

/// `attributes` gives each name its location.
pub fn link(gl: &Device, sources: Sources, attributes: &[(&str, u32)]) -> Result<Owned<glow::Program>, GlError> {
    let program = gl.own(Context::create_program, Context::delete_program)?;
    let stages = [(glow::VERTEX_SHADER, "vertex"), (glow::FRAGMENT_SHADER, "fragment")];
    let refused = |what: &str, log: String| GlError::Shader(format!("{what}: {}", log.trim_end()));
    // SAFETY: the context is current. A shader that is deleted lives on for as long as its program does.
    unsafe {
        for ((stage, name), source) in stages.into_iter().zip(sources) {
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

pub fn in_dialect(dialect: Dialect, [vertex, fragment]: Sources) -> Sources {
    let core = include_str!("../../shaders/core.glsl");
    match dialect {
        Dialect::Es => [format!("#version 100\n{vertex}"), format!("#version 100\n{PRECISION}{fragment}")],
        Dialect::Legacy => [
            // GLSL 1.20 has `texture2DLod` in this stage, but some compilers want it asked for.
            format!("#version 120\n#extension GL_ARB_shader_texture_lod : enable\n{vertex}"),
            format!("#version 120\n{fragment}"),
        ],
        Dialect::Core => [
            format!("#version 150\n{core}#define attribute in\n#define varying out\n{vertex}"),
            format!(
                "#version 150\n{core}#define varying in\nout vec4 lab_fragment;\n{}",
                fragment.replace("gl_FragColor", "lab_fragment")
            ),
        ],
    }
}
