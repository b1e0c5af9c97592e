//! cc.ControlButton, the button from before ccui: a title over a sliced background, with one of each for every state.

use super::prelude::*;
use super::scale9::SCALE9_SPRITE;
use crate::scene::nodes::label::{Label, Wrapped};
use crate::scene::nodes::layer::LAYER;

pub static CONTROL_BUTTON: Class = Class::new("cc.ControlButton", &LAYER);

const ZOOM_SECONDS: f32 = 0.05;

/// Its number is that of its bit in `cc.CONTROL_STATE_*`.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Normal,
    Highlighted,
    Disabled,
    Selected,
}

/// Its number is that of its bit in `cc.CONTROL_EVENTTYPE_*`.
#[derive(Clone, Copy)]
enum Event {
    Down,
    DragInside,
    DragOutside,
    DragEnter,
    DragExit,
    UpInside,
    UpOutside,
    Cancel,
}

/// What a state shows. What it lacks comes from the normal state.
#[derive(Clone, Default)]
pub struct Face {
    pub title: Option<String>,
    pub color: Option<[u8; 3]>,
    pub label: Option<NodeId>,
    pub background: Option<NodeId>,
}

pub struct ControlButton {
    pub faces: [Face; 4],
    pub state: State,
    pub enabled: bool,
    pub selected: bool,
    /// The size of the backgrounds, unless they follow the title.
    pub preferred_size: Vec2,
    pub follows_title: bool,
    pub margins: Vec2,
    pub label_anchor: Vec2,
    pub zooms: bool,
    pub zoom: f32,
    /// By the bit of their event.
    pub listeners: [Option<Callback>; 9],
}

impl ControlButton {
    pub fn shown<T>(&self, state: State, part: impl Fn(&Face) -> Option<T>) -> Option<T> {
        part(&self.faces[state as usize]).or_else(|| part(&self.faces[0]))
    }
}

impl World {
    pub fn create_control_button(&mut self, label: NodeId, background: NodeId, follows_title: bool) -> Result<NodeId> {
        let id = self.create_layer(&CONTROL_BUTTON)?;
        self.tree[id].placement.set_ignores_anchor(false);
        self.set_cascades_color(id, true)?;
        self.set_cascades_opacity(id, true)?;
        let ([red, green, blue, _], mut faces) = (self.tree[label].color(), <[Face; 4]>::default());
        faces[0].title = self.tree[text_of(self, label)].part().map(|label: &Label| label.text().to_owned());
        faces[0].color = Some([red, green, blue]);
        self.tree.quietly(id).attach(ControlButton {
            faces,
            state: State::Normal,
            enabled: true,
            selected: false,
            preferred_size: Vec2::ZERO,
            follows_title,
            margins: vec2(8.0, 2.0),
            label_anchor: MIDDLE,
            zooms: true,
            zoom: 1.1,
            listeners: Default::default(),
        });
        self.set_control_label(id, State::Normal, label)?;
        self.set_control_background(id, State::Normal, background)?;
        self.listen_to_touches(id, touch).map(|_| id)
    }

    pub fn set_control_label(&mut self, id: NodeId, state: State, label: NodeId) -> Result {
        let old = self.state::<ControlButton>(id).faces[state as usize].label.replace(label);
        self.swap_control_part(id, old, label, 1)
    }

    pub fn set_control_background(&mut self, id: NodeId, state: State, background: NodeId) -> Result {
        if !self.tree[background].class.is(&SCALE9_SPRITE) {
            return Err(Error::engine_asserts("a ControlButton's background must be a Scale9Sprite"));
        }
        let old = self.state::<ControlButton>(id).faces[state as usize].background.replace(background);
        self.swap_control_part(id, old, background, 0)
    }

    /// Makes a change, and then shows the current state's title and background and takes their size.
    pub fn edit_control(&mut self, id: NodeId, change: impl FnOnce(&mut ControlButton)) -> Result {
        change(self.state(id));
        let button = self.tree.get::<ControlButton>(id);
        let &ControlButton { state, preferred_size, follows_title, margins, label_anchor, .. } = button;
        let (title, color) = (button.shown(state, |face| face.title.clone()), button.shown(state, |face| face.color));
        let alive = |part: Option<NodeId>| part.filter(|&part| self.tree.is_alive(part));
        let shown = [button.shown(state, |face| alive(face.label)), button.shown(state, |face| alive(face.background))];
        let parts: Vec<_> =
            button.faces.iter().flat_map(|face| [face.label, face.background]).filter_map(alive).collect();
        parts.into_iter().for_each(|part| set_visible(self, part, shown.contains(&Some(part))));
        let [Some(label), Some(background)] = shown else { return Ok(()) };

        let text = text_of(self, label);
        if let Some(title) = title.filter(|title| !title.is_empty() && self.tree[text].part::<Label>().is_some()) {
            self.set_label_text(text, &title)?;
        }
        self.set_color(label, color.unwrap_or([255; 3]))?;
        self.tree[label].placement.set_anchor(label_anchor);
        let title_size = self.measured(label)?.bounding_box().size;
        let wanted = if preferred_size == Vec2::ZERO { size_of(self, background) } else { preferred_size };
        let fixed = Vec2::select(wanted.cmpgt(Vec2::ZERO), wanted, title_size);
        self.set_size(background, if follows_title { title_size + 2.0 * margins } else { fixed })?;

        [label, background].into_iter().for_each(|part| center(self, id, part));
        let corners = [label, background].into_iter().flat_map(|part| self.tree[part].bounding_box().corners());
        self.set_size(id, Rect::around(corners).size)?;
        [label, background].into_iter().for_each(|part| center(self, id, part));
        Ok(())
    }

    pub fn highlight_control(&mut self, id: NodeId, highlighted: bool) -> Result {
        self.edit_control(id, |button| button.state = if highlighted { State::Highlighted } else { State::Normal })?;
        let &ControlButton { enabled, selected, zooms, zoom: scale, .. } = self.tree.get(id);
        stop_zoom(self, id);
        let scale = if highlighted && enabled && !selected { scale } else { 1.0 };
        if zooms { zoom(self, id, scale, ZOOM_SECONDS) } else { Ok(()) }
    }

    fn swap_control_part(&mut self, id: NodeId, old: Option<NodeId>, new: NodeId, z: i32) -> Result {
        old.filter(|&old| self.tree.is_alive(old)).map_or(Ok(()), |old| self.remove_child(id, old, true))?;
        self.tree[new].placement.set_anchor(MIDDLE);
        self.add_child(id, new, z)?;
        self.edit_control(id, |_| ())
    }
}

/// The deprecated labels keep their text in an inner one.
fn text_of(world: &World, label: NodeId) -> NodeId {
    world.tree[label].part().map_or(label, |&Wrapped(inner)| inner)
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let &ControlButton { enabled, selected, state, .. } = world.tree.get(id);
    let (inside, lit) = (world.covers(id, touch.location.get()), state == State::Highlighted);
    let event = match phase {
        Phase::Began if !(inside && enabled && world.is_shown(id)) => return Ok(false),
        Phase::Moved if !enabled || selected => return Ok(true),
        Phase::Began => Event::Down,
        Phase::Moved if inside => {
            if lit {
                Event::DragInside
            } else {
                Event::DragEnter
            }
        }
        Phase::Moved => {
            if lit {
                Event::DragExit
            } else {
                Event::DragOutside
            }
        }
        Phase::Ended => {
            if inside {
                Event::UpInside
            } else {
                Event::UpOutside
            }
        }
        Phase::Cancelled => Event::Cancel,
    };
    let lights = inside && matches!(phase, Phase::Began | Phase::Moved);
    if lights != lit {
        world.highlight_control(id, lights)?;
    }
    let listener = world.tree.get::<ControlButton>(id).listeners[event as usize].clone();
    tell(world, listener, id, 1 << event as i32).map(|()| true)
}
