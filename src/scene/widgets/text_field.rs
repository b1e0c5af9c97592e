//! TextField: one label, which shows what was typed or else a placeholder.

use super::prelude::*;
use super::text::{caption_reacts, copy_font};
use super::typing::Entry;
use crate::scene::nodes::label::Label;

pub static TEXT_FIELD: Class = Class::new("ccui.TextField", &WIDGET).reacting(react);

/// The area that takes touches, if it is not the field's own.
#[derive(Clone, Copy, Default)]
pub struct TouchArea {
    pub size: Vec2,
    pub enabled: bool,
}

struct FieldKind;

impl Kind for FieldKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_text_field()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let original = world.tree.get::<Entry>(from).clone();
        // The engine gives the copy the text for a placeholder too, and none of the colours.
        world.edit_entry(to, |copy| {
            let (color, placeholder_color) = (copy.color, copy.placeholder_color);
            *copy = original;
            (copy.placeholder, copy.color, copy.placeholder_color) = (copy.text.clone(), color, placeholder_color);
        })?;
        copy_font(world, from, to)
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        let TouchArea { size, enabled: true } = *world.tree.get(id) else { return world.covers(id, point) };
        let origin = (size_of(world, id) - size) * world.tree[id].placement.anchor();
        Rect { origin, size }.contains(world.tree.to_node_space(id, point))
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = world.press_widget(id, phase, touch)?;
        match phase {
            Phase::Began if taken => world.start_typing(id)?,
            Phase::Began => world.stop_typing(id)?,
            _ => {}
        }
        Ok(taken)
    }
}

impl World {
    /// Its font is that of its caption, and its text is in its [`Entry`].
    pub fn create_text_field(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&TEXT_FIELD, &FieldKind)?;
        self.tree.quietly(id).attach(Entry::new("\u{2022}", show, |world, id, typed| world.emit(id, typed as i32)));
        self.tree.quietly(id).attach(TouchArea::default());
        self.add_caption(id)?;
        self.set_touch_enabled(id, true).map(|()| id)
    }
}

fn show(world: &mut World, id: NodeId) -> Result {
    let (text, color) = match world.tree.get::<Entry>(id) {
        entry if entry.text.is_empty() => (entry.placeholder.clone(), entry.placeholder_color),
        entry => (entry.shown_text(), entry.color),
    };
    world.tree.edit::<Label>(world.caption(id)).text_color = color;
    world.set_caption_text(id, &text)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    caption_reacts(world, id, notice, true)
}
