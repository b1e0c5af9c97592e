//! Small pictures of textures and of their parts.

use batchlab_assets::{Texture, TextureId};
use batchlab_base::geometry::{self, UVec2};
use batchlab_batch::{Command, DrawKind, Frame, Geometry};
use egui::epaint::Vertex;
use egui::{Color32, Context, Mesh, Painter, Pos2, Rect, TextureHandle, pos2, vec2};
use rustc_hash::FxHashMap;

use crate::widgets;

/// Animations and labels keep bringing new ones, so all are dropped when they hold this many pixels.
const MOST_PIXELS: usize = 4 << 20;
const ICON_SIDE: u32 = 48;

#[derive(Default)]
pub struct Thumbnails {
    /// By texture, revision, corner, size and the side that was asked for.
    known: FxHashMap<(TextureId, u32, UVec2, UVec2, u32), TextureHandle>,
    pixels: usize,
}

impl Thumbnails {
    /// A whole texture, at about this many pixels a side.
    pub fn of(&mut self, context: &Context, texture: &Texture, side: u32) -> TextureHandle {
        self.of_part(context, texture, UVec2::ZERO, texture.stored_size, side)
    }

    /// Paints a whole texture in the middle of a rectangle, and gives the room that it took.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, texture: &Texture, side: u32) -> Rect {
        let (thumbnail, size) = (self.of(painter.ctx(), texture, side), texture.stored_size.as_vec2());
        let size = vec2(size.x, size.y);
        let place = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        painter.image(thumbnail.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        place
    }

    /// Paints the quad of a command that has one, or the first letter of a text, or else its whole texture.
    pub fn paint_command(&mut self, painter: &Painter, rect: Rect, frame: &Frame, command: &Command) {
        let Some(draw) = command.draw() else { return };
        let texture = frame.list.textures.get(&draw.material.texture);
        let is_text = matches!(draw.kind, DrawKind::TrueTypeText | DrawKind::BitmapText | DrawKind::ShadowedText);
        let (quad, texture) = match (draw.geometry, texture) {
            (Geometry::Quads(span), Some(texture)) if span.len == 1 || (is_text && span.len > 0) => {
                (frame.list.quads[span.start as usize], texture)
            }
            (_, Some(texture)) => {
                self.paint(painter, rect, texture, ICON_SIDE);
                return;
            }
            (geometry, None) => {
                let color = frame.list.vertices_of(geometry).next().map(|vertex| crate::theme::color(vertex.color));
                painter.rect_filled(rect.shrink(rect.width() / 5.0), 2, color.unwrap_or_default());
                return;
            }
        };
        let (corners, whole) = (quad.vertices(), geometry::Rect::of_size(geometry::Vec2::ONE));
        let part = geometry::Rect::around([quad.uv_start, quad.uv_end]).intersection(whole);
        let (texels, bounds) =
            (part.scaled(texture.size.as_vec2()), geometry::Rect::around(corners.map(|it| it.position)));
        let scale = (rect.size() / vec2(bounds.size.x, bounds.size.y)).min_elem();
        if !scale.is_finite() || part.size.min_element() <= 0.0 {
            return;
        }
        let (corner, size) = (texels.origin.round().as_uvec2(), texels.size.round().as_uvec2());
        let mut mesh = Mesh::with_texture(self.of_part(painter.ctx(), texture, corner, size, ICON_SIDE).id());
        mesh.vertices.extend(corners.map(|vertex| {
            let (at, uv) = ((vertex.position - bounds.center()) * scale, (vertex.uv - part.origin) / part.size);
            Vertex { pos: rect.center() + vec2(at.x, -at.y), uv: pos2(uv.x, uv.y), color: Color32::WHITE }
        }));
        mesh.indices.extend([0, 1, 2, 2, 1, 3]);
        painter.add(mesh);
    }

    /// To be called between frames of the interface.
    pub fn trim(&mut self) {
        if self.pixels > MOST_PIXELS {
            *self = Self::default();
        }
    }

    fn of_part(
        &mut self,
        context: &Context,
        texture: &Texture,
        corner: UVec2,
        size: UVec2,
        side: u32,
    ) -> TextureHandle {
        let state = texture.state();
        let make = || {
            let thumbnail = widgets::thumbnail_of_part(context, &state.image, corner, size, side);
            self.pixels += (thumbnail.resolution_vec2().max_elem().powi(2) as usize).max(4096);
            thumbnail
        };
        self.known.entry((texture.id, state.revision, corner, size, side)).or_insert_with(make).clone()
    }
}
