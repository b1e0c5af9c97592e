//! LuaJIT as batchlab needs it. Each file in `patches/` starts with its reason. mlua declares the standard C API, and
//! what the patches add to it is declared here.

mod heap;

use std::ffi::{c_int, c_void};

use mlua_sys::lua_State;

pub use self::heap::Heap;

/// Is told of a running function: its chunk's name, the line on which it starts, and the line that it has reached.
/// Gives zero to end the visit.
pub type FrameVisitor =
    unsafe extern "C" fn(data: *mut c_void, chunk: *const u8, len: usize, first: c_int, line: c_int) -> c_int;

unsafe extern "C" {
    /// Visits a thread's Lua functions from the innermost, those that have made a tail call included.
    pub fn luaJIT_visitframes(state: *mut lua_State, data: *mut c_void, visit: FrameVisitor);

    /// Allows Lua so many bytes of the C stack, from the caller's frame on.
    pub fn luaJIT_limitcstack(state: *mut lua_State, bytes: usize);

    /// Makes the order of keys that are objects independent of what has run so far.
    pub fn luaJIT_restartids(state: *mut lua_State);
}
