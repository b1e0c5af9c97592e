//! The kind of context that batchlab asks for, with a window or without.

use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::display::GlDisplay;
use winit::raw_window_handle::RawWindowHandle;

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
