//! A window with a GL context.

use std::num::NonZeroU32;
use std::sync::Arc;

use batchlab_base::error::{Error, Result};
use batchlab_gl::{GlError, create_context, load_functions};
use glutin::config::{ConfigTemplateBuilder, GlConfig};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

const SIZE: LogicalSize<f64> = LogicalSize::new(1600.0, 960.0);
const LEAST_SIZE: LogicalSize<f64> = LogicalSize::new(1000.0, 600.0);

/// Its context is current on the thread that made it. The window comes last, to outlive what draws into it.
pub struct Surface {
    pub gl: Arc<glow::Context>,
    context: PossiblyCurrentContext,
    surface: glutin::surface::Surface<WindowSurface>,
    pub window: Window,
}

impl Surface {
    pub fn new(event_loop: &ActiveEventLoop) -> Result<Self, GlError> {
        Self::open(event_loop)
            .map_err(|error| error.downcast().map_or_else(|other| GlError::NoContext(other.to_string()), |own| *own))
    }

    pub fn resize(&self, size: PhysicalSize<u32>) {
        if let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) {
            self.surface.resize(&self.context, width, height);
        }
    }

    pub fn present(&self) -> Result {
        self.surface.swap_buffers(&self.context).map_err(|error| Error::from(GlError::Driver(error.to_string())))
    }

    fn open(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn std::error::Error>> {
        let plainest = |configs: Box<dyn Iterator<Item = glutin::config::Config> + '_>| {
            let cost = |config: &glutin::config::Config| (config.num_samples(), config.depth_size());
            configs.min_by_key(cost).expect("glutin fails before it offers no choice")
        };
        let (window, config) = DisplayBuilder::new()
            .with_preference(ApiPreference::PreferEgl)
            .with_window_attributes(Some(attributes(event_loop)))
            .build(event_loop, ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0), plainest)?;
        let (window, display) = (window.ok_or("no window could be made")?, config.display());
        let handle = window.window_handle()?.as_raw();
        // SAFETY: the window outlives the context.
        let context = unsafe { create_context(&display, &config, Some(handle)) }?;
        let wanted = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the surface.
        let surface = unsafe { display.create_window_surface(&config, &wanted) }?;
        let context = context.make_current(&surface)?;
        // Where there is no waiting for the display, the scene's own clock still paces the frames.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: the context is current, and the addresses are its display's.
        let gl = unsafe { load_functions(|name| display.get_proc_address(name)) }?;
        Ok(Self { gl: Arc::new(gl), context, surface, window })
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map_or(SIZE, |monitor| monitor.size().to_logical(monitor.scale_factor()));
    let size = LogicalSize::new(SIZE.width.min(screen.width).max(1.0), SIZE.height.min(screen.height).max(1.0));
    let least = LogicalSize::new(LEAST_SIZE.width.min(size.width), LEAST_SIZE.height.min(size.height));
    Window::default_attributes().with_title("batchlab").with_inner_size(size).with_min_inner_size(least)
}
