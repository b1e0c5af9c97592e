//! Finds which art a node draws, and which conversion would let it draw that from a sheet.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use batchlab_assets::{PixelFormat, Sampling, Texture, TextureId, resolve};
use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Blend, BlendFactor, Draw, DrawKind, Frame, Geometry, Program};
use batchlab_labels::{Effect, Label, LabelFont};
use batchlab_lang::tr;
use batchlab_nodes::clipping::Clip;
use batchlab_nodes::progress_timer::{ProgressTimer, Style as TimerStyle};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, World};
use batchlab_text::Overflow;
use rustc_hash::FxHashMap;

use super::{Conversion, MadeNodes, places};
use crate::art::{Art, ArtUsage, Style};

pub const ADD: Blend = Blend { source: BlendFactor::One, destination: BlendFactor::One };

type ArtUsages = BTreeMap<Art, ArtUsage>;

/// Remembers the art of each texture. Texture ids are valid only within one run.
#[derive(Default)]
pub struct Classifier {
    textures: FxHashMap<TextureId, (Option<Art>, Arc<Texture>)>,
}

impl Classifier {
    pub fn textures(&self) -> impl Iterator<Item = (&Art, &Arc<Texture>)> {
        self.textures.values().filter_map(|(art, texture)| Some((art.as_ref()?, texture)))
    }

    pub fn classify(
        &mut self,
        world: &mut World,
        seen: &mut ArtUsages,
        id: NodeId,
        drawn: Option<(&Frame, &Draw)>,
    ) -> Option<(Conversion, Art)> {
        let (node, kind) = (&world.tree[id], drawn.map(|(_, draw)| draw.kind));
        if let Some(sprite) = node.part::<Sprite>() {
            // Traced and filtered sprites both depend on where their picture lies in its texture.
            let is_traced = sprite.frame().region.outline.as_ref().is_some_and(|outline| outline.is_traced);
            if is_traced || node.class.name.starts_with("cc.FilteredSprite") {
                return None;
            }
            let conversion = if sprite.blend == ADD && sprite.texture().premultiplied {
                Conversion::Additive
            } else {
                Conversion::Picture
            };
            let texture =
                matches!(sprite.program, Program::Textured | Program::Gray).then(|| sprite.texture().clone())?;
            return Some((conversion, self.art_of(world, seen, &texture)?));
        }
        if let Some(timer) = node.part::<ProgressTimer>() {
            let is_bar = timer.style() == TimerStyle::Bar && !timer.is_reversed();
            let texture = world.tree[timer.sprite()].part::<Sprite>().filter(|_| is_bar)?.texture().clone();
            return Some((Conversion::Bar, self.art_of(world, seen, &texture)?));
        }
        if node.part::<Label>().is_some() {
            return self.classify_label(world, seen, id, drawn);
        }
        match (node.class.name, drawn) {
            _ if node.is_inner() => None,
            ("cc.LayerColor", _) => Some((Conversion::Layer, Art::Blank)),
            ("cc.DrawNode", Some((frame, draw))) if is_rectangles(frame, draw) => {
                Some((Conversion::Shapes, Art::Blank))
            }
            ("cc.ClippingNode", _) if kind.is_none_or(|kind| kind == DrawKind::StencilClear) => {
                Some((Conversion::Scissor, Art::Blank))
            }
            _ => None,
        }
    }

    fn classify_label(
        &mut self,
        world: &mut World,
        seen: &mut ArtUsages,
        id: NodeId,
        drawn: Option<(&Frame, &Draw)>,
    ) -> Option<(Conversion, Art)> {
        let (label, scale) = (world.tree.get::<Label>(id), world.view.content_scale);
        let tenths = |points: f32| (points * scale * 10.0).round() as u32;
        let is_plain = label.shadow.is_none() && label.program.is_none();
        let (file, outline) = match label.font() {
            LabelFont::Bitmap { file, image_offset: Vec2::ZERO, .. } if is_plain => {
                let (file, (frame, draw)) = (file.to_string(), drawn?);
                let texture = frame.list.textures.get(&draw.material.texture)?;
                return Some((Conversion::Picture, self.add_index(world, seen, texture, &file)?));
            }
            LabelFont::TrueType(font) if !font.distance_field => (Some(font.file.to_string()), font.outline),
            LabelFont::System { .. } if label.edge() == Effect::Normal => (None, 0.0),
            _ => return None,
        };
        if !is_plain || !matches!(label.format().overflow, Overflow::None | Overflow::Clamp) {
            return None;
        }
        let outline = (label.edge() == Effect::Outline).then(|| (tenths(outline), label.effect_color));
        let art = Art::Text(Style { file, size: tenths(label.font().size()), color: label.text_color, outline });
        seen.entry(art.clone()).or_default().letters.extend(label.text().chars());
        Some((Conversion::Text, art))
    }

    pub fn art_of(&mut self, world: &mut World, seen: &mut ArtUsages, texture: &Arc<Texture>) -> Option<Art> {
        if let Some((art, _)) = self.textures.get(&texture.id) {
            return art.clone();
        }
        let is_blank = world.cache.white().id == texture.id;
        let art = if is_blank { Some(Art::Blank) } else { image_path(world, texture).map(Art::Picture) };
        self.textures.insert(texture.id, (art.clone(), texture.clone()));
        let plists = world.cache.frames.sheets_on(texture);
        plists.iter().fold(art, |art, plist| self.add_index(world, seen, texture, plist).or(art))
    }

    /// Records a plist or a font that points into a texture.
    fn add_index(
        &mut self,
        world: &mut World,
        seen: &mut ArtUsages,
        texture: &Arc<Texture>,
        name: &str,
    ) -> Option<Art> {
        let art = match self.textures.get(&texture.id) {
            Some((Some(art @ Art::Atlas(_)), _)) => art.clone(),
            _ => Art::Atlas(image_path(world, texture)?),
        };
        let indices = &mut seen.entry(art.clone()).or_default().indices;
        if !indices.values().any(|known| known == name) {
            indices.insert(world.files.find(name).ok()??, name.into());
        }
        self.textures.insert(texture.id, (Some(art.clone()), texture.clone()));
        Some(art)
    }
}

fn image_path(world: &World, texture: &Texture) -> Option<PathBuf> {
    Some(resolve(world.files.root(), &world.cache.path_of(texture)?.to_string_lossy()))
}

/// Why a texture must stay as it is.
pub fn obstacle(texture: &Texture) -> Option<&'static str> {
    use PixelFormat::{Ai88, I8, Rgb888, Rgba8888};
    let state = texture.state();
    if state.sampling != Sampling::default() {
        Some(tr!("art-sampling"))
    } else if !matches!(texture.format, Rgba8888 | Rgb888 | I8 | Ai88) {
        Some(tr!("art-format"))
    } else if !texture.premultiplied && state.image.pixels.iter().any(|pixel| pixel[3] < u8::MAX) {
        Some(tr!("art-straight-alpha"))
    } else {
        texture.name.ends_with(".9.png").then_some(tr!("art-nine-patch"))
    }
}

/// Whether every two triangles fill an upright rectangle.
fn is_rectangles(frame: &Frame, draw: &Draw) -> bool {
    let Geometry::Triangles(span) = draw.geometry else { return false };
    frame.list.vertices[span.range()].chunks(6).all(|six| {
        let corners = Rect::around(six.iter().map(|vertex| vertex.position)).corners();
        six.len() == 6 && six.iter().all(|vertex| corners.iter().any(|at| at.abs_diff_eq(vertex.position, 0.01)))
    })
}

/// For a clip or an additive sprite, records anything around it that forbids a swap. Also records a stencil's
/// DrawNodes.
pub fn note_surroundings(world: &World, id: NodeId, made: &mut MadeNodes) {
    let tree = &world.tree;
    let Some(clip) = tree[id].part::<Clip>() else {
        let fades = tree.parent(id).is_some_and(|parent| tree[parent].cascades_opacity());
        made.obstacle = made.obstacle.or(fades.then_some(tr!("cascades-opacity")));
        return;
    };
    let shapes = clip.stencil().into_iter().flat_map(|stencil| tree.subtree(stencil));
    made.stencils
        .extend(shapes.filter(|&id| tree[id].class.name == "cc.DrawNode").map(|id| places(world, tree[id].stack)));
    let axes = tree.to_world(id).matrix2;
    let is_upright = axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0 && axes.x_axis.x >= 0.0 && axes.y_axis.y >= 0.0;
    let is_scissor =
        |id: NodeId| tree[id].class.name.ends_with("RectangleNode") || tree[id].class.name.ends_with("View");
    let is_nested = tree.lineage(id).skip(1).any(|id| is_scissor(id) || tree[id].part::<Clip>().is_some());
    made.obstacle = made.obstacle.or(match () {
        () if clip.inverted || clip.alpha_threshold < 1.0 => Some(tr!("stencil-shape")),
        () if !is_upright => Some(tr!("stencil-turns")),
        () => is_nested.then_some(tr!("stencil-nested")),
    });
}
