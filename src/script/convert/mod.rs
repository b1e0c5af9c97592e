//! Lua values to Rust and back, as leniently as the engine's bindings, each with its name for editors and errors.

mod compounds;
mod objects;
mod scalars;

use std::any::Any;
use std::ffi::c_int;

use batchlab_base::error::Result;
use batchlab_scene::{Class, World};

pub use self::compounds::Rest;
pub use self::objects::Is;
pub use self::scalars::{Bytes, Single, Text};
use crate::raw::Call;

/// A parameter of a binding.
pub trait Arg<'a>: Sized {
    fn lua_type() -> String;

    fn read(call: &Call<'a>, index: c_int) -> Option<Self>;

    /// Reads from `next` on, and leaves it after what was read, or at what does not fit.
    #[inline]
    fn take(call: &Call<'a>, next: &mut c_int) -> Option<Self> {
        Self::read(call, *next).inspect(|_| *next += 1)
    }

    /// Whether it can be the `self` of this class's methods.
    fn is_of(&self, _world: &World, _class: &'static Class) -> bool {
        true
    }
}

/// A parameter that borrows nothing, and so can be read out of a table.
pub trait OwnedArg: for<'a> Arg<'a> {}
impl<T: for<'a> Arg<'a>> OwnedArg for T {}

/// The result of a binding.
pub trait Ret {
    fn lua_type() -> String;

    /// Gives the number of values that it pushed.
    fn push(self, call: &Call) -> Result<c_int>;
}

/// The Lua class that a Rust type stands for. It makes `Rc<Self>` or [`Is<Self>`] a parameter and a result.
pub trait Classed: Any {
    const CLASS: &'static Class;
}

/// `classed!(Sprite: SPRITE)` implements [`Classed`].
#[macro_export]
macro_rules! classed {
    ($($type:ty: $class:path),*) => {
        $(impl $crate::convert::Classed for $type {
            const CLASS: &'static $crate::prelude::Class = &$class;
        })*
    };
}
pub use classed;

/// Implements [`Arg`] for a type that borrows nothing.
#[macro_export]
macro_rules! arg {
    ($type:ty, $name:expr, |$call:ident, $index:ident| $read:expr) => {
        impl $crate::convert::Arg<'_> for $type {
            fn lua_type() -> String {
                $name.into()
            }

            #[inline]
            fn read($call: &$crate::raw::Call, $index: std::ffi::c_int) -> Option<Self> {
                $read
            }
        }
    };
}
pub use arg;

/// Implements [`Ret`] for a type that becomes one value.
#[macro_export]
macro_rules! ret {
    ($type:ty, $name:expr, |$call:ident, $value:pat_param| $push:expr) => {
        impl $crate::convert::Ret for $type {
            fn lua_type() -> String {
                $name.into()
            }

            #[inline]
            fn push(self, $call: &$crate::raw::Call) -> $crate::prelude::Result<std::ffi::c_int> {
                let $value = self;
                $push;
                Ok(1)
            }
        }
    };
}
pub use ret;

/// Makes an enum a parameter and a result, numbered in the order given.
#[macro_export]
macro_rules! numbered {
    ($type:ty, $name:expr, $values:expr) => {
        $crate::convert::arg!($type, $name, |call, index| $values
            .get(usize::try_from(call.read::<i32>(index)?).ok()?)
            .copied());
        $crate::convert::ret!($type, "integer", |call, value| {
            call.stack.push_number($values.iter().position(|known| *known == value).unwrap_or_default() as f64)
        });
    };
}
pub use numbered;

impl<'a> Call<'a> {
    #[inline]
    pub fn read<T: Arg<'a>>(&self, index: c_int) -> Option<T> {
        T::read(self, index)
    }

    /// Reads `table[key]`. Ask for an `Option` if it may be absent.
    #[inline]
    pub fn field<T: OwnedArg>(&self, table: c_int, key: &str) -> Option<T> {
        self.stack.field(table, key, |index| self.read(index))
    }

    /// Reads numeric fields. As in the engine, one that is absent is zero.
    #[inline]
    pub fn fields<T: OwnedArg + Default + Copy, const N: usize>(
        &self,
        table: c_int,
        keys: [&str; N],
    ) -> Option<[T; N]> {
        let mut values = [T::default(); N];
        for (value, key) in values.iter_mut().zip(keys) {
            *value = self.field::<Option<T>>(table, key)?.unwrap_or_default();
        }
        Some(values)
    }

    #[inline]
    pub fn push_fields<T: Into<f64>, const N: usize>(&self, keys: [&str; N], values: [T; N]) {
        self.stack.push_table(keys.into_iter().zip(values), false, |(key, value)| {
            self.stack.push_bytes(key.as_bytes());
            self.stack.push_number(value.into());
        });
    }
}
