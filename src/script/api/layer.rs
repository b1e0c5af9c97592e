//! cc.Layer, cc.LayerColor and cc.LayerGradient.

use super::prelude::*;
use crate::scene::nodes::layer::{Fill, Gradient, LAYER, LAYER_COLOR, LAYER_GRADIENT};
use crate::scene::nodes::layer_input::LayerInput;
use crate::script::types::rgb;

struct Layer;

classed!(Layer: LAYER, Fill: LAYER_COLOR, Gradient: LAYER_GRADIENT);

const BLACK: Rgba = [0, 0, 0, 255];
const TOUCHES_ALL_AT_ONCE: i32 = 0;

pub fn bind(api: &mut Api) {
    bind!(api, &LAYER, |w| {
        create() => w.create_layer(&LAYER).map(Is::<Layer>::new);
    });
    bind!(api, &LAYER, |w, this: NodeId| {
        registerScriptTouchHandler(
            handler: Callback, multiple: Option<bool>, priority: Option<i32>, swallow: Option<bool>
        ) => {
            w.edit_layer_input(this, |input| {
                input.touch_handler = Some(handler);
                (input.all_at_once, input.swallows) = (multiple == Some(true), swallow != Some(false));
            })
        };
        unregisterScriptTouchHandler() => w.edit_layer_input(this, |input| input.touch_handler = None);
        setTouchEnabled(enabled: bool) => w.edit_layer_input(this, |input| input.takes_touches = enabled);
        isTouchEnabled() => input(w, this).takes_touches;
        setTouchMode(mode: i32) => w.edit_layer_input(this, |input| input.all_at_once = mode == TOUCHES_ALL_AT_ONCE);
        getTouchMode() => i32::from(!input(w, this).all_at_once);
        setSwallowsTouches(swallow: bool) => w.edit_layer_input(this, |input| input.swallows = swallow);
        isSwallowsTouches() => input(w, this).swallows;
        registerScriptKeypadHandler(handler: Callback) =>
            w.edit_layer_input(this, |input| input.key_handler = Some(handler));
        unregisterScriptKeypadHandler() => w.edit_layer_input(this, |input| input.key_handler = None);
        setKeyboardEnabled(enabled: bool) => w.edit_layer_input(this, |input| input.takes_keys = enabled);
        setKeypadEnabled(enabled: bool) => w.edit_layer_input(this, |input| input.takes_keys = enabled);
        isKeyboardEnabled() => input(w, this).takes_keys;
        isAccelerometerEnabled() => false;
    });
    api.inert(&LAYER, "setAccelerometerEnabled setAccelerometerInterval");
    api.inert(&LAYER, "registerScriptAccelerateHandler unregisterScriptAccelerateHandler");

    bind!(api, &LAYER_COLOR, |w| {
        create(color: Option<Rgba>) => w.create_color_layer(color.unwrap_or_default(), None).map(Is::<Fill>::new);
        create(color: Rgba, width: f32, height: f32) =>
            w.create_color_layer(color, Some(vec2(width, height))).map(Is::<Fill>::new);
    });
    bind!(api, &LAYER_COLOR, |w, this: NodeId| {
        changeWidth(width: f32) => w.set_size(this, w.tree[this].placement.size().with_x(width));
        changeHeight(height: f32) => w.set_size(this, w.tree[this].placement.size().with_y(height));
        changeWidthAndHeight(width: f32, height: f32) => w.set_size(this, vec2(width, height));
    });
    bind_blend(api, |fill: &mut Fill| &mut fill.blend);

    bind!(api, &LAYER_GRADIENT, |w| {
        create(start: Rgba, finish: Rgba, direction: Option<Vec2>) =>
            w.create_gradient_layer(start, finish, direction).map(Is::<Gradient>::new);
        create() => w.create_gradient_layer(BLACK, BLACK, None).map(Is::<Gradient>::new);
    });
    bind!(api, &LAYER_GRADIENT, |w, this: NodeId| {
        setStartColor(color: Rgb) => w.set_color(this, color);
        getStartColor() => rgb(w.tree[this].color());
        setEndColor(color: Rgb) => gradient(w, this).end[..3].copy_from_slice(&color);
        getEndColor() => rgb(gradient(w, this).end);
        setStartOpacity(opacity: u8) => gradient(w, this).start_opacity = opacity;
        getStartOpacity() => gradient(w, this).start_opacity;
        setEndOpacity(opacity: u8) => gradient(w, this).end[3] = opacity;
        getEndOpacity() => gradient(w, this).end[3];
        setVector(direction: Vec2) => gradient(w, this).direction = direction;
        getVector() => gradient(w, this).direction;
        setCompressedInterpolation(compressed: bool) => gradient(w, this).compressed = compressed;
        isCompressedInterpolation() => gradient(w, this).compressed;
    });
}

fn input(w: &mut World, layer: NodeId) -> &LayerInput {
    w.tree.quietly(layer).attachment()
}

fn gradient(w: &mut World, layer: NodeId) -> &mut Gradient {
    w.tree.edit::<Fill>(layer).gradient.as_mut().expect("a LayerGradient has a gradient")
}
