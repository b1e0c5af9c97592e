//! A GL context that shows nothing, and needs no display.

#[cfg_attr(windows, path = "hidden_window.rs")]
#[cfg_attr(not(windows), path = "surfaceless.rs")]
mod platform;

use std::ffi::{CStr, c_void};
use std::sync::Arc;

use glutin::display::GetGlDisplay;
use glutin::prelude::*;

use self::platform::Native;
use crate::{GlError, load_functions};

/// Stays on the thread that made it, where it takes the place of any context that was current.
pub struct Headless {
    gl: Arc<glow::Context>,
    native: Native,
}

impl Headless {
    pub fn new() -> Result<Self, GlError> {
        Self::with_loader(|_, function| function)
    }

    /// `wrap` gets each GL function's name and address, and gives the address to call: the same, or that of a
    /// function with the same signature.
    pub fn with_loader(mut wrap: impl FnMut(&CStr, *const c_void) -> *const c_void) -> Result<Self, GlError> {
        let native = Native::new().map_err(no_context)?;
        let display = native.context.display();
        // SAFETY: the context is current, and the addresses are its display's.
        let gl = unsafe { load_functions(|name| wrap(name, display.get_proc_address(name))) }?;
        Ok(Self { gl: Arc::new(gl), native })
    }

    pub fn gl(&self) -> Arc<glow::Context> {
        self.gl.clone()
    }

    /// Needed only where a thread uses several contexts in turn.
    pub fn make_current(&self) -> Result<(), GlError> {
        if self.native.context.is_current() { Ok(()) } else { self.native.make_current().map_err(no_context) }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // A context's memory is not freed for as long as it is current.
        if self.native.context.is_current() {
            _ = self.native.context.make_not_current_in_place();
        }
    }
}

fn no_context(error: glutin::error::Error) -> GlError {
    GlError::NoContext(error.to_string())
}
