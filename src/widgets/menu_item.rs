//! The items of a menu. Their sprites and labels are ordinary children, which an item's global Z does not reach.

use batchlab_labels::atlas::set_label_atlas_text;
use batchlab_labels::{LABEL_ATLAS, Label, LabelAtlas, Wrapped, set_label_text};
use batchlab_lang::tr;

use crate::component::own_size;
use crate::prelude::*;

pub static MENU_ITEM: Class = Class::new("cc.MenuItem", &NODE).reacting(react);
pub static MENU_ITEM_SPRITE: Class = Class::new("cc.MenuItemSprite", &MENU_ITEM);
pub static MENU_ITEM_IMAGE: Class = Class::new("cc.MenuItemImage", &MENU_ITEM_SPRITE);
pub static MENU_ITEM_LABEL: Class = Class::new("cc.MenuItemLabel", &MENU_ITEM);
pub static MENU_ITEM_FONT: Class = Class::new("cc.MenuItemFont", &MENU_ITEM_LABEL);
pub static MENU_ITEM_ATLAS_FONT: Class = Class::new("cc.MenuItemAtlasFont", &MENU_ITEM_LABEL);
pub static MENU_ITEM_TOGGLE: Class = Class::new("cc.MenuItemToggle", &MENU_ITEM);

const ZOOM: f32 = 1.2;
const ZOOM_SECONDS: f32 = 0.1;

pub struct MenuItem {
    enabled: bool,
    selected: bool,
    /// Is called with the item's tag and the item.
    pub on_tap: Option<Callback>,
    /// The child for each [`Look`]. A label, or the item that a toggle shows, is the first.
    faces: [Option<NodeId>; 3],
    /// A label's colour while disabled.
    pub disabled_color: [u8; 3],
    enabled_color: [u8; 3],
    /// A label's scale at rest.
    scale: f32,
    /// A toggle's items.
    choices: Vec<NodeId>,
}

impl MenuItem {
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub fn is_selected(&self) -> bool {
        self.selected
    }

    pub fn choices(&self) -> &[NodeId] {
        &self.choices
    }

    /// The place of the item that a toggle shows.
    pub fn choice(&self) -> usize {
        self.choices.iter().position(|&choice| Some(choice) == self.faces[0]).unwrap_or_default()
    }
}

/// `class` is [`MENU_ITEM`] or a subclass.
pub fn create_menu_item(world: &mut World, class: &'static Class) -> Result<NodeId> {
    let id = world.create_empty(class)?;
    world.tree[id].placement.set_anchor(MIDDLE);
    world.tree[id].attach(MenuItem {
        enabled: true,
        selected: false,
        on_tap: None,
        faces: [None; 3],
        disabled_color: [126; 3],
        enabled_color: [255; 3],
        scale: 1.0,
        choices: Vec::new(),
    });
    let cascades = !MENU_ITEM.is(class);
    world.set_cascades_color(id, cascades)?;
    world.set_cascades_opacity(id, cascades).map(|()| id)
}

pub fn item_face(world: &World, id: NodeId, look: Look) -> Option<NodeId> {
    world.tree.get::<MenuItem>(id).faces[look as usize].filter(|&face| world.tree.is_alive(face))
}

/// Sets an image or the label. The normal one gives the item its size.
pub fn set_item_face(world: &mut World, id: NodeId, look: Look, face: Option<NodeId>) -> Result {
    let old = item_face(world, id, look);
    if face == old || (face.is_some() && face == item_face(world, id, Look::Normal)) {
        return Ok(());
    }
    if let Some(face) = face {
        world.add_child(id, face, world.tree[face].local_z())?;
        world.tree[face].placement.set_anchor(Vec2::ZERO);
    }
    world.tree.state::<MenuItem>(id).faces[look as usize] = face;
    old.map_or(Ok(()), |old| world.remove_child(id, old, true))?;
    show_item_images(world, id);
    if look == Look::Normal { fit_item(world, id) } else { Ok(()) }
}

/// The Label or LabelAtlas that holds a MenuItemLabel's text.
pub fn item_label(world: &World, id: NodeId) -> Result<NodeId> {
    let unwrap = |face: NodeId| world.tree[face].part().map_or(face, |&Wrapped(label)| label);
    let is_text =
        |&node: &NodeId| world.tree[node].part::<Label>().is_some() || world.tree[node].class.is(&LABEL_ATLAS);
    let label = item_face(world, id, Look::Normal).map(unwrap).filter(is_text);
    label.ok_or_else(|| Error::engine_asserts("this menu item has no label"))
}

pub fn item_text(world: &World, id: NodeId) -> Result<&str> {
    let label = &world.tree[item_label(world, id)?];
    Ok(label.part().map(Label::text).or(label.part().map(LabelAtlas::text)).unwrap_or_default())
}

pub fn set_item_text(world: &mut World, id: NodeId, text: &str) -> Result {
    match item_label(world, id)? {
        label if world.tree[label].class.is(&LABEL_ATLAS) => set_label_atlas_text(world, label, text)?,
        label => set_label_text(world, label, text)?,
    }
    fit_item(world, id)
}

/// Gives an item the size of its normal image or its label.
pub fn fit_item(world: &mut World, id: NodeId) -> Result {
    let Some(face) = item_face(world, id, Look::Normal) else { return Ok(()) };
    let size = own_size(world, face)?;
    world.set_size(id, size)
}

pub fn add_toggle_choice(world: &mut World, id: NodeId, choice: NodeId) -> Result {
    if toggles_through(world, choice, id) {
        return Err(Error::engine_asserts("a MenuItemToggle cannot be one of its own items"));
    }
    keep(world, id, choice);
    world.tree.state::<MenuItem>(id).choices.push(choice);
    Ok(())
}

/// The item that it shows stays until another is chosen.
pub fn forget_toggle_choices(world: &mut World, id: NodeId) {
    std::mem::take(&mut world.tree.state::<MenuItem>(id).choices).into_iter().for_each(|old| let_go(world, id, old));
}

pub fn set_toggle_choice(world: &mut World, id: NodeId, index: usize) -> Result {
    let choices = &world.tree.get::<MenuItem>(id).choices;
    let past_end = || Error::engine_asserts(format!("there is no item {index} among the toggle's {}", choices.len()));
    let (choice, old) = (*choices.get(index).ok_or_else(past_end)?, item_face(world, id, Look::Normal));
    if old == Some(choice) {
        return Ok(());
    }
    old.map_or(Ok(()), |old| world.remove_child(id, old, false))?;
    world.tree.state::<MenuItem>(id).faces[0] = Some(choice);
    world.add_child(id, choice, world.tree[choice].local_z())?;
    fit_item(world, id)?;
    center(world, id, choice);
    Ok(())
}

pub fn set_item_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    let (class, [red, green, blue, _]) = (world.tree[id].class, world.tree[id].color());
    let item = world.tree.state::<MenuItem>(id);
    if std::mem::replace(&mut item.enabled, enabled) == enabled {
        return Ok(());
    }
    if !enabled {
        item.enabled_color = [red, green, blue];
    }
    let (color, choices) = (if enabled { item.enabled_color } else { item.disabled_color }, item.choices.clone());
    if class.is(&MENU_ITEM_LABEL) {
        world.set_color(id, color)?;
    }
    show_item_images(world, id);
    choices.into_iter().try_for_each(|choice| set_item_enabled(world, choice, enabled))
}

pub fn set_item_selected(world: &mut World, id: NodeId, selected: bool) -> Result {
    let (class, scale, was_zooming) = (world.tree[id].class, world.tree[id].placement.scale().x, stop_zoom(world, id));
    let item = world.tree.state::<MenuItem>(id);
    let was_selected = std::mem::replace(&mut item.selected, selected);
    if class.is(&MENU_ITEM_LABEL) && item.enabled {
        item.scale = if was_selected || was_zooming { item.scale } else { scale };
        let scale = if selected { item.scale * ZOOM } else { item.scale };
        zoom(world, id, scale, ZOOM_SECONDS)?;
    } else if let Some(choice) = item_face(world, id, Look::Normal).filter(|_| class.is(&MENU_ITEM_TOGGLE)) {
        set_item_selected(world, choice, selected)?;
    }
    show_item_images(world, id);
    Ok(())
}

/// Does what a tap does.
pub fn activate_item(world: &mut World, id: NodeId) -> Result {
    let item = world.tree.get::<MenuItem>(id);
    let (on_tap, scale, next) = (item.on_tap.clone(), item.scale, (item.choice() + 1).checked_rem(item.choices.len()));
    if !item.enabled {
        return Ok(());
    }
    if world.tree[id].class.is(&MENU_ITEM_LABEL) {
        world.stop_all_actions(id);
        scale_to(world, id, Vec2::splat(scale));
    }
    next.map_or(Ok(()), |next| set_toggle_choice(world, id, next))?;
    on_tap.map_or(Ok(()), |on_tap| on_tap.run(world, &[world.tree[id].tag().into(), Value::Node(id)]))
}

fn toggles_through(world: &World, id: NodeId, other: NodeId) -> bool {
    id == other || world.tree.get::<MenuItem>(id).choices.iter().any(|&choice| toggles_through(world, choice, other))
}

/// The normal image stands in for one that is missing.
fn show_item_images(world: &mut World, id: NodeId) {
    if !world.tree[id].class.is(&MENU_ITEM_SPRITE) {
        return;
    }
    let wanted = match world.tree.get(id) {
        MenuItem { enabled: false, .. } => Look::Disabled,
        MenuItem { selected: true, .. } => Look::Pressed,
        _ => Look::Normal,
    };
    let shown = item_face(world, id, wanted).or(item_face(world, id, Look::Normal));
    for look in [Look::Normal, Look::Pressed, Look::Disabled] {
        item_face(world, id, look).into_iter().for_each(|face| set_visible(world, face, Some(face) == shown));
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        // The script may yet lift the children too, so the remark waits.
        Notice::GlobalZChanged => world.request_refresh(id),
        Notice::Refresh if is_above_a_child(world, id) => world.remark(id, tr!("menu-item-not-lifted")),
        Notice::Released => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}
