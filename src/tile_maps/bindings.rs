//! cc.TMXTiledMap and ccexp.TMXTiledMap, with their layers and object groups, and cc.TileMapAtlas.

use std::path::Path;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_assets::tile_map::{Orientation, Properties, TileMap};
use batchlab_scene::sprite::Sprite;
use batchlab_script::prelude::*;

use crate::atlas::{TILE_MAP_ATLAS, TileGrid, create_tile_grid, set_grid_tile};
use crate::layer::{set_tile, tile_sprite};
use crate::{
    FAST_TMX_LAYER, FAST_TMX_MAP, Map, Objects, TMX_LAYER, TMX_MAP, TMX_OBJECT_GROUP, Tiles, create_tile_map,
    load_tile_map, tile_layer_named,
};

classed!(Map: TMX_MAP, Tiles: TMX_LAYER, Objects: TMX_OBJECT_GROUP, TileGrid: TILE_MAP_ATLAS);

pub fn bind(api: &mut Api) {
    [&TMX_MAP, &FAST_TMX_MAP].into_iter().for_each(|class| bind_map(api, class));
    [&TMX_LAYER, &FAST_TMX_LAYER].into_iter().for_each(|class| bind_layer(api, class));
    api.missing(&TMX_LAYER, "setTexture");
    crate::map_info::bind(api);
    bind!(api, &TMX_OBJECT_GROUP, |w, this: Rc<Objects>| {
        getGroupName() => this.group.name.clone();
        getPositionOffset() => this.group.offset;
        getObjects() => this.records(None).collect::<Vec<_>>();
        getObject(name: Text) => this.records(Some(&name)).next().unwrap_or(Value::Record(Vec::new()));
        getProperty(name: Text) => this.group.properties.get(&*name).cloned();
        getProperties() => record(&this.group.properties);
    });
    api.missing(&TMX_OBJECT_GROUP, "setGroupName setPositionOffset setObjects setProperties");
    bind_atlas(api);
}

fn bind_atlas(api: &mut Api) {
    bind!(api, &TILE_MAP_ATLAS, |w| {
        create(tiles: Text, map: Text, width: f32, height: f32) =>
            create_tile_grid(w, &tiles, &map, vec2(width, height).trunc()).map(Is::<TileGrid>::new);
    });
    bind!(api, &TILE_MAP_ATLAS, |w, this: NodeId| {
        getTileAt(cell: Vec2) => w.tree.get::<TileGrid>(this).tile_at(cell);
        setTile(tile: Rgb, cell: Vec2) => set_grid_tile(w, this, cell, tile);
        getTexture() => w.tree.get::<TileGrid>(this).texture.clone();
        setTexture(texture: Arc<Texture>) => w.tree.edit::<TileGrid>(this).texture = texture;
        getQuadsToDraw() => w.tree.get::<TileGrid>(this).tile_count();
    });
    bind_blend(api, |grid: &mut TileGrid| &mut grid.blend);
    api.inert(&TILE_MAP_ATLAS, "releaseMap updateAtlasValues");
    api.missing(&TILE_MAP_ATLAS, "initWithTileFile setQuadsToDraw");
}

fn bind_map(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w| {
        create(file: Text) => load_tile_map(w, class, &file)?.map(Is::<Map>::new);
        createWithXML(xml: Bytes, folder: Text) =>
            create_tile_map(w, class, &xml.0, "the map's XML", Path::new(&*folder)).map(Is::<Map>::new);
    });
    bind!(api, class, |w, this: NodeId| {
        getLayer(name: Text) => tile_layer_named(w, this, &name).map(Is::<Tiles>::new);
        getResourceFile() => w.tree.get::<Map>(this).resource.clone();
        getLayerNum() => w.tree.get::<Map>(this).layer_count;
        getObjectGroup(name: Text) => w.tree.get::<Map>(this).groups.iter().find(|it| it.group.name == name).cloned();
        getObjectGroups() => w.tree.get::<Map>(this).groups.clone();
        getMapSize() => Size(file(w, this).size);
        getTileSize() => Size(file(w, this).grid.cell);
        getMapOrientation() => file(w, this).grid.orientation;
        getProperty(name: Text) => file(w, this).properties.get(&*name).cloned();
        getProperties() => record(&file(w, this).properties);
        getPropertiesForGID(gid: u32) =>
            file(w, this).tilesets.iter().find_map(|set| set.properties.get(&gid)).map(record);
    });
    // Each layer has its own copy of these.
    bind!(api, class, |w, this: NodeId| {
        setMapSize(size: Size) => w.tree.state::<Map>(this).file.size = size.0;
        setTileSize(size: Size) => w.tree.state::<Map>(this).file.grid.cell = size.0;
        setMapOrientation(orientation: Orientation) => w.tree.state::<Map>(this).file.grid.orientation = orientation;
        setObjectGroups(groups: Vec<Rc<Objects>>) => w.tree.state::<Map>(this).groups = groups;
    });
    api.missing(class, "setProperties");
}

fn bind_layer(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        getTileGIDAt(cell: Vec2, flags: Option<u32>) => tiles(w, this).gid_at(cell);
        setTileGID(gid: u32, cell: Vec2, flags: Option<u32>) => set_tile(w, this, cell, gid | flags.unwrap_or(0));
        removeTileAt(cell: Vec2) => set_tile(w, this, cell, 0);
        getTileAt(cell: Vec2) => tile_sprite(w, this, cell)?.map(Is::<Sprite>::new);
        getPositionAt(cell: Vec2) => tiles(w, this).layout.position(cell) / tiles(w, this).scale;
        getLayerName() => tiles(w, this).name.clone();
        setLayerName(name: String) => w.tree.edit::<Tiles>(this).name = name;
        getLayerSize() => Size(tiles(w, this).layout.size.as_vec2());
        getMapTileSize() => Size(tiles(w, this).layout.grid.cell);
        getLayerOrientation() => tiles(w, this).layout.grid.orientation;
        getProperty(name: Text) => tiles(w, this).properties.get(&*name).cloned();
        getProperties() => record(&tiles(w, this).properties);
    });
    api.inert(class, "releaseMap");
    api.missing(class, "create setupTiles getTileSet setTileSet setTiles setLayerSize setMapTileSize setProperties");
}

fn file(w: &World, map: NodeId) -> &TileMap {
    &w.tree.get::<Map>(map).file
}

fn tiles(w: &World, layer: NodeId) -> &Tiles {
    w.tree.get(layer)
}

pub(crate) fn record(properties: &Properties) -> Value {
    Value::Record(properties.iter().map(|(key, text)| (key.as_str().into(), text.as_str().into())).collect())
}
