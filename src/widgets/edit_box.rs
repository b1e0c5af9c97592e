//! EditBox: a sliced background and a system-font label. On a phone a native control takes over while the player
//! types; here the label goes on showing the text.

use batchlab_labels::font::set_label_font;
use batchlab_labels::{
    Label, LabelFont, create_blank_label, format_label, set_label_dimensions, set_label_overflow, set_label_text,
    set_label_wraps,
};
use batchlab_text::{Align, Overflow};

use crate::button::show_skin_for;
use crate::component::own_size;
use crate::prelude::*;
use crate::skin::{add_skin, set_skin_sliced, spread_skin};
use crate::touch::{press_widget, set_touch_enabled};
use crate::typing::{Entry, Typed, start_typing, stop_typing};
use crate::widget::{create_widget_of, set_widget_look, widget};

pub static EDIT_BOX: Class = Class::new("ccui.EditBox", &WIDGET).reacting(react);

const PADDING: f32 = 5.0;
const LABEL_Z: i32 = 9999;

/// The public fields can be set through [`edit_later`].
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
        show_skin_for(world, id, look);
        Ok(())
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = press_widget(world, id, phase, touch)?;
        match phase {
            Phase::Ended if taken => {
                set_widget_look(world, id, Look::Pressed).and_then(|()| start_typing(world, id))?
            }
            Phase::Began if !taken => stop_typing(world, id)?,
            _ => {}
        }
        Ok(taken)
    }
}

/// The layers of its skin are numbered as [`Look`] is, and its text is in its [`Entry`].
pub fn create_edit_box(world: &mut World, size: Vec2) -> Result<NodeId> {
    let id = create_widget_of(world, &EDIT_BOX, &BoxKind)?;
    let labels = [create_blank_label(world)?, create_blank_label(world)?];
    let font = (LabelFont::DEFAULT_NAME.to_owned(), (size.y * 2.0 / 3.0).trunc().max(1.0));
    let edit_box = EditBox { fonts: [font.clone(), font], alignment: Align::Start, input_mode: 0, labels };
    world.tree[id].attach(edit_box);
    let mut entry = Entry::new("\u{25CF}", show, hear);
    entry.placeholder_color = [166, 166, 166, 255];
    world.tree[id].attach(entry);
    for label in labels {
        world.tree[label].placement.set_anchor(Vec2::Y);
        world.add_child(id, label, LABEL_Z)?;
    }
    set_label_overflow(world, labels[0], Overflow::Clamp)?;
    add_skin(world, id, 3, -2)?;
    set_skin_sliced(world, id, true)?;
    set_widget_look(world, id, Look::Normal)?;
    world.set_size(id, size)?;
    set_touch_enabled(world, id, true).map(|()| id)
}

fn fit_edit_box(world: &mut World, id: NodeId) -> Result {
    spread_skin(world, id)?;
    let EditBox { fonts, alignment, input_mode, labels } = world.tree.get::<EditBox>(id).clone();
    if !labels.iter().all(|&label| world.tree.is_alive(label)) {
        return Ok(());
    }
    let (entry, wraps) = (world.tree.get::<Entry>(id), input_mode == 0);
    let is_empty = entry.text.is_empty();
    let texts =
        [(entry.shown_text(), entry.color, !is_empty), (entry.placeholder.clone(), entry.placeholder_color, is_empty)];
    for ((label, (font, size)), (text, color, shown)) in labels.into_iter().zip(fonts).zip(texts) {
        set_label_font(world, label, LabelFont::system(&font, size))?;
        set_label_text(world, label, &text)?;
        world.tree.edit::<Label>(label).text_color = color;
        let vertical = if wraps { Align::Start } else { Align::Center };
        format_label(world, label, |format| (format.horizontal, format.vertical) = (alignment, vertical));
        set_visible(world, label, shown);
    }
    let room = (size_of(world, id) - 2.0 * PADDING).max(Vec2::ZERO);
    set_label_wraps(world, labels[0], wraps)?;
    set_label_dimensions(world, labels[0], room)?;
    let tops = if wraps { [room.y - PADDING; 2] } else { [room.y, (room.y + own_size(world, labels[1])?.y) / 2.0] };
    labels.into_iter().zip(tops).for_each(|(label, top)| move_to(world, label, vec2(PADDING, top)));
    Ok(())
}

fn show(world: &mut World, id: NodeId) -> Result {
    world.request_refresh(id);
    Ok(())
}

fn hear(world: &mut World, id: NodeId, typed: Typed) -> Result {
    // It looks pressed for as long as it has the keyboard.
    set_widget_look(world, id, if typed == Typed::Ended { Look::Normal } else { Look::Pressed })?;
    let names: &[&str] = match typed {
        Typed::Began => &["began"],
        Typed::Inserted | Typed::Deleted => &["changed"],
        Typed::Ended => &["ended", "return"],
    };
    let Some(handler) = widget(world, id).on_event.clone() else { return Ok(()) };
    names.iter().try_for_each(|&name| handler.run(world, &[name.into(), Value::Node(id)]))
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Refresh { fit_edit_box(world, id) } else { Ok(()) }
}
