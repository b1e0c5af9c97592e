//! The scene transitions.

use batchlab_scene::actions::classes;
use batchlab_script::bindings::director::Scene;
use batchlab_script::prelude::*;

use crate::{PLAYED, Style, Transition, Wipe, create_transition, finish_transition, show_incoming_scene};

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

/// These need a camera in 3D, or a grid. A game can pass through one, but no frame of it can be reported.
static UNDRAWN: [Class; 14] = [
    Class::new("cc.TransitionFlipX", &PLAYED),
    Class::new("cc.TransitionFlipY", &PLAYED),
    Class::new("cc.TransitionFlipAngular", &PLAYED),
    Class::new("cc.TransitionZoomFlipX", &PLAYED),
    Class::new("cc.TransitionZoomFlipY", &PLAYED),
    Class::new("cc.TransitionZoomFlipAngular", &PLAYED),
    Class::new("cc.TransitionPageTurn", &PLAYED),
    Class::new("cc.TransitionTurnOffTiles", &PLAYED),
    Class::new("cc.TransitionSplitCols", &PLAYED),
    Class::new("cc.TransitionSplitRows", &PLAYED),
    Class::new("cc.TransitionFadeTR", &PLAYED),
    Class::new("cc.TransitionFadeBL", &PLAYED),
    Class::new("cc.TransitionFadeUp", &PLAYED),
    Class::new("cc.TransitionFadeDown", &PLAYED),
];

pub fn bind(api: &mut Api) {
    bind!(api, &FADE, |w| {
        create(duration: f32, scene: Is<Scene>, color: Option<Rgb>) =>
            create_transition(w, &FADE, Style::Fade(color.unwrap_or_default()), duration, scene.0).map(Is::<Scene>::new);
    });
    for (class, style) in &STYLES {
        bind!(api, class, |w| {
            create(duration: f32, scene: Is<Scene>) =>
                create_transition(w, class, *style, duration, scene.0).map(Is::<Scene>::new);
        });
    }
    bind!(api, &PLAYED, |w, this: NodeId| {
        getInScene() => Is::<Scene>::new(w.tree.get::<Transition>(this).incoming);
        getDuration() => w.tree.get::<Transition>(this).duration;
        hideOutShowIn() => show_incoming_scene(w, this);
        finish() => finish_transition(w, this);
    });
    api.missing(&batchlab_scene::TRANSITION, "create new initWithDuration");
    for class in &UNDRAWN {
        bind!(api, class, |w| {
            create(duration: f32, scene: Is<Scene>, direction: Value) =>
                create_transition(w, class, Style::Undrawn, duration, scene.0).map(Is::<Scene>::new);
        });
    }
}
