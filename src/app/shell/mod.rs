//! The event loop. It sleeps until there is input, a save, or a frame due.

mod surface;

use std::sync::Arc;
use std::time::{Duration, Instant};

use batchlab_base::error::{Error, Result};
use egui_glow::EguiGlow;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use self::surface::Surface;
use crate::{Announce, App, Host, Start};

/// Shows the window until the user closes it.
pub fn run(start: Start, announce: Announce) -> Result {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        // winit starts its message with the place in its own source.
        let cause = error.to_string();
        let cause =
            cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |parts| parts.1);
        Error::new(format!("there is no display to open a window on ({cause})"))
            .with_note("explain, render, diff, optimize and test need none")
    })?;
    let mut shell =
        Shell { waiting: Some((start, announce)), open: None, proxy: event_loop.create_proxy(), result: Ok(()) };
    let result = event_loop.run_app(&mut shell).map_err(Error::new).and(shell.result.clone());
    // This tells the work on other threads to stop.
    drop(shell);
    crate::task::join_all();
    result
}

/// When egui wants its next frame.
struct RepaintAt(Instant);

struct Shell {
    waiting: Option<(Start, Announce)>,
    open: Option<Open>,
    proxy: EventLoopProxy<RepaintAt>,
    result: Result,
}

/// The context comes last, so that what was made in it is dropped first.
struct Open {
    app: App,
    egui: EguiGlow,
    surface: Surface,
}

impl Open {
    fn new(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<RepaintAt>,
        start: Start,
        announce: Announce,
    ) -> Result<Self> {
        let surface = Surface::new(event_loop)?;
        let (gl, scale) = (Arc::clone(&surface.gl), surface.window.scale_factor() as f32);
        let mut egui = EguiGlow::new(event_loop, gl.clone(), None, Some(scale), false);
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            // This fails only once the loop has ended.
            _ = Instant::now().checked_add(request.delay).map(|time| proxy.send_event(RepaintAt(time)));
        });
        let host = Host::new(gl, |texture| egui.painter.register_native_texture(texture), announce)?;
        Ok(Self { app: App::new(&egui.egui_ctx, host, start), egui, surface })
    }

    fn redraw(&mut self) -> Result {
        // egui would otherwise ask for a frame this much before it is due, again and again.
        self.egui.egui_winit.egui_input_mut().predicted_dt = Duration::from_micros(1).as_secs_f32();
        self.egui.run(&self.surface.window, |ui| self.app.show(ui));
        self.egui.paint(&self.surface.window);
        self.surface.present()
    }
}

impl Shell {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<RepaintAt> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((start, announce)) = self.waiting.take() else { return };
        let opened = Open::new(event_loop, self.proxy.clone(), start, announce).map(|open| self.open = Some(open));
        self.stop_on_error(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = open.redraw();
                self.stop_on_error(event_loop, drawn);
            }
            _ => {
                if let WindowEvent::Resized(size) = event {
                    open.surface.resize(size);
                }
                if open.egui.on_window_event(&open.surface.window, &event).repaint {
                    open.surface.window.request_redraw();
                }
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, RepaintAt(time): RepaintAt) {
        if !matches!(event_loop.control_flow(), ControlFlow::WaitUntil(sooner) if sooner <= time) {
            event_loop.set_control_flow(ControlFlow::WaitUntil(time));
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, _: StartCause) {
        if matches!(event_loop.control_flow(), ControlFlow::WaitUntil(time) if time <= Instant::now()) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.open.iter().for_each(|open| open.surface.window.request_redraw());
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Open { app, mut egui, surface }) = self.open.take() {
            drop(app);
            egui.destroy();
            drop((egui, surface));
        }
    }
}
