//! The objects other than nodes that scripts have retained. Lua's own references keep nothing alive in the engine.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Cache, Object, Value};

/// Each object and its count, by identity.
#[derive(Default)]
struct Retained(FxHashMap<usize, (Rc<dyn Object>, u32)>);

pub fn retain(cache: &mut Cache, object: Rc<dyn Object>) {
    object.set_held(true);
    cache.of::<Retained>().0.entry(object.identity()).or_insert((object, 0)).1 += 1;
}

pub fn release(cache: &mut Cache, object: Rc<dyn Object>) {
    let Entry::Occupied(mut entry) = cache.of::<Retained>().0.entry(object.identity()) else { return };
    object.set_held(false);
    entry.get_mut().1 -= 1;
    if entry.get().1 == 0 {
        entry.remove();
    }
}

pub fn all(cache: &mut Cache) -> Vec<Value> {
    cache.of::<Retained>().0.values().map(|(object, _)| Value::Object(object.clone())).collect()
}
