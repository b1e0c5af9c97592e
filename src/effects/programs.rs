//! GLProgram and GLProgramState. Sprites batch when they share a state object, whatever it holds.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use batchlab_assets::TextureId;
use batchlab_base::error::{Error, Result};
use batchlab_batch::{Attribute, Program, ProgramId, Shader, Shading, Uniform};
use batchlab_labels::{Label, LabelFont};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, Class, Node, NodeId, Object, REF, STEP, SharesProgram, Singleton, World};
use rustc_hash::FxHashMap;

use crate::uniform_writes::UniformWrites;

pub static GL_PROGRAM: Class = Class::new("cc.GLProgram", &REF);
pub static GL_PROGRAM_STATE: Class = Class::new("cc.GLProgramState", &REF);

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

const UNPLACED: &str = "a TrueType or shadowed label hands its program unplaced vertices, so one that is made for \
    sprites draws it at the scene's origin; use CC_MVPMatrix";

/// Classes whose content draws none of their own pixels, so that a program on them changes nothing.
const CONTAINERS: [&str; 5] =
    ["cc.ClippingNode", "cc.ClippingRectangleNode", "cc.RenderTexture", "cc.ScrollView", "ccui.Widget"];

#[derive(Default)]
pub struct GlProgram {
    shader: RefCell<Option<Arc<Shader>>>,
    is_for_labels: bool,
}

impl Object for GlProgram {
    fn class(&self) -> &'static Class {
        &GL_PROGRAM
    }
}

impl GlProgram {
    /// `defines` is the engine's list, such as `FOG;LIGHTS 2`.
    pub fn compile(&self, [vertex, fragment]: [&str; 2], defines: &str, origin: String) {
        let defines = defines.split(';').filter(|define| !define.trim().is_empty());
        let header: String = defines.map(|define| format!("#define {define}\n#line 1\n")).collect();
        let [vertex, fragment] = [vertex, fragment].map(|source| header.clone() + source);
        self.shader.replace(Some(Arc::new(Shader { vertex, fragment, aliases: Vec::new(), origin })));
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
}

impl Object for ProgramState {
    fn class(&self) -> &'static Class {
        &GL_PROGRAM_STATE
    }
}

impl ProgramState {
    fn new(key: Program, program: Rc<GlProgram>) -> Rc<Self> {
        Rc::new(Self { key, program, uniforms: RefCell::default(), writes: RefCell::default() })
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
}

impl Singleton for Programs {
    fn after_visit(&self, canvas: &mut Canvas) {
        self.reads_clock.set(self.capture(canvas));
    }

    fn end_frame(world: &mut World) -> Result {
        if world.singletons.get::<Self>().is_animated() {
            world.tree.invalidate();
        }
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
            self.add_built_in(name, matrix, paint);
        }
        Ok(self.named.get(name).cloned())
    }

    pub fn cache(&mut self, name: String, program: Rc<GlProgram>) {
        self.named.insert(name, program);
    }

    pub fn new_state(&mut self, program: Rc<GlProgram>) -> Result<Rc<ProgramState>> {
        if program.shader.borrow().is_none() {
            return Err(Error::engine_asserts("this GLProgram has no shaders yet"));
        }
        self.made += 1;
        let id = ProgramId::new(self.made).ok_or_else(|| Error::new("the scene has made too many GLProgramStates"))?;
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
        let (list, mut wants_matrix, mut reads_clock) = (&mut *canvas.list, FxHashMap::default(), false);
        list.shadings.to_pixels = canvas.view.to_pixels();
        list.shadings.seconds = canvas.frame.saturating_sub(1) as f32 * STEP;
        for command in &list.commands {
            let Some(Program::Custom(id)) = command.draw().map(|draw| draw.material.program) else { continue };
            let wants_matrix = *wants_matrix.entry(id).or_insert_with(|| {
                let Some(shading) = self.shading(id) else { return false };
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

    fn shading(&self, id: ProgramId) -> Option<Shading> {
        let state = self.states.get(&id)?.upgrade()?;
        Some(Shading {
            shader: state.program.shader.borrow().clone()?,
            uniforms: state.uniforms.borrow().clone(),
            overwritten: state.writes.borrow().overwritten.clone(),
        })
    }

    fn add_built_in(&mut self, name: &str, matrix: &str, paint: &str) {
        let vertex = format!("#define MATRIX {matrix}\n{}", include_str!("../../shaders/built_in.vert"));
        let fragment = format!("#define PAINT {paint}\n{}", include_str!("../../shaders/built_in.frag"));
        let program = Rc::new(GlProgram { is_for_labels: FOR_LABELS.contains(&name), ..GlProgram::default() });
        program.compile([&vertex, &fragment], "", format!("the engine's program {name}"));
        // These two shared states are what sprites have without any script's help.
        let key = [(DEFAULT, Program::Textured), (GRAY, Program::Gray)].into_iter().find(|known| known.0 == name);
        if let Some((_, key)) = key {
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

pub fn set_program_state(world: &mut World, id: NodeId, state: Rc<ProgramState>) -> Result {
    state.writes.borrow_mut().note_node(id);
    attach_state(world, id, state)
}

fn attach_state(world: &mut World, id: NodeId, state: Rc<ProgramState>) -> Result {
    if let Some(&SharesProgram(part)) = world.tree[id].part() {
        attach_state(world, part, state.clone())?;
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
        let places = |shader: &Arc<Shader>| shader.mentions_any(&["CC_MVMatrix", "CC_MVPMatrix"]);
        if label.own_program().is_some() && !state.program.shader.borrow().as_ref().is_some_and(places) {
            world.remark(id, UNPLACED);
        }
    } else if let Some(program) = node.program_mut() {
        *program = state.key;
    } else if draws_itself(node) && state.key != Program::Textured {
        let class = node.class.name;
        let error = Error::new(format!("batchlab cannot draw a {class} with another GLProgram than its own"));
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

fn draws_itself(node: &Node) -> bool {
    node.has_content() && !node.class.ancestry().any(|class| CONTAINERS.contains(&class.name))
}
