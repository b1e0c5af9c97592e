//! Turns the keys of a file into timelines: one for each number, with the setup pose worked in.

use glam::{Vec2, vec2};

use super::build::{Builder, at_most, shared};
use super::checked;
use crate::animation::{Deform, Key, Keys, Mixing, Playback, Timeline};
use crate::curve::{Ease, shortest};
use crate::data::Placeholder;
use crate::version::V4_0;
use crate::{Animation, Result};

/// The most timelines in one animation. Each is applied on every frame.
const MAX_TIMELINES: usize = 65_536;

/// A key of up to seven numbers.
pub struct Row {
    pub time: f32,
    pub numbers: [f32; 7],
    pub curve: Curve,
}

impl Row {
    pub fn new(time: f32, numbers: &[f32], curve: Curve) -> Self {
        Self { time, numbers: std::array::from_fn(|column| numbers.get(column).copied().unwrap_or_default()), curve }
    }
}

/// From a key to the next.
pub enum Curve {
    Linear,
    Stepped,
    /// Before Spine 4, two handles serve all numbers, as shares of the way.
    Shares([Vec2; 2]),
    /// Since then each number has its own, as times and values.
    Handles(Vec<[Vec2; 2]>),
}

impl Curve {
    /// `to_value` turns a number of the file into the timeline's.
    fn ease(&self, column: usize, from: Vec2, to: Vec2, to_value: impl Fn(f32) -> f32) -> Ease {
        match self {
            Self::Linear => Ease::Linear,
            Self::Stepped => Ease::Stepped,
            Self::Shares(shares) => Ease::Bezier(shares.map(|share| from + (to - from) * share)),
            Self::Handles(all) => all
                .get(column)
                .map_or(Ease::Linear, |handles| Ease::Bezier(handles.map(|it| it.with_y(to_value(it.y))))),
        }
    }
}

/// What a keyed number means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Absolute,
    /// This and the next are added to the setup pose.
    Offset,
    Turn,
    /// It multiplies the setup pose.
    Factor,
    Switch,
}

/// For each number of a key, its place among its owner's numbers, and its meaning.
pub type Columns = &'static [(usize, Meaning)];

use Meaning::{Absolute, Factor, Offset, Switch, Turn};

/// With their names in JSON. A binary file of Spine 4 numbers them in this order.
pub const BONE: [(&str, Columns); 13] = [
    ("rotate", &[(0, Turn)]),
    ("translate", &[(1, Offset), (2, Offset)]),
    ("translatex", &[(1, Offset)]),
    ("translatey", &[(2, Offset)]),
    ("scale", &[(3, Factor), (4, Factor)]),
    ("scalex", &[(3, Factor)]),
    ("scaley", &[(4, Factor)]),
    ("shear", &[(5, Offset), (6, Offset)]),
    ("shearx", &[(5, Offset)]),
    ("sheary", &[(6, Offset)]),
    ("inherit", &[(7, Switch)]),
    ("flipX", &[(8, Switch)]),
    ("flipY", &[(9, Switch)]),
];
const ABSOLUTE: Columns =
    &[(0, Absolute), (1, Absolute), (2, Absolute), (3, Absolute), (4, Absolute), (5, Absolute), (6, Absolute)];
pub const SLOT: [(&str, Columns); 5] = [
    ("rgba", ABSOLUTE.split_at(4).0),
    ("rgb", ABSOLUTE.split_at(3).0),
    ("rgba2", ABSOLUTE),
    ("rgb2", &[(0, Absolute), (1, Absolute), (2, Absolute), (4, Absolute), (5, Absolute), (6, Absolute)]),
    ("alpha", &[(3, Absolute)]),
];
pub const IK: Columns = &[(0, Absolute), (1, Absolute), (2, Switch), (3, Switch), (4, Switch)];
pub const TRANSFORM: Columns = ABSOLUTE.split_at(6).0;
pub const PATH: [(&str, Columns); 3] = [
    ("position", &[(0, Absolute)]),
    ("spacing", &[(1, Absolute)]),
    ("mix", &[(2, Absolute), (3, Absolute), (4, Absolute)]),
];

pub struct DeformRow {
    pub time: f32,
    pub start: usize,
    pub numbers: Vec<f32>,
    pub curve: Curve,
}

/// Each adds to the last animation.
impl Builder {
    pub fn add_animation(&mut self, name: &str) -> Result {
        self.data.animation_names.entry(name.into()).or_insert(self.data.animations.len());
        self.data.animations.push(Animation { name: shared(name)?, ..Animation::default() });
        Ok(())
    }

    pub fn animation(&mut self) -> &mut Animation {
        self.data.animations.last_mut().expect("an animation is added before its keys")
    }

    /// For keys that count towards the duration.
    pub fn last_until(&mut self, times: impl IntoIterator<Item = f32>) {
        let duration = &mut self.animation().duration;
        *duration = times.into_iter().fold(*duration, f32::max);
    }

    /// `values` is where the owner's numbers start.
    pub fn add_numbers(&mut self, values: usize, columns: Columns, rows: &[Row]) -> Result {
        self.last_until(rows.iter().map(|row| row.time));
        for (column, &(place, meaning)) in columns.iter().enumerate() {
            let setup = self.data.setup[values + place];
            let to_value = |number: f32| match meaning {
                Offset | Turn => setup + number,
                Factor => setup * number,
                Absolute | Switch => number,
            };
            let mut points: Vec<_> = rows.iter().map(|row| vec2(row.time, to_value(row.numbers[column]))).collect();
            // Before Spine 4, a bone takes the short way from one key to the next.
            if meaning == Turn && self.data.version < V4_0 {
                for next in 1..points.len() {
                    points[next].y = points[next - 1].y + shortest(points[next].y - points[next - 1].y);
                }
            }
            let key = |(index, &point): (usize, &Vec2)| {
                let next = points.get(index + 1).filter(|_| meaning != Switch);
                let ease = next.map_or(Ease::Stepped, |&next| rows[index].curve.ease(column, point, next, to_value));
                Key { time: point.x, value: (point.y, ease) }
            };
            let mixing = match meaning {
                Absolute | Offset => Mixing::Linear,
                Turn => Mixing::Angle,
                Factor => Mixing::Magnitude,
                Switch => Mixing::Switch,
            };
            self.add_timeline(values + place, Keys::Number(mixing, points.iter().enumerate().map(key).collect()))?;
        }
        Ok(())
    }

    pub fn add_attachment_keys(&mut self, slot: usize, keys: Vec<Key<Option<Placeholder>>>) -> Result {
        self.last_until(keys.iter().map(|key| key.time));
        self.add_timeline(self.data.slot_properties(slot)[0], Keys::Attachment { slot, keys })
    }

    pub fn add_deform_keys(&mut self, attachment: usize, rows: Vec<DeformRow>) -> Result {
        self.last_until(rows.iter().map(|row| row.time));
        let target = &self.data.attachments[attachment];
        let Some(vertices) = target.shape.vertices() else { return Ok(()) };
        let (mut keys, mut rows) = (Vec::new(), rows.into_iter().peekable());
        while let Some(DeformRow { time, start, numbers, curve }) = rows.next() {
            if start + numbers.len() > 2 * vertices.offsets.len() {
                return Err(format!("the key at {time} moves more vertices than \"{}\" has", target.name));
            }
            let end = rows.peek().map_or(time, |next| next.time);
            let ease = curve.ease(0, vec2(time, 0.0), vec2(end, 1.0), |share| share);
            keys.push(Key { time, value: Deform { start, numbers, ease } });
        }
        self.add_timeline(self.data.slot_properties(target.slot)[1], Keys::Deform { attachment, keys })
    }

    pub fn add_sequence_keys(&mut self, attachment: usize, keys: Vec<Key<Playback>>) -> Result {
        self.last_until(keys.iter().map(|key| key.time));
        keys.iter().try_for_each(|key| checked(key.value.mode, Playback::MODES.len(), "mode").map(drop))?;
        let property = self.data.slot_properties(self.data.attachments[attachment].slot)[2];
        self.add_timeline(property, Keys::Sequence { attachment, keys })
    }

    /// Each key has slots, and how many places each moves.
    pub fn add_draw_order_keys(&mut self, keys: Vec<Key<Vec<(usize, i32)>>>) -> Result {
        self.last_until(keys.iter().map(|key| key.time));
        let slots = self.data.slots.len();
        let resolve = |Key { time, value }: Key<Vec<(usize, i32)>>| {
            let place = |(slot, by): (usize, i32)| Some((slot, slot.checked_add_signed(by as isize)?));
            let mut moves: Vec<_> = value.into_iter().map(place).collect::<Option<_>>()?;
            let are_distinct = |moves: &mut [(usize, usize)], part: fn(&(usize, usize)) -> usize| {
                moves.sort_unstable_by_key(part);
                moves.is_sorted_by(|one, next| part(one) < part(next)) && moves.iter().all(|it| part(it) < slots)
            };
            let is_valid = are_distinct(&mut moves, |it| it.1) && are_distinct(&mut moves, |it| it.0);
            is_valid.then_some(Key { time, value: moves })
        };
        let keys: Option<Vec<_>> = keys.into_iter().map(resolve).collect();
        match keys.ok_or("a draw order key moves a slot out of the list, or two slots to one place")? {
            keys if keys.is_empty() => Ok(()),
            keys => self.add_timeline(self.data.draw_order_property(), Keys::DrawOrder(keys)),
        }
    }

    pub fn end_animation(&mut self) {
        let animation = self.animation();
        animation.events.sort_by(|one, other| one.time.total_cmp(&other.time));
        animation.duration = animation.events.last().map_or(0.0, |key| key.time).max(animation.duration);
        animation.properties.sort_unstable();
    }

    fn add_timeline(&mut self, property: usize, keys: Keys) -> Result {
        let animation = self.animation();
        animation.properties.push(property);
        animation.timelines.push(Timeline { property, keys });
        at_most(animation.timelines.len(), MAX_TIMELINES, "timelines")
    }
}
