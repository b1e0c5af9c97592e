//! Which listener should get a tap on a node, and whether it did.

use batchlab_base::geometry::Vec2;
use batchlab_scene::events::{Topic, TouchOffer};
use batchlab_scene::{NodeId, World};
use batchlab_widgets::button::BUTTON;
use batchlab_widgets::control_button::CONTROL_BUTTON;
use batchlab_widgets::extension_scroll::EXTENSION_SCROLL;
use batchlab_widgets::menu::MENU;
use batchlab_widgets::widget::WIDGET;
use rustc_hash::FxHashSet;

/// Make this before the tap, since the tap may change the tree.
pub struct Target {
    /// The node and its descendants.
    own: FxHashSet<NodeId>,
    /// The nearest of the node and its ancestors that listens, such as a menu item's menu.
    receiver: Option<NodeId>,
}

/// Why a tap does not get to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    NotInScene,
    /// The node or the ancestor that is not visible.
    Hidden(NodeId),
    TouchesOff,
    /// Its listener was offered the touch: it is disabled, or clipped away there.
    Declined,
    /// Swallowed by that node, or by a listener of fixed priority if `None`.
    Swallowed(Option<NodeId>),
    NobodyListens,
}

/// The middle of a node, in pixels of the frame.
pub fn middle_of(world: &World, node: NodeId) -> Vec2 {
    let [middle] = world.points_on_screen(node, [world.tree[node].placement.size() / 2.0]);
    world.view.to_pixels().transform_point2(middle)
}

pub(crate) fn listens_to_touches(world: &World, node: NodeId) -> bool {
    world.events.listeners_of(node).iter().any(|listener| matches!(listener.topic, Topic::Touch | Topic::Touches))
}

/// A control claims every touch that it acts on. A script's listener may act on a touch without claiming it.
pub(crate) fn is_control(world: &World, node: NodeId) -> bool {
    [&WIDGET, &MENU, &CONTROL_BUTTON, &EXTENSION_SCROLL].iter().any(|class| world.tree[node].class.is(class))
}

impl Target {
    pub fn new(world: &World, node: NodeId) -> Result<Self, Miss> {
        let tree = &world.tree;
        if !tree[node].is_running() {
            return Err(Miss::NotInScene);
        }
        if let Some(hidden) = tree.lineage(node).find(|&node| !tree[node].visible) {
            return Err(Miss::Hidden(hidden));
        }
        if tree[node].class.is(&BUTTON) && !listens_to_touches(world, node) {
            return Err(Miss::TouchesOff);
        }
        let (mut own, mut pending) = (FxHashSet::default(), vec![node]);
        while let Some(next) = pending.pop() {
            own.insert(next);
            pending.extend(tree.all_children(next));
        }
        Ok(Self { own, receiver: tree.lineage(node).find(|&node| listens_to_touches(world, node)) })
    }

    /// Call this after the touch has begun.
    pub fn check_reached(&self, world: &World) -> Result<(), Miss> {
        let reaches = |offer: &TouchOffer| match offer.node {
            Some(node) if self.receiver == Some(node) => offer.claimed || !is_control(world, node),
            Some(node) if self.own.contains(&node) => offer.claimed,
            // With no listener of its own, the node may be a piece on a board that another layer listens for.
            other => self.receiver.is_none() && !other.is_some_and(|node| is_control(world, node)),
        };
        let offers = &world.events.touch_offers;
        if offers.iter().any(reaches) {
            return Ok(());
        }
        if self.receiver.is_some() && offers.iter().any(|offer| offer.node == self.receiver) {
            return Err(Miss::Declined);
        }
        Err(offers
            .last()
            .filter(|offer| offer.swallowed)
            .map_or(Miss::NobodyListens, |offer| Miss::Swallowed(offer.node)))
    }
}
