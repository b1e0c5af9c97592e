//! Numbers, booleans, strings, functions, and values of any type.

use std::borrow::Cow;
use std::ffi::c_int;

use batchlab_base::geometry::channel;
use batchlab_scene::{Callback, Value};

use super::{Arg, arg, ret};
use crate::raw::{Call, Kind};

// Infinity and NaN pass, as in the engine: dividing by an empty size is common.
arg!(f64, "number", |call, index| call.stack.number(index));
arg!(f32, "number", |call, index| call.stack.number(index).map(|number| number as f32));
arg!(i32, "integer", |call, index| call.read::<f64>(index).map(|number| number as i32));
arg!(u32, "integer", |call, index| call.read::<f64>(index).map(|number| number as i64 as u32));
arg!(usize, "integer", |call, index| usize::try_from(call.read::<i32>(index)?).ok());
arg!(u8, "integer", |call, index| call.read::<f64>(index).map(channel));
arg!(bool, "boolean", |call, index| matches!(call.stack.kind(index), Kind::Boolean | Kind::Nil)
    .then(|| call.stack.is_true(index)));
arg!(String, "string", |call, index| call.read::<Text>(index).map(Cow::into_owned));
arg!(Callback, "function", |call, index| call.callback(index));
arg!(Value, "any", |call, index| Some(call.value(index)));

ret!(f64, "number", |call, number| call.stack.push_number(number));
ret!(f32, "number", |call, number| call.stack.push_number(number.into()));
ret!(i32, "integer", |call, number| call.stack.push_number(number.into()));
ret!(u32, "integer", |call, number| call.stack.push_number(number.into()));
ret!(u8, "integer", |call, number| call.stack.push_number(number.into()));
ret!(usize, "integer", |call, number| call.stack.push_number(number as f64));
ret!(bool, "boolean", |call, flag| call.stack.push_bool(flag));
ret!(String, "string", |call, text| call.stack.push_bytes(text.as_bytes()));
ret!(&'static str, "string", |call, text| call.stack.push_bytes(text.as_bytes()));
ret!(Value, "any", |call, value| call.push_value(&value));

/// A number at full precision.
pub struct Single(pub f64);

arg!(Single, "number", |call, index| call.read::<f32>(index).and(call.read(index)).map(Self));

/// A string parameter, without a copy.
pub type Text<'a> = Cow<'a, str>;

impl<'a> Arg<'a> for Text<'a> {
    fn lua_type() -> String {
        "string".into()
    }

    #[inline]
    fn read(call: &Call<'a>, index: c_int) -> Option<Self> {
        call.stack.text(index).or_else(|| is_empty_text(call, index).then_some("".into()))
    }
}

fn is_empty_text(call: &Call, index: c_int) -> bool {
    call.takes_nil_as_text && call.stack.kind(index) == Kind::Nil
}

/// A string that need not be text.
pub struct Bytes(pub Vec<u8>);

arg!(Bytes, "string", |call, index| {
    call.stack.bytes(index).map(Cow::into_owned).or_else(|| is_empty_text(call, index).then(Vec::new)).map(Self)
});
ret!(Bytes, "string", |call, bytes| call.stack.push_bytes(&bytes.0));
