//! ccs.ArmatureAnimation.

use batchlab_editor_files::armature::AnimationData;
use batchlab_scene::Object;
use batchlab_script::prelude::*;

use super::data::{Shared, shared};
use crate::animation::{self, Play, Playlist, edit_player, player};

static ANIMATION: Class = Class::new("ccs.ArmatureAnimation", &REF);

/// Its state is the armature's.
pub struct Animation(NodeId);

impl Object for Animation {
    fn class(&self) -> &'static Class {
        &ANIMATION
    }
}

classed!(Animation: ANIMATION);

/// Always the same object, so that a script's fields on it stay.
pub fn of(w: &mut World, armature: NodeId) -> Rc<Animation> {
    w.tree.attachment::<Option<Rc<Animation>>>(armature).get_or_insert_with(|| Rc::new(Animation(armature))).clone()
}

impl Animation {
    fn id(&self, w: &World) -> Result<NodeId> {
        let released = || Error::engine_asserts("this animation's armature has been released");
        Some(self.0).filter(|&id| w.tree.is_alive(id)).ok_or_else(released)
    }

    fn name_at(&self, w: &World, index: i32) -> Result<String> {
        let movements = &player(w, self.id(w)?).data.movements;
        let movement = usize::try_from(index).ok().and_then(|index| movements.get(index)).ok_or_else(|| {
            Error::engine_asserts(format!("there is no movement {index}: it has {}, numbered from 0", movements.len()))
        });
        Ok(movement?.name.clone())
    }

    /// -1 leaves either choice to the movement.
    fn play(&self, w: &mut World, name: &str, approach: Option<i32>, loops: Option<i32>) -> Result {
        let loops = loops.filter(|&loops| loops >= 0).map(|loops| loops > 0);
        animation::play(w, self.id(w)?, name, Play { approach: approach.filter(|&frames| frames != -1), loops })
    }

    fn play_list(&self, w: &mut World, names: Vec<String>, approach: Option<i32>, loops: Option<bool>) -> Result {
        let (approach, loops) = (approach.filter(|&frames| frames != -1), loops.unwrap_or(true));
        animation::play_list(w, self.id(w)?, Playlist { names, approach, loops, next: 0 })
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &ANIMATION, |w, this: Rc<Animation>| {
        play(name: Text, durationTo: Option<i32>, loops: Option<i32>) => this.play(w, &name, durationTo, loops);
        playWithIndex(index: i32, durationTo: Option<i32>, loops: Option<i32>) =>
            this.play(w, &this.name_at(w, index)?, durationTo, loops);
        playByIndex(index: i32, durationTo: Option<i32>, loops: Option<i32>) =>
            this.play(w, &this.name_at(w, index)?, durationTo, loops);
        playWithNames(names: Vec<String>, durationTo: Option<i32>, loops: Option<bool>) =>
            this.play_list(w, names, durationTo, loops);
        playWithIndexes(indexes: Vec<i32>, durationTo: Option<i32>, loops: Option<bool>) => {
            let names = indexes.into_iter().map(|index| this.name_at(w, index)).collect::<Result<_>>()?;
            this.play_list(w, names, durationTo, loops)
        };
        gotoAndPlay(frame: i32) => animation::jump(w, this.id(w)?, frame);
        gotoAndPause(frame: i32) => animation::jump(w, this.id(w)?, frame).map(|()| animation::set_paused(w, this.0, true));
        pause() => animation::set_paused(w, this.id(w)?, true);
        resume() => animation::set_paused(w, this.id(w)?, false);
        stop() => animation::stop(w, this.id(w)?);
        update(seconds: f32) => animation::advance(w, this.id(w)?, seconds);
        setSpeedScale(speed: f32) => animation::set_speed(w, this.id(w)?, speed);
        getSpeedScale() => player(w, this.id(w)?).speed;

        isPlaying() => player(w, this.id(w)?).clock.is_playing();
        isPause() => player(w, this.id(w)?).clock.is_paused;
        isComplete() => player(w, this.id(w)?).clock.is_complete;
        getCurrentPercent() => player(w, this.id(w)?).clock.share;
        getCurrentFrameIndex() => { let clock = player(w, this.id(w)?).clock; (clock.last_frame() * clock.share) as i32 };
        getRawDuration() => player(w, this.id(w)?).clock.duration;
        getMovementCount() => player(w, this.id(w)?).data.movements.len();
        getCurrentMovementID() => {
            let player = player(w, this.id(w)?);
            player.movement.as_ref().filter(|_| !player.clock.is_complete).map(|it| it.name.clone()).unwrap_or_default()
        };
        getAnimationData() => shared(&player(w, this.id(w)?).data);
        setAnimationData(data: Rc<Shared<AnimationData>>) =>
            edit_player(w, this.id(w)?).data = data.0.clone();

        setMovementEventCallFunc(listener: Callback) => edit_player(w, this.id(w)?).on_movement = Some(listener);
        setFrameEventCallFunc(listener: Callback) => edit_player(w, this.id(w)?).on_frame = Some(listener);
    });
    api.missing(&ANIMATION, "create new init");
}
