//! Button: a sprite for each look, then a title. The title's font is another texture, so a titled button usually
//! costs two draw calls.

use super::prelude::*;
use crate::scene::nodes::label::{Label, LabelFont};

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
        world.create_button()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let button = *world.tree.get::<Button>(from);
        *world.state(to) = Button { title: None, ..button };
        world.copy_skin(from, to)?;
        let Some(title) = button.title else { return Ok(()) };
        // The title is made anew, without effects, alignment or the label's own colour.
        let title = world.tree.get::<Label>(title);
        let (text, font, [red, green, blue, _]) = (title.text().to_owned(), title.font().clone(), title.text_color);
        world.set_title_text(to, &text)?;
        world.set_title_font(to, font.name())?;
        world.set_title_font_size(to, font.size())?;
        world.edit_title(to, |world, copy| {
            world.tree.edit::<Label>(copy).text_color = [red, green, blue, 255];
            Ok(())
        })
    }

    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        let Button { title, zoom: growth, always_zooms } = *world.tree.get(id);
        let [normal, pressed] = [0, 1].map(|layer| world.skin_layer(id, layer).sprite);
        let has_pressed = world.skin_layer(id, Look::Pressed as usize).picture.is_some();
        world.show_skin_for(id, look);
        let scale = if look == Look::Pressed { 1.0 + growth } else { 1.0 };
        let seconds = if look == Look::Pressed && has_pressed { ZOOM_SECONDS } else { 0.0 };
        if always_zooms || !has_pressed {
            [normal, pressed].into_iter().chain(title).try_for_each(|part| zoom(world, part, scale, seconds))?;
        }
        Ok(())
    }

    fn renderer(&self, world: &World, id: NodeId) -> NodeId {
        world.skin_layer(id, world.widget(id).look() as usize).sprite
    }
}

impl World {
    /// The layers of its skin are numbered as [`Look`] is.
    pub fn create_button(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&BUTTON, &ButtonKind)?;
        self.tree.quietly(id).attach(Button { title: None, zoom: 0.1, always_zooms: false });
        self.add_skin(id, 3, -2)?;
        self.show_skin_for(id, Look::Normal);
        self.set_touch_enabled(id, true).map(|()| id)
    }

    pub fn set_title_label(&mut self, id: NodeId, label: NodeId) -> Result {
        let old = self.tree.get::<Button>(id).title;
        if old == Some(label) {
            return Ok(());
        }
        self.add_loose_part(id, label, -1)?;
        // It stays the title even if a script moves it elsewhere, as one does to batch titles.
        keep(self, id, label);
        self.state::<Button>(id).title = Some(label);
        center(self, id, label);
        let Some(old) = old else { return Ok(()) };
        let_go(self, id, old);
        self.remove_loose_part(id, old, true)
    }

    /// Changes the title's label, which is made on first use. A button without a picture takes its title's size.
    pub fn edit_title(&mut self, id: NodeId, edit: impl FnOnce(&mut Self, NodeId) -> Result) -> Result {
        let title = self.tree.get::<Button>(id).title.map_or_else(|| self.create_blank_label(), Ok)?;
        self.set_title_label(id, title)?;
        edit(self, title)?;
        if self.skin_layer(id, 0).picture.is_some() {
            return Ok(());
        }
        let size = self.own_size(title)?;
        self.set_natural_size(id, size)
    }

    pub fn set_title_text(&mut self, id: NodeId, text: &str) -> Result {
        if text.is_empty() && self.tree.get::<Button>(id).title.is_none() {
            return Ok(());
        }
        self.edit_title(id, |world, title| world.set_label_text(title, text))
    }

    /// As in the engine, a size that was set for a system font does not carry over to a TrueType one.
    pub fn set_title_font(&mut self, id: NodeId, name: &str) -> Result {
        self.edit_title(id, |world, title| {
            let (old, is_file) = (world.tree.get::<Label>(title).font().clone(), world.files.find(name)?.is_some());
            let carries_over = !old.is_image() && is_file == matches!(old, LabelFont::TrueType(_));
            world.set_font_by_name(title, name, if carries_over { old.size() } else { LabelFont::DEFAULT_SIZE })
        })
    }

    /// A bitmap font keeps its size.
    pub fn set_title_font_size(&mut self, id: NodeId, size: f32) -> Result {
        self.edit_title(id, |world, title| match world.tree.get::<Label>(title).font().is_image() {
            true => Ok(()),
            false => world.set_label_font_size(title, size),
        })
    }

    /// For a skin with a layer for each look. The normal picture stands in for one that is missing.
    pub(super) fn show_skin_for(&mut self, id: NodeId, look: Look) {
        let has = |look| self.skin_layer(id, look as usize).picture.is_some();
        let (stands_in, gray) = (!has(look), look == Look::Disabled && !has(look) && has(Look::Normal));
        // The pressed layer shows even when it is blank, and then costs a draw call.
        let shown = [look == Look::Normal || stands_in, look == Look::Pressed, look == Look::Disabled && !stands_in];
        for (layer, shown) in shown.into_iter().enumerate() {
            set_visible(self, self.skin_layer(id, layer).sprite, shown);
        }
        if gray || look != Look::Disabled {
            self.set_scale9_gray(self.skin_layer(id, 0).sprite, gray);
        }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match (notice, world.tree[id].part().and_then(Button::title)) {
        // At once, since scripts move the title afterwards.
        (Notice::Resized, Some(title)) => center(world, id, title),
        (Notice::Refresh, _) => world.spread_skin(id)?,
        (Notice::Released, _) => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}
