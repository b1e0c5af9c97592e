//! Armatures: bones, what each can show, and the movements that pose them.

mod studio;
mod xml;

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};
use std::rc::Rc;

use batchlab_base::geometry::{Affine2, Vec2, vec2};
use batchlab_batch::Blend;
use rustc_hash::{FxHashMap, FxHashSet};

/// In one armature.
pub const MAX_BONES: usize = 10_000;

#[derive(Default)]
pub struct Export {
    pub armatures: Vec<Rc<ArmatureData>>,
    pub animations: Vec<Rc<AnimationData>>,
    /// The anchor of each picture, by its name without the ending.
    pub pivots: Vec<(String, Vec2)>,
    /// From the file's own folder.
    pub sheets: Vec<String>,
}

#[derive(Default)]
pub struct ArmatureData {
    pub name: String,
    /// Whether a key's pose and Z are added to its bone's. In the oldest files they replace them.
    pub keys_are_offsets: bool,
    /// Parents first.
    pub bones: Vec<Rc<BoneData>>,
}

#[derive(Default)]
pub struct BoneData {
    pub name: String,
    /// Empty for none.
    pub parent: String,
    pub pose: Pose,
    pub z: i32,
    pub displays: Vec<Display>,
}

pub enum Display {
    Picture {
        name: String,
        pose: Pose,
    },
    Armature(String),
    /// A file, from the export's own folder.
    Particles(String),
}

#[derive(Default)]
pub struct AnimationData {
    /// That of its armature.
    pub name: String,
    pub movements: Vec<Rc<Movement>>,
}

impl AnimationData {
    pub fn movement(&self, name: &str) -> Option<&Rc<Movement>> {
        self.movements.iter().rfind(|movement| movement.name == name)
    }
}

pub struct Movement {
    pub name: String,
    /// The frames that its keys are numbered in.
    pub duration: i32,
    /// The frames that it takes to play, at 60 to a second and a speed of 1.
    pub length: i32,
    /// The frames that it takes to reach its first pose from another.
    pub approach: i32,
    pub speed: f32,
    pub loops: bool,
    /// For the keys that have none of their own.
    pub easing: i32,
    /// By bone.
    pub tracks: FxHashMap<String, Rc<Track>>,
}

pub struct Track {
    /// How far a loop lags, as a share of its length.
    pub delay: f32,
    /// Multiplies the movement's length.
    pub stretch: f32,
    /// At least one.
    pub keys: Vec<Key>,
}

#[derive(Clone, Default)]
pub struct Key {
    pub frame: i32,
    pub state: State,
    pub event: Option<Rc<str>>,
    /// What the armature that the bone shows is to play.
    pub movement: Option<Rc<str>>,
}

/// All that a key says of its bone.
#[derive(Clone, Copy)]
pub struct State {
    pub pose: Pose,
    /// Whole turns on the way here.
    pub turns: f32,
    pub z: i32,
    /// Below zero for none.
    pub display: i32,
    pub blend: Blend,
    /// Red, green, blue and alpha, of which 255 is full.
    pub color: [i32; 4],
    pub has_color: bool,
    /// Whether it glides to the next key.
    pub tweens: bool,
    /// 0 is linear, -1 the curve, and from 1 come the eases, in, out and in-out.
    pub easing: i32,
    /// Four points, or else an elastic's period first.
    pub curve: Option<[f32; 8]>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            pose: Pose::default(),
            turns: 0.0,
            z: 0,
            display: 0,
            blend: Blend::PREMULTIPLIED,
            color: [255; 4],
            has_color: false,
            tweens: true,
            easing: 0,
            curve: None,
        }
    }
}

/// Poses add and scale part by part.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    pub scale: Vec2,
    /// In radians: how far the Y axis turns clockwise, and how far the X axis turns the other way.
    pub skew: Vec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { scale: Vec2::ONE, ..Self::ZERO }
    }
}

impl Pose {
    pub const ZERO: Self = Self { position: Vec2::ZERO, scale: Vec2::ZERO, skew: Vec2::ZERO };

    pub fn matrix(self) -> Affine2 {
        let x_axis = Vec2::from_angle(self.skew.y);
        let y_axis = if self.skew.x == -self.skew.y { x_axis } else { Vec2::from_angle(-self.skew.x) }.perp();
        Affine2::from_cols(x_axis * self.scale.x, y_axis * self.scale.y, self.position)
    }

    /// Its scales are never negative: a flip comes out as half a turn of one axis.
    pub fn of_matrix(matrix: Affine2) -> Self {
        let (x_axis, y_axis) = (matrix.matrix2.x_axis, matrix.matrix2.y_axis);
        Self {
            position: matrix.translation,
            scale: vec2(x_axis.length(), y_axis.length()),
            skew: vec2(PI / 2.0 - y_axis.to_angle(), x_axis.to_angle()),
        }
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { position: self.position + other.position, scale: self.scale + other.scale, skew: self.skew + other.skew }
    }
}

impl Sub for Pose {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { position: self.position - other.position, scale: self.scale - other.scale, skew: self.skew - other.skew }
    }
}

impl Mul<f32> for Pose {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { position: self.position * factor, scale: self.scale * factor, skew: self.skew * factor }
    }
}

/// Takes one turn off each angle that is more than half a turn.
pub fn shorter_way(angles: Vec2) -> Vec2 {
    angles.map(|angle| if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle })
}

/// Older editors keep angles within one turn. This moves them so that each key is near the one after it.
fn unwind(keys: &mut [Key]) {
    for place in (1..keys.len()).rev() {
        let step = keys[place].state.pose.skew - keys[place - 1].state.pose.skew;
        keys[place - 1].state.pose.skew += step - shorter_way(step);
    }
}

/// Gives frame numbers to keys that have only durations. The last key is held to its end.
fn in_turn(lasting: impl Iterator<Item = (Key, i32)>) -> Vec<Key> {
    let (mut keys, mut frame) = (Vec::new(), 0_i32);
    for (key, frames) in lasting {
        keys.push(Key { frame, ..key });
        frame = frame.saturating_add(frames);
    }
    keys.extend(keys.last().map(|last| Key { frame, state: last.state, ..Key::default() }));
    keys
}

impl ArmatureData {
    /// Of bones with one name, the last counts.
    fn new(name: &str, keys_are_offsets: bool, bones: Vec<BoneData>) -> Result<Rc<Self>, String> {
        if bones.len() > MAX_BONES {
            return Err(format!("the armature \"{name}\" has more than the limit of {MAX_BONES} bones"));
        }
        let bones: Vec<_> = bones.into_iter().map(Rc::new).collect();
        let by_name: FxHashMap<_, _> = bones.iter().map(|bone| (bone.name.as_str(), bone)).collect();
        let (mut waiting, mut sorted) = (by_name.clone(), Vec::new());
        let mut is_sorted = FxHashSet::default();
        for bone in &bones {
            let (first, mut next) = (sorted.len(), bone.name.as_str());
            while let Some(ancestor) = waiting.remove(next) {
                sorted.push(ancestor.clone());
                next = &ancestor.parent;
            }
            if !next.is_empty() && !is_sorted.contains(next) {
                let fault =
                    if by_name.contains_key(next) { "is its own ancestor" } else { "is a parent, and is missing" };
                return Err(format!("in the armature \"{name}\", the bone \"{next}\" {fault}"));
            }
            sorted[first..].reverse();
            is_sorted.extend(sorted[first..].iter().map(|bone| bone.name.clone()));
        }
        Ok(Rc::new(Self { name: name.into(), keys_are_offsets, bones: sorted }))
    }
}

fn unless_empty(text: &str) -> Option<Rc<str>> {
    (!text.is_empty()).then(|| text.into())
}
