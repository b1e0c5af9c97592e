//! cc.Component, and a node's methods for its components.

use batchlab_scene::Object;
use batchlab_scene::components::{COMPONENT, Component};

use crate::prelude::*;

/// An object of any class that descends from cc.Component.
struct AnyComponent(Rc<dyn Object>);

arg!(AnyComponent, COMPONENT.name, |call, index| {
    call.object(index).filter(|object| object.component().is_some()).map(Self)
});
classed!(Component: COMPONENT);

impl std::ops::Deref for AnyComponent {
    type Target = Component;

    fn deref(&self) -> &Component {
        self.0.component().expect("it was checked when it was read")
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &COMPONENT, |w| { create() => Rc::new(Component::new("")); });
    bind!(api, &COMPONENT, |w, this: AnyComponent| {
        getName() => this.name.borrow().clone();
        setName(name: String) => drop(this.name.replace(name));
        isEnabled() => this.enabled.get();
        setEnabled(enabled: bool) => this.enabled.set(enabled);
        getOwner() => this.owner(w);
    });
    api.inert(&COMPONENT, "init onAdd onRemove");
    api.missing(&COMPONENT, "new setOwner update");
    bind!(api, &NODE, |w, this: NodeId| {
        addComponent(component: AnyComponent) => w.add_component(this, component.0).map(|()| true);
        removeComponent(component: AnyComponent) => remove(w, this, &component);
        removeComponent(name: Text) => w.remove_component(this, &name);
        removeAllComponents() => remove_all(w, this);
    });
}

fn remove(w: &mut World, id: NodeId, component: &Component) -> Result<bool> {
    let name = component.name.borrow().clone();
    w.remove_component(id, &name)
}

/// As in the engine, this ends the node's updates, a script's included.
fn remove_all(w: &mut World, id: NodeId) -> Result {
    for object in w.components(id).to_vec() {
        remove(w, id, &AnyComponent(object))?;
        w.unschedule_update(id);
    }
    Ok(())
}
