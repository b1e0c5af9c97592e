//! One call between Lua and the engine: the stack, the world, and the engine's objects as userdata.

use std::ffi::{CString, c_int, c_void};
use std::path::Path;
use std::rc::{Rc, Weak};

use batchlab_assets::Load;
use batchlab_base::error::{Error, Result};
use batchlab_base::source::{Line, Setter, Site, StackId};
use batchlab_luajit::luaJIT_visitframes;
use batchlab_scene::{Callback, Class, NodeId, Object, Returned, Value, World};
use mlua::ffi;
use smallvec::SmallVec;

use super::host::Host;
use super::stack::{Handle, Kind, Stack};
use crate::chunks::{is_binary, not_source};
use crate::hints::with_later_syntax;

pub(super) const NODE_TAG: u32 = u32::from_be_bytes(*b"node");
pub(super) const OBJECT_TAG: u32 = u32::from_be_bytes(*b"objt");
/// How many frames of a stack are kept, from the innermost.
const MAX_FRAMES: u32 = 48;
/// How far out a script's line is looked for, when batchlab's own Lua has recursed.
const MAX_SEARCHED_FRAMES: u32 = 2000;

/// Keeps a Lua value alive for Rust.
struct Reference {
    host: Weak<Host>,
    key: c_int,
}

impl Drop for Reference {
    fn drop(&mut self) {
        if let Some(host) = self.host.upgrade() {
            host.dropped.borrow_mut().push(self.key);
        }
    }
}

pub struct Call<'a> {
    pub stack: Stack<'a>,
    pub world: &'a mut World,
    pub(super) host: &'a Host,
    /// Whether `nil` passes for an empty string, as it does in the engine.
    pub(crate) takes_nil_as_text: bool,
}

// SAFETY, for every block below: the stack's state is the running thread of the host's VM, and the registry references
// were made when that VM was.
impl<'a> Call<'a> {
    #[inline]
    pub(super) fn new(stack: Stack<'a>, host: &'a Host, world: &'a mut World) -> Self {
        Self { stack, world, host, takes_nil_as_text: false }
    }

    /// The node at an index, even if it has been released.
    #[inline]
    pub fn node(&self, index: c_int) -> Option<NodeId> {
        let Handle { index, generation, tag } = self.stack.handle(index)?;
        (tag == NODE_TAG).then_some(NodeId { index, generation })
    }

    pub fn object(&self, index: c_int) -> Option<Rc<dyn Object>> {
        self.host.object(self.stack.handle(index)?)
    }

    pub fn value(&self, index: c_int) -> Value {
        let engine_value = || self.node(index).map(Value::Node).or_else(|| self.object(index).map(Value::Object));
        match self.stack.kind(index) {
            Kind::Absent | Kind::Nil => Value::Nil,
            Kind::Boolean => Value::Bool(self.stack.is_true(index)),
            Kind::Number => Value::Number(self.stack.number(index).unwrap_or_default()),
            Kind::String => Value::Text(self.stack.text(index).unwrap_or_default().into()),
            _ => engine_value().unwrap_or_else(|| Value::Opaque(Rc::new(self.reference(index)))),
        }
    }

    pub fn callback(&self, index: c_int) -> Option<Callback> {
        let function = (self.stack.kind(index) == Kind::Function).then(|| self.reference(index))?;
        Some(Callback::new(move |world, arguments| {
            let Some(host) = function.host.upgrade() else { return Ok(Returned::default()) };
            host.expect_callable()?;
            let mut call = Call::new(unsafe { Stack::new(host.thread.get()) }, &host, world);
            let may_fail = call.world.log.skipped_errors.is_some();
            call.call(function.key, arguments, may_fail)
        }))
    }

    /// A node has one userdata for its whole life, so fields that a script sets on it stay.
    #[inline]
    pub fn push_node(&self, id: NodeId) {
        if !self.world.tree.is_alive(id) {
            return self.stack.push_nil();
        }
        let handle = Handle { index: id.index, generation: id.generation, tag: NODE_TAG };
        let key = f64::from(id.index) + 1.0;
        self.push_cached(
            self.host.node_table.get(),
            key,
            |top| self.node(top) == Some(id),
            || (handle, self.world.tree[id].class),
        );
    }

    pub fn push_object(&self, object: Rc<dyn Object>) {
        self.push_cached(
            self.host.object_table.get(),
            object.identity() as f64,
            |top| !self.stack.is_nil(top),
            || {
                let (mut objects, class) = (self.host.objects.borrow_mut(), object.class());
                let index = objects.free.pop().unwrap_or_else(|| {
                    objects.slots.push(None);
                    objects.slots.len() as u32 - 1
                });
                objects.slots[index as usize] = Some(object.clone());
                (Handle { index, generation: 0, tag: OBJECT_TAG }, class)
            },
        );
    }

    /// Makes the userdata at an index stand for another object of its class, as the engine's `init` methods do.
    pub fn replace_object(&self, index: c_int, object: Rc<dyn Object>) {
        let (Some(handle), Some(old)) = (self.stack.handle(index), self.object(index)) else { return };
        let top = self.stack.top();
        self.push_registered(self.host.object_table.get());
        self.stack.push_number(old.identity() as f64);
        self.stack.push_nil();
        unsafe { ffi::lua_rawset(self.stack.state, top + 1) };
        self.stack.push_number(object.identity() as f64);
        self.stack.push_copy(index);
        unsafe { ffi::lua_rawset(self.stack.state, top + 1) };
        self.stack.truncate(top);
        self.host.objects.borrow_mut().slots[handle.index as usize] = Some(object);
    }

    pub fn push_value(&self, value: &Value) {
        let stack = self.stack;
        match value {
            Value::Nil => stack.push_nil(),
            Value::Bool(value) => stack.push_bool(*value),
            Value::Number(value) => stack.push_number(*value),
            Value::Text(text) => stack.push_bytes(text.as_bytes()),
            Value::Node(id) => self.push_node(*id),
            Value::Object(object) => self.push_object(object.clone()),
            Value::List(values) => stack.push_table(values.iter().zip(1..), true, |(value, position)| {
                stack.push_number(f64::from(position));
                self.push_value(value);
            }),
            Value::Record(fields) => stack.push_table(fields, false, |(key, value)| {
                stack.push_bytes(key.as_bytes());
                self.push_value(value);
            }),
            Value::Opaque(value) => {
                match value.downcast_ref::<Reference>().filter(|value| value.host.ptr_eq(&self.host.this)) {
                    Some(reference) => self.push_registered(reference.key),
                    None => stack.push_nil(),
                }
            }
        }
    }

    /// Compiles a script file into a function. From then on its lines can be blamed.
    pub fn load(&mut self, path: &Path) -> Result<Value> {
        let (name, code) = self.host.chunks.borrow_mut().read(path, self.world)?;
        let (name, top) = (CString::new(name).map_err(Error::new)?, self.stack.top());
        let status = unsafe {
            ffi::luaL_loadbufferx(self.stack.state, code.as_ptr().cast(), code.len(), name.as_ptr(), c"t".as_ptr())
        };
        let loaded = match status {
            0 => Ok(self.value(top + 1)),
            _ if is_binary(path, &code) => Err(not_source(&self.world.files.short_name(path))),
            _ => Err(with_later_syntax(self.error_at(top + 1))),
        };
        self.stack.truncate(top);
        loaded
    }

    /// Calls a function that [`Self::load`] gave.
    pub fn run(&mut self, function: &Value, arguments: &[Value]) -> Result<Returned> {
        let reference = if let Value::Opaque(value) = function { value.downcast_ref::<Reference>() } else { None };
        self.call(reference.map_or(ffi::LUA_REFNIL, |function| function.key), arguments, false)
    }

    /// The running script's stack, interned.
    pub fn stack_id(&mut self) -> StackId {
        self.world.sources.intern(&self.sites())
    }

    /// Records the script's stack on the new nodes from index `before` of the newborn list on.
    pub fn stamp_newborn(&mut self, before: usize) {
        let stack = self.stack_id();
        for place in before..self.world.newborn().len() {
            let id = self.world.newborn()[place];
            if self.world.tree[id].stack == Default::default() {
                self.world.tree.set_stack(id, stack);
            }
        }
    }

    /// Records the script's stack for a setter's call. Global Z may change on every frame, so its stack is recorded
    /// only when the sign changes.
    pub fn stamp_setter(&mut self, setter: Setter) {
        let Some(id) = self.node(1).filter(|&id| self.world.tree.is_alive(id)) else { return };
        if setter != Setter::GlobalZ || self.world.tree.setter_stacks(id)[setter as usize] == StackId::default() {
            let stack = self.stack_id();
            self.world.tree.set_setter_stack(id, setter, stack);
        }
    }

    /// Records the script's stack on the unportable files from index `before` on.
    #[cold]
    pub fn stamp_unportable(&mut self, before: usize) {
        let stack = self.stack_id();
        for file in self.world.files.unportable[before..].iter_mut().filter(|file| file.stack == StackId::default()) {
            file.stack = stack;
        }
    }

    /// Records the loading call on the new textures from index `before` on. The stack is interned only if the call also
    /// makes nodes, since every interned stack affects which lines are blamed.
    #[cold]
    pub fn stamp_textures(&mut self, before: usize, makes_nodes: bool) {
        let stack = if makes_nodes { self.stack_id() } else { StackId::default() };
        let line = self.trace().into_iter().find(|line| !line.file.is_framework());
        for texture in self.world.cache.newly_loaded.drain(before..).filter_map(|texture| texture.upgrade()) {
            texture.loaded_by.get_or_init(|| Load { stack, line: line.clone() });
        }
    }

    /// The script's lines that are running, innermost first.
    pub fn trace(&self) -> Vec<Line> {
        self.sites().into_iter().map(|site| self.world.sources.line(site)).collect()
    }

    /// Whether a file of the framework is running its top level, with none of the game's own code inside that.
    pub fn is_loading_framework(&self) -> bool {
        let is_framework = |site: &Site| self.world.sources.file(site.file).is_framework();
        self.sites().into_iter().take_while(is_framework).any(|site| site.function == 0)
    }

    /// The error that a value thrown in Lua stands for.
    pub fn error_at(&self, index: c_int) -> Error {
        let unreadable = || format!("the script raised a {} as an error", self.stack.type_name(index)).into();
        self.host.error_for(self, &self.stack.text(index).unwrap_or_else(unreadable))
    }

    /// Ends the script with this error, whatever `pcall` surrounds it.
    pub fn stop(&self, error: Error) -> Error {
        self.host.stop(error.at(|| self.trace()))
    }

    /// If it `may_fail`, an error that is not final is logged, and ends only this call.
    fn call(&mut self, function: c_int, arguments: &[Value], may_fail: bool) -> Result<Returned> {
        let (state, base) = (self.stack.state, self.stack.top());
        for key in self.host.dropped.take() {
            unsafe { ffi::luaL_unref(state, ffi::LUA_REGISTRYINDEX, key) };
        }
        self.push_registered(if may_fail { &self.host.skipped_error_handler } else { &self.host.error_handler }.get());
        self.push_registered(function);
        arguments.iter().for_each(|argument| self.push_value(argument));
        let status =
            self.host.lend(self.world, || unsafe { ffi::lua_pcall(state, arguments.len() as c_int, 2, base + 1) });
        let returned = match status {
            Ok(0) => Ok([self.value(base + 2), self.value(base + 3)]),
            Ok(ffi::LUA_ERRRUN) if may_fail => {
                let error = self.host.skipped_error.take().unwrap_or_else(|| self.error_at(base + 2));
                self.world.log.skip(&error).map(|()| Returned::default())
            }
            // The handler does not run when the memory or the stack is used up.
            Ok(_) => Err(self.stop(self.error_at(base + 2))),
            Err(error) => Err(error),
        };
        self.stack.truncate(base);
        returned
    }

    fn sites(&self) -> SmallVec<[Site; 8]> {
        let (chunks, mut sites, mut depth) = (self.host.chunks.borrow(), SmallVec::<[Site; 8]>::new(), 0);
        self.visit_frames(|chunk, function, line| {
            // Repeated frames are dropped. A recursive function then gives a few stacks, and not one for each node.
            let site = chunks.file(chunk).map(|file| Site { file, function, line });
            sites.extend(site.filter(|site| !sites.contains(site)));
            depth += 1;
            depth < if sites.is_empty() { MAX_SEARCHED_FRAMES } else { MAX_FRAMES }
        });
        sites
    }

    /// Gives each running function's chunk name, first line and current line, for as long as `visit` asks for more.
    fn visit_frames<F: FnMut(&[u8], u32, u32) -> bool>(&self, mut visit: F) {
        unsafe extern "C" fn each<F: FnMut(&[u8], u32, u32) -> bool>(
            visit: *mut c_void,
            chunk: *const u8,
            len: usize,
            first: c_int,
            line: c_int,
        ) -> c_int {
            let (visit, chunk) = unsafe { (&mut *visit.cast::<F>(), std::slice::from_raw_parts(chunk, len)) };
            visit(chunk, first.cast_unsigned(), line.cast_unsigned()).into()
        }
        unsafe { luaJIT_visitframes(self.stack.state, (&raw mut visit).cast(), each::<F>) };
    }

    fn reference(&self, index: c_int) -> Reference {
        let key = unsafe {
            ffi::lua_pushvalue(self.stack.state, index);
            ffi::luaL_ref(self.stack.state, ffi::LUA_REGISTRYINDEX)
        };
        Reference { host: self.host.this.clone(), key }
    }

    #[inline]
    fn push_registered(&self, key: c_int) {
        unsafe { ffi::lua_rawgeti(self.stack.state, ffi::LUA_REGISTRYINDEX, key.into()) };
    }

    /// Pushes `table[key]` if it `is_current`, and otherwise a new userdata, which it stores there.
    #[inline]
    fn push_cached(
        &self,
        table: c_int,
        key: f64,
        is_current: impl FnOnce(c_int) -> bool,
        make: impl FnOnce() -> (Handle, &'static Class),
    ) {
        let (state, top) = (self.stack.state, self.stack.top());
        self.push_registered(table);
        self.stack.push_number(key);
        unsafe { ffi::lua_rawget(state, top + 1) };
        if !is_current(top + 2) {
            let (handle, class) = make();
            let metatable = class
                .ancestry()
                .find_map(|class| self.host.metatables.borrow().get(&std::ptr::from_ref(class)).copied());
            unsafe {
                ffi::lua_newuserdata(state, size_of::<Handle>()).cast::<Handle>().write(handle);
                self.push_registered(metatable.unwrap_or(ffi::LUA_REFNIL));
                ffi::lua_setmetatable(state, top + 3);
                self.stack.push_number(key);
                ffi::lua_pushvalue(state, top + 3);
                ffi::lua_rawset(state, top + 1);
            }
        }
        unsafe { ffi::lua_replace(state, top + 1) };
        self.stack.truncate(top + 1);
    }
}
