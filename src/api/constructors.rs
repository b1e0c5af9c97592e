//! `new` and `createInstance`, which make what `create()` does, for every kind of node that can be made from nothing.

use batchlab_script::prelude::*;
use batchlab_widgets::widget::WIDGET;

pub fn bind(api: &mut Api) {
    let classes: Vec<_> = api.classes.iter().map(|bound| bound.class).filter(|class| class.is(&NODE)).collect();
    for class in classes {
        for name in ["new"].into_iter().chain(class.is(&WIDGET).then_some("createInstance")) {
            let is_bound = api.class(class).methods.iter().any(|method| method.name == name);
            // Without one of its own, it would get its parent's.
            if !is_bound && !api.alias_without_arguments(class, "create", name) {
                api.missing(class, name);
            }
        }
    }
}
