//! cc.ControlButton, the button from before ccui: a title over a sliced background, with one of each for every state.

use batchlab_labels::{Label, Wrapped, set_label_text};

pub use crate::control::State;
use crate::control::{CONTROL, Control, ControlKind, Event, control, create_control, send, set_control_highlighted};
use crate::prelude::*;
use crate::scale9::SCALE9_SPRITE;
use crate::touch::{covers, is_shown};

pub static CONTROL_BUTTON: Class = Class::new("cc.ControlButton", &CONTROL);

const ZOOM_SECONDS: f32 = 0.05;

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
    /// Whether a touch that began on it goes on.
    pub is_pushed: bool,
    /// The size of the backgrounds, unless they follow the title.
    pub preferred_size: Vec2,
    pub follows_title: bool,
    pub margins: Vec2,
    pub label_anchor: Vec2,
    pub zooms: bool,
    pub zoom: f32,
}

impl ControlButton {
    pub fn shown<T>(&self, state: State, part: impl Fn(&Face) -> Option<T>) -> Option<T> {
        part(&self.faces[state as usize]).or_else(|| part(&self.faces[0]))
    }
}

pub fn create_control_button(
    world: &mut World,
    label: NodeId,
    background: NodeId,
    follows_title: bool,
) -> Result<NodeId> {
    let id = create_control(world, &CONTROL_BUTTON, &ButtonKind, &[])?;
    world.tree[id].placement.set_ignores_anchor(false);
    world.set_cascades_color(id, true)?;
    world.set_cascades_opacity(id, true)?;
    let ([red, green, blue, _], mut faces) = (world.tree[label].color(), <[Face; 4]>::default());
    faces[0].title = world.tree[text_of(world, label)].part().map(|label: &Label| label.text().to_owned());
    faces[0].color = Some([red, green, blue]);
    world.tree[id].attach(ControlButton {
        faces,
        is_pushed: false,
        preferred_size: Vec2::ZERO,
        follows_title,
        margins: vec2(8.0, 2.0),
        label_anchor: MIDDLE,
        zooms: true,
        zoom: 1.1,
    });
    set_control_label(world, id, State::Normal, label)?;
    set_control_background(world, id, State::Normal, background).map(|()| id)
}

pub fn set_control_label(world: &mut World, id: NodeId, state: State, label: NodeId) -> Result {
    let old = world.tree.state::<ControlButton>(id).faces[state as usize].label.replace(label);
    swap_control_part(world, id, old, label, 1)
}

pub fn set_control_background(world: &mut World, id: NodeId, state: State, background: NodeId) -> Result {
    if !world.tree[background].class.is(&SCALE9_SPRITE) {
        return Err(Error::engine_asserts("a ControlButton's background must be a Scale9Sprite"));
    }
    let old = world.tree.state::<ControlButton>(id).faces[state as usize].background.replace(background);
    swap_control_part(world, id, old, background, 0)
}

/// Makes a change, and then shows the current state's title and background and takes their size.
pub fn edit_control(world: &mut World, id: NodeId, change: impl FnOnce(&mut ControlButton)) -> Result {
    change(world.tree.state(id));
    let button = world.tree.get::<ControlButton>(id);
    let (&ControlButton { preferred_size, follows_title, margins, label_anchor, .. }, state) =
        (button, control(world, id).state);
    let (title, color) = (button.shown(state, |face| face.title.clone()), button.shown(state, |face| face.color));
    let alive = |part: Option<NodeId>| part.filter(|&part| world.tree.is_alive(part));
    let shown = [button.shown(state, |face| alive(face.label)), button.shown(state, |face| alive(face.background))];
    let parts: Vec<_> = button.faces.iter().flat_map(|face| [face.label, face.background]).filter_map(alive).collect();
    parts.into_iter().for_each(|part| set_visible(world, part, shown.contains(&Some(part))));
    let [Some(label), Some(background)] = shown else { return Ok(()) };

    let text = text_of(world, label);
    if let Some(title) = title.filter(|title| !title.is_empty() && world.tree[text].part::<Label>().is_some()) {
        set_label_text(world, text, &title)?;
    }
    world.set_color(label, color.unwrap_or([255; 3]))?;
    world.tree[label].placement.set_anchor(label_anchor);
    let title_size = world.measured(label)?.bounding_box().size;
    let wanted = if preferred_size == Vec2::ZERO { size_of(world, background) } else { preferred_size };
    let fixed = Vec2::select(wanted.cmpgt(Vec2::ZERO), wanted, title_size);
    world.set_size(background, if follows_title { title_size + 2.0 * margins } else { fixed })?;

    [label, background].into_iter().for_each(|part| center(world, id, part));
    let corners = [label, background].into_iter().flat_map(|part| world.tree[part].bounding_box().corners());
    world.set_size(id, Rect::around(corners).size)?;
    [label, background].into_iter().for_each(|part| center(world, id, part));
    Ok(())
}

fn swap_control_part(world: &mut World, id: NodeId, old: Option<NodeId>, new: NodeId, z: i32) -> Result {
    old.filter(|&old| world.tree.is_alive(old)).map_or(Ok(()), |old| world.remove_child(id, old, true))?;
    world.tree[new].placement.set_anchor(MIDDLE);
    world.add_child(id, new, z)?;
    edit_control(world, id, |_| ())
}

/// The deprecated labels keep their text in an inner one.
fn text_of(world: &World, label: NodeId) -> NodeId {
    world.tree[label].part().map_or(label, |&Wrapped(inner)| inner)
}

struct ButtonKind;

impl ControlKind for ButtonKind {
    fn lay_out(&self, world: &mut World, id: NodeId) -> Result {
        edit_control(world, id, |_| ())
    }

    fn show_highlighted(&self, world: &mut World, id: NodeId, highlighted: bool) -> Result {
        world.tree.state::<Control>(id).state = if highlighted { State::Highlighted } else { State::Normal };
        let &Control { enabled, selected, .. } = control(world, id);
        let &ControlButton { zooms, zoom: scale, .. } = world.tree.get(id);
        stop_zoom(world, id);
        let scale = if highlighted && enabled && !selected { scale } else { 1.0 };
        if zooms { zoom(world, id, scale, ZOOM_SECONDS) } else { Ok(()) }
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        covers(world, id, point)
    }

    fn takes_touch(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        covers(world, id, point) && is_shown(world, id)
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        let &Control { enabled, selected, state, .. } = control(world, id);
        let (inside, lit) = (covers(world, id, point), state == State::Highlighted);
        let event = match (phase, inside, lit) {
            (Phase::Moved, ..) if !enabled || selected => return Ok(()),
            (Phase::Began, ..) => Event::Down,
            (Phase::Moved, true, true) => Event::DragInside,
            (Phase::Moved, true, false) => Event::DragEnter,
            (Phase::Moved, false, true) => Event::DragExit,
            (Phase::Moved, false, false) => Event::DragOutside,
            (Phase::Ended, true, _) => Event::UpInside,
            (Phase::Ended, false, _) => Event::UpOutside,
            (Phase::Cancelled, ..) => Event::Cancel,
        };
        let is_pushed = matches!(phase, Phase::Began | Phase::Moved);
        world.tree.state::<ControlButton>(id).is_pushed = is_pushed;
        if (inside && is_pushed) != lit {
            set_control_highlighted(world, id, !lit)?;
        }
        send(world, id, event)
    }
}
