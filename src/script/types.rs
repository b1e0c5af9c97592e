//! The engine's small value types, which Lua writes as tables, and its singletons.

use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::particles::EmitterMode;
use batchlab_assets::tile_map::Orientation;
use batchlab_assets::{Texture, plist};
use batchlab_base::error::Result;
use batchlab_base::geometry::{Affine2, Mat4, Quat, Rect, Rgba, Vec2, Vec3, lift};
use batchlab_batch::{Blend, BlendFactor};
use batchlab_scene::{CAMERA, Camera, Class, Object, SPRITE_FRAME, SpriteFrame, TEXTURE, Value};
use batchlab_text::{Align, Overflow};

use crate::convert::{Classed, Ret, arg, classed, numbered, ret};
use crate::raw::Call;

classed!(SpriteFrame: SPRITE_FRAME, Arc<Texture>: TEXTURE);

arg!(Arc<Texture>, TEXTURE.name, |call, index| call.read::<Rc<Self>>(index).map(Rc::unwrap_or_clone));
ret!(Arc<Texture>, TEXTURE.name, |call, texture| call.push_object(Rc::new(texture)));

const POINT: [&str; 2] = ["x", "y"];
const SIZE: [&str; 2] = ["width", "height"];

#[inline]
fn pair(call: &Call, index: std::ffi::c_int, keys: [&str; 2], other_keys: [&str; 2]) -> Option<Vec2> {
    let pair = call.fields(index, keys)?;
    let is_other = pair == [0.0; 2] && call.world.profiles().any(|profile| profile.points_are_sizes);
    if is_other { call.fields(index, other_keys) } else { Some(pair) }.map(Vec2::from_array)
}

arg!(Vec2, "cc.Point", |call, index| pair(call, index, POINT, SIZE));
ret!(Vec2, "cc.Point", |call, point| call.push_fields(POINT, point.to_array()));

#[derive(Clone, Copy, Default)]
pub struct Size(pub Vec2);

arg!(Size, "cc.Size", |call, index| pair(call, index, SIZE, POINT).map(Self));
ret!(Size, "cc.Size", |call, size| call.push_fields(SIZE, size.0.to_array()));

const RECT: [&str; 4] = ["x", "y", "width", "height"];

arg!(Rect, "cc.Rect", |call, index| call
    .fields(index, RECT)
    .map(|[x, y, width, height]| Self::new(x, y, width, height)));
ret!(Rect, "cc.Rect", |call, Rect { origin, size }| call.push_fields(RECT, [origin.x, origin.y, size.x, size.y]));

/// Red, green and blue, from 0 to 255.
pub type Rgb = [u8; 3];
/// Red, green, blue and alpha, from 0 to 1.
pub type Color4F = [f32; 4];

const RGB: [&str; 3] = ["r", "g", "b"];
const RGBA: [&str; 4] = ["r", "g", "b", "a"];

arg!(Rgb, "cc.Color3B", |call, index| call.fields(index, RGB));
ret!(Rgb, "cc.Color3B", |call, color| call.push_fields(RGB, color));
arg!(Rgba, "cc.Color4B", |call, index| {
    let [red, green, blue] = call.read(index)?;
    Some([red, green, blue, call.field::<Option<u8>>(index, "a")?.unwrap_or(255)])
});
ret!(Rgba, "cc.Color4B", |call, color| call.push_fields(RGBA, color));
arg!(Color4F, "cc.Color4F", |call, index| call.fields(index, RGBA));
ret!(Color4F, "cc.Color4F", |call, color| call.push_fields(RGBA, color));

pub fn rgb([red, green, blue, _]: Rgba) -> Rgb {
    [red, green, blue]
}

/// `ccb.BlendFactor`. Where one of its numbers is also a GL constant, both mean the same factor.
const BACKEND_FACTORS: [Option<BlendFactor>; 12] = {
    use BlendFactor::*;
    [
        Some(Zero),
        Some(One),
        Some(SrcColor),
        Some(OneMinusSrcColor),
        Some(SrcAlpha),
        Some(OneMinusSrcAlpha),
        Some(DstColor),
        Some(OneMinusDstColor),
        Some(DstAlpha),
        Some(OneMinusDstAlpha),
        None,
        Some(SrcAlphaSaturate),
    ]
};

fn has_backend(call: &Call) -> bool {
    call.world.profiles().any(|profile| profile.backend.is_some())
}

fn number_of(call: &Call, factor: BlendFactor) -> u32 {
    let place = BACKEND_FACTORS.iter().position(|&known| known == Some(factor));
    place.filter(|_| has_backend(call)).map_or(factor.code(), |place| place as u32)
}

arg!(BlendFactor, "gl.BlendFactor", |call, index| {
    let number = call.read(index)?;
    Self::from_code(number).or_else(|| *BACKEND_FACTORS.get(number as usize).filter(|_| has_backend(call))?)
});
arg!(Blend, "cc.BlendFunc", |call, index| Some(Self {
    source: call.field(index, "src")?,
    destination: call.field(index, "dst")?
}));
ret!(Blend, "cc.BlendFunc", |call, blend| call
    .push_fields(["src", "dst"], [blend.source, blend.destination].map(|factor| number_of(call, factor))));

ret!(Affine2, "cc.AffineTransform", |call, matrix| call
    .push_fields(["a", "b", "c", "d", "tx", "ty"], matrix.to_cols_array()));

arg!(Vec3, "cc.Vec3", |call, index| {
    Some(call.read::<Vec2>(index)?.extend(call.field::<Option<f32>>(index, "z")?.unwrap_or_default()))
});
ret!(Vec3, "cc.Vec3", |call, point| call.push_fields(["x", "y", "z"], point.to_array()));
arg!(Quat, "cc.Vec4", |call, index| call.fields(index, ["x", "y", "z", "w"]).map(Self::from_array));
ret!(Quat, "cc.Vec4", |call, turn| call.push_fields(["x", "y", "z", "w"], turn.to_array()));

// Sixteen numbers, column by column. A flat transform does too.
arg!(Mat4, "number[]|cc.AffineTransform", |call, index| {
    let whole = call.read::<Vec<f32>>(index).and_then(|numbers| numbers.try_into().ok());
    let flat = || call.field::<Option<f32>>(index, "tx")?.and(call.fields(index, ["a", "b", "c", "d", "tx", "ty"]));
    whole.map(|it| Self::from_cols_array(&it)).or_else(|| Some(lift(Affine2::from_cols_array(&flat()?), 1.0)))
});

impl Ret for Mat4 {
    fn lua_type() -> String {
        "number[]".into()
    }

    fn push(self, call: &Call) -> Result<std::ffi::c_int> {
        self.to_cols_array().to_vec().push(call)
    }
}

pub fn from_plist(value: &plist::Value) -> Value {
    match value {
        plist::Value::Array(values) => Value::List(values.iter().map(from_plist).collect()),
        plist::Value::Dictionary(fields) => {
            Value::Record(fields.iter().map(|(key, value)| (key.as_str().into(), from_plist(value))).collect())
        }
        plist::Value::Boolean(flag) => Value::Bool(*flag),
        plist::Value::Real(number) => Value::Number(*number),
        plist::Value::Integer(number) => Value::Number(number.as_signed().unwrap_or(i64::MAX) as f64),
        plist::Value::String(text) => text.as_str().into(),
        _ => Value::Nil,
    }
}

/// The one object of `T`'s class. Its state is in the world.
pub struct The<T>(PhantomData<T>);

pub fn the<T>() -> The<T> {
    The(PhantomData)
}

impl<T: Classed> Object for The<T> {
    fn class(&self) -> &'static Class {
        T::CLASS
    }

    fn identity(&self) -> usize {
        std::ptr::from_ref(T::CLASS).addr()
    }
}

impl<T: Classed> Classed for The<T> {
    const CLASS: &'static Class = T::CLASS;
}

impl<T: Classed> Ret for The<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn push(self, call: &Call) -> Result<std::ffi::c_int> {
        call.push_object(Rc::new(self));
        Ok(1)
    }
}

classed!(Camera: CAMERA);
numbered!(Align, "integer", [Align::Start, Align::Center, Align::End]);
numbered!(Overflow, "integer", [Overflow::None, Overflow::Clamp, Overflow::Shrink, Overflow::ResizeHeight]);
numbered!(EmitterMode, "integer", [EmitterMode::Gravity, EmitterMode::Radius]);
numbered!(
    Orientation,
    "integer",
    [Orientation::Orthogonal, Orientation::Hexagonal, Orientation::Isometric, Orientation::Staggered]
);
