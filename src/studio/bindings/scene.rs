//! ccs.SceneReader and its components.

use batchlab_scene::Singleton;
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;

use crate::components::{ATTRIBUTES, AUDIO, Attributes, CONTROLLER, RENDER, Render, silent};
use crate::scene::load_scene;

static READER: Class = Class::namespace("ccs.SceneReader");

/// Of `ccs.AttachComponentType`.
const RENDER_NODE: i32 = 1;

/// Has the root of the scene that was loaded last.
#[derive(Default)]
struct Reader(Option<NodeId>);

impl Singleton for Reader {}

classed!(Reader: READER, Render: RENDER, Attributes: ATTRIBUTES);

pub fn bind(api: &mut Api) {
    // The prelude takes the triggers off the results, and hands them to the game's framework.
    bind!(api, &READER, plain |call| {
        createNodeWithSceneFile(this: Value, file: String, attach: Option<i32>) =>
            load(call, &file, attach == Some(RENDER_NODE));
    });
    bind!(api, &READER, |w| {
        getInstance() => the::<Reader>();
        destroyInstance() => w.singletons.get::<Reader>().0 = None;
        sceneReaderVersion() => "1.0.0.0";
        getAttachComponentType() => 0;
        getNodeByTag(tag: i32) => {
            let root = w.singletons.get::<Reader>().0.filter(|&root| w.tree.is_alive(root));
            root.and_then(|root| w.tree.subtree(root).find(|&node| w.tree[node].tag() == tag))
        };
    });
    api.missing(&READER, "setTarget");

    bind!(api, &RENDER, |w| {
        create(node: Option<NodeId>, name: Option<Text>) => Render::new(name.as_deref().unwrap_or("CCComRender"), node);
    });
    bind!(api, &RENDER, |w, this: Rc<Render>| {
        getNode() => this.node(w);
        setNode(node: Option<NodeId>) => this.state.set(node);
    });
    bind!(api, &ATTRIBUTES, |w| { create() => Attributes::new("CCComAttribute"); });
    bind!(api, &ATTRIBUTES, |w, this: Rc<Attributes>| {
        parse(file: Text) => this.load(w, &file);
        setInt(key: String, value: i32) => this.set(key, value.into());
        getInt(key: Text, default: Option<i32>) => this.number(&key).map_or(default.unwrap_or(0), |it| it as i32);
        setFloat(key: String, value: f32) => this.set(key, value.into());
        getFloat(key: Text, default: Option<f32>) => this.number(&key).map_or(default.unwrap_or(0.0), |it| it as f32);
        setBool(key: String, value: bool) => this.set(key, Value::Bool(value));
        getBool(key: Text, default: bool) => this.number(&key).map_or(default, |number| number != 0.0);
        setString(key: String, value: Text) => this.set(key, (&*value).into());
        getString(key: Text, default: Option<String>) => this.text(&key).or(default).unwrap_or_default();
    });
    for (class, name) in [(&AUDIO, "CCComAudio"), (&CONTROLLER, "CCComController")] {
        bind!(api, class, |w| { create() => Value::Object(silent(class, name)); });
    }
    [&RENDER, &ATTRIBUTES, &AUDIO, &CONTROLLER].into_iter().for_each(|class| api.missing(class, "createInstance"));
    api.missing(&CONTROLLER, "new");
    api.inert(&AUDIO, "start stop endToLua setFile getFile setLoop isLoop setEffectsVolume getEffectsVolume");
    api.inert(&AUDIO, "preloadEffect unloadEffect playEffect pauseEffect resumeEffect stopEffect pauseAllEffects");
    api.inert(&AUDIO, "resumeAllEffects stopAllEffects preloadBackgroundMusic playBackgroundMusic stopBackgroundMusic");
    api.inert(&AUDIO, "pauseBackgroundMusic resumeBackgroundMusic rewindBackgroundMusic willPlayBackgroundMusic");
    api.inert(&AUDIO, "isBackgroundMusicPlaying setBackgroundMusicVolume getBackgroundMusicVolume");
}

/// A scene that cannot be built stops the run, whatever `pcall` surrounds it.
fn load(call: &mut Call, file: &str, merges: bool) -> Result<(Option<NodeId>, Option<String>)> {
    let stack = call.stack_id();
    let (root, triggers) = load_scene(call.world, file, merges, stack).map_err(|error| call.stop(error))?.unzip();
    call.world.singletons.get::<Reader>().0 = root;
    Ok((root, triggers.flatten()))
}
