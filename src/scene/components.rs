//! Components: named objects that are attached to a node, and get its enter, exit and update events.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::{Error, Result};

use crate::{Class, NodeId, Object, REF, World};

pub static COMPONENT: Class = Class::new("cc.Component", &REF);

/// What has happened to a component, or to its node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Added,
    Removed,
    Entered,
    Exited,
    Update(f32),
}

/// It gets the object that the component is a part of, and the node.
type Reaction = fn(&mut World, Rc<dyn Object>, NodeId, Happening) -> Result;

/// The part that all components have. An object that holds one gives it from [`Object::component`].
pub struct Component {
    pub name: RefCell<String>,
    pub enabled: Cell<bool>,
    owner: Cell<Option<NodeId>>,
    reaction: Reaction,
}

/// A node's attachment.
#[derive(Default)]
struct Components(Vec<Rc<dyn Object>>);

impl Component {
    pub fn new(name: &str) -> Self {
        Self::reacting(name, |_, _, _, _| Ok(()))
    }

    pub fn reacting(name: &str, reaction: Reaction) -> Self {
        Self { name: RefCell::new(name.into()), enabled: Cell::new(true), owner: Cell::new(None), reaction }
    }

    pub fn owner(&self, world: &World) -> Option<NodeId> {
        self.owner.get().filter(|&node| world.tree.is_alive(node))
    }
}

impl Object for Component {
    fn class(&self) -> &'static Class {
        &COMPONENT
    }

    fn component(&self) -> Option<&Component> {
        Some(self)
    }
}

impl World {
    pub fn components(&self, id: NodeId) -> &[Rc<dyn Object>] {
        self.tree[id].attached::<Components>().map_or(&[], |components| &components.0)
    }

    pub fn component(&self, id: NodeId, name: &str) -> Option<Rc<dyn Object>> {
        self.components(id).iter().find(|object| *part(object).name.borrow() == name).cloned()
    }

    /// As in the engine, the node then has updates.
    pub fn add_component(&mut self, id: NodeId, object: Rc<dyn Object>) -> Result {
        let component = part(&object);
        if component.owner(self).is_some() {
            return Err(Error::engine_asserts("this component is on a node already"));
        }
        if self.component(id, &component.name.borrow()).is_some() {
            return Err(Error::engine_asserts("this node already has a component of that name"));
        }
        component.owner.set(Some(id));
        self.tree.attachment::<Components>(id).0.push(object.clone());
        if !self.scheduler.updates(id) {
            self.schedule_update(id, 0, None);
        }
        (component.reaction)(self, object.clone(), id, Happening::Added)
    }

    /// Says whether the node had one of that name.
    pub fn remove_component(&mut self, id: NodeId, name: &str) -> Result<bool> {
        let Some(object) = self.component(id, name) else { return Ok(false) };
        self.tree.attachment::<Components>(id).0.retain(|other| !Rc::ptr_eq(other, &object));
        let heard = (part(&object).reaction)(self, object.clone(), id, Happening::Removed);
        part(&object).owner.set(None);
        heard.map(|()| true)
    }

    #[inline]
    pub(crate) fn tell_components(&mut self, id: NodeId, happening: Happening) -> Result {
        if self.tree[id].extras.is_none() {
            return Ok(());
        }
        for object in self.components(id).to_vec() {
            if part(&object).owner(self) == Some(id) {
                (part(&object).reaction)(self, object.clone(), id, happening)?;
            }
        }
        Ok(())
    }
}

fn part(object: &Rc<dyn Object>) -> &Component {
    object.component().expect("only a component is added as one")
}
