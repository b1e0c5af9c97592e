//! ccs.ActionTimeline, its cache and its frame events.

use std::cell::Cell;

use batchlab_scene::Object;
use batchlab_scene::actions::Action;
use batchlab_script::bindings::actions::behavior;
use batchlab_script::prelude::*;

use crate::loader::load_timeline;
use crate::timeline::{Range, TIMELINE, Timeline};
use crate::track::Track;
use batchlab_editor_files::csb::Animation;

static CACHE: Class = Class::namespace("ccs.ActionTimelineCache");
static DATA: Class = Class::new("ccs.ActionTimelineData", &REF);
static HOLDER: Class = Class::new("ccs.ActionTimelineNode", &NODE);

struct Cache;

/// An action tag, as the user object in which earlier engines kept it.
struct Data(Cell<i32>);

impl Object for Data {
    fn class(&self) -> &'static Class {
        &DATA
    }
}

/// The attachment of a node that keeps a layout together with its timeline. It does not run the timeline.
#[derive(Default)]
struct Holder {
    root: Option<NodeId>,
    timeline: Option<Action>,
}

/// A named range of frames.
struct Info(String, (i32, i32));

classed!(Cache: CACHE, Data: DATA, Holder: HOLDER);
arg!(Info, "table", |call, index| {
    Some(Self(call.field(index, "name")?, call.fields(index, ["startIndex", "endIndex"])?.into()))
});

pub fn bind(api: &mut Api) {
    bind!(api, &TIMELINE, |w| {
        create() => Action::untimed(Timeline::new(&Animation { speed: 1.0, ..Animation::default() }));
    });
    bind!(api, &TIMELINE, |w, this: Action| {
        addTimeline(track: Rc<Track>) => Rc::make_mut(&mut of(&this).tracks.borrow_mut()).push(track);
        removeTimeline(track: Rc<Track>) =>
            Rc::make_mut(&mut of(&this).tracks.borrow_mut()).retain(|other| !Rc::ptr_eq(other, &track));
        getTimelines() => of(&this).tracks.borrow().to_vec();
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
    api.missing(&TIMELINE, "init");

    bind_holders(api);

    bind!(api, &CACHE, |w| {
        getInstance() => the::<Cache>();
        createAction(file: Text) => load_timeline(w, &file);
        createActionWithFlatBuffersFile(file: Text) => load_timeline(w, &file);
    });
    api.inert(&CACHE, "destroyInstance purge removeAction");
    api.missing(&CACHE, "createActionFromJson createActionFromContent loadAnimationActionWithFile");
}

fn bind_holders(api: &mut Api) {
    bind!(api, &DATA, |w| { create(tag: i32) => Rc::new(Data(tag.into())); });
    bind!(api, &DATA, |w, this: Rc<Data>| {
        setActionTag(tag: i32) => this.0.set(tag);
        getActionTag() => this.0.get();
    });
    bind!(api, &HOLDER, |w| {
        create(root: NodeId, timeline: Option<Action>) => {
            let id = w.create_empty(&HOLDER)?;
            w.tree[id].attach(Holder { root: Some(root), timeline });
            w.retain(root);
            w.autorelease(root);
            w.remove_from_parent(root, true)?;
            w.add_child(id, root, w.tree[root].local_z()).map(|()| Is::<Holder>::new(id))
        };
    });
    bind!(api, &HOLDER, |w, this: NodeId| {
        setRoot(root: Option<NodeId>) => w.tree.state::<Holder>(this).root = root;
        getRoot() => w.tree.get::<Holder>(this).root;
        setActionTimeline(timeline: Option<Action>) => w.tree.state::<Holder>(this).timeline = timeline;
        getActionTimeline() => w.tree.get::<Holder>(this).timeline.clone();
    });
    [&DATA, &HOLDER].into_iter().for_each(|class| api.missing(class, "new init"));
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
