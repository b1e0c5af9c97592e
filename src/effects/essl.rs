//! Reads the GLSL ES 3.10 that Axmol's shader compiler takes, as the GLSL ES 1.00 that it gives for old phones.

use std::sync::LazyLock;

use batchlab_base::error::Result;
use regex_lite::{Captures, Regex};

const HSV: &str = include_str!("../../shaders/hsv.glsl");

/// What the engine's own headers give a shader for sprites.
const HEADERS: [(&str, &[&str]); 2] = [
    ("colorUtils.glsl", &["#ifndef M_PI\n#define M_PI 3.14159265\n#endif\n", HSV]),
    (
        "base.glsl",
        &["#define vfloat_def(name, n) float name[n]\n#define vfloat_at(name, i) name[i]\n\
           #define vvec2_def(name, n) vec2 name[n]\n#define vvec2_at(name, i) name[i]\n\
           #define vvec3_def(name, n) vec3 name[n]\n#define vvec3_at(name, i) name[i]\n"],
    ),
];

macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).unwrap());
        &*PATTERN
    }};
}

/// Whether a source has a later version than 1.00.
fn is_modern(source: &str) -> bool {
    pattern!(r"(?m)^\s*#\s*version\s+[34]\d\d").is_match(source)
}

/// Every line of the source keeps its number. `include` reads a header of the game's own.
pub fn lower(source: &str, is_vertex: bool, mut include: impl FnMut(&str) -> Result<String>) -> Result<String> {
    if !is_modern(source) {
        return Ok(source.into());
    }
    let source = pattern!(r"(?s)/\*.*?\*/|//[^\n]*").replace_all(source, |found: &Captures| line_ends(&found[0]));
    let mut text = String::from("#define GLES2\n#line 1\n");
    for (line, next) in source.lines().zip(2..) {
        match pattern!(r#"^\s*#\s*include\s*["<](.*)[">]"#).captures(line) {
            Some(found) => {
                let own = HEADERS.iter().find(|header| header.0 == &found[1]);
                let header = own.map_or_else(|| include(&found[1]), |header| Ok(header.1.concat()))?;
                text += &format!("{header}\n#line {next}\n");
            }
            None => text.extend([line, "\n"]),
        }
    }
    let text = pattern!(r"(?m)^[ \t]*#[ \t]*(?:version|extension)\b.*|\blayout[ \t]*\([^)]*\)").replace_all(&text, "");
    let text = pattern!(r"(\buniform\s+\w+\s*\{)([^}]*)(\}\s*;)").replace_all(&text, |block: &Captures| {
        let members = pattern!(r"\w[^;#]*;|#.*").replace_all(&block[2], |member: &Captures| {
            format!("{}{}", if member[0].starts_with('#') { "" } else { "uniform " }, &member[0])
        });
        line_ends(&block[1]) + &members + &line_ends(&block[3])
    });
    let mut output = None;
    let ports = pattern!(r"(?m)(^|;)([ \t]*)(in|out)((?:[ \t]+\w+)*[ \t]+(\w+)[ \t]*;)");
    let text = ports.replace_all(&text, |port: &Captures| match (&port[3], is_vertex) {
        ("in", true) => format!("{}{}attribute{}", &port[1], &port[2], &port[4]),
        ("out", false) => {
            output = Some(port[5].to_owned());
            port[1].to_owned()
        }
        _ => format!("{}{}varying{}", &port[1], &port[2], &port[4]),
    });
    let text = pattern!(r"\btexture(\s*\()").replace_all(&text, "texture2D$1");
    let text = pattern!(r"(\d\.\d*|\.\d+)[fF]\b").replace_all(&text, "$1");
    Ok(output.map(|name| format!("#define {name} gl_FragColor\n")).unwrap_or_default() + &text)
}

fn line_ends(text: &str) -> String {
    text.matches('\n').collect()
}
