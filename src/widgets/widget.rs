//! What all ccui widgets have: a kind, a look and listeners.

use batchlab_lang::tr;
use batchlab_scene::events::Listener;

use crate::arrange::LayoutParameter;
use crate::layout::LAYOUT;
use crate::prelude::*;
use crate::sizing::{Share, follow_parent, resized};
use crate::touch::{covers, pass_touch_up, press_widget};

pub static PROTECTED_NODE: Class = Class::new("cc.ProtectedNode", &NODE).reacting(lift_parts);
pub static WIDGET: Class = Class::new("ccui.Widget", &PROTECTED_NODE).reacting(react);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Normal,
    Pressed,
    Disabled,
}

/// What differs from one kind of widget to the next, beyond its class's reaction.
pub(crate) trait Kind {
    /// What a copy starts as.
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_widget(world)
    }

    /// Copies what is particular to the kind.
    fn copy(&self, _world: &mut World, _from: NodeId, _to: NodeId) -> Result {
        Ok(())
    }

    fn show(&self, _world: &mut World, _id: NodeId, _look: Look) -> Result {
        Ok(())
    }

    /// The part that stands for the widget.
    fn renderer(&self, world: &World, id: NodeId) -> NodeId {
        world.tree.inner_children(id).next().unwrap_or(id)
    }

    /// The node that holds the children which scripts add.
    fn container(&self, _world: &World, id: NodeId) -> NodeId {
        id
    }

    /// Hears of a child that [`add_content`] added.
    fn adopted(&self, _world: &mut World, _id: NodeId, _child: NodeId) -> Result {
        Ok(())
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        covers(world, id, point)
    }

    /// Says whether it takes a touch that begins.
    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        press_widget(world, id, phase, touch)
    }

    /// Hears of a touch on `sender`, a widget inside it.
    fn intercept(&self, world: &mut World, id: NodeId, sender: NodeId, phase: Phase, touch: &Touch) -> Result {
        pass_touch_up(world, id, sender, phase, touch)
    }
}

struct Plain;

impl Kind for Plain {}

/// The public fields can be set through [`state`].
#[derive(Clone)]
pub struct Widget {
    pub(crate) kind: &'static dyn Kind,
    pub(crate) enabled: bool,
    bright: bool,
    pub(crate) highlighted: bool,
    look: Look,
    /// Whether it takes its natural size, whatever it is given.
    pub(crate) ignores_size: bool,
    /// Whether its size is the one that was set last: its natural size, or a given one.
    pub unified: bool,
    /// That of its picture or text.
    pub(crate) natural_size: Option<Vec2>,
    /// The size that it was last given.
    pub(crate) custom_size: Vec2,
    pub size_share: Share,
    pub position_share: Share,
    /// Whether a layout component places it, and not the shares.
    pub uses_component: bool,
    pub parameter: Option<Rc<LayoutParameter>>,
    pub(crate) listener: Option<Rc<Listener>>,
    /// Whether the widgets around it hear of its touches.
    pub propagates_touches: bool,
    /// Where the last touch began, moved and ended.
    pub touched_at: [Vec2; 3],
    pub on_touch: Option<Callback>,
    pub on_click: Option<Callback>,
    /// Hears the events of its own kind.
    pub on_event: Option<Callback>,
    pub action_tag: i32,
    /// What Cocos Studio says should be called, and on what.
    pub callback_name: String,
    pub callback_type: String,
}

impl Widget {
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub fn is_bright(&self) -> bool {
        self.bright
    }

    pub fn is_highlighted(&self) -> bool {
        self.highlighted
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn ignores_size(&self) -> bool {
        self.ignores_size
    }

    pub fn natural_size(&self) -> Option<Vec2> {
        self.natural_size
    }

    pub fn custom_size(&self) -> Vec2 {
        self.custom_size
    }

    /// There is one while touch is enabled.
    pub fn listener(&self) -> Option<&Rc<Listener>> {
        self.listener.as_ref()
    }
}

pub fn create_widget(world: &mut World) -> Result<NodeId> {
    create_plain_widget(world, &WIDGET)
}

/// `class` adds nothing to what a widget does.
pub(crate) fn create_plain_widget(world: &mut World, class: &'static Class) -> Result<NodeId> {
    create_widget_of(world, class, &Plain)
}

pub(crate) fn create_widget_of(world: &mut World, class: &'static Class, kind: &'static dyn Kind) -> Result<NodeId> {
    let id = world.create_empty(class)?;
    make_widget(world, id, kind);
    Ok(id)
}

pub(crate) fn make_widget(world: &mut World, id: NodeId, kind: &'static dyn Kind) {
    let node = &mut world.tree[id];
    node.placement.set_anchor(MIDDLE);
    node.attach(Widget {
        kind,
        enabled: true,
        bright: true,
        highlighted: false,
        look: Look::Normal,
        ignores_size: true,
        unified: false,
        natural_size: None,
        custom_size: Vec2::ZERO,
        size_share: Share::default(),
        position_share: Share::default(),
        uses_component: false,
        parameter: None,
        listener: None,
        propagates_touches: true,
        touched_at: [Vec2::ZERO; 3],
        on_touch: None,
        on_click: None,
        on_event: None,
        action_tag: 0,
        callback_name: String::new(),
        callback_type: String::new(),
    });
}

pub fn widget(world: &World, id: NodeId) -> &Widget {
    world.tree.get(id)
}

pub fn is_widget(world: &World, id: NodeId) -> bool {
    world.tree[id].class.is(&WIDGET)
}

pub fn widget_parent(world: &World, id: NodeId) -> Option<NodeId> {
    world.tree.parent(id).filter(|&parent| is_widget(world, parent))
}

/// The node that holds what scripts add to this one: a scroll view's inner container, or else the node itself.
pub fn container_of(world: &World, id: NodeId) -> NodeId {
    world.tree[id].part::<Widget>().map_or(id, |widget| widget.kind.container(world, id))
}

pub fn widget_children(world: &World, id: NodeId) -> Vec<NodeId> {
    world.tree.children(container_of(world, id)).filter(|&child| is_widget(world, child)).collect()
}

/// The first widget that fits, the root included, looking through widgets only.
pub fn seek_widget(world: &World, root: NodeId, fits: &impl Fn(NodeId) -> bool) -> Option<NodeId> {
    let below = || widget_children(world, root).into_iter().find_map(|child| seek_widget(world, child, fits));
    Some(root).filter(|&root| fits(root)).or_else(below)
}

pub fn widget_renderer(world: &World, id: NodeId) -> NodeId {
    widget(world, id).kind.renderer(world, id)
}

/// Disabled, it takes no touches and is not bright.
pub fn set_widget_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    world.tree.state::<Widget>(id).enabled = enabled;
    set_widget_bright(world, id, enabled)
}

pub fn set_widget_bright(world: &mut World, id: NodeId, bright: bool) -> Result {
    world.tree.state::<Widget>(id).bright = bright;
    set_widget_look(world, id, if bright { Look::Normal } else { Look::Disabled })
}

pub fn set_widget_highlighted(world: &mut World, id: NodeId, highlighted: bool) -> Result {
    let widget = world.tree.state::<Widget>(id);
    if std::mem::replace(&mut widget.highlighted, highlighted) == highlighted {
        return Ok(());
    }
    let look = if highlighted { Look::Pressed } else { Look::Normal };
    let look = if widget.bright { look } else { Look::Disabled };
    set_widget_look(world, id, look)
}

pub fn set_widget_look(world: &mut World, id: NodeId, look: Look) -> Result {
    world.tree.state::<Widget>(id).look = look;
    widget(world, id).kind.show(world, id, look)
}

/// Calls the listener for the events of the widget's own kind.
pub(crate) fn emit(world: &mut World, id: NodeId, event: i32) -> Result {
    tell(world, widget(world, id).on_event.clone(), id, event)
}

fn lift_parts(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice != Notice::GlobalZChanged {
        return Ok(());
    }
    let (parts, z): (Vec<_>, _) = (world.tree.inner_children(id).collect(), world.tree[id].global_z());
    parts.into_iter().try_for_each(|part| world.set_global_z(part, z))
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let is_lifted = |world: &World| world.tree[id].global_z() != 0.0 && !world.tree[id].class.is(&LAYOUT);
    match notice {
        Notice::Entered if !widget(world, id).uses_component => follow_parent(world, id)?,
        Notice::Exited => world.unschedule_update(id),
        Notice::Resized => resized(world, id)?,
        // The script may yet lift the children too, so the remark waits.
        Notice::GlobalZChanged | Notice::ChildAdded(_) if is_lifted(world) => world.request_refresh(id),
        Notice::Refresh if is_lifted(world) && is_above_a_child(world, id) => world.remark(id, tr!("children-stay")),
        _ => {}
    }
    Ok(())
}
