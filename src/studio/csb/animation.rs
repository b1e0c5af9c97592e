//! The key frames and named clips of a `.csb` file.

use batchlab_base::geometry::{Vec2, WHITE};
use batchlab_batch::Blend;
use glam::Vec3;

use super::blend;
use super::nodes::{Resource, resource};
use super::table::Table;

#[derive(Default)]
pub struct Animation {
    /// In frames, of which there are 60 to a second.
    pub duration: i32,
    pub speed: f32,
    pub clips: Vec<Clip>,
    /// In the order in which they apply.
    pub tracks: Vec<Track>,
}

#[derive(Clone)]
pub struct Clip {
    pub name: String,
    pub start: i32,
    pub end: i32,
}

/// One property of one node over time.
pub struct Track {
    pub action_tag: i32,
    /// At least one, in order of time.
    pub keys: Vec<Key>,
}

#[derive(Clone)]
pub struct Key {
    pub frame: i32,
    /// Whether the value glides to that of the next key.
    pub tweens: bool,
    /// 0 is linear, -1 the curve through `easing_points`, and from 1 come the eases, in, out and in-out.
    pub easing: i32,
    pub easing_points: Vec<Vec2>,
    pub setting: Setting,
}

#[derive(Clone)]
pub enum Setting {
    Number(Property, Vec3),
    Visible(bool),
    Z(i32),
    Image(Resource),
    Blend(Blend),
    Event(String),
    /// Drives the timeline of a nested file.
    Inner(InnerPlay),
}

/// What can glide.
#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Position,
    Scale,
    Rotation,
    Anchor,
    Color,
    Opacity,
}

#[derive(Clone)]
pub enum InnerPlay {
    Clip { name: String, loops: bool },
    Still(i32),
}

pub(super) fn animation(file: Table) -> Animation {
    let action = file.table(4);
    let clip = |table: Table| Clip { name: table.text(0), start: table.int(1, 0), end: table.int(2, 0) };
    let track = |table: Table| {
        let property = table.text(0);
        let mut keys: Vec<_> = table.tables(2).filter_map(|frame| key(&property, frame)).collect();
        keys.sort_by_key(|key| key.frame);
        (!keys.is_empty()).then(|| (property, Track { action_tag: table.int(1, 0), keys }))
    };
    // The engine orders them by the property's name.
    let mut tracks: Vec<_> = action.tables(2).filter_map(track).collect();
    tracks.sort_by(|a, b| a.0.cmp(&b.0));
    Animation {
        duration: action.int(0, 0),
        speed: action.float(1, 0.0),
        clips: file.tables(5).map(clip).collect(),
        tracks: tracks.into_iter().map(|(_, track)| track).collect(),
    }
}

/// A frame has a field for each type of value, and the property says which one is filled.
fn key(property: &str, frame: Table) -> Option<Key> {
    let pair = |property| move |table: Table| Setting::Number(property, table.pair(2).unwrap_or_default().extend(0.0));
    let read = |field: usize, setting: &dyn Fn(Table) -> Setting| {
        let table = frame.table(field);
        let easing = table.table(if property == "ActionValue" { 5 } else { 3 });
        table.exists().then(|| Key {
            frame: table.int(0, 0).max(0),
            tweens: table.flag(1, true),
            easing: easing.int(0, -1),
            easing_points: easing.pairs(1),
            setting: setting(table),
        })
    };
    match property {
        "Position" => read(0, &pair(Property::Position)),
        "Scale" => read(1, &pair(Property::Scale)),
        "RotationSkew" => read(1, &pair(Property::Rotation)),
        "AnchorPoint" => read(1, &pair(Property::Anchor)),
        "CColor" => read(2, &|table| {
            Setting::Number(Property::Color, Vec3::from_slice(&table.color(2).unwrap_or(WHITE).map(f32::from)))
        }),
        "FileData" => read(3, &|table| Setting::Image(resource(table.table(2)))),
        "FrameEvent" => read(4, &|table| Setting::Event(table.text(2))),
        "Alpha" => read(5, &|table| Setting::Number(Property::Opacity, Vec3::splat((table.int(2, 0) as u8).into()))),
        "ZOrder" => read(5, &|table| Setting::Z(table.int(2, 0))),
        "VisibleForFrame" => read(6, &|table| Setting::Visible(table.flag(2, true))),
        "ActionValue" => read(7, &|table| match table.int(2, 0) {
            mode @ (0 | 1) => Setting::Inner(InnerPlay::Clip { name: table.text(3), loops: mode == 0 }),
            _ => Setting::Inner(InnerPlay::Still(table.int(4, 0))),
        }),
        "BlendFunc" => read(8, &|table| Setting::Blend(blend(table, 2).unwrap_or(Blend::PREMULTIPLIED))),
        _ => None,
    }
}
