//! sp.SkeletonRenderer and sp.SkeletonAnimation.

use batchlab_lang::tr;
use batchlab_script::prelude::*;
use batchlab_spine::{MAX_TRACKS, Player};

use crate::library::Sources;
use crate::node::{
    EVENT_TYPES, SKELETON_ANIMATION, SKELETON_RENDERER, SkeletonNode, bounding_box, create_skeleton, edit, play,
    record, update,
};
use crate::outlines::{edit_outlines, outlines};

struct Animated;

classed!(SkeletonNode: SKELETON_RENDERER, Animated: SKELETON_ANIMATION);

struct Track(usize);

arg!(Track, "integer", |call, index| call.read(index).filter(|&track| track < MAX_TRACKS).map(Self));

pub fn bind(api: &mut Api) {
    bind_renderer(api);
    bind_animation(api);
}

fn bind_renderer(api: &mut Api) {
    bind!(api, &SKELETON_RENDERER, |w| {
        create(json: String, atlas: String, scale: Option<f32>) => create::<SkeletonNode>(w, json, atlas, false, scale);
        createWithFile(json: String, atlas: String, scale: Option<f32>) =>
            create::<SkeletonNode>(w, json, atlas, false, scale);
        new(json: String, atlas: String, scale: Option<f32>) => create::<SkeletonNode>(w, json, atlas, false, scale);
    });
    bind!(api, &SKELETON_RENDERER, |w, this: NodeId| {
        update(seconds: f32) => update(w, this, seconds);
        getBoundingBox() => bounding_box(&w.tree, this);
        setTimeScale(scale: f32) => edit(w, this).time_scale = scale;
        getTimeScale() => get(w, this).time_scale;
        setSkin(name: Option<Text>) => edit(w, this).skeleton.set_skin(name.as_deref().filter(|name| !name.is_empty()));
        setAttachment(slot: Text, name: Option<Text>) =>
            edit(w, this).skeleton.set_attachment(&slot, name.as_deref().filter(|name| !name.is_empty()));
        setBonesToSetupPose() => edit(w, this).skeleton.reset_bones();
        setSlotsToSetupPose() => edit(w, this).skeleton.reset_slots();
        setToSetupPose() => {
            edit(w, this).skeleton.reset_bones();
            edit(w, this).skeleton.reset_slots()
        };
        setOpacityModifyRGB(premultiplies: bool) => edit(w, this).premultiplies = premultiplies;
        isOpacityModifyRGB() => get(w, this).premultiplies;
        setTwoColorTint(enabled: bool) => edit(w, this).has_two_colors = enabled;
        isTwoColorTint() => get(w, this).has_two_colors;
        setDebugSlotsEnabled(enabled: bool) => edit_outlines(w, this).map(|outlines| outlines.slots = enabled);
        setDebugBonesEnabled(enabled: bool) => edit_outlines(w, this).map(|outlines| outlines.bones = enabled);
        setDebugMeshesEnabled(enabled: bool) => edit_outlines(w, this).map(|outlines| outlines.meshes = enabled);
        getDebugSlotsEnabled() => outlines(&w.tree, this).slots;
        getDebugBonesEnabled() => outlines(&w.tree, this).bones;
        getDebugMeshesEnabled() => outlines(&w.tree, this).meshes;
    });
    bind_blend(api, |node: &mut SkeletonNode| &mut node.blend);
    // These take or give the runtime's own structures, with which a script can do nothing.
    api.missing(
        &SKELETON_RENDERER,
        "getSkeleton initWithBinaryFile initWithData initWithJsonFile initialize setVertexEffect",
    );
}

fn bind_animation(api: &mut Api) {
    bind!(api, &SKELETON_ANIMATION, |w| {
        create(json: String, atlas: String, scale: Option<f32>) => create::<Animated>(w, json, atlas, false, scale);
        createWithJsonFile(json: String, atlas: String, scale: Option<f32>) =>
            create::<Animated>(w, json, atlas, false, scale);
        createWithBinaryFile(skel: String, atlas: String, scale: Option<f32>) =>
            create::<Animated>(w, skel, atlas, true, scale);
    });
    bind!(api, &SKELETON_ANIMATION, |w, this: NodeId| {
        setAnimation(track: Track, name: Text, loops: bool) =>
            play_named(w, this, &name, |player, animation| player.play(track.0, animation, loops));
        addAnimation(track: Track, name: Text, loops: bool, delay: Option<f32>) =>
            play_named(w, this, &name, |player, animation| player.queue(track.0, animation, loops, delay.unwrap_or(0.0)));
        setEmptyAnimation(track: Track, mixDuration: f32) =>
            play(w, this, |node| node.player.fade_out(track.0, mixDuration));
        addEmptyAnimation(track: Track, mixDuration: f32, delay: Option<f32>) =>
            play(w, this, |node| node.player.queue_fade_out(track.0, mixDuration, delay.unwrap_or(0.0)));
        setEmptyAnimations(mixDuration: f32) => on_busy_tracks(w, this, |player, track| player.fade_out(track, mixDuration));
        clearTrack(track: Option<Track>) => play(w, this, |node| node.player.clear(track.map_or(0, |track| track.0)));
        clearTracks() => on_busy_tracks(w, this, Player::clear);
        setMix(from: Text, to: Text, duration: f32) =>
            if let Some((from, to)) = named(w, this, &from).zip(named(w, this, &to)) {
                edit(w, this).player.set_mix(from, to, duration)
            };
        findAnimation(name: Text) => find_animation(get(w, this), &name);
        findBone(name: Text) => find_bone(get(w, this), &name);
        setUpdateOnlyIfVisible(only: bool) => edit(w, this).rests_while_hidden = only;
        registerSpineEventHandler(handler: Callback, kind: usize) => set_handler(w, this, kind, Some(handler));
        unregisterSpineEventHandler(kind: usize) => set_handler(w, this, kind, None);
    });
    // The engine's bindings cannot take a function here.
    api.missing(
        &SKELETON_ANIMATION,
        "setStartListener setInterruptListener setEndListener setDisposeListener setCompleteListener setEventListener
         setTrackStartListener setTrackInterruptListener setTrackEndListener setTrackDisposeListener
         setTrackCompleteListener setTrackEventListener",
    );
}

fn get(w: &World, id: NodeId) -> &SkeletonNode {
    w.tree.get(id)
}

fn create<T: batchlab_script::convert::Classed>(
    w: &mut World,
    skeleton: String,
    atlas: String,
    is_binary: bool,
    scale: Option<f32>,
) -> Result<Is<T>> {
    create_skeleton(w, T::CLASS, Sources { skeleton, atlas, is_binary }, scale.unwrap_or(1.0)).map(Is::new)
}

/// The engine goes on without an animation that the file lacks.
fn named(w: &mut World, id: NodeId, name: &str) -> Option<usize> {
    let found = get(w, id).art.data.animation_named(name);
    if found.is_none() {
        w.remark(id, tr!("unknown-animation"));
    }
    found
}

fn play_named(w: &mut World, id: NodeId, name: &str, change: impl FnOnce(&mut Player, usize)) -> Result {
    named(w, id, name).map_or(Ok(()), |animation| play(w, id, |node| change(&mut node.player, animation)))
}

fn on_busy_tracks(w: &mut World, id: NodeId, change: impl Fn(&mut Player, usize)) -> Result {
    let tracks: Vec<_> = get(w, id).player.busy_tracks().collect();
    play(w, id, |node| tracks.into_iter().for_each(|track| change(&mut node.player, track)))
}

fn find_animation(node: &SkeletonNode, name: &str) -> Option<Value> {
    let animation = &node.art.data.animations[node.art.data.animation_named(name)?];
    Some(record([("name", name.into()), ("duration", animation.duration.into())]))
}

fn find_bone(node: &SkeletonNode, name: &str) -> Option<Value> {
    let bone = node.art.data.bones.iter().position(|bone| bone.name == name)?;
    let ((position, rotation, scale), world) = (node.skeleton.keyed(bone), node.skeleton.bones()[bone].translation);
    let (position, world) = (position * node.scale, world * node.scale);
    let keys = ["x", "y", "rotation", "scaleX", "scaleY", "worldX", "worldY"];
    Some(record(
        keys.into_iter().zip([position.x, position.y, rotation, scale.x, scale.y, world.x, world.y].map(Value::from)),
    ))
}

fn set_handler(w: &mut World, id: NodeId, kind: usize, handler: Option<Callback>) {
    if kind < EVENT_TYPES.len() {
        w.tree.state::<SkeletonNode>(id).handlers[kind] = handler;
    }
}
