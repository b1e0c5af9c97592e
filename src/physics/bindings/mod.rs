//! The Lua API of physics.

mod body;
mod contact;
mod joint;
mod shape;
mod space;

use batchlab_script::prelude::*;

pub fn bind(api: &mut Api) {
    shape::bind(api);
    body::bind(api);
    joint::bind(api);
    contact::bind(api);
    space::bind(api);
}

fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Record(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

fn point(point: crate::motion::Vector) -> Value {
    record([("x", (point.x as f32).into()), ("y", (point.y as f32).into())])
}
