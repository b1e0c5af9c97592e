//! The animations of a JSON export.

use glam::{Vec4, vec2};

use super::fields::Fields;
use super::{Reader, each_entry, event_values, ik_values, points};
use crate::Result;
use crate::animation::{Key, Playback};
use crate::data::{BONE_VALUES, Inherit};
use crate::read::build::shared;
use crate::read::keys::{BONE, Columns, Curve, DeformRow, IK, PATH, Row, SLOT, TRANSFORM};
use crate::version::{V3_8, V4_0};

fn keys<'a, T>(list: Fields<'a>, mut value: impl FnMut(Fields<'a>) -> Result<T>) -> Result<Vec<Key<T>>> {
    list.items()?.map(|key| Ok(Key { time: key.number("time", 0.0)?, value: value(key)? })).collect()
}

fn columns(known: &[(&str, Columns)], name: &str) -> Result<Columns> {
    Ok(known.iter().find(|known| known.0 == name).ok_or("there is no such kind of timeline")?.1)
}

impl Reader<'_> {
    pub(super) fn animation(&mut self, name: &str, animation: Fields) -> Result {
        let part = |spellings| animation.get(animation.spelling(spellings));
        self.builder.add_animation(name)?;
        each_entry(part(&["slots"]), "slot", |slot, timelines| {
            let slot = self.slots.find(slot)?;
            each_entry(timelines, "timeline", |kind, list| self.slot_timeline(slot, kind, list))
        })?;
        each_entry(part(&["bones"]), "bone", |bone, timelines| {
            let bone = self.bones.find(bone)?;
            each_entry(timelines, "timeline", |kind, list| self.bone_timeline(bone, kind, list))
        })?;
        each_entry(part(&["ik"]), "constraint", |name, list| {
            let rows = self.rows(list, |key| Ok(ik_values(key)?.into()))?;
            self.builder.add_numbers(self.constraints[0].find(name)?, IK, &rows)
        })?;
        each_entry(part(&["transform"]), "constraint", |name, list| {
            let rows = self.rows(list, |key| Ok(self.mixes(key)?.into()))?;
            self.builder.add_numbers(self.constraints[1].find(name)?, TRANSFORM, &rows)
        })?;
        each_entry(part(&["paths", "path"]), "constraint", |name, timelines| {
            each_entry(timelines, "timeline", |kind, list| {
                let rows = self.rows(list, |key| match kind {
                    "mix" => Ok(self.mixes(key)?.into()),
                    _ => Ok(vec![key.number(key.spelling(&["value", kind]), 0.0)?]),
                })?;
                self.builder.add_numbers(self.constraints[2].find(name)?, columns(&PATH, kind)?, &rows)
            })
        })?;
        each_entry(part(&["physics"]), "constraint", |_, timelines| {
            each_entry(timelines, "timeline", |_, list| {
                keys(list, |_| Ok(())).map(|keys| self.builder.last_until(keys.iter().map(|key| key.time)))
            })
        })?;
        each_entry(part(&["deform", "ffd", "attachments"]), "skin", |skin, slots| {
            let skin = self.builder.skin_named(skin)?;
            each_entry(slots, "slot", |slot, attachments| {
                let slot = self.slots.find(slot)?;
                each_entry(attachments, "attachment", |name, timelines| {
                    self.attachment_timelines(self.builder.attachment(skin, slot, name.into())?, timelines)
                })
            })
        })?;
        let moved = |it: Fields| Ok((self.slots.find(it.name("slot")?)?, it.integer("offset", 0)?));
        let orders = keys(part(&["drawOrder", "draworder"]), |key| key.get("offsets").items()?.map(moved).collect())?;
        self.builder.add_draw_order_keys(orders)?;
        self.builder.animation().events =
            keys(part(&["events"]), |key| event_values(key, self.events.find(key.name("name")?)?))?;
        self.builder.end_animation();
        Ok(())
    }

    fn slot_timeline(&mut self, slot: usize, kind: &str, list: Fields) -> Result {
        let kind = match kind {
            "attachment" => {
                let named = |key: Fields| key.text("name")?.map(shared).transpose();
                let keys = keys(list, |key| Ok(named(key)?.map(|name| self.builder.placeholder(slot, name))))?;
                return self.builder.add_attachment_keys(slot, keys);
            }
            "color" => "rgba",
            "twoColor" => "rgba2",
            other => other,
        };
        let columns = columns(&SLOT, kind)?;
        let rows = self.rows(list, |key| {
            let light = key.color(key.spelling(&["color", "light"]), Vec4::ONE.with_w(key.number("value", 0.0)?))?;
            let all = [light.to_array(), key.color("dark", Vec4::ZERO)?.to_array()];
            Ok(columns.iter().map(|column| all.as_flattened()[column.0]).collect())
        })?;
        self.builder.add_numbers(self.builder.data.slots[slot].values, columns, &rows)
    }

    fn bone_timeline(&mut self, bone: usize, kind: &str, list: Fields) -> Result {
        let (columns, default) = (columns(&BONE, kind)?, f32::from(kind.starts_with("scale")));
        let rows = self.rows(list, |key| {
            Ok(match kind {
                "inherit" => vec![f32::from(key.one_of(kind, Inherit::ALL)? as u8)],
                "flipX" => vec![key.flag("x", false)?.into()],
                "flipY" => vec![key.flag("y", false)?.into()],
                _ if columns.len() == 2 => key.pair(["x", "y"], default)?.to_array().into(),
                _ => vec![key.number(key.spelling(&["value", "angle"]), default)?],
            })
        })?;
        self.builder.add_numbers(bone * BONE_VALUES, columns, &rows)
    }

    fn attachment_timelines(&mut self, attachment: usize, timelines: Fields) -> Result {
        let deform = if timelines.0.is_array() { timelines } else { timelines.get("deform") };
        if !deform.0.is_null() {
            let row = |key: Fields| {
                let (time, start) = (key.number("time", 0.0)?, key.count("offset", 0)?);
                Ok(DeformRow { time, start, numbers: key.numbers("vertices")?, curve: self.curve(key)? })
            };
            self.builder.add_deform_keys(attachment, deform.items()?.map(row).collect::<Result<_>>()?)?;
        }
        if timelines.has("sequence") {
            // A key that gives no delay keeps the one before.
            let mut seconds_per_frame = 0.0;
            let keys = keys(timelines.get("sequence"), |key| {
                seconds_per_frame = key.number("delay", seconds_per_frame)?;
                Ok(Playback {
                    mode: key.choice("mode", Playback::MODES)?,
                    frame: key.count("index", 0)?,
                    seconds_per_frame,
                })
            })?;
            self.builder.add_sequence_keys(attachment, keys)?;
        }
        Ok(())
    }

    fn rows(&self, list: Fields, numbers: impl Fn(Fields) -> Result<Vec<f32>>) -> Result<Vec<Row>> {
        list.items()?.map(|key| Ok(Row::new(key.number("time", 0.0)?, &numbers(key)?, self.curve(key)?))).collect()
    }

    fn curve(&self, key: Fields) -> Result<Curve> {
        let curve = key.get("curve").0;
        if curve.is_null() || curve.is_string() {
            return Ok(if curve == "stepped" { Curve::Stepped } else { Curve::Linear });
        }
        if curve.is_number() && self.version == V3_8 {
            let first = vec2(key.number("curve", 0.0)?, key.number("c2", 0.0)?);
            return Ok(Curve::Shares([first, key.pair(["c3", "c4"], 1.0)?]));
        }
        match points(&key.numbers("curve")?).as_chunks().0 {
            [] => Err("`curve` should have four numbers".into()),
            [shares, ..] if self.version < V4_0 => Ok(Curve::Shares(*shares)),
            handles => Ok(Curve::Handles(handles.to_vec())),
        }
    }
}
