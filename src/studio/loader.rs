//! Makes the nodes of a decoded layout. Each has its place in the file as its source.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_base::source::{FileId, Site, SourceFile, StackId};
use batchlab_batch::Blend;
use batchlab_nodes::placeholder::{PLACEHOLDER, stand_in_for};
use batchlab_particles::{Emitter, PositionType, load_emitter};
use batchlab_scene::actions::{Action, classes};
use batchlab_scene::cache::sheets::{SheetImage, load_sheet};
use batchlab_scene::sprite::{SPRITE, Sprite, blank_frame, create_sprite, set_sprite_frame};
use batchlab_scene::{Callback, Class, NODE, NodeId, Object, REF, Singleton, SpriteFrame, Value, World};
use batchlab_tile_maps::{TMX_MAP, load_tile_map};
use batchlab_widgets::component::{Edge, layout_component};
use batchlab_widgets::layout::{LAYOUT, add_content};
use batchlab_widgets::list_view::{LIST_VIEW, insert_list_item};
use batchlab_widgets::page_view::PAGE_VIEW;
use batchlab_widgets::widget::is_widget;
use rustc_hash::FxHashMap;

use crate::csb::{Common, Document, Kind, Node, Pin, Resource};
use crate::timeline::Timeline;
use crate::widgets;

classes!(REF: EXTENSION_DATA "ccs.ComExtensionData");

/// How many nodes one call may read, nested files included, and how deep they may lie.
const MAX_NODES: usize = 100_000;
const MAX_DEPTH: usize = 200;

const CUSTOM_CLASS: &str =
    "this node names a custom class, whose reader is the game's own C++, so it is built as its plain kind";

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

#[derive(Default)]
struct Documents(FxHashMap<PathBuf, (FileId, Rc<Document>)>);

impl Singleton for Documents {}

/// None if the file is missing. `visitor` is handed each node but the root, once it has its parent.
pub fn load_layout(
    world: &mut World,
    name: &str,
    caller: StackId,
    visitor: Option<Callback>,
) -> Result<Option<NodeId>> {
    let mut builder = Builder { world, visitor, open: Vec::new(), nodes: 0, depth: 0 };
    builder.file(name, caller)
}

pub fn load_timeline(world: &mut World, name: &str) -> Result<Option<Action>> {
    Ok(document(world, name)?.map(|(_, document)| Action::untimed(Timeline::new(document.animation.clone()))))
}

fn document(world: &mut World, name: &str) -> Result<Option<(FileId, Rc<Document>)>> {
    if name.ends_with(".json") || name.ends_with(".ExportJson") {
        return Err(Error::new(format!("{name} is JSON, and batchlab reads Cocos Studio's layouts only as .csb")));
    }
    let Some(path) = world.find_file(name)? else { return Ok(None) };
    if !world.singletons.get::<Documents>().0.contains_key(&path) {
        let mut document = world.files.load(&path, Document::decode)?;
        let entries = std::mem::take(&mut document.entries);
        let file = world.sources.add_file(SourceFile::layout(world.files.short_name(&path), path.clone(), entries));
        world.singletons.get::<Documents>().0.insert(path.clone(), (file, Rc::new(document)));
    }
    Ok(world.singletons.get::<Documents>().0.get(&path).cloned())
}

struct Builder<'a> {
    world: &'a mut World,
    visitor: Option<Callback>,
    /// The files being read, outermost first.
    open: Vec<FileId>,
    nodes: usize,
    depth: usize,
}

impl Builder<'_> {
    fn file(&mut self, name: &str, caller: StackId) -> Result<Option<NodeId>> {
        let Some((file, document)) = document(self.world, name)? else { return Ok(None) };
        if self.open.contains(&file) {
            return Err(Error::engine_asserts(format!("{name} is nested in itself")));
        }
        document.sheets.iter().try_for_each(|sheet| load_sheet(self.world, sheet, SheetImage::Own))?;
        self.open.push(file);
        let root = self.subtree(&document.root, file, caller)?;
        self.open.pop();
        Ok(Some(root))
    }

    fn subtree(&mut self, node: &Node, file: FileId, caller: StackId) -> Result<NodeId> {
        let stack = self.world.sources.push(caller, Site { file, function: 0, line: node.number });
        let made = self.world.newborn().len();
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        let id = self.node(node, stack).map_err(|error| error.at(|| self.world.sources.lines(stack)))?;
        if !matches!(node.kind, Kind::Nested { .. }) {
            let parts = self.world.newborn()[made..].to_vec();
            parts.into_iter().for_each(|part| self.world.tree.set_stack(part, stack));
        }
        self.world.tree.set_stack(id, stack);
        if node.has_custom_class {
            self.world.remark(id, CUSTOM_CLASS);
        }
        for child in &node.children {
            let child = self.subtree(child, file, caller)?;
            adopt(self.world, id, child)?;
            self.visitor.as_ref().map_or(Ok(()), |visitor| visitor.run(self.world, &[Value::Node(child)]))?;
        }
        self.depth -= 1;
        Ok(id)
    }

    fn node(&mut self, Node { common, kind, .. }: &Node, stack: StackId) -> Result<NodeId> {
        if self.nodes > MAX_NODES || self.depth > MAX_DEPTH {
            return Err(Error::new(format!("a layout may have at most {MAX_NODES} nodes, {MAX_DEPTH} levels deep")));
        }
        match kind {
            Kind::Nested { file, speed } => self.nested(file, *speed, common, stack),
            Kind::Plain => plain(self.world, None, common),
            Kind::Sprite { image, blend } => sprite(self.world, common, image, *blend),
            Kind::Particles { file, blend } => particles(self.world, common, file, *blend),
            Kind::TileMap { file } => tile_map(self.world, common, file),
            Kind::Other(class) => {
                let id = stand_in_for(self.world, &PLACEHOLDER, class, &format!("Cocos Studio's {class}"))?;
                plain(self.world, Some(id), common)
            }
            _ => widgets::build(self.world, common, kind),
        }
    }

    /// A nested file comes with its timeline, which waits at its first frame.
    fn nested(&mut self, file: &str, speed: f32, common: &Common, stack: StackId) -> Result<NodeId> {
        let root = if file.is_empty() { None } else { self.file(file, stack)? };
        let id = plain(self.world, root, common)?;
        if root.is_some()
            && let Some(action) = load_timeline(self.world, file)?
            && let Some(timeline) = action.behavior::<Timeline>()
        {
            timeline.speed.set(speed);
            self.world.run_action(id, action.clone())?;
            timeline.pause_at(self.world, 0)?;
        }
        Ok(id)
    }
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
    if common.anchor != Vec2::splat(0.5) {
        world.tree[id].placement.set_anchor(common.anchor);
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

pub(crate) fn set_blend(world: &mut World, id: NodeId, blend: Blend) {
    if let Some(sprite) = world.tree[id].part_mut::<Sprite>() {
        sprite.blend = blend;
    } else if let Some(emitter) = world.tree[id].part_mut::<Emitter>() {
        emitter.set_blend(blend);
    }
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
