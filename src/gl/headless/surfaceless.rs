//! EGL and macOS's CGL make a context current with no surface at all.

use std::sync::OnceLock;

#[cfg(target_os = "macos")]
use glutin::api::cgl as api;
#[cfg(not(target_os = "macos"))]
use glutin::api::egl as api;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::error::{ErrorKind, Result};
use glutin::prelude::*;

use self::api::context::PossiblyCurrentContext;
use self::api::display::Display;
use crate::create_context;

pub struct Native {
    pub context: PossiblyCurrentContext,
}

impl Native {
    pub fn new() -> Result<Self> {
        // Closing a display would end every thread's context, so one stays open for the whole process.
        static DISPLAY: OnceLock<Result<Display>> = OnceLock::new();
        let display = DISPLAY.get_or_init(open_display).as_ref().map_err(Clone::clone)?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: no window is named.
        unsafe {
            let config = display.find_configs(template)?.next().ok_or(ErrorKind::BadConfig)?;
            Ok(Self { context: create_context(display, &config, None)?.make_current_surfaceless()? })
        }
    }

    pub fn make_current(&self) -> Result<()> {
        self.context.make_current_surfaceless()
    }
}

/// The first EGL device that works. Mesa lists its software renderer last.
#[cfg(not(target_os = "macos"))]
fn open_display() -> Result<Display> {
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
fn open_display() -> Result<Display> {
    // SAFETY: the handle holds no pointer.
    unsafe { Display::new(winit::raw_window_handle::AppKitDisplayHandle::new().into()) }
}
