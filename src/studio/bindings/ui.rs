//! ccs.GUIReader, ccs.ActionManagerEx and ccs.ActionObject.

use batchlab_editor_files::ui::version_number;
use batchlab_scene::Singleton;
use batchlab_scene::actions::{Action, classes};
use batchlab_scene::cache::sheets::beside;
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;

use crate::ui::actions::{self, ACTION_OBJECT, StoredAction};
use crate::ui::load_ui;

classes!(REF: READER "ccs.GUIReader", MANAGER "ccs.ActionManagerEx");

/// Has the folder of the layout that was loaded last.
#[derive(Default)]
struct Reader(String);

impl Singleton for Reader {}

struct Manager;

classed!(Reader: READER, Manager: MANAGER, StoredAction: ACTION_OBJECT);

pub fn bind(api: &mut Api) {
    // These need the script's stack, which only the whole call has.
    bind!(api, &READER, plain |call| {
        widgetFromJsonFile(this: Value, file: String) => load(call, &file);
        widgetFromBinaryFile(this: Value, file: String) => load(call, &file);
    });
    bind!(api, &READER, |w| {
        getInstance() => the::<Reader>();
        getFilePath() => w.singletons.get::<Reader>().0.clone();
        setFilePath(folder: String) => w.singletons.get::<Reader>().0 = folder;
        getVersionInteger(version: Text) => version_number(&version);
    });
    api.inert(&READER, "destroyInstance");

    bind!(api, &MANAGER, |w| {
        getInstance() => the::<Manager>();
        destroyInstance() => actions::release_all(w);
        releaseActions() => actions::release_all(w);
        getActionByName(file: Text, name: Text) => actions::find(w, &file, &name);
        playActionByName(file: Text, name: Text, ended: Option<Action>) =>
            actions::find(w, &file, &name).map(|action| play(w, &action, ended).map(|()| action));
        stopActionByName(file: Text, name: Text) => actions::find(w, &file, &name).inspect(|action| action.stop(w));
        getStudioVersionNumber() => 1600;
    });
    bind!(api, &ACTION_OBJECT, |w, this: Rc<StoredAction>| {
        play(ended: Option<Action>) => play(w, &this, ended);
        stop() => this.stop(w);
        // These two do nothing in the engine either.
        pause() => ();
        isPlaying() => false;
        updateToFrameByTime(seconds: f32) => this.show(w, seconds);
        simulationActionUpdate(seconds: f32) => this.watch(w);
        setName(name: String) => drop(this.name.replace(name));
        getName() => this.name.borrow().clone();
        setLoop(loops: bool) => this.loops.set(loops);
        getLoop() => this.loops.get();
        setUnitTime(seconds: f32) => this.unit_time.set(seconds);
        getUnitTime() => this.unit_time.get();
        setCurrentTime(seconds: f32) => this.time.set(seconds);
        getCurrentTime() => this.time.get();
        getTotalTime() => this.total_time;
    });
    api.missing(&ACTION_OBJECT, "new addActionNode removeActionNode");
}

/// A layout that cannot be built stops the scene, whatever `pcall` surrounds it.
fn load(call: &mut Call, file: &str) -> Result<Option<NodeId>> {
    call.world.singletons.get::<Reader>().0 = beside(file, "");
    let stack = call.stack_id();
    load_ui(call.world, file, stack).map_err(|error| call.stop(error))
}

/// The callback stays for later plays that bring none.
fn play(w: &mut World, action: &Rc<StoredAction>, ended: Option<Action>) -> Result {
    ended.into_iter().for_each(|ended| drop(action.on_end.replace(Some(ended))));
    action.play(w)
}
