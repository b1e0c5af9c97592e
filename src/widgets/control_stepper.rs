//! cc.ControlStepper: a minus and a plus, which repeat while they are held.

use batchlab_labels::{LabelFont, create_blank_label, font::set_label_font, set_label_text};

use crate::control::*;
use crate::prelude::*;

pub static CONTROL_STEPPER: Class = Class::new("cc.ControlStepper", &CONTROL).with_own_update();

pub const MINUS: usize = 0;
pub const PLUS: usize = 1;
pub const MINUS_LABEL: usize = 2;
pub const PLUS_LABEL: usize = 3;

const INK: [u8; 3] = [55; 3];
const SPENT_INK: [u8; 3] = [147; 3];
/// The time between ticks while a button is held. The first comes after three of these. Of the first `SLOW_TICKS`, only
/// every third changes the value.
const TICK_SECONDS: f32 = 0.15;
const SLOW_TICKS: u32 = 12;

pub struct Stepper {
    pub value: f64,
    pub least: f64,
    pub most: f64,
    pub step: f64,
    pub wraps: bool,
    /// The half that is held, if it can still change the value.
    held: Option<usize>,
    repeat: Option<Repeat>,
}

#[derive(Default)]
struct Repeat {
    /// Towards the next tick. The frame that starts it does not count.
    elapsed: Option<f32>,
    ticks: u32,
}

struct StepperKind;

impl ControlKind for StepperKind {
    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        let inside = self.is_hit(world, id, point).then(|| world.tree.to_node_space(id, point));
        match (phase, inside) {
            (Phase::Cancelled, _) => Ok(()),
            (Phase::Began | Phase::Moved, Some(point)) => {
                if phase == Phase::Began || world.tree.get::<Stepper>(id).repeat.is_none() {
                    set_stepper_repeats(world, id, true);
                }
                press_stepper(world, id, Some(point))
            }
            _ => {
                set_stepper_repeats(world, id, false);
                press_stepper(world, id, None)?;
                inside.map_or(Ok(()), |point| take_step(world, id, half_at(world, id, point)))
            }
        }
    }
}

pub fn create_stepper(world: &mut World, minus: NodeId, plus: NodeId) -> Result<NodeId> {
    let labels = [sign(world, minus, "-")?, sign(world, plus, "+")?];
    let id = create_control(world, &CONTROL_STEPPER, &StepperKind, &[minus, plus, labels[0], labels[1]])?;
    let stepper = Stepper { value: 0.0, least: 0.0, most: 100.0, step: 1.0, wraps: false, held: None, repeat: None };
    world.tree[id].attach(stepper);
    world.tree[id].placement.set_ignores_anchor(false);
    let (left, right) = (size_of(world, minus), size_of(world, plus));
    move_to(world, minus, left / 2.0);
    move_to(world, plus, vec2(left.x + right.x / 2.0, left.y / 2.0));
    add_children(world, id, &[minus, plus])?;
    let both = Rect::around([minus, plus].into_iter().flat_map(|half| world.tree[half].bounding_box().corners()));
    // The engine takes the plus's height for its width.
    world.set_size(id, vec2(left.x + right.y, both.size.y))?;
    edit_stepper(world, id, false, |_| ()).map(|()| id)
}

/// Makes a change and brings the value into range. `tells` says whether the listener hears of it.
pub fn edit_stepper(world: &mut World, id: NodeId, tells: bool, change: impl FnOnce(&mut Stepper)) -> Result {
    let stepper = world.tree.state::<Stepper>(id);
    change(stepper);
    let Stepper { value, least, most, step, wraps, .. } = *stepper;
    if least >= most || step <= 0.0 {
        return Err(Error::engine_asserts("a ControlStepper needs a step above zero and a minimum below its maximum"));
    }
    stepper.value = match (value < least, value > most) {
        (false, false) => value,
        (is_below, _) if is_below == wraps => most,
        _ => least,
    };
    let value = stepper.value;
    for (label, end) in [(MINUS_LABEL, least), (PLUS_LABEL, most)] {
        world.set_color(control_part(world, id, label), if value == end && !wraps { SPENT_INK } else { INK })?;
    }
    if tells { send(world, id, Event::ValueChanged) } else { Ok(()) }
}

/// Shows the half at a point of its own space as held, or neither.
pub fn press_stepper(world: &mut World, id: NodeId, point: Option<Vec2>) -> Result {
    let Stepper { value, least, most, .. } = *world.tree.get(id);
    let has_room = |&half: &usize| if half == MINUS { value > least } else { value < most };
    let held = point.map(|point| half_at(world, id, point)).filter(has_room);
    world.tree.state::<Stepper>(id).held = held;
    [MINUS, PLUS].into_iter().try_for_each(|half| show_held(world, control_part(world, id, half), held == Some(half)))
}

pub fn set_stepper_repeats(world: &mut World, id: NodeId, repeats: bool) {
    world.tree.state::<Stepper>(id).repeat = repeats.then(Repeat::default);
    animate(world, id, repeat);
}

fn repeat(world: &mut World, id: NodeId, seconds: f32) -> Result<bool> {
    let Stepper { repeat: Some(Repeat { elapsed, ticks }), held, .. } = world.tree.state(id) else { return Ok(false) };
    let elapsed = elapsed.insert(elapsed.map_or(0.0, |elapsed| elapsed + seconds));
    let wait = if *ticks == 0 { 3.0 * TICK_SECONDS } else { TICK_SECONDS };
    if *elapsed >= wait {
        let half = held.filter(|_| *ticks >= SLOW_TICKS || ticks.is_multiple_of(3));
        (*elapsed, *ticks) = (*elapsed - wait, *ticks + 1);
        half.map_or(Ok(()), |half| take_step(world, id, half))?;
    }
    Ok(world.tree.is_alive(id))
}

fn half_at(world: &World, id: NodeId, point: Vec2) -> usize {
    if point.x < size_of(world, control_part(world, id, MINUS)).x { MINUS } else { PLUS }
}

fn take_step(world: &mut World, id: NodeId, half: usize) -> Result {
    edit_stepper(world, id, true, |it| it.value += if half == MINUS { -it.step } else { it.step })
}

fn sign(world: &mut World, half: NodeId, text: &str) -> Result<NodeId> {
    let label = create_blank_label(world)?;
    set_label_font(world, label, LabelFont::system("CourierNewPSMT", 40.0))?;
    set_label_text(world, label, text)?;
    world.tree[label].placement.set_anchor(MIDDLE);
    center(world, half, label);
    world.add_child(half, label, 0).map(|()| label)
}
