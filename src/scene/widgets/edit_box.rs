//! EditBox: a sliced background and a system-font label. On a phone a native control takes over while the player
//! types; here the label goes on showing the text.

use super::prelude::*;
use super::typing::{Entry, Typed};
use crate::scene::nodes::label::{Label, LabelFont};
use crate::text::{Align, Overflow};

pub static EDIT_BOX: Class = Class::new("ccui.EditBox", &WIDGET).reacting(react);

const PADDING: f32 = 5.0;
const LABEL_Z: i32 = 9999;

/// The public fields can be set through [`World::edit_later`].
#[derive(Clone)]
pub struct EditBox {
    /// The name and size of the text's font, and of the placeholder's.
    pub fonts: [(String, f32); 2],
    pub alignment: Align,
    /// A value of `cc.EDITBOX_INPUT_MODE_`. In mode 0, the text wraps.
    pub input_mode: i32,
    /// They are ordinary children, so a script may have removed them.
    labels: [NodeId; 2],
}

struct BoxKind;

impl Kind for BoxKind {
    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        world.show_skin_for(id, look);
        Ok(())
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = world.press_widget(id, phase, touch)?;
        match phase {
            Phase::Ended if taken => world.set_widget_look(id, Look::Pressed).and_then(|()| world.start_typing(id))?,
            Phase::Began if !taken => world.stop_typing(id)?,
            _ => {}
        }
        Ok(taken)
    }
}

impl World {
    /// The layers of its skin are numbered as [`Look`] is, and its text is in its [`Entry`].
    pub fn create_edit_box(&mut self, size: Vec2) -> Result<NodeId> {
        let id = self.create_widget_of(&EDIT_BOX, &BoxKind)?;
        let labels = [self.create_blank_label()?, self.create_blank_label()?];
        let font = (LabelFont::DEFAULT_NAME.to_owned(), (size.y * 2.0 / 3.0).trunc().max(1.0));
        let edit_box = EditBox { fonts: [font.clone(), font], alignment: Align::Start, input_mode: 0, labels };
        self.tree.quietly(id).attach(edit_box);
        let mut entry = Entry::new("\u{25CF}", show, hear);
        entry.placeholder_color = [166, 166, 166, 255];
        self.tree.quietly(id).attach(entry);
        for label in labels {
            self.tree[label].placement.set_anchor(Vec2::Y);
            self.add_child(id, label, LABEL_Z)?;
        }
        self.set_label_overflow(labels[0], Overflow::Clamp)?;
        self.add_skin(id, 3, -2)?;
        self.set_skin_sliced(id, true)?;
        self.set_widget_look(id, Look::Normal)?;
        self.set_size(id, size)?;
        self.set_touch_enabled(id, true).map(|()| id)
    }

    fn fit_edit_box(&mut self, id: NodeId) -> Result {
        self.spread_skin(id)?;
        let EditBox { fonts, alignment, input_mode, labels } = self.tree.get::<EditBox>(id).clone();
        if !labels.iter().all(|&label| self.tree.is_alive(label)) {
            return Ok(());
        }
        let (entry, wraps) = (self.tree.get::<Entry>(id), input_mode == 0);
        let is_empty = entry.text.is_empty();
        let texts = [
            (entry.shown_text(), entry.color, !is_empty),
            (entry.placeholder.clone(), entry.placeholder_color, is_empty),
        ];
        for ((label, (font, size)), (text, color, shown)) in labels.into_iter().zip(fonts).zip(texts) {
            self.set_label_font(label, LabelFont::system(&font, size))?;
            self.set_label_text(label, &text)?;
            self.tree.edit::<Label>(label).text_color = color;
            let vertical = if wraps { Align::Start } else { Align::Center };
            self.format_label(label, |format| (format.horizontal, format.vertical) = (alignment, vertical));
            set_visible(self, label, shown);
        }
        let room = (size_of(self, id) - 2.0 * PADDING).max(Vec2::ZERO);
        self.set_label_wraps(labels[0], wraps)?;
        self.set_label_dimensions(labels[0], room)?;
        let tops = if wraps { [room.y - PADDING; 2] } else { [room.y, (room.y + self.own_size(labels[1])?.y) / 2.0] };
        labels.into_iter().zip(tops).for_each(|(label, top)| move_to(self, label, vec2(PADDING, top)));
        Ok(())
    }
}

fn show(world: &mut World, id: NodeId) -> Result {
    world.request_refresh(id);
    Ok(())
}

fn hear(world: &mut World, id: NodeId, typed: Typed) -> Result {
    // It looks pressed for as long as it has the keyboard.
    world.set_widget_look(id, if typed == Typed::Ended { Look::Normal } else { Look::Pressed })?;
    let names: &[&str] = match typed {
        Typed::Began => &["began"],
        Typed::Inserted | Typed::Deleted => &["changed"],
        Typed::Ended => &["ended", "return"],
    };
    let Some(handler) = world.widget(id).on_event.clone() else { return Ok(()) };
    names.iter().try_for_each(|&name| handler.run(world, &[name.into(), Value::Node(id)]))
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Refresh { world.fit_edit_box(id) } else { Ok(()) }
}
