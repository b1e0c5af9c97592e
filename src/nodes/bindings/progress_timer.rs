//! cc.ProgressTimer.

use batchlab_scene::sprite::Sprite;
use batchlab_script::prelude::*;
use batchlab_script::types::rgb;

use crate::progress_timer::{
    PROGRESS_TIMER, ProgressTimer, Style, create_progress_timer, set_percentage, set_progress_sprite,
};

classed!(ProgressTimer: PROGRESS_TIMER);
numbered!(Style, "integer", [Style::Radial, Style::Bar]);

pub fn bind(api: &mut Api) {
    bind!(api, &PROGRESS_TIMER, |w| {
        create(sprite: Is<Sprite>) => create_progress_timer(w, sprite.0).map(Is::<ProgressTimer>::new);
    });
    bind!(api, &PROGRESS_TIMER, |w, this: NodeId| {
        setSprite(sprite: Is<Sprite>) => set_progress_sprite(w, this, sprite.0);
        initWithSprite(sprite: Is<Sprite>) => set_progress_sprite(w, this, sprite.0).map(|()| true);
        getSprite() => Is::<Sprite>::new(timer(w, this).sprite());
        setPercentage(percentage: f32) => set_percentage(w, this, percentage);
        getPercentage() => timer(w, this).percentage();
        setType(style: Style) => edit(w, this).restyle(Some(style), None);
        getType() => timer(w, this).style();
        setReverseDirection(reversed: bool) => edit(w, this).restyle(None, Some(reversed));
        setReverseProgress(reversed: bool) => edit(w, this).restyle(None, Some(reversed));
        isReverseDirection() => timer(w, this).is_reversed();
        setMidpoint(share: Vec2) => edit(w, this).midpoint = share.clamp(Vec2::ZERO, Vec2::ONE);
        getMidpoint() => timer(w, this).midpoint;
        setBarChangeRate(rate: Vec2) => edit(w, this).change_rate = rate;
        getBarChangeRate() => timer(w, this).change_rate;
        getColor() => rgb(w.tree[timer(w, this).sprite()].color());
        getOpacity() => w.tree[timer(w, this).sprite()].color()[3];
    });
}

fn timer(w: &World, id: NodeId) -> &ProgressTimer {
    w.tree.get(id)
}

fn edit(w: &mut World, id: NodeId) -> &mut ProgressTimer {
    w.tree.edit(id)
}
