//! The commands of a label whose letters are quads.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::Error;
use batchlab_base::geometry::{Rect, Rgba, Vec2, WHITE};
use batchlab_batch::{DrawKind, Op, Program, Quad, StateChange};
use batchlab_scene::{Canvas, Content, Node, Paint, Place, Tree};
use batchlab_text::{Font, Layer, Letter};

use crate::{Effect, Label, LabelFont, TrueType};

/// One drawing of all the letters: layers of the glyph pages, each with its colour.
struct Pass<'a> {
    layers: &'a [(Layer, Rgba)],
    offset: Vec2,
    /// The label's colour and opacity.
    tint: Rgba,
}

impl Content for Label {
    #[inline]
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let Some(font) = &self.glyphs else { return self.draw_system_text(at, canvas) };
        if self.text.is_empty() || !canvas.is_on_screen(at) {
            return;
        }
        match self.font.is_image() {
            true if self.shadow.is_none() => self.draw_joining(font, at, canvas),
            true => self.draw_shadowed(font, &self.unbatched_place(at, canvas), canvas),
            false => self.draw_true_type(font, &self.unbatched_place(at, canvas), canvas),
        }
    }

    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        if let Some(in_world) = self.stale {
            return self.draw(&Place { transform: canvas.view.to_pixels() * in_world, ..*at }, canvas);
        }
        if self.letters.is_empty() {
            return canvas.between_children(at, |canvas| self.draw(at, canvas));
        }
        let mut letters: Vec<_> = self.letters.iter().map(|&(_, sprite)| sprite).collect();
        letters.sort_unstable();
        let tree = canvas.tree;
        let others = tree.children(tree.id_of(at.owner)).filter(|child| letters.binary_search(child).is_err());
        let (behind, in_front): (Vec<_>, Vec<_>) = others.partition(|&child| tree[child].local_z() < 0);
        behind.into_iter().for_each(|child| canvas.visit(child, &at.transform));
        self.draw(at, canvas);
        in_front.into_iter().for_each(|child| canvas.visit(child, &at.transform));
    }

    fn visits_children_plainly(&self) -> bool {
        self.letters.is_empty()
    }

    fn textures(&self) -> Vec<TextureId> {
        self.glyphs.iter().flat_map(|font| font.pages().iter().map(|page| page.id).collect::<Vec<_>>()).collect()
    }
}

impl Label {
    /// A label that draws alone relies on its program to transform its letters. A program made for sprites does not.
    fn unbatched_place<'a>(&self, at: &Place<'a>, canvas: &Canvas) -> Place<'a> {
        let is_unplaced = self.program.is_some() && canvas.profile.backend.is_none();
        if is_unplaced { Place { transform: canvas.view.to_pixels(), ..*at } } else { *at }
    }

    #[inline]
    fn paint<'a>(&self, kind: DrawKind, page: &'a Arc<Texture>) -> Paint<'a> {
        Paint { program: self.program.unwrap_or(Program::Textured), ..Paint::textured(kind, page, self.blend) }
    }

    #[inline]
    fn draw_joining(&self, font: &Font, at: &Place, canvas: &mut Canvas) {
        let pages = font.pages();
        let paint = self.paint(DrawKind::BitmapText, &pages[0]);
        if self.layout.letters.is_empty() {
            // Text of nothing but spaces still issues its command, and can break a batch.
            canvas.quads(at, paint, [Quad::default()]);
        } else if self.letters.is_empty() {
            let color = at.node.tint(self.premultiplies);
            canvas.quads(at, paint, self.layout.letters.iter().map(|letter| letter.quad(color)));
        } else {
            self.draw_pass(font, DrawKind::BitmapText, Pass::plain(at.node, &[(Layer::Fill, WHITE)]), at, canvas);
        }
    }

    fn draw_shadowed(&self, font: &Font, at: &Place, canvas: &mut Canvas) {
        let text = Pass::plain(at.node, &[(Layer::Fill, WHITE)]);
        if let Some((color, offset)) = self.cast_shadow(at.node) {
            let tint = times(color, [255, 255, 255, text.tint[3]]);
            self.draw_pass(font, DrawKind::ShadowedText, Pass { offset, tint, ..text }, at, canvas);
        }
        self.draw_pass(font, DrawKind::ShadowedText, text, at, canvas);
    }

    fn draw_true_type(&self, font: &Font, at: &Place, canvas: &mut Canvas) {
        let is_field = canvas.profile.outlines_distance_fields
            && matches!(self.font, LabelFont::TrueType(TrueType { distance_field: true, .. }));
        let mut draw = |layers: &[(Layer, Rgba)], offset| {
            // Layers and their colours are the work of the label's own program.
            let layers = if self.program.is_some() { &[(Layer::Fill, WHITE)] } else { layers };
            self.draw_pass(font, DrawKind::TrueTypeText, Pass { offset, ..Pass::plain(at.node, layers) }, at, canvas);
        };
        if let Some((color, offset)) = self.cast_shadow(at.node) {
            match self.edge() {
                Effect::Outline => draw(&[(Layer::Silhouette, color)], offset),
                Effect::Glow => draw(&[(Layer::Edge, color), (Layer::Fill, color)], offset),
                _ => draw(&[(Layer::Fill, color)], offset),
            }
        }
        let (edge, fill) = ((Layer::Edge, self.effect_color), (Layer::Fill, self.text_color));
        match self.edge() {
            Effect::Outline if !is_field => [edge, fill].into_iter().for_each(|layer| draw(&[layer], Vec2::ZERO)),
            Effect::Glow if is_field => draw(&[edge, (Layer::Silhouette, self.text_color)], Vec2::ZERO),
            Effect::Outline | Effect::Glow => draw(&[edge, fill], Vec2::ZERO),
            _ => draw(&[fill], Vec2::ZERO),
        }
    }

    /// The shadow's colour, and its offset in the label's space. It is given in the parent's, and does not turn or
    /// scale.
    fn cast_shadow(&self, node: &Node) -> Option<(Rgba, Vec2)> {
        let (shadow, axes) = (self.shadow?, node.placement.to_parent().matrix2);
        let offset = if axes.determinant() == 0.0 { Vec2::ZERO } else { axes.inverse() * shadow.offset };
        Some((if self.effects.bold { self.text_color } else { shadow.color }, offset))
    }

    /// A command for each page that has letters.
    fn draw_pass(&self, font: &Font, kind: DrawKind, pass: Pass, at: &Place, canvas: &mut Canvas) {
        if self.layout.letters.is_empty() {
            return canvas.command(at, Op::State(StateChange::Flush(kind)));
        }
        let (tree, edge) = (canvas.tree, font.edge());
        for (page, texture) in (0u16..).zip(font.pages().iter()) {
            let converted = match self.program.map(|_| font.page_for_shaders(page.into())).transpose() {
                Ok(converted) => converted,
                Err(cause) => return canvas.fail(at, Error::new(cause)),
            };
            let quads = pass.layers.iter().flat_map(|&(layer, color)| {
                let (color, uv_offset) = (times(color, pass.tint), edge.uv_offset(layer));
                self.layout.letters.iter().filter(move |letter| letter.page == page).map(move |letter| {
                    let uv = Rect { origin: letter.uv.origin + uv_offset, ..letter.uv };
                    let quad = self.quad_of(&Letter { uv, ..*letter }, color, tree);
                    Quad { origin: quad.origin + pass.offset, ..quad }
                })
            });
            canvas.quads(at, self.paint(kind, converted.as_ref().unwrap_or(texture)), quads);
        }
    }

    /// A letter that has a sprite follows it.
    #[inline]
    fn quad_of(&self, letter: &Letter, color: Rgba, tree: &Tree) -> Quad {
        let finish =
            |color: Rgba| if self.premultiplies { times(color, [color[3], color[3], color[3], 255]) } else { color };
        let Some(sprite) = self.sprite_of(letter.index).map(|sprite| &tree[sprite]) else {
            return letter.quad(finish(color));
        };
        let color = if sprite.visible { finish(times(color, sprite.color())) } else { [0; 4] };
        Quad::upright(Rect::of_size(sprite.placement.size()), letter.uv, color)
            .transformed(&sprite.placement.to_parent())
    }
}

impl<'a> Pass<'a> {
    fn plain(node: &Node, layers: &'a [(Layer, Rgba)]) -> Self {
        Self { layers, offset: Vec2::ZERO, tint: node.displayed_color() }
    }
}

#[inline]
fn times(one: Rgba, other: Rgba) -> Rgba {
    std::array::from_fn(|channel| (u16::from(one[channel]) * u16::from(other[channel]) / 255) as u8)
}
