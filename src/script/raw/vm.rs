//! Owns a Lua state.

use std::ffi::c_int;
use std::ptr;
use std::rc::Rc;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::time::Duration;

use batchlab_base::error::{Error, Result};
use batchlab_luajit::{Heap, luaJIT_restartids};
use batchlab_scene::{Class, World};
use mlua::{Function, LightUserData, Lua, Table, ffi};

use super::call::Call;
use super::host::Host;
use super::stack::Stack;
use super::watchdog::{StopHandle, Watchdog};
use super::{Binding, entry, host, hot};

pub struct Vm {
    state: *mut ffi::lua_State,
    host: Rc<Host>,
    /// Taken before the state closes.
    watchdog: Option<Watchdog>,
}

// SAFETY, for every block below: `state` is open from `new` until `drop`, and `host` outlives it.
impl Vm {
    /// The VM has all of LuaJIT's libraries. It is for the caller to take away what scripts must not have.
    pub fn new(time_limit: Duration) -> Result<Self> {
        let host = Host::new(time_limit);
        let state = unsafe { ffi::lua_newstate(Heap::resize, ptr::from_ref(&host.heap).cast_mut().cast()) };
        if state.is_null() {
            return Err(Error::new("there is not enough memory to start Lua"));
        }
        host.main_thread.set(state);
        host.thread.set(state);
        unsafe {
            ffi::luaL_openlibs(state);
            ffi::lua_newtable(state);
            host.node_table.set(ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX));
            ffi::lua_pushcfunction(state, host::on_error);
            host.error_handler.set(ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX));
            ffi::lua_pushcfunction(state, host::on_skipped_error);
            host.skipped_error_handler.set(ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX));
        }
        let shared = AtomicPtr::new(state);
        let watchdog = Watchdog::new(time_limit, &host.stop_handle, move || unsafe {
            host::interrupt(shared.load(Ordering::Relaxed))
        });
        Ok(Self { state, host, watchdog: Some(watchdog) })
    }

    /// Runs set-up code through mlua.
    pub fn set_up(&self, world: &mut World, work: impl FnOnce(&Installer) -> mlua::Result<()>) -> Result {
        let installer = Installer { lua: unsafe { Lua::get_or_init_from_ptr(self.state) }, host: &self.host };
        self.host.lend(world, || work(&installer))?.map_err(Error::new)?;
        unsafe { luaJIT_restartids(self.state) };
        Ok(())
    }

    /// Gives access to the VM from outside any script.
    pub fn enter<T>(&self, world: &mut World, work: impl FnOnce(&mut Call) -> T) -> T {
        work(&mut Call::new(unsafe { Stack::new(self.host.thread.get()) }, &self.host, world))
    }

    pub fn stop_handle(&self) -> StopHandle {
        self.host.stop_handle.clone()
    }

    /// Stops the scripts that `work` runs if, together, they pass the time limit.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.watchdog.as_ref().expect("it is only taken on drop").watch(work)
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.watchdog = None;
        unsafe { ffi::lua_close(self.state) };
    }
}

pub struct Installer<'a> {
    pub lua: &'a Lua,
    host: &'a Host,
}

impl Installer<'_> {
    /// A table of the methods by name. For a hot setter it holds the arguments of `host.wrapHot`.
    pub fn functions<M: Binding>(&self, methods: &'static [M]) -> mlua::Result<Table> {
        let functions = self.ordinary_functions(methods)?;
        for (method, (kind, entry)) in
            methods.iter().filter_map(|method| Some((method, hot::entry::<M>(method.hot()?))))
        {
            let pointers = [entry, ptr::from_ref(self.host).cast_mut().cast(), ptr::from_ref(method).cast_mut().cast()];
            let parts = [functions.get(method.name())?, self.lua.pack(kind)?].into_iter();
            let pointers = pointers.map(|pointer| mlua::Value::LightUserData(LightUserData(pointer)));
            functions.set(method.name(), self.lua.create_sequence_from(parts.chain(pointers))?)?;
        }
        Ok(functions)
    }

    fn ordinary_functions<M: Binding>(&self, methods: &'static [M]) -> mlua::Result<Table> {
        unsafe {
            self.lua.exec_raw((), |state| {
                Stack::new(state).push_table(methods, false, |method| {
                    Stack::new(state).push_bytes(method.name().as_bytes());
                    ffi::lua_pushlightuserdata(state, ptr::from_ref(method).cast_mut().cast());
                    ffi::lua_pushcclosure(state, entry::on_call::<M>, 1);
                });
            })
        }
    }

    /// The `__gc` for objects that are not nodes.
    pub fn finalizer(&self) -> mlua::Result<Function> {
        unsafe { self.lua.create_c_function(host::on_collect) }
    }

    pub fn set_metatable(&self, class: &'static Class, metatable: Table) -> mlua::Result<()> {
        let key = self.register(metatable)?;
        self.host.metatables.borrow_mut().insert(class, key);
        Ok(())
    }

    /// The table in which objects find their userdata again. Its values must be weak.
    pub fn set_object_table(&self, table: Table) -> mlua::Result<()> {
        self.register(table).map(|key| self.host.object_table.set(key))
    }

    fn register(&self, table: Table) -> mlua::Result<c_int> {
        let mut key = ffi::LUA_NOREF;
        unsafe { self.lua.exec_raw::<()>(table, |state| key = ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX)) }?;
        Ok(key)
    }
}
