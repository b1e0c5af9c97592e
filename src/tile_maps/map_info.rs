//! cc.TMXMapInfo: a map's file as data, with no nodes and no textures.

use std::path::Path;

use batchlab_assets::tile_map::TileMap;
use batchlab_scene::Object;
use batchlab_script::prelude::*;

use crate::bindings::record;
use crate::{Objects, take_object_groups};

static MAP_INFO: Class = Class::new("cc.TMXMapInfo", &REF);

struct MapInfo {
    file: TileMap,
    groups: Vec<Rc<Objects>>,
}

classed!(MapInfo: MAP_INFO);

impl Object for MapInfo {
    fn class(&self) -> &'static Class {
        &MAP_INFO
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &MAP_INFO, |w| {
        create(file: Text) => load(w, &file);
        createWithXML(xml: Bytes, folder: Text) => parse(w, &xml.0, "the map's XML", Path::new(&*folder));
    });
    bind!(api, &MAP_INFO, |w, this: Rc<MapInfo>| {
        getObjectGroups() => this.groups.clone();
        getMapSize() => Size(this.file.size);
        getTileSize() => Size(this.file.grid.cell);
        getOrientation() => this.file.grid.orientation;
        getHexSideLength() => this.file.grid.hex_side;
        getProperties() => record(&this.file.properties);
    });
    api.missing(
        &MAP_INFO,
        "getCurrentString getExternalTilesetFileName getLayerAttribs getLayers getParentElement getParentGID
         getStaggerAxis getStaggerIndex getTMXFileName getTileProperties getTilesets initWithTMXFile initWithXML
         isStoringCharacters new parseXMLFile parseXMLString setCurrentString setHexSideLength setLayerAttribs setLayers
         setMapSize setObjectGroups setOrientation setParentElement setParentGID setProperties setStaggerAxis
         setStaggerIndex setStoringCharacters setTMXFileName setTileProperties setTileSize setTilesets",
    );
}

fn load(world: &mut World, name: &str) -> Result<Option<Rc<MapInfo>>> {
    let Some(path) = world.find_file(name)? else { return Ok(None) };
    let (xml, name) = (world.files.read(&path)?, world.files.short_name(&path));
    parse(world, &xml, &name, path.parent().unwrap_or(&path)).map(Some)
}

fn parse(world: &mut World, xml: &[u8], name: &str, folder: &Path) -> Result<Rc<MapInfo>> {
    let mut file = TileMap::parse(xml, name, folder, &mut world.files)?;
    Ok(Rc::new(MapInfo { groups: take_object_groups(world, &mut file), file }))
}
