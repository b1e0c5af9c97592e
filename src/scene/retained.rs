//! The objects other than nodes that scripts have retained. Lua's own references keep nothing alive in the engine.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Object, Singleton, Value, World};

/// Each object and its count, by identity.
#[derive(Default)]
struct Retained(FxHashMap<usize, (Rc<dyn Object>, u32)>);

impl Singleton for Retained {}

pub fn retain(world: &mut World, object: Rc<dyn Object>) {
    object.set_held(true);
    world.singletons.get::<Retained>().0.entry(object.identity()).or_insert((object, 0)).1 += 1;
}

pub fn release(world: &mut World, object: Rc<dyn Object>) {
    let Entry::Occupied(mut entry) = world.singletons.get::<Retained>().0.entry(object.identity()) else { return };
    object.set_held(false);
    entry.get_mut().1 -= 1;
    if entry.get().1 == 0 {
        entry.remove();
    }
}

pub fn all(world: &mut World) -> Vec<Value> {
    world.singletons.get::<Retained>().0.values().map(|(object, _)| Value::Object(object.clone())).collect()
}
