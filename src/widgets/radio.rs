//! RadioButtonGroup: keeps one of its buttons selected. It draws nothing, and the buttons are not its children.

use crate::check_box::{Check, check_and_tell, set_checked};
use crate::prelude::*;
use crate::widget::{create_widget_of, widget};

pub static RADIO_GROUP: Class = Class::new("ccui.RadioButtonGroup", &WIDGET).reacting(react);

#[derive(Clone, Default)]
pub struct RadioGroup {
    buttons: Vec<NodeId>,
    selected: Option<NodeId>,
    pub allows_none: bool,
}

impl RadioGroup {
    pub fn buttons(&self) -> &[NodeId] {
        &self.buttons
    }

    /// The selected button's place, or -1.
    pub fn index(&self) -> i32 {
        self.buttons.iter().position(|&button| Some(button) == self.selected).map_or(-1, |place| place as i32)
    }
}

struct GroupKind;

impl Kind for GroupKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_radio_group(world)
    }

    /// The copy lists the same buttons, which still report to the original.
    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let group = world.tree.get::<RadioGroup>(from).clone();
        group.buttons.iter().for_each(|&button| keep(world, to, button));
        *world.tree.state(to) = group;
        Ok(())
    }
}

pub fn create_radio_group(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &RADIO_GROUP, &GroupKind)?;
    world.tree[id].attach(RadioGroup::default());
    Ok(id)
}

pub fn add_radio_button(world: &mut World, id: NodeId, button: NodeId) -> Result {
    let is_grouped = world.tree.get::<Check>(button).group.is_some_and(|group| world.tree.is_alive(group));
    if is_grouped || world.tree.get::<RadioGroup>(id).buttons.contains(&button) {
        return Err(Error::engine_asserts("this radio button is in a group already"));
    }
    keep(world, id, button);
    world.tree.state::<Check>(button).group = Some(id);
    world.tree.state::<RadioGroup>(id).buttons.push(button);
    keep_a_radio_selected(world, id)
}

pub fn remove_radio_button(world: &mut World, id: NodeId, button: NodeId) -> Result {
    if !world.tree.get::<RadioGroup>(id).buttons.contains(&button) {
        return Ok(());
    }
    world.tree.state::<Check>(button).group = None;
    let_go(world, id, button);
    let group = world.tree.state::<RadioGroup>(id);
    group.buttons.retain(|&other| other != button);
    let was_selected = group.selected.take_if(|selected| *selected == button);
    was_selected.map_or(Ok(()), |button| check_and_tell(world, button, false))?;
    keep_a_radio_selected(world, id)
}

/// Only the button that loses the selection hears of it.
pub fn select_radio(world: &mut World, id: NodeId, button: Option<NodeId>) -> Result {
    let group = world.tree.state::<RadioGroup>(id);
    if button == group.selected || !button.map_or(group.allows_none, |button| group.buttons.contains(&button)) {
        return Ok(());
    }
    let old = std::mem::replace(&mut group.selected, button);
    button.into_iter().for_each(|button| set_checked(world, button, true));
    old.map_or(Ok(()), |old| check_and_tell(world, old, false))
}

pub fn select_radio_and_tell(world: &mut World, id: NodeId, button: Option<NodeId>) -> Result {
    select_radio(world, id, button)?;
    let group = world.tree.get::<RadioGroup>(id);
    let arguments = [group.selected.map_or(Value::Nil, Value::Node), group.index().into(), 0.into()];
    widget(world, id).on_event.clone().map_or(Ok(()), |listener| listener.run(world, &arguments))
}

/// Selects the first button, if one must be selected and none is.
pub fn keep_a_radio_selected(world: &mut World, id: NodeId) -> Result {
    match world.tree.get(id) {
        RadioGroup { selected: None, allows_none: false, buttons } => select_radio(world, id, buttons.first().copied()),
        _ => Ok(()),
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let_all_go(world, id);
    }
    Ok(())
}
