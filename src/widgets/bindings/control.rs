//! cc.Control and its kinds, but for the button, and cc.ActionTween.

use batchlab_labels::Label;
use batchlab_nodes::progress_timer::ProgressTimer;
use batchlab_scene::events::Touch;
use batchlab_scene::sprite::Sprite;

use super::*;
use crate::action_tween::{ACTION_TWEEN, action_tween};
use crate::colour_picker::*;
use crate::control::*;
use crate::control_potentiometer::*;
use crate::control_slider::*;
use crate::control_stepper::*;
use crate::control_switch::*;
use crate::touch::is_shown;

classed!(Control: CONTROL, ControlSlider: CONTROL_SLIDER, ControlSwitch: CONTROL_SWITCH, Stepper: CONTROL_STEPPER);
classed!(Potentiometer: CONTROL_POTENTIOMETER, Picked: COLOUR_PICKER, HuePicker: HUE_PICKER, ShadePicker: SHADE_PICKER);

/// Binds a getter, and a setter if one is named, for each part of a control.
macro_rules! parts {
    ($api:expr, $class:expr, $($place:ident: $type:ty => $get:ident $($set:ident)?;)*) => {
        bind!($api, $class, |w, this: NodeId| {$(
            $get() => Is::<$type>::new(control_part(w, this, $place));
            $($set(part: Is<$type>) => set_control_part(w, this, $place, part.0);)?
        )*});
    };
}

pub fn bind(api: &mut Api) {
    bind!(api, &CONTROL, |w| {
        create() => create_plain_control(w).map(Is::<Control>::new);
    });
    bind!(api, &CONTROL, |w, this: NodeId| {
        registerControlEventHandler(handler: Callback, events: u32) => w.tree.state::<Control>(this).listen(events, Some(handler));
        unregisterControlEventHandler(events: u32) => w.tree.state::<Control>(this).listen(events, None);
        sendActionsForControlEvents(events: u32) => send_control_events(w, this, events);
        setEnabled(enabled: bool) => set_control_enabled(w, this, enabled);
        isEnabled() => control(w, this).enabled;
        setSelected(selected: bool) => set_control_selected(w, this, selected);
        isSelected() => control(w, this).selected;
        setHighlighted(highlighted: bool) => set_control_highlighted(w, this, highlighted);
        isHighlighted() => control(w, this).highlighted;
        getState() => 1 << control(w, this).state as i32;
        needsLayout() => lay_out_control(w, this);
        hasVisibleParents() => w.tree.parent(this).is_none_or(|parent| is_shown(w, parent));
        isTouchInside(touch: Rc<Touch>) => hits_control(w, this, touch.location.get());
        getTouchLocation(touch: Rc<Touch>) => w.tree.to_node_space(this, touch.location.get());
    });
    bind!(api, &ACTION_TWEEN, |w| {
        create(duration: f32, key: Text, from: f32, to: f32) => action_tween(duration, from, to);
    });
    [slider, switch, stepper, potentiometer, pickers].into_iter().for_each(|bind| bind(api));
}

fn slider(api: &mut Api) {
    bind!(api, &CONTROL_SLIDER, |w| {
        create(track: Is<Sprite>, bar: Is<Sprite>, thumb: Is<Sprite>, heldThumb: Option<Is<Sprite>>) =>
            create_control_slider(w, [track.0, bar.0, thumb.0], heldThumb.map(|it| it.0)).map(Is::<ControlSlider>::new);
        create(track: Text, bar: Text, thumb: Text, heldThumb: Option<Text>) => {
            let (parts, held) = (sprites(w, [track, bar, thumb])?, heldThumb.map(|file| needed_sprite(w, &file)));
            create_control_slider(w, parts, held.transpose()?).map(Is::<ControlSlider>::new)
        };
    });
    bind!(api, &CONTROL_SLIDER, |w, this: NodeId| {
        setValue(value: f32) => edit_slider(w, this, |it| it.range.value = value);
        getValue() => w.tree.get::<ControlSlider>(this).range.value;
        setMinimumValue(value: f32) => edit_slider(w, this, |it| { it.range.set_least(value); it.allowed[0] = value });
        getMinimumValue() => w.tree.get::<ControlSlider>(this).range.least;
        setMaximumValue(value: f32) => edit_slider(w, this, |it| { it.range.set_most(value); it.allowed[1] = value });
        getMaximumValue() => w.tree.get::<ControlSlider>(this).range.most;
        setMinimumAllowedValue(value: f32) => w.tree.state::<ControlSlider>(this).allowed[0] = value;
        getMinimumAllowedValue() => w.tree.get::<ControlSlider>(this).allowed[0];
        setMaximumAllowedValue(value: f32) => w.tree.state::<ControlSlider>(this).allowed[1] = value;
        getMaximumAllowedValue() => w.tree.get::<ControlSlider>(this).allowed[1];
        locationFromTouch(touch: Rc<Touch>) => on_track(w, this, touch.location.get());
    });
    parts!(api, &CONTROL_SLIDER,
        TRACK: Sprite => getBackgroundSprite setBackgroundSprite;
        BAR: Sprite => getProgressSprite setProgressSprite;
        THUMB: Sprite => getThumbSprite setThumbSprite;
        HELD_THUMB: Sprite => getSelectedThumbSprite setSelectedThumbSprite;
    );
}

fn switch(api: &mut Api) {
    bind!(api, &CONTROL_SWITCH, |w| {
        create(
            mask: Is<Sprite>, on: Is<Sprite>, off: Is<Sprite>, thumb: Is<Sprite>, onLabel: Option<NodeId>,
            offLabel: Option<NodeId>
        ) => create_control_switch(w, [mask.0, on.0, off.0, thumb.0], [onLabel, offLabel]).map(Is::<ControlSwitch>::new);
    });
    bind!(api, &CONTROL_SWITCH, |w, this: NodeId| {
        setOn(on: bool, animated: Option<bool>) => set_switch(w, this, on, animated == Some(true));
        isOn() => w.tree.get::<ControlSwitch>(this).is_on;
        hasMoved() => w.tree.get::<ControlSwitch>(this).has_moved;
        locationFromTouch(touch: Rc<Touch>) => w.tree.to_node_space(this, touch.location.get());
    });
}

fn stepper(api: &mut Api) {
    bind!(api, &CONTROL_STEPPER, |w| {
        create(minus: Is<Sprite>, plus: Is<Sprite>) => create_stepper(w, minus.0, plus.0).map(Is::<Stepper>::new);
    });
    bind!(api, &CONTROL_STEPPER, |w, this: NodeId| {
        setValue(value: f64) => edit_stepper(w, this, true, |it| it.value = value);
        setValueWithSendingEvent(value: f64, sends: bool) => edit_stepper(w, this, sends, |it| it.value = value);
        getValue() => w.tree.get::<Stepper>(this).value;
        setMinimumValue(value: f64) => edit_stepper(w, this, true, |it| it.least = value);
        setMaximumValue(value: f64) => edit_stepper(w, this, true, |it| it.most = value);
        setStepValue(step: f64) => edit_stepper(w, this, false, |it| it.step = step);
        setWraps(wraps: bool) => edit_stepper(w, this, true, |it| it.wraps = wraps);
        isContinuous() => true;
        startAutorepeat() => set_stepper_repeats(w, this, true);
        stopAutorepeat() => set_stepper_repeats(w, this, false);
        updateLayoutUsingTouchLocation(point: Vec2) => press_stepper(w, this, Some(point));
    });
    parts!(api, &CONTROL_STEPPER,
        MINUS: Sprite => getMinusSprite setMinusSprite;
        PLUS: Sprite => getPlusSprite setPlusSprite;
        MINUS_LABEL: Label => getMinusLabel setMinusLabel;
        PLUS_LABEL: Label => getPlusLabel setPlusLabel;
    );
}

fn potentiometer(api: &mut Api) {
    bind!(api, &CONTROL_POTENTIOMETER, |w| {
        create(track: Text, progress: Text, knob: Text) => sprites(w, [track, progress, knob])
            .and_then(|parts| create_potentiometer(w, parts).map(Is::<Potentiometer>::new));
    });
    bind!(api, &CONTROL_POTENTIOMETER, |w, this: NodeId| {
        setValue(value: f32) => edit_potentiometer(w, this, |range| range.value = value);
        getValue() => w.tree.get::<Potentiometer>(this).range.value;
        // As in the engine, setting one end moves the knob to the other.
        setMinimumValue(value: f32) => edit_potentiometer(w, this, |it| { it.set_least(value); it.value = it.most });
        getMinimumValue() => w.tree.get::<Potentiometer>(this).range.least;
        setMaximumValue(value: f32) => edit_potentiometer(w, this, |it| { it.set_most(value); it.value = it.least });
        getMaximumValue() => w.tree.get::<Potentiometer>(this).range.most;
        setPreviousLocation(point: Vec2) => w.tree.state::<Potentiometer>(this).finger = point;
        getPreviousLocation() => w.tree.get::<Potentiometer>(this).finger;
        potentiometerBegan(point: Vec2) => hold_potentiometer(w, this, true);
        potentiometerMoved(point: Vec2) => turn_potentiometer(w, this, point);
        potentiometerEnded(point: Vec2) => hold_potentiometer(w, this, false);
        distanceBetweenPointAndPoint(from: Vec2, to: Vec2) => from.distance(to);
        angleInDegreesBetweenLineFromPoint_toPoint_toLineFromPoint_toPoint(a: Vec2, b: Vec2, c: Vec2, d: Vec2) =>
            ((b - a).x.atan2((b - a).y) - (d - c).x.atan2((d - c).y)).to_degrees();
    });
    parts!(api, &CONTROL_POTENTIOMETER,
        TIMER: ProgressTimer => getProgressTimer setProgressTimer;
        KNOB: Sprite => getThumbSprite setThumbSprite;
    );
}

fn pickers(api: &mut Api) {
    bind!(api, &COLOUR_PICKER, |w| {
        create() => create_colour_picker(w).map(Is::<Picked>::new);
    });
    bind!(api, &COLOUR_PICKER, |w, this: NodeId| {
        setColor(color: Rgb) => pick_colour(w, this, color);
        hueSliderValueChanged(ring: Is<HuePicker>, event: i32) => follow_dial(w, this, ring.0);
        colourSliderValueChanged(disc: Is<ShadePicker>, event: i32) => follow_dial(w, this, disc.0);
    });
    parts!(api, &COLOUR_PICKER,
        BACKGROUND: Sprite => getBackground setBackground;
        RING: HuePicker => getHuePicker setHuePicker;
        DISC: ShadePicker => getcolourPicker setcolourPicker;
    );
    bind!(api, &HUE_PICKER, |w| {
        create(target: NodeId, corner: Vec2) => create_hue_picker(w, target, corner).map(Is::<HuePicker>::new);
    });
    bind!(api, &HUE_PICKER, |w, this: NodeId| {
        setHue(degrees: f32) => set_hue(w, this, degrees / 360.0);
        getHue() => w.tree.get::<HuePicker>(this).hue * 360.0;
        setHuePercentage(share: f32) => set_hue(w, this, share);
        getHuePercentage() => w.tree.get::<HuePicker>(this).hue;
        getStartPos() => w.tree.get::<HuePicker>(this).corner;
    });
    parts!(api, &HUE_PICKER,
        BACKGROUND: Sprite => getBackground setBackground;
        MARKER: Sprite => getSlider setSlider;
    );
    bind!(api, &SHADE_PICKER, |w| {
        create(target: NodeId, corner: Vec2) => create_shade_picker(w, target, corner).map(Is::<ShadePicker>::new);
    });
    bind!(api, &SHADE_PICKER, |w, this: NodeId| {
        getSaturation() => w.tree.get::<ShadePicker>(this).saturation;
        getBrightness() => w.tree.get::<ShadePicker>(this).brightness;
        getStartPos() => w.tree.get::<ShadePicker>(this).corner;
    });
    parts!(api, &SHADE_PICKER,
        BACKGROUND: Sprite => getBackground;
        MARKER: Sprite => getSlider;
        OVERLAY: Sprite => getOverlay;
        SHADOW: Sprite => getShadow;
    );
}

fn sprites(w: &mut World, [first, second, third]: [Text; 3]) -> Result<[NodeId; 3]> {
    Ok([needed_sprite(w, &first)?, needed_sprite(w, &second)?, needed_sprite(w, &third)?])
}
