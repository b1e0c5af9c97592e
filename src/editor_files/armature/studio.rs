//! Armatures as Cocos Studio 1 exports them: `.ExportJson`, or the same in binary.

use std::rc::Rc;

use batchlab_base::geometry::Vec2;
use batchlab_batch::{Blend, BlendFactor};

use super::{
    AnimationData, ArmatureData, BoneData, Display, Export, Key, Movement, Pose, State, Track, in_turn, unless_empty,
    unwind,
};
use crate::record::{Fields, Record, is_binary};

/// The versions from which keys are numbered and add to their bones, angles may pass a turn, and keys have colours.
const OFFSETS: f32 = 0.3;
const FREE_ANGLES: f32 = 1.0;
const COLORS: f32 = 1.1;

struct Reader {
    /// Multiplies every position.
    scale: f32,
    /// That of the last armature, which the engine takes for all of the movements.
    version: f32,
    is_binary: bool,
}

impl Export {
    pub fn from_studio(bytes: &[u8]) -> Result<Self, String> {
        let record = Record::parse(bytes)?;
        let file = record.fields();
        let reader = Reader {
            scale: file.float("content_scale", 1.0),
            version: file.list("armature_data").last().map_or(0.0, version),
            is_binary: is_binary(bytes),
        };
        let animation = |fields: Fields| {
            let movements = fields.list("mov_data").map(|movement| reader.movement(movement)).collect();
            Rc::new(AnimationData { name: fields.text("name").into(), movements })
        };
        let pivot = |fields: Fields| (fields.text("name").into(), fields.pair(["pX", "pY"], 0.0));
        Ok(Self {
            armatures: file.list("armature_data").map(|fields| reader.armature(fields)).collect::<Result<_, _>>()?,
            animations: file.list("animation_data").map(animation).collect(),
            pivots: file.list("texture_data").map(pivot).collect(),
            sheets: file.texts("config_file_path"),
        })
    }
}

fn version(armature: Fields) -> f32 {
    armature.float("version", 0.1)
}

impl Reader {
    fn armature(&self, fields: Fields) -> Result<Rc<ArmatureData>, String> {
        let bone = |bone: Fields| BoneData {
            name: bone.text("name").into(),
            parent: bone.text("parent").into(),
            pose: self.pose(bone, 0.0),
            z: bone.int("z", 0),
            displays: bone.list("display_data").map(|display| self.display(display)).collect(),
        };
        ArmatureData::new(fields.text("name"), version(fields) >= OFFSETS, fields.list("bone_data").map(bone).collect())
    }

    fn pose(&self, fields: Fields, usual_skew: f32) -> Pose {
        let position: Vec2 = fields.pair(["x", "y"], 0.0) * self.scale;
        Pose { position, scale: fields.pair(["cX", "cY"], 1.0), skew: fields.pair(["kX", "kY"], usual_skew) }
    }

    fn display(&self, fields: Fields) -> Display {
        let name = fields.text("name").into();
        match fields.int("displayType", 0) {
            1 => Display::Armature(name),
            2 => Display::Particles(fields.text("plist").into()),
            _ => {
                // The engine skews a picture by a radian if JSON does not say otherwise.
                let pose = |skin| self.pose(skin, if self.is_binary { 0.0 } else { 1.0 });
                Display::Picture { name, pose: fields.list("skin_data").next().map(pose).unwrap_or_default() }
            }
        }
    }

    fn movement(&self, fields: Fields) -> Rc<Movement> {
        let track = |track: Fields| {
            let keys = self.keys(track);
            let delay = track.float("dl", 0.0);
            (!keys.is_empty()).then(|| (track.text("name").into(), Rc::new(Track { delay, stretch: 1.0, keys })))
        };
        let (duration, length) = (fields.int("dr", 0), fields.int("drTW", 0));
        Rc::new(Movement {
            name: fields.text("name").into(),
            duration,
            length: if length == 0 { duration } else { length },
            approach: fields.int("to", 0),
            speed: fields.float("sc", 1.0),
            loops: fields.flag("lp", true),
            easing: fields.int("twE", 0),
            tracks: fields.list("mov_bone_data").filter_map(track).collect(),
        })
    }

    fn keys(&self, track: Fields) -> Vec<Key> {
        let lasting = track.list("frame_data").map(|key| (self.key(key), key.int("dr", 1)));
        let mut keys = if self.version < OFFSETS { in_turn(lasting) } else { lasting.map(|(key, _)| key).collect() };
        if self.version < FREE_ANGLES {
            unwind(&mut keys);
        }
        keys
    }

    fn key(&self, fields: Fields) -> Key {
        let factor = |key, usual| BlendFactor::from_code(fields.int(key, -1).cast_unsigned()).unwrap_or(usual);
        let has_color = self.version >= COLORS && fields.has("color");
        let channel = |key| if has_color { fields.get("color").int(key, 255) } else { 255 };
        let state = State {
            pose: self.pose(fields, 0.0),
            turns: 0.0,
            z: fields.int("z", 0),
            display: fields.int("dI", 0),
            blend: Blend {
                source: factor("bd_src", BlendFactor::One),
                destination: factor("bd_dst", BlendFactor::OneMinusSrcAlpha),
            },
            color: ["r", "g", "b", "a"].map(channel),
            has_color,
            tweens: fields.flag("tweenFrame", true),
            easing: fields.int("twE", 0),
            // The engine loses the curves of a binary file.
            curve: fields.floats("twEP").filter(|_| !self.is_binary),
        };
        Key { frame: fields.int("fi", 0), state, event: unless_empty(fields.text("evt")), movement: None }
    }
}
