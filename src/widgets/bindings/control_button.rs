//! cc.ControlButton.

use batchlab_labels::font::set_label_font_size;
use batchlab_labels::{Label, LabelFont, create_label};

use super::*;
use crate::control::control;
use crate::control_button::{
    CONTROL_BUTTON, ControlButton, State, create_control_button, edit_control, set_control_background,
    set_control_label,
};
use crate::scale9::create_scale9;

classed!(ControlButton: CONTROL_BUTTON);
arg!(State, "integer", |call, index| {
    let states = [State::Normal, State::Highlighted, State::Disabled, State::Selected];
    states.get(call.read::<u32>(index).filter(|bits| bits.is_power_of_two())?.ilog2() as usize).copied()
});

pub fn bind(api: &mut Api) {
    bind!(api, &CONTROL_BUTTON, |w| {
        create() => titled(w, "", "Helvetica", 12.0);
        create(title: Text, font: Text, size: f32) => titled(w, &title, &font, size);
        create(background: NodeId) => { let label = label(w, "", "Arial", 30.0)?; create(w, label, background, false) };
        create(label: NodeId, background: NodeId, follows: Option<bool>) =>
            create(w, label, background, follows != Some(false));
    });
    bind!(api, &CONTROL_BUTTON, |w, this: NodeId| {
        setTitleForState(title: String, state: State) =>
            edit_control(w, this, |button| button.faces[state as usize].title = Some(title));
        getTitleForState(state: State) => of(w, this).shown(state, |face| face.title.clone());
        getCurrentTitle() => of(w, this).shown(state_of(w, this), |face| face.title.clone());
        setTitleColorForState(color: Rgb, state: State) =>
            edit_control(w, this, |button| button.faces[state as usize].color = Some(color));
        getTitleColorForState(state: State) => of(w, this).shown(state, |face| face.color).unwrap_or([255; 3]);
        getCurrentTitleColor() => of(w, this).shown(state_of(w, this), |face| face.color).unwrap_or([255; 3]);
        setTitleTTFForState(name: Text, state: State) => set_font(w, this, state, LabelFont::system(&name, 12.0));
        getTitleTTFForState(state: State) => font(w, this, state).map_or("", LabelFont::name).to_owned();
        setTitleTTFSizeForState(size: f32, state: State) => {
            let is_system = matches!(font(w, this, state), Some(LabelFont::System { .. }));
            let label = of(w, this).shown(state, |face| face.label).filter(|_| is_system);
            label.map_or(Ok(()), |label| set_label_font_size(w, label, size))
        };
        getTitleTTFSizeForState(state: State) => font(w, this, state).map_or(0.0, LabelFont::size);
        setTitleBMFontForState(file: Text, state: State) => set_font(w, this, state, LabelFont::bitmap(&file));
        getTitleBMFontForState(state: State) =>
            font(w, this, state).filter(|font| font.is_image()).map_or("", LabelFont::name).to_owned();
        setTitleLabel(label: NodeId) => set_control_label(w, this, state_of(w, this), label);
        getLabelAnchorPoint() => of(w, this).label_anchor;
        setTitleLabelForState(label: NodeId, state: State) => set_control_label(w, this, state, label);
        getTitleLabelForState(state: State) => of(w, this).shown(state, |face| face.label);
        getTitleLabel() => of(w, this).shown(state_of(w, this), |face| face.label);
        setLabelAnchorPoint(anchor: Vec2) => edit_control(w, this, |button| button.label_anchor = anchor);

        setBackgroundSpriteForState(background: NodeId, state: State) =>
            set_control_background(w, this, state, background);
        setBackgroundSpriteFrameForState(frame: Rc<SpriteFrame>, state: State) => {
            let background = create_scale9(w, Some(frame), Rect::default())?;
            set_control_background(w, this, state, background)
        };
        getBackgroundSpriteForState(state: State) => of(w, this).shown(state, |face| face.background);
        setBackgroundSprite(background: NodeId) => set_control_background(w, this, state_of(w, this), background);
        getBackgroundSprite() => of(w, this).shown(state_of(w, this), |face| face.background);
        setPreferredSize(size: Size) => edit_control(w, this, |button| {
            (button.preferred_size, button.follows_title) = (size.0, size.0 == Vec2::ZERO);
        });
        getPreferredSize() => Size(of(w, this).preferred_size);
        setAdjustBackgroundImage(follows: bool) => edit_control(w, this, |button| button.follows_title = follows);
        setMargins(horizontal: f32, vertical: f32) =>
            edit_control(w, this, |button| button.margins = vec2(horizontal, vertical));
        doesAdjustBackgroundImage() => of(w, this).follows_title;
        getHorizontalOrigin() => of(w, this).margins.x;
        getVerticalMargin() => of(w, this).margins.y;
        isPushed() => of(w, this).is_pushed;
        getZoomOnTouchDown() => of(w, this).zooms;
        getScaleRatio() => of(w, this).zoom;
        setZoomOnTouchDown(zooms: bool) => w.tree.state::<ControlButton>(this).zooms = zooms;
        setScaleRatio(ratio: f32) => w.tree.state::<ControlButton>(this).zoom = ratio;
    });
}

fn of(w: &World, id: NodeId) -> &ControlButton {
    w.tree.get(id)
}

fn create(w: &mut World, label: NodeId, background: NodeId, follows_title: bool) -> Result<Is<ControlButton>> {
    create_control_button(w, label, background, follows_title).map(Is::new)
}

fn label(w: &mut World, text: &str, font: &str, size: f32) -> Result<NodeId> {
    create_label(w, LabelFont::system(font, size), text)?.ok_or_else(|| Error::new("the title's font cannot be loaded"))
}

fn titled(w: &mut World, title: &str, font: &str, size: f32) -> Result<Is<ControlButton>> {
    let (label, background) = (label(w, title, font, size)?, create_scale9(w, None, Rect::default())?);
    create(w, label, background, true)
}

fn state_of(w: &World, id: NodeId) -> State {
    control(w, id).state
}

fn font(w: &World, id: NodeId, state: State) -> Option<&LabelFont> {
    let label = of(w, id).shown(state, |face| face.label).filter(|&label| w.tree.is_alive(label))?;
    w.tree[label].part().map(Label::font)
}

fn title_of(w: &World, id: NodeId, state: State) -> String {
    of(w, id).shown(state, |face| face.title.clone()).unwrap_or_default()
}

/// Gives a state a new label with its title.
fn set_font(w: &mut World, id: NodeId, state: State, font: LabelFont) -> Result {
    let label = create_label(w, font, &title_of(w, id, state))?;
    label.map_or(Ok(()), |label| set_control_label(w, id, state, label))
}
