//! Tiled's `.tmx` maps and `.tsx` tilesets, as far as the engine reads them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use batchlab_base::geometry::{UVec2, Vec2, vec2};

use crate::xml::{Element, Node};
use crate::{AssetError, Files, unpack, xml};

/// The most cells that all the layers of a map may have.
pub const MAX_CELLS: u64 = 1 << 22;

/// The engine keeps every value as text, whatever its type.
pub type Properties = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Orthogonal,
    Hexagonal,
    Isometric,
    Staggered,
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub orientation: Orientation,
    /// In pixels.
    pub cell: Vec2,
    pub hex_side: f32,
    /// Whether columns are shifted, in place of rows.
    pub staggers_columns: bool,
    pub staggers_odd: bool,
}

pub struct TileMap {
    pub grid: Grid,
    /// In cells.
    pub size: Vec2,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<TileLayer>,
    pub object_groups: Vec<ObjectGroup>,
}

/// Lengths are in pixels.
#[derive(Clone)]
pub struct Tileset {
    pub name: String,
    pub first_gid: u32,
    /// Of a collection of images, the engine takes the last for all tiles.
    pub image: Option<PathBuf>,
    pub tile: Vec2,
    pub spacing: f32,
    pub margin: f32,
    pub offset: Vec2,
    /// By gid.
    pub properties: BTreeMap<u32, Properties>,
}

pub struct TileLayer {
    pub name: String,
    pub size: UVec2,
    /// In cells.
    pub offset: Vec2,
    pub visible: bool,
    pub opacity: u8,
    pub properties: Properties,
    /// Gids with their flip bits, in rows from the top. Zero is no tile.
    pub cells: Vec<u32>,
}

pub struct ObjectGroup {
    pub name: String,
    /// In pixels.
    pub offset: Vec2,
    pub properties: Properties,
    pub objects: Vec<MapObject>,
}

/// In pixels, with Y pointing down.
pub struct MapObject {
    pub position: Vec2,
    pub size: Vec2,
    pub rotation: f32,
    /// Its name, type, id and gid, where it has them, and then its own.
    pub properties: Properties,
    pub polygon: Vec<Vec2>,
    pub polyline: Vec<Vec2>,
}

impl TileMap {
    /// `name` is for errors, and `folder` is where the files that the map names are.
    pub fn parse(bytes: &[u8], name: &str, folder: &Path, files: &mut Files) -> Result<Self, AssetError> {
        let read = |root: Node| {
            let mut map = Self::without_tilesets(root)?;
            Ok(map.add_tilesets(root, name, folder, files).map(|()| map))
        };
        xml::parse(bytes, read).map_err(|cause| AssetError::new(name, cause))?
    }

    fn add_tilesets(&mut self, root: Node, name: &str, folder: &Path, files: &mut Files) -> Result<(), AssetError> {
        let failed = |cause| AssetError::new(name, cause);
        for child in root.children() {
            if !child.has_tag_name("tileset") {
                // The engine knows no image layers, and gives their images to the tileset before them.
                if let Some((tileset, image)) = self.tilesets.last_mut().zip(last_image(child, folder)) {
                    tileset.image = Some(image);
                }
                continue;
            }
            let first_gid = child.number("firstgid").map_err(failed)? as u32;
            self.tilesets.push(match child.attribute("source") {
                None => Tileset::read(child, first_gid, folder).map_err(failed)?,
                Some(source) => {
                    let missing = || failed(child.fault(format!("names \"{source}\", which was not found")));
                    let path = files.find(&folder.join(source).to_string_lossy())?.ok_or_else(missing)?;
                    let folder = path.parent().unwrap_or(folder);
                    files.load(&path, |bytes| xml::parse(bytes, |root| Tileset::read(root, first_gid, folder)))?
                }
            });
        }
        Ok(())
    }

    fn without_tilesets(root: Node) -> Result<Self, String> {
        if root.name() != "map" {
            return Err(root.fault("stands where a tile map has <map>"));
        }
        if root.attribute("infinite") == Some("1") {
            return Err(root.fault("is infinite, which the engine cannot read; give it a size in Tiled"));
        }
        let orientation = match root.attribute("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Orientation::Orthogonal,
            "hexagonal" => Orientation::Hexagonal,
            "isometric" => Orientation::Isometric,
            "staggered" => Orientation::Staggered,
            other => return Err(root.fault(format!("has the orientation \"{other}\", which the engine lacks"))),
        };
        let grid = Grid {
            orientation,
            cell: tile_size(root)?,
            hex_side: root.number("hexsidelength")? as f32,
            staggers_columns: root.attribute("staggeraxis") == Some("x"),
            staggers_odd: root.attribute("staggerindex") == Some("odd"),
        };
        let (size, properties) = (pair(root, "width", "height")?, properties(root));
        let mut map = Self { grid, size, properties, tilesets: vec![], layers: vec![], object_groups: vec![] };
        map.add_layers(root, &mut { MAX_CELLS }).map(|()| map)
    }

    /// The engine does not know groups, and so takes what is in them as if it were outside.
    fn add_layers(&mut self, parent: Node, cells_left: &mut u64) -> Result<(), String> {
        for child in parent.children() {
            match child.name() {
                "layer" => self.layers.push(TileLayer::read(child, cells_left)?),
                "objectgroup" => self.object_groups.push(ObjectGroup::read(child, self.grid.cell)?),
                "group" => self.add_layers(child, cells_left)?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Tileset {
    fn read(element: Node, first_gid: u32, folder: &Path) -> Result<Self, String> {
        let tile = |tile: Node| Ok((first_gid.saturating_add(tile.number("id")? as u32), properties(tile)));
        Ok(Self {
            name: name(element),
            first_gid,
            image: last_image(element, folder),
            tile: tile_size(element)?,
            spacing: element.number("spacing")? as f32,
            margin: element.number("margin")? as f32,
            offset: element.all("tileoffset").next().map_or(Ok(Vec2::ZERO), |offset| pair(offset, "x", "y"))?,
            properties: element.all("tile").map(tile).collect::<Result<_, String>>()?,
        })
    }
}

impl TileLayer {
    fn read(element: Node, cells_left: &mut u64) -> Result<Self, String> {
        let size = pair(element, "width", "height")?.as_uvec2();
        let count = size.as_u64vec2().element_product();
        let too_many = || element.fault(format!("takes the map past the limit of {MAX_CELLS} cells"));
        *cells_left = cells_left.checked_sub(count).ok_or_else(too_many)?;
        let data = element.all("data").next().ok_or_else(|| element.fault("has no <data>"))?;
        let cells = cells(data, count as usize).map_err(|cause| data.fault(format!("cannot be read: {cause}")))?;
        if cells.len() as u64 != count {
            return Err(data.fault(format!("has {} cells, but its layer is {}x{}", cells.len(), size.x, size.y)));
        }
        Ok(Self {
            name: name(element),
            size,
            offset: pair(element, "x", "y")?,
            visible: !matches!(element.attribute("visible"), Some("0" | "false")),
            opacity: element
                .attribute("opacity")
                .map_or(Ok(255), |_| element.number("opacity").map(|o| (o * 255.0) as u8))?,
            properties: properties(element),
            cells,
        })
    }
}

fn cells(data: Node, count: usize) -> Result<Vec<u32>, String> {
    let gid = |text: &str| text.parse().map_err(|_| format!("\"{text:.20}\" is not a tile's number"));
    let bytes =
        match (data.attribute("encoding").unwrap_or_default(), data.attribute("compression").unwrap_or_default()) {
            ("", _) => return data.all("tile").map(|tile| gid(tile.attribute("gid").unwrap_or("0"))).collect(),
            ("csv", _) => {
                return data.content().split([',', '\n']).map(str::trim).filter(|n| !n.is_empty()).map(gid).collect();
            }
            ("base64", "") => unpack::base64(&data.content())?,
            ("base64", "gzip" | "zlib") => unpack::inflate(&unpack::base64(&data.content())?, count * 4)?,
            (encoding, packing) => {
                return Err(format!(
                    "the engine reads CSV, and base 64 with gzip or zlib, but not {encoding} {packing}"
                ));
            }
        };
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

impl ObjectGroup {
    fn read(element: Node, cell: Vec2) -> Result<Self, String> {
        let objects = element.all("object").map(MapObject::read).collect::<Result<_, _>>()?;
        Ok(Self {
            name: name(element),
            offset: pair(element, "x", "y")? * cell,
            properties: properties(element),
            objects,
        })
    }
}

impl MapObject {
    /// The engine drops the fractions of places and sizes.
    fn read(element: Node) -> Result<Self, String> {
        let given = |key: &str| Some((key.to_owned(), element.attribute(key)?.to_owned()));
        let points = |name| {
            let Some(shape) = element.all(name).next() else { return Ok(Vec::new()) };
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',')?;
                Some(vec2(x.parse().ok()?, y.parse().ok()?).trunc())
            };
            let points: Option<_> =
                shape.attribute("points").unwrap_or_default().split_whitespace().map(point).collect();
            points.ok_or_else(|| shape.fault("has points that are not pairs of numbers"))
        };
        Ok(Self {
            position: pair(element, "x", "y")?.trunc(),
            size: pair(element, "width", "height")?.trunc(),
            rotation: element.number("rotation")? as f32,
            properties: ["name", "type", "id", "gid"]
                .into_iter()
                .filter_map(given)
                .chain(properties(element))
                .collect(),
            polygon: points("polygon")?,
            polyline: points("polyline")?,
        })
    }
}

fn last_image(element: Node, folder: &Path) -> Option<PathBuf> {
    let image = element.descendants().rfind(|inner| inner.has_tag_name("image"))?;
    image.attribute("source").map(|source| folder.join(source))
}

fn name(element: Node) -> String {
    element.attribute("name").unwrap_or_default().to_owned()
}

fn pair(element: Node, x: &str, y: &str) -> Result<Vec2, String> {
    Ok(vec2(element.number(x)? as f32, element.number(y)? as f32))
}

fn tile_size(element: Node) -> Result<Vec2, String> {
    let size = Some(pair(element, "tilewidth", "tileheight")?).filter(|size| size.min_element() >= 1.0);
    size.ok_or_else(|| element.fault("needs a tilewidth and a tileheight of at least 1"))
}

fn properties(element: Node) -> Properties {
    let listed = element.all("properties").flat_map(|list| list.all("property"));
    listed.map(|property| (name(property), property.attribute("value").unwrap_or_default().to_owned())).collect()
}
