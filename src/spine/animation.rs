//! Keys over time, and how they change a skeleton's pose.

use std::rc::Rc;

use glam::vec2;

use crate::Skeleton;
use crate::curve::{Ease, shortest};
use crate::data::Placeholder;

#[derive(Default)]
pub struct Animation {
    pub name: Rc<str>,
    pub duration: f32,
    pub(crate) timelines: Vec<Timeline>,
    /// What the timelines key, sorted.
    pub(crate) properties: Vec<Property>,
    pub(crate) events: Vec<Key<Event>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub name: Rc<str>,
    pub int: i32,
    pub float: f32,
    pub string: Rc<str>,
}

/// One thing that can be keyed. The first ones are the skeleton's numbers.
pub(crate) type Property = usize;

pub(crate) struct Key<T> {
    pub time: f32,
    pub value: T,
}

pub(crate) struct Timeline {
    pub property: Property,
    pub keys: Keys,
}

pub(crate) enum Keys {
    Number(Mixing, Vec<Key<(f32, Ease)>>),
    Attachment {
        slot: usize,
        keys: Vec<Key<Option<Placeholder>>>,
    },
    Deform {
        attachment: usize,
        keys: Vec<Key<Deform>>,
    },
    Sequence {
        attachment: usize,
        keys: Vec<Key<Playback>>,
    },
    /// Each key has the slots that move, in setup order, with their new places.
    DrawOrder(Vec<Key<Vec<(usize, usize)>>>),
}

/// How a number is mixed with another animation's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mixing {
    Linear,
    Angle,
    /// A scale does not pass through zero on its way to the other sign.
    Magnitude,
    Switch,
}

/// A run of the numbers that are added to an attachment's offsets. The others are zero.
pub(crate) struct Deform {
    pub start: usize,
    pub numbers: Vec<f32>,
    /// From 0 at this key to 1 at the next.
    pub ease: Ease,
}

/// How a sequence goes on from a key.
pub(crate) struct Playback {
    /// A place in [`Playback::MODES`].
    pub mode: usize,
    pub frame: usize,
    pub seconds_per_frame: f32,
}

impl Playback {
    pub const MODES: [&str; 7] = ["hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"];

    fn frame_after(&self, seconds: f32, count: usize) -> usize {
        let (last, steps) = (count - 1, (seconds / self.seconds_per_frame + 1e-4) as u32 as usize);
        let (reached, there_and_back) = (self.frame + steps, (2 * last).max(1));
        let forward = match self.mode {
            0 => self.frame.min(last),
            1 | 4 => reached.min(last),
            2 | 5 => reached % count,
            _ => last - last.abs_diff(reached % there_and_back),
        };
        if self.mode > 3 { last - forward } else { forward }
    }
}

/// How strongly one timeline affects a pose.
#[derive(Clone, Copy)]
pub(crate) struct Influence {
    pub weight: f32,
    /// Whether it starts from the setup pose, since nothing before it has keyed its property.
    pub resets: bool,
    /// Whether its animation is fading out. What cannot be mixed is then left to the next one.
    pub is_leaving: bool,
}

/// The last key at or before a time, and the one after it.
fn around<T>(keys: &[Key<T>], time: f32) -> Option<(&Key<T>, Option<&Key<T>>)> {
    let next = keys.partition_point(|key| key.time <= time);
    Some((&keys[next.checked_sub(1)?], keys.get(next)))
}

impl Timeline {
    /// Whether it concerns what the skeleton shows now.
    pub fn is_relevant(&self, skeleton: &Skeleton) -> bool {
        let (Keys::Deform { attachment, .. } | Keys::Sequence { attachment, .. }) = self.keys else { return true };
        let all = &skeleton.data.attachments;
        let shown = skeleton.slots[all[attachment].slot].attachment;
        shown.is_some_and(|shown| shown == attachment || all[shown].follows == Some(attachment))
    }

    /// `turn` is how far an angle was from its key when it was last mixed, or NaN.
    pub fn apply(&self, skeleton: &mut Skeleton, time: f32, influence: Influence, turn: &mut f32) {
        let (Influence { weight, resets, is_leaving }, data) = (influence, &*skeleton.data);
        match &self.keys {
            Keys::Number(mixing, keys) => {
                let value = &mut skeleton.values[self.property];
                if resets {
                    *value = data.setup[self.property];
                }
                let Some((key, next)) = around(keys, time) else { return };
                let point = |key: &Key<(f32, Ease)>| vec2(key.time, key.value.0);
                let keyed = next.map_or(key.value.0, |next| key.value.1.value_at(time, point(key), point(next)));
                *value = mixing.mix(*value, keyed, influence, turn);
            }
            Keys::Attachment { slot, keys } => match around(keys, time).filter(|_| !is_leaving) {
                Some((key, _)) => skeleton.show(*slot, key.value),
                None if resets => skeleton.show(*slot, skeleton.data.slots[*slot].placeholder),
                None => {}
            },
            Keys::DrawOrder(keys) => match around(keys, time).filter(|_| !is_leaving) {
                Some((key, _)) => skeleton.reorder(&key.value),
                None if resets => skeleton.reorder(&[]),
                None => {}
            },
            Keys::Sequence { attachment, keys } => {
                let attachment = &data.attachments[*attachment];
                let (frame, count) =
                    (&mut skeleton.slots[attachment.slot].frame, attachment.shape.image().map_or(1, |it| it.frames()));
                match around(keys, time).filter(|_| !is_leaving) {
                    Some((key, _)) => *frame = Some(key.value.frame_after(time - key.time, count)),
                    None if resets => *frame = None,
                    None => {}
                }
            }
            Keys::Deform { attachment, keys } => {
                let attachment = &data.attachments[*attachment];
                let deform = &mut skeleton.slots[attachment.slot].deform;
                if resets {
                    deform.clear();
                }
                let Some((key, next)) = around(keys, time) else { return };
                deform.iter_mut().for_each(|number| *number *= 1.0 - weight);
                let along =
                    next.map_or(0.0, |next| key.value.ease.value_at(time, vec2(key.time, 0.0), vec2(next.time, 1.0)));
                key.value.add_to(deform, weight * (1.0 - along));
                next.into_iter().for_each(|next| next.value.add_to(deform, weight * along));
            }
        }
    }
}

impl Deform {
    fn add_to(&self, deform: &mut Vec<f32>, share: f32) {
        if !self.numbers.is_empty() {
            deform.resize(deform.len().max(self.start + self.numbers.len()), 0.0);
            deform[self.start..].iter_mut().zip(&self.numbers).for_each(|(sum, number)| *sum += number * share);
        }
    }
}

impl Mixing {
    fn mix(self, mut from: f32, mut to: f32, Influence { weight, is_leaving, .. }: Influence, turn: &mut f32) -> f32 {
        match self {
            Self::Switch => return if is_leaving { from } else { to },
            _ if weight == 1.0 => return to,
            Self::Linear => {}
            Self::Magnitude if is_leaving => to = to.copysign(from),
            Self::Magnitude => from = from.copysign(to),
            Self::Angle => {
                // The short way at first. After that the same way round, or the bone would jump as it passed half a turn.
                let before = if turn.is_nan() { 0.0 } else { *turn };
                *turn = before + shortest(to - from - before);
                to = from + *turn;
            }
        }
        from + (to - from) * weight
    }
}
