//! Kinds of node that batchlab lacks. Making one stops the scene, unless placeholders are allowed. Then it is a marked
//! box: Node's methods work, and its own are inert.

use batchlab_nodes::placeholder::{PLACEHOLDER, stand_in_for};
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;
use batchlab_script::registry::Support;

use super::lists::listed;

/// A class is followed by `<` and its parent, if that is one of these.
const CLASSES: &str = include_str!("placeholders.txt");

pub fn bind(api: &mut Api) {
    api.inert(&PLACEHOLDER, "setPositionZ setPosition3D setRotation3D setScaleZ setCameraMask");
    api.inert(&PLACEHOLDER, "setGLProgram setGLProgramState");
    for (names, methods) in listed(CLASSES) {
        let (name, parent) = names.split_once('<').unwrap_or((names, PLACEHOLDER.name));
        let parent = api.class_named(parent).expect("a parent is listed before its subclasses");
        // The API is built once, and lives as long as the process.
        let class = Box::leak(Box::new(Class::new(name, parent)));
        for method in methods.split_whitespace() {
            if method == "new" || method.starts_with("create") {
                bind_constructor(api, class, method);
            } else {
                api.inert(class, method);
            }
        }
    }
}

fn bind_constructor(api: &mut Api, class: &'static Class, method: &'static str) {
    api.add(class, method, true, &[("arguments", || "any...".into())], move |call| Ok(create(call, class, method)));
    // The reference should not say that it works.
    api.class(class).methods.last_mut().expect("it was just added").support = Support::Missing;
}

fn create(call: &mut Call, class: &'static Class, method: &str) -> Result<NodeId> {
    let made = stand_in_for(call.world, class, class.name, &format!("{}:{method}", class.name));
    made.map_err(|error| call.stop(error))
}
