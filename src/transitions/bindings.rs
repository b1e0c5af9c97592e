//! The scene transitions.

use batchlab_grids::{Corner, Effect};
use batchlab_scene::actions::classes;
use batchlab_script::bindings::director::Scene;
use batchlab_script::prelude::*;

use crate::{PLAYED, Style, Tiles, Transition, Wipe, create_transition, finish_transition, show_incoming_scene};

classes!(PLAYED: FADE "cc.TransitionFade", PAGE_TURN "cc.TransitionPageTurn");

const fn played(name: &'static str, style: Style) -> (Class, Style) {
    (Class::new(name, &PLAYED), style)
}

static STYLES: [(Class, Style); 25] = [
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
    played("cc.TransitionTurnOffTiles", Style::Grid(Tiles::Away(Effect::TurnOff))),
    played("cc.TransitionFadeTR", Style::Grid(Tiles::Away(Effect::Fade(Corner::TopRight)))),
    played("cc.TransitionFadeBL", Style::Grid(Tiles::Away(Effect::Fade(Corner::BottomLeft)))),
    played("cc.TransitionFadeUp", Style::Grid(Tiles::Away(Effect::Fade(Corner::Top)))),
    played("cc.TransitionFadeDown", Style::Grid(Tiles::Away(Effect::Fade(Corner::Bottom)))),
    played("cc.TransitionSplitRows", Style::Grid(Tiles::Split(0))),
    played("cc.TransitionSplitCols", Style::Grid(Tiles::Split(1))),
];

/// Each with its bearings, the orientation that turns forward and is the default, and whether it zooms.
static FLIPS: [(Class, [f32; 2], i32, bool); 6] = [
    (Class::new("cc.TransitionFlipX", &PLAYED), [0.0; 2], 1, false),
    (Class::new("cc.TransitionFlipY", &PLAYED), [90.0; 2], 0, false),
    (Class::new("cc.TransitionFlipAngular", &PLAYED), [45.0, -45.0], 1, false),
    (Class::new("cc.TransitionZoomFlipX", &PLAYED), [0.0; 2], 1, true),
    (Class::new("cc.TransitionZoomFlipY", &PLAYED), [90.0; 2], 0, true),
    (Class::new("cc.TransitionZoomFlipAngular", &PLAYED), [45.0, -45.0], 1, true),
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
    for &(ref class, bearings, forward, zooms) in &FLIPS {
        bind!(api, class, |w| {
            create(duration: f32, scene: Is<Scene>, orientation: Option<i32>) => {
                let style = Style::Flip { bearings, is_forward: orientation.is_none_or(|it| it == forward), zooms };
                create_transition(w, class, style, duration, scene.0).map(Is::<Scene>::new)
            };
        });
    }
    bind!(api, &PAGE_TURN, |w| {
        create(duration: f32, scene: Is<Scene>, backwards: bool) => {
            let tiles = if backwards { Tiles::PageBack } else { Tiles::Away(Effect::PageTurn) };
            create_transition(w, &PAGE_TURN, Style::Grid(tiles), duration, scene.0).map(Is::<Scene>::new)
        };
    });
}
