//! Windows has no GL without a window, so a context gets one that is never shown. It cannot be winit's, since that needs
//! the one event loop of the process.

use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr;

use glutin::api::wgl::context::PossiblyCurrentContext;
use glutin::api::wgl::display::Display;
use glutin::api::wgl::surface::Surface;
use glutin::config::ConfigTemplateBuilder;
use glutin::error::{ErrorKind, Result};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};
use windows_sys::w;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

use crate::create_context;

/// The window comes last, to outlive what draws into it.
pub struct Native {
    pub context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    _window: Window,
}

impl Native {
    pub fn new() -> Result<Self> {
        let window = Window::new()?;
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle).build();
        let size = NonZeroU32::MIN;
        // SAFETY: the window outlives the context and the surface.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))?;
            let config = display.find_configs(template)?.next().ok_or(ErrorKind::BadConfig)?;
            let context = create_context(&display, &config, Some(handle))?;
            let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, size, size);
            let surface = display.create_window_surface(&config, &attributes)?;
            Ok(Self { context: context.make_current(&surface)?, surface, _window: window })
        }
    }

    pub fn make_current(&self) -> Result<()> {
        self.context.make_current(&self.surface)
    }
}

struct Window(Win32WindowHandle);

impl Window {
    fn new() -> Result<Self> {
        // SAFETY: the strings end in zero, and every process has the class.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(ptr::null());
            (module, CreateWindowExW(0, w!("STATIC"), w!(""), WS_POPUP, 0, 0, 1, 1, 0, 0, module, ptr::null()))
        };
        let window = NonZeroIsize::new(window).ok_or(ErrorKind::NotSupported("no window could be made"))?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module);
        Ok(Self(handle))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // SAFETY: this thread made the window, since a context stays on its thread.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
