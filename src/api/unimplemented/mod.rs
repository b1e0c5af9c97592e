//! What the engine has and batchlab lacks. A call that could change the frame stops the scene with its name and line.
//! One that could not does nothing, and the report lists it.
//!
//! With what the other files bind, these lists hold every class and method of 3.17.2's Lua bindings.

mod lists;
mod placeholders;

use batchlab_script::prelude::*;
use batchlab_script::registry::Support;

use self::lists::listed;

const MISSING_CLASSES: &str = include_str!("classes.txt");
const MISSING_METHODS: &str = include_str!("missing.txt");
const INERT_METHODS: &str = include_str!("inert.txt");

pub fn bind(api: &mut Api) {
    placeholders::bind(api);
    crate::constructors::bind(api);
    for name in MISSING_CLASSES.split_whitespace() {
        if api.class_named(name).is_none() {
            // The API is built once, and lives as long as the process.
            api.class(Box::leak(Box::new(Class::namespace(name)))).others = Some(Support::Missing);
        }
    }
    list_unbound(api, MISSING_METHODS, Api::missing);
    list_unbound(api, INERT_METHODS, Api::inert);
}

fn list_unbound(api: &mut Api, text: &'static str, list: fn(&mut Api, &'static Class, &'static str)) {
    for (name, methods) in listed(text) {
        let class = api.class_named(name).unwrap_or_else(|| panic!("{name} has methods listed, but is not bound"));
        for method in methods.split_whitespace() {
            if api.class(class).methods.iter().all(|bound| bound.name != method) {
                list(api, class, method);
            }
        }
    }
}
