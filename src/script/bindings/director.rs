//! The Director and what it hands out: scenes, the view, the scheduler and the application.

use batchlab_scene::purge::purge_cached_data;
use batchlab_scene::{Policy, SCENE, STEP};

use super::textures::TextureCache;
use crate::prelude::*;
use crate::types::The;

static DIRECTOR: Class = Class::new("cc.Director", &REF);
static VIEW: Class = Class::new("cc.GLView", &REF);
static VIEW_IMPL: Class = Class::new("cc.GLViewImpl", &VIEW);
static SCHEDULER: Class = Class::new("cc.Scheduler", &REF);
static APPLICATION: Class = Class::new("cc.Application", &REF);
pub static EVENT_DISPATCHER: Class = Class::new("cc.EventDispatcher", &REF);

pub struct Director;
pub struct Scheduler;
pub struct EventDispatcher;
pub struct Scene;
struct View;
struct Application;

classed!(Director: DIRECTOR, View: VIEW, Scheduler: SCHEDULER, Application: APPLICATION, Scene: SCENE);
classed!(EventDispatcher: EVENT_DISPATCHER);
numbered!(
    Policy,
    "cc.ResolutionPolicy",
    [Policy::ExactFit, Policy::NoBorder, Policy::ShowAll, Policy::FixedHeight, Policy::FixedWidth]
);

/// The same on every machine, like all else that a script can ask.
const LANGUAGE_ENGLISH: i32 = 0;

pub fn bind(api: &mut Api) {
    bind!(api, &DIRECTOR, |w| {
        getInstance() => the::<Director>();
        getOpenGLView() => the::<View>();
        getScheduler() => the::<Scheduler>();
        getEventDispatcher() => the::<EventDispatcher>();
        // There is one of each.
        setScheduler(scheduler: Rc<The<Scheduler>>) => ();
        setEventDispatcher(dispatcher: Rc<The<EventDispatcher>>) => ();
        getTextureCache() => the::<TextureCache>();

        runWithScene(scene: Is<Scene>) => w.run_with_scene(scene.0);
        pushScene(scene: Is<Scene>) => w.push_scene(scene.0);
        replaceScene(scene: Is<Scene>) => w.replace_scene(scene.0);
        popScene() => w.pop_scene();
        popToRootScene() => w.pop_to_level(1);
        popToSceneStackLevel(level: usize) => w.pop_to_level(level);
        getRunningScene() => w.director.running_scene().map(Is::<Scene>::new);
        isSendCleanupToScene() => w.director.cleans_up();
        setNotificationNode(node: Option<NodeId>) => w.set_notification_node(node);
        getNotificationNode() => w.director.notification_node();
        endToLua() => w.director.ended = true;

        pause() => w.director.paused = true;
        resume() => w.director.paused = false;
        isPaused() => w.director.paused;
        getTotalFrames() => w.director.frames();
        getDeltaTime() => STEP;
        getAnimationInterval() => STEP;
        getSecondsPerFrame() => STEP;
        getFrameRate() => 1.0 / STEP;
        isDisplayStats() => false;
        isNextDeltaTimeZero() => false;
        isValid() => !w.director.ended;

        getWinSize() => Size(w.view.design_size());
        getWinSizeInPixels() => Size(w.view.design_size() * w.view.content_scale);
        getVisibleSize() => Size(w.view.visible().size);
        getVisibleOrigin() => w.view.visible().origin;
        getSafeAreaRect() => w.view.visible();
        convertToGL(point: Vec2) => w.view.flip(point);
        convertToUI(point: Vec2) => w.view.flip(point);
        setContentScaleFactor(factor: f32) => w.set_content_scale(factor);
        getContentScaleFactor() => w.view.content_scale;
        setClearColor(color: Color4F) => w.set_clear_color(color);
        getClearColor() => w.director.clear_color();
    });
    api.inert(&DIRECTOR, "setDisplayStats setAnimationInterval startAnimation stopAnimation setNextDeltaTimeZero");
    api.inert(&DIRECTOR, "setAlphaBlending setOpenGLView");
    bind!(api, &DIRECTOR, |w| {
        purgeCachedData() => purge_cached_data(w);
    });

    bind!(api, &VIEW, |w| {
        getFrameSize() => Size(w.view.frame_size().as_vec2());
        setDesignResolutionSize(width: f32, height: f32, policy: Policy) =>
            w.set_design_size(vec2(width, height), policy);
        getDesignResolutionSize() => Size(w.view.design_size());
        getResolutionPolicy() => w.view.policy();
        getVisibleSize() => Size(w.view.visible().size);
        getVisibleOrigin() => w.view.visible().origin;
        getVisibleRect() => w.view.visible();
        getSafeAreaRect() => w.view.visible();
        getViewPortRect() => w.view.scene_area();
        getScaleX() => w.view.scale().x;
        getScaleY() => w.view.scale().y;
        getFrameZoomFactor() => 1.0;
        getRetinaFactor() => 1;
        getContentScaleFactor() => 1.0;
        windowShouldClose() => w.director.ended;
        endToLua() => w.director.ended = true;
        // Scripts run between frames, when no clip is open.
        isScissorEnabled() => false;
        isRetinaDisplay() => false;
        isOpenGLReady() => true;
        getViewName() => "batchlab";
    });
    api.inert(&VIEW, "setFrameSize setFrameZoomFactor setViewName setCursorVisible setCursor setDefaultCursor");
    api.inert(&VIEW, "setIcon setIMEKeyboardState");

    // There is one view, and it is open already.
    bind!(api, &VIEW_IMPL, |w| {
        create(name: Text) => the::<View>();
        createWithFullScreen(name: Text) => the::<View>();
        createWithRect(name: Text, frame: Rect, zoom: Option<f32>) => the::<View>();
    });

    bind!(api, &SCHEDULER, |w| {
        scheduleScriptFunc(handler: Callback, interval: f32, paused: bool) =>
            w.scheduler.add_timer(handler, interval, paused) as f64;
        unscheduleScriptEntry(entry: u32) => w.scheduler.remove_timer(entry.into());
        setTimeScale(scale: f32) => w.scheduler.time_scale = scale;
        getTimeScale() => w.scheduler.time_scale;
    });

    bind!(api, &APPLICATION, |w| {
        getInstance() => the::<Application>();
        getTargetPlatform() => w.platform as i32;
        getCurrentLanguage() => LANGUAGE_ENGLISH;
        getCurrentLanguageCode() => "en";
        getVersion() => "";
        is64BitIOSDevice() => false;
        isIOS64bit() => false;
    });
    api.inert(&APPLICATION, "openURL setAnimationInterval");

    bind!(api, &SCENE, |w| {
        create() => w.create_scene(&SCENE).map(Is::<Scene>::new);
        createWithSize(size: Size) => {
            let scene = w.create_scene(&SCENE)?;
            w.set_size(scene, size.0)?;
            Is::<Scene>::new(scene)
        };
    });
    bind!(api, &SCENE, |w, this: NodeId| {
        initWithSize(size: Size) => w.set_size(this, size.0).map(|()| true);
    });
}
