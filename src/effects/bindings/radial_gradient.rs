//! cc.LayerRadialGradient.

use batchlab_script::prelude::*;
use batchlab_script::types::rgb;

use crate::radial_gradient::{Disc, RADIAL_GRADIENT, RadialGradient, create_radial_gradient, edit_disc};

classed!(RadialGradient: RADIAL_GRADIENT);

const BLANK: Disc = Disc { start: [0, 0, 0, 255], end: [0, 0, 0, 255], radius: 0.0, center: Vec2::ZERO, expand: 0.0 };

pub fn bind(api: &mut Api) {
    bind!(api, &RADIAL_GRADIENT, |w| {
        create(start: Rgba, finish: Rgba, radius: f32, center: Vec2, expand: f32) =>
            create_radial_gradient(w, Disc { start, end: finish, radius, center, expand }).map(Is::<RadialGradient>::new);
        create() => create_radial_gradient(w, BLANK).map(Is::<RadialGradient>::new);
    });
    bind!(api, &RADIAL_GRADIENT, |w, this: NodeId| {
        initWithColor(start: Rgba, finish: Rgba, radius: f32, center: Vec2, expand: f32) =>
            { edit_disc(w, this, |disc| *disc = Disc { start, end: finish, radius, center, expand }); true };
        setStartColor(color: Rgba) => edit_disc(w, this, |disc| disc.start = color);
        getStartColor() => disc(w, this).start;
        getStartColor3B() => rgb(disc(w, this).start);
        setEndColor(color: Rgba) => edit_disc(w, this, |disc| disc.end = color);
        getEndColor() => disc(w, this).end;
        getEndColor3B() => rgb(disc(w, this).end);
        setStartOpacity(opacity: u8) => edit_disc(w, this, |disc| disc.start[3] = opacity);
        getStartOpacity() => disc(w, this).start[3];
        setEndOpacity(opacity: u8) => edit_disc(w, this, |disc| disc.end[3] = opacity);
        getEndOpacity() => disc(w, this).end[3];
        setRadius(radius: f32) => edit_disc(w, this, |disc| disc.radius = radius);
        getRadius() => disc(w, this).radius;
        setCenter(center: Vec2) => edit_disc(w, this, |disc| disc.center = center);
        getCenter() => disc(w, this).center;
        setExpand(share: f32) => edit_disc(w, this, |disc| disc.expand = share);
        getExpand() => disc(w, this).expand;
    });
    bind_blend(api, |gradient: &mut RadialGradient| &mut gradient.blend);
}

fn disc(w: &World, id: NodeId) -> Disc {
    w.tree.get::<RadialGradient>(id).disc
}
