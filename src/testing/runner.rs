//! Lists a file's tests and runs them. Each gets a new Lua and a new world, which read the file again.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use batchlab_api::API;
use batchlab_assets::Files;
use batchlab_base::error::{Error, Result};
use batchlab_scene::{STACK_BYTES, Setup, Value, World};
use batchlab_script::Script;
use batchlab_session::Config;
use rayon::prelude::*;

use crate::api::Declared;
use crate::test::Test;
use crate::{Case, Settings, TestFile, api};

/// A file whose tests could not be listed, and why.
pub type Broken = (TestFile, Error);

#[derive(Debug, Default)]
pub struct Outcome {
    pub failure: Option<Error>,
    /// What the test and its scenes printed.
    pub output: Vec<String>,
    /// The snapshots that it wrote or changed.
    pub written: usize,
    /// The files that it and its scenes read.
    pub read: Vec<PathBuf>,
    pub time: Duration,
}

impl TestFile {
    /// Runs the file, but none of its tests.
    pub fn cases(&self, settings: &Settings) -> Result<Vec<Case>> {
        let mut world = self.world(settings)?;
        let script = Script::with_classes(&mut world, &API, Config::DEFAULT_TIME_LIMIT, api::classes())?;
        script.watch(|| script.run_file(&mut world, &self.path))?;
        let declared = std::mem::take(world.singletons.get::<Declared>()).0;
        if declared.is_empty() {
            return Err(Error::new(format!("{} holds no test", self.name))
                .with_note("write one as lab.test(\"name\", function(t) ... end)"));
        }
        Ok(declared
            .into_iter()
            .enumerate()
            .map(|(index, (name, _))| Case { file: self.clone(), name, index })
            .collect())
    }

    fn world(&self, settings: &Settings) -> Result<World> {
        let roots: Vec<_> = [self.folder().to_owned()].into_iter().chain(settings.assets.iter().cloned()).collect();
        Ok(World::new(Files::new(&roots, std::slice::from_ref(&self.project))?, Setup::default()))
    }
}

impl Case {
    pub fn full_name(&self) -> String {
        format!("{}: {}", self.file.name, self.name)
    }

    pub fn run(&self, settings: &Settings) -> Outcome {
        let start = Instant::now();
        let mut outcome = Outcome::default();
        outcome.failure = self.play(settings, &mut outcome).err();
        Outcome { time: start.elapsed(), ..outcome }
    }

    fn play(&self, settings: &Settings, outcome: &mut Outcome) -> Result {
        let mut world = self.file.world(settings)?;
        let script = Script::with_classes(&mut world, &API, settings.time_limit, api::classes())?;
        let test = Rc::new(api::Handle::new(Test::new(self.clone(), settings.clone()), script.reader(&mut world)));
        let result = script.watch(|| {
            script.run_file(&mut world, &self.file.path)?;
            let declared = world.singletons.get::<Declared>().0.get(self.index).filter(|(name, _)| *name == self.name);
            let body = declared.ok_or_else(|| Error::new("the file changed while its tests ran"))?.1.clone();
            let count = world.singletons.get::<Declared>().0.len();
            body.run(&mut world, &[Value::Object(test.clone())])?;
            if world.singletons.get::<Declared>().0.len() > count {
                return Err(Error::new("lab.test was called inside a test, where it would never run"));
            }
            test.play(&mut world, |test| test.check_art())
        });
        let test = test.open()?;
        outcome.written = test.written;
        outcome.read = test.inputs().chain(world.files.consulted()).map(PathBuf::from).collect();
        outcome.output = test.output(&world);
        result
    }
}

/// Runs the cases in parallel, on `jobs` threads or else one for each core. The outcomes keep the cases' order.
pub fn run_all(
    cases: &[Case],
    settings: &Settings,
    jobs: Option<usize>,
    done: impl Fn() + Sync,
) -> Result<Vec<Outcome>> {
    let run = |case: &Case| {
        let outcome = case.run(settings);
        done();
        outcome
    };
    // On macOS, glutin makes a context current through the main thread, which would be blocked on the pool.
    if cfg!(target_os = "macos") {
        return Ok(cases.iter().map(run).collect());
    }
    // Rayon does not join its threads. libEGL frees a thread's state both when the thread ends and when the process
    // exits, and twice if the two overlap.
    let mut threads = Vec::new();
    let start = |thread: rayon::ThreadBuilder| {
        // A scene runs inside its test's script.
        threads.push(std::thread::Builder::new().stack_size(2 * STACK_BYTES).spawn(|| thread.run())?);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or_default()).spawn_handler(start).build();
    let outcomes = pool.map(|pool| pool.install(|| cases.par_iter().with_max_len(1).map(run).collect()));
    threads.into_iter().for_each(|thread| _ = thread.join());
    outcomes.map_err(Error::new)
}
