//! ccui.LoadingBar, ccui.Slider, ccui.CheckBox and the radio buttons.

use batchlab_scene::sprite::Sprite;
use batchlab_script::convert::Classed;

use super::skin::{bind_slicing, load};
use super::*;
use crate::check_box::{
    CHECK_BOX, CHECK_BUTTON, Check, CheckPart, RADIO_BUTTON, create_check_button, load_check_picture, set_checked,
};
use crate::loading_bar::{LOADING_BAR, LoadingBar, create_loading_bar, set_bar_percent};
use crate::parts::edit_later;
use crate::radio::{
    RADIO_GROUP, RadioGroup, add_radio_button, create_radio_group, keep_a_radio_selected, remove_radio_button,
    select_radio, select_radio_and_tell,
};
use crate::skin::{set_skin_insets, skin_layer};
use crate::slider::{SLIDER, Slider, create_slider, load_slider_ball, set_slider_percent};
use crate::widget::Look;

classed!(LoadingBar: LOADING_BAR, Slider: SLIDER, RadioGroup: RADIO_GROUP);
named!(CheckBox: CHECK_BOX, RadioButton: RADIO_BUTTON);

pub fn bind(api: &mut Api) {
    loading_bar(api);
    slider(api);
    check_button(api);
    bind_check::<CheckBox>(api);
    bind_check::<RadioButton>(api);
    radio_group(api);
}

fn loading_bar(api: &mut Api) {
    bind!(api, &LOADING_BAR, |w| {
        create() => create_loading_bar(w).map(Is::<LoadingBar>::new);
        create(name: Text, percent: Option<f32>) => create_bar(w, &name, None, percent.unwrap_or_default());
        create(name: Text, source: Source, percent: f32) => create_bar(w, &name, Some(source), percent);
    });
    bind!(api, &LOADING_BAR, |w, this: NodeId| {
        loadTexture(name: Text, source: Option<Source>) => load(w, this, 0, &name, source);
        setPercent(percent: f32) => set_bar_percent(w, this, percent);
        getPercent() => w.tree.get::<LoadingBar>(this).percent;
        setDirection(direction: i32) => edit_later::<LoadingBar>(w, this).from_right = direction == 1;
        getDirection() => i32::from(w.tree.get::<LoadingBar>(this).from_right);
        getCapInsets() => skin_layer(w, this, 0).insets;
    });
    bind_slicing(api, &LOADING_BAR);
}

fn create_bar(w: &mut World, name: &str, source: Option<Source>, percent: f32) -> Result<Is<LoadingBar>> {
    let id = create_loading_bar(w)?;
    set_bar_percent(w, id, percent);
    load(w, id, 0, name, source).map(|()| Is::new(id))
}

fn slider(api: &mut Api) {
    bind!(api, &SLIDER, |w| {
        create() => create_slider(w).map(Is::<Slider>::new);
        create(bar: Text, ball: Text, source: Option<Source>) => {
            let id = create_slider(w)?;
            load(w, id, 0, &bar, source)?;
            load_ball(w, id, Look::Normal, &ball, source).map(|()| Is::<Slider>::new(id))
        };
    });
    bind!(api, &SLIDER, |w, this: NodeId| {
        loadBarTexture(name: Text, source: Option<Source>) => load(w, this, 0, &name, source);
        loadProgressBarTexture(name: Text, source: Option<Source>) => load(w, this, 1, &name, source);
        loadSlidBallTextures(normal: Text, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) => {
            load_ball(w, this, Look::Normal, &normal, source)?;
            load_ball(w, this, Look::Pressed, &pressed.unwrap_or_default(), source)?;
            load_ball(w, this, Look::Disabled, &disabled.unwrap_or_default(), source)
        };
        loadSlidBallTextureNormal(name: Text, source: Option<Source>) =>
            load_ball(w, this, Look::Normal, &name, source);
        loadSlidBallTexturePressed(name: Text, source: Option<Source>) =>
            load_ball(w, this, Look::Pressed, &name, source);
        loadSlidBallTextureDisabled(name: Text, source: Option<Source>) =>
            load_ball(w, this, Look::Disabled, &name, source);
        getSlidBallNormalRenderer() => Is::<Sprite>::new(w.tree.get::<Slider>(this).ball(Look::Normal));
        getSlidBallPressedRenderer() => Is::<Sprite>::new(w.tree.get::<Slider>(this).ball(Look::Pressed));
        getSlidBallDisabledRenderer() => Is::<Sprite>::new(w.tree.get::<Slider>(this).ball(Look::Disabled));
        getSlidBallRenderer() => w.tree.parent(w.tree.get::<Slider>(this).ball(Look::Normal));
        setCapInsetsBarRenderer(insets: Rect) => set_skin_insets(w, this, Some(0), insets);
        getCapInsetsBarRenderer() => skin_layer(w, this, 0).insets;
        setCapInsetProgressBarRenderer(insets: Rect) => set_skin_insets(w, this, Some(1), insets);
        getCapInsetsProgressBarRenderer() => skin_layer(w, this, 1).insets;
        setPercent(percent: i32) => set_slider_percent(w, this, percent);
        getPercent() => w.tree.get::<Slider>(this).percent();
        setMaxPercent(percent: i32) => edit_later::<Slider>(w, this).max_percent = percent;
        updateVisualSlider() => w.request_refresh(this);
        getMaxPercent() => w.tree.get::<Slider>(this).max_percent;
        setZoomScale(growth: f32) => w.tree.state::<Slider>(this).zoom = growth;
        getZoomScale() => w.tree.get::<Slider>(this).zoom;
    });
    bind_slicing(api, &SLIDER);
    bind_events(api, &SLIDER);
}

fn load_ball(w: &mut World, id: NodeId, look: Look, name: &str, source: Option<Source>) -> Result {
    picture(w, name, source).and_then(|picture| load_slider_ball(w, id, look, picture))
}

fn check_button(api: &mut Api) {
    use CheckPart::*;
    bind!(api, &CHECK_BUTTON, |w, this: NodeId| {
        loadTextures(
            back: Text, pressed: Text, tick: Text, disabledBack: Text, disabledTick: Text, source: Option<Source>
        ) => {
            let names = [back, pressed, tick, disabledBack, disabledTick];
            load_checks(w, this, CheckPart::ALL.into_iter().zip(names), source)
        };
        loadTextureBackGround(name: Text, source: Option<Source>) => load_checks(w, this, [(Box, name)], source);
        loadTextureBackGroundSelected(name: Text, source: Option<Source>) =>
            load_checks(w, this, [(PressedBox, name)], source);
        loadTextureFrontCross(name: Text, source: Option<Source>) => load_checks(w, this, [(Tick, name)], source);
        loadTextureBackGroundDisabled(name: Text, source: Option<Source>) =>
            load_checks(w, this, [(DisabledBox, name)], source);
        loadTextureFrontCrossDisabled(name: Text, source: Option<Source>) =>
            load_checks(w, this, [(DisabledTick, name)], source);
        getRendererBackground() => check_sprite(w, this, Box);
        getRendererBackgroundSelected() => check_sprite(w, this, PressedBox);
        getRendererFrontCross() => check_sprite(w, this, Tick);
        getRendererBackgroundDisabled() => check_sprite(w, this, DisabledBox);
        getRendererFrontCrossDisabled() => check_sprite(w, this, DisabledTick);
        setSelected(selected: bool) => set_checked(w, this, selected);
        isSelected() => w.tree.get::<Check>(this).is_selected();
        setZoomScale(growth: f32) => w.tree.state::<Check>(this).zoom = growth;
        getZoomScale() => w.tree.get::<Check>(this).zoom;
    });
}

fn bind_check<T: Classed>(api: &mut Api) {
    bind!(api, T::CLASS, |w| {
        create() => create_check_button(w, T::CLASS).map(Is::<T>::new);
        create(back: Text, tick: Text, source: Option<Source>) => {
            let id = create_check_button(w, T::CLASS)?;
            load_checks(w, id, [(CheckPart::Box, back), (CheckPart::Tick, tick)], source).map(|()| Is::<T>::new(id))
        };
        create(
            back: Text, pressed: Text, tick: Text, disabledBack: Text, disabledTick: Text, source: Option<Source>
        ) => {
            let (id, names) = (create_check_button(w, T::CLASS)?, [back, pressed, tick, disabledBack, disabledTick]);
            load_checks(w, id, CheckPart::ALL.into_iter().zip(names), source).map(|()| Is::<T>::new(id))
        };
    });
    bind_events(api, T::CLASS);
}

fn check_sprite(w: &World, id: NodeId, part: CheckPart) -> Is<Sprite> {
    Is::new(w.tree.get::<Check>(id).sprite(part))
}

pub fn load_checks<'a>(
    w: &mut World,
    id: NodeId,
    names: impl IntoIterator<Item = (CheckPart, Text<'a>)>,
    source: Option<Source>,
) -> Result {
    names.into_iter().try_for_each(|(part, name)| {
        picture(w, &name, source).and_then(|picture| load_check_picture(w, id, part, picture))
    })
}

fn radio_group(api: &mut Api) {
    bind!(api, &RADIO_GROUP, |w| {
        create() => create_radio_group(w).map(Is::<RadioGroup>::new);
    });
    bind!(api, &RADIO_GROUP, |w, this: NodeId| {
        addRadioButton(button: Is<RadioButton>) => add_radio_button(w, this, button.0);
        removeRadioButton(button: Is<RadioButton>) => remove_radio_button(w, this, button.0);
        removeAllRadioButtons() =>
            buttons(w, this).into_iter().try_for_each(|button| remove_radio_button(w, this, button));
        getNumberOfRadioButtons() => w.tree.get::<RadioGroup>(this).buttons().len();
        getRadioButtonByIndex(index: usize) => radio(w, this, index).map(Is::<RadioButton>::new);
        setSelectedButton(index: usize) => select_radio_and_tell(w, this, radio(w, this, index));
        setSelectedButton(button: Option<Is<RadioButton>>) =>
            select_radio_and_tell(w, this, button.map(|button| button.0));
        setSelectedButtonWithoutEvent(index: usize) => select_radio(w, this, radio(w, this, index));
        setSelectedButtonWithoutEvent(button: Option<Is<RadioButton>>) =>
            select_radio(w, this, button.map(|button| button.0));
        getSelectedButtonIndex() => w.tree.get::<RadioGroup>(this).index();
        setAllowedNoSelection(allowed: bool) => {
            w.tree.state::<RadioGroup>(this).allows_none = allowed;
            keep_a_radio_selected(w, this)
        };
        isAllowedNoSelection() => w.tree.get::<RadioGroup>(this).allows_none;
    });
    bind_events(api, &RADIO_GROUP);
}

fn buttons(w: &World, group: NodeId) -> Vec<NodeId> {
    w.tree.get::<RadioGroup>(group).buttons().to_vec()
}

fn radio(w: &World, group: NodeId, index: usize) -> Option<NodeId> {
    w.tree.get::<RadioGroup>(group).buttons().get(index).copied()
}
