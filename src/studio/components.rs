//! The components of Cocos Studio 1's scenes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_editor_files::record::Record;
use batchlab_scene::actions::classes;
use batchlab_scene::components::{COMPONENT, Component, Happening};
use batchlab_scene::{Class, NodeId, Object, Value, World};
use rustc_hash::FxHashMap;

classes!(COMPONENT: RENDER "ccs.ComRender", ATTRIBUTES "ccs.ComAttribute");
classes!(COMPONENT: AUDIO "ccs.ComAudio", CONTROLLER "ccs.ComController");

/// A component of a class, with what that class keeps.
pub struct Part<T> {
    class: &'static Class,
    component: Component,
    pub state: T,
}

impl<T: 'static> Object for Part<T> {
    fn class(&self) -> &'static Class {
        self.class
    }

    fn component(&self) -> Option<&Component> {
        Some(&self.component)
    }
}

/// It gives its owner a child that draws.
pub type Render = Part<Cell<Option<NodeId>>>;

/// Values by name: those that a script has set, over those of a JSON file.
pub type Attributes = Part<RefCell<(FxHashMap<String, Value>, Record)>>;

/// `class` is [`AUDIO`] or [`CONTROLLER`], which do nothing that shows.
pub fn silent(class: &'static Class, name: &str) -> Rc<Part<()>> {
    Rc::new(Part { class, component: Component::new(name), state: () })
}

impl Render {
    pub fn new(name: &str, node: Option<NodeId>) -> Rc<Self> {
        Rc::new(Self { class: &RENDER, component: Component::reacting(name, add_node), state: node.into() })
    }

    pub fn node(&self, world: &World) -> Option<NodeId> {
        self.state.get().filter(|&node| world.tree.is_alive(node))
    }
}

fn add_node(world: &mut World, render: Rc<dyn Object>, owner: NodeId, happening: Happening) -> Result {
    let node = Value::Object(render).object::<Render>().and_then(|render| render.node(world));
    match (happening, node.filter(|&node| world.tree.parent(node).is_none())) {
        (Happening::Added | Happening::Entered, Some(node)) => world.add_child(owner, node, world.tree[node].local_z()),
        _ => Ok(()),
    }
}

impl Attributes {
    pub fn new(name: &str) -> Rc<Self> {
        Rc::new(Self { class: &ATTRIBUTES, component: Component::new(name), state: RefCell::default() })
    }

    /// Says whether the file is there.
    pub fn load(&self, world: &mut World, file: &str) -> Result<bool> {
        let Some(path) = world.find_file(file)? else { return Ok(false) };
        self.state.borrow_mut().1 = world.files.load(&path, Record::parse)?;
        Ok(true)
    }

    pub fn set(&self, key: String, value: Value) {
        self.state.borrow_mut().0.insert(key, value);
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        let (set, file) = &*self.state.borrow();
        match set.get(key) {
            Some(&Value::Bool(flag)) => Some(flag.into()),
            Some(Value::Text(text)) => Some(batchlab_assets::atof(text)),
            Some(value) => value.number(),
            None => file.fields().get(key).as_number(),
        }
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let (set, file) = &*self.state.borrow();
        match set.get(key) {
            Some(Value::Bool(flag)) => Some(flag.to_string()),
            Some(Value::Text(text)) => Some(text.to_string()),
            Some(value) => value.number().map(|number| number.to_string()),
            None => file.fields().get(key).as_text().map(Into::into),
        }
    }
}
