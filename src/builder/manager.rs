//! Plays the sequences of one loaded document.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_editor_files::ccbi::{Connection, Document, Sequence};
use batchlab_scene::actions::Action;
use batchlab_scene::actions::call_func::execute;
use batchlab_scene::{Class, NodeId, Object, REF, World};
use batchlab_widgets::extension_scroll::{Scroller, scroller_container};
use rustc_hash::FxHashMap;

use crate::measure::Measure;
use crate::setting::{Easing, Setting};

pub static MANAGER: Class = Class::new("cc.CCBAnimationManager", &REF);

/// The nodes that a script is to be given by name, and those that are to call it.
#[derive(Clone, Default)]
pub struct Connections {
    pub outlets: Vec<(Rc<str>, NodeId)>,
    /// Each with the control events that call it.
    pub callbacks: Vec<(Rc<str>, NodeId, u32)>,
}

pub struct Manager {
    pub document: Rc<Document>,
    pub root: NodeId,
    /// What the root is measured from while it has no parent.
    pub container: Cell<Vec2>,
    /// Those of the document's controller.
    pub connections: Connections,
    pub autoplay: Cell<i32>,
    /// By [`callback_key`].
    pub callbacks: RefCell<FxHashMap<String, Action>>,
    pub running: RefCell<Option<Rc<str>>>,
    pub last_completed: RefCell<Rc<str>>,
    animated: Vec<Animated>,
}

/// A node that has keys in some sequence.
pub struct Animated {
    pub node: NodeId,
    /// By property: what it goes back to in a sequence that has no keys for it.
    pub usual: FxHashMap<Rc<str>, Setting>,
    pub tracks: Vec<Track>,
}

pub struct Track {
    pub sequence: i32,
    pub property: Rc<str>,
    /// Each with its time, and the easing of the way to the next.
    pub keys: Vec<(f32, Easing, Setting)>,
}

impl Object for Manager {
    fn class(&self) -> &'static Class {
        &MANAGER
    }
}

pub fn callback_key(connection: &Connection) -> String {
    format!("{}:{}", connection.target, connection.name)
}

/// The size that a node's children are measured from.
pub fn container_size(world: &World, parent: NodeId) -> Result<Vec2> {
    let is_scroller = world.tree[parent].part::<Scroller>().is_some();
    Ok(world.tree[if is_scroller { scroller_container(world, parent)? } else { parent }].placement.size())
}

impl Manager {
    pub fn new(
        document: Rc<Document>,
        root: NodeId,
        container: Vec2,
        connections: Connections,
        animated: Vec<Animated>,
    ) -> Rc<Self> {
        let (autoplay, container) = (document.autoplay.into(), container.into());
        let (callbacks, running, last_completed) = Default::default();
        Rc::new(Self { document, root, container, connections, autoplay, callbacks, running, last_completed, animated })
    }

    pub fn sequence_named(&self, name: &str) -> Option<&Sequence> {
        self.document.sequences.iter().find(|sequence| *sequence.name == *name)
    }

    /// Stops all the actions of the root and of each animated node. They take `approach` seconds to reach their first keys.
    pub fn play(self: &Rc<Self>, world: &mut World, id: i32, approach: f32) -> Result {
        let sequence = self.document.sequences.iter().find(|sequence| sequence.id == id);
        let sequence = sequence.ok_or_else(|| Error::engine_asserts("this document has no such sequence"))?;
        if !world.tree.is_alive(self.root) {
            return Err(Error::engine_asserts("this manager's nodes have been released"));
        }
        // Its actions may be all that keeps it alive.
        world.retain(self.root);
        world.autorelease(self.root);
        world.stop_all_actions(self.root);
        self.animated.iter().try_for_each(|animated| self.animate(world, animated, id, approach))?;

        let (this, next) = (self.clone(), sequence.next);
        let complete = Action::call(move |world, _| {
            this.last_completed.replace(this.running.take().unwrap_or_default());
            if next == -1 { Ok(()) } else { this.play(world, next, 0.0) }
        });
        world.run_action(self.root, Action::delay(sequence.duration + approach).then(complete))?;
        self.running.replace(Some(sequence.name.clone()));
        self.call_back(sequence).map_or(Ok(()), |calls| world.run_action(self.root, calls))
    }

    fn animate(&self, world: &mut World, animated: &Animated, sequence: i32, approach: f32) -> Result {
        let Animated { node, ref usual, ref tracks } = *animated;
        if world.tree.is_alive(node) {
            world.stop_all_actions(node);
        }
        if !world.tree.is_alive(node) {
            return Ok(());
        }
        let container = world.tree.parent(node).map_or(Ok(self.container.get()), |it| container_size(world, it))?;
        let measure = Measure::new(world, container);
        let reach = |world: &mut World, setting: &Setting| match approach > 0.0 {
            true => world.run_action(node, setting.reached_in(approach, None, measure)),
            false => setting.apply(world, node, measure),
        };
        let mut unkeyed: FxHashMap<_, _> = usual.iter().collect();
        for Track { property, keys, .. } in tracks.iter().filter(|it| it.sequence == sequence && !it.keys.is_empty()) {
            unkeyed.remove(property);
            let (start, _, first) = &keys[0];
            reach(world, first)?;
            let wait = Some(start + approach).filter(|&seconds| seconds > 0.0).map(Action::delay);
            let glides = keys.iter().zip(&keys[1..]);
            let glides = glides.map(|((start, easing, _), (end, _, to))| to.reached_in(end - start, *easing, measure));
            if keys.len() > 1 {
                let action = Action::sequence(&Vec::from_iter(wait.into_iter().chain(glides)));
                world.run_action(node, action.within_limits()?)?;
            }
        }
        unkeyed.into_values().try_for_each(|setting| reach(world, setting))
    }

    /// Only the callbacks that a script has given by now are called.
    fn call_back(&self, sequence: &Sequence) -> Option<Action> {
        let (mut steps, mut last) = (Vec::new(), 0.0);
        for &(time, ref connection) in &sequence.callbacks {
            steps.extend((time > last).then(|| Action::delay(time - last)));
            let callback = self.callbacks.borrow().get(&callback_key(connection)).cloned();
            steps.extend(
                callback.map(|callback| Action::call(move |world, root| execute(world, &callback, Some(root)))),
            );
            last = time;
        }
        (!steps.is_empty()).then(|| Action::sequence(&steps))
    }
}
