//! Text. One node shows it in any of four kinds of font, and the kind decides how it batches:
//!
//! | font | draw calls |
//! | --- | --- |
//! | bitmap, character map | shares them like a sprite; with a shadow, two of its own |
//! | TrueType | one of its own for each glyph page, and as many again for an outline and for a shadow |
//! | system | a sprite with a texture of its own, and another for a shadow |
//!
//! Layout waits for [`Notice::Refresh`], so read a label's size through [`World::measured`].

mod atlas;
mod draw;
mod effects;
mod font;
mod letters;
mod system;
mod wrapper;

use std::rc::Rc;

pub use atlas::{LABEL_ATLAS, LabelAtlas};
pub use effects::{Effect, Shadow};
pub use font::{LabelFont, TrueType, purge_fonts};
pub use wrapper::{LABEL_BM_FONT, LABEL_TTF, Wrapped};

use crate::batch::{Blend, Program};
use crate::error::{Error, Result};
use crate::geometry::{Rgba, Vec2, WHITE};
use crate::scene::{Class, NODE, NodeId, Notice, World};
use crate::text::{Font, Format, Layout, Overflow, check_length};

pub static LABEL: Class = Class::new("cc.Label", &NODE).reacting(react);

/// The public fields need no new layout, and can be set through [`crate::scene::Tree::edit`].
pub struct Label {
    text: String,
    format: Format,
    layout: Layout,
    /// None for a system font.
    glyphs: Option<Rc<Font>>,
    /// Whether `glyphs` has yet to be laid out with.
    font_is_new: bool,
    /// As in the engine, the first layout in a font other than a system font resets it.
    pub blend: Blend,
    /// Whether opacity also darkens the vertex colour. It is reset along with `blend`.
    pub premultiplies: bool,
    /// Not for bitmap fonts and character maps, which take only the node's colour.
    pub text_color: Rgba,
    /// Of the outline or the glow.
    pub effect_color: Rgba,
    pub shadow: Option<Shadow>,
    /// What a script has put in place of its own. A change of font or effect takes it off. A system font ignores it.
    pub program: Option<Program>,
    /// The sprites that stand for single letters, by their place in the text. Sorted.
    letters: Vec<(u16, NodeId)>,
    font: LabelFont,
    /// The font size to go back to after shrinking, if one was asked for.
    full_size: Option<f32>,
    effects: effects::Effects,
    system_text: Option<Box<system::SystemText>>,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: String::new(),
            format: Format::default(),
            layout: Layout::default(),
            glyphs: None,
            font_is_new: false,
            blend: Blend::PREMULTIPLIED,
            premultiplies: false,
            text_color: WHITE,
            effect_color: [0, 0, 0, 255],
            shadow: None,
            program: None,
            letters: Vec::new(),
            font: LabelFont::default(),
            full_size: None,
            effects: effects::Effects::default(),
            system_text: None,
        }
    }
}

impl Label {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn font(&self) -> &LabelFont {
        &self.font
    }

    /// None for a system font.
    pub fn glyphs(&self) -> Option<&Rc<Font>> {
        self.glyphs.as_ref()
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// As of the last refresh.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl World {
    /// None if the font's file is missing.
    pub fn create_label(&mut self, font: LabelFont, text: &str) -> Result<Option<NodeId>> {
        let id = self.create_blank_label()?;
        if !self.set_label_font(id, font)? {
            return Ok(None);
        }
        self.set_label_text(id, text).map(|()| Some(id))
    }

    /// A label without text, in the default system font.
    pub fn create_blank_label(&mut self) -> Result<NodeId> {
        let id = self.create(&LABEL, Label::default())?;
        self.tree[id].placement.set_anchor(Vec2::splat(0.5));
        Ok(id)
    }

    #[inline]
    pub fn set_label_text(&mut self, id: NodeId, text: &str) -> Result {
        check_length(text).map_err(Error::new)?;
        if self.tree.get::<Label>(id).text != text {
            text.clone_into(&mut self.edit_layout(id).text);
        }
        Ok(())
    }

    /// Changes alignment, spacing or the like. Dimensions, wrapping and overflow have setters, as they affect each
    /// other.
    pub fn format_label(&mut self, id: NodeId, change: impl FnOnce(&mut Format)) {
        let before = self.tree.get::<Label>(id).format;
        let mut format = before;
        change(&mut format);
        if format != before {
            self.edit_layout(id).format = format;
        }
    }

    /// Has no effect on a label with a fixed width.
    pub fn set_label_max_line_width(&mut self, id: NodeId, width: f32) {
        self.format_label(id, |format| {
            if format.dimensions.x == 0.0 {
                format.max_line_width = width;
            }
        });
    }

    pub fn set_label_dimensions(&mut self, id: NodeId, size: Vec2) -> Result {
        let Format { overflow, dimensions, .. } = self.tree.get::<Label>(id).format;
        let size = if overflow == Overflow::ResizeHeight { size.with_y(0.0) } else { size };
        if size == dimensions {
            return Ok(());
        }
        self.format_label(id, |format| (format.dimensions, format.max_line_width) = (size, size.x));
        self.unshrink(id)
    }

    pub fn set_label_wraps(&mut self, id: NodeId, wraps: bool) -> Result {
        self.format_label(id, |format| format.wraps = wraps || format.overflow == Overflow::ResizeHeight);
        self.unshrink(id)
    }

    pub fn set_label_overflow(&mut self, id: NodeId, overflow: Overflow) -> Result {
        let label = self.tree.get::<Label>(id);
        if overflow == Overflow::Shrink && matches!(label.font, LabelFont::CharMap { .. }) {
            return Ok(());
        }
        let Format { dimensions, wraps, .. } = label.format;
        self.format_label(id, |format| format.overflow = overflow);
        self.set_label_dimensions(id, dimensions)?;
        self.set_label_wraps(id, wraps)
    }

    /// A node that the label is a part of is refreshed too, since it may follow the label's size.
    #[inline]
    fn edit_layout(&mut self, id: NodeId) -> &mut Label {
        self.request_refresh(id);
        if self.tree[id].is_inner()
            && let Some(owner) = self.tree.parent(id)
        {
            self.request_refresh(owner);
        }
        self.tree.edit(id)
    }

    fn lay_out_label(&mut self, id: NodeId) -> Result {
        let mut label = self.tree.edit::<Label>(id);
        if label.format.overflow == Overflow::Shrink {
            self.shrink(id)?;
            label = self.tree.edit(id);
        }
        let Some(font) = &label.glyphs else { return self.lay_out_system_text(id) };
        font.lay_out(&label.text, &label.format, &mut label.layout).map_err(Error::new)?;
        if label.font_is_new && !label.text.is_empty() {
            label.premultiplies = font.pages().first().is_some_and(|page| page.premultiplied);
            (label.blend, label.font_is_new) = (Blend::normal(label.premultiplies), false);
        }
        let (size, has_letters) = (label.layout.size, !label.letters.is_empty());
        self.set_size(id, size)?;
        if has_letters { self.place_letters(id) } else { Ok(()) }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => return world.lay_out_label(id),
        Notice::ChildRemoved(child) => world.tree.edit::<Label>(id).letters.retain(|&(_, sprite)| sprite != child),
        Notice::Released => font::leave_font(world, id),
        _ => {}
    }
    Ok(())
}
