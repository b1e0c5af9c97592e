//! What the engine has and batchlab lacks. A call that could change the frame stops the scene with its name and line.
//! One that could not does nothing, and the report lists it.
//!
//! With what the other files bind, these lists hold every class and method of 3.17.2's Lua bindings.

mod placeholders;

use batchlab_scene::CAMERA;
use batchlab_script::prelude::*;
use batchlab_script::registry::Support;

const MISSING_CLASSES: &str = include_str!("classes.txt");
const MISSING_METHODS: &str = include_str!("missing.txt");
const INERT_METHODS: &str = include_str!("inert.txt");

pub fn bind(api: &mut Api) {
    // These work on other nodes.
    api.missing(&CAMERA, "setPosition setPositionX setPositionY setRotation setScale runAction");
    placeholders::bind(api);
    for name in MISSING_CLASSES.split_whitespace() {
        if class_named(api, name).is_none() {
            // The API is built once, and lives as long as the process.
            api.class(Box::leak(Box::new(Class::namespace(name)))).others = Some(Support::Missing);
        }
    }
    list_unbound(api, MISSING_METHODS, Api::missing);
    list_unbound(api, INERT_METHODS, Api::inert);
}

fn list_unbound(api: &mut Api, text: &'static str, list: fn(&mut Api, &'static Class, &'static str)) {
    for (name, methods) in listed(text) {
        let class = class_named(api, name).unwrap_or_else(|| panic!("{name} has methods listed, but is not bound"));
        for method in methods.split_whitespace() {
            if api.class(class).methods.iter().all(|bound| bound.name != method) {
                list(api, class, method);
            }
        }
    }
}

/// Reads a list in which each class starts a line, and its methods follow on indented lines.
fn listed(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (class, after) = rest.split_once('\n')?;
        let methods;
        (methods, rest) =
            after.split_at(after.split_inclusive('\n').take_while(|line| line.starts_with(' ')).map(str::len).sum());
        Some((class, methods))
    })
}

fn class_named(api: &Api, name: &str) -> Option<&'static Class> {
    api.classes.iter().map(|bound| bound.class).find(|class| class.name == name)
}
