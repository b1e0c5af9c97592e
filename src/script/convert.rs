//! Lua values to Rust and back, as leniently as the engine's bindings, each with its name for editors and errors.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::c_int;
use std::marker::PhantomData;
use std::rc::Rc;

use super::raw::{Call, Kind};
use crate::error::Result;
use crate::scene::{Callback, Class, NODE, NodeId, Object, Value, World};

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
macro_rules! classed {
    ($($type:ty: $class:path),*) => {
        $(impl $crate::script::convert::Classed for $type {
            const CLASS: &'static $crate::scene::Class = &$class;
        })*
    };
}
pub(crate) use classed;

/// Implements [`Arg`] for a type that borrows nothing.
macro_rules! arg {
    ($type:ty, $name:expr, |$call:ident, $index:ident| $read:expr) => {
        impl $crate::script::convert::Arg<'_> for $type {
            fn lua_type() -> String {
                $name.into()
            }

            #[inline]
            fn read($call: &$crate::script::raw::Call, $index: std::ffi::c_int) -> Option<Self> {
                $read
            }
        }
    };
}
pub(crate) use arg;

/// Implements [`Ret`] for a type that becomes one value.
macro_rules! ret {
    ($type:ty, $name:expr, |$call:ident, $value:pat_param| $push:expr) => {
        impl $crate::script::convert::Ret for $type {
            fn lua_type() -> String {
                $name.into()
            }

            #[inline]
            fn push(self, $call: &$crate::script::raw::Call) -> $crate::error::Result<std::ffi::c_int> {
                let $value = self;
                $push;
                Ok(1)
            }
        }
    };
}
pub(crate) use ret;

/// Makes an enum a parameter and a result, numbered in the order given.
macro_rules! numbered {
    ($type:ty, $name:expr, $values:expr) => {
        $crate::script::convert::arg!($type, $name, |call, index| $values
            .get(usize::try_from(call.read::<i32>(index)?).ok()?)
            .copied());
        $crate::script::convert::ret!($type, "integer", |call, value| {
            call.stack.push_number($values.iter().position(|known| *known == value).unwrap_or_default() as f64)
        });
    };
}
pub(crate) use numbered;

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

// NaN and infinity would make every later sum and comparison meaningless, so they are no numbers here.
arg!(f64, "number", |call, index| call.stack.number(index).filter(|number| number.is_finite()));
arg!(f32, "number", |call, index| call
    .stack
    .number(index)
    .map(|number| number as f32)
    .filter(|number| number.is_finite()));
arg!(i32, "integer", |call, index| call.read::<f64>(index).map(|number| number as i32));
arg!(u32, "integer", |call, index| call.read::<f64>(index).map(|number| number as i64 as u32));
arg!(usize, "integer", |call, index| usize::try_from(call.read::<i32>(index)?).ok());
arg!(u8, "integer", |call, index| call.read(index).map(channel));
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
ret!(NodeId, NODE.name, |call, id| call.push_node(id));

/// A number in the range of `f32`, at full precision.
pub struct Single(pub f64);

arg!(Single, "number", |call, index| call.read::<f32>(index).and(call.read(index)).map(Self));

/// It wraps, as the engine's cast does.
#[inline]
pub fn channel(number: f64) -> u8 {
    number as i32 as u8
}

/// A string parameter, without a copy.
pub type Text<'a> = Cow<'a, str>;

impl<'a> Arg<'a> for Text<'a> {
    fn lua_type() -> String {
        "string".into()
    }

    #[inline]
    fn read(call: &Call<'a>, index: c_int) -> Option<Self> {
        let bytes = call.stack.bytes(index)?;
        Some(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed))
    }
}

/// A string that need not be text.
pub struct Bytes(pub Vec<u8>);

arg!(Bytes, "string", |call, index| Some(Self(call.stack.bytes(index)?.to_vec())));
ret!(Bytes, "string", |call, bytes| call.stack.push_bytes(&bytes.0));

impl Arg<'_> for NodeId {
    fn lua_type() -> String {
        NODE.name.into()
    }

    #[inline]
    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.node(index).filter(|&id| call.world.tree.is_alive(id))
    }

    #[inline]
    fn is_of(&self, world: &World, class: &'static Class) -> bool {
        std::ptr::eq(class, &NODE) || world.tree[*self].class.is(class)
    }
}

/// A node of `T`'s class. As a result, it tells editors that class.
pub struct Is<T>(pub NodeId, PhantomData<T>);

impl<T> Is<T> {
    pub fn new(id: NodeId) -> Self {
        Self(id, PhantomData)
    }
}

impl<T: Classed> Arg<'_> for Is<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.read::<NodeId>(index).filter(|id| id.is_of(call.world, T::CLASS)).map(Self::new)
    }
}

impl<T: Classed> Ret for Is<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn push(self, call: &Call) -> Result<c_int> {
        self.0.push(call)
    }
}

impl<T: Classed + Object> Arg<'_> for Rc<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        (call.object(index)? as Rc<dyn Any>).downcast().ok()
    }

    fn is_of(&self, _: &World, class: &'static Class) -> bool {
        self.class().is(class)
    }
}

impl<T: Classed + Object> Ret for Rc<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn push(self, call: &Call) -> Result<c_int> {
        call.push_object(self);
        Ok(1)
    }
}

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

impl<T: Ret, E: Into<crate::error::Error>> Ret for Result<T, E> {
    fn lua_type() -> String {
        T::lua_type()
    }

    #[inline]
    fn push(self, call: &Call) -> Result<c_int> {
        self.map_err(Into::into)?.push(call)
    }
}
