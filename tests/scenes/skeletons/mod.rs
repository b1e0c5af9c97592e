//! Spine skeletons, beyond what the recordings show.

mod formats;
mod nodes;
mod poses;

use std::rc::Rc;

use batchlab_spine::{Player, Skeleton, SkeletonData};
use serde_json::Value;

fn data(json: &Value) -> SkeletonData {
    SkeletonData::from_json(json.to_string().as_bytes()).unwrap_or_else(|cause| panic!("{cause}"))
}

/// At a time of its first animation, if it has one.
fn posed(data: SkeletonData, time: f32) -> (Skeleton, Player) {
    let data = Rc::new(data);
    let (mut skeleton, mut player) = (Skeleton::new(data.clone()), Player::new(data.clone()));
    if !data.animations.is_empty() {
        player.play(0, 0, false);
    }
    step(&mut skeleton, &mut player, time);
    (skeleton, player)
}

fn step(skeleton: &mut Skeleton, player: &mut Player, seconds: f32) {
    player.advance(seconds);
    player.apply(skeleton);
    skeleton.place_bones();
}
