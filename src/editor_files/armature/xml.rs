//! Armatures as the DragonBones panel for Flash exports them. Y points down, angles are in degrees, and a key says
//! where its bone is in the whole armature.

use std::rc::Rc;

use batchlab_assets::atof;
use batchlab_assets::xml::{self, Element, Node};
use batchlab_base::geometry::{Vec2, vec2};
use batchlab_batch::{Blend, BlendFactor};
use rustc_hash::FxHashMap;

use super::{
    AnimationData, ArmatureData, BoneData, Display, Export, Key, Movement, Pose, State, Track, in_turn, unless_empty,
    unwind,
};

const SINE_IN_OUT: i32 = 3;

/// The names of the attributes, which changed with version 2.
struct Reader {
    position: [&'static str; 2],
    pivot: [&'static str; 2],
}

impl Export {
    pub fn from_xml(bytes: &[u8]) -> Result<Self, String> {
        xml::parse(bytes, |root| {
            if root.all("armatures").next().is_none() {
                return Err(root.fault("has no <armatures>, so this is not a DragonBones export"));
            }
            let reader = match float(root, "version", 0.0) {
                2.0.. => Reader { position: ["cocos2d_x", "cocos2d_y"], pivot: ["cocos2d_pX", "cocos2d_pY"] },
                _ => Reader { position: ["x", "y"], pivot: ["pX", "pY"] },
            };
            let under = |group, name| root.all(group).flat_map(move |group| group.all(name));
            let armatures: Vec<_> = under("armatures", "armature").map(armature).collect::<Result<_, _>>()?;
            let parents = armatures.iter().flat_map(|armature| {
                armature.bones.iter().map(|bone| ((armature.name.as_str(), bone.name.as_str()), bone.parent.as_str()))
            });
            let parents: FxHashMap<_, _> = parents.collect();
            let animation = |element: Node| {
                let name = text(element, "name");
                let parent_of = |bone: &str| parents.get(&(name, bone)).map(|parent| parent.to_string());
                let movements = element.all("mov").map(|movement| reader.movement(movement, &parent_of)).collect();
                Rc::new(AnimationData { name: name.into(), movements })
            };
            let animations = under("animations", "animation").map(animation).collect();
            let pivots = under("TextureAtlas", "SubTexture").map(|picture| reader.pivot(picture)).collect();
            Ok(Self { armatures, animations, pivots, sheets: Vec::new() })
        })
    }
}

fn text<'a>(element: Node<'a, '_>, key: &str) -> &'a str {
    element.attribute(key).unwrap_or_default()
}

/// Flash writes NaN for a value that does not apply.
fn float(element: Node, key: &str, default: f32) -> f32 {
    element.attribute(key).map(|text| atof(text) as f32).filter(|number| number.is_finite()).unwrap_or(default)
}

fn int(element: Node, key: &str, default: i32) -> i32 {
    float(element, key, default as f32) as i32
}

fn pair(element: Node, keys: [&str; 2], default: f32) -> Vec2 {
    keys.map(|key| float(element, key, default)).into()
}

fn easing(element: Node) -> i32 {
    match int(element, "twE", 0) {
        2 => SINE_IN_OUT,
        number => number,
    }
}

fn armature(element: Node) -> Result<Rc<ArmatureData>, String> {
    let display = |display: Node| match (text(display, "name").into(), int(display, "isArmature", 0)) {
        (name, 0) => Display::Picture { name, pose: Pose::default() },
        (name, _) => Display::Armature(name),
    };
    let bone = |bone: Node| BoneData {
        name: text(bone, "name").into(),
        parent: text(bone, "parent").into(),
        pose: Pose::default(),
        z: int(bone, "z", 0),
        displays: bone.all("d").map(display).collect(),
    };
    ArmatureData::new(text(element, "name"), false, element.all("b").map(bone).collect())
        .map_err(|cause| element.fault(format_args!("cannot be used: {cause}")))
}

impl Reader {
    fn pivot(&self, picture: Node) -> (String, Vec2) {
        let share = pair(picture, self.pivot, 0.0) / pair(picture, ["width", "height"], 0.0);
        (text(picture, "name").into(), vec2(share.x, 1.0 - share.y))
    }

    fn movement(&self, element: Node, parent_of: &dyn Fn(&str) -> Option<String>) -> Rc<Movement> {
        // Of two tracks for one bone, the first counts.
        let mut timelines = FxHashMap::default();
        for track in element.all("b") {
            timelines.entry(text(track, "name")).or_insert_with(|| (track, self.poses(track)));
        }
        let track = |(&bone, &(track, _)): (&&str, &(Node, Vec<_>))| {
            let parent = timelines.get(parent_of(bone)?.as_str()).map_or(&[][..], |(_, poses)| poses);
            Some((bone.into(), self.track(track, parent)?))
        };
        let (duration, length) = (int(element, "dr", 0), int(element, "drTW", 0));
        Rc::new(Movement {
            name: text(element, "name").into(),
            duration,
            length: if length == 0 { duration } else { length },
            approach: int(element, "to", 0),
            speed: 1.0,
            loops: int(element, "lp", 1) != 0,
            easing: easing(element),
            tracks: timelines.iter().filter_map(track).collect(),
        })
    }

    /// Each key's frame and pose, in the armature's space.
    fn poses(&self, track: Node) -> Vec<(i32, Pose)> {
        let keys = in_turn(track.all("f").map(|key| (self.key(key), int(key, "dr", 1))));
        keys.into_iter().map(|key| (key.frame, key.state.pose)).collect()
    }

    /// A key is taken relative to the last key of its parent, whose scale does not count.
    fn track(&self, element: Node, parent: &[(i32, Pose)]) -> Option<Rc<Track>> {
        let mut keys = in_turn(element.all("f").map(|key| (self.key(key), int(key, "dr", 1))));
        let (end, own) = keys.split_last_mut()?;
        for key in own.iter_mut().filter(|_| !parent.is_empty()) {
            let (_, outer) = parent[parent.partition_point(|&(frame, _)| frame <= key.frame).saturating_sub(1)];
            let outer = Pose { scale: Vec2::ONE, ..outer }.matrix();
            key.state.pose = Pose::of_matrix(outer.inverse() * key.state.pose.matrix());
        }
        end.state = own.last()?.state;
        unwind(&mut keys);
        let delay = float(element, "dl", 0.0);
        Some(Rc::new(Track { delay: delay - f32::from(delay > 0.0), stretch: float(element, "sc", 1.0), keys }))
    }

    fn key(&self, element: Node) -> Key {
        let flip = vec2(1.0, -1.0);
        let pose = Pose {
            position: pair(element, self.position, 0.0) * flip,
            scale: pair(element, ["cX", "cY"], 1.0),
            skew: pair(element, ["kX", "kY"], 0.0).map(f32::to_radians) * flip,
        };
        // Each channel has an offset and a percentage, and the engine adds them.
        let tint = element.all("colorTransform").next();
        let channel = |tint: Node, [offset, percent]: [&str; 2]| {
            (2.55 * f64::from(int(tint, percent, 100)) + f64::from(int(tint, offset, 0))) as i32
        };
        let channels = [["r", "rM"], ["g", "gM"], ["b", "bM"], ["a", "aM"]];
        let state = State {
            pose,
            turns: float(element, "twR", 0.0),
            z: int(element, "z", 0),
            display: int(element, "dI", 0),
            blend: blend(int(element, "bd", 0)),
            color: tint.map_or([255; 4], |tint| channels.map(|keys| channel(tint, keys))),
            has_color: tint.is_some(),
            tweens: !matches!(text(element, "tweenFrame"), "0" | "false"),
            easing: easing(element),
            curve: None,
        };
        Key { frame: 0, state, event: unless_empty(text(element, "evt")), movement: unless_empty(text(element, "mov")) }
    }
}

/// Of Flash's modes, the engine has multiply, screen and add.
fn blend(mode: i32) -> Blend {
    match mode {
        3 => Blend { source: BlendFactor::DstColor, destination: BlendFactor::OneMinusSrcAlpha },
        5 => Blend { source: BlendFactor::One, destination: BlendFactor::OneMinusSrcColor },
        8 => Blend::ADDITIVE,
        _ => Blend::PREMULTIPLIED,
    }
}
