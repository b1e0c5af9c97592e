//! Makes the nodes of a file from Cocos Studio 1's scene editor.

use std::rc::Rc;

use batchlab_armatures::animation::{self, Play};
use batchlab_armatures::armature::create_armature;
use batchlab_armatures::library::{self, Library, Request};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_base::source::{FileId, StackId};
use batchlab_editor_files::scene::{self, Component, Scene};
use batchlab_particles::load_emitter;
use batchlab_scene::cache::sheets::{SheetImage, load_sheet};
use batchlab_scene::sprite::{SPRITE, create_sprite};
use batchlab_scene::{NODE, NodeId, Object, World};
use batchlab_tile_maps::{TMX_MAP, load_tile_map};

use crate::components::{AUDIO, Attributes, CONTROLLER, Render, silent};
use crate::documents::{document, made_at, stack_at};
use crate::ui::load_ui;

/// Gives the root and the triggers, unless the file is missing. With `merges`, what a component draws stands in for
/// its node, and is not that node's child.
pub fn load_scene(
    world: &mut World,
    name: &str,
    merges: bool,
    caller: StackId,
) -> Result<Option<(NodeId, Option<String>)>> {
    let Some((file, scene)) = document::<Scene>(world, name)? else { return Ok(None) };
    Ok(Some((Builder { file, caller, merges }.subtree(world, &scene.root, true)?, scene.triggers.clone())))
}

struct Builder {
    file: FileId,
    caller: StackId,
    merges: bool,
}

impl Builder {
    fn subtree(&self, world: &mut World, object: &scene::Object, is_root: bool) -> Result<NodeId> {
        let stack = stack_at(world, self.caller, self.file, object.number);
        let id = made_at(world, stack, |world| self.node(world, object, is_root, stack))?;
        for child in &object.children {
            let node = self.subtree(world, child, false)?;
            world.add_child(id, node, child.z)?;
        }
        Ok(id)
    }

    /// Of the components that draw, only the last counts, and none on the root.
    fn node(&self, world: &mut World, object: &scene::Object, is_root: bool, stack: StackId) -> Result<NodeId> {
        let (mut parts, mut drawn) = (Vec::<Rc<dyn Object>>::new(), None);
        for component in &object.components {
            let Component { class, name, path, .. } = component;
            match class.as_str() {
                "CCComController" => parts.push(silent(&CONTROLLER, name)),
                "CCScene" => {}
                _ if path.is_empty() => {}
                "CCComAudio" | "CCBackgroundAudio" => parts.push(silent(&AUDIO, name)),
                "CCComAttribute" => {
                    let attributes = Attributes::new(name);
                    parts.extend(attributes.load(world, path)?.then_some(attributes as Rc<dyn Object>));
                }
                _ => drawn = drawing(world, component, stack)?.map(|node| (name, node)).or(drawn),
            }
        }
        let id = match drawn.filter(|_| !is_root) {
            Some((_, node)) if self.merges => node,
            drawn => {
                parts.extend(drawn.map(|(name, node)| Render::new(name, Some(node)) as Rc<dyn Object>));
                world.create_empty(&NODE)?
            }
        };
        let node = &mut world.tree[id];
        (node.visible, node.placement.position) = (object.visible, object.position);
        node.placement.set_scale(object.scale);
        node.placement.set_rotation(Vec2::splat(object.rotation));
        world.tree.set_name(id, &object.name);
        world.tree.set_tag(id, object.tag);
        world.tree.set_local_z(id, object.z);
        if is_root {
            world.set_size(id, object.size)?;
        }
        parts.into_iter().try_for_each(|part| world.add_component(id, part)).map(|()| id)
    }
}

/// `None` if its file is missing.
fn drawing(world: &mut World, component: &Component, stack: StackId) -> Result<Option<NodeId>> {
    let path = &component.path;
    match (component.class.as_str(), &component.sheet) {
        ("CCSprite", None) => world.image(path)?.map(|frame| create_sprite(world, &SPRITE, frame)).transpose(),
        ("CCSprite", Some(sheet)) => {
            load_sheet(world, sheet, SheetImage::File(&sheet.replace(".plist", ".png")))?;
            create_sprite(world, &SPRITE, world.sprite_frame(path)?).map(Some)
        }
        ("CCTMXTiledMap", _) => load_tile_map(world, &TMX_MAP, path),
        ("CCParticleSystemQuad", _) => {
            Ok(load_emitter(world, path)?.inspect(|&id| world.tree[id].placement.position = Vec2::ZERO))
        }
        ("GUIComponent", _) => load_ui(world, path, stack),
        ("CCArmature", _) => {
            library::load(world, &Request { file: path.clone(), sheet: None })?;
            let Some(name) = world.singletons.get::<Library>().first_in(path) else { return Ok(None) };
            let id = create_armature(world, &name)?;
            animation::play(world, id, &component.movement, Play::default()).map(|()| Some(id))
        }
        (class, _) => Err(Error::engine_asserts(format!("\"{class}\" is not a class of component"))),
    }
}
