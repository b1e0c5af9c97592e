//! cc.ComponentLua: a component whose hooks are the functions of the table that a script file returns.

use batchlab_scene::Object;
use batchlab_scene::components::{COMPONENT, Component, Happening};

use crate::prelude::*;
use crate::raw::Call;

static COMPONENT_LUA: Class = Class::new("cc.ComponentLua", &COMPONENT);

struct Scripted {
    component: Component,
    table: Value,
    on_enter: Option<Callback>,
    on_exit: Option<Callback>,
    update: Option<Callback>,
}

impl Object for Scripted {
    fn class(&self) -> &'static Class {
        &COMPONENT_LUA
    }

    fn component(&self) -> Option<&Component> {
        Some(&self.component)
    }
}

classed!(Scripted: COMPONENT_LUA);

pub fn bind(api: &mut Api) {
    bind!(api, &COMPONENT_LUA, plain |call| {
        create(this: Value, file: String) => create(call, &file);
    });
    bind!(api, &COMPONENT_LUA, |w, this: Rc<Scripted>| {
        getScriptObject() => this.table.clone();
        update(seconds: f32) => react(w, this, NodeId::NONE, Happening::Update(seconds));
    });
}

/// The file runs anew for each component. If it is missing, or returns no table, the component does nothing.
fn create(call: &mut Call, file: &str) -> Result<Rc<Scripted>> {
    let source = file.strip_suffix(".luac").map_or(file.into(), |stem| format!("{stem}.lua"));
    let chunk = call.world.find_file(&source)?.map(|path| call.load(&path)).transpose()?;
    let [table, _] = chunk.map(|chunk| call.run(&chunk, &[])).transpose()?.unwrap_or_default();
    call.push_value(&table);
    let top = call.stack.top();
    let table = if call.stack.kind(top) == crate::raw::Kind::Table { table } else { Value::Nil };
    let [on_enter, on_exit, update] = ["onEnter", "onExit", "update"].map(|name| call.field(top, name));
    Ok(Rc::new(Scripted { component: Component::reacting("", react), table, on_enter, on_exit, update }))
}

fn react(world: &mut World, object: Rc<dyn Object>, _: NodeId, happening: Happening) -> Result {
    let this = Value::Object(object);
    let scripted = this.object::<Scripted>().expect("only a ComponentLua has this reaction");
    let (hook, arguments) = match happening {
        Happening::Entered => (&scripted.on_enter, vec![this]),
        Happening::Exited => (&scripted.on_exit, vec![this]),
        Happening::Update(seconds) => (&scripted.update, vec![this, seconds.into()]),
        Happening::Added | Happening::Removed => return Ok(()),
    };
    hook.as_ref().map_or(Ok(()), |hook| hook.run(world, &arguments))
}
