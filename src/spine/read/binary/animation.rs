//! The animations of a binary export. A curve follows its key before Spine 4, and the next key since.

use super::Reader;
use super::input::Input;
use crate::animation::{Key, Playback};
use crate::data::BONE_VALUES;
use crate::read::checked;
use crate::read::keys::{BONE, Columns, Curve, DeformRow, IK, PATH, Row, SLOT, TRANSFORM};
use crate::version::{V3_8, V4_0, V4_1, V4_2};
use crate::{Event, Result};

/// The places in [`BONE`] and [`SLOT`] of the kinds that there were before Spine 4.
const OLD_BONE: [usize; 4] = [0, 1, 4, 7];
const OLD_SLOT: [usize; 2] = [0, 2];
const INHERIT: usize = 10;
const PHYSICS_RESET: u8 = 8;

fn keys<T>(input: &mut Input, mut value: impl FnMut(&mut Input) -> Result<T>) -> Result<Vec<Key<T>>> {
    input.list(|input| Ok(Key { time: input.float()?, value: value(input)? }))
}

fn handles(input: &mut Input, count: usize) -> Result<Curve> {
    input.repeat(count, |input| Ok([input.point()?, input.point()?])).map(Curve::Handles)
}

impl Reader<'_> {
    pub(super) fn animation(&mut self, name: &str) -> Result {
        self.builder.add_animation(name)?;
        self.skip_total()?;
        self.each(|reader| {
            let slot = checked(reader.input.index()?, reader.builder.data.slots.len(), "slot")?;
            reader.each(|reader| reader.slot_timeline(slot))
        })?;
        self.each(|reader| {
            let bone = checked(reader.input.index()?, reader.builder.data.bones.len(), "bone")?;
            reader.each(|reader| reader.bone_timeline(bone))
        })?;
        self.each(Self::ik_timeline)?;
        self.each(|reader| {
            let values = reader.input.one_of(&reader.builder.constraints[1], "transform constraint")?;
            reader.numbers(values, TRANSFORM, Self::transform_mixes)
        })?;
        self.each(|reader| {
            let values = reader.input.one_of(&reader.builder.constraints[2], "path constraint")?;
            reader.each(|reader| match reader.input.one_of(&PATH, "kind of timeline")? {
                ("mix", columns) => reader.numbers(values, columns, Self::path_mixes),
                (_, columns) => reader.floats(values, columns),
            })
        })?;
        if self.version >= V4_2 {
            self.each(|reader| reader.input.index().and_then(|_| reader.each(Self::skip_physics_timeline)))?;
        }
        self.each(|reader| {
            let skin = reader.input.index()?;
            reader.each(|reader| {
                let slot = reader.input.index()?;
                reader.each(|reader| reader.attachment_timeline(skin, slot))
            })
        })?;
        let orders = keys(&mut self.input, |it| it.list(|it| Ok((it.index()?, it.varint()?.cast_signed()))))?;
        self.builder.add_draw_order_keys(orders)?;
        self.builder.animation().events = keys(&mut self.input, |input| {
            let (event, has_sound) = input.one_of(&self.events, "event")?;
            let (int, float) = (input.signed()?, input.float()?);
            let string = if self.version >= V4_2 || input.flag()? { input.text()? } else { None };
            input.bytes(if has_sound { 8 } else { 0 })?;
            Ok(Event { name: event.name, int, float, string: string.unwrap_or(event.string) })
        })?;
        self.builder.end_animation();
        Ok(())
    }

    /// Spine 4 says how many timelines, or curves, are to come.
    fn skip_total(&mut self) -> Result {
        self.input.repeat((self.version >= V4_0).into(), Input::index).map(drop)
    }

    fn kind(&self, number: usize, old: &[usize], known: usize) -> Result<usize> {
        let kind = if self.version >= V4_0 { Some(number) } else { old.get(number).copied() };
        Ok(kind.filter(|&kind| kind < known).ok_or("there is no such kind of timeline")?)
    }

    fn slot_timeline(&mut self, slot: usize) -> Result {
        let Some(number) = self.input.index()?.checked_sub(1) else {
            let keys =
                keys(&mut self.input, |input| Ok(input.name()?.map(|name| self.builder.placeholder(slot, name))))?;
            return self.builder.add_attachment_keys(slot, keys);
        };
        let columns = SLOT[self.kind(number, &OLD_SLOT, SLOT.len())?].1;
        // Before Spine 4, the dark colour has an unused byte in front.
        let has_gap = self.version < V4_0 && columns.len() > 4;
        self.numbers(self.builder.data.slots[slot].values, columns, |reader| {
            let bytes = reader.input.bytes(columns.len() + usize::from(has_gap))?.iter().enumerate();
            Ok(bytes.filter(|&(place, _)| !(has_gap && place == 4)).map(|(_, &byte)| f32::from(byte) / 255.0).collect())
        })
    }

    fn bone_timeline(&mut self, bone: usize) -> Result {
        let number = self.input.index()?;
        let (kind, values) = (self.kind(number, &OLD_BONE, INHERIT + 1)?, bone * BONE_VALUES);
        if kind != INHERIT {
            return self.floats(values, BONE[kind].1);
        }
        let rows = self.input.list(|input| Ok(Row::new(input.float()?, &[input.byte()?.into()], Curve::Stepped)))?;
        self.builder.add_numbers(values, BONE[kind].1, &rows)
    }

    fn ik_timeline(&mut self) -> Result {
        let values = self.input.one_of(&self.builder.constraints[0], "IK constraint")?;
        if self.version < V4_0 {
            return self.numbers(values, IK, |reader| {
                let mixes = [reader.input.float()?, reader.input.float_if(reader.version >= V3_8, 0.0)?];
                Ok([&mixes[..], &reader.ik_switches()?].concat())
            });
        }
        let mut rows: Vec<Row> = Vec::new();
        for _ in 0..self.key_count()? {
            let input = &mut self.input;
            let (time, numbers, curve) = if self.version >= V4_2 {
                let (flags, time) = (input.flags()?, input.float()?);
                let mix = input.float_if(flags.has(0) && flags.has(1), flags.has(0).into())?;
                let (softness, bend) = (input.float_if(flags.has(2), 0.0)?, if flags.has(3) { 1.0 } else { -1.0 });
                let curve = match () {
                    () if flags.has(6) => Curve::Stepped,
                    () if flags.has(7) && !rows.is_empty() => handles(input, 2)?,
                    () => Curve::Linear,
                };
                (time, [mix, softness, bend, flags.has(4).into(), flags.has(5).into()], curve)
            } else {
                let [time, mix, softness] = input.floats()?;
                let curve = if rows.is_empty() { Curve::Linear } else { self.curve(2)? };
                let [bend, compress, stretch] = self.ik_switches()?;
                (time, [mix, softness, bend, compress, stretch], curve)
            };
            if let Some(before) = rows.last_mut() {
                before.curve = curve;
            }
            rows.push(Row::new(time, &numbers, Curve::Linear));
        }
        self.builder.add_numbers(values, IK, &rows)
    }

    fn skip_physics_timeline(&mut self) -> Result {
        let times = match self.input.byte()? {
            PHYSICS_RESET => self.input.list(Input::float)?,
            _ => self.rows(1, |reader| reader.input.repeat(1, Input::float))?.iter().map(|row| row.time).collect(),
        };
        self.builder.last_until(times);
        Ok(())
    }

    fn attachment_timeline(&mut self, skin: usize, slot: usize) -> Result {
        let attachment = self.builder.attachment(skin, slot, self.input.name()?.unwrap_or_default())?;
        if self.version >= V4_1 && self.input.flag()? {
            let keys = keys(&mut self.input, |input| {
                let packed = u32::from_be_bytes(input.array()?) as usize;
                Ok(Playback { mode: packed & 0xf, frame: packed >> 4, seconds_per_frame: input.float()? })
            })?;
            return self.builder.add_sequence_keys(attachment, keys);
        }
        let (count, mut rows) = (self.key_count()?, Vec::<DeformRow>::new());
        for _ in 0..count {
            let time = self.time_and_curve(rows.last_mut().map(|before| &mut before.curve))?;
            let length = self.input.index()?;
            let start = if length > 0 { self.input.index()? } else { 0 };
            rows.push(DeformRow {
                time,
                start,
                numbers: self.input.repeat(length, Input::float)?,
                curve: Curve::Linear,
            });
        }
        self.builder.add_deform_keys(attachment, rows)
    }

    /// A deform key's time, and the curve that leads to it.
    fn time_and_curve(&mut self, curve: Option<&mut Curve>) -> Result<f32> {
        let early = (self.version >= V4_0).then(|| self.input.float()).transpose()?;
        if let Some(curve) = curve {
            *curve = self.curve(1)?;
        }
        early.map_or_else(|| self.input.float(), Ok)
    }

    fn floats(&mut self, values: usize, columns: Columns) -> Result {
        self.numbers(values, columns, |reader| reader.input.repeat(columns.len(), Input::float))
    }

    fn numbers(&mut self, values: usize, columns: Columns, read: impl Fn(&mut Self) -> Result<Vec<f32>>) -> Result {
        let rows = self.rows(columns.len(), read)?;
        self.builder.add_numbers(values, columns, &rows)
    }

    fn key_count(&mut self) -> Result<usize> {
        let count = self.input.index()?;
        self.skip_total().map(|()| count)
    }

    fn rows(&mut self, columns: usize, read: impl Fn(&mut Self) -> Result<Vec<f32>>) -> Result<Vec<Row>> {
        let (count, mut rows) = (self.key_count()?, Vec::new());
        for index in 0..count {
            rows.push(Row::new(self.input.float()?, &read(self)?, Curve::Linear));
            let curved =
                if self.version >= V4_0 { index.checked_sub(1) } else { Some(index).filter(|_| index + 1 < count) };
            if let Some(curved) = curved {
                rows[curved].curve = self.curve(columns)?;
            }
        }
        Ok(rows)
    }

    fn curve(&mut self, columns: usize) -> Result<Curve> {
        let input = &mut self.input;
        match input.byte()? {
            0 => Ok(Curve::Linear),
            1 => Ok(Curve::Stepped),
            2 if self.version >= V4_0 => handles(input, columns),
            2 => Ok(Curve::Shares([input.point()?, input.point()?])),
            other => Err(format!("there is no kind of curve {other}")),
        }
    }
}
