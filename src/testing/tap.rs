//! Tapping a node, and making sure that the tap got to it.

use batchlab_base::error::{Error, Result};
use batchlab_scene::events::{Input, Phase, Topic, TouchOffer};
use batchlab_scene::{NodeId, World};
use batchlab_widgets::button::BUTTON;
use batchlab_widgets::menu::MENU;
use batchlab_widgets::widget::WIDGET;
use rustc_hash::FxHashSet;

use crate::check_in_frame;
use crate::expect::Subject;
use crate::test::Test;

/// Who should hear of a tap on a node. It is worked out first, since the tap may change the tree.
struct Target {
    name: String,
    /// The node and all that it holds.
    own: FxHashSet<NodeId>,
    /// The nearest of the node and its ancestors that listens, such as a menu item's menu.
    receiver: Option<NodeId>,
}

impl Test {
    /// Taps the middle of a node.
    pub fn tap(&mut self, subject: &Subject) -> Result {
        self.check_belongs(subject)?;
        let world = &self.current()?.world;
        let [node] = subject.nodes(world)?[..] else {
            let name = subject.name(world);
            return Err(Error::new(format!("several nodes are called {name}, so it is not clear which to tap")));
        };
        let target = Target::new(world, node)?;
        let middle = world.tree[node].placement.size() / 2.0;
        let at = (world.view.to_pixels() * world.tree.to_world(node)).transform_point2(middle).into();
        check_in_frame(at, world.view.frame_size()).map_err(|error| target.missed(&error.message))?;
        self.send([Input::Touch { phase: Phase::Began, at }])?;
        let reached = target.check_reached(&self.scene()?.session.world);
        self.send([Input::Touch { phase: Phase::Ended, at }]).and(reached)
    }
}

impl Target {
    fn new(world: &World, node: NodeId) -> Result<Self> {
        let tree = &world.tree;
        let listens = |&node: &NodeId| {
            world.events.listeners_of(node).iter().any(|it| matches!(it.topic, Topic::Touch | Topic::Touches))
        };
        let (mut own, mut pending) = (FxHashSet::default(), vec![node]);
        while let Some(next) = pending.pop() {
            own.insert(next);
            pending.extend(tree.all_children(next));
        }
        let target = Self { name: Subject::Node(node).name(world), own, receiver: tree.lineage(node).find(listens) };
        match tree.lineage(node).find(|&node| !tree[node].visible) {
            _ if !tree[node].is_running() => Err(target.missed("it is not in the scene")),
            Some(hidden) if hidden == node => Err(target.missed("it is hidden")),
            Some(hidden) => Err(target.missed(&format!("it is in {}, which is hidden", describe(world, hidden)))),
            None if tree[node].class.is(&BUTTON) && !listens(&node) => Err(target.missed("its touches are off")),
            None => Ok(target),
        }
    }

    fn check_reached(&self, world: &World) -> Result {
        // These claim every touch that they act on. A script's listener may act and claim nothing.
        let is_control = |node: NodeId| [&WIDGET, &MENU].iter().any(|class| world.tree[node].class.is(class));
        let reaches = |offer: &TouchOffer| match offer.node {
            Some(node) if self.receiver == Some(node) => offer.claimed || !is_control(node),
            Some(node) if self.own.contains(&node) => offer.claimed,
            // With no listener of its own, the node may be a piece on a board that another layer listens for.
            other => self.receiver.is_none() && !other.is_some_and(is_control),
        };
        let offers = &world.events.touch_offers;
        if offers.iter().any(reaches) {
            return Ok(());
        }
        let was_offered = self.receiver.is_some() && offers.iter().any(|offer| offer.node == self.receiver);
        Err(self.missed(&match offers.last().filter(|offer| offer.swallowed) {
            _ if was_offered => "it is disabled, or its middle is clipped away".into(),
            Some(TouchOffer { node: Some(node), .. }) => format!("{} swallowed it", describe(world, *node)),
            Some(_) => "a listener of fixed priority swallowed it".into(),
            None => "nothing is listening to touches on it".to_owned(),
        }))
    }

    fn missed(&self, cause: &str) -> Error {
        Error::new(format!("the tap does not reach {}: {cause}", self.name))
            .with_note("t:tap(x, y) taps a place, whatever is there")
    }
}

/// A node's name, with the line that made it.
pub fn describe(world: &World, node: NodeId) -> String {
    let name = Subject::Node(node).name(world);
    world.sources.lines(world.stack_of(node)).first().map_or(name.clone(), |line| format!("{name} ({line})"))
}
