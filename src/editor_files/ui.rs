//! The layouts of Cocos Studio 1's UI editor: a tree of widgets, and actions that move them.

use batchlab_base::geometry::{Vec2, channel};
use batchlab_base::source::Entry;

use crate::Decode;
use crate::record::{Fields, Record, is_binary};

/// Earlier editors name their pictures in another way.
const FIRST_VERSION: i32 = 250;

pub struct Layout {
    pub is_binary: bool,
    /// The sprite sheets to load first.
    pub sheets: Vec<String>,
    pub design_size: Vec2,
    pub root: Widget,
    pub actions: Vec<Action>,
}

pub struct Widget {
    pub number: u32,
    pub class: String,
    /// Each class has its own, with its own defaults.
    pub options: Record,
    pub children: Vec<Widget>,
}

#[derive(Clone)]
pub struct Action {
    pub name: String,
    pub loops: bool,
    /// The seconds to a frame.
    pub unit_time: f32,
    pub parts: Vec<Part>,
}

/// What an action does to one widget.
#[derive(Clone)]
pub struct Part {
    pub action_tag: i32,
    /// One for each property that has keys.
    pub tracks: Vec<Vec<Key>>,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub frame: i32,
    /// Of the way here. 0 is linear, -1 the curve, and from 1 come the eases, in, out and in-out.
    pub easing: i32,
    pub curve: [f32; 4],
    pub setting: Setting,
}

#[derive(Clone, Copy)]
pub enum Setting {
    Position(Vec2),
    Scale(Vec2),
    Rotation(f32),
    Color([u8; 3]),
    Opacity(u8),
}

impl Decode for Layout {
    fn decode(bytes: &[u8]) -> Result<(Self, Vec<Entry>), String> {
        let record = Record::parse(bytes)?;
        let file = record.fields();
        if !file.get("widgetTree").is_object() {
            return Err("it has no \"widgetTree\", so it is not a layout from Cocos Studio 1's UI editor".into());
        }
        let version = file.text("version");
        if version_number(version) < FIRST_VERSION {
            return Err(format!("its version is \"{version}\", and batchlab reads layouts from version 0.2.5.0 on"));
        }
        let mut entries = Vec::new();
        let layout = Self {
            is_binary: is_binary(bytes),
            sheets: file.texts("textures"),
            design_size: file.pair(["designWidth", "designHeight"], 0.0),
            root: widget(file.get("widgetTree"), 0, &mut entries),
            actions: file.get("animation").list("actionlist").map(action).collect(),
        };
        Ok((layout, entries))
    }
}

/// "1.6.0.0" is 1600. A shorter text is 0.
pub fn version_number(version: &str) -> i32 {
    let parts = version.split('.').zip([1000, 100, 10, 1]).filter(|_| version.len() >= 7);
    parts.map(|(part, weight)| i32::from(part.parse::<u8>().unwrap_or_default()) * weight).sum()
}

fn widget(fields: Fields, parent: u32, entries: &mut Vec<Entry>) -> Widget {
    let (class, options) = (fields.text("classname").to_owned(), fields.get("options"));
    entries.push(Entry { parent, name: options.text_or("name", "default").into(), class: class.clone() });
    let number = entries.len() as u32;
    let children = fields.list("children").filter(|child| child.is_object());
    let children = children.map(|child| widget(child, number, entries)).collect();
    Widget { number, class, options: options.to_record(), children }
}

fn action(fields: Fields) -> Action {
    Action {
        name: fields.text("name").into(),
        loops: fields.flag("loop", false),
        unit_time: fields.float("unittime", 0.0),
        parts: fields.list("actionnodelist").map(part).collect(),
    }
}

fn part(fields: Fields) -> Part {
    let track = |property: &str, setting: fn(Fields) -> Setting| {
        let key = |key: Fields| Key {
            frame: key.int("frameid", 0),
            easing: key.int("tweenType", 0),
            curve: key.floats("tweenParameter").unwrap_or_default(),
            setting: setting(key),
        };
        fields.list("actionframelist").filter(|key| key.has(property)).map(key).collect::<Vec<_>>()
    };
    let tracks = [
        track("positionx", |key| Setting::Position(key.pair(["positionx", "positiony"], 0.0))),
        track("scalex", |key| Setting::Scale(key.pair(["scalex", "scaley"], 0.0))),
        track("rotation", |key| Setting::Rotation(key.float("rotation", 0.0))),
        track("opacity", |key| Setting::Opacity(channel(key.int("opacity", 0)))),
        track("colorr", |key| Setting::Color(["colorr", "colorg", "colorb"].map(|name| channel(key.int(name, 0))))),
    ];
    Part {
        action_tag: fields.int("ActionTag", 0),
        tracks: tracks.into_iter().filter(|keys| !keys.is_empty()).collect(),
    }
}
