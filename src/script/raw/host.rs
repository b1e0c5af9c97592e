//! The state that Rust keeps beside a Lua VM, and the C functions through which Lua reaches it.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::rc::{Rc, Weak};
use std::time::Duration;

use mlua::ffi;
use rustc_hash::FxHashMap;

use super::call::{Call, OBJECT_TAG};
use super::heap::{self, Heap};
use super::stack::{Handle, Stack};
use super::watchdog::Brake;
use crate::error::{Error, Result};
use crate::scene::{Class, Object, World};
use crate::script::chunks::{Chunks, OWN_CODE};
use crate::script::registry::Method;

/// How deep Lua and the engine may call each other.
const MAX_NESTING: u32 = 180;

pub struct Host {
    pub(super) this: Weak<Self>,
    pub(super) heap: Heap,
    pub(super) time_limit: Duration,
    pub(super) brake: Brake,
    pub(super) main_thread: Cell<*mut ffi::lua_State>,
    /// The Lua thread that called the binding which is running, or else the main one.
    pub(super) thread: Cell<*mut ffi::lua_State>,
    /// The world that the innermost call into Lua has lent. Bindings borrow from it, one at a time.
    world: Cell<*mut World>,
    nesting: Cell<u32>,
    out_of_memory: Cell<bool>,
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
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            heap: Heap::default(),
            time_limit,
            brake: Brake::default(),
            main_thread: Cell::new(ptr::null_mut()),
            thread: Cell::new(ptr::null_mut()),
            world: Cell::new(ptr::null_mut()),
            nesting: Cell::new(0),
            out_of_memory: Cell::new(false),
            fatal: RefCell::default(),
            raised: RefCell::default(),
            chunks: RefCell::default(),
            metatables: RefCell::default(),
            node_table: Cell::new(ffi::LUA_NOREF),
            object_table: Cell::new(ffi::LUA_NOREF),
            error_handler: Cell::new(ffi::LUA_NOREF),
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
        let (outer_world, thread) = (self.world.replace(world), self.thread.get());
        self.nesting.set(self.nesting.get() + 1);
        let result = run();
        self.nesting.set(self.nesting.get() - 1);
        self.world.set(outer_world);
        self.thread.set(thread);
        self.check().map(|()| result)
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
            _ if self.out_of_memory.get() => self.limit_error().at(|| call.trace()),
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
        if self.out_of_memory.get() {
            return Error::new(format!("the script needs more than the limit of {} MiB of memory", heap::LIMIT >> 20));
        }
        if let Err(stopped) = self.brake.check() {
            return stopped;
        }
        Error::new(format!("the script ran for {} s without finishing a frame", self.time_limit.as_secs_f32()))
            .with_note("if this is no endless loop, allow more with --time-limit")
    }

    /// # Safety
    /// `state` belongs to a [`super::Vm`] that is running under [`Self::lend`], and no other `Call` is in use.
    #[inline]
    pub(super) unsafe fn call<'a>(state: *mut ffi::lua_State) -> Call<'a> {
        // SAFETY: the allocator's data is the host, which outlives the VM; the rest is the caller's promise.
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
        let mut host = ptr::null_mut();
        // SAFETY: the caller passes a state that was made with `allocate`.
        unsafe {
            ffi::lua_getallocf(state, &raw mut host);
            &*host.cast()
        }
    }
}

/// Raises an error in Lua. It unwinds, so the caller must hold nothing that needs dropping.
unsafe fn raise(call: Call, error: Error) -> ! {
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

/// Ends the process, for a script that sits in one library call and so never meets the hook. A plain search
/// for megabytes of one letter does this, and nothing can stop that thread alone.
///
/// # Safety
/// The state is open, and the thread that runs it is stuck, so its stack holds still.
pub(super) unsafe fn abandon(state: *mut ffi::lua_State) -> ! {
    let mut frame = MaybeUninit::<ffi::lua_Debug>::zeroed();
    // SAFETY: the caller's promise.
    let mut frames = (0..).map_while(|level| unsafe {
        (ffi::lua_getstack(state, level, frame.as_mut_ptr()) != 0).then(|| {
            ffi::lua_getinfo(state, c"Sl".as_ptr(), frame.as_mut_ptr());
            let frame = frame.assume_init_ref();
            (CStr::from_ptr(frame.short_src.as_ptr()).to_string_lossy().into_owned(), frame.currentline)
        })
    });
    let place = frames.find(|(file, line)| *line > 0 && !file.starts_with(OWN_CODE));
    let place = place.map(|(file, line)| format!("{}:{line}: ", file.escape_debug())).unwrap_or_default();
    eprintln!("error: {place}one call ran far past the time limit and cannot be interrupted; see --time-limit");
    std::process::exit(2)
}

// SAFETY, for the functions below: Lua calls them, under `lend` but for the allocator and the finalizer.

unsafe extern "C-unwind" fn on_interrupt(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    if unsafe { Host::of(state) }.is_borrowed() {
        let call = unsafe { Host::call(state) };
        let error = call.stop(call.host.limit_error());
        unsafe { raise(call, error) }
    }
}

/// Every binding. Its upvalue points to its [`Method`].
pub(super) unsafe extern "C-unwind" fn on_call(state: *mut ffi::lua_State) -> c_int {
    let method: &Method = unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast() };
    let mut call = unsafe { Host::call(state) };
    match method.invoke(&mut call) {
        Ok(results) => results,
        Err(error) => unsafe { raise(call, error) },
    }
}

/// Runs where an error was thrown, while the stack that led to it still stands.
pub(super) unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    let call = unsafe { Host::call(state) };
    call.stop(call.error_at(1));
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

pub(super) unsafe extern "C" fn allocate(
    host: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    let host: &Host = unsafe { &*host.cast() };
    if host.heap.would_pass_limit(old_size, new_size) && !host.out_of_memory.replace(true) {
        unsafe { interrupt(host.main_thread.get()) };
    }
    unsafe { host.heap.resize(block, old_size, new_size) }
}
