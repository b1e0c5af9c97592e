//! Text. One node shows it in any of four kinds of font, and the kind decides how it batches:
//!
//! | font | draw calls |
//! | --- | --- |
//! | bitmap, character map | shares them like a sprite; with a shadow, two of its own |
//! | TrueType | one of its own for each glyph page, and as many again for an outline and for a shadow |
//! | system | a sprite with a texture of its own, and another for a shadow |
//!
//! Layout waits for [`Notice::Refresh`], so read a label's size through [`World::measured`].

pub mod atlas;
mod bindings;
mod draw;
pub mod effects;
pub mod font;
pub mod letters;
mod stale;
mod system;
mod wrapper;

use std::rc::Rc;

pub use atlas::{LABEL_ATLAS, LabelAtlas};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rgba, Vec2, WHITE};
use batchlab_batch::{Blend, Program};
use batchlab_scene::{Class, NODE, NodeId, Notice, World};
use batchlab_text::{Font, Format, Layout, Overflow, check_length};
pub use bindings::bind;
use compact_str::CompactString;
pub use effects::{Effect, Shadow};
pub use font::{FontCache, LabelFont, TrueType, purge_fonts};
pub use wrapper::{LABEL_BM_FONT, LABEL_TTF, Wrapped};

use crate::font::{set_label_font, shrink, unshrink};
use crate::letters::place_letters;
use crate::system::lay_out_system_text;

pub static LABEL: Class = Class::new("cc.Label", &NODE).reacting(react);

/// The public fields need no new layout, and can be set through [`batchlab_scene::Tree::edit`].
pub struct Label {
    /// A score or a name fits in place, so that reading it misses no cache line.
    text: CompactString,
    format: Format,
    layout: Layout,
    /// From its space to the world's, if the engine still draws it where it once was.
    stale: Option<Affine2>,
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
            text: CompactString::default(),
            format: Format::default(),
            layout: Layout::default(),
            stale: None,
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

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// As of the last refresh.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}

/// None if the font's file is missing.
pub fn create_label(world: &mut World, font: LabelFont, text: &str) -> Result<Option<NodeId>> {
    let id = create_blank_label(world)?;
    if !set_label_font(world, id, font)? {
        return Ok(None);
    }
    set_label_text(world, id, text).map(|()| Some(id))
}

/// A label without text, in the default system font.
pub fn create_blank_label(world: &mut World) -> Result<NodeId> {
    // It must be there by the first frame in which a label loses its text.
    world.singletons.get::<stale::Emptied>();
    let id = world.create(&LABEL, Label::default())?;
    world.tree[id].placement.set_anchor(Vec2::splat(0.5));
    Ok(id)
}

#[inline]
pub fn set_label_text(world: &mut World, id: NodeId, text: &str) -> Result {
    check_length(text).map_err(Error::new)?;
    if world.tree.get::<Label>(id).text != text {
        edit_layout(world, id).text = text.into();
    }
    Ok(())
}

/// Changes alignment, spacing or the like. Dimensions, wrapping and overflow have setters, as they affect each
/// other.
pub fn format_label(world: &mut World, id: NodeId, change: impl FnOnce(&mut Format)) {
    let before = world.tree.get::<Label>(id).format;
    let mut format = before;
    change(&mut format);
    if format != before {
        edit_layout(world, id).format = format;
    }
}

/// Has no effect on a label with a fixed width.
pub fn set_label_max_line_width(world: &mut World, id: NodeId, width: f32) {
    format_label(world, id, |format| {
        if format.dimensions.x == 0.0 {
            format.max_line_width = width;
        }
    });
}

pub fn set_label_dimensions(world: &mut World, id: NodeId, size: Vec2) -> Result {
    let Format { overflow, dimensions, .. } = world.tree.get::<Label>(id).format;
    let size = if overflow == Overflow::ResizeHeight { size.with_y(0.0) } else { size };
    if size == dimensions {
        return Ok(());
    }
    format_label(world, id, |format| (format.dimensions, format.max_line_width) = (size, size.x));
    unshrink(world, id)
}

pub fn set_label_wraps(world: &mut World, id: NodeId, wraps: bool) -> Result {
    format_label(world, id, |format| format.wraps = wraps || format.overflow == Overflow::ResizeHeight);
    unshrink(world, id)
}

pub fn set_label_overflow(world: &mut World, id: NodeId, overflow: Overflow) -> Result {
    let label = world.tree.get::<Label>(id);
    if overflow == Overflow::Shrink && matches!(label.font, LabelFont::CharMap { .. }) {
        return Ok(());
    }
    let Format { dimensions, wraps, .. } = label.format;
    format_label(world, id, |format| format.overflow = overflow);
    set_label_dimensions(world, id, dimensions)?;
    set_label_wraps(world, id, wraps)
}

/// A node that the label is a part of is refreshed too, since it may follow the label's size.
#[inline]
fn edit_layout(world: &mut World, id: NodeId) -> &mut Label {
    world.request_refresh(id);
    if world.tree[id].is_inner()
        && let Some(owner) = world.tree.parent(id)
    {
        world.request_refresh(owner);
    }
    world.tree.edit(id)
}

#[inline]
fn lay_out_label(world: &mut World, id: NodeId) -> Result {
    let mut label = world.tree.edit::<Label>(id);
    if label.format.overflow == Overflow::Shrink {
        shrink(world, id)?;
        label = world.tree.edit(id);
    }
    let Some(font) = &label.glyphs else { return lay_out_system_text(world, id) };
    font.lay_out(&label.text, &label.format, &mut label.layout).map_err(Error::new)?;
    if label.font_is_new && !label.text.is_empty() {
        label.premultiplies = font.pages().first().is_some_and(|page| page.premultiplied);
        (label.blend, label.font_is_new) = (Blend::normal(label.premultiplies), false);
    }
    let (size, has_letters) = (label.layout.size, !label.letters.is_empty());
    world.set_size(id, size)?;
    if has_letters { place_letters(world, id) } else { Ok(()) }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => return lay_out_label(world, id),
        Notice::ChildRemoved(child) => world.tree.edit::<Label>(id).letters.retain(|&(_, sprite)| sprite != child),
        Notice::Measured => stale::note_measured(world, id),
        Notice::Released => font::leave_font(world, id),
        _ => {}
    }
    Ok(())
}
