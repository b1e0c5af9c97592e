//! The scene transitions, cc.LayerMultiplex and cc.ParallaxNode.

use super::director::Scene;
use super::prelude::*;
use crate::scene::actions::classes;
use crate::scene::actions::parallax::{Depth, PARALLAX};
use crate::scene::transition::multiplex::{MULTIPLEX, Multiplex};
use crate::scene::transition::{PLAYED, Style, Transition, Wipe};
use crate::script::convert::Rest;
use crate::script::registry::Support;

classed!(Multiplex: MULTIPLEX, Depth: PARALLAX);
classes!(PLAYED: FADE "cc.TransitionFade");

const fn played(name: &'static str, style: Style) -> (Class, Style) {
    (Class::new(name, &PLAYED), style)
}

static STYLES: [(Class, Style); 18] = [
    played("cc.TransitionCrossFade", Style::CrossFade),
    played("cc.TransitionMoveInL", Style::MoveIn(Vec2::NEG_X)),
    played("cc.TransitionMoveInR", Style::MoveIn(Vec2::X)),
    played("cc.TransitionMoveInT", Style::MoveIn(Vec2::Y)),
    played("cc.TransitionMoveInB", Style::MoveIn(Vec2::NEG_Y)),
    played("cc.TransitionSlideInL", Style::SlideIn(Vec2::NEG_X)),
    played("cc.TransitionSlideInR", Style::SlideIn(Vec2::X)),
    played("cc.TransitionSlideInT", Style::SlideIn(Vec2::Y)),
    played("cc.TransitionSlideInB", Style::SlideIn(Vec2::NEG_Y)),
    played("cc.TransitionShrinkGrow", Style::ShrinkGrow),
    played("cc.TransitionRotoZoom", Style::RotoZoom),
    played("cc.TransitionJumpZoom", Style::JumpZoom),
    played("cc.TransitionProgressRadialCCW", Style::Wipe(Wipe::Radial { reversed: false })),
    played("cc.TransitionProgressRadialCW", Style::Wipe(Wipe::Radial { reversed: true })),
    played("cc.TransitionProgressHorizontal", Style::Wipe(Wipe::Horizontal)),
    played("cc.TransitionProgressVertical", Style::Wipe(Wipe::Vertical)),
    played("cc.TransitionProgressInOut", Style::Wipe(Wipe::InOut)),
    played("cc.TransitionProgressOutIn", Style::Wipe(Wipe::OutIn)),
];

/// These need a camera in 3D, or a grid.
static MISSING: [Class; 14] = [
    Class::namespace("cc.TransitionFlipX"),
    Class::namespace("cc.TransitionFlipY"),
    Class::namespace("cc.TransitionFlipAngular"),
    Class::namespace("cc.TransitionZoomFlipX"),
    Class::namespace("cc.TransitionZoomFlipY"),
    Class::namespace("cc.TransitionZoomFlipAngular"),
    Class::namespace("cc.TransitionPageTurn"),
    Class::namespace("cc.TransitionTurnOffTiles"),
    Class::namespace("cc.TransitionSplitCols"),
    Class::namespace("cc.TransitionSplitRows"),
    Class::namespace("cc.TransitionFadeTR"),
    Class::namespace("cc.TransitionFadeBL"),
    Class::namespace("cc.TransitionFadeUp"),
    Class::namespace("cc.TransitionFadeDown"),
];

pub fn bind(api: &mut Api) {
    bind!(api, &FADE, |w| {
        create(duration: f32, scene: Is<Scene>, color: Option<Rgb>) =>
            w.create_transition(&FADE, Style::Fade(color.unwrap_or_default()), duration, scene.0).map(Is::<Scene>::new);
    });
    for (class, style) in &STYLES {
        bind!(api, class, |w| {
            create(duration: f32, scene: Is<Scene>) =>
                w.create_transition(class, *style, duration, scene.0).map(Is::<Scene>::new);
        });
    }
    bind!(api, &PLAYED, |w, this: NodeId| {
        getInScene() => Is::<Scene>::new(w.tree.get::<Transition>(this).incoming);
        getDuration() => w.tree.get::<Transition>(this).duration;
        hideOutShowIn() => w.show_incoming_scene(this);
        finish() => w.finish_transition(this);
    });
    api.missing(&crate::scene::TRANSITION, "create new initWithDuration");
    MISSING.iter().for_each(|class| api.class(class).others = Some(Support::Missing));

    bind!(api, &MULTIPLEX, |w| {
        create(layers: Rest<NodeId>) => w.create_multiplex(&layers.0).map(Is::<Multiplex>::new);
    });
    bind!(api, &MULTIPLEX, |w, this: NodeId| {
        addLayer(layer: NodeId) => w.add_multiplex_layer(this, layer);
        switchTo(index: usize, cleanup: Option<bool>) => w.switch_layer(this, index, cleanup.unwrap_or(true), false);
        switchToAndReleaseMe(index: usize) => w.switch_layer(this, index, true, true);
    });

    bind!(api, &PARALLAX, |w| {
        create() => w.create_parallax().map(Is::<Depth>::new);
    });
    bind!(api, &PARALLAX, |w, this: NodeId| {
        addChild(child: NodeId, z: i32, ratio: Vec2, offset: Vec2) =>
            w.add_parallax_child(this, child, z, Depth { ratio, offset });
        removeAllChildrenWithCleanup(cleanup: bool) => w.remove_all_children(this, cleanup);
    });
}
