//! What is made of other types: options, lists, pairs and results.

use std::ffi::c_int;

use batchlab_base::error::Result;
use batchlab_scene::Value;

use super::{Arg, OwnedArg, Ret};
use crate::raw::Call;

impl<'a, T: Arg<'a>> Arg<'a> for Option<T> {
    fn lua_type() -> String {
        T::lua_type() + "?"
    }

    #[inline]
    fn read(call: &Call<'a>, index: c_int) -> Option<Self> {
        if call.stack.is_nil(index) { Some(None) } else { T::read(call, index).map(Some) }
    }
}

impl<T: Ret> Ret for Option<T> {
    fn lua_type() -> String {
        T::lua_type() + "?"
    }

    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        self.map_or_else(|| Value::Nil.push(call), |value| value.push(call))
    }
}

impl<T: OwnedArg> Arg<'_> for Vec<T> {
    fn lua_type() -> String {
        T::lua_type() + "[]"
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.stack.elements(index, |element| call.read(element))
    }
}

impl<T: Ret> Ret for Vec<T> {
    fn lua_type() -> String {
        T::lua_type() + "[]"
    }

    fn push(self, call: &Call) -> Result<c_int> {
        let mut pushed = Ok(1);
        call.stack.push_table(self.into_iter().enumerate(), true, |(place, value)| {
            call.stack.push_number(place as f64 + 1.0);
            if let Err(error) = value.push(call) {
                pushed = Err(error);
            }
        });
        pushed
    }
}

/// The remaining arguments, up to the first `nil`.
pub struct Rest<T>(pub Vec<T>);

impl<'a, T: Arg<'a>> Arg<'a> for Rest<T> {
    fn lua_type() -> String {
        T::lua_type() + "..."
    }

    fn read(call: &Call<'a>, mut index: c_int) -> Option<Self> {
        Self::take(call, &mut index)
    }

    fn take(call: &Call<'a>, next: &mut c_int) -> Option<Self> {
        std::iter::from_fn(|| (!call.stack.is_nil(*next)).then(|| T::take(call, next))).collect::<Option<_>>().map(Self)
    }
}

impl Ret for () {
    fn lua_type() -> String {
        String::new()
    }

    #[inline]
    fn push(self, _: &Call) -> Result<c_int> {
        Ok(0)
    }
}

impl<A: Ret, B: Ret> Ret for (A, B) {
    fn lua_type() -> String {
        format!("{}, {}", A::lua_type(), B::lua_type())
    }

    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        Ok(self.0.push(call)? + self.1.push(call)?)
    }
}

impl<T: Ret, E: Into<batchlab_base::error::Error>> Ret for Result<T, E> {
    fn lua_type() -> String {
        T::lua_type()
    }

    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        self.map_err(Into::into)?.push(call)
    }
}
