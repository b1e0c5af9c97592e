//! The state that Rust keeps beside a Lua VM, and the C functions through which Lua reaches it.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::rc::{Rc, Weak};
use std::time::Duration;

use batchlab_base::error::{Error, Result};
use batchlab_luajit::{Heap, luaJIT_limitcstack};
use batchlab_scene::{Class, Object, STACK_BYTES, World};
use mlua::ffi;
use rustc_hash::FxHashMap;

use super::call::{Call, OBJECT_TAG};
use super::stack::{Handle, Stack};
use super::watchdog::StopHandle;
use crate::chunks::Chunks;

/// How deep Lua and the engine may call each other.
const MAX_NESTING: u32 = 180;

pub struct Host {
    pub(super) this: Weak<Self>,
    pub(super) heap: Heap,
    pub(super) time_limit: Duration,
    pub(super) stop_handle: StopHandle,
    pub(super) main_thread: Cell<*mut ffi::lua_State>,
    /// The Lua thread that called the binding which is running, or else the main one.
    pub(super) thread: Cell<*mut ffi::lua_State>,
    /// The world that the innermost call into Lua has lent. Bindings borrow from it, one at a time.
    world: Cell<*mut World>,
    nesting: Cell<u32>,
    /// Set while a hot setter runs. Compiled code has called it, so Lua must not be entered.
    in_hot_setter: Cell<bool>,
    /// An error that `pcall` must not hide. Once it is set, no more of the script runs.
    pub(super) fatal: RefCell<Option<Error>>,
    /// The last error that passed through Lua, with the text that stood for it there.
    raised: RefCell<Option<(String, Error)>>,
    pub(super) chunks: RefCell<Chunks>,
    /// Registry references: each class's metatable, and the tables of userdata by node index and by object identity.
    pub(super) metatables: RefCell<FxHashMap<*const Class, c_int>>,
    pub(super) node_table: Cell<c_int>,
    pub(super) object_table: Cell<c_int>,
    pub(super) error_handler: Cell<c_int>,
    pub(super) skipped_error_handler: Cell<c_int>,
    /// What that handler last saw.
    pub(super) skipped_error: Cell<Option<Error>>,
    pub(super) objects: RefCell<Objects>,
    /// References that Rust has dropped. They are freed when Lua is next entered.
    pub(super) dropped: RefCell<Vec<c_int>>,
}

/// The objects that userdata stand for.
#[derive(Default)]
pub(super) struct Objects {
    pub slots: Vec<Option<Rc<dyn Object>>>,
    pub free: Vec<u32>,
}

impl Host {
    pub(super) fn new(time_limit: Duration) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| Self {
            this: this.clone(),
            heap: Heap::new(this.as_ptr().cast(), on_memory_limit),
            time_limit,
            stop_handle: StopHandle::default(),
            main_thread: Cell::new(ptr::null_mut()),
            thread: Cell::new(ptr::null_mut()),
            world: Cell::new(ptr::null_mut()),
            nesting: Cell::new(0),
            in_hot_setter: Cell::new(false),
            fatal: RefCell::default(),
            raised: RefCell::default(),
            chunks: RefCell::default(),
            metatables: RefCell::default(),
            node_table: Cell::new(ffi::LUA_NOREF),
            object_table: Cell::new(ffi::LUA_NOREF),
            error_handler: Cell::new(ffi::LUA_NOREF),
            skipped_error_handler: Cell::new(ffi::LUA_NOREF),
            skipped_error: Cell::default(),
            objects: RefCell::default(),
            dropped: RefCell::default(),
        })
    }

    /// Runs Lua code, whose bindings may then use the world.
    pub(super) fn lend<T>(&self, world: &mut World, run: impl FnOnce() -> T) -> Result<T> {
        self.check()?;
        if self.nesting.get() == MAX_NESTING {
            return Err(Error::new(format!("callbacks are nested more than {MAX_NESTING} deep")));
        }
        if self.nesting.get() == 0 {
            // SAFETY: the VM is open. The other half of the stack is for what a binding does at the deepest point.
            unsafe { luaJIT_limitcstack(self.main_thread.get(), STACK_BYTES / 2) };
        }
        let (outer_world, thread) = (self.world.replace(world), self.thread.get());
        self.nesting.set(self.nesting.get() + 1);
        let result = run();
        self.nesting.set(self.nesting.get() - 1);
        self.world.set(outer_world);
        self.thread.set(thread);
        self.check().map(|()| result)
    }

    /// Runs a hot setter, which gives whether it took the call. After a panic the ordinary binding reports it.
    #[inline]
    pub(super) fn hot_setter(&self, set: impl FnOnce() -> bool) -> bool {
        self.in_hot_setter.set(true);
        let is_done = catch_unwind(AssertUnwindSafe(set)).unwrap_or(false);
        self.in_hot_setter.set(false);
        is_done
    }

    #[inline]
    pub(super) fn expect_callable(&self) -> Result {
        if self.in_hot_setter.get() { Err(self.stop(internal_error("a hot setter called a script"))) } else { Ok(()) }
    }

    /// Makes an error final. Every Lua instruction then raises it again, whatever catches it.
    pub(super) fn stop(&self, error: Error) -> Error {
        // SAFETY: the VM is open, since a call into it has just failed or is running.
        unsafe { interrupt(self.main_thread.get()) };
        self.fatal.borrow_mut().get_or_insert(error).clone()
    }

    /// The error behind a message that Lua has caught.
    pub(super) fn error_for(&self, call: &Call, message: &str) -> Error {
        match self.raised.take() {
            Some((raised, error)) if message.ends_with(&raised) => error,
            _ if self.heap.is_over_limit() => self.limit_error().at(|| call.trace()),
            _ => self.chunks.borrow().locate(message, call.trace(), call.world),
        }
    }

    #[inline]
    pub(super) fn object(&self, handle: Handle) -> Option<Rc<dyn Object>> {
        self.objects.borrow().slots.get(handle.index as usize).filter(|_| handle.tag == OBJECT_TAG)?.clone()
    }

    pub(super) fn is_borrowed(&self) -> bool {
        !self.world.get().is_null()
    }

    fn check(&self) -> Result {
        self.fatal.borrow().clone().map_or(Ok(()), Err)
    }

    fn limit_error(&self) -> Error {
        if self.heap.is_over_limit() {
            return Error::new(format!("the script needs more than the limit of {} MiB of memory", Heap::LIMIT >> 20));
        }
        if let Err(stopped) = self.stop_handle.check() {
            return stopped;
        }
        Error::new(format!("the script ran for {} s without finishing a frame", self.time_limit.as_secs_f32()))
            .with_note("if this is no endless loop, allow more with --time-limit")
    }

    /// # Safety
    /// `state` belongs to a [`super::Vm`] that is running under [`Self::lend`], and no other `Call` is in use.
    #[inline]
    pub(super) unsafe fn call<'a>(state: *mut ffi::lua_State) -> Call<'a> {
        // SAFETY: the host outlives the VM; the rest is the caller's promise.
        unsafe {
            let host = Self::of(state);
            host.thread.set(state);
            Call::new(Stack::new(state), host, host.world())
        }
    }

    /// # Safety
    /// As for [`Self::call`].
    #[inline]
    #[expect(clippy::mut_from_ref, reason = "the world is lent to the host, not owned by it")]
    pub(super) unsafe fn world(&self) -> &mut World {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.world.get() }
    }

    #[inline]
    unsafe fn of<'a>(state: *mut ffi::lua_State) -> &'a Self {
        let mut heap = ptr::null_mut();
        // SAFETY: the caller passes a state that was made with a host's heap.
        unsafe {
            ffi::lua_getallocf(state, &raw mut heap);
            &*(*heap.cast::<Heap>()).owner.cast()
        }
    }
}

pub(super) fn internal_error(cause: &str) -> Error {
    Error::new(format!("batchlab failed here: {cause}")).with_note("this is a bug in batchlab, not in the script")
}

/// Raises an error in Lua. It unwinds, so the caller must hold nothing that needs dropping.
pub(super) unsafe fn raise(call: Call, error: Error) -> ! {
    {
        let error = error.at(|| call.trace());
        let text = error.to_string();
        call.stack.push_bytes(text.as_bytes());
        call.host.raised.replace(Some((text, error)));
    }
    // SAFETY: this is only reached from C functions that Lua called.
    unsafe { ffi::lua_error(call.stack.state) }
}

/// Makes the VM call [`on_interrupt`] at its next instruction. LuaJIT allows this from another thread.
pub(super) unsafe fn interrupt(state: *mut ffi::lua_State) {
    // SAFETY: the caller keeps the state alive.
    unsafe { ffi::lua_sethook(state, Some(on_interrupt), ffi::LUA_MASKCOUNT, 1) };
}

// SAFETY, for the functions below: Lua calls them, under `lend` but for the allocator and the finalizer.

unsafe extern "C-unwind" fn on_interrupt(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    if unsafe { Host::of(state) }.is_borrowed() {
        let call = unsafe { Host::call(state) };
        let error = call.stop(call.host.limit_error());
        unsafe { raise(call, error) }
    }
}

/// Runs where an error was thrown, while the stack that led to it still stands.
pub(super) unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    let call = unsafe { Host::call(state) };
    call.stop(call.error_at(1));
    1
}

/// The same for an error after which the scene goes on.
pub(super) unsafe extern "C-unwind" fn on_skipped_error(state: *mut ffi::lua_State) -> c_int {
    let call = unsafe { Host::call(state) };
    call.host.skipped_error.set(Some(call.error_at(1)));
    1
}

pub(super) unsafe extern "C-unwind" fn on_collect(state: *mut ffi::lua_State) -> c_int {
    let (host, stack) = unsafe { (Host::of(state), Stack::new(state)) };
    if let Some(handle) = stack.handle(1).filter(|handle| handle.tag == OBJECT_TAG) {
        let object = host.objects.borrow_mut().slots[handle.index as usize].take();
        host.objects.borrow_mut().free.extend(object.is_some().then_some(handle.index));
    }
    0
}

unsafe fn on_memory_limit(host: *const c_void) {
    unsafe { interrupt((*host.cast::<Host>()).main_thread.get()) };
}
