//! RadioButtonGroup: keeps one of its buttons selected. It draws nothing, and the buttons are not its children.

use super::check_box::Check;
use super::prelude::*;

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
        world.create_radio_group()
    }

    /// The copy lists the same buttons, which still report to the original.
    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let group = world.tree.get::<RadioGroup>(from).clone();
        group.buttons.iter().for_each(|&button| keep(world, to, button));
        *world.state(to) = group;
        Ok(())
    }
}

impl World {
    pub fn create_radio_group(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&RADIO_GROUP, &GroupKind)?;
        self.tree.quietly(id).attach(RadioGroup::default());
        Ok(id)
    }

    pub fn add_radio_button(&mut self, id: NodeId, button: NodeId) -> Result {
        let is_grouped = self.tree.get::<Check>(button).group.is_some_and(|group| self.tree.is_alive(group));
        if is_grouped || self.tree.get::<RadioGroup>(id).buttons.contains(&button) {
            return Err(Error::engine_asserts("this radio button is in a group already"));
        }
        keep(self, id, button);
        self.state::<Check>(button).group = Some(id);
        self.state::<RadioGroup>(id).buttons.push(button);
        self.keep_a_radio_selected(id)
    }

    pub fn remove_radio_button(&mut self, id: NodeId, button: NodeId) -> Result {
        if !self.tree.get::<RadioGroup>(id).buttons.contains(&button) {
            return Ok(());
        }
        self.state::<Check>(button).group = None;
        let_go(self, id, button);
        let group = self.state::<RadioGroup>(id);
        group.buttons.retain(|&other| other != button);
        let was_selected = group.selected.take_if(|selected| *selected == button);
        was_selected.map_or(Ok(()), |button| self.check_and_tell(button, false))?;
        self.keep_a_radio_selected(id)
    }

    /// Only the button that loses the selection hears of it.
    pub fn select_radio(&mut self, id: NodeId, button: Option<NodeId>) -> Result {
        let group = self.state::<RadioGroup>(id);
        if button == group.selected || !button.map_or(group.allows_none, |button| group.buttons.contains(&button)) {
            return Ok(());
        }
        let old = std::mem::replace(&mut group.selected, button);
        button.into_iter().for_each(|button| self.set_checked(button, true));
        old.map_or(Ok(()), |old| self.check_and_tell(old, false))
    }

    pub fn select_radio_and_tell(&mut self, id: NodeId, button: Option<NodeId>) -> Result {
        self.select_radio(id, button)?;
        let group = self.tree.get::<RadioGroup>(id);
        let arguments = [group.selected.map_or(Value::Nil, Value::Node), group.index().into(), 0.into()];
        self.widget(id).on_event.clone().map_or(Ok(()), |listener| listener.run(self, &arguments))
    }

    /// Selects the first button, if one must be selected and none is.
    pub fn keep_a_radio_selected(&mut self, id: NodeId) -> Result {
        match self.tree.get(id) {
            RadioGroup { selected: None, allows_none: false, buttons } => {
                self.select_radio(id, buttons.first().copied())
            }
            _ => Ok(()),
        }
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let_all_go(world, id);
    }
    Ok(())
}
