//! Whether a second thread would make a frame faster: `GALLIUM_NOOP=1 cargo bench --bench threads`.

use std::hint::black_box;
use std::path::Path;
use std::sync::mpsc;
use std::time::Instant;

use batchlab_batch::{Frame, Quad, Vertex};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_session::{Config, Session};
use rayon::prelude::*;

const FRAMES: usize = 200;

fn main() {
    println!("| scene | one thread | building while another submits | filling vertices | filling them in parallel |");
    println!("| --- | --- | --- | --- | --- |");
    for scene in ["moving", "tree", "sorted", "labels", "unbatched", "still"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = Config::new(root.join(format!("benches/scenes/{scene}.lua")));
        let mut session =
            Session::load(Config { assets: vec![root.join("tests/recordings/assets")], ..config }).unwrap();
        let (serial, overlapped) = (on_one_thread(&mut session), on_two_threads(&mut session));
        let (filled, filled_in_parallel) = fill(&session.frame().list.quads);
        println!("| {scene} | {serial:.2} | {overlapped:.2} | {filled:.2} | {filled_in_parallel:.2} |");
    }
}

fn median_ms(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(time).collect();
    times.sort_unstable();
    times[FRAMES / 2].as_secs_f64() * 1e3
}

fn submit(camera: &mut Camera, frame: &Frame) {
    let painter = camera.painter().unwrap();
    painter.paint(frame, &PaintOptions::default()).unwrap();
    painter.finish();
}

fn on_one_thread(session: &mut Session) -> f64 {
    let mut camera = Camera::new().unwrap();
    median_ms(|| submit(&mut camera, session.step().unwrap()))
}

/// The next frame is patched from the last, so the other thread needs a copy. It hands the copy's memory back.
fn on_two_threads(session: &mut Session) -> f64 {
    let ((to_painter, built), (to_builder, spare)) = (mpsc::channel::<Frame>(), mpsc::channel());
    (0..2).for_each(|_| to_builder.send(Frame::default()).unwrap());
    std::thread::scope(move |scope| {
        scope.spawn(move || {
            let mut camera = Camera::new().unwrap();
            for frame in built {
                submit(&mut camera, &frame);
                _ = to_builder.send(frame);
            }
        });
        let to_painter = to_painter;
        median_ms(|| {
            let frame = session.step().unwrap();
            let mut copy: Frame = spare.recv().unwrap();
            copy.list.commands.clone_from(&frame.list.commands);
            copy.list.quads.clone_from(&frame.list.quads);
            copy.list.textures.clone_from(&frame.list.textures);
            copy.order.clone_from(&frame.order);
            copy.batches.clone_from(&frame.batches);
            copy.changes.clone_from(&frame.changes);
            (copy.list.size, copy.revision, copy.layout_revision) =
                (frame.list.size, frame.revision, frame.layout_revision);
            to_painter.send(copy).unwrap();
        })
    })
}

fn fill(quads: &[Quad]) -> (f64, f64) {
    let mut vertices: Vec<[Vertex; 4]> = Vec::new();
    let serial = median_ms(|| {
        vertices.clear();
        vertices.extend(quads.iter().map(Quad::vertices));
        black_box(&vertices);
    });
    (
        serial,
        median_ms(|| {
            quads.par_iter().with_min_len(2048).map(Quad::vertices).collect_into_vec(black_box(&mut vertices))
        }),
    )
}
