//! The programs of the engines that have a backend in place of GLProgram.

use std::path::Path;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_batch::Program;
use batchlab_profile::Backend;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, Singleton, World};
use rustc_hash::FxHashMap;

use crate::essl;
use crate::programs::{BuiltIn, GlProgram, ProgramState, Programs, draws_itself, given_state, set_program_state};

const PLAIN: &str = "positionTextureColor";
const GRAY: &str = "grayScale";

/// The engine's fragment shaders for sprites, each with what sets the colour.
const FRAGMENTS: [(&str, &str); 6] = [
    (PLAIN, "color *= texel;"),
    (GRAY, "color *= texel; color.rgb = vec3(lab_luma(color.rgb));"),
    ("positionColor", ""),
    ("positionTexture", "color = texel;"),
    ("positionTextureColorAlphaTest", "if (texel.a <= u_alpha_value) discard; color *= texel;"),
    ("hsv", "color = vec4(transformHSV(texel.rgb, u_hsv), texel.a) * color.a;"),
];
const VERTICES: [&str; 3] = [PLAIN, "positionColor", "positionTexture"];

/// Where a project keeps the shaders that its build compiles, from the folder of its content. A lone scene has them
/// on its search path.
const SHADER_FOLDERS: [&str; 4] = ["", "shaders/", "Source/shaders/", "../Source/shaders/"];

/// The programs that have been loaded, by their ids.
#[derive(Default)]
struct Loaded {
    programs: FxHashMap<u64, Rc<GlProgram>>,
    by_files: FxHashMap<[String; 2], Rc<GlProgram>>,
    /// What widgets compile for themselves: plain, and grey. They never batch, so all can share them.
    of_widgets: [Option<Rc<ProgramState>>; 2],
}

impl Singleton for Loaded {}

pub fn backend_of(world: &World) -> Result<&'static Backend> {
    let found = world.profiles().find_map(|profile| profile.backend);
    found.ok_or_else(|| Error::new(format!("{} has GLProgram, and no ProgramState", world.engine.profile().title)))
}

/// The source of one of the engine's shaders, by a name such as `grayScale_frag` or `grayScale_fs`.
pub fn built_in_shader(backend: &Backend, name: &str) -> Option<String> {
    let names = format!("#define COLOR {}\n#define SAMPLER {}\n", backend.color_varying, backend.sampler);
    match name.rsplit_once('_')? {
        (stem, "vert" | "vs") if VERTICES.contains(&stem) => Some(names + include_str!("../../shaders/backend.vert")),
        (stem, "frag" | "fs") => FRAGMENTS.iter().find(|fragment| fragment.0 == stem).map(|(_, paint)| {
            let (hsv, body) = (include_str!("../../shaders/hsv.glsl"), include_str!("../../shaders/backend.frag"));
            format!("{names}#define PAINT {paint}\n{hsv}{body}")
        }),
        _ => None,
    }
}

/// `origin` is where it was made, for errors.
pub fn compile(world: &World, [vertex, fragment]: [&str; 2], origin: String) -> Result<Rc<GlProgram>> {
    let no_header = |name: &str| Err(Error::new(format!("a shader that is given as text cannot include \"{name}\"")));
    let sources = [essl::lower(vertex, true, no_header)?, essl::lower(fragment, false, no_header)?];
    Ok(GlProgram::of_backend(sources, origin, backend_of(world)?.custom_type, None))
}

/// A built-in program by its type, or one that was loaded by its id.
pub fn program_by_id(world: &mut World, id: u64) -> Result<Rc<GlProgram>> {
    if let Some(program) = world.singletons.get::<Loaded>().programs.get(&id) {
        return Ok(program.clone());
    }
    let backend = backend_of(world)?;
    let Some(&(kind, name)) = backend.programs.iter().find(|program| u64::from(program.0) == id) else {
        let known: Vec<_> = backend.programs.iter().map(|(kind, name)| format!("{kind} ({name})")).collect();
        let error = Error::new(format!("batchlab does not have the program {id}"));
        return Err(error.with_note(format_args!("of the engine's programs it has {}", known.join(", "))));
    };
    let look = [(PLAIN, Program::Textured), (GRAY, Program::Gray)].into_iter().find(|look| look.0 == name);
    let built_in = BuiltIn { id, look: look.map(|look| look.1) };
    let program =
        GlProgram::of_backend(sources_of(backend, name), format!("the engine's program {name}"), kind, Some(built_in));
    world.singletons.get::<Loaded>().programs.insert(id, program.clone());
    Ok(program)
}

/// By the names of compiled shaders, such as `custom/outline_fs`. Even two of the engine's own make a custom program.
pub fn load_program(world: &mut World, names: [String; 2], line: &str) -> Result<Rc<GlProgram>> {
    if let Some(program) = world.singletons.get::<Loaded>().by_files.get(&names) {
        return Ok(program.clone());
    }
    let sources = [read_shader(world, &names[0], true)?, read_shader(world, &names[1], false)?];
    let origin = format!("{line}: in {} and {}", names[0], names[1]);
    let program = GlProgram::of_backend(sources, origin, backend_of(world)?.custom_type, None);
    let loaded = world.singletons.get::<Loaded>();
    loaded.programs.insert(program.id(), program.clone());
    loaded.by_files.insert(names, program.clone());
    Ok(program)
}

/// Every node that draws has a state of its own.
pub fn state_of(world: &mut World, id: NodeId) -> Result<Option<Rc<ProgramState>>> {
    if let Some(state) = given_state(world, id) {
        return Ok(Some(state));
    }
    if !draws_itself(&world.tree[id]) {
        return Ok(None);
    }
    let sprite = world.tree[id].part::<Sprite>().map(|sprite| sprite.program);
    let name = if sprite == Some(Program::Gray) { GRAY } else { PLAIN };
    let kind = backend_of(world)?.programs.iter().find(|program| program.1 == name).map_or(0, |program| program.0);
    let program = program_by_id(world, kind.into())?;
    let state = world.singletons.get::<Programs>().new_state(program)?;
    if sprite.is_some() {
        set_program_state(world, id, state.clone())?;
    }
    Ok(Some(state))
}

/// Gives a widget's sprite a custom program that only looks like the plain or the grey one.
pub fn give_own_program(world: &mut World, sprite: NodeId, gray: bool) {
    let mut give = || {
        let state = match world.singletons.get::<Loaded>().of_widgets[usize::from(gray)].clone() {
            Some(state) => state,
            None => {
                let backend = backend_of(world)?;
                let sources = sources_of(backend, if gray { GRAY } else { PLAIN });
                let program = GlProgram::of_backend(sources, "a widget's program".into(), backend.custom_type, None);
                world.singletons.get::<Programs>().new_state(program)?
            }
        };
        world.singletons.get::<Loaded>().of_widgets[usize::from(gray)] = Some(state.clone());
        set_program_state(world, sprite, state)
    };
    // It fails only once a script has used up every state's id, which that script is told.
    _ = give();
}

fn sources_of(backend: &Backend, fragment: &str) -> [String; 2] {
    [format!("{PLAIN}_vs"), format!("{fragment}_fs")].map(|name| built_in_shader(backend, &name).unwrap_or_default())
}

/// Takes the shader's source in place of what a build would compile from it.
fn read_shader(world: &mut World, name: &str, is_vertex: bool) -> Result<String> {
    if let Some(source) = built_in_shader(backend_of(world)?, name) {
        return Ok(source);
    }
    let stem = name.trim_start_matches("custom/").trim_end_matches(if is_vertex { "_vs" } else { "_fs" });
    let extensions = if is_vertex { ["vert", "vsh"] } else { ["frag", "fsh"] };
    let sources = SHADER_FOLDERS.iter().flat_map(|folder| extensions.map(|it| format!("{folder}{stem}.{it}")));
    let mut names = sources.chain([name.to_owned()]);
    let Some(path) = names.find_map(|name| world.files.find(&name).transpose()).transpose()? else {
        return Err(Error::new(format!("there is no source for the shader \"{name}\"")).with_note(format_args!(
            "batchlab looks for {stem}.{} in Source/shaders and on the search path",
            extensions[0]
        )));
    };
    let mut read = |path: &Path| Ok(encoding_rs::UTF_8.decode(&world.files.read(path)?).0.into_owned());
    let source: Result<String> = read(&path);
    essl::lower(&source?, is_vertex, |header| {
        let beside = path.with_file_name(header);
        let bytes = world.files.contents(&beside.to_string_lossy())?;
        let bytes = bytes.ok_or_else(|| {
            Error::new(format!("the shader \"{name}\" includes \"{header}\", which is not beside it"))
        })?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    })
}
