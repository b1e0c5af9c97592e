//! Makes the nodes of a Studio 2 layout.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use batchlab_armatures::animation::{self, Play};
use batchlab_armatures::armature::{self, create_armature};
use batchlab_armatures::library::{self, Request};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_base::source::{FileId, StackId};
use batchlab_batch::Blend;
use batchlab_lang::tr;
use batchlab_nodes::placeholder::{PLACEHOLDER, stand_in_for};
use batchlab_particles::{Emitter, PositionType, load_emitter};
use batchlab_scene::actions::{Action, classes};
use batchlab_scene::cache::sheets::{SheetImage, load_sheet};
use batchlab_scene::sprite::{SPRITE, Sprite, blank_frame, create_sprite, set_sprite_frame};
use batchlab_scene::{Callback, Class, NODE, NodeId, Object, REF, SpriteFrame, Value, World};
use batchlab_tile_maps::{TMX_MAP, load_tile_map};
use batchlab_widgets::component::{Edge, layout_component};
use batchlab_widgets::layout::{LAYOUT, add_content};
use batchlab_widgets::list_view::{LIST_VIEW, insert_list_item};
use batchlab_widgets::page_view::PAGE_VIEW;
use batchlab_widgets::widget::is_widget;

use crate::blend::set_blend;
use crate::documents::{Nesting, document, made_at, stack_at};
use crate::skeleton::{BONE_NODE, BoneNode, SKELETON_NODE, create_bone_node};
use crate::timeline::{Range, Timeline};
use crate::widgets;
use batchlab_editor_files::csb::{Common, Document, Kind, Node, Pin, Resource};

classes!(REF: EXTENSION_DATA "ccs.ComExtensionData");

/// What the editor notes on each node. Scripts reach it as a component.
pub struct ExtensionData {
    pub action_tag: Cell<i32>,
    pub custom_property: RefCell<String>,
}

impl Object for ExtensionData {
    fn class(&self) -> &'static Class {
        &EXTENSION_DATA
    }
}

/// None if the file is missing. `visitor` is handed each node but the root, once it has its parent.
pub fn load_layout(
    world: &mut World,
    name: &str,
    caller: StackId,
    visitor: Option<Callback>,
) -> Result<Option<NodeId>> {
    Builder { visitor, nesting: Nesting::default() }.file(world, name, caller)
}

pub fn load_timeline(world: &mut World, name: &str) -> Result<Option<Action>> {
    Ok(layout(world, name)?.map(|(_, document)| Action::untimed(Timeline::new(&document.animation))))
}

fn layout(world: &mut World, name: &str) -> Result<Option<(FileId, Rc<Document>)>> {
    if name.ends_with(".json") || name.ends_with(".ExportJson") {
        let error = Error::new(format!("{name} is JSON, and batchlab's cc.CSLoader reads only .csb"));
        return Err(error.with_note("ccs.GUIReader loads a layout from Cocos Studio 1"));
    }
    document(world, name)
}

struct Builder {
    visitor: Option<Callback>,
    nesting: Nesting,
}

impl Builder {
    fn file(&mut self, world: &mut World, name: &str, caller: StackId) -> Result<Option<NodeId>> {
        let Some((file, document)) = layout(world, name)? else { return Ok(None) };
        self.nesting.open_file(file, name)?;
        document.sheets.iter().try_for_each(|sheet| load_sheet(world, sheet, SheetImage::Own))?;
        let root = self.subtree(world, &document.root, file, caller)?;
        self.nesting.close_file();
        Ok(Some(root))
    }

    fn subtree(&mut self, world: &mut World, node: &Node, file: FileId, caller: StackId) -> Result<NodeId> {
        let stack = stack_at(world, caller, file, node.number);
        let id = made_at(world, stack, |world| self.nesting.open_node().and_then(|()| self.node(world, node, stack)))?;
        if node.has_custom_class {
            world.remark(id, tr!("custom-class"));
        }
        for child in &node.children {
            let child = self.subtree(world, child, file, caller)?;
            adopt(world, id, child)?;
            self.visitor.as_ref().map_or(Ok(()), |visitor| visitor.run(world, &[Value::Node(child)]))?;
        }
        self.nesting.close_node();
        Ok(id)
    }

    fn node(&mut self, world: &mut World, Node { common, kind, .. }: &Node, stack: StackId) -> Result<NodeId> {
        match kind {
            Kind::Nested { file, speed, plays } => {
                let root = if file.is_empty() { None } else { self.file(world, file, stack)? };
                let id = plain(world, root, common)?;
                root.map_or(Ok(()), |root| give_timeline(world, root, file, *speed, *plays)).map(|()| id)
            }
            Kind::Plain => plain(world, None, common),
            Kind::Sprite { image, blend } => sprite(world, common, image, *blend),
            Kind::Particles { file, blend } => particles(world, common, file, *blend),
            Kind::TileMap { file } => tile_map(world, common, file),
            Kind::Armature { file, movement, plays, loops } => {
                let id = armature(world, file, movement, plays.then_some(*loops))?;
                plain(world, Some(id), common)
            }
            Kind::Bone { is_skeleton, length, blend } => {
                let id = create_bone_node(world, if *is_skeleton { &SKELETON_NODE } else { &BONE_NODE })?;
                let bone = world.tree.edit::<BoneNode>(id);
                (bone.mark_size.x, bone.blend) = (*length, blend.unwrap_or(bone.blend));
                plain(world, Some(id), common)
            }
            Kind::Other(class) => {
                let id = stand_in_for(world, &PLACEHOLDER, class, &format!("Cocos Studio's {class}"))?;
                plain(world, Some(id), common)
            }
            _ => widgets::build(world, common, kind),
        }
    }
}

/// A nested file comes with its timeline.
fn give_timeline(world: &mut World, root: NodeId, file: &str, speed: f32, plays: bool) -> Result {
    let Some(action) = load_timeline(world, file)? else { return Ok(()) };
    let Some(timeline) = action.behavior::<Timeline>() else { return Ok(()) };
    timeline.speed.set(speed);
    world.run_action(root, action.clone())?;
    let whole = Range { start: 0, end: timeline.duration.get(), loops: true };
    if plays { timeline.play(world, whole, 0) } else { timeline.pause_at(world, 0) }
}

/// The armature has its file's name. Without `loops`, it waits at the movement's first frame.
fn armature(world: &mut World, file: &str, movement: &str, loops: Option<bool>) -> Result<NodeId> {
    if !exists(world, file)? {
        return create_armature(world, "");
    }
    // The engine searches the file's folder from now on.
    let folder = world.files.find(file)?.and_then(|path| Some(world.files.short_name(path.parent()?)));
    let folder = folder.filter(|folder| !world.files.search_paths.contains(folder));
    world.files.search_paths.extend(folder);
    library::load(world, &Request { file: file.into(), sheet: None })?;
    let id = create_armature(world, &Path::new(file).file_stem().unwrap_or_default().to_string_lossy())?;
    animation::play(world, id, movement, Play { approach: None, loops })?;
    if loops.is_none() {
        animation::jump(world, id, 0)?;
        animation::set_paused(world, id, true);
    }
    Ok(id)
}

/// A page view only takes layouts, and a list only widgets.
fn adopt(world: &mut World, parent: NodeId, child: NodeId) -> Result {
    let (outer, inner) = (world.tree[parent].class, world.tree[child].class);
    if !outer.is(&LIST_VIEW) {
        add_content(world, parent, child, world.tree[child].local_z())
    } else if inner.is(&LAYOUT) || (is_widget(world, child) && !outer.is(&PAGE_VIEW)) {
        insert_list_item(world, parent, child, None)
    } else {
        Ok(())
    }
}

/// Gives the common properties to a node that is no widget, or to a new empty one.
fn plain(world: &mut World, node: Option<NodeId>, common: &Common) -> Result<NodeId> {
    let id = node.map_or_else(|| world.create_empty(&NODE), Ok)?;
    // The engine takes the middle for every node's default, and so does not set it.
    match world.tree[id].class.is(&armature::ARMATURE) {
        _ if common.anchor == Vec2::splat(0.5) => {}
        true => armature::set_anchor(world, id, common.anchor),
        false => world.tree[id].placement.set_anchor(common.anchor),
    }
    apply_common(world, id, common).map(|()| id)
}

/// Sets what widgets and other nodes take alike.
pub(crate) fn apply_common(world: &mut World, id: NodeId, common: &Common) -> Result {
    let node = &mut world.tree[id];
    (node.visible, node.placement.position) = (common.visible, common.position);
    node.placement.set_scale(common.scale);
    node.placement.set_rotation(common.rotation);
    let custom_property = common.custom_property.clone().into();
    node.attach(Rc::new(ExtensionData { action_tag: common.action_tag.into(), custom_property }));
    world.tree.set_name(id, &common.name);
    world.tree.set_tag(id, common.tag);
    world.tree.set_local_z(id, common.z);
    world.set_size(id, common.size)?;
    world.set_cascades_color(id, true)?;
    world.set_cascades_opacity(id, true)?;
    world.set_color(id, rgb(common.color))?;
    world.set_opacity(id, common.opacity)?;
    common.pins.iter().flatten().enumerate().for_each(|(axis, pin)| apply_pin(world, id, axis, pin));
    Ok(())
}

fn apply_pin(world: &mut World, id: NodeId, axis: usize, from: &Pin) {
    let pin = &mut layout_component(world, id).axes[axis];
    pin.use_position_share(from.position_share.0);
    pin.use_size_share(from.size_share.0);
    pin.set_stretches(from.stretches);
    pin.set_edge(match from.edges {
        [false, false] => Edge::None,
        [true, false] => Edge::Start,
        [false, true] => Edge::End,
        [true, true] => Edge::Both,
    });
    (pin.position_share, pin.size_share, pin.margins) = (from.position_share.1, from.size_share.1, from.margins);
}

fn sprite(world: &mut World, common: &Common, image: &Resource, blend: Option<Blend>) -> Result<NodeId> {
    let blank = blank_frame(world);
    let id = create_sprite(world, &SPRITE, blank)?;
    plain(world, Some(id), common)?;
    picture(world, image)?.map_or(Ok(()), |picture| set_sprite_frame(world, id, picture))?;
    blend.into_iter().for_each(|blend| set_blend(world, id, blend));
    world.tree.edit::<Sprite>(id).flipped = common.flipped;
    if common.color[3] != 255 {
        world.set_opacity(id, common.color[3])?;
    }
    Ok(id)
}

fn particles(world: &mut World, common: &Common, file: &str, blend: Option<Blend>) -> Result<NodeId> {
    let emitter = if file.is_empty() { None } else { load_emitter(world, file)? };
    if let Some(id) = emitter {
        world.tree.edit::<Emitter>(id).position_type = PositionType::Grouped;
        blend.into_iter().for_each(|blend| set_blend(world, id, blend));
    }
    plain(world, emitter, common)
}

/// A map keeps its own size.
fn tile_map(world: &mut World, common: &Common, file: &str) -> Result<NodeId> {
    let map = if file.is_empty() { None } else { load_tile_map(world, &TMX_MAP, file)? };
    let size = map.map_or(common.size, |map| world.tree[map].placement.size());
    let id = plain(world, map, common)?;
    world.set_size(id, size).map(|()| id)
}

/// As in the engine, what is not there is left out. The report lists it.
pub(crate) fn picture(world: &mut World, image: &Resource) -> Result<Option<Rc<SpriteFrame>>> {
    let frame = world.cache.frames.get(&image.name);
    match &image.sheet {
        _ if image.name.is_empty() => Ok(None),
        Some(_) if frame.is_some() => Ok(frame),
        Some(sheet) => {
            if world.find_file(sheet)?.is_some() {
                let looked_in = vec![sheet.to_string()];
                world.log.note_missing(batchlab_assets::MissingFile { looked_in, ..world.files.missing(&image.name) });
            }
            Ok(None)
        }
        None if frame.is_some() && world.files.find(&image.name)?.is_none() => Ok(frame),
        None => world.image(&image.name),
    }
}

/// Whether a file that the layout names is there.
pub(crate) fn exists(world: &mut World, file: &str) -> Result<bool> {
    Ok(!file.is_empty() && world.find_file(file)?.is_some())
}

pub(crate) fn rgb([red, green, blue, _]: [u8; 4]) -> [u8; 3] {
    [red, green, blue]
}
