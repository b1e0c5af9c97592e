//! The Lua VM, its sandbox, and the bindings. Knows no GL and no batching rules.
//!
//! `raw` is the unsafe core, `convert` and `types` turn values, `registry` lists what is bound, and `api` binds it.
//! The object model and the sandbox's library are Lua, in `scripts/host/`.

pub mod bindings;
mod blend;
mod chunks;
pub mod convert;
pub mod data;
mod hints;
mod install;
pub mod prelude;
pub mod raw;
mod reference;
pub mod registry;
pub mod types;

use std::path::{Path, PathBuf};
use std::time::Duration;

use batchlab_assets::{BUILT_IN_SCRIPTS, built_in_scripts};
use batchlab_base::error::Result;
use batchlab_base::memory::Allowance;
use batchlab_profile::Engine;
use batchlab_scene::{Value, World};

use self::install::install;
pub use self::raw::StopHandle;
use self::raw::Vm;
pub use self::reference::{definitions, reference};
use self::registry::{Api, BoundClass};

/// The files of the prelude from this name on stand in for the framework's helpers.
const FIRST_HELPERS: &str = "30";

batchlab_lang::messages!("remarks");

/// A sandboxed Lua with the engine's API. The world keeps its callbacks, which do nothing once this is dropped.
pub struct Script {
    vm: Vm,
    memory: Allowance,
}

impl Script {
    /// `time_limit` bounds what [`Self::watch`] runs.
    pub fn new(world: &mut World, api: &'static Api, time_limit: Duration) -> Result<Self> {
        Self::with_classes(world, api, time_limit, &[])
    }

    /// Binds more than the engine's API. Functions of `lab` join those that are there.
    pub fn with_classes(
        world: &mut World,
        api: &'static Api,
        time_limit: Duration,
        more: &'static [BoundClass],
    ) -> Result<Self> {
        Self::with_library(world, api, time_limit, more, &built_in_scripts("prelude"))
    }

    /// Adds what the engine's launcher gives a game. A game with its own copy of the framework does not get batchlab's
    /// helpers, since they could be mistaken for its own fields and globals.
    pub fn for_game(world: &mut World, api: &'static Api, time_limit: Duration) -> Result<Self> {
        let mut library = built_in_scripts("prelude");
        if carries_framework(world.files.root()) {
            library.retain(|path| path.file_name().is_some_and(|name| *name < *FIRST_HELPERS));
        }
        library.extend(built_in_scripts("game"));
        Self::with_library(world, api, time_limit, &[], &library)
    }

    fn with_library(
        world: &mut World,
        api: &'static Api,
        time_limit: Duration,
        more: &'static [BoundClass],
        library: &[PathBuf],
    ) -> Result<Self> {
        let vm = Vm::new(time_limit)?;
        let library = [library, &[Path::new(BUILT_IN_SCRIPTS).join("engines/init.lua")]].concat();
        vm.set_up(world, |installer| install(installer, api, more, &library))?;
        Ok(Self { vm, memory: world.memory.clone() })
    }

    /// To be taken before any script has run.
    pub fn reader(&self, world: &mut World) -> data::Reader {
        let next = self.vm.enter(world, |call| call.field(mlua::ffi::LUA_GLOBALSINDEX, "next"));
        data::Reader(next.expect("no script has replaced `next`"))
    }

    /// Runs a file, and gives the first value that it returns.
    pub fn run_file(&self, world: &mut World, path: &Path) -> Result<Value> {
        self.vm.enter(world, |call| {
            let chunk = call.load(path)?;
            call.run(&chunk, &[]).map(|[first, _]| first)
        })
    }

    pub fn stop_handle(&self) -> StopHandle {
        self.vm.stop_handle()
    }

    /// Stops the Lua that `work` runs if it takes too long, and counts what `work` allocates as the scene's.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.memory.count(|| self.vm.watch(work))
    }
}

/// Whether a game has its own copy of the engine's Lua framework.
pub fn carries_framework(folder: &Path) -> bool {
    Engine::frameworks().any(|name| folder.join(format!("src/{name}/init.lua")).is_file())
}

/// Whether a file is text that LuaJIT refuses, so that none of it can ever run.
pub fn has_syntax_error(source: &[u8]) -> Result<bool> {
    let (vm, mut is_refused) = (Vm::new(Duration::from_secs(1))?, false);
    vm.set_up(&mut World::new(Default::default(), Default::default()), |installer| {
        let compile = || installer.lua.load(source).into_function();
        is_refused = !source.contains(&0) && !source.starts_with(b"\x1B") && compile().is_err();
        Ok(())
    })?;
    Ok(is_refused)
}
