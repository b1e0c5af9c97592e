//! Fills a new VM: the sandbox, the bound classes, and then batchlab's own Lua libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use batchlab_assets::{BUILT_IN_SCRIPTS, Files, built_in_scripts};
use batchlab_scene::NODE;
use mlua::{Function, Lua, Table};

use crate::bindings;
use crate::chunks::OWN_CODE;
use crate::raw::Installer;
use crate::registry::{Api, BoundClass, Support};

pub fn install(
    installer: &Installer,
    api: &'static Api,
    more: &'static [BoundClass],
    library: &[PathBuf],
) -> mlua::Result<()> {
    let lua = installer.lua;
    // Nearly all that is made here lasts, so collecting would only cost time.
    lua.gc_stop();
    // The host's Lua gets the private functions as its argument, and adds its own to that table.
    let host = installer.functions(bindings::host::functions())?;
    host.set("finalize", installer.finalizer()?)?;
    built_in_scripts("host").iter().try_for_each(|path| load(lua, path)?.call(&host))?;

    installer.set_object_table(host.get("objects")?)?;
    let define: Function = host.get("defineClass")?;
    for bound in api.classes.iter().chain(more) {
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
    library.iter().try_for_each(|path| load(lua, path)?.call(&host))?;
    lua.gc_restart();
    Ok(())
}

/// Compiles an embedded file once for the process, since a test run starts hundreds of VMs.
fn load(lua: &Lua, path: &Path) -> mlua::Result<Function> {
    static COMPILED: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bytecode) = compiled.get(path) {
        return lua.load(bytecode).into_function();
    }
    let name = path.strip_prefix(BUILT_IN_SCRIPTS).unwrap_or(path).display();
    let code = Files::default().peek(path).map_err(mlua::Error::external)?;
    let function = lua.load(&*code).set_name(format!("@{OWN_CODE}{name}")).into_function()?;
    compiled.insert(path.to_owned(), function.dump(false));
    Ok(function)
}
