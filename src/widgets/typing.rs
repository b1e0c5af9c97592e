//! The text that a TextField or an EditBox holds, and which of them has the keyboard.

use batchlab_base::geometry::{Rgba, WHITE};
use batchlab_scene::Singleton;
use batchlab_scene::events::{Handler, Listener, Priority, Topic};
use batchlab_text::MAX_TEXT_LENGTH;

use crate::prelude::*;

const BACKSPACE: char = '\u{8}';

/// In the order of a TextField's events.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typed {
    Began,
    Ended,
    Inserted,
    Deleted,
}

/// The public fields can be set through [`edit_entry`].
#[derive(Clone)]
pub struct Entry {
    pub text: String,
    pub placeholder: String,
    pub color: Rgba,
    pub placeholder_color: Rgba,
    pub max_length: usize,
    pub is_limited: bool,
    pub is_password: bool,
    /// What shows for each character of a password.
    pub mask: String,
    /// Shows the entry in the widget's labels.
    show: fn(&mut World, NodeId) -> Result,
    hear: fn(&mut World, NodeId, Typed) -> Result,
}

impl Entry {
    pub(crate) fn new(
        mask: &str,
        show: fn(&mut World, NodeId) -> Result,
        hear: fn(&mut World, NodeId, Typed) -> Result,
    ) -> Self {
        let (text, placeholder, max_length, is_limited, is_password) = Default::default();
        let (color, placeholder_color, mask) = (WHITE, [127, 127, 127, 255], mask.into());
        Self { text, placeholder, color, placeholder_color, max_length, is_limited, is_password, mask, show, hear }
    }

    pub(crate) fn shown_text(&self) -> String {
        if self.is_password { self.mask.repeat(self.text.chars().count()) } else { self.text.clone() }
    }

    /// Cuts the text to its limit.
    pub fn truncate(&mut self) {
        let limit = if self.is_limited { self.max_length.min(MAX_TEXT_LENGTH) } else { MAX_TEXT_LENGTH };
        self.text.truncate(self.text.char_indices().nth(limit).map_or(self.text.len(), |(end, _)| end));
    }
}

/// The listener of the widget that has the keyboard.
#[derive(Default)]
struct Focus(Option<Rc<Listener>>);

impl Singleton for Focus {}

pub fn edit_entry(world: &mut World, id: NodeId, edit: impl FnOnce(&mut Entry)) -> Result {
    let entry = world.tree.state::<Entry>(id);
    edit(entry);
    (entry.show)(world, id)
}

/// The widget that has the keyboard.
pub fn typist(world: &mut World) -> Option<NodeId> {
    world.singletons.get::<Focus>().0.as_ref()?.node()
}

pub fn start_typing(world: &mut World, id: NodeId) -> Result {
    match typist(world) {
        Some(typist) if typist == id => return Ok(()),
        other => other.map_or(Ok(()), |other| stop_typing(world, other))?,
    }
    let hear = Callback::new(move |world, arguments| {
        if let [Value::Text(text)] = arguments {
            text.chars().try_for_each(|character| type_into(world, id, character))?;
        }
        Ok(Default::default())
    });
    if !world.tree.is_alive(id) {
        return Ok(());
    }
    let listener = Listener::new(Topic::Text).on(Handler::Only, hear);
    world.events.add(listener.clone(), Priority::Node(id))?;
    world.singletons.get::<Focus>().0.replace(listener).into_iter().for_each(|old| world.events.remove(&old));
    (world.tree.get::<Entry>(id).hear)(world, id, Typed::Began)
}

pub fn stop_typing(world: &mut World, id: NodeId) -> Result {
    let Some(listener) = world.singletons.get::<Focus>().0.take_if(|listener| listener.node() == Some(id)) else {
        return Ok(());
    };
    world.events.remove(&listener);
    (world.tree.get::<Entry>(id).hear)(world, id, Typed::Ended)
}

fn type_into(world: &mut World, id: NodeId, character: char) -> Result {
    if typist(world) != Some(id) {
        return Ok(());
    }
    let entry = world.tree.state::<Entry>(id);
    let length = entry.text.len();
    match character {
        '\n' | '\r' => return stop_typing(world, id),
        BACKSPACE => _ = entry.text.pop(),
        _ if character.is_control() => {}
        _ => {
            entry.text.push(character);
            entry.truncate();
        }
    }
    if entry.text.len() == length {
        return Ok(());
    }
    let Entry { show, hear, .. } = *entry;
    show(world, id)?;
    hear(world, id, if character == BACKSPACE { Typed::Deleted } else { Typed::Inserted })
}
