//! cc.Animate, cc.Animation, cc.AnimationFrame and cc.AnimationCache.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_scene::SpriteFrame;
use batchlab_scene::actions::Action;
use batchlab_scene::actions::animation::{
    ANIMATE, ANIMATION, ANIMATION_CACHE, ANIMATION_FRAME, Animate, Animation, AnimationCache, AnimationFrame,
    load_animations,
};
use batchlab_scene::sprite::{SPRITE, set_sprite_frame};

use super::behavior::behavior;
use crate::prelude::*;
use crate::raw::Call;

classed!(Animation: ANIMATION, AnimationFrame: ANIMATION_FRAME, AnimationCache: ANIMATION_CACHE);

pub fn bind(api: &mut Api) {
    bind!(api, &ANIMATE, |w| {
        create(animation: Rc<Animation>) => Action::animate(animation);
    });
    bind!(api, &ANIMATE, |w, this: Action| {
        getAnimation() => behavior::<Animate>(&this).animation.clone();
        getCurrentFrameIndex() => behavior::<Animate>(&this).shown.get();
    });

    bind!(api, &ANIMATION, |w| {
        create() => Animation::new(Vec::new(), 0.0, 1);
        create(frames: Vec<Rc<AnimationFrame>>, delayPerUnit: f32, loops: Option<u32>) =>
            Animation::new(frames, delayPerUnit, loops.unwrap_or(1));
        createWithSpriteFrames(frames: Vec<Rc<SpriteFrame>>, delay: Option<f32>, loops: Option<u32>) => {
            let frames = frames.into_iter().map(AnimationFrame::plain).collect();
            Animation::new(frames, delay.unwrap_or_default(), loops.unwrap_or(1))
        };
    });
    bind!(api, &ANIMATION, |w, this: Rc<Animation>| {
        clone() => Rc::new(Animation::clone(&this));
        addSpriteFrame(frame: Rc<SpriteFrame>) => add(&this, Some(frame));
        addSpriteFrameWithFile(file: Text) => add(&this, w.image(&file)?);
        addSpriteFrameWithTexture(texture: Arc<Texture>, rect: Rect) =>
            add(&this, Some(SpriteFrame::part(texture, rect, false, w.view.content_scale)));
        setFrames(frames: Vec<Rc<AnimationFrame>>) => drop(this.frames.replace(frames));
        getFrames() => this.frames.borrow().clone();
        setDelayPerUnit(seconds: f32) => this.unit.set(seconds);
        getDelayPerUnit() => this.unit.get();
        setLoops(loops: u32) => this.loops.set(loops);
        getLoops() => this.loops.get();
        setRestoreOriginalFrame(restores: bool) => this.restores.set(restores);
        getRestoreOriginalFrame() => this.restores.get();
        getTotalDelayUnits() => this.units();
        getDuration() => this.duration();
    });
    let adopt = |call: &mut Call| {
        if let [Some(old), Some(new)] = [1, call.stack.top()].map(|index| call.read::<Rc<Animation>>(index)) {
            old.frames.swap(&new.frames);
            old.unit.swap(&new.unit);
            old.loops.swap(&new.loops);
        }
        Ok(())
    };
    api.init_like(&ANIMATION, "create", "init", adopt);
    api.init_like(&ANIMATION, "create", "initWithAnimationFrames", adopt);
    api.init_like(&ANIMATION, "createWithSpriteFrames", "initWithSpriteFrames", adopt);
    api.alias_without_arguments(&ANIMATION, "create", "new");

    bind!(api, &ANIMATION_FRAME, |w| {
        create(frame: Rc<SpriteFrame>, delayUnits: f32, info: Value) => AnimationFrame::new(frame, delayUnits, info);
    });
    bind!(api, &ANIMATION_FRAME, |w, this: Rc<AnimationFrame>| {
        clone() => Rc::new(AnimationFrame::clone(&this));
        setSpriteFrame(frame: Rc<SpriteFrame>) => drop(this.picture.replace(frame));
        getSpriteFrame() => this.picture.borrow().clone();
        setDelayUnits(units: f32) => this.units.set(units);
        getDelayUnits() => this.units.get();
        setUserInfo(info: Value) => drop(this.info.replace(info));
        getUserInfo() => Some(this.info.borrow().clone()).filter(Value::is_true).unwrap_or(Value::Record(Vec::new()));
    });
    api.missing(&ANIMATION_FRAME, "new initWithSpriteFrame");

    bind!(api, &ANIMATION_CACHE, |w| {
        getInstance() => the::<AnimationCache>();
        destroyInstance() => cache(w).0.clear();
        addAnimation(animation: Rc<Animation>, name: String) => drop(cache(w).0.insert(name, animation));
        getAnimation(name: Text) => cache(w).0.get(&*name).cloned();
        removeAnimation(name: Text) => drop(cache(w).0.remove(&*name));
        addAnimations(file: Text) => load_animations(w, &file);
        addAnimationsWithFile(file: Text) => load_animations(w, &file);
    });
    api.missing(&ANIMATION_CACHE, "new addAnimationsWithDictionary");

    bind!(api, &SPRITE, |w, this: NodeId| {
        setDisplayFrameWithAnimationName(name: Text, index: usize) => {
            let frame = cache(w).0.get(&*name).and_then(|animation| animation.frames.borrow().get(index).cloned());
            let absent = || Error::engine_asserts(format!("no cached animation \"{name}\" has a frame {index}"));
            let picture = frame.ok_or_else(absent)?.picture.borrow().clone();
            set_sprite_frame(w, this, picture)
        };
    });
}

fn cache(w: &mut World) -> &mut AnimationCache {
    w.singletons.get()
}

fn add(animation: &Animation, picture: Option<Rc<SpriteFrame>>) {
    animation.frames.borrow_mut().extend(picture.map(AnimationFrame::plain));
}
