//! Text, TextBMFont and TextAtlas: a widget around one label. Given a size, Text wraps to it and the others stretch.

use batchlab_labels::effects::{make_label_glow, outline_label};
use batchlab_labels::font::{font_named, set_label_font, set_label_font_size};
use batchlab_labels::{
    Effect, Label, LabelFont, TrueType, create_blank_label, format_label, set_label_dimensions, set_label_text,
};

use crate::component::own_size;
use crate::prelude::*;
use crate::sizing::set_natural_size;
use crate::widget::{create_widget_of, widget};

pub static TEXT: Class = Class::new("ccui.Text", &WIDGET).reacting(react);
pub static TEXT_BM_FONT: Class = Class::new("ccui.TextBMFont", &WIDGET).reacting(react);
pub static TEXT_ATLAS: Class = Class::new("ccui.TextAtlas", &WIDGET).reacting(react);

/// How much a Text may grow while pressed.
const PRESSED_GROWTH: f32 = 0.5;

/// A widget's label, and the font that was asked for.
#[derive(Clone)]
pub struct Caption {
    pub label: NodeId,
    pub font_name: String,
    pub font_size: f32,
    pub grows_when_pressed: bool,
}

struct TextKind(&'static Class);

static KINDS: [TextKind; 3] = [TextKind(&TEXT), TextKind(&TEXT_BM_FONT), TextKind(&TEXT_ATLAS)];

impl Kind for TextKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_text_widget(world, self.0)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        if self.0.is(&TEXT) {
            return copy_text(world, from, to);
        }
        let label = world.tree.get::<Label>(caption(world, from));
        let (font, text) = (label.font().clone(), label.text().to_owned());
        load_caption_font(
            world,
            to,
            if let LabelFont::Bitmap { file, .. } = &font { LabelFont::bitmap(file) } else { font },
        )?;
        set_caption_text(world, to, &text)
    }

    fn show(&self, world: &mut World, id: NodeId, _: Look) -> Result {
        if world.tree.get::<Caption>(id).grows_when_pressed {
            world.request_refresh(id);
        }
        Ok(())
    }
}

/// `class` is [`TEXT`], [`TEXT_BM_FONT`] or [`TEXT_ATLAS`].
pub fn create_text_widget(world: &mut World, class: &'static Class) -> Result<NodeId> {
    let kind = KINDS.iter().find(|kind| class.is(kind.0)).unwrap_or(&KINDS[0]);
    let id = create_widget_of(world, class, kind)?;
    add_caption(world, id).map(|()| id)
}

pub(crate) fn add_caption(world: &mut World, id: NodeId) -> Result {
    let label = create_blank_label(world).and_then(|label| add_part(world, id, label, -1))?;
    let caption = Caption { label, font_name: "Thonburi".into(), font_size: 10.0, grows_when_pressed: false };
    world.tree[id].attach(caption);
    set_natural_size(world, id, Vec2::ZERO)
}

pub fn caption(world: &World, id: NodeId) -> NodeId {
    world.tree.get::<Caption>(id).label
}

/// Changes a widget's label in a way that may change its size.
pub fn edit_caption(world: &mut World, id: NodeId, edit: impl FnOnce(&mut World, NodeId) -> Result) -> Result {
    let label = caption(world, id);
    edit(world, label)?;
    let size = own_size(world, label)?;
    set_natural_size(world, id, size)
}

pub fn set_caption_text(world: &mut World, id: NodeId, text: &str) -> Result {
    edit_caption(world, id, |world, label| set_label_text(world, label, text))
}

/// Sets the font's name, its size or both.
pub fn set_caption_font(world: &mut World, id: NodeId, name: Option<&str>, size: Option<f32>) -> Result {
    let caption = world.tree.state::<Caption>(id);
    caption.font_size = size.unwrap_or(caption.font_size);
    name.into_iter().for_each(|name| name.clone_into(&mut caption.font_name));
    let size = caption.font_size;
    edit_caption(world, id, |world, label| match name {
        Some(name) => set_font_by_name(world, label, name, size),
        None => set_label_font_size(world, label, size),
    })
}

/// For a bitmap font or a character map.
pub fn load_caption_font(world: &mut World, id: NodeId, font: LabelFont) -> Result {
    edit_caption(world, id, |world, label| set_label_font(world, label, font).map(drop))
}

pub fn set_text_area_size(world: &mut World, id: NodeId, size: Vec2) -> Result {
    let widget = world.tree.state::<Widget>(id);
    if !widget.ignores_size {
        widget.custom_size = size;
    }
    edit_caption(world, id, |world, label| set_label_dimensions(world, label, size))
}

/// The size that the text would take if the widget did not box it in.
pub fn unboxed_text_size(world: &mut World, id: NodeId) -> Result<Vec2> {
    let label = caption(world, id);
    if !widget(world, id).ignores_size {
        // The refresh that this asks for boxes it in again.
        set_label_dimensions(world, label, Vec2::ZERO)?;
    }
    own_size(world, label)
}

/// A bitmap font, a TrueType font or, if there is no such file, a system font.
pub(crate) fn set_font_by_name(world: &mut World, label: NodeId, name: &str, size: f32) -> Result {
    let font = match (font_named(world, name, size)?, world.tree.get::<Label>(label).font()) {
        (LabelFont::TrueType(_), _) if name.to_lowercase().ends_with(".fnt") => LabelFont::bitmap(name),
        (LabelFont::TrueType(new), LabelFont::TrueType(old)) => {
            LabelFont::TrueType(TrueType { file: new.file, size, ..old.clone() })
        }
        (font, _) => font,
    };
    set_label_font(world, label, font).map(drop)
}

/// Centres the label and, if the widget has a size of its own, wraps or stretches it to that.
fn fit_caption(world: &mut World, id: NodeId, wraps: bool) -> Result {
    let (label, look, ignores_size) = (caption(world, id), widget(world, id).look(), widget(world, id).ignores_size);
    let grows = look == Look::Pressed && world.tree.get::<Caption>(id).grows_when_pressed;
    if wraps && !ignores_size {
        set_label_dimensions(world, label, size_of(world, id))?;
    }
    // If a script has changed the label itself, the widget keeps its size until it next enters a scene.
    let natural = own_size(world, label)?;
    world.tree.state::<Widget>(id).natural_size = Some(natural);
    let scale = if ignores_size { Vec2::ONE } else { stretch(natural, size_of(world, id)) };
    scale_to(world, label, scale + if grows { PRESSED_GROWTH } else { 0.0 });
    center(world, id, label);
    Ok(())
}

/// The font that the widget was given, whatever a script has done to its label.
pub(crate) fn copy_font(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let Caption { font_name, font_size, .. } = world.tree.get::<Caption>(from).clone();
    set_caption_font(world, to, Some(&font_name), Some(font_size))
}

/// Spacing, wrapping, overflow and the blend function are not copied.
fn copy_text(world: &mut World, from: NodeId, to: NodeId) -> Result {
    copy_font(world, from, to)?;
    world.tree.state::<Caption>(to).grows_when_pressed = world.tree.get::<Caption>(from).grows_when_pressed;
    let (label, copy) = (world.tree.get::<Label>(caption(world, from)), caption(world, to));
    let (text, format, text_color, shadow) = (label.text().to_owned(), *label.format(), label.text_color, label.shadow);
    let (edge, edge_color, width) = (label.edge(), label.effect_color, label.outline_width());
    set_caption_text(world, to, &text)?;
    format_label(world, copy, |copy| (copy.horizontal, copy.vertical) = (format.horizontal, format.vertical));
    set_text_area_size(world, to, format.dimensions)?;
    world.set_size(to, size_of(world, from))?;
    let lettering = world.tree.edit::<Label>(copy);
    (lettering.text_color, lettering.shadow) = (text_color, shadow);
    edit_caption(world, to, |world, copy| match edge {
        Effect::Glow => make_label_glow(world, copy, edge_color),
        _ => outline_label(world, copy, edge_color, width),
    })
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    caption_reacts(world, id, notice, world.tree[id].class.is(&TEXT))
}

pub(crate) fn caption_reacts(world: &mut World, id: NodeId, notice: Notice, wraps: bool) -> Result {
    match notice {
        Notice::Entered if !widget(world, id).uses_component => edit_caption(world, id, |_, _| Ok(())),
        Notice::Refresh => fit_caption(world, id, wraps),
        _ => Ok(()),
    }
}
