//! The fast way into the setters that scripts call most. LuaJIT cannot compile a call to a Lua C function, but it can
//! one through its FFI. `scripts/host/60-hot.lua` checks the arguments' types and calls the functions here, and if one
//! declines, it calls the ordinary binding, which words the error.

use std::any::Any;
use std::ffi::c_void;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::{channel, vec2};
use batchlab_scene::{NODE, NodeId, World};

use super::call::NODE_TAG;
use super::host::Host;
use super::stack::Handle;
use super::{Binding, Hot};

/// The name of this kind of setter's wrapper, and the function that it calls.
pub(super) fn entry<M: Binding>(hot: Hot) -> (&'static str, *mut c_void) {
    match hot {
        Hot::Number(_) => ("number", set_number::<M> as *mut c_void),
        Hot::Pair(_) => ("pair", set_pair::<M> as *mut c_void),
        Hot::Flag(_) => ("flag", set_number::<M> as *mut c_void),
        Hot::Opacity(_) => ("number", set_number::<M> as *mut c_void),
        Hot::Color(_) => ("color", set_color::<M> as *mut c_void),
        Hot::Frame(_) => ("object", set_object::<M> as *mut c_void),
        Hot::Text(_) => ("text", set_text::<M> as *mut c_void),
    }
}

// SAFETY, for the functions below: Lua calls them under `Host::lend`, with the pointers that `Installer::functions`
// gave it. `data` is that of a userdata, and all that a script can get are at least as large as a handle.

#[inline]
unsafe fn receiver<M: Binding>(host: &Host, method: &M, data: *const Handle) -> Option<NodeId> {
    let Handle { index, generation, tag } = *unsafe { data.as_ref() }?;
    let (id, world) = (NodeId { index, generation }, unsafe { host.world() });
    world.tree.expect_to_move_those_after(id);
    let is_of_class = || std::ptr::eq(method.class(), &NODE) || world.tree[id].class.is(method.class());
    (tag == NODE_TAG && world.tree.is_alive(id) && is_of_class()).then_some(id)
}

unsafe extern "C" fn set_number<M: Binding>(host: &Host, method: &M, data: *const Handle, value: f64) -> bool {
    let finite = (value as f32).is_finite();
    host.hot_setter(|| {
        match (unsafe { receiver(host, method, data) }.filter(|_| finite), method.hot()) {
            (Some(id), Some(Hot::Number(set))) => set(unsafe { host.world() }, id, value),
            (Some(id), Some(Hot::Flag(set))) => set(unsafe { host.world() }, id, value != 0.0),
            (Some(id), Some(Hot::Opacity(set))) => return unsafe { set_unheard(host, id, set, channel(value)) },
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn set_pair<M: Binding>(host: &Host, method: &M, data: *const Handle, x: f64, y: f64) -> bool {
    let pair = vec2(x as f32, y as f32);
    // The sum is finite only if both are. If it overflows, the ordinary binding takes them.
    host.hot_setter(|| match (unsafe { receiver(host, method, data) }, method.hot()) {
        (Some(id), Some(Hot::Pair(set))) if pair.element_sum().is_finite() => {
            set(unsafe { host.world() }, id, pair);
            true
        }
        _ => false,
    })
}

unsafe extern "C" fn set_color<M: Binding>(
    host: &Host,
    method: &M,
    data: *const Handle,
    r: f64,
    g: f64,
    b: f64,
) -> bool {
    host.hot_setter(|| {
        match (unsafe { receiver(host, method, data) }.filter(|_| (r + g + b).is_finite()), method.hot()) {
            (Some(id), Some(Hot::Color(set))) => unsafe { set_unheard(host, id, set, [r, g, b].map(channel)) },
            _ => false,
        }
    })
}

unsafe extern "C" fn set_object<M: Binding>(
    host: &Host,
    method: &M,
    data: *const Handle,
    other: *const Handle,
) -> bool {
    let frame = unsafe { other.as_ref() }.and_then(|&handle| (host.object(handle)? as Rc<dyn Any>).downcast().ok());
    host.hot_setter(|| match (unsafe { receiver(host, method, data) }, method.hot(), frame) {
        (Some(id), Some(Hot::Frame(set)), Some(frame)) => unsafe { set_unheard(host, id, set, frame) },
        _ => false,
    })
}

#[inline]
unsafe fn set_unheard<T>(host: &Host, id: NodeId, set: fn(&mut World, NodeId, T) -> Result, value: T) -> bool {
    let world = unsafe { host.world() };
    world.tree[id].is_plain_leaf() && set(world, id, value).is_ok()
}

unsafe extern "C" fn set_text<M: Binding>(
    host: &Host,
    method: &M,
    data: *const Handle,
    text: *const u8,
    len: usize,
) -> bool {
    let text = str::from_utf8(unsafe { std::slice::from_raw_parts(text, len) });
    host.hot_setter(|| match (unsafe { receiver(host, method, data) }, method.hot(), text) {
        (Some(id), Some(Hot::Text(set)), Ok(text)) => set(unsafe { host.world() }, id, text).is_ok(),
        _ => false,
    })
}
