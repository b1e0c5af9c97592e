//! Plays an armature's movements, and tells its listeners.

use std::collections::VecDeque;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_editor_files::armature::{AnimationData, Movement, Pose};
use batchlab_scene::{Callback, NodeId, Value, World};

use crate::armature::Armature;
use crate::bone::{self, Bone};
use crate::clock::Clock;
use crate::display::{choose_display, shown_armature};

/// As `ccs.MovementEventType` numbers them.
enum MovementEvent {
    Start,
    Complete,
    LoopComplete,
}

/// What is not given is as the movement says.
#[derive(Clone, Copy, Default)]
pub struct Play {
    /// In frames.
    pub approach: Option<i32>,
    pub loops: Option<bool>,
}

/// Movements that are played once each, in turn.
pub struct Playlist {
    pub names: Vec<String>,
    pub approach: Option<i32>,
    pub loops: bool,
    pub next: usize,
}

pub(crate) struct Player {
    pub data: Rc<AnimationData>,
    pub movement: Option<Rc<Movement>>,
    pub clock: Clock,
    /// Multiplies the movement's own.
    pub speed: f32,
    /// Those that the movement has keys for.
    pub bones: Rc<[NodeId]>,
    pub playlist: Option<Playlist>,
    pub on_movement: Option<Callback>,
    pub on_frame: Option<Callback>,
    /// The arguments for each listener. They wait until all bones have had their step.
    movement_events: VecDeque<[Value; 3]>,
    frame_events: VecDeque<[Value; 4]>,
    mutes_frame_events: bool,
}

impl Player {
    pub fn new(data: Rc<AnimationData>) -> Self {
        Self {
            data,
            movement: None,
            clock: Clock::default(),
            speed: 1.0,
            bones: Rc::default(),
            playlist: None,
            on_movement: None,
            on_frame: None,
            movement_events: VecDeque::new(),
            frame_events: VecDeque::new(),
            mutes_frame_events: false,
        }
    }

    /// At the end of the approach or of a pass.
    fn go_on(&mut self) -> Option<MovementEvent> {
        let clock = &mut self.clock;
        match (std::mem::take(&mut clock.is_approaching), clock.loops) {
            (true, true) => (clock.share, clock.length) = (clock.share % 1.0, clock.pass.max(1)),
            (true, false) => {
                (clock.frame, clock.share) = ((clock.share - 1.0) * clock.length as f32, clock.overshoot());
                clock.length = Some(clock.pass).filter(|_| clock.share < 1.0)?;
            }
            (false, true) => return Some(MovementEvent::LoopComplete),
            (false, false) => {
                clock.finish();
                return Some(MovementEvent::Complete);
            }
        }
        Some(MovementEvent::Start)
    }
}

pub(crate) fn player(world: &World, id: NodeId) -> &Player {
    &world.tree.get::<Armature>(id).player
}

pub(crate) fn edit_player(world: &mut World, id: NodeId) -> &mut Player {
    &mut world.tree.edit::<Armature>(id).player
}

/// As in the engine, a name that is not a movement's changes nothing.
pub fn play(world: &mut World, id: NodeId, name: &str, how: Play) -> Result {
    let player = edit_player(world, id);
    let Some(movement) = player.data.movement(name).cloned() else { return Ok(()) };
    let (approach, loops) = (how.approach.unwrap_or(movement.approach), how.loops.unwrap_or(movement.loops));
    let speed = player.speed * movement.speed;
    player.clock.start(movement.duration, approach, loops);
    (player.clock.pass, player.clock.speed) = (movement.length, speed);
    (player.movement, player.playlist) = (Some(movement.clone()), None);

    let armature = world.tree.get::<Armature>(id);
    let (bones, keys_are_offsets) = (armature.bones.clone(), armature.data.keys_are_offsets);
    let (mut keyed, mut cues) = (Vec::new(), Vec::new());
    for bone in bones {
        let track = movement.tracks.get(world.tree[bone].name());
        let state = world.tree.edit::<Bone>(bone);
        if let Some(track) = track {
            // The engine subtracts the bone's own pose from a pose that never included it, so the approach starts from
            // a wrong one.
            if keys_are_offsets {
                state.tween.state.pose = state.tween.state.pose - state.data.pose + Pose::default();
            }
            state.tween.play(&movement, track, approach, loops, &mut cues);
            state.is_stale = true;
            keyed.push(bone);
            bone::obey(world, bone, &mut cues)?;
            set_bone_speed(world, bone, speed);
        } else if !state.ignores_movements {
            state.tween.clock.is_complete = true;
            choose_display(world, bone, -1, false)?;
        }
    }
    // An inner armature's listener may have removed some.
    keyed.retain(|&bone| bone::armature_of(world, bone) == Some(id));
    edit_player(world, id).bones = keyed.into();
    update(world, id, 0.0)
}

pub fn play_list(world: &mut World, id: NodeId, mut list: Playlist) -> Result {
    let Some(name) = list.names.get(list.next).cloned() else { return Ok(()) };
    list.next = if list.loops { (list.next + 1) % list.names.len() } else { list.next + 1 };
    play(world, id, &name, Play { approach: list.approach, loops: Some(false) })?;
    edit_player(world, id).playlist = Some(list);
    Ok(())
}

pub fn set_speed(world: &mut World, id: NodeId, speed: f32) {
    let player = edit_player(world, id);
    if std::mem::replace(&mut player.speed, speed) != speed {
        let speed = speed * player.movement.as_ref().map_or(1.0, |movement| movement.speed);
        player.clock.speed = speed;
        world.tree.get::<Armature>(id).bones.clone().into_iter().for_each(|bone| set_bone_speed(world, bone, speed));
    }
}

fn set_bone_speed(world: &mut World, bone: NodeId, speed: f32) {
    world.tree.edit::<Bone>(bone).tween.clock.speed = speed;
    shown_armature(world, bone).into_iter().for_each(|inner| set_speed(world, inner, speed));
}

/// An armature that a bone shows plays on.
pub fn set_paused(world: &mut World, id: NodeId, paused: bool) {
    each_clock(world, id, |clock| clock.is_paused = paused);
}

pub fn stop(world: &mut World, id: NodeId) {
    each_clock(world, id, |clock| clock.is_complete = true);
    edit_player(world, id).bones = Rc::default();
}

fn each_clock(world: &mut World, id: NodeId, change: impl Fn(&mut Clock)) {
    change(&mut edit_player(world, id).clock);
    player(world, id).bones.clone().iter().for_each(|&bone| change(&mut world.tree.edit::<Bone>(bone).tween.clock));
}

/// Plays on from a frame, without the events of the keys before it. A frame that the movement lacks changes nothing.
pub fn jump(world: &mut World, id: NodeId, frame: i32) -> Result {
    let player = edit_player(world, id);
    if !(0..player.clock.duration).contains(&frame) {
        return Ok(());
    }
    player.clock.jump(frame);
    let was_muted = std::mem::replace(&mut player.mutes_frame_events, true);
    player.bones.clone().iter().for_each(|&bone| world.tree.edit::<Bone>(bone).tween.jump(frame));
    let updated = update(world, id, 0.0);
    edit_player(world, id).mutes_frame_events = was_muted;
    updated
}

pub fn update(world: &mut World, id: NodeId, seconds: f32) -> Result {
    advance(world, id, seconds)?;
    bone::pose_all(world, id, seconds, false)
}

/// Lets time pass for the movement and its keys. An armature at rest is not edited, so its frame need not be rebuilt.
pub(crate) fn advance(world: &mut World, id: NodeId, seconds: f32) -> Result {
    if player(world, id).clock.is_running() {
        advance_movement(world, id, seconds)?;
    }
    let mut cues = Vec::new();
    for &bone in player(world, id).bones.clone().iter() {
        if world.tree.get::<Bone>(bone).tween.clock.is_running() {
            let state = world.tree.edit::<Bone>(bone);
            state.is_stale |= state.tween.step(seconds, &mut cues);
            bone::obey(world, bone, &mut cues)?;
        }
    }
    tell_listeners(world, id)
}

fn advance_movement(world: &mut World, id: NodeId, seconds: f32) -> Result {
    let player = edit_player(world, id);
    let has_ended = player.clock.tick(seconds) && player.clock.share >= 1.0;
    let Some(event) = has_ended.then(|| player.go_on()).flatten() else { return Ok(()) };
    if let Some(movement) = player.movement.as_ref().filter(|_| player.on_movement.is_some()) {
        player.movement_events.push_back([Value::Node(id), (event as i32).into(), movement.name.as_str().into()]);
    }
    let list = player.playlist.take_if(|_| player.clock.is_complete);
    list.map_or(Ok(()), |list| play_list(world, id, list))
}

pub(crate) fn note_frame_event(world: &mut World, bone: NodeId, name: Rc<str>, key: i32, frame: i32) {
    let Some(player) = bone::armature_of(world, bone).map(|armature| edit_player(world, armature)) else { return };
    if player.on_frame.is_some() && !player.mutes_frame_events {
        player.frame_events.push_back([Value::Node(bone), Value::Text(name), key.into(), frame.into()]);
    }
}

/// A listener often removes the armature, which then lives to the end of the frame.
fn tell_listeners(world: &mut World, id: NodeId) -> Result {
    let Player { frame_events, movement_events, .. } = player(world, id);
    if (frame_events.is_empty() && movement_events.is_empty()) || !world.tree.is_alive(id) {
        return Ok(());
    }
    world.retain(id);
    world.autorelease(id);
    while let Some(event) = edit_player(world, id).frame_events.pop_front() {
        edit_player(world, id).mutes_frame_events = true;
        let told = player(world, id).on_frame.clone().map_or(Ok(()), |listener| listener.run(world, &event));
        edit_player(world, id).mutes_frame_events = false;
        told?;
    }
    while let Some(event) = edit_player(world, id).movement_events.pop_front() {
        player(world, id).on_movement.clone().map_or(Ok(()), |listener| listener.run(world, &event))?;
    }
    Ok(())
}
