//! A safe view of a Lua stack. Tables are read raw, so no script runs while arguments are converted.

use std::borrow::Cow;
use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::ffi;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// There is no such argument.
    Absent,
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Function,
    Userdata,
    Other,
}

/// What is inside each userdata that stands for an engine object. One that a script makes has another size.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Handle {
    pub index: u32,
    pub generation: u32,
    pub tag: u32,
}

/// Indices count from 1, and must not be negative.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub(super) state: *mut ffi::lua_State,
    /// The slots up to here were there at the start. Nothing pops or overwrites them, so their strings last for `'a`.
    arguments: c_int,
    frame: PhantomData<&'a ()>,
}

// SAFETY, for every block below: `state` is the running thread for as long as `'a` lasts. LuaJIT gives nil for an index
// past the top, and grows the stack on each push. Whatever needs a table checks for one first.
impl<'a> Stack<'a> {
    /// # Safety
    /// `state` must be the running Lua thread for all of `'a`, and what is on its stack must stay there.
    #[inline]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state, arguments: unsafe { ffi::lua_gettop(state) }, frame: PhantomData }
    }

    #[inline]
    pub fn top(self) -> c_int {
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub fn kind(self, index: c_int) -> Kind {
        match unsafe { ffi::lua_type(self.state, index) } {
            ffi::LUA_TNONE => Kind::Absent,
            ffi::LUA_TNIL => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            ffi::LUA_TUSERDATA => Kind::Userdata,
            _ => Kind::Other,
        }
    }

    #[inline]
    pub fn is_nil(self, index: c_int) -> bool {
        matches!(self.kind(index), Kind::Absent | Kind::Nil)
    }

    pub fn type_name(self, index: c_int) -> &'static str {
        unsafe { CStr::from_ptr(ffi::luaL_typename(self.state, index)) }.to_str().unwrap_or_default()
    }

    #[inline]
    pub fn is_true(self, index: c_int) -> bool {
        unsafe { ffi::lua_toboolean(self.state, index) != 0 }
    }

    /// A number, or a string that holds one.
    #[inline]
    pub fn number(self, index: c_int) -> Option<f64> {
        let number = unsafe { ffi::lua_tonumber(self.state, index) };
        (number != 0.0 || unsafe { ffi::lua_isnumber(self.state, index) } != 0).then_some(number)
    }

    /// A string, or a number as one. It is copied unless it is an argument.
    #[inline]
    pub fn bytes(self, index: c_int) -> Option<Cow<'a, [u8]>> {
        let mut len = 0;
        let start = unsafe { ffi::lua_tolstring(self.state, index, &raw mut len) };
        let bytes = (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start.cast(), len) })?;
        Some(if (1..=self.arguments).contains(&index) { bytes.into() } else { bytes.to_vec().into() })
    }

    /// Like [`Self::bytes`], with U+FFFD for what is not UTF-8.
    #[inline]
    pub fn text(self, index: c_int) -> Option<Cow<'a, str>> {
        Some(match self.bytes(index)? {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        })
    }

    /// Hands `read` the index of `table[key]`.
    #[inline]
    pub fn field<T>(self, table: c_int, key: &str, read: impl FnOnce(c_int) -> Option<T>) -> Option<T> {
        (self.kind(table) == Kind::Table).then_some(())?;
        self.push_bytes(key.as_bytes());
        unsafe { ffi::lua_rawget(self.state, table) };
        self.read_and_pop(read)
    }

    /// Reads each element of a list.
    pub fn elements<T>(self, table: c_int, mut read: impl FnMut(c_int) -> Option<T>) -> Option<Vec<T>> {
        (self.kind(table) == Kind::Table).then_some(())?;
        let element = |position| {
            unsafe { ffi::lua_rawgeti(self.state, table, position as _) };
            self.read_and_pop(&mut read)
        };
        (1..=unsafe { ffi::lua_objlen(self.state, table) }).map(element).collect()
    }

    #[inline]
    pub fn push_copy(self, index: c_int) {
        unsafe { ffi::lua_pushvalue(self.state, index) }
    }

    #[inline]
    pub fn push_nil(self) {
        unsafe { ffi::lua_pushnil(self.state) }
    }

    #[inline]
    pub fn push_bool(self, value: bool) {
        unsafe { ffi::lua_pushboolean(self.state, value.into()) }
    }

    #[inline]
    pub fn push_number(self, value: f64) {
        unsafe { ffi::lua_pushnumber(self.state, value) }
    }

    #[inline]
    pub fn push_bytes(self, bytes: &[u8]) {
        unsafe { ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len()) };
    }

    /// Pushes a table. `push_entry` pushes one key and one value for each entry.
    #[inline]
    pub fn push_table<T>(self, entries: impl IntoIterator<Item = T>, is_list: bool, mut push_entry: impl FnMut(T)) {
        let entries = entries.into_iter();
        let room = entries.size_hint().0 as c_int;
        unsafe { ffi::lua_createtable(self.state, if is_list { room } else { 0 }, if is_list { 0 } else { room }) };
        let table = self.top();
        for entry in entries {
            push_entry(entry);
            self.truncate(table + 2);
            unsafe { ffi::lua_rawset(self.state, table) };
        }
    }

    /// It leaves the arguments.
    #[inline]
    pub fn truncate(self, top: c_int) {
        unsafe { ffi::lua_settop(self.state, top.max(self.arguments)) }
    }

    #[inline]
    pub(super) fn handle(self, index: c_int) -> Option<Handle> {
        let data = unsafe { ffi::lua_touserdata(self.state, index) };
        let fits = !data.is_null() && unsafe { ffi::lua_objlen(self.state, index) } == size_of::<Handle>();
        fits.then(|| unsafe { data.cast::<Handle>().read() })
    }

    #[inline]
    fn read_and_pop<T>(self, read: impl FnOnce(c_int) -> Option<T>) -> Option<T> {
        let top = self.top();
        let value = read(top);
        self.truncate(top - 1);
        value
    }
}
