//! CheckBox, and what it shares with RadioButton: a box and a tick, with a sprite for each look of either.

use crate::prelude::*;
use crate::radio::select_radio_and_tell;
use crate::sizing::set_natural_size;
use crate::tab_control::{create_tab_header, place_of_header, select_tab};
use crate::touch::{press_widget, set_touch_enabled};
use crate::widget::{create_widget_of, emit, set_widget_look, widget};

pub static CHECK_BUTTON: Class = Class::new("ccui.AbstractCheckButton", &WIDGET).reacting(react);
pub static CHECK_BOX: Class = Class::new("ccui.CheckBox", &CHECK_BUTTON);
pub static RADIO_BUTTON: Class = Class::new("ccui.RadioButton", &CHECK_BUTTON);

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckPart {
    Box,
    PressedBox,
    Tick,
    DisabledBox,
    DisabledTick,
}

impl CheckPart {
    pub const ALL: [Self; 5] = [Self::Box, Self::PressedBox, Self::Tick, Self::DisabledBox, Self::DisabledTick];
}

#[derive(Clone, Copy)]
pub struct Check {
    selected: bool,
    /// How much it grows while pressed, if it has no picture for that.
    pub zoom: f32,
    sprites: [NodeId; 5],
    has_picture: [bool; 5],
    /// Which sprites the next refresh fits to the widget. That undoes a zoom.
    unfitted: [bool; 5],
    /// The box's scale when it was last fitted.
    scale: Vec2,
    /// A radio button's group.
    pub(crate) group: Option<NodeId>,
}

impl Check {
    pub fn is_selected(&self) -> bool {
        self.selected
    }

    pub fn sprite(&self, part: CheckPart) -> NodeId {
        self.sprites[part as usize]
    }

    fn has(&self, part: CheckPart) -> bool {
        self.has_picture[part as usize]
    }
}

#[derive(PartialEq)]
enum CheckKind {
    Box,
    Radio,
    Tab,
}

impl Kind for CheckKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        match self {
            Self::Box => create_check_button(world, &CHECK_BOX),
            Self::Radio => create_check_button(world, &RADIO_BUTTON),
            Self::Tab => create_tab_header(world),
        }
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let original = *world.tree.get::<Check>(from);
        for part in CheckPart::ALL.into_iter().filter(|&part| original.has(part)) {
            load_check_picture(world, to, part, Some(frame_for_copy(world, original.sprite(part))))?;
        }
        let copy = world.tree.state::<Check>(to);
        (copy.zoom, copy.group) = (original.zoom, original.group);
        set_checked(world, to, original.selected);
        Ok(())
    }

    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        use CheckPart::*;
        let (check, disabled) = (*edit_later::<Check>(world, id), look == Look::Disabled);
        let shown_box = match look {
            Look::Pressed if check.has(PressedBox) => PressedBox,
            Look::Disabled if check.has(DisabledBox) && check.has(DisabledTick) => DisabledBox,
            _ => Box,
        };
        let shown_tick = check.selected.then_some(if disabled { DisabledTick } else { Tick });
        for part in CheckPart::ALL {
            set_visible(world, check.sprite(part), part == shown_box || Some(part) == shown_tick);
        }
        [Box, Tick].into_iter().for_each(|part| set_gray(world, check.sprite(part), disabled && shown_box == Box));
        let growth = if look == Look::Pressed && shown_box == Box { check.zoom } else { 0.0 };
        [Box, Tick].into_iter().for_each(|part| scale_to(world, check.sprite(part), check.scale + growth));
        if let Some(tick) = shown_tick.filter(|_| look != Look::Pressed) {
            world.tree.state::<Check>(id).unfitted[tick as usize] = true;
        }
        Ok(())
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = press_widget(world, id, phase, touch)?;
        let selected = world.tree.get::<Check>(id).selected;
        if taken && phase == Phase::Ended && (*self == Self::Box || !selected) {
            match place_of_header(world, id) {
                Some((tabs, index)) => select_tab(world, tabs, Some(index))?,
                None => check_and_tell(world, id, !selected)?,
            }
        }
        Ok(taken)
    }
}

/// `class` is a subclass of [`CHECK_BUTTON`].
pub fn create_check_button(world: &mut World, class: &'static Class) -> Result<NodeId> {
    let kind = match class {
        _ if class.is(&CHECK_BOX) => &CheckKind::Box,
        _ if class.is(&RADIO_BUTTON) => &CheckKind::Radio,
        _ => &CheckKind::Tab,
    };
    let id = create_widget_of(world, class, kind)?;
    let mut sprites = [id; 5];
    for sprite in &mut sprites {
        *sprite = blank_sprite(world).and_then(|sprite| add_part(world, id, sprite, -1))?;
    }
    world.tree[id].attach(Check {
        selected: false,
        zoom: 0.1,
        sprites,
        has_picture: [false; 5],
        unfitted: [true; 5],
        scale: Vec2::ONE,
        group: None,
    });
    set_natural_size(world, id, Vec2::ZERO)?;
    set_widget_look(world, id, Look::Normal)?;
    set_touch_enabled(world, id, true).map(|()| id)
}

pub fn load_check_picture(world: &mut World, id: NodeId, part: CheckPart, picture: Option<Rc<SpriteFrame>>) -> Result {
    edit_later::<Check>(world, id).has_picture[part as usize] = picture.is_some();
    let Some(picture) = picture else { return Ok(()) };
    world.tree.state::<Check>(id).unfitted[part as usize] = true;
    show_picture(world, world.tree.get::<Check>(id).sprite(part), picture.clone())?;
    recolor_parts(world, id)?;
    if part == CheckPart::Box { set_natural_size(world, id, picture.size) } else { Ok(()) }
}

pub fn set_checked(world: &mut World, id: NodeId, selected: bool) {
    if std::mem::replace(&mut world.tree.state::<Check>(id).selected, selected) != selected {
        set_visible(world, world.tree.get::<Check>(id).sprite(CheckPart::Tick), selected);
    }
}

pub(crate) fn check_and_tell(world: &mut World, id: NodeId, selected: bool) -> Result {
    set_checked(world, id, selected);
    emit(world, id, i32::from(!selected))?;
    let group = world.tree.get::<Check>(id).group.filter(|&group| selected && world.tree.is_alive(group));
    group.map_or(Ok(()), |group| select_radio_and_tell(world, group, Some(id)))
}

fn fit(world: &mut World, id: NodeId) {
    let check = world.tree.state::<Check>(id);
    let (sprites, unfitted) = (check.sprites, std::mem::take(&mut check.unfitted));
    for part in CheckPart::ALL.into_iter().filter(|&part| unfitted[part as usize]) {
        let (sprite, stretches) = (sprites[part as usize], !widget(world, id).ignores_size);
        let scale = if stretches { stretch(size_of(world, sprite), size_of(world, id)) } else { Vec2::ONE };
        scale_to(world, sprite, scale);
        center(world, id, sprite);
        if part == CheckPart::Box {
            world.tree.state::<Check>(id).scale = scale;
        }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => world.tree.state::<Check>(id).unfitted = [true; 5],
        Notice::Refresh => fit(world, id),
        _ => {}
    }
    Ok(())
}
