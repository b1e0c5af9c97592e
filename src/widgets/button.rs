//! Button: a sprite for each look, then a title. The title's font is another texture, so a titled button usually
//! costs two draw calls.

use batchlab_labels::font::set_label_font_size;
use batchlab_labels::{Label, LabelFont, create_blank_label, set_label_text};

use crate::component::own_size;
use crate::prelude::*;
use crate::scale9::set_scale9_gray;
use crate::sizing::set_natural_size;
use crate::skin::{add_skin, copy_skin, skin_layer, spread_skin};
use crate::text::set_font_by_name;
use crate::touch::set_touch_enabled;
use crate::widget::{create_widget_of, widget};

pub static BUTTON: Class = Class::new("ccui.Button", &WIDGET).reacting(react);

const ZOOM_SECONDS: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Button {
    title: Option<NodeId>,
    /// How much it grows while pressed.
    pub zoom: f32,
    /// Whether it grows even though it has a picture for being pressed.
    pub always_zooms: bool,
}

impl Button {
    pub fn title(&self) -> Option<NodeId> {
        self.title
    }
}

struct ButtonKind;

impl Kind for ButtonKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_button(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let button = *world.tree.get::<Button>(from);
        *world.tree.state(to) = Button { title: None, ..button };
        copy_skin(world, from, to)?;
        let Some(title) = button.title else { return Ok(()) };
        // The title is made anew, without effects, alignment or the label's own colour.
        let title = world.tree.get::<Label>(title);
        let (text, font, [red, green, blue, _]) = (title.text().to_owned(), title.font().clone(), title.text_color);
        set_title_text(world, to, &text)?;
        set_title_font(world, to, font.name())?;
        set_title_font_size(world, to, font.size())?;
        edit_title(world, to, |world, copy| {
            world.tree.edit::<Label>(copy).text_color = [red, green, blue, 255];
            Ok(())
        })
    }

    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        let Button { title, zoom: growth, always_zooms } = *world.tree.get(id);
        let [normal, pressed] = [0, 1].map(|layer| skin_layer(world, id, layer).sprite);
        let has_pressed = skin_layer(world, id, Look::Pressed as usize).picture.is_some();
        show_skin_for(world, id, look);
        let scale = if look == Look::Pressed { 1.0 + growth } else { 1.0 };
        let seconds = if look == Look::Pressed && has_pressed { ZOOM_SECONDS } else { 0.0 };
        if always_zooms || !has_pressed {
            [normal, pressed].into_iter().chain(title).try_for_each(|part| zoom(world, part, scale, seconds))?;
        }
        Ok(())
    }

    fn renderer(&self, world: &World, id: NodeId) -> NodeId {
        skin_layer(world, id, widget(world, id).look() as usize).sprite
    }
}

/// The layers of its skin are numbered as [`Look`] is.
pub fn create_button(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &BUTTON, &ButtonKind)?;
    world.tree[id].attach(Button { title: None, zoom: 0.1, always_zooms: false });
    add_skin(world, id, 3, -2)?;
    show_skin_for(world, id, Look::Normal);
    set_touch_enabled(world, id, true).map(|()| id)
}

pub fn set_title_label(world: &mut World, id: NodeId, label: NodeId) -> Result {
    let old = world.tree.get::<Button>(id).title;
    if old == Some(label) {
        return Ok(());
    }
    add_loose_part(world, id, label, -1)?;
    // It stays the title even if a script moves it elsewhere, as one does to batch titles.
    keep(world, id, label);
    world.tree.state::<Button>(id).title = Some(label);
    center(world, id, label);
    let Some(old) = old else { return Ok(()) };
    let_go(world, id, old);
    remove_loose_part(world, id, old, true)
}

/// Changes the title's label, which is made on first use. A button without a picture takes its title's size.
pub fn edit_title(world: &mut World, id: NodeId, edit: impl FnOnce(&mut World, NodeId) -> Result) -> Result {
    let title = world.tree.get::<Button>(id).title.map_or_else(|| create_blank_label(world), Ok)?;
    set_title_label(world, id, title)?;
    edit(world, title)?;
    if skin_layer(world, id, 0).picture.is_some() {
        return Ok(());
    }
    let size = own_size(world, title)?;
    set_natural_size(world, id, size)
}

pub fn set_title_text(world: &mut World, id: NodeId, text: &str) -> Result {
    if text.is_empty() && world.tree.get::<Button>(id).title.is_none() {
        return Ok(());
    }
    edit_title(world, id, |world, title| set_label_text(world, title, text))
}

/// As in the engine, a size that was set for a system font does not carry over to a TrueType one.
pub fn set_title_font(world: &mut World, id: NodeId, name: &str) -> Result {
    edit_title(world, id, |world, title| {
        let (old, is_file) = (world.tree.get::<Label>(title).font().clone(), world.files.find(name)?.is_some());
        let carries_over = !old.is_image() && is_file == matches!(old, LabelFont::TrueType(_));
        set_font_by_name(world, title, name, if carries_over { old.size() } else { LabelFont::DEFAULT_SIZE })
    })
}

/// A bitmap font keeps its size.
pub fn set_title_font_size(world: &mut World, id: NodeId, size: f32) -> Result {
    edit_title(world, id, |world, title| match world.tree.get::<Label>(title).font().is_image() {
        true => Ok(()),
        false => set_label_font_size(world, title, size),
    })
}

/// For a skin with a layer for each look. The normal picture stands in for one that is missing.
pub(crate) fn show_skin_for(world: &mut World, id: NodeId, look: Look) {
    let has = |look| skin_layer(world, id, look as usize).picture.is_some();
    let (stands_in, gray) = (!has(look), look == Look::Disabled && !has(look) && has(Look::Normal));
    // The pressed layer shows even when it is blank, and then costs a draw call.
    let shown = [look == Look::Normal || stands_in, look == Look::Pressed, look == Look::Disabled && !stands_in];
    for (layer, shown) in shown.into_iter().enumerate() {
        set_visible(world, skin_layer(world, id, layer).sprite, shown);
    }
    if gray || look != Look::Disabled {
        set_scale9_gray(world, skin_layer(world, id, 0).sprite, gray);
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match (notice, world.tree[id].part().and_then(Button::title)) {
        // At once, since scripts move the title afterwards.
        (Notice::Resized, Some(title)) => center(world, id, title),
        (Notice::Refresh, _) => spread_skin(world, id)?,
        (Notice::Released, _) => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}
