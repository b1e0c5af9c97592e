//! TextField: one label, which shows what was typed or else a placeholder.

use batchlab_labels::Label;

use crate::prelude::*;
use crate::text::{add_caption, caption, caption_reacts, copy_font, set_caption_text};
use crate::touch::{covers, press_widget, set_touch_enabled};
use crate::typing::{Entry, edit_entry, start_typing, stop_typing};
use crate::widget::{create_widget_of, emit};

pub static TEXT_FIELD: Class = Class::new("ccui.TextField", &WIDGET).reacting(react).with_own_update();

/// The area that takes touches, if it is not the field's own.
#[derive(Clone, Copy, Default)]
pub struct TouchArea {
    pub size: Vec2,
    pub enabled: bool,
}

struct FieldKind;

impl Kind for FieldKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_text_field(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let original = world.tree.get::<Entry>(from).clone();
        // The engine gives the copy the text for a placeholder too, and none of the colours.
        edit_entry(world, to, |copy| {
            let (color, placeholder_color) = (copy.color, copy.placeholder_color);
            *copy = original;
            (copy.placeholder, copy.color, copy.placeholder_color) = (copy.text.clone(), color, placeholder_color);
        })?;
        copy_font(world, from, to)
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        let TouchArea { size, enabled: true } = *world.tree.get(id) else { return covers(world, id, point) };
        let origin = (size_of(world, id) - size) * world.tree[id].placement.anchor();
        world.point_on(id, point).is_some_and(|point| Rect { origin, size }.contains(point))
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = press_widget(world, id, phase, touch)?;
        match phase {
            Phase::Began if taken => start_typing(world, id)?,
            Phase::Began => stop_typing(world, id)?,
            _ => {}
        }
        Ok(taken)
    }
}

/// Its font is that of its caption, and its text is in its [`Entry`].
pub fn create_text_field(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &TEXT_FIELD, &FieldKind)?;
    world.tree[id].attach(Entry::new("\u{2022}", show, |world, id, typed| emit(world, id, typed as i32)));
    world.tree[id].attach(TouchArea::default());
    add_caption(world, id)?;
    set_touch_enabled(world, id, true).map(|()| id)
}

fn show(world: &mut World, id: NodeId) -> Result {
    let (text, color) = match world.tree.get::<Entry>(id) {
        entry if entry.text.is_empty() => (entry.placeholder.clone(), entry.placeholder_color),
        entry => (entry.shown_text(), entry.color),
    };
    world.tree.edit::<Label>(caption(world, id)).text_color = color;
    set_caption_text(world, id, &text)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    caption_reacts(world, id, notice, true)
}
