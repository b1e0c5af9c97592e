//! The registered listeners, and the order in which they get events.

use std::collections::BTreeMap;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::sort;
use batchlab_batch::VisitStep;
use rustc_hash::FxHashMap;

use super::{Event, Handler, Listener, Payload, Priority, Topic, Touch};
use crate::camera::running_cameras;
use crate::{NodeId, Tree, Value, World};

#[derive(Default)]
pub struct Dispatcher {
    /// By serial number.
    listeners: FxHashMap<Topic, BTreeMap<u64, Rc<Listener>>>,
    of_node: FxHashMap<NodeId, Vec<Rc<Listener>>>,
    serial: u64,
    /// While events are dispatched, `serial` as it was when the outermost began.
    serial_before_dispatch: Option<u64>,
    pub disabled: bool,
    /// The finger that is down.
    pub(super) touch: Option<Rc<Touch>>,
    /// The listeners that heard the last touch begin, in order.
    pub touch_offers: Vec<TouchOffer>,
}

/// What a listener did with a touch that began.
#[derive(Clone, Copy)]
pub struct TouchOffer {
    /// `None` for a fixed priority.
    pub node: Option<NodeId>,
    pub claimed: bool,
    pub swallowed: bool,
}

impl Dispatcher {
    pub fn add(&mut self, listener: Rc<Listener>, priority: Priority) -> Result {
        if listener.priority().is_some() {
            return Err(Error::engine_asserts("this listener has been added already; add a clone() of it"));
        }
        self.serial += 1;
        listener.registration.set(Some((priority, self.serial)));
        if let Priority::Node(node) = priority {
            self.of_node.entry(node).or_default().push(listener.clone());
        }
        self.listeners.entry(listener.topic.clone()).or_default().insert(self.serial, listener);
        Ok(())
    }

    pub fn remove(&mut self, listener: &Rc<Listener>) {
        if let Some(siblings) = listener.node().and_then(|node| self.of_node.get_mut(&node)) {
            siblings.retain(|sibling| !Rc::ptr_eq(sibling, listener));
        }
        if let Some(((_, serial), listeners)) =
            listener.registration.take().zip(self.listeners.get_mut(&listener.topic))
        {
            listeners.remove(&serial);
        }
        listener.claims_touch.set(false);
    }

    pub fn remove_topics(&mut self, remove: impl Fn(&Topic) -> bool) {
        let topics = self.listeners.iter().filter(|(topic, _)| remove(topic));
        for listener in topics.flat_map(|(_, listeners)| listeners.values().cloned()).collect::<Vec<_>>() {
            self.remove(&listener);
        }
    }

    pub fn has_listeners(&self, topic: &Topic) -> bool {
        self.listeners.get(topic).is_some_and(|listeners| !listeners.is_empty())
    }

    pub fn listeners_of(&self, node: NodeId) -> &[Rc<Listener>] {
        self.of_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// A topic's listeners, from the first to hear to the last. The tree's children must be sorted.
    pub fn in_order(&self, topic: &Topic, tree: &Tree) -> Vec<Rc<Listener>> {
        let mut listeners: Vec<_> = self.listeners.get(topic).into_iter().flat_map(BTreeMap::values).cloned().collect();
        listeners.sort_by_cached_key(|listener| match listener.priority() {
            Some(Priority::Node(node)) => (0, std::cmp::Reverse(draw_rank(tree, node))),
            Some(Priority::Fixed(priority)) => (priority, Default::default()),
            None => Default::default(),
        });
        listeners
    }

    pub fn set_paused(&self, node: NodeId, paused: bool) {
        self.listeners_of(node).iter().for_each(|listener| listener.paused.set(paused));
    }
}

impl World {
    pub fn remove_listeners_of(&mut self, node: NodeId) {
        for listener in self.events.of_node.remove(&node).unwrap_or_default() {
            self.events.remove(&listener);
        }
    }

    /// A topic's listeners, from the first to hear to the last.
    pub fn listeners_in_order(&mut self, topic: &Topic) -> Vec<Rc<Listener>> {
        self.tree.sort_children();
        self.events.in_order(topic, &self.tree)
    }

    pub fn dispatch_custom(&mut self, event: &Rc<Event>) -> Result {
        let Payload::Custom(name) = &event.payload else { return Ok(()) };
        self.broadcast(&Topic::Custom(name.clone()), event, Handler::Only, &[Value::Object(event.clone())])
    }

    /// Calls one handler of each listener, until one stops the event.
    pub fn broadcast(&mut self, topic: &Topic, event: &Rc<Event>, handler: Handler, arguments: &[Value]) -> Result {
        self.offer(topic, event, |world, listener| listener.call(world, handler, arguments).map(|_| false)).map(drop)
    }

    /// Offers an event to each live listener until `hear` gives true or the event is stopped. Says whether it was.
    pub(super) fn offer(
        &mut self,
        topic: &Topic,
        event: &Event,
        hear: impl FnMut(&mut Self, &Listener) -> Result<bool>,
    ) -> Result<bool> {
        dispatching(self, |world| world.offer_in_order(topic, event, hear))
    }

    fn offer_in_order(
        &mut self,
        topic: &Topic,
        event: &Event,
        mut hear: impl FnMut(&mut Self, &Listener) -> Result<bool>,
    ) -> Result<bool> {
        for (listener, camera) in self.turns(topic) {
            let serial = listener.registration.get().map(|(_, serial)| serial);
            if serial > self.events.serial_before_dispatch {
                continue;
            }
            if listener.is_active(&self.tree) && !self.events.disabled {
                event.target.set(listener.node());
                let outer = std::mem::replace(&mut self.director.visiting_camera, camera);
                let heard = hear(self, &listener);
                self.director.visiting_camera = outer;
                if heard? || event.stopped.get() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A touch or mouse event is offered to the nodes of each camera in turn, from the topmost. So a listener may get
    /// it twice, or never.
    fn turns(&mut self, topic: &Topic) -> Vec<(Rc<Listener>, Option<NodeId>)> {
        let listeners = self.listeners_in_order(topic);
        let is_pointer = matches!(topic, Topic::Touch | Topic::Touches | Topic::Mouse);
        let by_camera = is_pointer && self.engine.profile().scenes_have_a_camera;
        let mut turns = Vec::new();
        for run in listeners.chunk_by(|one, next| one.node().is_some() == next.node().is_some()) {
            if !by_camera || run[0].node().is_none() {
                turns.extend(run.iter().map(|listener| (listener.clone(), None)));
                continue;
            }
            for camera in running_cameras(self).into_iter().rev() {
                let seen = run.iter().filter(|listener| listener.node().is_some_and(|node| self.sees(camera, node)));
                turns.extend(seen.map(|listener| (listener.clone(), Some(camera))));
            }
        }
        turns
    }
}

/// Marks a part whose children count as its owner's, as those of a scroll view's inner container do.
pub struct InnerContainer;

/// Runs the dispatch of one event. A listener that is added meanwhile hears nothing until the outermost is over.
pub(super) fn dispatching<T>(world: &mut World, dispatch: impl FnOnce(&mut World) -> T) -> T {
    let outer = world.events.serial_before_dispatch;
    world.events.serial_before_dispatch = outer.or(Some(world.events.serial));
    let outcome = dispatch(world);
    world.events.serial_before_dispatch = outer;
    outcome
}

/// Sorts as nodes are drawn, clips aside: by global Z, then by the path from the root. The engine does not look among
/// protected children, so those come before all others, and hear in the order in which they began to listen.
fn draw_rank(tree: &Tree, id: NodeId) -> (u32, Vec<(VisitStep, u32)>) {
    let lineage = || tree.lineage(id).filter(|&node| node == id || tree[node].part::<InnerContainer>().is_none());
    if lineage().any(|node| tree[node].is_inner()) {
        return Default::default();
    }
    let step = |id: NodeId| (VisitStep::of_child(tree[id].local_z(), tree[id].is_inner()), tree[id].slot);
    let mut path: Vec<_> = [(VisitStep::Itself, 0)].into_iter().chain(lineage().map(step)).collect();
    // The root has no place among siblings.
    path.pop();
    path.reverse();
    (sort::float_key(tree[id].global_z()), path)
}
