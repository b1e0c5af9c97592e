//! The functions that only `scripts/host/` gets, to build the object model and the sandbox's library from.

use std::ffi::c_int;
use std::sync::LazyLock;

use batchlab_assets::plist;
use batchlab_scene::STEP;
use serde_json::Value as Json;

use crate::prelude::*;
use crate::registry::{Method, Support, decline};

pub(super) static HOST: Class = Class::namespace("host");
static NULL: Class = Class::new("cjson.null", &REF);

struct Null;

classed!(Null: NULL);

/// An argument of any type, left on the stack.
struct Slot(c_int);

arg!(Slot, "any", |_call, index| Some(Self(index)));

pub fn functions() -> &'static [Method] {
    static API: LazyLock<Api> = LazyLock::new(|| {
        let mut api = Api::default();
        bind(&mut api);
        super::engines::bind(&mut api, &HOST);
        super::codecs::bind(&mut api);
        api
    });
    &API.classes[0].methods
}

fn bind(api: &mut Api) {
    bind!(api, &HOST, plain |call| {
        // As it loads, the framework prints a notice for each of hundreds of deprecated names.
        print(text: Text) => if call.is_loading_framework() { Ok(()) } else { call.world.log.print(&text) };
        writeOutput(text: Text) => call.world.log.write(&text);
        seconds() => f64::from(call.world.director.frames()) * f64::from(STEP);
        quit() => call.world.director.ended = true;
        stop(error: Slot) => Err::<(), _>(call.stop(call.error_at(error.0)));
        inert(name: String, callback: Slot) => decline(call, Support::Inert, name);
        missing(name: String, callback: Slot) => decline(call, Support::Missing, name);
        platform() => call.world.platform.to_string();
        allowsPlaceholders() => call.world.log.placeholders.is_some();
        notePlaceholder(name: String) => _ = call.world.log.placeholders.get_or_insert_default().insert(name);
        runningLine() => call.trace().first().map(|line| line.text().to_owned()).unwrap_or_default();

        isAlive(value: Slot) => call.read::<NodeId>(value.0).is_some() || call.object(value.0).is_some();
        // One reference is the VM's, and one is this call's.
        isHeld(value: Slot) => call.object(value.0).is_some_and(|object| Rc::strong_count(&object) > 2);

        exists(name: Text) => call.world.files.find(&name)?.is_some();
        searchedFolders() => call.world.files.missing("").looked_in.join(", ");
        read(name: Text) => call.world.files.contents(&name)?.map(Bytes);
        size(name: Text) => call.world.files.contents(&name)?.map(|bytes| bytes.len());
        list(name: Text) => call.world.files.list(&name).map(|(_, names)| names);
        write(name: Text, bytes: Option<Bytes>) => call.world.files.write(&name, bytes.map(|bytes| bytes.0));
        writeAt(name: Text, offset: Option<usize>, bytes: Bytes) => call.world.files.write_at(&name, offset, &bytes.0);
        writePropertyList(name: Text, json: Text) =>
            call.world.files.write(&name, Some(plist::from_json(&json).map_err(Error::new)?));
        load(name: Text) => call.world.files.find(&name)?.map(|path| call.load(&path));
        loadStub(name: Text) => call.world.files.find_stub(&name)?.map(|path| call.load(&path));

        decodeJson(text: Text, keepsNull: bool) => {
            let json = serde_json::from_str(&text).map_err(|error| Error::new(format!("invalid JSON: {error}")))?;
            from_json(json, &if keepsNull { Value::Object(Rc::new(the::<Null>())) } else { Value::Nil })
        };
    });
}

/// The parser bounds the depth.
fn from_json(json: Json, null: &Value) -> Value {
    match json {
        Json::Null => null.clone(),
        Json::Bool(flag) => Value::Bool(flag),
        Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
        Json::String(text) => Value::Text(text.into()),
        Json::Array(values) => Value::List(values.into_iter().map(|value| from_json(value, null)).collect()),
        Json::Object(fields) => {
            Value::Record(fields.into_iter().map(|(key, value)| (key.into(), from_json(value, null))).collect())
        }
    }
}
