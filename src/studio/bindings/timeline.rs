//! ccs.ActionTimeline, its cache and its frame events.

use batchlab_scene::actions::Action;
use batchlab_script::bindings::actions::behavior;
use batchlab_script::prelude::*;

use crate::csb::Animation;
use crate::loader::load_timeline;
use crate::timeline::{EVENT_FRAME, EventFrame, FRAME, Range, TIMELINE, Timeline};
use crate::track::ScriptedTrack;

static CACHE: Class = Class::namespace("ccs.ActionTimelineCache");

struct Cache;

/// A named range of frames.
struct Info(String, (i32, i32));

classed!(Cache: CACHE, EventFrame: EVENT_FRAME);
arg!(Info, "table", |call, index| {
    Some(Self(call.field(index, "name")?, call.fields(index, ["startIndex", "endIndex"])?.into()))
});

pub fn bind(api: &mut Api) {
    bind!(api, &TIMELINE, |w| {
        create() => Action::untimed(Timeline::new(Rc::new(Animation { speed: 1.0, ..Animation::default() })));
    });
    bind!(api, &TIMELINE, |w, this: Action| {
        addTimeline(track: Rc<ScriptedTrack>) => of(&this).scripted.borrow_mut().push(track);
        play(name: Text, loops: bool) =>
            of(&this).clip(&name).map_or(Ok(()), |(start, end)| play(w, &this, start, Some(end), None, loops));
        start() => play(w, &this, 0, None, None, true);
        gotoFrameAndPlay(start: i32) => play(w, &this, start, None, None, true);
        gotoFrameAndPlay(start: i32, loops: bool) => play(w, &this, start, None, None, loops);
        gotoFrameAndPlay(start: i32, end: i32, loops: bool) => play(w, &this, start, Some(end), None, loops);
        gotoFrameAndPlay(start: i32, end: i32, from: i32, loops: bool) =>
            play(w, &this, start, Some(end), Some(from), loops);
        gotoFrameAndPause(frame: i32) => of(&this).pause_at(w, frame);
        pause() => of(&this).playing.set(false);
        stop() => of(&this).playing.set(false);
        resume() => of(&this).playing.set(true);
        isPlaying() => of(&this).playing.get();
        setTimeSpeed(speed: f32) => of(&this).speed.set(speed);
        getTimeSpeed() => of(&this).speed.get();
        setDuration(frames: i32) => of(&this).duration.set(frames);
        getDuration() => of(&this).duration.get();
        getStartFrame() => of(&this).range().start;
        getEndFrame() => of(&this).range().end;
        getCurrentFrame() => of(&this).frame();
        setCurrentFrame(frame: i32) => {
            let Range { start, end, .. } = of(&this).range();
            if (start..=end).contains(&frame) { of(&this).set_frame(frame) }
        };

        IsAnimationInfoExists(name: Text) => of(&this).clip(&name).is_some();
        getAnimationInfo(name: Text) => of(&this).clip(&name).map(|(start, end)| {
            let fields = [("name", Value::from(&*name)), ("startIndex", start.into()), ("endIndex", end.into())];
            Value::Record(fields.map(|(key, value)| (key.into(), value)).into())
        });
        addAnimationInfo(info: Info) => _ = of(&this).clips.borrow_mut().entry(info.0).or_insert(info.1);
        removeAnimationInfo(name: String) => {
            let removed = of(&this).clips.borrow_mut().remove(&name);
            removed.into_iter().for_each(|(_, end)| listen(&this, end, &name, None))
        };

        setFrameEventCallFunc(listener: Callback) => drop(of(&this).on_event.replace(Some(listener)));
        clearFrameEventCallFunc() => drop(of(&this).on_event.take());
        setLastFrameCallFunc(listener: Callback) => drop(of(&this).on_last_frame.replace(Some(listener)));
        clearLastFrameCallFunc() => drop(of(&this).on_last_frame.take());
        setAnimationEndCallFunc(name: Text, listener: Callback) =>
            if let Some((_, end)) = of(&this).clip(&name) { listen(&this, end, &name, Some(listener)) };
        addFrameEndCallFunc(frame: i32, key: Text, listener: Callback) => listen(&this, frame, &key, Some(listener));
        removeFrameEndCallFunc(frame: i32, key: Text) => listen(&this, frame, &key, None);
        removeFrameEndCallFuncs(frame: i32) => drop(of(&this).on_frame.borrow_mut().remove(&frame));
        clearFrameEndCallFuncs() => drop(of(&this).on_frame.take());
    });
    api.missing(&TIMELINE, "init removeTimeline getTimelines");

    bind!(api, &EVENT_FRAME, |w, this: Rc<EventFrame>| {
        getEvent() => this.event.clone();
        getFrameIndex() => this.frame;
        getNode() => Some(this.node).filter(|&node| w.tree.is_alive(node));
    });
    api.missing(&FRAME, "create new setNode getTimeline apply");

    bind!(api, &CACHE, |w| {
        getInstance() => the::<Cache>();
        createAction(file: Text) => load_timeline(w, &file);
        createActionWithFlatBuffersFile(file: Text) => load_timeline(w, &file);
    });
    api.inert(&CACHE, "destroyInstance purge removeAction");
    api.missing(&CACHE, "createActionFromJson createActionFromContent loadAnimationActionWithFile");
}

fn of(action: &Action) -> &Timeline {
    behavior(action)
}

fn play(w: &mut World, action: &Action, start: i32, end: Option<i32>, from: Option<i32>, loops: bool) -> Result {
    let timeline = of(action);
    timeline.play(w, Range { start, end: end.unwrap_or(timeline.duration.get()), loops }, from.unwrap_or(start))
}

fn listen(action: &Action, frame: i32, key: &str, listener: Option<Callback>) {
    let mut frames = of(action).on_frame.borrow_mut();
    let listeners = frames.entry(frame).or_default();
    listeners.remove(key);
    listeners.extend(listener.map(|listener| (key.to_owned(), listener)));
}
