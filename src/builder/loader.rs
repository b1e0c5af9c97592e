//! Makes the nodes of a document, and of those that it nests.

use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_base::source::{FileId, StackId};
use batchlab_editor_files::ccbi::{Connection, Document, Node, Value};
use batchlab_scene::{self as scene, NO_TAG, NodeId, Singleton, World};
use batchlab_script::bindings::set_user_object;
use batchlab_studio::documents::{Nesting, document, made_at, stack_at};
use batchlab_widgets::extension_scroll::{Scroller, scroller_container, set_scroller_container};

use crate::kinds::{self, Context};
use crate::manager::{Animated, Connections, Manager, Track, container_size};
use crate::measure::Measure;
use crate::setting::{Setting, easing};

const CONTROLLER: u32 = 1;

/// What a reader has loaded.
#[derive(Default)]
pub struct Loaded {
    pub owner: Connections,
    /// Those of the documents that were published for scripts, each after those that it nests.
    pub managers: Vec<Rc<Manager>>,
}

/// Each document's root, with its controller's nodes. Those live as long as it does, in the tree or not.
#[derive(Default)]
struct Kept(Vec<(NodeId, Vec<NodeId>)>);

impl Singleton for Kept {
    fn end_frame(world: &mut World) -> Result {
        let mut kept = std::mem::take(&mut world.singletons.get::<Self>().0);
        let gone: Vec<_> = kept.extract_if(.., |(root, _)| !world.tree.is_alive(*root)).collect();
        world.singletons.get::<Self>().0 = kept;
        gone.into_iter().flat_map(|(_, nodes)| nodes).for_each(|node| world.release(node));
        Ok(())
    }
}

pub struct Loader<'a> {
    /// Is put before the names that documents give to files.
    pub folder: &'a str,
    pub loaded: &'a mut Loaded,
    pub nesting: Nesting,
}

/// What is gathered while one document is read.
struct Reading {
    file: FileId,
    caller: StackId,
    is_scripted: bool,
    connections: Connections,
    animated: Vec<Animated>,
}

impl Loader<'_> {
    /// `None` if the file is missing. The root has the manager as its user object.
    pub fn file(&mut self, world: &mut World, name: &str, room: Vec2, caller: StackId) -> Result<Option<Rc<Manager>>> {
        let Some((file, document)) = document::<Document>(world, name)? else { return Ok(None) };
        self.nesting.open_file(file, name)?;
        let (connections, animated) = Default::default();
        let mut reading = Reading { file, caller, is_scripted: document.is_scripted, connections, animated };
        let root = self.subtree(world, &mut reading, &document.root, room)?;
        self.nesting.close_file();

        let Connections { outlets, callbacks } = &reading.connections;
        let named = outlets.iter().map(|outlet| outlet.1).chain(callbacks.iter().map(|callback| callback.1));
        let kept: Vec<_> = named.filter(|&node| node != root).collect();
        kept.iter().for_each(|&node| world.retain(node));
        world.singletons.get::<Kept>().0.extend((!kept.is_empty()).then_some((root, kept)));

        let manager = Manager::new(document.clone(), root, room, reading.connections, reading.animated);
        set_user_object(world, root, scene::Value::Object(manager.clone()));
        self.loaded.managers.extend(document.is_scripted.then(|| manager.clone()));
        if document.autoplay != -1 {
            manager.play(world, document.autoplay, 0.0)?;
        }
        Ok(Some(manager))
    }

    fn subtree(&mut self, world: &mut World, reading: &mut Reading, node: &Node, room: Vec2) -> Result<NodeId> {
        let stack = stack_at(world, reading.caller, reading.file, node.number);
        let id = made_at(world, stack, |world| self.node(world, reading, node, room, stack))?;
        if let Some((outlets, name)) = node.outlet.as_ref().and_then(|outlet| self.connections(reading, outlet)) {
            outlets.outlets.push((name, id));
        }
        for child in &node.children {
            let room = world.measured(id).map(drop).and_then(|()| container_size(world, id))?;
            let child = self.subtree(world, reading, child, room)?;
            let is_scroller = world.tree[id].part::<Scroller>().is_some();
            let parent = if is_scroller { scroller_container(world, id)? } else { id };
            world.add_child(parent, child, 0).map_err(|error| world.blame(child, error))?;
        }
        self.nesting.close_node();
        Ok(id)
    }

    fn connections<'b>(
        &'b mut self,
        reading: &'b mut Reading,
        to: &Connection,
    ) -> Option<(&'b mut Connections, Rc<str>)> {
        match to.target {
            _ if !reading.is_scripted || to.target == 0 => None,
            CONTROLLER => Some((&mut reading.connections, to.name.clone())),
            _ => Some((&mut self.loaded.owner, to.name.clone())),
        }
    }

    fn node(
        &mut self,
        world: &mut World,
        reading: &mut Reading,
        node: &Node,
        room: Vec2,
        stack: StackId,
    ) -> Result<NodeId> {
        self.nesting.open_node()?;
        let is_nested = &*node.class == "CCBFile";
        let id = if is_nested { self.nested(world, node, room, stack)? } else { kinds::create(world, &node.class)? };
        let context = Context { folder: self.folder, measure: Measure::new(world, room) };
        let mut animated = Animated { node: id, usual: Default::default(), tracks: Vec::new() };
        for (name, value) in &node.properties {
            if let Some(setting) = Setting::of(world, self.folder, name, value, 0)? {
                // A nested document is always shown.
                if !is_nested || !matches!(setting, Setting::Visible(_) | Setting::Skew(_)) {
                    setting.apply(world, id, context.measure)?;
                }
                animated.usual.insert(name.clone(), setting);
            } else if let Value::Callback(to, events) = value {
                self.connections(reading, to).into_iter().for_each(|(it, name)| it.callbacks.push((name, id, *events)));
            } else if let ("container", Value::Text(file), "CCScrollView") = (&**name, value, &*node.class) {
                let container = self.inner_file(world, file, room, stack)?;
                container.map_or(Ok(()), |container| set_scroller_container(world, id, container))?;
            } else if !is_nested || &**name == "tag" {
                kinds::set(world, id, name, value, context)?;
            }
        }
        self.add_tracks(world, node, &mut animated)?;
        reading.animated.extend(Some(animated).filter(|animated| !animated.tracks.is_empty()));
        Ok(id)
    }

    /// Also drops the usual values of the properties that no sequence changes.
    fn add_tracks(&self, world: &mut World, node: &Node, animated: &mut Animated) -> Result {
        for track in &node.tracks {
            let (unit, mut keys) = (animated.usual.get(&track.property).map_or(0, Setting::unit), Vec::new());
            for key in &track.keys {
                let setting = Setting::of(world, self.folder, &track.property, &key.value, unit)?;
                keys.extend(setting.map(|setting| (key.time, easing(key.easing, key.easing_value), setting)));
            }
            animated.tracks.push(Track { sequence: track.sequence, property: track.property.clone(), keys });
        }
        animated.usual.retain(|property, _| node.tracks.iter().any(|track| track.property == *property));
        Ok(())
    }

    /// The nested document's root stands in for this node, and takes its place from it.
    fn nested(&mut self, world: &mut World, node: &Node, room: Vec2, stack: StackId) -> Result<NodeId> {
        let file = node.properties.iter().find_map(|(name, value)| match value {
            Value::Text(file) if &**name == "ccbFile" => Some(&**file),
            _ => None,
        });
        let file = file.unwrap_or_default();
        let missing = || Error::engine_asserts(format!("the nested document \"{file}\" is missing"));
        let id = self.inner_file(world, file, room, stack)?.ok_or_else(missing)?;
        let node = &mut world.tree[id];
        (node.visible, node.placement.position) = (true, Vec2::ZERO);
        node.placement.set_rotation(Vec2::ZERO);
        node.placement.set_scale(Vec2::ONE);
        world.tree.set_tag(id, NO_TAG);
        Ok(id)
    }

    /// A document names another by its source, the `.ccb`.
    fn inner_file(&mut self, world: &mut World, file: &str, room: Vec2, stack: StackId) -> Result<Option<NodeId>> {
        if file.is_empty() {
            return Ok(None);
        }
        let name = format!("{}{}.ccbi", self.folder, file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        Ok(self.file(world, &name, room, stack)?.map(|manager| manager.root))
    }
}
