//! A label in a system font is a sprite with a texture of its own, which is painted when it is first drawn.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Label, LabelFont};
use crate::assets::Texture;
use crate::batch::{DrawKind, Quad};
use crate::error::{Error, Result};
use crate::geometry::{Affine2, Rect, Vec2};
use crate::scene::{Canvas, NodeId, Paint, Place, World};
use crate::text::{Fonts, Ink, Overflow, SystemFont};

/// A texture, with the colours that it was painted in.
type Painted = RefCell<Option<(Ink, Arc<Texture>)>>;

pub(super) struct SystemText {
    font: Rc<SystemFont>,
    text: Painted,
    shadow: Painted,
}

impl World {
    pub(super) fn lay_out_system_text(&mut self, id: NodeId) -> Result {
        let (label, scale) = (self.tree.edit::<Label>(id), self.view.content_scale);
        let LabelFont::System { name, size } = &label.font else { return Ok(()) };
        let is_file = [".ttf", ".otf"].iter().any(|extension| name.to_lowercase().ends_with(extension));
        let (path, fonts) = (if is_file { self.files.find(name)? } else { None }, self.cache.of::<Fonts>());
        if is_file && path.is_none() {
            self.log.note_missing(self.files.missing(name));
        }
        let face = path.map(|path| fonts.face(&mut self.files, &path)).transpose()?;
        let stroke = label.outline_width() * scale;
        let mut font_at = |size: f32| fonts.system(face.as_ref(), size * scale, stroke).map_err(Error::new);

        label.format.content_scale = scale;
        let (mut size, mut font) = (*size, font_at(*size)?);
        while label.format.overflow == Overflow::Shrink
            && let Some(smaller) = font.size_that_fits(&label.text, &label.format, size).map_err(Error::new)?
        {
            (size, font) = (smaller, font_at(smaller)?);
        }
        font.lay_out(&label.text, &label.format, &mut label.layout).map_err(Error::new)?;
        label.system_text = Some(Box::new(SystemText { font, text: Painted::default(), shadow: Painted::default() }));
        let size = label.layout.size;
        self.set_size(id, size)
    }
}

impl Label {
    pub(super) fn draw_system_text(&self, at: &Place, canvas: &mut Canvas) {
        let Some(system) = &self.system_text else { return };
        // The engine skips an empty label only if it has no children. Otherwise it draws a sprite of no size.
        if self.text.is_empty() && canvas.tree.child_count(canvas.tree.id_of(at.owner)) == 0 {
            return;
        }
        let ink = Ink { fill: self.text_color, stroke: self.effect_color };
        if let Some(shadow) = self.shadow {
            let at = Place { transform: at.transform * Affine2::from_translation(shadow.offset), ..*at };
            // A shadow that looks like the text shares its texture, and so its draw call.
            match shadow.color == ink.fill && self.outline_width() == 0.0 {
                true => self.draw_sprite(system, &system.text, ink, &at, canvas),
                false => self.draw_sprite(
                    system,
                    &system.shadow,
                    Ink { fill: shadow.color, stroke: shadow.color },
                    &at,
                    canvas,
                ),
            }
        }
        self.draw_sprite(system, &system.text, ink, at, canvas);
    }

    fn draw_sprite(&self, system: &SystemText, painted: &Painted, ink: Ink, at: &Place, canvas: &mut Canvas) {
        if !canvas.is_on_screen(at) {
            return;
        }
        let mut painted = painted.borrow_mut();
        let texture = match &mut *painted {
            Some((old_ink, texture)) if *old_ink == ink => texture,
            stale => match system.font.texture(&self.text, &self.layout, self.format.content_scale, ink) {
                Ok(texture) => &mut stale.insert((ink, texture)).1,
                Err(cause) => return canvas.fail(at, Error::new(cause)),
            },
        };
        let quad = Quad::upright(Rect::of_size(self.layout.size), Rect::of_size(Vec2::ONE), at.node.tint(true));
        canvas.quads(at, Paint::textured(DrawKind::Sprite, texture, self.blend), [quad]);
    }
}
