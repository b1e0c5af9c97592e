//! Text, TextBMFont and TextAtlas: a widget around one label. Given a size, Text wraps to it and the others stretch.

use super::prelude::*;
use crate::scene::nodes::label::{Effect, Label, LabelFont, TrueType};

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
        world.create_text_widget(self.0)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        if self.0.is(&TEXT) {
            return copy_text(world, from, to);
        }
        let label = world.tree.get::<Label>(world.caption(from));
        let (font, text) = (label.font().clone(), label.text().to_owned());
        world.load_caption_font(
            to,
            if let LabelFont::Bitmap { file, .. } = &font { LabelFont::bitmap(file) } else { font },
        )?;
        world.set_caption_text(to, &text)
    }

    fn show(&self, world: &mut World, id: NodeId, _: Look) -> Result {
        if world.tree.get::<Caption>(id).grows_when_pressed {
            world.request_refresh(id);
        }
        Ok(())
    }
}

impl World {
    /// `class` is [`TEXT`], [`TEXT_BM_FONT`] or [`TEXT_ATLAS`].
    pub fn create_text_widget(&mut self, class: &'static Class) -> Result<NodeId> {
        let kind = KINDS.iter().find(|kind| class.is(kind.0)).unwrap_or(&KINDS[0]);
        let id = self.create_widget_of(class, kind)?;
        self.add_caption(id).map(|()| id)
    }

    pub(super) fn add_caption(&mut self, id: NodeId) -> Result {
        let label = self.create_blank_label().and_then(|label| self.add_part(id, label, -1))?;
        let caption = Caption { label, font_name: "Thonburi".into(), font_size: 10.0, grows_when_pressed: false };
        self.tree.quietly(id).attach(caption);
        self.set_natural_size(id, Vec2::ZERO)
    }

    pub fn caption(&self, id: NodeId) -> NodeId {
        self.tree.get::<Caption>(id).label
    }

    /// Changes a widget's label in a way that may change its size.
    pub fn edit_caption(&mut self, id: NodeId, edit: impl FnOnce(&mut Self, NodeId) -> Result) -> Result {
        let label = self.caption(id);
        edit(self, label)?;
        let size = self.own_size(label)?;
        self.set_natural_size(id, size)
    }

    pub fn set_caption_text(&mut self, id: NodeId, text: &str) -> Result {
        self.edit_caption(id, |world, label| world.set_label_text(label, text))
    }

    /// Sets the font's name, its size or both.
    pub fn set_caption_font(&mut self, id: NodeId, name: Option<&str>, size: Option<f32>) -> Result {
        let caption = self.state::<Caption>(id);
        caption.font_size = size.unwrap_or(caption.font_size);
        name.into_iter().for_each(|name| name.clone_into(&mut caption.font_name));
        let size = caption.font_size;
        self.edit_caption(id, |world, label| match name {
            Some(name) => world.set_font_by_name(label, name, size),
            None => world.set_label_font_size(label, size),
        })
    }

    /// For a bitmap font or a character map.
    pub fn load_caption_font(&mut self, id: NodeId, font: LabelFont) -> Result {
        self.edit_caption(id, |world, label| world.set_label_font(label, font).map(drop))
    }

    pub fn set_text_area_size(&mut self, id: NodeId, size: Vec2) -> Result {
        let widget = self.state::<Widget>(id);
        if !widget.ignores_size {
            widget.custom_size = size;
        }
        self.edit_caption(id, |world, label| world.set_label_dimensions(label, size))
    }

    /// The size that the text would take if the widget did not box it in.
    pub fn unboxed_text_size(&mut self, id: NodeId) -> Result<Vec2> {
        let label = self.caption(id);
        if !self.widget(id).ignores_size {
            // The refresh that this asks for boxes it in again.
            self.set_label_dimensions(label, Vec2::ZERO)?;
        }
        self.own_size(label)
    }

    /// A bitmap font, a TrueType font or, if there is no such file, a system font.
    pub(super) fn set_font_by_name(&mut self, label: NodeId, name: &str, size: f32) -> Result {
        let font = match (self.font_named(name, size)?, self.tree.get::<Label>(label).font()) {
            (LabelFont::TrueType(_), _) if name.to_lowercase().ends_with(".fnt") => LabelFont::bitmap(name),
            (LabelFont::TrueType(new), LabelFont::TrueType(old)) => {
                LabelFont::TrueType(TrueType { file: new.file, size, ..old.clone() })
            }
            (font, _) => font,
        };
        self.set_label_font(label, font).map(drop)
    }

    /// Centres the label and, if the widget has a size of its own, wraps or stretches it to that.
    fn fit_caption(&mut self, id: NodeId, wraps: bool) -> Result {
        let (label, widget) = (self.caption(id), self.widget(id));
        let grows = widget.look() == Look::Pressed && self.tree.get::<Caption>(id).grows_when_pressed;
        if wraps && !widget.ignores_size {
            self.set_label_dimensions(label, size_of(self, id))?;
        }
        // If a script has changed the label itself, the widget keeps its size until it next enters a scene.
        let natural = self.own_size(label)?;
        self.state::<Widget>(id).natural_size = Some(natural);
        let scale = if self.widget(id).ignores_size { Vec2::ONE } else { stretch(natural, size_of(self, id)) };
        scale_to(self, label, scale + if grows { PRESSED_GROWTH } else { 0.0 });
        center(self, id, label);
        Ok(())
    }
}

/// The font that the widget was given, whatever a script has done to its label.
pub(super) fn copy_font(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let Caption { font_name, font_size, .. } = world.tree.get::<Caption>(from).clone();
    world.set_caption_font(to, Some(&font_name), Some(font_size))
}

/// Spacing, wrapping, overflow and the blend function stay behind.
fn copy_text(world: &mut World, from: NodeId, to: NodeId) -> Result {
    copy_font(world, from, to)?;
    world.state::<Caption>(to).grows_when_pressed = world.tree.get::<Caption>(from).grows_when_pressed;
    let (label, copy) = (world.tree.get::<Label>(world.caption(from)), world.caption(to));
    let (text, format, text_color, shadow) = (label.text().to_owned(), *label.format(), label.text_color, label.shadow);
    let (edge, edge_color, width) = (label.edge(), label.effect_color, label.outline_width());
    world.set_caption_text(to, &text)?;
    world.format_label(copy, |copy| (copy.horizontal, copy.vertical) = (format.horizontal, format.vertical));
    world.set_text_area_size(to, format.dimensions)?;
    world.set_size(to, size_of(world, from))?;
    let lettering = world.tree.edit::<Label>(copy);
    (lettering.text_color, lettering.shadow) = (text_color, shadow);
    world.edit_caption(to, |world, copy| match edge {
        Effect::Glow => world.make_label_glow(copy, edge_color),
        _ => world.outline_label(copy, edge_color, width),
    })
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    caption_reacts(world, id, notice, world.tree[id].class.is(&TEXT))
}

pub(super) fn caption_reacts(world: &mut World, id: NodeId, notice: Notice, wraps: bool) -> Result {
    match notice {
        Notice::Entered if !world.widget(id).uses_component => world.edit_caption(id, |_, _| Ok(())),
        Notice::Refresh => world.fit_caption(id, wraps),
        _ => Ok(()),
    }
}
