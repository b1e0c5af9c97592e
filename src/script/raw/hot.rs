//! The fast way into the setters that scripts call most. LuaJIT cannot compile a call to a Lua C function, but it can
//! one through its FFI. `scripts/host/60-hot.lua` checks the arguments' types and calls the functions here, and if one
//! declines, it calls the ordinary binding, which words the error.

use std::ffi::c_void;

use super::call::NODE_TAG;
use super::host::Host;
use super::stack::Handle;
use crate::scene::NodeId;
use crate::script::convert::Arg;
use crate::script::registry::{Hot, Method};

/// The name of this kind of setter's wrapper, and the function that it calls.
pub(super) fn entry(hot: Hot) -> (&'static str, *mut c_void) {
    match hot {
        Hot::Number(_) => ("number", set_numbers as *mut c_void),
        Hot::Pair(_) => ("pair", set_numbers as *mut c_void),
        Hot::Text(_) => ("text", set_text as *mut c_void),
    }
}

// SAFETY, for the functions below: Lua calls them under `Host::lend`, with the pointers that `Installer::functions`
// gave it. `data` is that of a userdata, and all that a script can get are at least as large as a handle.

#[inline]
unsafe fn receiver(host: &Host, method: &Method, data: *const Handle) -> Option<NodeId> {
    let Handle { index, generation, tag } = *unsafe { data.as_ref() }?;
    let (id, world) = (NodeId { index, generation }, unsafe { host.world() });
    world.tree.expect_to_move_those_after(id);
    (tag == NODE_TAG && world.tree.is_alive(id) && id.is_of(world, method.class)).then_some(id)
}

unsafe extern "C" fn set_numbers(host: &Host, method: &Method, data: *const Handle, first: f64, second: f64) -> bool {
    let finite = (first as f32).is_finite() && (second as f32).is_finite();
    match (unsafe { receiver(host, method, data) }.filter(|_| finite), method.hot) {
        (Some(id), Some(Hot::Number(set))) => set(unsafe { host.world() }, id, first),
        (Some(id), Some(Hot::Pair(set))) => set(unsafe { host.world() }, id, [first as f32, second as f32].into()),
        _ => return false,
    }
    true
}

unsafe extern "C" fn set_text(host: &Host, method: &Method, data: *const Handle, text: *const u8, len: usize) -> bool {
    let text = str::from_utf8(unsafe { std::slice::from_raw_parts(text, len) });
    match (unsafe { receiver(host, method, data) }, method.hot, text) {
        (Some(id), Some(Hot::Text(set)), Ok(text)) => set(unsafe { host.world() }, id, text).is_ok(),
        _ => false,
    }
}
