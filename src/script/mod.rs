//! The Lua VM, its sandbox, and the bindings. Knows no GL and no batching rules.
//!
//! `raw` is the unsafe core, `convert` and `types` turn values, `registry` lists what is bound, and `api` binds it.
//! The object model and the sandbox's library are Lua, in `scripts/host/`.

mod api;
mod chunks;
pub(crate) mod convert;
pub(crate) mod data;
pub(crate) mod raw;
mod reference;
pub(crate) mod registry;
mod types;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use mlua::{Function, Table};

use self::chunks::OWN_CODE;
use self::raw::{Installer, Vm};
pub use self::reference::{definitions, reference};
use self::registry::{Api, BoundClass, Support};
use crate::assets::{BUILT_IN_SCRIPTS, Files, built_in_scripts};
use crate::error::Result;
use crate::game;
use crate::scene::{NODE, Value, World};

static API: LazyLock<Api> = LazyLock::new(api::all);

/// A sandboxed Lua with the engine's API. The world keeps its callbacks, which do nothing once this is dropped.
pub struct Script {
    vm: Vm,
}

impl Script {
    /// `time_limit` bounds what [`Self::watch`] runs.
    pub fn new(world: &mut World, time_limit: Duration) -> Result<Self> {
        Self::with_classes(world, time_limit, &[])
    }

    /// Binds more than the engine's API. Functions of `lab` join those that are there.
    pub(crate) fn with_classes(world: &mut World, time_limit: Duration, more: &'static [BoundClass]) -> Result<Self> {
        Self::with_library(world, time_limit, more, &built_in_scripts("prelude"))
    }

    /// Adds what the engine's launcher gives a game. One that carries the engine's framework gets its helpers from
    /// there, since ours would pass for fields of its nodes and for globals of its own.
    pub fn for_game(world: &mut World, time_limit: Duration) -> Result<Self> {
        let mut library = built_in_scripts("prelude");
        if game::carries_framework(world.files.root()) {
            library.retain(|path| path.ends_with("10-constants.lua") || path.ends_with("20-values.lua"));
        }
        library.extend(built_in_scripts("game"));
        Self::with_library(world, time_limit, &[], &library)
    }

    fn with_library(
        world: &mut World,
        time_limit: Duration,
        more: &'static [BoundClass],
        library: &[PathBuf],
    ) -> Result<Self> {
        let vm = Vm::new(time_limit)?;
        vm.set_up(world, |installer| install(installer, more, library))?;
        Ok(Self { vm })
    }

    /// To be taken before any script has run.
    pub(crate) fn reader(&self, world: &mut World) -> data::Reader {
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

    /// Stops the Lua that `work` runs if it takes too long.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.vm.watch(work)
    }
}

fn install(installer: &Installer, more: &'static [BoundClass], library: &[PathBuf]) -> mlua::Result<()> {
    let lua = installer.lua;
    let load = |path: &Path| {
        let name = path.strip_prefix(BUILT_IN_SCRIPTS).unwrap_or(path).display();
        let code = Files::default().peek(path).map_err(mlua::Error::external)?;
        lua.load(&*code).set_name(format!("@{OWN_CODE}{name}")).into_function()
    };
    // The host's Lua gets the private functions as its argument, and adds its own to that table.
    let host = installer.functions(api::host::functions())?;
    host.set("finalize", installer.finalizer()?)?;
    built_in_scripts("host").iter().try_for_each(|path| load(path)?.call(&host))?;

    installer.set_object_table(host.get("objects")?)?;
    let define: Function = host.get("defineClass")?;
    for bound in API.classes.iter().chain(more) {
        let (class, methods) = (bound.class, installer.functions(&bound.methods)?);
        if class.name == "lab"
            && let Some(existing) = lua.globals().raw_get::<Option<Table>>(class.name)?
        {
            methods.for_each(|name: mlua::Value, function: Function| existing.set(name, function))?;
            continue;
        }
        let others = bound.others.map(|support| if support == Support::Inert { "inert" } else { "missing" });
        let metatable: Table =
            define.call((class.name, class.parent.map(|parent| parent.name), methods, class.is(&NODE), others))?;
        installer.set_metatable(class, metatable)?;
    }
    library.iter().try_for_each(|path| load(path)?.call(&host))
}
