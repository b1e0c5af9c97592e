//! The ordinary way into a binding.

use std::any::Any;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};

use batchlab_base::error::Error;
use mlua::ffi;

use super::Binding;
use super::host::{Host, internal_error, raise};

/// # Safety
/// Lua calls it under [`Host::lend`], with an upvalue that points to an `M`.
pub(super) unsafe extern "C-unwind" fn on_call<M: Binding>(state: *mut ffi::lua_State) -> c_int {
    let method: &M = unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast() };
    let mut call = unsafe { Host::call(state) };
    // The world may be half changed, so the script cannot go on.
    let result = catch_unwind(AssertUnwindSafe(|| method.invoke(&mut call)));
    match result.unwrap_or_else(|panic| Err(call.stop(panic_error(method, panic)))) {
        Ok(results) => results,
        Err(error) => unsafe { raise(call, error) },
    }
}

#[cold]
fn panic_error(method: &impl Binding, panic: Box<dyn Any + Send>) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    internal_error(&format!("{} panicked: {}", method.full_name(), message.unwrap_or_default()))
}
