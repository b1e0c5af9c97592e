//! The functions that only `scripts/host/` gets, to build the object model and the sandbox's library from.

use std::ffi::c_int;
use std::sync::LazyLock;

use super::prelude::*;
use crate::scene::STEP;
use crate::script::raw::Call;
use crate::script::registry::{Method, Support, decline};

static HOST: Class = Class::namespace("host");

/// An argument of any type, left on the stack.
struct Slot(c_int);

arg!(Slot, "any", |_call, index| Some(Self(index)));

pub fn functions() -> &'static [Method] {
    static API: LazyLock<Api> = LazyLock::new(|| {
        let mut api = Api::default();
        bind(&mut api);
        api
    });
    &API.classes[0].methods
}

fn bind(api: &mut Api) {
    bind!(api, &HOST, plain |call| {
        print(text: Text) => call.world.log.print(&text);
        seconds() => f64::from(call.world.director.frames()) * f64::from(STEP);
        quit() => call.world.director.ended = true;
        stop(error: Slot) => Err::<(), _>(call.stop(call.error_at(error.0)));
        isStopped() => call.is_stopped();
        inert(name: String) => decline(call, Support::Inert, name);
        missing(name: String) => decline(call, Support::Missing, name);

        isAlive(value: Slot) => call.read::<NodeId>(value.0).is_some() || call.object(value.0).is_some();
        birthNumber(value: Slot) => call.stack.birth_number(value.0).map(|number| number as f64);

        exists(name: Text) => call.world.files.find(&name)?.is_some();
        searchedFolders() => call.world.files.missing("").looked_in.join(", ");
        read(name: Text) => read(call, &name);
        write(name: Text, bytes: Option<Bytes>) => call.world.files.write(&name, bytes.map(|bytes| bytes.0));
        load(name: Text) => call.world.files.find(&name)?.map(|path| call.load(&path));
    });
}

fn read(call: &mut Call, name: &str) -> Result<Option<Bytes>> {
    let files = &mut call.world.files;
    files.find(name)?.map(|path| Ok(Bytes(files.read(&path)?.into_owned()))).transpose()
}
