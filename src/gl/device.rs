//! The context, what it can do, and GL objects that free themselves.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::Pod;
use glow::{Context, HasContext};

use crate::GlError;

/// The version of GLSL that a context takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Es,
    /// Desktop GL before 3.2.
    Legacy,
    /// Desktop GL from 3.2, which may have dropped GLSL 1.20 and drawing without a vertex array object.
    Core,
}

#[derive(Clone)]
pub struct Device {
    gl: Arc<Context>,
    pub dialect: Dialect,
    objects: Arc<AtomicUsize>,
}

impl Device {
    pub fn new(gl: Arc<Context>) -> Self {
        let dialect = match gl.version() {
            version if version.is_embedded => Dialect::Es,
            version if (version.major, version.minor) < (3, 2) => Dialect::Legacy,
            _ => Dialect::Core,
        };
        Self { gl, dialect, objects: Arc::default() }
    }

    /// One of GL's `MAX_` values.
    pub fn limit(&self, name: u32) -> u32 {
        // SAFETY: the context is current.
        unsafe { self.get_parameter_i32(name) as u32 }
    }

    pub fn object_count(&self) -> usize {
        self.objects.load(Ordering::Relaxed)
    }

    /// Makes an object with a pair such as `Context::create_buffer` and `Context::delete_buffer`.
    pub fn own<T: Copy>(
        &self,
        create: unsafe fn(&Context) -> Result<T, String>,
        delete: unsafe fn(&Context, T),
    ) -> Result<Owned<T>, GlError> {
        // SAFETY: the context is current.
        let name = unsafe { create(self) }.map_err(GlError::Driver)?;
        self.objects.fetch_add(1, Ordering::Relaxed);
        Ok(Owned { name, device: self.clone(), delete })
    }

    /// A buffer whose contents never change. It is left bound.
    pub fn static_buffer<T: Pod>(&self, target: u32, items: &[T]) -> Result<Owned<glow::Buffer>, GlError> {
        let buffer = self.own(Context::create_buffer, Context::delete_buffer)?;
        // SAFETY: the context is current.
        unsafe {
            self.bind_buffer(target, Some(buffer.name));
            self.buffer_data_u8_slice(target, bytemuck::cast_slice(items), glow::STATIC_DRAW);
        }
        Ok(buffer)
    }

    /// Fails if the driver has run out of memory since the last check.
    pub fn check_memory(&self, what: &str) -> Result<(), GlError> {
        // SAFETY: the context is current.
        match unsafe { self.get_error() } {
            glow::OUT_OF_MEMORY => Err(GlError::Driver(format!("it has no memory left for {what}"))),
            _ => Ok(()),
        }
    }
}

impl Deref for Device {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.gl
    }
}

pub struct Owned<T: Copy> {
    pub name: T,
    device: Device,
    delete: unsafe fn(&Context, T),
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and the object is its own.
        unsafe { (self.delete)(&self.device, self.name) };
        self.device.objects.fetch_sub(1, Ordering::Relaxed);
    }
}
