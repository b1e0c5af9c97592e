//! Runs jobs on every core, and reports progress.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use batchlab_base::error::{Error, Result};
use batchlab_gl::Camera;

/// The parser recurses once for each operator of an expression.
const STACK_BYTES: usize = 256 << 20;
/// Each thread that draws has its own copy of the textures.
const MOST_THREADS: usize = 8;

/// Gets the current task's name and how much of it is done. Returning false stops the search.
pub type Progress<'a> = &'a (dyn Fn(&str, f32) -> bool + Sync);

#[derive(Clone, Copy)]
pub struct Workers<'a>(Progress<'a>);

/// A thread's GL, made when it is first needed.
#[derive(Default)]
pub struct LazyCamera(Option<Camera>);

impl LazyCamera {
    pub fn get(&mut self) -> Result<&mut Camera> {
        let camera = self.0.take().map_or_else(Camera::new, Ok)?;
        Ok(self.0.insert(camera))
    }
}

impl<'a> Workers<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self(progress)
    }

    pub fn report(self, task: &str, done: f32) -> Result {
        if self.0(task, done) { Ok(()) } else { Err(Error::new("the search was stopped")) }
    }

    /// The results are in the jobs' order.
    pub fn map<Job: Sync, T: Send>(
        self,
        task: &str,
        jobs: &[Job],
        work: impl Fn(&Job, &mut LazyCamera) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let run = || {
            let (mut camera, mut done) = (LazyCamera::default(), Vec::new());
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(number) else { return Ok(done) };
                self.report(task, number as f32 / jobs.len() as f32)?;
                done.push((number, work(job, &mut camera)?));
            }
        };
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).min(jobs.len());
        let parts: Vec<Result<Vec<_>>> = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).map_err(Error::new);
            // A join also waits for the thread to release its GL context. The end of a scope does not.
            let join = |handle: Result<thread::ScopedJoinHandle<_>>| {
                handle?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            Vec::from_iter((0..threads).map(spawn)).into_iter().map(join).collect()
        });
        let mut results: Vec<_> = parts.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        results.sort_by_key(|&(number, _)| number);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
