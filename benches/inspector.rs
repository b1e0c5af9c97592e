//! What the window costs: `GALLIUM_NOOP=1 GALLIUM_THREAD=0 cargo bench --bench inspector [-- reloads|frames|snapshots]`.
//!
//! With those variables Mesa rasterises nothing, but it also leaks memory. Run `reloads` without them for that figure.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use batchlab_app::inspector::{Detail, Dock, Side};
use batchlab_app::{App, Host, Start};
use batchlab_gl::{Headless, PaintOptions};
use batchlab_session::{Config, Session};
use egui::{Context, RawInput, Rect, TextureId, Ui, pos2};

#[global_allocator]
static ALLOCATOR: batchlab_base::memory::Counting = batchlab_base::memory::Counting;

const FRAMES: usize = 240;

fn main() {
    let (gl, folder) = (Headless::new().unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("scene.lua");
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|argument| argument == name);
    if is_chosen("reloads") {
        reloads(&gl, &file);
    }
    if is_chosen("frames") {
        frames(&gl, &file);
    }
    if is_chosen("snapshots") {
        snapshots(&file);
    }
}

fn frames(gl: &Headless, file: &Path) {
    println!("\n| scene | panels | mean | median |\n| --- | --- | --- | --- |");
    for (name, nodes, run, moves) in [
        ("50,000 nodes, still", 50_000, 50_000, false),
        ("50,000 nodes, all moving", 50_000, 50_000, true),
        ("5,000 draw calls, all moving", 5000, 1, true),
        ("50,000 nodes in 5,000 draw calls, all moving", 50_000, 10, true),
    ] {
        std::fs::write(file, scene(nodes, run, moves)).unwrap();
        let mut window = Window::new(gl, file);
        for (side, dock, detail) in [
            (Side::Causes, Dock::Draws, Detail::Selection),
            (Side::Tree, Dock::Pipeline, Detail::Selection),
            (Side::Causes, Dock::Draws, Detail::Source),
            (Side::Causes, Dock::Draws, Detail::Textures),
        ] {
            let (mean, median) = overhead(&mut window, side, dock, detail);
            println!("| {name} | {side:?}, {dock:?}, {detail:?} | {mean:.2} ms | {median:.2} ms |");
        }
    }
}

/// What it costs a run that the window holds on to each of its frames, and what a whole snapshot costs.
fn snapshots(file: &Path) {
    println!("\n| scene | a frame | while the last is held | a snapshot |\n| --- | --- | --- | --- |");
    let one_moves = "local one = layer:getChildren()[1]
        layer:scheduleUpdateWithPriorityLua(function() one:setPositionX(math.random(99)) end, 0)
        return scene";
    for (name, code) in [
        ("1,000 nodes, all moving", scene(1000, 10, true)),
        ("50,000 nodes, all moving", scene(50_000, 50_000, true)),
        ("50,000 nodes, one moving", scene(50_000, 50_000, false).replace("return scene", one_moves)),
    ] {
        std::fs::write(file, code).unwrap();
        let mut session = Session::load(Config::new(file)).unwrap();
        let alone = median(|| _ = session.step().unwrap());
        let held = median(|| {
            let _shown = session.share_frame();
            session.step().unwrap();
        });
        let snapshot = median(|| drop(session.snapshot()));
        println!("| {name} | {alone:.3} ms | {held:.3} ms | {snapshot:.3} ms |");
    }
}

fn median(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    percentile(&mut Vec::from_iter((0..FRAMES).map(time)), 50)
}

/// Sprites whose texture changes after every `run` of them.
fn scene(nodes: usize, run: usize, moves: bool) -> String {
    format!(
        "local scene, layer = cc.Scene:create(), cc.Node:create()
        for i = 0, {nodes} - 1 do
            local sprite = cc.Sprite:create(math.floor(i / {run}) % 2 == 0 and 'lab/coin.png' or 'lab/star.png')
            sprite:move(i * 37 % 900 + 30, i * 53 % 600 + 20):addTo(layer)
        end
        if {moves} then layer:scheduleUpdateWithPriorityLua(function() layer:setPositionX(math.random(9)) end, 0) end
        scene:addChild(layer)
        return scene"
    )
}

struct Window {
    app: App,
    context: Context,
    loads: Rc<Cell<usize>>,
}

impl Window {
    fn new(gl: &Headless, scene: &Path) -> Self {
        let (context, loads) = (Context::default(), Rc::new(Cell::new(0)));
        let counter = loads.clone();
        let announce = move |message: batchlab_base::error::Result<String>| {
            counter.set(counter.get() + message.map(|_| 1).unwrap())
        };
        let host = Host::new(gl.gl(), |_| TextureId::User(0), Box::new(announce)).unwrap();
        let mut window = Self { app: App::new(&context, host, Start::scene(Config::new(scene))), context, loads };
        window.wait_for_load(1);
        window
    }

    /// One frame of the interface, up to the triangles that GL would get.
    fn frame(&mut self, show: fn(&mut App, &mut Ui)) {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0))),
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| show(&mut self.app, ui));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
    }

    fn wait_for_load(&mut self, loads: usize) {
        while self.loads.get() < loads {
            self.frame(App::show);
        }
    }
}

/// The time of an interface frame whose scene has already been run and painted.
fn overhead(window: &mut Window, side: Side, dock: Dock, detail: Detail) -> (f64, f64) {
    let mut times = Vec::new();
    for _ in 0..FRAMES {
        let (Some(inspector), host) = window.app.parts() else { unreachable!("a scene is open") };
        (inspector.state.side, inspector.state.dock, inspector.state.detail) = (side, dock, detail);
        std::thread::sleep(inspector.live.update().unwrap_or_default());
        inspector.live.update();
        host.present(&inspector.live.picture().unwrap().frame, PaintOptions::default()).unwrap();
        host.painter.finish();
        let start = Instant::now();
        window.frame(|app, ui| {
            if let (Some(inspector), host) = app.parts() {
                inspector.show_panels(ui, host, None);
            }
        });
        times.push(start.elapsed());
    }
    let mean = times.iter().sum::<Duration>().as_secs_f64() * 1000.0 / FRAMES as f64;
    (mean, percentile(&mut times, 50))
}

fn reloads(gl: &Headless, file: &Path) {
    println!(
        "| saves | median | 99th percentile | memory after a tenth | after all | GL objects after a tenth | after all |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (way, written, nodes, saves) in [
        ("in place", file.to_owned(), 1000, 500),
        ("by rename", file.with_extension("tmp"), 1000, 500),
        ("in place", file.to_owned(), 50_000, 50),
    ] {
        std::fs::write(file, scene(nodes, 10, false)).unwrap();
        let (mut window, mut times, mut uses) = (Window::new(gl, file), Vec::new(), Vec::new());
        for save in 1..=saves {
            let (start, loads) = (Instant::now(), window.loads.get());
            std::fs::write(&written, scene(nodes, 10 + save % 7, false)).unwrap();
            std::fs::rename(&written, file).unwrap();
            window.wait_for_load(loads + 1);
            times.push(start.elapsed());
            // The next frame compares the pictures.
            window.frame(App::show);
            window.app.host.painter.finish();
            let (host, textures) = (&window.app.host, window.context.tex_manager().read().num_allocated());
            uses.push((resident_mib(), host.painter.object_count() + host.spare.object_count() + textures));
        }
        let (median, slow) = (percentile(&mut times, 50), percentile(&mut times, 99));
        let (early, late) = (uses[saves / 10 - 1], uses[saves - 1]);
        println!(
            "| {saves} of {nodes} nodes, {way} | {median:.1} ms | {slow:.1} ms | {:.1} MiB | {:.1} MiB | {} | {} |",
            early.0, late.0, early.1, late.1
        );
    }
}

fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    times[times.len() * percent / 100].as_secs_f64() * 1000.0
}

/// Only Linux tells.
fn resident_mib() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(f64::NAN) / 1024.0
}
