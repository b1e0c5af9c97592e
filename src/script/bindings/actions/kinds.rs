//! The classes of action, and what each adds to cc.Action.

use batchlab_base::geometry::Vec3;
use batchlab_scene::actions::call_func::call_func;
use batchlab_scene::actions::ease::{Ease, FAMILIES, SIDES, Shape, Side};
use batchlab_scene::actions::follow::{FOLLOW, Follow};
use batchlab_scene::actions::instant::Instant;
use batchlab_scene::actions::wrap::{Aimed, Speed};
use batchlab_scene::actions::{Action, ease, flow, instant, travel, tween, wrap};

use super::behavior::behavior;
use crate::convert::Rest;
use crate::prelude::*;

/// `creates!(api, CLASS(parameters) => action; ...)` binds each class's `create`.
macro_rules! creates {
    ($api:ident, $($class:expr, $parameters:tt => $body:expr;)*) => {
        $(bind!($api, $class, |w| { create $parameters => $body; });)*
    };
}

pub fn bind(api: &mut Api) {
    bind_travel(api);
    bind_tweens(api);
    bind_flow(api);
    bind_eases(api);
    creates! { api,
        &instant::SHOW, () => Action::untimed(Instant::SetVisible(true));
        &instant::HIDE, () => Action::untimed(Instant::SetVisible(false));
        &instant::TOGGLE, () => Action::untimed(Instant::ToggleVisible);
        &instant::REMOVE_SELF, (cleanup: Option<bool>) => Action::remove_self(cleanup.unwrap_or(true));
        &instant::PLACE, (position: Vec2) => Action::untimed(Instant::Place(position));
        &instant::FLIP_X, (flipped: bool) => Action::untimed(Instant::Flip { axis: 0, flipped });
        &instant::FLIP_Y, (flipped: bool) => Action::untimed(Instant::Flip { axis: 1, flipped });
    }
    bind!(api, &instant::CALL, |w| {
        create(callback: Callback, data: Value) => call_func(w, callback, data);
    });
    bind!(api, &instant::CALL, |w, this: Action| {
        execute() => this.update(w, 1.0);
    });
}

fn bind_travel(api: &mut Api) {
    use travel::*;
    let by = [&MOVE_BY, &JUMP_BY, &BEZIER_BY, &SPLINE_BY, &CATMULL_ROM_BY];
    let to = [&MOVE_TO, &JUMP_TO, &BEZIER_TO, &SPLINE_TO, &CATMULL_ROM_TO];
    for (aim, [line, jumps, bezier, spline, catmull_rom]) in [(Aim::By, by), (Aim::To, to)] {
        creates! { api,
            line, (duration: f32, point: Vec3) => Action::travel(duration, aim, Path::Line(point));
            jumps, (duration: f32, end: Vec2, height: f32, count: usize) =>
                Action::travel(duration, aim, Path::Jumps { end, height, count });
            bezier, (duration: f32, points: Vec<Vec2>) => {
                let points = points.first_chunk().ok_or_else(|| Error::new("a Bezier action needs three points"))?;
                Action::travel(duration, aim, Path::Bezier(*points))
            };
            spline, (duration: f32, points: Vec<Vec2>, tension: f32) =>
                Action::travel(duration, aim, Path::spline(points, Some(tension))?);
            catmull_rom, (duration: f32, points: Vec<Vec2>) =>
                Action::travel(duration, aim, Path::spline(points, None)?);
        }
    }
    bind!(api, &FOLLOW, |w| {
        create(followed: NodeId, bounds: Option<Rect>) =>
            Action::follow(followed, Vec2::ZERO, bounds.unwrap_or_default());
        createWithOffset(followed: NodeId, x: f32, y: f32, bounds: Option<Rect>) =>
            Action::follow(followed, vec2(x, y), bounds.unwrap_or_default());
    });
    bind!(api, &FOLLOW, |w, this: Action| {
        setBoundarySet(bounded: bool) => behavior::<Follow>(&this).is_bounded.set(bounded);
        isBoundarySet() => behavior::<Follow>(&this).is_bounded.get();
    });
}

fn bind_tweens(api: &mut Api) {
    use tween::Change::*;
    use tween::*;
    let (change, pair) = (Action::change, |x: f32, y: Option<f32>| vec2(x, y.unwrap_or(x)));
    let scales =
        |x: f32, y: Option<f32>, z: Option<f32>| y.map_or(Vec3::splat(x), |y| Vec3::new(x, y, z.unwrap_or(1.0)));
    creates! { api,
        &ROTATE_TO, (duration: f32, degrees: f32, y: Option<f32>) => change(duration, RotateTo(pair(degrees, y)));
        &ROTATE_BY, (duration: f32, degrees: f32, y: Option<f32>) => change(duration, RotateBy(pair(degrees, y)));
        &ROTATE_TO, (duration: f32, degrees: Vec3) => change(duration, TurnTo(degrees));
        &ROTATE_BY, (duration: f32, degrees: Vec3) => change(duration, TurnBy(degrees));
        &SKEW_TO, (duration: f32, x: f32, y: f32) => change(duration, SkewTo(vec2(x, y)));
        &SKEW_BY, (duration: f32, x: f32, y: f32) => change(duration, SkewBy(vec2(x, y)));
        &SCALE_TO, (duration: f32, x: f32, y: Option<f32>, z: Option<f32>) => change(duration, ScaleTo(scales(x, y, z)));
        &SCALE_BY, (duration: f32, x: f32, y: Option<f32>, z: Option<f32>) => change(duration, ScaleBy(scales(x, y, z)));
        &RESIZE_TO, (duration: f32, size: Size) => change(duration, ResizeTo(size.0));
        &RESIZE_BY, (duration: f32, size: Size) => change(duration, ResizeBy(size.0));
        &TINT_TO, (duration: f32, color: Rgb) => change(duration, TintTo(color));
        &TINT_TO, (duration: f32, red: u8, green: u8, blue: u8) => change(duration, TintTo([red, green, blue]));
        &TINT_BY, (duration: f32, red: i32, green: i32, blue: i32) =>
            change(duration, TintBy([red, green, blue].map(|channel| channel as i16)));
        &PROGRESS_TO, (duration: f32, percentage: f32) => change(duration, ProgressTo(percentage));
        &PROGRESS_FROM_TO, (duration: f32, from: f32, to: f32) => change(duration, ProgressFromTo(from, to));
        &FADE_TO, (duration: f32, opacity: u8) => Action::fade_to(duration, opacity);
        &FADE_IN, (duration: f32) => Action::fade_in(duration);
        &FADE_OUT, (duration: f32) => Action::fade_out(duration);
        &BLINK, (duration: f32, times: usize) => Action::blink(duration, times);
        &FLOAT, (duration: f32, from: f32, to: f32, callback: Callback) => Action::float(duration, from, to, callback);
    }
    api.missing(&FADE_TO, "setReverseAction");
}

fn bind_flow(api: &mut Api) {
    for (class, join) in [(&flow::SEQUENCE, Action::sequence as fn(&[Action]) -> Action), (&flow::SPAWN, Action::spawn)]
    {
        // The engine gives nil for an empty list.
        let join = move |actions: Vec<Action>| (!actions.is_empty()).then(|| join(&actions));
        creates! { api,
            class, (actions: Vec<Action>) => join(actions);
            class, (actions: Rest<Action>) => join(actions.0);
        }
        bind!(api, class, |w| {
            createWithTwoActions(first: Action, second: Action) => join(vec![first, second]);
        });
    }
    creates! { api,
        &flow::DELAY, (seconds: f32) => Action::delay(seconds);
        &flow::REPEAT, (action: Action, times: u32) => action.repeated(times);
        &flow::REPEAT_FOREVER, (action: Action) => action.forever();
        &wrap::SPEED, (action: Action, speed: f32) => action.at_speed(speed);
        &wrap::REVERSE_TIME, (action: Action) => action.backwards();
        &wrap::TARGETED, (target: NodeId, action: Action) => action.aimed_at(target);
    }
    for class in [&flow::REPEAT, &flow::REPEAT_FOREVER, &wrap::SPEED, &ease::EASE] {
        bind!(api, class, |w, this: Action| {
            getInnerAction() => this.parts().first().cloned();
        });
    }
    bind!(api, &wrap::SPEED, |w, this: Action| {
        setSpeed(speed: f32) => behavior::<Speed>(&this).factor.set(speed);
        getSpeed() => behavior::<Speed>(&this).factor.get();
    });
    bind!(api, &wrap::TARGETED, |w, this: Action| {
        getForcedTarget() => Some(behavior::<Aimed>(&this).node).filter(|&node| w.tree.is_alive(node));
    });
    api.missing(&wrap::SPEED, "setInnerAction");
    api.missing(&wrap::TARGETED, "setForcedTarget");
}

fn bind_eases(api: &mut Api) {
    for &(shape, ref classes) in &FAMILIES {
        for (class, side) in classes.iter().zip(SIDES) {
            match shape {
                Shape::Rate(_) => {
                    creates!(api, class, (action: Action, rate: f32) => action.eased(Shape::Rate(rate), side););
                }
                Shape::Elastic(_) => {
                    creates!(api, class, (action: Action, period: Option<f32>) =>
                        action.eased(period.map_or(shape, Shape::Elastic), side););
                }
                _ => {
                    creates!(api, class, (action: Action) => action.eased(shape, side););
                }
            }
        }
    }
    creates!(api, &ease::BEZIER, (action: Action) => action.eased(Shape::Bezier([0.0; 4]), Side::In););
    bind!(api, &ease::BEZIER, |w, this: Action| {
        setBezierParamer(a: f32, b: f32, c: f32, d: f32) =>
            behavior::<Ease>(&this).shape.set(Shape::Bezier([a, b, c, d]));
    });
    bind!(api, &ease::RATE, |w, this: Action| {
        setRate(rate: f32) => behavior::<Ease>(&this).shape.set(Shape::Rate(rate));
        getRate() => parameter(&this);
    });
    bind!(api, &ease::ELASTIC, |w, this: Action| {
        setPeriod(period: f32) => behavior::<Ease>(&this).shape.set(Shape::Elastic(period));
        getPeriod() => parameter(&this);
    });
}

fn parameter(ease: &Action) -> f32 {
    if let Shape::Rate(value) | Shape::Elastic(value) = behavior::<Ease>(ease).shape.get() { value } else { 0.0 }
}
