//! CheckBox, and what it shares with RadioButton: a box and a tick, with a sprite for each look of either.

use super::prelude::*;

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
    pub(super) group: Option<NodeId>,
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

struct CheckKind {
    radio: bool,
}

impl Kind for CheckKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        world.create_check_button(if self.radio { &RADIO_BUTTON } else { &CHECK_BOX })
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let original = *world.tree.get::<Check>(from);
        for part in CheckPart::ALL.into_iter().filter(|&part| original.has(part)) {
            world.load_check_picture(to, part, Some(frame_for_copy(world, original.sprite(part))))?;
        }
        let copy = world.state::<Check>(to);
        (copy.zoom, copy.group) = (original.zoom, original.group);
        world.set_checked(to, original.selected);
        Ok(())
    }

    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        use CheckPart::*;
        let (check, disabled) = (*world.edit_later::<Check>(id), look == Look::Disabled);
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
            world.state::<Check>(id).unfitted[tick as usize] = true;
        }
        Ok(())
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = world.press_widget(id, phase, touch)?;
        let selected = world.tree.get::<Check>(id).selected;
        if taken && phase == Phase::Ended && !(self.radio && selected) {
            world.check_and_tell(id, !selected)?;
        }
        Ok(taken)
    }
}

impl World {
    /// `class` is [`CHECK_BOX`] or [`RADIO_BUTTON`].
    pub fn create_check_button(&mut self, class: &'static Class) -> Result<NodeId> {
        let kind = if class.is(&RADIO_BUTTON) { &CheckKind { radio: true } } else { &CheckKind { radio: false } };
        let id = self.create_widget_of(class, kind)?;
        let mut sprites = [id; 5];
        for sprite in &mut sprites {
            *sprite = blank_sprite(self).and_then(|sprite| self.add_part(id, sprite, -1))?;
        }
        self.tree.quietly(id).attach(Check {
            selected: false,
            zoom: 0.1,
            sprites,
            has_picture: [false; 5],
            unfitted: [true; 5],
            scale: Vec2::ONE,
            group: None,
        });
        self.set_natural_size(id, Vec2::ZERO)?;
        self.set_widget_look(id, Look::Normal)?;
        self.set_touch_enabled(id, true).map(|()| id)
    }

    pub fn load_check_picture(&mut self, id: NodeId, part: CheckPart, picture: Option<Rc<SpriteFrame>>) -> Result {
        self.edit_later::<Check>(id).has_picture[part as usize] = picture.is_some();
        let Some(picture) = picture else { return Ok(()) };
        self.state::<Check>(id).unfitted[part as usize] = true;
        show_picture(self, self.tree.get::<Check>(id).sprite(part), picture.clone())?;
        recolor_parts(self, id)?;
        if part == CheckPart::Box { self.set_natural_size(id, picture.size) } else { Ok(()) }
    }

    pub fn set_checked(&mut self, id: NodeId, selected: bool) {
        if std::mem::replace(&mut self.state::<Check>(id).selected, selected) != selected {
            set_visible(self, self.tree.get::<Check>(id).sprite(CheckPart::Tick), selected);
        }
    }

    pub(super) fn check_and_tell(&mut self, id: NodeId, selected: bool) -> Result {
        self.set_checked(id, selected);
        self.emit(id, i32::from(!selected))?;
        let group = self.tree.get::<Check>(id).group.filter(|&group| selected && self.tree.is_alive(group));
        group.map_or(Ok(()), |group| self.select_radio_and_tell(group, Some(id)))
    }
}

fn fit(world: &mut World, id: NodeId) {
    let check = world.state::<Check>(id);
    let (sprites, unfitted) = (check.sprites, std::mem::take(&mut check.unfitted));
    for part in CheckPart::ALL.into_iter().filter(|&part| unfitted[part as usize]) {
        let (sprite, stretches) = (sprites[part as usize], !world.widget(id).ignores_size);
        let scale = if stretches { stretch(size_of(world, sprite), size_of(world, id)) } else { Vec2::ONE };
        scale_to(world, sprite, scale);
        center(world, id, sprite);
        if part == CheckPart::Box {
            world.state::<Check>(id).scale = scale;
        }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => world.state::<Check>(id).unfitted = [true; 5],
        Notice::Refresh => fit(world, id),
        _ => {}
    }
    Ok(())
}
