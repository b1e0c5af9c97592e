//! LabelAtlas: one line of cells from a grid, a cell for each byte. It batches like a sprite, and is never culled.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Program, Quad};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};
use batchlab_text::{CharMap, check_length};

pub static LABEL_ATLAS: Class = Class::new("cc.LabelAtlas", &NODE).reacting(react);

#[derive(Clone)]
pub struct LabelAtlas {
    text: String,
    /// In points.
    map: CharMap,
    texture: Arc<Texture>,
    /// Pixels to a point.
    scale: f32,
    pub blend: Blend,
    pub program: Program,
    /// Whether its colour or opacity was set after its text.
    recolored: bool,
}

impl LabelAtlas {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn texture(&self) -> &Arc<Texture> {
        &self.texture
    }

    pub fn set_texture(&mut self, texture: Arc<Texture>) {
        (self.blend, self.texture) = (Blend::normal(texture.premultiplied), texture);
    }
}

impl Content for LabelAtlas {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        // The engine multiplies the node's own opacity in when it is set, and again until the text next changes.
        let mut color = at.node.tint(self.texture.premultiplied && self.recolored);
        if self.texture.premultiplied {
            let opacity = u16::from(at.node.color()[3]);
            color[..3].iter_mut().for_each(|channel| *channel = (u16::from(*channel) * opacity / 255) as u8);
        }
        let (cell, image_size) = (self.map.cell(), self.texture.size.as_vec2() / self.scale);
        let quads = self.text.bytes().enumerate().filter_map(|(place, byte)| {
            let uv = self.map.uv(byte.wrapping_sub(self.map.first() as u8).into(), image_size)?;
            Some(Quad::upright(Rect { origin: vec2(place as f32 * cell.x, 0.0), size: cell }, uv, color))
        });
        // Without text it still issues its command, and can break a batch.
        let blank = self.text.is_empty().then(Quad::default);
        let paint = Paint { program: self.program, ..Paint::textured(DrawKind::Sprite, &self.texture, self.blend) };
        canvas.quads(at, paint, quads.chain(blank));
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture().id]
    }

    fn program_mut(&mut self) -> Option<&mut Program> {
        Some(&mut self.program)
    }
}

/// The map's cells are in points.
pub fn create_label_atlas(world: &mut World, map: CharMap, texture: Arc<Texture>, text: &str) -> Result<NodeId> {
    let (blend, scale) = (Blend::normal(texture.premultiplied), world.view.content_scale);
    let program = Program::Textured;
    let atlas = LabelAtlas { text: String::new(), map, texture, scale, blend, program, recolored: false };
    let id = world.create(&LABEL_ATLAS, atlas)?;
    set_label_atlas_text(world, id, text).map(|()| id)
}

pub fn set_label_atlas_text(world: &mut World, id: NodeId, text: &str) -> Result {
    check_length(text).map_err(Error::new)?;
    let atlas = world.tree.edit::<LabelAtlas>(id);
    text.clone_into(&mut atlas.text);
    atlas.recolored = false;
    let size = atlas.map.cell() * Vec2::new(text.len() as f32, 1.0);
    world.set_size(id, size)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Recolored {
        world.tree.edit::<LabelAtlas>(id).recolored = true;
    }
    Ok(())
}
