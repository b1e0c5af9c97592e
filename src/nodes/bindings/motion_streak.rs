//! cc.MotionStreak.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_script::prelude::*;

use crate::motion_streak::{MOTION_STREAK, Streak, create_motion_streak};

classed!(Streak: MOTION_STREAK);

pub fn bind(api: &mut Api) {
    bind!(api, &MOTION_STREAK, |w| {
        create(fade: f32, minSegment: f32, stroke: f32, color: Rgb, texture: Arc<Texture>) =>
            create(w, Streak::new(texture, fade, minSegment, stroke), color);
        create(fade: f32, minSegment: f32, stroke: f32, color: Rgb, file: Text) =>
            w.texture(&file)?.map(|texture| create(w, Streak::new(texture, fade, minSegment, stroke), color));
    });
    bind!(api, &MOTION_STREAK, |w, this: NodeId| {
        setPosition(x: f32, y: f32) => place(w, this, vec2(x, y));
        setPosition(position: Vec2) => place(w, this, position);
        update(seconds: f32) => w.notify(this, batchlab_scene::Notice::Update(seconds));
        reset() => w.tree.edit::<Streak>(this).reset();
        tintWithColor(color: Rgb) => { w.tree.edit::<Streak>(this).tint(color); w.set_color(this, color) };
        setTexture(texture: Arc<Texture>) => w.tree.edit::<Streak>(this).texture = texture;
        getTexture() => w.tree.get::<Streak>(this).texture.clone();
        setStroke(stroke: f32) => w.tree.edit::<Streak>(this).width = stroke;
        getStroke() => w.tree.get::<Streak>(this).width;
        setFastMode(fast: bool) => w.tree.edit::<Streak>(this).fast = fast;
        isFastMode() => w.tree.get::<Streak>(this).fast;
        setStartingPositionInitialized(placed: bool) => w.tree.edit::<Streak>(this).placed = placed;
        isStartingPositionInitialized() => w.tree.get::<Streak>(this).placed;
    });
    bind_blend(api, |streak: &mut Streak| &mut streak.blend);
    api.missing(&MOTION_STREAK, "new initWithFade");
}

fn create(w: &mut World, streak: Streak, color: Rgb) -> Result<Is<Streak>> {
    create_motion_streak(w, streak, color).map(Is::new)
}

fn place(w: &mut World, id: NodeId, position: Vec2) {
    w.tree.edit::<Streak>(id).placed = true;
    w.tree[id].placement.position = position;
}
