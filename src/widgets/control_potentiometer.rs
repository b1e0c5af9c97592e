//! cc.ControlPotentiometer: a knob, whose value shows as a radial ProgressTimer. Its parts lie around its origin.

use std::f32::consts::TAU;

use batchlab_nodes::progress_timer::{create_progress_timer, set_percentage};

use crate::control::*;
use crate::prelude::*;

pub static CONTROL_POTENTIOMETER: Class = Class::new("cc.ControlPotentiometer", &CONTROL);

pub const TIMER: usize = 0;
pub const KNOB: usize = 1;

pub struct Potentiometer {
    pub range: Range,
    /// Where the finger last was, in its own space.
    pub finger: Vec2,
}

struct KnobKind;

impl ControlKind for KnobKind {
    fn show_enabled(&self, world: &mut World, id: NodeId, enabled: bool) -> Result {
        dim(world, control_part(world, id, KNOB), enabled)
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        world.tree.to_node_space(id, point).distance(hub(world, id)) < size_of(world, id).min_element() / 2.0
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        let point = world.tree.to_node_space(id, point);
        match phase {
            Phase::Began => {
                world.tree.state::<Potentiometer>(id).finger = point;
                hold_potentiometer(world, id, true)
            }
            Phase::Moved => turn_potentiometer(world, id, point),
            Phase::Ended => hold_potentiometer(world, id, false),
            Phase::Cancelled => Ok(()),
        }
    }
}

pub fn create_potentiometer(world: &mut World, [track, progress, knob]: [NodeId; 3]) -> Result<NodeId> {
    let timer = create_progress_timer(world, progress)?;
    let id = create_control(world, &CONTROL_POTENTIOMETER, &KnobKind, &[timer, knob])?;
    world.tree[id].attach(Potentiometer { range: Range::UNIT, finger: Vec2::ZERO });
    [(knob, 2), (timer, 1), (track, 0)].into_iter().try_for_each(|(part, z)| world.add_child(id, part, z))?;
    world.set_size(id, size_of(world, track)).map(|()| id)
}

/// Makes a change, brings the value into range, and tells the listener.
pub fn edit_potentiometer(world: &mut World, id: NodeId, change: impl FnOnce(&mut Range)) -> Result {
    let range = &mut world.tree.state::<Potentiometer>(id).range;
    change(range);
    range.set(range.value);
    let (share, knob) = (range.share(), control_part(world, id, KNOB));
    set_percentage(world, control_part(world, id, TIMER), share * 100.0);
    world.tree[knob].placement.set_rotation(Vec2::splat(share * 360.0));
    send(world, id, Event::ValueChanged)
}

pub fn hold_potentiometer(world: &mut World, id: NodeId, held: bool) -> Result {
    set_control_selected(world, id, held)?;
    show_held(world, control_part(world, id, KNOB), held)
}

/// Follows the finger to a point of its own space. A whole turn clockwise is the whole range.
pub fn turn_potentiometer(world: &mut World, id: NodeId, point: Vec2) -> Result {
    let before = std::mem::replace(&mut world.tree.state::<Potentiometer>(id).finger, point);
    let [from, to] = [before, point].map(|point| point - hub(world, id));
    let turns = to.perp_dot(from).atan2(to.dot(from)) / TAU;
    edit_potentiometer(world, id, |range| range.value += turns * range.span())
}

fn hub(world: &World, id: NodeId) -> Vec2 {
    position_of(world, control_part(world, id, TIMER))
}
