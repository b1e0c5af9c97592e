//! Aliases of `create`: `new` and `createInstance` for nodes that need no arguments, and the `init` methods of actions.

use batchlab_scene::actions::{ACTION, Action};
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;
use batchlab_widgets::widget::WIDGET;

/// An action's `init` is named after the first parameter of its `create`.
const INITS_BY_PARAMETER: [(&str, &str); 6] = [
    ("duration", "initWithDuration"),
    ("seconds", "initWithDuration"),
    ("action", "initWithAction"),
    ("animation", "initWithAnimation"),
    ("position", "initWithPosition"),
    ("target", "initWithTarget"),
];

/// A class, a constructor and its `init`.
const OTHER_INITS: [(&str, &str, &str); 10] = [
    ("cc.Animate", "create", "setAnimation"),
    ("cc.FlipX", "create", "initWithFlipX"),
    ("cc.FlipY", "create", "initWithFlipY"),
    ("cc.Follow", "create", "initWithTarget"),
    ("cc.Follow", "createWithOffset", "initWithTargetAndOffset"),
    ("cc.RemoveSelf", "create", "init"),
    ("cc.Sequence", "create", "init"),
    ("cc.Sequence", "createWithTwoActions", "initWithTwoActions"),
    ("cc.Spawn", "create", "init"),
    ("cc.Spawn", "createWithTwoActions", "initWithTwoActions"),
];

pub fn bind(api: &mut Api) {
    for class in api.classes.iter().map(|bound| bound.class).collect::<Vec<_>>() {
        if class.is(&NODE) {
            bind_node(api, class);
        } else if class.is(&ACTION) {
            bind_action(api, class);
        }
    }
}

fn bind_node(api: &mut Api, class: &'static Class) {
    for name in ["new"].into_iter().chain(class.is(&WIDGET).then_some("createInstance")) {
        // Without one of its own, it would get its parent's.
        if !has(api, class, name) && !api.alias_without_arguments(class, "create", name) {
            api.missing(class, name);
        }
    }
}

fn bind_action(api: &mut Api, class: &'static Class) {
    let create = api.class(class).methods.iter().find(|method| method.name == "create");
    let first = create.and_then(|method| Some(method.overloads.first()?.parameters.first()?.0));
    let usual = INITS_BY_PARAMETER.iter().filter(|init| Some(init.0) == first).map(|init| ("create", init.1));
    let others = OTHER_INITS.iter().filter(|init| init.0 == class.name).map(|init| (init.1, init.2));
    for (constructor, name) in usual.chain(others) {
        if !has(api, class, name) {
            api.init_like(class, constructor, name, become_new_action);
        }
    }
}

fn has(api: &mut Api, class: &'static Class, name: &str) -> bool {
    api.class(class).methods.iter().any(|method| method.name == name)
}

/// An action cannot change, so the script's handle is pointed at a new one. No other handle would follow.
fn become_new_action(call: &mut Call) -> Result {
    let [old, new] = [1, call.stack.top()].map(|index| call.read::<Rc<Action>>(index));
    let (old, new) =
        old.zip(new).ok_or_else(|| Error::new("an init method needs an action, and arguments that make one"))?;
    if old.handles() > 1 {
        return Err(
            call.stop(Error::new("batchlab cannot initialise an action anew that is running or part of another"))
        );
    }
    new.tag().set(old.tag().get());
    call.replace_object(1, new);
    Ok(())
}
