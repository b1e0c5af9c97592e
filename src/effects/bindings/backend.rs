//! ccb.Program and ccb.ProgramState, what makes them, and cc.bytearray.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_batch::Uniform;
use batchlab_scene::sprite::SPRITE;
use batchlab_script::convert::ret;
use batchlab_script::prelude::*;

use super::programs::{Source, Vector};
use crate::backend::{backend_of, built_in_shader, compile, load_program, program_by_id, state_of};
use crate::programs::{
    GlProgram, PROGRAM, PROGRAM_STATE, ProgramState, Programs, clone_state, set_program_state, set_uniform,
    update_batch_id,
};

static DEVICE: Class = Class::new("ccb.Device", &REF);
static PROGRAM_MANAGER: Class = Class::new("ccb.ProgramManager", &REF);
static BYTE_ARRAY: Class = Class::namespace("cc.bytearray");

struct Device;
struct ProgramManager;

classed!(Device: DEVICE, ProgramManager: PROGRAM_MANAGER);

struct Program(Rc<GlProgram>);
struct State(Rc<ProgramState>);

arg!(Program, PROGRAM.name, |call, index| call.read(index).map(Self));
ret!(Program, PROGRAM.name, |call, program| call.push_object(program.0));
arg!(State, PROGRAM_STATE.name, |call, index| call.read(index).map(Self));
ret!(State, PROGRAM_STATE.name, |call, state| call.push_object(state.0));

/// A uniform's name, or what `getUniformLocation` gave for it.
struct Location(String);

arg!(Location, "string|table", |call, index| match call.field::<usize>(index, "location") {
    Some(place) => call.world.singletons.find::<Programs>()?.name_at(place).map(|name| Self(name.into())),
    None => call.read(index).map(Self),
});

pub fn bind(api: &mut Api) {
    bind_programs(api);
    bind_states(api);
    bind!(api, &NODE, |w, this: NodeId| {
        setProgramState(state: State, owned: Option<bool>) => set_program_state(w, this, state.0).map(|()| true);
        setProgramState(kind: u32) => set_by_id(w, this, kind.into()).map(drop);
        getProgramState() => state_of(w, this)?.map(State);
        setProgramStateByProgramId(id: f64) => set_by_id(w, this, id as u64);
    });
    bind!(api, &SPRITE, |w, this: NodeId| {
        updateShaders(vertex: Source, fragment: Text) => {
            let program = compile(w, [&vertex.text, &fragment], vertex.line)?;
            new_state(w, program).and_then(|state| set_program_state(w, this, state.0))
        };
    });
    bind!(api, &BYTE_ARRAY, plain |call| {
        from_float(value: f32) => floats([value]);
        from_floatv(values: Vec<f32>) => floats(values);
        from_vec2(value: Vec2) => floats(value.to_array());
        from_vec3(value: Vector) => floats(value.0.into_iter().take(3));
        from_vec4(value: Vector) => floats(value.0);
        from_mat4(columns: Vec<f32>) => floats(columns);
        from_int(value: i32) => Vec::from(value.to_le_bytes());
        from_intv(values: Vec<i32>) => Vec::from_iter(values.into_iter().flat_map(i32::to_le_bytes));
    });
}

fn bind_programs(api: &mut Api) {
    bind!(api, &DEVICE, |w| {
        getInstance() => the::<Device>();
        newProgram(vertex: Source, fragment: Text) => compile(w, [&vertex.text, &fragment], vertex.line).map(Program);
        // Only for scripts/engines, which gives these texts their names.
        getBuiltinShader(name: Text) => built_in_shader(backend_of(w)?, &name);
    });
    bind!(api, &PROGRAM_MANAGER, |w| {
        getInstance() => the::<ProgramManager>();
        getBuiltinProgram(kind: u32) => program_by_id(w, kind.into()).map(Program);
        loadProgram(vertex: Source, fragment: String, layout: Option<u32>) =>
            load_program(w, [vertex.text, fragment], &vertex.line).map(Program);
        loadProgram(id: f64) => program_by_id(w, id as u64).map(Program);
        registerCustomProgram(vertex: Source, fragment: String, layout: Option<u32>, force: Option<bool>) =>
            load_program(w, [vertex.text, fragment], &vertex.line)?.id() as f64;
    });
    api.inert(&PROGRAM_MANAGER, "unloadProgram unloadUnusedPrograms unloadAllPrograms destroyInstance");
    bind!(api, &PROGRAM, |w| {
        getBuiltinProgram(kind: u32) => program_by_id(w, kind.into()).map(Program);
    });
    bind!(api, &PROGRAM, |w, this: Program| {
        getProgramType() => this.0.backend_type;
        getProgramId() => this.0.id() as f64;
        getUniformLocation(name: Text) => location(w, &name);
    });
    api.inert(&PROGRAM, "setupVertexLayout");
    api.missing(
        &PROGRAM,
        "getActiveAttributes getAttributeLocation getFragmentShader getVertexShader getMaxFragmentLocation
         getMaxVertexLocation getUniformBufferSize getVertexLayout",
    );
}

fn bind_states(api: &mut Api) {
    bind!(api, &PROGRAM_STATE, |w| {
        new(program: Program) => new_state(w, program.0);
    });
    bind!(api, &PROGRAM_STATE, |w, this: State| {
        clone() => clone_state(w, &this.0).map(State);
        getProgram() => Program(this.0.program().clone());
        getUniformLocation(name: Text) => location(w, &name);
        setUniform(uniform: Location, bytes: Vec<u8>) =>
            set_uniform(w, &this.0, &uniform.0, Uniform::Numbers(numbers(&bytes)));
        setTexture(uniform: Location, slot: u32, texture: Arc<Texture>) =>
            set_uniform(w, &this.0, &uniform.0, Uniform::Texture(texture));
        updateBatchId() => update_batch_id(w, &this.0);
        getBatchId() => this.0.batch_id().unwrap_or(u64::MAX) as f64;
        isBatchable() => this.0.batch_id().is_some();
    });
    api.inert(&PROGRAM_STATE, "validateSharedVertexLayout setSharedVertexLayout");
    api.missing(&PROGRAM_STATE, "getAttributeLocation getMutableVertexLayout setParameterAutoBinding");
}

fn new_state(w: &mut World, program: Rc<GlProgram>) -> Result<State> {
    w.singletons.get::<Programs>().new_state(program).map(State)
}

fn set_by_id(w: &mut World, node: NodeId, id: u64) -> Result<State> {
    let state = program_by_id(w, id).and_then(|program| new_state(w, program))?;
    set_program_state(w, node, state.0.clone()).map(|()| state)
}

fn location(w: &mut World, name: &str) -> Value {
    let place = w.singletons.get::<Programs>().location_of(name);
    Value::Record(vec![("location".into(), Value::Number(place as f64))])
}

fn floats(values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    values.into_iter().flat_map(f32::to_le_bytes).collect()
}

/// A byte array has no type, so this guesses. An integer within 8 million of zero would be a subnormal or NaN as a
/// float.
fn numbers(bytes: &[u8]) -> Vec<f32> {
    let number = |&word: &[u8; 4]| match f32::from_le_bytes(word) {
        float if float.is_subnormal() || float.is_nan() => i32::from_le_bytes(word) as f32,
        float => float,
    };
    bytes.as_chunks().0.iter().map(number).collect()
}
