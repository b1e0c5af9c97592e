//! The files of Cocos Studio 1's scene editor: plain nodes, whose components bring what is drawn.

use batchlab_base::geometry::Vec2;
use batchlab_base::source::Entry;

use crate::Decode;
use crate::record::{Fields, Record};

pub struct Scene {
    pub root: Object,
    /// As JSON, for the game's scripts to read.
    pub triggers: Option<String>,
}

pub struct Object {
    pub number: u32,
    pub name: String,
    pub tag: i32,
    pub z: i32,
    pub visible: bool,
    pub position: Vec2,
    pub scale: Vec2,
    pub rotation: f32,
    /// Only the root has one.
    pub size: Vec2,
    pub components: Vec<Component>,
    pub children: Vec<Object>,
}

pub struct Component {
    pub class: String,
    pub name: String,
    /// A file, or the name of a frame.
    pub path: String,
    /// The sheet that has the frame, if it is one.
    pub sheet: Option<String>,
    /// What an armature plays.
    pub movement: String,
}

impl Decode for Scene {
    fn decode(bytes: &[u8]) -> Result<(Self, Vec<Entry>), String> {
        let (record, mut entries) = (Record::parse(bytes)?, Vec::new());
        let file = record.fields();
        if !is_object(&file) {
            return Err("its \"classname\" is not \"CCNode\", so it is not from Cocos Studio 1's scene editor".into());
        }
        let triggers = file.list("Triggers").next().map(|_| file.get("Triggers").to_json());
        Ok((Self { root: object(file, 0, &mut entries), triggers }, entries))
    }
}

fn is_object(fields: &Fields) -> bool {
    fields.text("classname") == "CCNode"
}

fn object(fields: Fields, parent: u32, entries: &mut Vec<Entry>) -> Object {
    let (name, tag) = (fields.text("name").to_owned(), fields.int("objecttag", -1));
    let known_as = if name.is_empty() { tag.to_string() } else { name.clone() };
    entries.push(Entry { parent, name: known_as, class: "CCNode".into() });
    let number = entries.len() as u32;
    Object {
        number,
        name,
        tag,
        z: fields.int("zorder", 0),
        visible: fields.flag("visible", true),
        position: fields.pair(["x", "y"], 0.0),
        scale: fields.pair(["scalex", "scaley"], 1.0),
        rotation: fields.float("rotation", 0.0),
        size: fields.get("CanvasSize").pair(["_width", "_height"], 0.0),
        components: fields.list("components").map(component).collect(),
        children: fields.list("gameobjects").filter(is_object).map(|child| object(child, number, entries)).collect(),
    }
}

fn component(fields: Fields) -> Component {
    let (class, file) = (fields.text("classname"), fields.get("fileData"));
    Component {
        class: class.into(),
        name: fields.text_or("name", class).into(),
        path: file.text("path").into(),
        sheet: (file.int("resourceType", 0) == 1).then(|| file.text("plistFile").into()),
        movement: fields.text("selectedactionname").into(),
    }
}
