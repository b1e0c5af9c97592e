//! cc.CSLoader, and the notes that Cocos Studio leaves on nodes.

mod keys;
mod scene;
mod skeleton;
mod timeline;
mod ui;

use batchlab_script::prelude::*;
use batchlab_script::raw::Call;
use batchlab_widgets::component::apply_layout_components;

use crate::loader::{load_layout, load_timeline};
use crate::{EXTENSION_DATA, ExtensionData};

static LOADER: Class = Class::new("cc.CSLoader", &REF);

struct Loader;

classed!(Loader: LOADER, ExtensionData: EXTENSION_DATA);

pub fn bind(api: &mut Api) {
    // These need the script's stack, which only the whole call has.
    bind!(api, &LOADER, plain |call| {
        createNode(this: Value, file: String, visitor: Option<Callback>) => load(call, &file, visitor);
        createNodeWithFlatBuffersFile(this: Value, file: String) => load(call, &file, None);
        createNodeWithVisibleSize(this: Value, file: String, visitor: Option<Callback>) => {
            let root = load(call, &file, visitor)?;
            root.map(|root| fill_screen(call.world, root))
        };
    });
    bind!(api, &LOADER, |w| {
        getInstance() => the::<Loader>();
        createTimeline(file: Text) => load_timeline(w, &file);
    });
    api.inert(&LOADER, "destroyInstance init setRecordJsonPath setJsonPath");
    api.missing(&LOADER, "new createNodeFromJson loadNodeWithFile loadNodeWithContent bindCallback");

    bind!(api, &NODE, |w, this: NodeId| {
        getComponent(name: Text) => match &*name {
            "__ui_layout" =>
                Err(Error::new("batchlab gives this component only by LayoutComponent:bindLayoutComponent")),
            "ComExtensionData" => Ok(w.tree[this].part::<Rc<ExtensionData>>().map(|data| Value::Object(data.clone()))),
            name => Ok(w.component(this, name).map(Value::Object)),
        };
    });
    bind!(api, &EXTENSION_DATA, |w, this: Rc<ExtensionData>| {
        getName() => "ComExtensionData";
        getCustomProperty() => this.custom_property.borrow().clone();
        setCustomProperty(text: String) => drop(this.custom_property.replace(text));
        getActionTag() => this.action_tag.get();
        setActionTag(tag: i32) => this.action_tag.set(tag);
    });
    keys::bind(api);
    scene::bind(api);
    skeleton::bind(api);
    timeline::bind(api);
    ui::bind(api);
}

/// A layout that cannot be built stops the scene, whatever `pcall` surrounds it.
fn load(call: &mut Call, file: &str, visitor: Option<Callback>) -> Result<Option<NodeId>> {
    let stack = call.stack_id();
    load_layout(call.world, file, stack, visitor).map_err(|error| call.stop(error))
}

fn fill_screen(w: &mut World, root: NodeId) -> Result<NodeId> {
    w.set_size(root, w.view.visible().size)?;
    apply_layout_components(w, root).map(|()| root)
}
