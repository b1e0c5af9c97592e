//! Fails if a frame with 2,000 of something costs more than 12 times what one with 200 does.

use std::process::ExitCode;
use std::time::Instant;

use batchlab_test_support::Project;

/// The program's own.
#[global_allocator]
static ALLOCATOR: batchlab_base::memory::Counting = batchlab_base::memory::Counting;

const MOST: f64 = 12.0;
const FRAMES: u32 = 240;
const RUNS: usize = 5;

fn milliseconds_a_frame(scene: &str, count: u32) -> f64 {
    let mut session = Project::new(scene.replace("COUNT", &count.to_string())).run(1);
    let start = Instant::now();
    (0..FRAMES).for_each(|_| _ = session.step().unwrap());
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES)
}

/// The scene makes `COUNT` of the things.
pub fn check(things: &str, scene: &str) -> ExitCode {
    let runs = (0..RUNS).map(|_| [200, 2000].map(|count| milliseconds_a_frame(scene, count)));
    let [few, many] = runs.fold([f64::MAX; 2], |least, run| [least[0].min(run[0]), least[1].min(run[1])]);
    println!("200 {things}: {few:.2} ms a frame\n2,000 {things}: {many:.2} ms, {:.1} times as much", many / few);
    if many / few <= MOST { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
