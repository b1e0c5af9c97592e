//! The kind of context that batchlab asks for, with a window or without.

use std::ffi::{CStr, c_void};

use glow::HasContext;
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::display::GlDisplay;
use winit::raw_window_handle::RawWindowHandle;

use crate::GlError;

/// GLES 2.0 where there is any, and desktop GL elsewhere.
///
/// # Safety
/// The window outlives the context.
pub unsafe fn create_context<D: GlDisplay>(
    display: &D,
    config: &D::Config,
    window: Option<RawWindowHandle>,
) -> glutin::error::Result<D::NotCurrentContext> {
    // SAFETY: the caller's promise.
    let create = |api| unsafe {
        display.create_context(config, &ContextAttributesBuilder::new().with_context_api(api).build(window))
    };
    create(ContextApi::Gles(Some(Version::new(2, 0)))).or_else(|_| create(ContextApi::OpenGl(None)))
}

/// Refuses a context that lacks shaders or framebuffers, such as the GL 1.1 that Windows gives when it has no driver.
///
/// # Safety
/// A context is current, and `address` gives its functions.
pub unsafe fn load_functions(address: impl FnMut(&CStr) -> *const c_void) -> Result<glow::Context, GlError> {
    // SAFETY: the caller's promise.
    let gl = unsafe { glow::Context::from_loader_function_cstr(address) };
    let version = gl.version();
    let suffices = match (version.major, version.minor) {
        (3.., _) => true,
        (2, _) if version.is_embedded => true,
        (2, 1..) => gl.supported_extensions().contains("GL_ARB_framebuffer_object"),
        _ => false,
    };
    if !suffices {
        // SAFETY: the caller's promise. Every version has this function.
        let [version, driver] = [glow::VERSION, glow::RENDERER].map(|name| unsafe { gl.get_parameter_string(name) });
        return Err(GlError::OldContext { version, driver });
    }
    Ok(gl)
}
