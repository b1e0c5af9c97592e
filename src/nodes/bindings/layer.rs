//! cc.Layer, cc.LayerColor and cc.LayerGradient.

use batchlab_script::prelude::*;
use batchlab_script::types::rgb;

use crate::layer::{
    Fill, Gradient, LAYER, LAYER_COLOR, LAYER_GRADIENT, create_color_layer, create_gradient_layer, create_layer,
};
use crate::layer_input::{LayerInput, edit_layer_input};

struct Layer;

classed!(Layer: LAYER, Fill: LAYER_COLOR, Gradient: LAYER_GRADIENT);

const BLACK: Rgba = [0, 0, 0, 255];
const TOUCHES_ALL_AT_ONCE: i32 = 0;

pub fn bind(api: &mut Api) {
    bind!(api, &LAYER, |w| {
        create() => create_layer(w, &LAYER).map(Is::<Layer>::new);
    });
    bind!(api, &LAYER, |w, this: NodeId| {
        registerScriptTouchHandler(
            handler: Callback, multiple: Option<bool>, priority: Option<i32>, swallow: Option<bool>
        ) => {
            edit_layer_input(w, this, |input| {
                input.touch_handler = Some(handler);
                (input.all_at_once, input.swallows) = (multiple == Some(true), swallow != Some(false));
            })
        };
        unregisterScriptTouchHandler() => edit_layer_input(w, this, |input| input.touch_handler = None);
        setTouchEnabled(enabled: bool) => edit_layer_input(w, this, |input| input.takes_touches = enabled);
        isTouchEnabled() => input(w, this).takes_touches;
        setTouchMode(mode: i32) => edit_layer_input(w, this, |input| input.all_at_once = mode == TOUCHES_ALL_AT_ONCE);
        getTouchMode() => i32::from(!input(w, this).all_at_once);
        setSwallowsTouches(swallow: bool) => edit_layer_input(w, this, |input| input.swallows = swallow);
        isSwallowsTouches() => input(w, this).swallows;
        registerScriptKeypadHandler(handler: Callback) =>
            edit_layer_input(w, this, |input| input.key_handler = Some(handler));
        unregisterScriptKeypadHandler() => edit_layer_input(w, this, |input| input.key_handler = None);
        setKeyboardEnabled(enabled: bool) => edit_layer_input(w, this, |input| input.takes_keys = enabled);
        setKeypadEnabled(enabled: bool) => edit_layer_input(w, this, |input| input.takes_keys = enabled);
        isKeyboardEnabled() => input(w, this).takes_keys;
        isAccelerometerEnabled() => false;
    });
    api.inert(&LAYER, "setAccelerometerEnabled setAccelerometerInterval");
    api.inert(&LAYER, "registerScriptAccelerateHandler unregisterScriptAccelerateHandler");

    bind!(api, &LAYER_COLOR, |w| {
        create(color: Option<Rgba>) => create_color_layer(w, color.unwrap_or_default(), None).map(Is::<Fill>::new);
        create(color: Rgba, width: f32, height: f32) =>
            create_color_layer(w, color, Some(vec2(width, height))).map(Is::<Fill>::new);
    });
    bind!(api, &LAYER_COLOR, |w, this: NodeId| {
        initWithColor(color: Rgba, width: Option<f32>, height: Option<f32>) => {
            w.set_size(this, width.zip(height).map_or(w.view.design_size(), Vec2::from))?;
            w.set_color(this, rgb(color)).and_then(|()| w.set_opacity(this, color[3])).map(|()| true)
        };
        changeWidth(width: f32) => w.set_size(this, w.tree[this].placement.size().with_x(width));
        changeHeight(height: f32) => w.set_size(this, w.tree[this].placement.size().with_y(height));
        changeWidthAndHeight(width: f32, height: f32) => w.set_size(this, vec2(width, height));
    });
    bind_blend(api, |fill: &mut Fill| &mut fill.blend);

    bind!(api, &LAYER_GRADIENT, |w| {
        create(start: Rgba, finish: Rgba, direction: Option<Vec2>) =>
            create_gradient_layer(w, start, finish, direction).map(Is::<Gradient>::new);
        create() => create_gradient_layer(w, BLACK, BLACK, None).map(Is::<Gradient>::new);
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
    w.tree.attachment(layer)
}

fn gradient(w: &mut World, layer: NodeId) -> &mut Gradient {
    w.tree.edit::<Fill>(layer).gradient.as_mut().expect("a LayerGradient has a gradient")
}
