//! A label in a system font is a sprite with a texture of its own, which is painted when it is first drawn.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, Vec2, WHITE};
use batchlab_batch::{DrawKind, Quad};
use batchlab_scene::{Canvas, NodeId, Paint, Place, World};
use batchlab_text::{Format, Ink, Layout, Overflow, SystemFont};

use crate::{FontCache, Label, LabelFont};

/// A texture, with the colours that it was painted in.
type Painted = RefCell<Option<(Ink, Arc<Texture>)>>;

pub(crate) struct SystemText {
    font: Rc<SystemFont>,
    text: Painted,
    shadow: Painted,
}

pub(crate) fn lay_out_system_text(world: &mut World, id: NodeId) -> Result {
    let (label, scale) = (world.tree.edit::<Label>(id), world.view.content_scale);
    let LabelFont::System { name, size } = &label.font else { return Ok(()) };
    let is_file = [".ttf", ".otf"].iter().any(|extension| name.to_lowercase().ends_with(extension));
    let (path, fonts) =
        (if is_file { world.files.find(name)? } else { None }, &mut world.singletons.get::<FontCache>().0);
    if is_file && path.is_none() {
        world.log.note_missing(world.files.missing(name));
    }
    let face = path.map(|path| fonts.face(&mut world.files, &path)).transpose()?;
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
    world.set_size(id, size)
}

/// White text in the system font.
pub fn text_texture(world: &mut World, text: &str, size: f32, format: Format) -> Result<Arc<Texture>> {
    let (scale, mut layout) = (world.view.content_scale, Layout::default());
    let font = world.singletons.get::<FontCache>().0.system(None, size * scale, 0.0).map_err(Error::new)?;
    font.lay_out(text, &Format { content_scale: scale, ..format }, &mut layout).map_err(Error::new)?;
    font.texture(text, &layout, scale, Ink { fill: WHITE, stroke: WHITE }).map_err(Error::new)
}

impl Label {
    pub(crate) fn draw_system_text(&self, at: &Place, canvas: &mut Canvas) {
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
