//! A GL context that needs no window and no display.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, OnceLock};

#[cfg(target_os = "macos")]
use glutin::api::cgl as api;
#[cfg(not(any(target_os = "macos", windows)))]
use glutin::api::egl as api;
#[cfg(windows)]
use glutin::api::wgl as api;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::error::{ErrorKind, Result as GlutinResult};
use glutin::prelude::*;

use self::api::context::PossiblyCurrentContext;
use self::api::display::Display;
use super::GlError;

/// Stays on the thread that made it, where it takes the place of any context that was current.
pub struct Headless {
    gl: Arc<glow::Context>,
    context: PossiblyCurrentContext,
}

impl Headless {
    pub fn new() -> Result<Self, GlError> {
        Self::with_loader(|_, function| function)
    }

    /// `wrap` gets each GL function's name and address, and gives the address to call: the same, or that of a
    /// function with the same signature.
    pub fn with_loader(mut wrap: impl FnMut(&CStr, *const c_void) -> *const c_void) -> Result<Self, GlError> {
        // Closing a display would end every thread's context, so one stays open for the whole process.
        static DISPLAY: OnceLock<Result<Display, GlError>> = OnceLock::new();
        let display = DISPLAY.get_or_init(|| open_display().map_err(no_context)).as_ref().map_err(Clone::clone)?;
        let context = open_context(display).map_err(no_context)?;
        // SAFETY: the context is current, and the addresses are its display's.
        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| wrap(name, display.get_proc_address(name))) };
        Ok(Self { gl: Arc::new(gl), context })
    }

    pub fn gl(&self) -> Arc<glow::Context> {
        self.gl.clone()
    }

    /// Needed only where a thread uses several contexts in turn.
    pub fn make_current(&self) -> Result<(), GlError> {
        if self.context.is_current() { Ok(()) } else { self.context.make_current_surfaceless().map_err(no_context) }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // A context's memory is not freed for as long as it is current.
        if self.context.is_current() {
            _ = self.context.make_not_current_in_place();
        }
    }
}

fn no_context(error: glutin::error::Error) -> GlError {
    GlError::NoContext(error.to_string())
}

/// GLES 2.0 where there is any, and desktop GL elsewhere.
fn open_context(display: &Display) -> GlutinResult<PossiblyCurrentContext> {
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
    // SAFETY: the template names no window.
    let config = unsafe { display.find_configs(template) }?.next().ok_or(ErrorKind::BadConfig)?;
    let create = |api| {
        let attributes = ContextAttributesBuilder::new().with_context_api(api).build(None);
        // SAFETY: the attributes name no window.
        unsafe { display.create_context(&config, &attributes) }
    };
    let context = create(ContextApi::Gles(Some(Version::new(2, 0)))).or_else(|_| create(ContextApi::OpenGl(None)))?;
    context.make_current_surfaceless()
}

/// The first EGL device that works. Mesa lists its software renderer last.
#[cfg(not(any(target_os = "macos", windows)))]
fn open_display() -> GlutinResult<Display> {
    use self::api::device::Device;

    // Mesa complains on standard error about a GPU that the user may not open.
    let allowed = |device: &Device| {
        let node = device.drm_render_device_node_path();
        node.is_none_or(|path| std::fs::File::options().read(true).write(true).open(path).is_ok())
    };
    // SAFETY: no display handle is passed.
    let open = |device| unsafe { Display::with_device(&device, None) }.ok();
    let display = Device::query_devices()?.filter(allowed).find_map(open);
    display.ok_or(ErrorKind::NotSupported("no EGL device could be opened").into())
}

#[cfg(target_os = "macos")]
fn open_display() -> GlutinResult<Display> {
    // SAFETY: the handle holds no pointer.
    unsafe { Display::new(winit::raw_window_handle::AppKitDisplayHandle::new().into()) }
}

#[cfg(windows)]
fn open_display() -> GlutinResult<Display> {
    // SAFETY: the handle holds no pointer.
    unsafe { Display::new(winit::raw_window_handle::WindowsDisplayHandle::new().into(), None) }
}
