//! A layer of tiles: one draw call that joins nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use batchlab_assets::tile_map::Properties;
use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, UVec2, Vec2, WHITE, uvec2};
use batchlab_batch::{Blend, Command, DrawKind, Program, Quad};
use batchlab_lang::tr;
use batchlab_nodes::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite, set_sprite_frame};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, SpriteFrame, World};
use rustc_hash::FxHashMap;

use crate::layout::{FLIPS, Layout};

/// Draws every tile, on the screen or not. Its texture and blend function are in a [`SpriteBatch`] attachment.
pub static TMX_LAYER: Class = Class::new("cc.TMXLayer", &SPRITE_BATCH).reacting(react);
/// Draws the tiles on the screen, and nothing if there are none.
pub static FAST_TMX_LAYER: Class = Class::new("ccexp.TMXLayer", &NODE).reacting(react);

pub struct Tiles {
    pub name: String,
    pub properties: Properties,
    pub layout: Layout,
    pub texture: Arc<Texture>,
    /// Pixels to a point.
    pub scale: f32,
    pub(crate) opacity: u8,
    pub(crate) cells: Vec<u32>,
    /// The tiles that scripts have asked for as sprites, by cell. Each has its cell for a tag.
    pub(crate) sprites: FxHashMap<usize, NodeId>,
}

impl Tiles {
    /// The gid at a cell, and its flip bits.
    pub fn gid_at(&self, cell: Vec2) -> Result<(u32, u32)> {
        self.index_of(cell).map(|index| (self.cells[index] & !FLIPS, self.cells[index] & FLIPS))
    }

    fn index_of(&self, cell: Vec2) -> Result<usize> {
        let size = self.layout.size;
        if cell.min_element() < 0.0 || cell.cmpge(size.as_vec2()).any() {
            let message =
                format!("({}, {}) is outside the {}x{} layer \"{}\"", cell.x, cell.y, size.x, size.y, self.name);
            return Err(Error::engine_asserts(message));
        }
        Ok(self.index(cell.as_uvec2()))
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.layout.size.x + cell.x) as usize
    }

    /// A tile goes with its sprite.
    fn forget(&mut self, sprite: NodeId, tag: usize) {
        let tagged = Some(tag).filter(|tag| self.sprites.get(tag) == Some(&sprite));
        if let Some(index) = tagged.or_else(|| self.sprites.iter().find(|tile| *tile.1 == sprite).map(|tile| *tile.0)) {
            self.sprites.remove(&index);
            self.cells[index] = 0;
        }
    }

    fn surprises(&self) -> impl Iterator<Item = &'static str> + use<> {
        let is_mixed = self.cells.iter().any(|&gid| gid != 0 && self.layout.tile_rect(gid).is_none());
        is_mixed.then_some(tr!("mixed-tilesets")).into_iter()
    }

    fn draw_all(&self, at: &Place, canvas: &mut Canvas, blend: Blend) {
        let (tree, to_points) = (canvas.tree, Affine2::from_scale(Vec2::splat(self.scale.recip())));
        let shade = if self.texture.premultiplied { self.opacity } else { 255 };
        let quad = |cell| match self.sprites.get(&self.index(cell)) {
            Some(&sprite) if tree[sprite].visible => {
                Some(tree.get::<Sprite>(sprite).quad(&tree[sprite]).transformed(&tree[sprite].placement.to_parent()))
            }
            Some(_) => Some(Quad::default()),
            None => {
                let quad = self.layout.quad(cell, self.cells[self.index(cell)], [shade, shade, shade, self.opacity]);
                quad.map(|quad| quad.transformed(&to_points))
            }
        };
        let (paint, cells) = (self.paint(&self.texture, blend, canvas), self.layout.in_draw_order());
        match self.fixed_depth() {
            Some(0) => canvas.atlas(at, paint, cells.filter_map(quad)),
            fixed => {
                let depth = |cell| fixed.unwrap_or_else(|| self.layout.depth(cell)) as f32;
                canvas.atlas_in_depth(at, paint, &Vec::from_iter(cells.filter_map(|it| Some((quad(it)?, depth(it))))))
            }
        }
        let id = tree.id_of(at.owner);
        if tree.subtree(id).count() != self.sprites.len() + 1 {
            canvas.fail(at, Error::new("batchlab cannot draw nodes that were added to a cc.TMXLayer or to its tiles"));
        }
    }

    /// `None` if each tile's follows from its row.
    fn fixed_depth(&self) -> Option<i32> {
        let depth = self.properties.get("cc_vertexz").map_or("0", String::as_str);
        (depth != "automatic").then(|| depth.parse::<f32>().unwrap_or_default() as i32)
    }

    /// With a depth for each row, texels up to `cc_alpha_func` are dropped, so that they write none.
    fn paint<'a>(&self, texture: &'a Arc<Texture>, blend: Blend, canvas: &mut Canvas) -> Paint<'a> {
        let threshold = self.properties.get("cc_alpha_func").and_then(|text| text.parse().ok()).filter(|&it| it > 0.0);
        let drops_texels = self.fixed_depth().is_none() && (canvas.list.depth_test || threshold.is_some());
        if let Some(threshold) = threshold.filter(|_| drops_texels) {
            canvas.list.alpha_threshold = threshold;
        }
        let program = if drops_texels { Program::AlphaTest } else { Program::Textured };
        Paint { program, ..Paint::textured(DrawKind::TileLayer, texture, blend) }
    }

    /// There is a command for each depth, which takes the place of global Z.
    fn draw_visible(&self, at: &Place, canvas: &mut Canvas) {
        let at = Place { transform: at.transform * Affine2::from_scale(Vec2::splat(self.scale.recip())), ..*at };
        // The engine multiplies the size of the area by the content scale, and not its origin.
        let mut area = canvas.in_view.transformed(&canvas.unprojected(at.transform).inverse());
        area.size *= canvas.view.content_scale;
        let (low, high) = self.layout.cells_over(area);
        let fixed = self.fixed_depth();
        let mut depths = BTreeMap::<i32, Vec<Quad>>::new();
        for cell in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| uvec2(x, y))) {
            if let Some(quad) = self.layout.quad(cell, self.cells[self.index(cell)], WHITE)
                && !self.sprites.contains_key(&self.index(cell))
            {
                depths.entry(fixed.unwrap_or_else(|| self.layout.depth(cell))).or_default().push(quad);
            }
        }
        for (depth, quads) in depths {
            let blend = Blend::normal(self.texture.premultiplied);
            canvas.at_depth(&at, depth as f32, |at, canvas| {
                let paint = self.paint(self.texture.first_file(), blend, canvas);
                canvas.atlas(at, paint, quads);
                if let Some(command) = canvas.list.commands.pop_if(|_| canvas.profile.tile_depth_is_global_z) {
                    canvas.list.push(Command { global_z: depth as f32, ..command });
                }
            });
        }
    }
}

impl Content for Tiles {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        match at.node.part::<SpriteBatch>() {
            Some(batch) => self.draw_all(at, canvas, batch.blend),
            None => canvas.between_children(at, |canvas| self.draw_visible(at, canvas)),
        }
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture.id]
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildRemoved(child) => {
            let tag = world.tree[child].tag() as usize;
            world.tree.edit::<Tiles>(id).forget(child, tag);
        }
        // Remarks wait until now, since a node has no script line while it is being made.
        Notice::Refresh => world.tree.get::<Tiles>(id).surprises().for_each(|text| world.remark(id, text)),
        _ => {}
    }
    Ok(())
}

/// The tile at a cell as a sprite, which from now on draws it. As in the engine, that loses its flips.
pub fn tile_sprite(world: &mut World, layer: NodeId, cell: Vec2) -> Result<Option<NodeId>> {
    let tiles = world.tree.get::<Tiles>(layer);
    let index = tiles.index_of(cell)?;
    let (None, Some(frame)) = (tiles.sprites.get(&index), frame_of(tiles, tiles.cells[index])) else {
        return Ok(tiles.sprites.get(&index).copied());
    };
    let position = tiles.layout.position(cell) / tiles.scale;
    let opacity =
        if world.tree[layer].class.is(&FAST_TMX_LAYER) { world.tree[layer].color()[3] } else { tiles.opacity };
    let sprite = create_sprite(world, &SPRITE, frame)?;
    world.tree[sprite].placement.set_anchor(Vec2::ZERO);
    world.tree[sprite].placement.position = position;
    world.tree.set_tag(sprite, index as i32);
    world.set_opacity(sprite, opacity)?;
    world.tree.edit::<Tiles>(layer).sprites.insert(index, sprite);
    world.add_child(layer, sprite, index as i32).map(|()| Some(sprite))
}

/// `gid` may have flip bits. Zero removes the tile.
pub fn set_tile(world: &mut World, layer: NodeId, cell: Vec2, gid: u32) -> Result {
    let tiles = world.tree.edit::<Tiles>(layer);
    let (index, frame) = (tiles.index_of(cell)?, frame_of(tiles, gid));
    if gid & !FLIPS != 0 && frame.is_none() {
        let (name, first) = (&tiles.name, tiles.layout.tileset.first_gid);
        return Err(Error::engine_asserts(format!("the layer \"{name}\" has only the tiles from {first} on")));
    }
    tiles.cells[index] = if frame.is_some() { gid } else { 0 };
    match (tiles.sprites.get(&index).copied(), frame) {
        (Some(sprite), Some(frame)) => set_sprite_frame(world, sprite, frame),
        (Some(sprite), None) => world.remove_from_parent(sprite, true),
        (None, _) => Ok(()),
    }
}

fn frame_of(tiles: &Tiles, gid: u32) -> Option<std::rc::Rc<SpriteFrame>> {
    let rect = tiles.layout.tile_rect(gid)?.scaled(Vec2::splat(tiles.scale.recip()));
    Some(SpriteFrame::part(tiles.texture.clone(), rect, false, tiles.scale))
}
