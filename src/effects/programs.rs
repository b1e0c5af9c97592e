//! Programs and their states. With GLProgram, sprites batch when they share a state object, whatever it holds. With a
//! backend, they batch when their states have one batch id.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use batchlab_assets::TextureId;
use batchlab_base::error::{Error, Result};
use batchlab_batch::{Attribute, DrawKind, Op, Program, ProgramId, Shader, Shading, Uniform};
use batchlab_labels::{Label, LabelFont};
use batchlab_lang::tr;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, Class, Node, NodeId, Object, REF, STEP, SharesProgram, Singleton, World};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::unbatched::{Unbatched, is_drawn};
use crate::uniform_writes::UniformWrites;

pub static GL_PROGRAM: Class = Class::new("cc.GLProgram", &REF);
pub static GL_PROGRAM_STATE: Class = Class::new("cc.GLProgramState", &REF);
pub static PROGRAM: Class = Class::new("ccb.Program", &REF);
pub static PROGRAM_STATE: Class = Class::new("ccb.ProgramState", &REF);

const DEFAULT: &str = "ShaderPositionTextureColor_noMVP";
const GRAY: &str = "ShaderUIGrayScale";

/// The engine's programs for sprites: a name, the matrix that places vertices, and what sets the colour.
const BUILT_IN: [(&str, &str, &str); 11] = [
    (DEFAULT, "CC_PMatrix", "color *= texel;"),
    (GRAY, "CC_PMatrix", "color *= texel; color.rgb = vec3(lab_luma(color.rgb));"),
    ("ShaderPositionTextureColor", "CC_MVPMatrix", "color *= texel;"),
    ("ShaderPositionTextureColorAlphaTest", "CC_MVPMatrix", "if (texel.a <= CC_alpha_value) discard; color *= texel;"),
    (
        "ShaderPositionTextureColorAlphaTest_NoMV",
        "CC_PMatrix",
        "if (texel.a <= CC_alpha_value) discard; color *= texel;",
    ),
    ("ShaderPositionColor", "CC_MVPMatrix", ""),
    ("ShaderPositionColor_noMVP", "CC_PMatrix", ""),
    ("ShaderPositionTexture", "CC_MVPMatrix", "color = texel;"),
    ("ShaderPositionTexture_uColor", "CC_MVPMatrix", "color = texel * u_color;"),
    ("ShaderPositionTextureA8Color", "CC_MVPMatrix", "color.a *= texel.a;"),
    ("ShaderPosition_uColor", "CC_MVPMatrix", "color = u_color;"),
];

/// The engine's programs for TrueType labels. Here a label needs none, so they only stand for "the label's own".
const FOR_LABELS: [&str; 4] = ["ShaderLabelNormal", "ShaderLabelOutline", "ShaderLabelDFNormal", "ShaderLabelDFGlow"];

/// Classes whose content draws none of their own pixels, so that a program on them changes nothing.
const CONTAINERS: [&str; 5] =
    ["cc.ClippingNode", "cc.ClippingRectangleNode", "cc.RenderTexture", "cc.ScrollView", "ccui.Widget"];

#[derive(Default)]
pub struct GlProgram {
    shader: RefCell<Option<Arc<Shader>>>,
    is_for_labels: bool,
    built_in: Option<BuiltIn>,
    /// Its `ProgramType`, if a backend made it.
    pub(crate) backend_type: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct BuiltIn {
    /// The batch id that its states start with.
    pub id: u64,
    /// Set if sprites have it without any script's help.
    pub look: Option<Program>,
}

impl Object for GlProgram {
    fn class(&self) -> &'static Class {
        if self.backend_type.is_some() { &PROGRAM } else { &GL_PROGRAM }
    }
}

impl GlProgram {
    pub(crate) fn of_backend(sources: [String; 2], origin: String, kind: u32, built_in: Option<BuiltIn>) -> Rc<Self> {
        let program = Self { built_in, backend_type: Some(kind), ..Self::default() };
        program.compile([&sources[0], &sources[1]], "", origin);
        Rc::new(program)
    }

    pub(crate) fn id(&self) -> u64 {
        let of_sources = || id_from(self.shader.borrow().as_ref().map(|shader| (&shader.vertex, &shader.fragment)));
        self.built_in.map_or_else(of_sources, |built_in| built_in.id)
    }

    /// `defines` is the engine's list, such as `FOG;LIGHTS 2`.
    pub fn compile(&self, [vertex, fragment]: [&str; 2], defines: &str, origin: String) {
        let defines = defines.split(';').filter(|define| !define.trim().is_empty());
        let header: String = defines.map(|define| format!("#define {define}\n#line 1\n")).collect();
        let [vertex, fragment] = [vertex, fragment].map(|source| header.clone() + source);
        self.shader.replace(Some(Arc::new(Shader { vertex, fragment, aliases: Vec::new(), origin })));
    }

    /// Whether it multiplies vertices by their node's matrix.
    pub fn places_vertices(&self) -> bool {
        self.shader.borrow().as_ref().is_some_and(|shader| shader.mentions_any(&["CC_MVMatrix", "CC_MVPMatrix"]))
    }

    pub fn bind_attribute(&self, name: String, attribute: Attribute) {
        if let Some(shader) = self.shader.borrow_mut().as_mut() {
            let aliases = &mut Arc::make_mut(shader).aliases;
            aliases.retain(|alias| alias.0 != name);
            aliases.push((name, attribute));
        }
    }
}

pub struct ProgramState {
    /// How materials name it.
    key: Program,
    program: Rc<GlProgram>,
    uniforms: RefCell<FxHashMap<String, Uniform>>,
    writes: RefCell<UniformWrites>,
    /// Under a backend, it batches only if it has one.
    batch_id: Cell<Option<u64>>,
    matrix: Cell<Matrix>,
}

/// Who last set a state's `u_MVPMatrix`, which `updateBatchId` hashes with the other uniforms.
#[derive(Clone, Copy, Hash)]
enum Matrix {
    Nobody,
    Node,
    Camera,
}

impl Object for ProgramState {
    fn class(&self) -> &'static Class {
        if self.program.backend_type.is_some() { &PROGRAM_STATE } else { &GL_PROGRAM_STATE }
    }
}

impl ProgramState {
    fn new(key: Program, program: Rc<GlProgram>) -> Rc<Self> {
        let (batch_id, matrix) = (Cell::new(program.built_in.map(|built_in| built_in.id)), Cell::new(Matrix::Nobody));
        Rc::new(Self { key, program, uniforms: RefCell::default(), writes: RefCell::default(), batch_id, matrix })
    }

    pub fn batch_id(&self) -> Option<u64> {
        self.batch_id.get()
    }

    /// The program that it draws and batches exactly as, if it has one.
    fn look(&self) -> Option<Program> {
        self.program.built_in.filter(|built_in| self.batch_id() == Some(built_in.id))?.look
    }

    pub fn key(&self) -> Program {
        self.key
    }

    pub fn program(&self) -> &Rc<GlProgram> {
        &self.program
    }
}

/// The state that a script gave a node.
struct Shaded(Rc<ProgramState>);

#[derive(Default)]
pub struct Programs {
    named: FxHashMap<String, Rc<GlProgram>>,
    /// The one state that the engine keeps for each program, by the program's identity.
    shared: FxHashMap<usize, Rc<ProgramState>>,
    states: FxHashMap<ProgramId, Weak<ProgramState>>,
    made: u32,
    /// Uniforms' names, at the locations that scripts were told.
    locations: Vec<String>,
    /// Whether the last visit met a shader that reads the clock.
    reads_clock: Cell<bool>,
    unbatched: Unbatched,
}

impl Singleton for Programs {
    fn after_visit(&self, canvas: &mut Canvas) {
        self.reads_clock.set(self.capture(canvas));
    }

    fn end_frame(world: &mut World) -> Result {
        if world.singletons.get::<Self>().is_animated() {
            world.tree.invalidate();
        }
        note_drawn_states(world);
        Ok(())
    }

    fn textures(&self) -> Vec<TextureId> {
        let texture = |uniform: &Uniform| if let Uniform::Texture(texture) = uniform { Some(texture.id) } else { None };
        let of = |state: Rc<ProgramState>| state.uniforms.borrow().values().filter_map(texture).collect::<Vec<_>>();
        self.states.values().filter_map(Weak::upgrade).flat_map(of).collect()
    }

    fn is_animated(&self) -> bool {
        self.reads_clock.get()
    }
}

impl Programs {
    /// A program that a script has cached, or one of the engine's.
    pub fn named(&mut self, name: &str) -> Result<Option<Rc<GlProgram>>> {
        if !self.named.contains_key(name) {
            let for_labels = FOR_LABELS.contains(&name).then_some(&("", "CC_MVPMatrix", "color *= texel;"));
            let Some(&(_, matrix, paint)) = BUILT_IN.iter().find(|built_in| built_in.0 == name).or(for_labels) else {
                let is_engines =
                    ["ShaderLabel", "ShaderPositionLength", "ShaderPositionColorTex", "Shader3D", "#Shader"];
                return match is_engines.iter().any(|start| name.starts_with(start)) {
                    true => Err(Error::new(format!("batchlab does not have the engine's program \"{name}\""))),
                    false => Ok(None),
                };
            };
            self.add_built_in(name, matrix, "", paint);
        }
        Ok(self.named.get(name).cloned())
    }

    /// The program of a kind of node that has placed its vertices. `paint` is the statements that set `color`.
    pub(crate) fn flat_program(&mut self, name: &str, uniforms: &str, paint: &str) -> Rc<GlProgram> {
        if !self.named.contains_key(name) {
            self.add_built_in(name, "CC_PMatrix", uniforms, paint);
        }
        self.named[name].clone()
    }

    pub fn cache(&mut self, name: String, program: Rc<GlProgram>) {
        self.named.insert(name, program);
    }

    pub fn new_state(&mut self, program: Rc<GlProgram>) -> Result<Rc<ProgramState>> {
        if program.shader.borrow().is_none() {
            return Err(Error::engine_asserts("this GLProgram has no shaders yet"));
        }
        self.made += 1;
        let id = ProgramId::new(self.made).ok_or_else(|| Error::new("the scene has made too many program states"))?;
        if self.states.len() == self.states.capacity() {
            self.states.retain(|_, state| state.strong_count() > 0);
            self.states.reserve(self.states.len());
        }
        let state = ProgramState::new(Program::Custom(id), program);
        self.states.insert(id, Rc::downgrade(&state));
        Ok(state)
    }

    pub fn shared_state(&mut self, program: Rc<GlProgram>) -> Result<Rc<ProgramState>> {
        let identity = program.identity();
        if !self.shared.contains_key(&identity) {
            let state = self.new_state(program)?;
            self.shared.insert(identity, state);
        }
        Ok(self.shared[&identity].clone())
    }

    pub fn shared_state_named(&mut self, name: &str) -> Result<Option<Rc<ProgramState>>> {
        self.named(name)?.map(|program| self.shared_state(program)).transpose()
    }

    /// A name has the same location in every program.
    pub fn location_of(&mut self, name: &str) -> usize {
        self.locations.iter().position(|known| known == name).unwrap_or_else(|| {
            self.locations.push(name.to_owned());
            self.locations.len() - 1
        })
    }

    pub fn name_at(&self, location: usize) -> Option<&str> {
        self.locations.get(location).map(String::as_str)
    }

    /// Copies the states that the canvas's commands use into its list. Says whether any of them reads the clock.
    pub(crate) fn capture(&self, canvas: &mut Canvas) -> bool {
        if self.states.is_empty() {
            return false;
        }
        self.apply_batch_ids(canvas);
        let (has_backend, list) = (canvas.profile.backend.is_some(), &mut *canvas.list);
        let (mut wants_matrix, mut reads_clock) = (FxHashMap::default(), false);
        list.shadings.to_pixels = canvas.view.to_pixels();
        list.shadings.seconds = canvas.frame.saturating_sub(1) as f32 * STEP;
        for command in &list.commands {
            let Some(Program::Custom(id)) = command.draw().map(|draw| draw.material.program) else { continue };
            let wants_matrix = *wants_matrix.entry(id).or_insert_with(|| {
                let Some(shading) = self.shading(id, has_backend) else { return false };
                for uniform in shading.uniforms.values() {
                    if let Uniform::Texture(texture) = uniform {
                        list.textures.insert(texture.id, texture.clone());
                    }
                }
                let shader = &list.shadings.states.entry(id).or_insert(shading).shader;
                reads_clock |= shader.mentions_any(&["CC_Time", "CC_SinTime", "CC_CosTime", "CC_Random01"]);
                shader.mentions_any(&["CC_MVMatrix", "CC_MVPMatrix", "CC_NormalMatrix"])
            });
            if wants_matrix {
                list.shadings.model_views.insert(command.owner, canvas.tree.to_world(canvas.tree.id_of(command.owner)));
            }
        }
        reads_clock
    }

    /// A backend does not tell a built-in program's states apart, and keeps those without a batch id out of batches.
    fn apply_batch_ids(&self, canvas: &mut Canvas) {
        let has_backend = canvas.profile.backend.is_some();
        for command in &mut canvas.list.commands {
            let Op::Draw(draw) = &mut command.op else { continue };
            let state = match draw.material.program {
                Program::Custom(id) => self.states.get(&id).and_then(Weak::upgrade),
                _ => None,
            };
            let state = state.filter(|state| has_backend || state.program.backend_type.is_some());
            draw.material.program = state.as_ref().and_then(|state| state.look()).unwrap_or(draw.material.program);
            let is_apart = || {
                state.as_ref().is_some_and(|state| state.batch_id().is_none())
                    || self.unbatched.holds(canvas.tree, canvas.tree.id_of(command.owner))
            };
            if has_backend && canvas.profile.joins(draw.kind) && is_apart() {
                draw.kind = DrawKind::Unbatched;
            }
        }
    }

    fn shading(&self, id: ProgramId, has_backend: bool) -> Option<Shading> {
        let state = self.states.get(&id)?.upgrade()?;
        Some(Shading {
            shader: state.program.shader.borrow().clone()?,
            uniforms: state.uniforms.borrow().clone(),
            overwritten: state.writes.borrow().overwritten.clone(),
            batch_id: state.batch_id().filter(|_| has_backend),
        })
    }

    fn add_built_in(&mut self, name: &str, matrix: &str, uniforms: &str, paint: &str) {
        let vertex = format!("#define MATRIX {matrix}\n{}", include_str!("../../shaders/built_in.vert"));
        let fragment = format!("{uniforms}\n#define PAINT {paint}\n{}", include_str!("../../shaders/built_in.frag"));
        let look = [(DEFAULT, Program::Textured), (GRAY, Program::Gray)].into_iter().find(|known| known.0 == name);
        let built_in = Some(BuiltIn { id: id_from(name), look: look.map(|look| look.1) });
        let program =
            Rc::new(GlProgram { is_for_labels: FOR_LABELS.contains(&name), built_in, ..GlProgram::default() });
        program.compile([&vertex, &fragment], "", format!("the engine's program {name}"));
        if let Some((_, key)) = look {
            self.shared.insert(program.identity(), ProgramState::new(key, program.clone()));
        }
        self.named.insert(name.to_owned(), program);
    }
}

pub fn set_uniform(world: &mut World, state: &ProgramState, name: &str, value: Uniform) {
    let is_change = state.uniforms.borrow().get(name) != Some(&value);
    state.writes.borrow_mut().note_write(name, world.director.frames(), is_change);
    state.uniforms.borrow_mut().insert(name.to_owned(), value);
    world.tree.invalidate();
}

/// Gives the state the batch id of its program and its numbers. Textures do not count.
pub fn update_batch_id(world: &mut World, state: &ProgramState) {
    if world.engine.profile().backend.is_some_and(|backend| !backend.has_batch_ids) {
        return;
    }
    let (uniforms, shader) = (state.uniforms.borrow(), state.program.shader.borrow());
    let is_declared = |name: &str| shader.as_ref().is_some_and(|shader| shader.mentions_any(&[name]));
    let mut values = Vec::from_iter(uniforms.iter().filter_map(|(name, uniform)| match uniform {
        Uniform::Numbers(numbers) if is_declared(name) && numbers.iter().any(|&number| number != 0.0) => {
            Some((name, Vec::from_iter(numbers.iter().map(|number| number.to_bits()))))
        }
        _ => None,
    }));
    values.sort();
    state.batch_id.set(Some(id_from((state.program.id(), state.matrix.get(), values))));
    world.tree.invalidate();
}

pub fn clone_state(world: &mut World, state: &ProgramState) -> Result<Rc<ProgramState>> {
    let copy = world.singletons.get::<Programs>().new_state(state.program.clone())?;
    copy.uniforms.borrow_mut().clone_from(&state.uniforms.borrow());
    copy.batch_id.set(state.batch_id());
    copy.matrix.set(state.matrix.get());
    Ok(copy)
}

/// A hash that Lua's numbers hold exactly.
fn id_from(value: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(value) >> 11
}

fn note_drawn_states(world: &mut World) {
    let mut unbatched = std::mem::take(&mut world.singletons.get::<Programs>().unbatched);
    let is_done = |&id: &NodeId| !world.tree.is_alive(id) || is_drawn(world, id);
    for id in Vec::from_iter(unbatched.waiting.extract_if(is_done)) {
        let Some(state) = world.tree.is_alive(id).then(|| given_state(world, id)).flatten() else { continue };
        state.matrix.set(Matrix::Camera);
        if state.batch_id().is_none() {
            unbatched.add(&mut world.tree, id);
        }
    }
    world.singletons.get::<Programs>().unbatched = unbatched;
}

/// The state that a script gave a node, unless the engine has put its own program back since.
pub(crate) fn given_state(world: &World, id: NodeId) -> Option<Rc<ProgramState>> {
    let node = &world.tree[id];
    let of_label = node.part::<Label>().map(|label| label.program);
    let now = node.part::<Sprite>().map(|sprite| Some(sprite.program)).or(of_label);
    node.part().map(|Shaded(state)| state.clone()).filter(|state| now.is_none_or(|now| now == Some(state.key)))
}

pub fn set_program_state(world: &mut World, id: NodeId, state: Rc<ProgramState>) -> Result {
    state.writes.borrow_mut().note_node(id);
    attach_state(world, id, state)
}

fn attach_state(world: &mut World, id: NodeId, state: Rc<ProgramState>) -> Result {
    if let Some(&SharesProgram(part)) = world.tree[id].part() {
        attach_state(world, part, state.clone())?;
    }
    let has_backend = world.engine.profile().backend.is_some();
    if has_backend {
        state.matrix.set(Matrix::Node);
        world.singletons.get::<Programs>().unbatched.waiting.insert(id);
    }
    let node = &mut world.tree[id];
    let is_true_type = |label: &Label| matches!(label.font(), LabelFont::TrueType(_));
    if state.program.is_for_labels && draws_itself(node) {
        let Some(label) = node.part_mut::<Label>().filter(|label| is_true_type(label)) else {
            return Err(Error::new("batchlab can draw only a TrueType label with the engine's programs for those"));
        };
        label.program = None;
    } else if let Some(label) = node.part_mut::<Label>() {
        label.program = Some(state.key);
        if !has_backend && label.own_program().is_some() && !state.program.places_vertices() {
            world.remark(id, tr!("unplaced-label"));
        }
    } else if let Some(program) = node.program_mut() {
        *program = state.key;
    } else if draws_itself(node) && state.key != Program::Textured && state.look() != Some(Program::Textured) {
        let class = node.class.name;
        let error = Error::new(format!("batchlab cannot draw a {class} with another program than its own"));
        return Err(error.with_note("sprites, labels and particle systems can have one"));
    }
    world.tree[id].attach(Shaded(state));
    Ok(())
}

/// A node that draws nothing has none until it is given one.
pub fn program_state(world: &mut World, id: NodeId) -> Result<Option<Rc<ProgramState>>> {
    Ok(state_of(world, id)?.inspect(|state| state.writes.borrow_mut().note_node(id)))
}

fn state_of(world: &mut World, id: NodeId) -> Result<Option<Rc<ProgramState>>> {
    let node = &world.tree[id];
    if let Some(label) = node.part::<Label>().filter(|label| label.program.is_none()) {
        return world.singletons.get::<Programs>().shared_state_named(label.own_program().unwrap_or(DEFAULT));
    }
    match (node.part::<Sprite>().map(|sprite| sprite.program), node.part::<Shaded>()) {
        (Some(Program::Gray), _) => world.singletons.get::<Programs>().shared_state_named(GRAY),
        (None | Some(Program::Custom(_)), Some(Shaded(state))) => Ok(Some(state.clone())),
        _ if draws_itself(node) => world.singletons.get::<Programs>().shared_state_named(DEFAULT),
        _ => Ok(None),
    }
}

pub(crate) fn draws_itself(node: &Node) -> bool {
    node.has_content() && !node.class.ancestry().any(|class| CONTAINERS.contains(&class.name))
}
