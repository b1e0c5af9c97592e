//! ccui.TabControl: a row or column of headers, and a layout for each, of which one shows.

use batchlab_labels::create_blank_label;

use crate::check_box::{CHECK_BUTTON, Check, CheckPart, create_check_button, set_checked};
use crate::prelude::*;
use crate::sizing::set_ignores_size;
use crate::widget::create_widget_of;

pub static TAB_CONTROL: Class = Class::new("ccui.TabControl", &WIDGET).reacting(react);
pub static TAB_HEADER: Class = Class::new("ccui.TabHeader", &CHECK_BUTTON).reacting(center_title);

/// The side that the headers are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Dock {
    Top,
    Left,
    Bottom,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tab {
    pub header: NodeId,
    pub page: NodeId,
}

/// The public fields can be set through [`edit_tabs`].
#[derive(Clone)]
pub struct Tabs {
    tabs: Vec<Tab>,
    selected: Option<Tab>,
    pub dock: Dock,
    pub header_size: Vec2,
    /// How much larger the selected header is.
    pub zoom: f32,
    /// Whether headers take `header_size`, and not the size of their pictures.
    pub stretches_headers: bool,
    /// Hears the index of the selected tab.
    pub on_change: Option<Callback>,
}

impl Tabs {
    pub fn all(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn index_of(&self, header: NodeId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.header == header)
    }

    pub fn selected(&self) -> Option<usize> {
        self.index_of(self.selected?.header)
    }
}

pub struct TabHeader {
    pub title: NodeId,
    pub font_size: f32,
}

struct TabsKind;

impl Kind for TabsKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_tab_control(world)
    }

    /// The tabs are not copied.
    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        *world.tree.state(to) = Tabs { tabs: Vec::new(), selected: None, ..world.tree.get::<Tabs>(from).clone() };
        Ok(())
    }
}

pub fn create_tab_control(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &TAB_CONTROL, &TabsKind)?;
    world.tree[id].attach(Tabs {
        tabs: Vec::new(),
        selected: None,
        dock: Dock::Top,
        header_size: vec2(50.0, 20.0),
        zoom: 0.1,
        stretches_headers: true,
        on_change: None,
    });
    world.set_size(id, Vec2::splat(200.0)).map(|()| id)
}

pub fn create_tab_header(world: &mut World) -> Result<NodeId> {
    let (id, title) = (create_check_button(world, &TAB_HEADER)?, create_blank_label(world)?);
    world.tree[id].attach(TabHeader { title, font_size: 12.0 });
    world.tree[id].placement.set_anchor(vec2(0.5, 0.0));
    set_visible(world, world.tree.get::<Check>(id).sprite(CheckPart::Tick), false);
    add_part(world, id, title, -1).map(|_| id)
}

/// An index past the end adds nothing.
pub fn insert_tab(world: &mut World, id: NodeId, index: usize, tab: Tab) -> Result {
    if index > world.tree.get::<Tabs>(id).tabs.len() {
        return Ok(());
    }
    add_part(world, id, tab.page, -3)?;
    add_part(world, id, tab.header, -2)?;
    let tabs = &mut world.tree.state::<Tabs>(id).tabs;
    let is_first = tabs.is_empty();
    tabs.insert(index.min(tabs.len()), tab);
    show_tab(world, id, tab, false);
    fit_header(world, id, tab.header)?;
    edit_tabs(world, id, |_| ())?;
    if is_first { select_tab(world, id, Some(0)) } else { Ok(()) }
}

pub fn remove_tab(world: &mut World, id: NodeId, index: usize) -> Result {
    let tabs = world.tree.state::<Tabs>(id);
    let Some(&tab) = tabs.tabs.get(index) else { return Ok(()) };
    tabs.tabs.remove(index);
    tabs.selected.take_if(|selected| *selected == tab);
    [tab.header, tab.page].into_iter().try_for_each(|part| world.detach(part, true))?;
    edit_tabs(world, id, |_| ())
}

/// With no such tab, none is selected.
pub fn select_tab(world: &mut World, id: NodeId, index: Option<usize>) -> Result {
    let tabs = world.tree.state::<Tabs>(id);
    let new = index.and_then(|index| tabs.tabs.get(index).copied());
    let (old, listener) = (std::mem::replace(&mut tabs.selected, new), tabs.on_change.clone());
    old.into_iter().for_each(|tab| show_tab(world, id, tab, false));
    new.into_iter().for_each(|tab| show_tab(world, id, tab, true));
    let index = new.and(index).map_or(-1, |index| index as i32);
    listener.map_or(Ok(()), |listener| listener.run(world, &[index.into(), 0.into()]))
}

/// Makes a change, and puts the headers and pages in their places.
pub fn edit_tabs(world: &mut World, id: NodeId, change: impl FnOnce(&mut Tabs)) -> Result {
    let stretched = world.tree.get::<Tabs>(id).stretches_headers;
    change(world.tree.state(id));
    let Tabs { tabs, selected, dock, header_size, zoom, stretches_headers, .. } = world.tree.get::<Tabs>(id).clone();
    let (size, [across, down]) = (size_of(world, id), [header_size.with_y(0.0), header_size.with_x(0.0)]);
    let top_left = size.with_x(0.0);
    // A header stands on the pages' edge, with its anchor there.
    let (anchor, first, step, origin, strip) = match dock {
        Dock::Top => (vec2(0.5, 0.0), top_left - down, across, Vec2::ZERO, down),
        Dock::Bottom => (vec2(0.5, 1.0), down, across, down, down),
        Dock::Left => (vec2(1.0, 0.5), top_left + across, -down, across, across),
        Dock::Right => (vec2(0.0, 0.5), size - across, -down, Vec2::ZERO, across),
    };
    for (place, tab) in tabs.into_iter().enumerate() {
        if stretches_headers != stretched {
            fit_header(world, id, tab.header)?;
        }
        if selected == Some(tab) {
            scale_to(world, tab.header, Vec2::splat(1.0 + zoom));
        }
        world.tree[tab.header].placement.set_anchor(anchor);
        move_to(world, tab.header, first + step * (place as f32 + 0.5));
        move_to(world, tab.page, origin);
        world.set_size(tab.page, size - strip)?;
    }
    Ok(())
}

/// The control that a header is in, and its index there.
pub fn place_of_header(world: &World, header: NodeId) -> Option<(NodeId, usize)> {
    let id = world.tree.parent(header)?;
    Some((id, world.tree[id].part::<Tabs>()?.index_of(header)?))
}

fn fit_header(world: &mut World, id: NodeId, header: NodeId) -> Result {
    let Tabs { header_size, stretches_headers, .. } = *world.tree.get(id);
    set_ignores_size(world, header, !stretches_headers)?;
    world.set_size(header, header_size)
}

fn show_tab(world: &mut World, id: NodeId, tab: Tab, selected: bool) {
    let scale = if selected { 1.0 + world.tree.get::<Tabs>(id).zoom } else { 1.0 };
    world.tree.set_local_z(tab.header, if selected { -1 } else { -2 });
    scale_to(world, tab.header, Vec2::splat(scale));
    set_checked(world, tab.header, selected);
    set_visible(world, tab.page, selected);
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Resized { edit_tabs(world, id, |_| ()) } else { Ok(()) }
}

fn center_title(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if let (Notice::Resized, Some(&TabHeader { title, .. })) = (notice, world.tree[id].part()) {
        center(world, id, title);
    }
    Ok(())
}
