//! What the kinds of asset fix have in common: what they see of a node, and what they ask for.

use std::sync::Arc;

use batchlab_assets::{Region, Sampling, Texture};
use batchlab_base::geometry::{Affine2, IVec2, Rect, Rgba, Vec2};
use batchlab_batch::{Blend, Command, DisplayList, Draw};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Node, NodeId, SpriteFrame, World};
use batchlab_text::{Edge, Layer};

/// A kind of asset fix.
pub struct Remedy {
    /// What it does to so many nodes.
    pub change: fn(usize) -> String,
    pub explanation: &'static str,
    /// Whether it draws text anew, so that pixels are expected to differ.
    pub is_text: bool,
    /// Whether it hides the node and puts another in its place.
    pub replaces: bool,
    /// The edits that it would make for a node on one frame. They are made only if every frame agrees.
    pub find: fn(&DrawnNode) -> Option<Vec<Swap>>,
}

/// A node on a frame that draws it.
pub struct DrawnNode<'a> {
    pub world: &'a World,
    pub list: &'a DisplayList,
    pub id: NodeId,
    pub node: &'a Node,
    /// The frame's commands in visit order, from the node's first on.
    pub commands: &'a [Command],
    /// Whether a texture looks the same when it is copied to a sheet.
    pub can_copy: &'a dyn Fn(&Texture) -> bool,
}

#[derive(Clone, PartialEq)]
pub struct Swap {
    pub node: NodeId,
    /// A function in `lua/art.lua` or `lua/replace.lua`.
    pub edit: &'static str,
    /// More fields for its rule, each after a comma.
    pub fields: String,
    pub art: Option<Art>,
}

/// What must be on the new sheet.
#[derive(Clone, PartialEq)]
pub enum Art {
    Picture(Picture),
    White,
    /// A `.fnt` file, and where its image is.
    Font(String, Picture),
    Baked(Style),
}

/// How a TrueType label looks.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub file: String,
    /// In pixels.
    pub size: f32,
    pub edge: Edge,
    /// From the bottom up, each with its offset in the image.
    pub layers: Vec<(Layer, Rgba, IVec2)>,
}

#[derive(Clone)]
pub struct Picture {
    pub texture: Arc<Texture>,
    pub region: Region,
}

impl Picture {
    pub fn whole(texture: Arc<Texture>) -> Self {
        Self { region: Region::new(Rect::of_size(texture.size.as_vec2())), texture }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.texture.id == other.texture.id && self.region == other.region
    }
}

impl DrawnNode<'_> {
    /// The node's first draw.
    pub fn draw(&self) -> Option<&Draw> {
        self.commands[0].draw()
    }

    /// From a node's space to the frame's pixels.
    pub fn to_pixels(&self, id: NodeId) -> Affine2 {
        self.world.view.to_pixels() * self.world.tree.to_world(id)
    }

    /// Asks for `edit` to show a sprite's picture, or the part of it that lies in an area of the sprite's own space.
    pub fn show(&self, edit: &'static str, node: NodeId, sprite: &Sprite, area: Option<Rect>) -> Option<Swap> {
        let (frame, texture) = (sprite.frame(), sprite.texture());
        let is_normal = sprite.blend == Blend::normal(texture.premultiplied);
        let is_plain = frame.region.outline.is_none()
            && frame.quad == SpriteFrame::new(texture.clone(), frame.region.clone(), frame.scale).quad
            && sprite.premultiplies == texture.premultiplied;
        if !is_plain || !(self.can_copy)(texture) || !(is_normal || texture.premultiplied) {
            return None;
        }
        let Blend { source, destination } = sprite.blend;
        let fields = if is_normal {
            String::new()
        } else {
            format!(", blend = {{ gl.{}, gl.{} }}", source.name(), destination.name())
        };
        let region = Region { anchor: None, ..frame.region.clone() };
        let region = area
            .map_or(region.clone(), |area| trimmed(&region, unflipped(area, sprite).scaled(Vec2::splat(frame.scale))));
        let picture = Picture { texture: texture.clone(), region };
        picture.fits_a_page().then_some(Swap { node, edit, fields, art: Some(Art::Picture(picture)) })
    }
}

/// Its pixels must not change, and must filter as those of a premultiplied sheet do.
pub fn can_copy(world: &World, texture: &Texture) -> bool {
    let state = texture.state();
    let pixels = &state.image.pixels;
    let filters_alike =
        || pixels.iter().all(|pixel| pixel[3] == 255) || pixels.iter().all(|pixel| pixel[..3] == pixels[0][..3]);
    world.cache.path_of(texture).is_some()
        && state.sampling == Sampling::default()
        && (texture.premultiplied || filters_alike())
}

/// Drops the last digits, which change as the node's ancestors move.
pub fn rounded(area: Rect) -> Rect {
    Rect::around([area.origin, area.max()].map(|corner| (corner * 256.0).round() / 256.0))
}

pub fn is_upright(transform: &Affine2) -> bool {
    transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0 && transform.matrix2.determinant() != 0.0
}

fn unflipped(area: Rect, sprite: &Sprite) -> Rect {
    Rect { origin: Vec2::select(sprite.flipped.into(), sprite.frame().size - area.max(), area.origin), ..area }
}

/// Cuts a region to an area of its untrimmed picture, as a sheet trims a margin: what is left stays where it was.
fn trimmed(region: &Region, area: Rect) -> Region {
    let whole =
        Rect { origin: region.offset + (region.untrimmed_size - region.rect.size) / 2.0, size: region.rect.size };
    let kept = whole.intersection(area);
    let (left, below, above) =
        (kept.origin.x - whole.origin.x, kept.origin.y - whole.origin.y, whole.max().y - kept.max().y);
    let skipped = if region.rotated { Vec2::new(below, left) } else { Vec2::new(left, above) };
    let skipped = if kept.size.min_element() > 0.0 { skipped } else { Vec2::ZERO };
    let rect = Rect { origin: region.rect.origin + skipped, size: kept.size };
    Region { rect, offset: kept.center() - region.untrimmed_size / 2.0, ..region.clone() }
}
