//! cc.Action, cc.ActionManager, and the methods of cc.Node that run actions.

mod animation;
mod behavior;
mod kinds;

use std::ffi::c_int;

use batchlab_scene::actions::{ACTION, Action, Actions, FINITE_TIME_ACTION, INTERVAL};
use batchlab_scene::{NO_TAG, Object};

pub use self::behavior::behavior;
use super::director::Director;
use crate::convert::{Arg, Classed, Ret};
use crate::prelude::*;
use crate::raw::Call;
use crate::types::The;

static ACTION_MANAGER: Class = Class::new("cc.ActionManager", &REF);

classed!(Action: ACTION, Actions: ACTION_MANAGER);

impl Arg<'_> for Action {
    fn lua_type() -> String {
        ACTION.name.into()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.read::<Rc<Self>>(index).map(Rc::unwrap_or_clone)
    }

    fn is_of(&self, _: &World, class: &'static Class) -> bool {
        self.class().is(class)
    }
}

impl Ret for Action {
    fn lua_type() -> String {
        ACTION.name.into()
    }

    fn push(self, call: &Call) -> Result<c_int> {
        Rc::new(self.within_limits()?).push(call)
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &ACTION, |w, this: Action| {
        clone() => this.duplicate();
        reverse() => this.reversed();
        setTag(tag: i32) => this.tag().set(tag);
        getTag() => this.tag().get();
        setFlags(flags: u32) => this.flags().set(flags);
        getFlags() => this.flags().get();
        getTarget() => this.target(w);
        getOriginalTarget() => this.last_target(w);
        isDone() => this.is_done(w);
        startWithTarget(target: NodeId) => this.start(w, target);
        step(seconds: f32) => this.step(w, seconds);
        update(time: f32) => this.update(w, time);
        stop() => this.stop(w);
    });
    bind!(api, &FINITE_TIME_ACTION, |w, this: Action| {
        getDuration() => this.duration();
        setDuration(seconds: f32) => this.set_duration(seconds);
    });
    bind!(api, &INTERVAL, |w, this: Action| {
        getElapsed() => this.elapsed();
    });
    api.missing(&ACTION, "new setTarget setOriginalTarget");
    api.missing(&INTERVAL, "initWithDuration initWithAction setInnerAction setAmplitudeRate getAmplitudeRate");

    bind!(api, &NODE, |w, this: NodeId| {
        runAction(action: Action) => w.run_action(this, action.clone()).map(|()| action);
        stopAction(action: Option<Action>) => action.iter().for_each(|action| w.stop_action(action));
        stopAllActions() => w.stop_all_actions(this);
        stopActionByTag(tag: i32) => stop_first(w, this, tag);
        stopAllActionsByTag(tag: i32) => w.stop_actions(this, |action| has_tag(action, tag));
        stopActionsByFlags(flags: u32) => w.stop_actions(this, |action| action.flags().get() & flags != 0);
        getActionByTag(tag: i32) => tagged(w, this, tag).next().cloned();
        getNumberOfRunningActions() => w.actions.of(this).count();
        getNumberOfRunningActionsByTag(tag: i32) => tagged(w, this, tag).count();
        getActionManager() => the::<Actions>();
        // There is only the one.
        setActionManager(manager: Rc<The<Actions>>) => ();
    });
    bind!(api, Director::CLASS, |w| {
        setActionManager(manager: Rc<The<Actions>>) => ();
        getActionManager() => the::<Actions>();
    });
    bind!(api, &ACTION_MANAGER, |w| {
        addAction(action: Action, target: NodeId, paused: bool) => w.add_action(target, action, paused);
        removeAction(action: Option<Action>) => action.iter().for_each(|action| w.stop_action(action));
        removeAllActions() => w.actions.nodes().into_iter().for_each(|node| w.stop_all_actions(node));
        removeAllActionsFromTarget(target: NodeId) => w.stop_all_actions(target);
        removeActionByTag(tag: i32, target: NodeId) => stop_first(w, target, tag);
        removeAllActionsByTag(tag: i32, target: NodeId) => w.stop_actions(target, |action| has_tag(action, tag));
        removeActionsByFlags(flags: u32, target: NodeId) =>
            w.stop_actions(target, |action| action.flags().get() & flags != 0);
        getActionByTag(tag: i32, target: NodeId) => tagged(w, target, tag).next().cloned();
        getNumberOfRunningActions() => w.actions.count();
        getNumberOfRunningActionsInTarget(target: NodeId) => w.actions.of(target).count();
        getNumberOfRunningActionsInTargetByTag(target: NodeId, tag: i32) => tagged(w, target, tag).count();
        pauseTarget(target: NodeId) => w.set_actions_paused(target, true);
        resumeTarget(target: NodeId) => w.set_actions_paused(target, false);
        pauseAllRunningActions() => w.actions.pause_all();
        // Some of the nodes that were paused may have been released since.
        resumeTargets(targets: Vec<Value>) => for target in targets {
            if let Value::Node(node) = target { w.set_actions_paused(node, false) }
        };
    });
    api.missing(&ACTION_MANAGER, "new update");
    kinds::bind(api);
    animation::bind(api);
}

fn has_tag(action: &Action, tag: i32) -> bool {
    tag != NO_TAG && action.tag().get() == tag
}

fn tagged(w: &World, node: NodeId, tag: i32) -> impl Iterator<Item = &Action> {
    w.actions.of(node).filter(move |action| has_tag(action, tag))
}

fn stop_first(w: &mut World, node: NodeId, tag: i32) {
    let first = tagged(w, node, tag).next().cloned();
    w.stop_actions(node, |action| Some(action) == first.as_ref());
}
