//! Tile maps: a node with a child for each layer that is visible and has tiles.

mod atlas;
mod bindings;
mod layer;
mod layout;
mod map_info;

use std::path::Path;
use std::rc::Rc;

use batchlab_assets::tile_map::{ObjectGroup, Orientation, TileLayer, TileMap};
use batchlab_assets::{AssetError, Filter, Sampling};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_nodes::sprite_batch::SpriteBatch;
use batchlab_scene::{Class, NODE, NodeId, Object, REF, Value, World};
pub use bindings::bind;

pub use self::atlas::TILE_MAP_ATLAS;
pub use self::layer::{FAST_TMX_LAYER, TMX_LAYER, Tiles};
use self::layout::{FLIPS, Layout};

batchlab_lang::messages!("remarks");

pub static TMX_MAP: Class = Class::new("cc.TMXTiledMap", &NODE);
pub static FAST_TMX_MAP: Class = Class::new("ccexp.TMXTiledMap", &NODE);
pub static TMX_OBJECT_GROUP: Class = Class::new("cc.TMXObjectGroup", &REF);

/// A map node's attachment.
pub struct Map {
    /// Without its layers and object groups.
    pub file: TileMap,
    pub groups: Vec<Rc<Objects>>,
    pub layer_count: usize,
    /// The file, as the script spelled it.
    pub resource: String,
}

pub struct Objects {
    pub group: ObjectGroup,
    /// The map's height in pixels, and pixels to a point.
    height: f32,
    scale: f32,
}

impl Object for Objects {
    fn class(&self) -> &'static Class {
        &TMX_OBJECT_GROUP
    }
}

impl Objects {
    /// Each object as the record that scripts get, with Y pointing up. `name` picks among them.
    pub fn records<'a>(&'a self, name: Option<&'a str>) -> impl Iterator<Item = Value> + 'a {
        let offset = self.group.offset;
        let point = |point: Vec2| vec![("x".into(), point.x.into()), ("y".into(), point.y.into())];
        let objects = self.group.objects.iter();
        let named = objects
            .filter(move |object| name.is_none_or(|name| object.properties.get("name").is_some_and(|own| own == name)));
        named.map(move |object| {
            let (corner, size) = (object.position + offset, object.size / self.scale);
            let mut record = point(vec2(corner.x, self.height - corner.y - object.size.y) / self.scale);
            let numbers = [("width", size.x), ("height", size.y), ("rotation", object.rotation)];
            record.extend(numbers.map(|(key, number)| (key.into(), number.into())));
            record.extend(object.properties.iter().map(|(key, text)| (key.as_str().into(), text.as_str().into())));
            for (key, points) in [("points", &object.polygon), ("polylinePoints", &object.polyline)] {
                let list = points.iter().map(|&corner| Value::Record(point(corner + offset.trunc())));
                record.extend((!points.is_empty()).then(|| (key.into(), Value::List(list.collect()))));
            }
            Value::Record(record)
        })
    }
}

/// `class` is [`TMX_MAP`] or [`FAST_TMX_MAP`]. `None` if the file is missing.
pub fn load_tile_map(world: &mut World, class: &'static Class, name: &str) -> Result<Option<NodeId>> {
    let Some(path) = world.find_file(name)? else { return Ok(None) };
    let bytes = world.files.read(&path)?;
    let id = create_tile_map(world, class, &bytes, &world.files.short_name(&path), path.parent().unwrap_or(&path))?;
    world.tree.edit::<Map>(id).resource = name.to_owned();
    Ok(Some(id))
}

/// `name` is for errors, and `folder` is where the files that the map names are.
pub fn create_tile_map(
    world: &mut World,
    class: &'static Class,
    xml: &[u8],
    name: &str,
    folder: &Path,
) -> Result<NodeId> {
    let mut file = TileMap::parse(xml, name, folder, &mut world.files)?;
    let is_staggered = matches!(file.grid.orientation, Orientation::Hexagonal | Orientation::Staggered);
    let is_fast = if world.engine.profile().tile_maps_are_fast { !is_staggered } else { class.is(&FAST_TMX_MAP) };
    if is_fast && is_staggered {
        return Err(AssetError::new(name, "ccexp.TMXTiledMap draws only orthogonal and isometric maps").into());
    }
    let id = world.create_empty(class)?;
    let layers: Vec<_> = std::mem::take(&mut file.layers).into_iter().filter(|layer| layer.visible).collect();
    let layer_count = layers.len();
    for (place, layer) in (0..).zip(layers) {
        let Some(child) = create_tile_layer(world, &file, layer, name, is_fast)? else { continue };
        world.tree.set_tag(child, place);
        world.add_child(id, child, place)?;
        world.set_size(id, world.tree[id].placement.size().max(world.tree[child].placement.size()))?;
    }
    let groups = take_object_groups(world, &mut file);
    world.tree[id].attach(Map { file, groups, layer_count, resource: String::new() });
    Ok(id)
}

fn take_object_groups(world: &World, file: &mut TileMap) -> Vec<Rc<Objects>> {
    let (height, scale) = (file.size.y * file.grid.cell.y, world.view.content_scale);
    file.object_groups.drain(..).map(|group| Rc::new(Objects { group, height, scale })).collect()
}

/// A layer has one tileset: that of its highest gid.
fn create_tile_layer(
    world: &mut World,
    map: &TileMap,
    layer: TileLayer,
    file: &str,
    is_fast: bool,
) -> Result<Option<NodeId>> {
    let top = layer.cells.iter().map(|cell| cell & !FLIPS).max().filter(|&gid| gid != 0);
    let tileset = top.and_then(|top| map.tilesets.iter().rfind(|tileset| tileset.first_gid <= top));
    let Some(tileset) = tileset.cloned() else { return Ok(None) };
    let image = tileset
        .image
        .as_ref()
        .ok_or_else(|| Error::engine_asserts(format!("{file}: the tileset \"{}\" has no image", tileset.name)))?;
    let Some(texture) = world.texture(&image.to_string_lossy())? else { return Ok(None) };
    let sampling = Sampling { minify: Filter::Nearest, magnify: Filter::Nearest, ..texture.state().sampling };
    texture.state().sampling = sampling;

    let layout = Layout { grid: map.grid, size: layer.size, tileset, texture_size: texture.size.as_vec2() };
    let (TileLayer { name, properties, opacity, cells, offset, .. }, scale) = (layer, world.view.content_scale);
    let (position, size) = (layout.origin(offset) / scale, layout.content_size() / scale);
    let (batch, sprites) = (SpriteBatch::new(texture.clone()), Default::default());
    let tiles = Tiles { name, properties, layout, texture, scale, opacity, cells, sprites };
    let id = world.create(if is_fast { &FAST_TMX_LAYER } else { &TMX_LAYER }, tiles)?;
    if is_fast {
        world.set_opacity(id, opacity)?;
    } else {
        world.tree[id].attach(batch);
    }
    world.tree[id].placement.position = position;
    world.tree.invalidate();
    world.request_refresh(id);
    world.set_size(id, size).map(|()| Some(id))
}

pub fn tile_layer_named(world: &World, map: NodeId, name: &str) -> Option<NodeId> {
    world.tree.children(map).find(|&child| world.tree[child].part::<Tiles>().is_some_and(|tiles| tiles.name == name))
}
