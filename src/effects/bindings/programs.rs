//! cc.GLProgram, cc.GLProgramState and cc.GLProgramCache.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_batch::{Attribute, Uniform};
use batchlab_script::prelude::*;

use crate::programs::{
    GL_PROGRAM, GL_PROGRAM_STATE, GlProgram, ProgramState, Programs, program_state, set_program_state, set_uniform,
};

static PROGRAM_CACHE: Class = Class::new("cc.GLProgramCache", &REF);
pub(super) static GL: Class = Class::namespace("gl");

struct ProgramCache;

classed!(GlProgram: GL_PROGRAM, ProgramState: GL_PROGRAM_STATE, ProgramCache: PROGRAM_CACHE);

/// A shader or its file's name, with the script line that gave it: it is not compiled until a frame is painted.
pub(super) struct Source {
    pub text: String,
    pub line: String,
}

arg!(Source, "string", |call, index| {
    let line = call.trace().iter().find(|line| !line.file.is_framework()).map(ToString::to_string);
    Some(Self { text: call.read(index)?, line: line.unwrap_or_default() })
});

/// A uniform's name, or the location that stands for it.
pub(super) struct Name(pub String);

arg!(Name, "string|integer", |call, index| match call.read::<usize>(index) {
    Some(location) => call.world.singletons.find::<Programs>()?.name_at(location).map(|name| Self(name.into())),
    None => call.read(index).map(Self),
});

/// `{x, y, z, w}`, as far as it goes.
pub(super) struct Vector(pub [f32; 4]);

arg!(Vector, "{ x: number, y: number, z: number?, w: number? }", |call, index| call
    .fields(index, ["x", "y", "z", "w"])
    .map(Self));

pub fn bind(api: &mut Api) {
    bind_programs(api);
    bind_states(api);
    bind!(api, &NODE, |w, this: NodeId| {
        setGLProgramState(state: Rc<ProgramState>) => set_program_state(w, this, state);
        getGLProgramState() => program_state(w, this);
        setGLProgram(program: Rc<GlProgram>) => set_program(w, this, program);
        getGLProgram() => program_state(w, this)?.map(|state| state.program().clone());
    });
}

fn bind_programs(api: &mut Api) {
    bind!(api, &GL_PROGRAM, |w| {
        new() => Rc::new(GlProgram::default());
        createWithByteArrays(vertex: Source, fragment: Text, defines: Option<Text>) =>
            from_text(Rc::default(), vertex, &fragment, defines);
        createWithFilenames(vertex: Source, fragment: Text, defines: Option<Text>) =>
            from_files(w, Rc::default(), vertex, &fragment, defines);
        create(vertex: Source, fragment: Text) => from_files(w, Rc::default(), vertex, &fragment, None);
    });
    bind!(api, &GL_PROGRAM, |w, this: Rc<GlProgram>| {
        initWithByteArrays(vertex: Source, fragment: Text, defines: Option<Text>) =>
            { from_text(this, vertex, &fragment, defines); true };
        initWithFilenames(vertex: Source, fragment: Text, defines: Option<Text>) =>
            from_files(w, this, vertex, &fragment, defines).map(|_| true);
        bindAttribLocation(name: String, location: usize) => bind_attribute(&this, name, location);
        getUniformLocation(name: Text) => w.singletons.get::<Programs>().location_of(&name);
        getUniformLocationForName(name: Text) => w.singletons.get::<Programs>().location_of(&name);
        // Locations are the same in every program, so one number serves for all.
        getProgram() => 1;
        // All this is done when a frame is painted.
        link() => true;
        updateUniforms() => ();
    });
    api.inert(&GL_PROGRAM, "getVertexShaderLog getFragmentShaderLog");
    api.missing(&GL_PROGRAM, "reset");
    bind!(api, &GL, plain |call| {
        _getUniformLocation(program: Value, name: Text) => call.world.singletons.get::<Programs>().location_of(&name);
    });
    bind!(api, &PROGRAM_CACHE, |w| {
        getInstance() => the::<ProgramCache>();
        getGLProgram(name: Text) => w.singletons.get::<Programs>().named(&name);
        addGLProgram(program: Rc<GlProgram>, name: String) => w.singletons.get::<Programs>().cache(name, program);
    });
    api.inert(&PROGRAM_CACHE, "loadDefaultGLPrograms reloadDefaultGLPrograms");
}

fn bind_states(api: &mut Api) {
    bind!(api, &GL_PROGRAM_STATE, |w| {
        create(program: Rc<GlProgram>) => w.singletons.get::<Programs>().new_state(program);
        getOrCreateWithGLProgram(program: Rc<GlProgram>) => w.singletons.get::<Programs>().shared_state(program);
        getOrCreateWithGLProgramName(name: Text, texture: Option<Arc<Texture>>) =>
            w.singletons.get::<Programs>().shared_state_named(&name);
        getOrCreateWithShaders(vertex: Source, fragment: Text, defines: Option<Text>) =>
            from_files(w, Rc::default(), vertex, &fragment, defines).and_then(|it| w.singletons.get::<Programs>().new_state(it));
    });
    bind!(api, &GL_PROGRAM_STATE, |w, this: Rc<ProgramState>| {
        getGLProgram() => this.program().clone();
        setUniformInt(name: Name, value: i32) => set(w, &this, name, [value as f32]);
        setUniformFloat(name: Name, value: f32) => set(w, &this, name, [value]);
        setUniformVec2(name: Name, value: Vec2) => set(w, &this, name, value.to_array());
        setUniformVec3(name: Name, value: Vector) => set(w, &this, name, &value.0[..3]);
        setUniformVec4(name: Name, value: Vector) => set(w, &this, name, value.0);
        setUniformMat4(name: Name, columns: Vec<f32>) => set(w, &this, name, columns);
        setUniformTexture(name: Name, texture: Arc<Texture>) =>
            set_uniform(w, &this, &name.0, Uniform::Texture(texture));
        setUniformTexture(name: Name, textureName: usize) =>
            numbered(w, textureName).map(|texture| set_uniform(w, &this, &name.0, Uniform::Texture(texture)));
    });
    api.inert(&GL_PROGRAM_STATE, "apply applyUniforms applyGLProgram applyAttributes");
    api.missing(
        &GL_PROGRAM_STATE,
        "setGLProgram setVertexAttribPointer setUniformFloatv setUniformVec2v setUniformVec3v setUniformVec4v
         setParameterAutoBinding getUniformCount clone",
    );
}

fn set(w: &mut World, state: &ProgramState, name: Name, numbers: impl Into<Vec<f32>>) {
    set_uniform(w, state, &name.0, Uniform::Numbers(numbers.into()));
}

fn numbered(w: &World, number: usize) -> Result<Arc<Texture>> {
    w.cache.texture_numbered(number).ok_or_else(|| Error::new(format!("{number} is not the name of a living texture")))
}

/// A node that has the program already keeps its own state.
fn set_program(w: &mut World, node: NodeId, program: Rc<GlProgram>) -> Result {
    if program_state(w, node)?.is_some_and(|state| Rc::ptr_eq(state.program(), &program)) {
        return Ok(());
    }
    let state = w.singletons.get::<Programs>().shared_state(program)?;
    set_program_state(w, node, state)
}

/// The other locations have no data in a sprite.
fn bind_attribute(program: &GlProgram, name: String, location: usize) {
    if let Some(&attribute) = [Attribute::Position, Attribute::Color, Attribute::TexCoord].get(location) {
        program.bind_attribute(name, attribute);
    }
}

fn from_text(program: Rc<GlProgram>, vertex: Source, fragment: &str, defines: Option<Text>) -> Rc<GlProgram> {
    program.compile([&vertex.text, fragment], &defines.unwrap_or_default(), vertex.line);
    program
}

fn from_files(
    w: &mut World,
    program: Rc<GlProgram>,
    vertex: Source,
    fragment: &str,
    defines: Option<Text>,
) -> Result<Rc<GlProgram>> {
    let line = format!("{}: in {} and {fragment}", vertex.line, vertex.text);
    Ok(from_text(program, Source { text: read(w, &vertex.text)?, line }, &read(w, fragment)?, defines))
}

fn read(w: &mut World, name: &str) -> Result<String> {
    let bytes = w.files.contents(name)?.ok_or_else(|| Error::new(w.files.missing(name)))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
