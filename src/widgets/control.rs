//! cc.Control, the base of the controls from before ccui. Their parts are ordinary children.

use batchlab_nodes::layer::{LAYER, create_layer};
use batchlab_scene::sprite::{SPRITE, create_sprite};

use crate::prelude::*;
use crate::touch::listen_to_touches;

pub static CONTROL: Class = Class::new("cc.Control", &LAYER).reacting(react);

/// The colour of a part while it is held.
pub(crate) const HELD: [u8; 3] = [166; 3];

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
pub(crate) enum Event {
    Down,
    DragInside,
    DragOutside,
    DragEnter,
    DragExit,
    UpInside,
    UpOutside,
    Cancel,
    ValueChanged,
}

/// What differs from one kind of control to the next.
pub(crate) trait ControlKind {
    fn lay_out(&self, _world: &mut World, _id: NodeId) -> Result {
        Ok(())
    }

    fn show_enabled(&self, _world: &mut World, _id: NodeId, _enabled: bool) -> Result {
        Ok(())
    }

    fn show_highlighted(&self, _world: &mut World, _id: NodeId, _highlighted: bool) -> Result {
        Ok(())
    }

    /// `point` is in the scene's space.
    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        world.tree[id].bounding_box().contains(in_parent(world, id, point))
    }

    /// Follows a touch that began on it. `point` is in the scene's space.
    fn touch(&self, _world: &mut World, _id: NodeId, _phase: Phase, _point: Vec2) -> Result {
        Ok(())
    }

    fn takes_touch(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        world.tree[id].visible && self.is_hit(world, id, point)
    }
}

/// A control that leaves every touch to others.
pub(crate) struct Passive;

impl ControlKind for Passive {
    fn takes_touch(&self, _: &World, _: NodeId, _: Vec2) -> bool {
        false
    }
}

pub struct Control {
    kind: &'static dyn ControlKind,
    pub state: State,
    pub enabled: bool,
    pub selected: bool,
    pub highlighted: bool,
    /// By the bit of their event.
    pub listeners: [Option<Callback>; 9],
    /// It keeps them alive. Each kind numbers its own.
    parts: Vec<NodeId>,
}

impl Control {
    /// For each event whose bit is set.
    pub fn listen(&mut self, events: u32, listener: Option<Callback>) {
        let slots = self.listeners.iter_mut().enumerate();
        slots.filter(|(bit, _)| events >> bit & 1 == 1).for_each(|(_, slot)| slot.clone_from(&listener));
    }
}

pub fn create_plain_control(world: &mut World) -> Result<NodeId> {
    create_control(world, &CONTROL, &Passive, &[])
}

pub(crate) fn create_control(
    world: &mut World,
    class: &'static Class,
    kind: &'static dyn ControlKind,
    parts: &[NodeId],
) -> Result<NodeId> {
    let id = create_layer(world, class)?;
    parts.iter().for_each(|&part| keep(world, id, part));
    world.tree[id].attach(Control {
        kind,
        state: State::Normal,
        enabled: true,
        selected: false,
        highlighted: false,
        listeners: Default::default(),
        parts: parts.into(),
    });
    listen_to_touches(world, id, touch).map(|_| id)
}

pub fn control(world: &World, id: NodeId) -> &Control {
    world.tree.get(id)
}

pub fn control_part(world: &World, id: NodeId, place: usize) -> NodeId {
    control(world, id).parts[place]
}

/// As in the engine, the new part is not added, and the old one stays on screen.
pub fn set_control_part(world: &mut World, id: NodeId, place: usize, part: NodeId) {
    keep(world, id, part);
    let old = std::mem::replace(&mut world.tree.state::<Control>(id).parts[place], part);
    let_go(world, id, old);
}

pub fn lay_out_control(world: &mut World, id: NodeId) -> Result {
    control(world, id).kind.lay_out(world, id)
}

pub fn set_control_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    let control = world.tree.state::<Control>(id);
    (control.enabled, control.state) = (enabled, if enabled { State::Normal } else { State::Disabled });
    control.kind.show_enabled(world, id, enabled)?;
    lay_out_control(world, id)
}

pub fn set_control_selected(world: &mut World, id: NodeId, selected: bool) -> Result {
    world.tree.state::<Control>(id).selected = selected;
    lay_out_control(world, id)
}

pub fn set_control_highlighted(world: &mut World, id: NodeId, highlighted: bool) -> Result {
    world.tree.state::<Control>(id).highlighted = highlighted;
    control(world, id).kind.show_highlighted(world, id, highlighted)?;
    lay_out_control(world, id)
}

pub fn hits_control(world: &World, id: NodeId, point: Vec2) -> bool {
    control(world, id).kind.is_hit(world, id, point)
}

/// Calls the listener of each event whose bit is set.
pub fn send_control_events(world: &mut World, id: NodeId, events: u32) -> Result {
    for bit in (0..=Event::ValueChanged as usize).filter(|bit| events >> bit & 1 == 1) {
        tell(world, control(world, id).listeners[bit].clone(), id, events as i32)?;
    }
    Ok(())
}

pub(crate) fn send(world: &mut World, id: NodeId, event: Event) -> Result {
    send_control_events(world, id, 1 << event as u32)
}

/// Makes a control's thumb or knob half transparent while it is disabled.
pub(crate) fn dim(world: &mut World, part: NodeId, enabled: bool) -> Result {
    world.set_opacity(part, if enabled { 255 } else { 128 })
}

pub(crate) fn show_held(world: &mut World, part: NodeId, held: bool) -> Result {
    world.set_color(part, if held { HELD } else { [255; 3] })
}

pub(crate) fn in_parent(world: &World, id: NodeId, point: Vec2) -> Vec2 {
    world.tree.parent(id).map_or(point, |parent| world.tree.to_node_space(parent, point))
}

/// Adds parts at the local Z that each has.
pub(crate) fn add_children(world: &mut World, id: NodeId, parts: &[NodeId]) -> Result {
    parts.iter().try_for_each(|&part| world.add_child(id, part, world.tree[part].local_z()))
}

/// A sprite that a control cannot do without.
pub fn needed_sprite(world: &mut World, file: &str) -> Result<NodeId> {
    let frame = world.image(file)?.ok_or_else(|| Error::engine_asserts(world.files.missing(file).to_string()))?;
    create_sprite(world, &SPRITE, frame)
}

/// A value with a minimum and a maximum. Setting one end past the other moves the other.
#[derive(Clone, Copy)]
pub struct Range {
    pub value: f32,
    pub least: f32,
    pub most: f32,
}

impl Range {
    pub(crate) const UNIT: Self = Self { value: 0.0, least: 0.0, most: 1.0 };

    pub(crate) fn set(&mut self, value: f32) {
        self.value = value.max(self.least).min(self.most);
    }

    pub(crate) fn set_least(&mut self, least: f32) {
        (self.least, self.most) = (least, if least >= self.most { least + 1.0 } else { self.most });
    }

    pub(crate) fn set_most(&mut self, most: f32) {
        (self.most, self.least) = (most, if most <= self.least { most - 1.0 } else { self.least });
    }

    pub(crate) fn span(self) -> f32 {
        self.most - self.least
    }

    pub(crate) fn share(self) -> f32 {
        (self.value - self.least) / self.span()
    }
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let (&Control { kind, enabled, .. }, point) = (control(world, id), touch.location.get());
    if phase == Phase::Began && !(enabled && kind.takes_touch(world, id, point)) {
        return Ok(false);
    }
    kind.touch(world, id, phase, point).map(|()| true)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let_all_go(world, id);
    }
    Ok(())
}
