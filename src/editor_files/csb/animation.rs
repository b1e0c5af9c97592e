//! The key frames and named clips of a `.csb` file.

use std::rc::Rc;

use batchlab_base::geometry::{Vec2, WHITE};
use batchlab_batch::Blend;
use glam::Vec3;

use super::nodes::{Resource, resource};
use super::table::Table;
use super::{Edition, blend};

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
    pub keys: Rc<[Key]>,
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
    /// "start" or "stop", for particles.
    Playable(String),
}

/// What can glide.
#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Position,
    Scale,
    Rotation,
    Skew,
    Anchor,
    Color,
    Opacity,
}

#[derive(Clone, Default)]
pub struct InnerPlay {
    /// As `ccs.InnerActionType` numbers them: in a loop, once, or a still.
    pub mode: i32,
    /// Whether the clip says what to play, and not the first and last frame.
    pub is_named: bool,
    pub clip: String,
    pub start: i32,
    pub end: i32,
    pub still: i32,
}

/// What a track's keys set.
#[derive(Clone, Copy)]
enum Reading {
    Pair(Property),
    Color,
    /// The alpha of a colour.
    Alpha,
    Opacity,
    Image,
    Event,
    Z,
    Visible,
    Inner,
    Blend,
}

pub(super) fn animation<'a>(action: Table, clips: impl Iterator<Item = Table<'a>>, edition: Edition) -> Animation {
    let clip = |table: Table| Clip { name: table.text(0), start: table.int(1, 0), end: table.int(2, 0) };
    let mut tracks = Vec::new();
    for table in action.tables(2) {
        let property = table.text(0);
        for &(field, reading) in readings(&property, edition) {
            let mut keys: Vec<_> = table.tables(2).filter_map(|frame| key(frame.table(field), reading)).collect();
            keys.sort_by_key(|key| key.frame);
            if !keys.is_empty() {
                tracks.push((property.clone(), Track { action_tag: table.int(1, 0), keys: keys.into() }));
            }
        }
    }
    // The engine orders them by the property's name.
    tracks.sort_by(|a, b| a.0.cmp(&b.0));
    Animation {
        duration: action.int(0, 0),
        speed: action.float(1, 0.0),
        clips: clips.map(clip).collect(),
        tracks: tracks.into_iter().map(|(_, track)| track).collect(),
    }
}

/// A frame has a field for each type of value, and the property says which one is filled.
fn readings(property: &str, edition: Edition) -> &'static [(usize, Reading)] {
    use Edition::*;
    use Reading::*;
    match (edition, property) {
        (Later, "Position") => &[(0, Pair(Property::Position))],
        (Later, "Scale") => &[(1, Pair(Property::Scale))],
        (Later, "RotationSkew") => &[(1, Pair(Property::Rotation))],
        (Later, "AnchorPoint") => &[(1, Pair(Property::Anchor))],
        (Later, "CColor") => &[(2, Color)],
        (Later, "FileData") => &[(3, Image)],
        (Later, "FrameEvent") => &[(4, Event)],
        (Later, "Alpha") => &[(5, Opacity)],
        (Later, "ZOrder") => &[(5, Z)],
        (Later, "VisibleForFrame") => &[(6, Visible)],
        (Later, "ActionValue") => &[(7, Inner)],
        (Later, "BlendFunc") => &[(8, Blend)],
        (First, "VisibleFrame") => &[(0, Visible)],
        (First, "ZOrderFrame") => &[(1, Z)],
        (First, "RotationSkewFrame") => &[(2, Pair(Property::Rotation))],
        (First, "EventFrame") => &[(3, Event)],
        (First, "AnchorPointFrame") => &[(4, Pair(Property::Anchor))],
        (First, "PositionFrame") => &[(5, Pair(Property::Position))],
        (First, "ScaleFrame") => &[(6, Pair(Property::Scale))],
        (First, "ColorFrame") => &[(7, Color), (7, Alpha)],
        (First, "TextureFrame") => &[(8, Image)],
        _ => &[],
    }
}

fn key(table: Table, reading: Reading) -> Option<Key> {
    let color = || table.color(2).unwrap_or(WHITE).map(f32::from);
    let setting = match reading {
        Reading::Pair(property) => Setting::Number(property, table.pair(2).unwrap_or_default().extend(0.0)),
        Reading::Color => Setting::Number(Property::Color, Vec3::from_slice(&color())),
        Reading::Alpha => Setting::Number(Property::Opacity, Vec3::splat(color()[3])),
        Reading::Opacity => Setting::Number(Property::Opacity, Vec3::splat((table.int(2, 0) as u8).into())),
        Reading::Image => Setting::Image(resource(table.table(2))),
        Reading::Event => Setting::Event(table.text(2)),
        Reading::Z => Setting::Z(table.int(2, 0)),
        Reading::Visible => Setting::Visible(table.flag(2, true)),
        Reading::Blend => Setting::Blend(blend(table, 2).unwrap_or(Blend::PREMULTIPLIED)),
        Reading::Inner => {
            let (mode, clip, still) = (table.int(2, 0), table.text(3), table.int(4, 0));
            Setting::Inner(InnerPlay { mode, is_named: true, clip, still, ..InnerPlay::default() })
        }
    };
    let easing = table.table(if matches!(reading, Reading::Inner) { 5 } else { 3 });
    table.exists().then(|| Key {
        frame: table.int(0, 0).max(0),
        tweens: table.flag(1, true),
        easing: easing.int(0, -1),
        easing_points: easing.pairs(1),
        setting,
    })
}
