//! TileMapAtlas: a grid whose tile numbers are the red of a TGA's pixels. It batches like a sprite, and is never culled.

use std::sync::Arc;

use batchlab_assets::{Image, Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2, WHITE, uvec2};
use batchlab_batch::{Blend, DrawKind, Program, Quad};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Paint, Place, World};

pub static TILE_MAP_ATLAS: Class = Class::new("cc.TileMapAtlas", &NODE);

const MAX_TILES: usize = 1 << 20;

pub struct TileGrid {
    /// Its first row is the bottom one. Red 0 is no tile.
    map: Image,
    /// The engine colours a tile as it is set, so the node's later colour does not reach it.
    tints: Vec<Rgba>,
    /// In points.
    tile_size: Vec2,
    /// Pixels to a point.
    scale: f32,
    pub texture: Arc<Texture>,
    pub blend: Blend,
    program: Program,
}

impl TileGrid {
    pub fn tile_at(&self, cell: Vec2) -> Result<[u8; 3]> {
        let [red, green, blue, _] = self.map.pixels[self.index_of(cell)?];
        Ok([red, green, blue])
    }

    pub fn tile_count(&self) -> usize {
        self.map.pixels.iter().filter(|tile| tile[0] != 0).count()
    }

    fn index_of(&self, cell: Vec2) -> Result<usize> {
        let size = self.map.size;
        if !(cell.cmpge(Vec2::ZERO).all() && cell.cmplt(size.as_vec2()).all()) {
            return Err(Error::engine_asserts(format!(
                "({}, {}) is outside the {}x{} map",
                cell.x, cell.y, size.x, size.y
            )));
        }
        Ok((cell.y as u32 * size.x + cell.x as u32) as usize)
    }

    fn quad(&self, cell: UVec2) -> Option<Quad> {
        let index = (cell.y * self.map.size.x + cell.x) as usize;
        let tile = Some(u32::from(self.map.pixels[index][0])).filter(|&tile| tile != 0)?;
        let share = self.tile_size * self.scale / self.texture.size.as_vec2();
        let per_row = ((self.texture.size.x as f32 / self.scale / self.tile_size.x) as u32).max(1);
        let uv = Rect { origin: uvec2(tile % per_row, tile / per_row).as_vec2() * share, size: share };
        Some(Quad::upright(
            Rect { origin: cell.as_vec2() * self.tile_size, size: self.tile_size },
            uv,
            self.tints[index],
        ))
    }
}

impl Content for TileGrid {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let cells = (0..self.map.size.x).flat_map(|x| (0..self.map.size.y).map(move |y| uvec2(x, y)));
        let paint = Paint { program: self.program, ..Paint::textured(DrawKind::Sprite, &self.texture, self.blend) };
        canvas.quads(at, paint, cells.filter_map(|cell| self.quad(cell)));
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture.id]
    }

    fn program_mut(&mut self) -> Option<&mut Program> {
        Some(&mut self.program)
    }
}

pub fn create_tile_grid(world: &mut World, tiles: &str, map_file: &str, tile_size: Vec2) -> Result<NodeId> {
    let missing = |world: &World, file| Error::engine_asserts(world.files.missing(file).to_string());
    let (map, _) = world.decode_image(map_file)?.ok_or_else(|| missing(world, map_file))?;
    let texture = world.texture(tiles)?.ok_or_else(|| missing(world, tiles))?;
    let (map, scale) = (map.image, world.view.content_scale);
    if map.pixels.len() > MAX_TILES {
        return Err(Error::new(format!("{map_file} has more than the limit of {MAX_TILES} tiles")));
    }
    if tile_size.min_element() < 1.0 {
        return Err(Error::engine_asserts("a tile must be at least one point wide and high"));
    }
    let (size, tints) = (map.size.as_vec2() * tile_size, vec![WHITE; map.pixels.len()]);
    let (blend, program) = (Blend::normal(texture.premultiplied), Program::Textured);
    let id = world.create(&TILE_MAP_ATLAS, TileGrid { map, tints, tile_size, scale, texture, blend, program })?;
    world.set_size(id, size).map(|()| id)
}

/// A cell without a tile stays so.
pub fn set_grid_tile(world: &mut World, id: NodeId, cell: Vec2, [red, green, blue]: [u8; 3]) -> Result {
    if red == 0 {
        return Err(Error::engine_asserts("a tile's red must not be 0"));
    }
    let tint = world.tree[id].tint(world.tree.get::<TileGrid>(id).texture.premultiplied);
    let grid = world.tree.edit::<TileGrid>(id);
    let index = grid.index_of(cell)?;
    if grid.map.pixels[index][0] != 0 {
        (grid.map.pixels[index], grid.tints[index]) = ([red, green, blue, 255], tint);
    }
    Ok(())
}
