//! cc.ControlButton.

use batchlab_labels::{LabelFont, create_label};

use super::*;
use crate::control_button::{
    CONTROL_BUTTON, ControlButton, State, create_control_button, edit_control, highlight_control,
    set_control_background, set_control_label,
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
        registerControlEventHandler(handler: Callback, events: u32) => listen(w, this, events, Some(handler));
        unregisterControlEventHandler(events: u32) => listen(w, this, events, None);
        setEnabled(enabled: bool) => edit_control(w, this, |button| {
            (button.enabled, button.state) = (enabled, if enabled { State::Normal } else { State::Disabled });
        });
        isEnabled() => of(w, this).enabled;
        setSelected(selected: bool) => edit_control(w, this, |button| button.selected = selected);
        isSelected() => of(w, this).selected;
        setHighlighted(highlighted: bool) => highlight_control(w, this, highlighted);
        isHighlighted() => of(w, this).state == State::Highlighted;
        getState() => 1 << of(w, this).state as i32;
        needsLayout() => edit_control(w, this, |_| ());

        setTitleForState(title: String, state: State) =>
            edit_control(w, this, |button| button.faces[state as usize].title = Some(title));
        getTitleForState(state: State) => of(w, this).shown(state, |face| face.title.clone());
        getCurrentTitle() => of(w, this).shown(of(w, this).state, |face| face.title.clone());
        setTitleColorForState(color: Rgb, state: State) =>
            edit_control(w, this, |button| button.faces[state as usize].color = Some(color));
        setTitleLabelForState(label: NodeId, state: State) => set_control_label(w, this, state, label);
        getTitleLabelForState(state: State) => of(w, this).shown(state, |face| face.label);
        getTitleLabel() => of(w, this).shown(of(w, this).state, |face| face.label);
        setLabelAnchorPoint(anchor: Vec2) => edit_control(w, this, |button| button.label_anchor = anchor);

        setBackgroundSpriteForState(background: NodeId, state: State) =>
            set_control_background(w, this, state, background);
        setBackgroundSpriteFrameForState(frame: Rc<SpriteFrame>, state: State) => {
            let background = create_scale9(w, Some(frame), Rect::default())?;
            set_control_background(w, this, state, background)
        };
        getBackgroundSpriteForState(state: State) => of(w, this).shown(state, |face| face.background);
        getBackgroundSprite() => of(w, this).shown(of(w, this).state, |face| face.background);
        setPreferredSize(size: Size) => edit_control(w, this, |button| {
            (button.preferred_size, button.follows_title) = (size.0, size.0 == Vec2::ZERO);
        });
        getPreferredSize() => Size(of(w, this).preferred_size);
        setAdjustBackgroundImage(follows: bool) => edit_control(w, this, |button| button.follows_title = follows);
        setMargins(horizontal: f32, vertical: f32) =>
            edit_control(w, this, |button| button.margins = vec2(horizontal, vertical));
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

fn listen(w: &mut World, id: NodeId, events: u32, listener: Option<Callback>) {
    let slots = w.tree.state::<ControlButton>(id).listeners.iter_mut().enumerate();
    slots.filter(|(bit, _)| events >> bit & 1 == 1).for_each(|(_, slot)| slot.clone_from(&listener));
}
