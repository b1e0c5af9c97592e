//! cc.CCBProxy, cc.CCBReader and cc.CCBAnimationManager.

use std::cell::RefCell;

use batchlab_nodes::layer::{LAYER, create_layer};
use batchlab_scene::Object;
use batchlab_scene::actions::Action;
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;
use batchlab_widgets::control::Control;
use batchlab_widgets::menu_item::MenuItem;

use crate::loader::{Loaded, Loader};
use crate::manager::{Connections, MANAGER, Manager, callback_key};
use crate::measure::Resolution;

static PROXY: Class = Class::new("cc.CCBProxy", &LAYER);
static READER: Class = Class::new("cc.CCBReader", &REF);

/// The control event for a callback that names none.
const TOUCH_DOWN: u32 = 1;

struct Proxy;

#[derive(Default)]
struct Reader {
    folder: RefCell<String>,
    loaded: RefCell<Loaded>,
    /// That of the document which it loaded last.
    manager: RefCell<Option<Rc<Manager>>>,
}

impl Object for Reader {
    fn class(&self) -> &'static Class {
        &READER
    }
}

classed!(Proxy: PROXY, Reader: READER, Manager: MANAGER);

/// Binds the five lists in which a reader or a manager gives its [`Connections`].
macro_rules! lists {
    ($api:ident, $class:expr, |$this:ident: $type:ty| $connections:expr, $outlet_names:ident $outlet_nodes:ident
     $callback_names:ident $callback_nodes:ident $events:ident) => {{
        let of = |$this: &$type| -> Connections { $connections.clone() };
        bind!($api, $class, |w, this: Rc<$type>| {
            $outlet_names() => Vec::from_iter(of(&this).outlets.iter().map(|(name, _)| name.to_string()));
            $outlet_nodes() => Vec::from_iter(of(&this).outlets.iter().map(|&(_, node)| node));
            $callback_names() => Vec::from_iter(of(&this).callbacks.iter().map(|(name, ..)| name.to_string()));
            $callback_nodes() => Vec::from_iter(of(&this).callbacks.iter().map(|&(_, node, _)| node));
            $events() => Vec::from_iter(of(&this).callbacks.iter().map(|&(.., events)| events));
        });
    }};
}

pub fn bind(api: &mut Api) {
    bind!(api, &PROXY, |w| { create() => create_layer(w, &PROXY).map(Is::<Proxy>::new); });
    bind!(api, &PROXY, |w, this: NodeId| {
        createCCBReader() => Rc::new(Reader::default());
        getNodeTypeName(node: NodeId) => w.tree[node].class.name;
        setCallback(node: NodeId, callback: Callback, events: Option<u32>) => {
            if let Some(control) = w.tree.try_state::<Control>(node) {
                control.listen(events.unwrap_or(TOUCH_DOWN), Some(callback));
            } else if let Some(item) = w.tree.try_state::<MenuItem>(node) {
                item.on_tap = Some(callback);
            }
        };
    });
    // These need the script's stack, which only the whole call has.
    bind!(api, &PROXY, plain |call| {
        readCCBFromFile(this: Value, file: String, reader: Rc<Reader>, setOwner: Option<bool>) =>
            load(call, &reader, &file, None);
    });
    bind!(api, &READER, plain |call| {
        load(this: Rc<Reader>, file: String, owner: Value, parentSize: Option<Size>) =>
            load(call, &this, &file, parentSize);
    });
    bind_reader(api);
    bind_manager(api);
}

/// A document that cannot be built stops the scene, whatever `pcall` surrounds it.
fn load(call: &mut Call, reader: &Reader, file: &str, room: Option<Size>) -> Result<Option<NodeId>> {
    let (file, stack) = (format!("{}.ccbi", file.strip_suffix(".ccbi").unwrap_or(file)), call.stack_id());
    let (folder, mut loaded) = (reader.folder.borrow().clone(), reader.loaded.take());
    let room = room.map_or(call.world.view.design_size(), |size| size.0);
    let mut loader = Loader { folder: &folder, loaded: &mut loaded, nesting: Default::default() };
    let manager = loader.file(call.world, &file, room, stack).map_err(|error| call.stop(error))?;
    reader.loaded.replace(loaded);
    reader.manager.replace(manager.clone());
    Ok(manager.map(|manager| manager.root))
}

fn bind_reader(api: &mut Api) {
    bind!(api, &READER, |w| {
        setResolutionScale(scale: f32) => w.singletons.get::<Resolution>().0 = scale;
    });
    bind!(api, &READER, |w, this: Rc<Reader>| {
        setCCBRootPath(folder: String) => drop(this.folder.replace(folder));
        getCCBRootPath() => this.folder.borrow().clone();
        getActionManager() => this.manager.borrow().clone();
        getAnimationManager() => this.manager.borrow().clone();
        getAnimationManagersForNodes() => this.loaded.borrow().managers.clone();
        getNodesWithAnimationManagers() => Vec::from_iter(this.loaded.borrow().managers.iter().map(|it| it.root));
    });
    lists!(api, &READER, |this: Reader| this.loaded.borrow().owner, getOwnerOutletNames getOwnerOutletNodes
        getOwnerCallbackNames getOwnerCallbackNodes getOwnerCallbackControlEvents);
    api.missing(&READER, "new setActionManager readUTF8 readSoundKeyframesForSeq readCallbackKeyframesForSeq");
    api.missing(&READER, "addOwnerOutletName addOwnerOutletNode addOwnerCallbackControlEvents");
    api.missing(&READER, "addDocumentCallbackControlEvents");
}

fn bind_manager(api: &mut Api) {
    let id_of = |manager: &Manager, name: &str| manager.sequence_named(name).map_or(-1, |sequence| sequence.id);
    bind!(api, &MANAGER, |w, this: Rc<Manager>| {
        runAnimationsForSequenceNamed(name: Text) => this.play(w, id_of(&this, &name), 0.0);
        runAnimationsForSequenceNamedTweenDuration(name: Text, seconds: f32) =>
            this.play(w, id_of(&this, &name), seconds);
        runAnimationsForSequenceIdTweenDuration(id: i32, seconds: f32) => this.play(w, id, seconds);
        getSequenceId(name: Text) => id_of(&this, &name);
        getSequenceDuration(name: Text) => this.sequence_named(&name).map_or(0.0, |sequence| sequence.duration);
        getRunningSequenceName() => this.running.borrow().as_deref().map(String::from);
        getLastCompletedSequenceName() => this.last_completed.borrow().to_string();
        setAutoPlaySequenceId(id: i32) => this.autoplay.set(id);
        getAutoPlaySequenceId() => this.autoplay.get();
        getRootNode() => Some(this.root).filter(|&root| w.tree.is_alive(root));
        setRootContainerSize(size: Size) => this.container.set(size.0);
        getRootContainerSize() => Size(this.container.get());
        getContainerSize(node: Option<NodeId>) => Size(node.map_or(this.container.get(), |it| w.tree[it].placement.size()));
        getDocumentControllerName() => this.document.root.controller.to_string();
        getKeyframeCallbacks() => {
            let callbacks = this.document.sequences.iter().flat_map(|sequence| &sequence.callbacks);
            Vec::from_iter(callbacks.filter(|_| this.document.is_scripted).map(|(_, to)| callback_key(to)))
        };
        setCallFuncForLuaCallbackNamed(callback: Action, key: String) =>
            drop(this.callbacks.borrow_mut().insert(key, callback));
    });
    lists!(api, &MANAGER, |this: Manager| this.connections, getDocumentOutletNames getDocumentOutletNodes
        getDocumentCallbackNames getDocumentCallbackNodes getDocumentCallbackControlEvents);
    api.inert(&MANAGER, "debug");
    api.missing(
        &MANAGER,
        "new init getSequences setSequences setRootNode setBaseValue setObject moveAnimationsFromNode",
    );
    api.missing(&MANAGER, "actionForSoundChannel actionForCallbackChannel setDocumentControllerName");
    api.missing(&MANAGER, "addDocumentOutletName addDocumentOutletNode addDocumentCallbackName");
    api.missing(&MANAGER, "addDocumentCallbackNode addDocumentCallbackControlEvents");
}
