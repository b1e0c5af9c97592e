//! How a touch finds a widget, and travels from it to the widgets around it.

use super::layout::Layout;
use super::prelude::*;
use crate::scene::events::{Handler, Listener, Priority, Topic};

/// Says whether the node takes a touch that begins.
type TouchHandler = fn(&mut World, NodeId, Phase, &Touch) -> Result<bool>;

impl World {
    /// Gives a node a listener that swallows the touches that it takes.
    pub(super) fn listen_to_touches(&mut self, id: NodeId, handler: TouchHandler) -> Result<Rc<Listener>> {
        let listener = Phase::ALL.into_iter().fold(Listener::new(Topic::Touch), |listener, phase| {
            let hear = move |world: &mut Self, arguments: &[Value]| {
                let Some(touch) = arguments.first().and_then(Value::object::<Touch>) else {
                    return Ok(Default::default());
                };
                // A script may remove the node that it hears from.
                world.retain(id);
                let taken = handler(world, id, phase, &touch);
                world.release(id);
                Ok([Value::Bool(taken?), Value::Nil])
            };
            listener.on(Handler::Touch(phase), Callback::new(hear))
        });
        listener.swallows.set(true);
        self.events.add(listener.clone(), Priority::Node(id)).map(|()| listener)
    }

    pub fn set_touch_enabled(&mut self, id: NodeId, enabled: bool) -> Result {
        self.state::<Widget>(id).listener = match (self.widget(id).listener.clone(), enabled) {
            (None, true) => Some(self.listen_to_touches(id, |world, id, phase, touch| {
                world.widget(id).kind.touch(world, id, phase, touch)
            })?),
            (Some(listener), false) => {
                self.events.remove(&listener);
                None
            }
            (listener, _) => listener,
        };
        Ok(())
    }

    /// Whether a point of the scene lies in the node's rectangle.
    pub fn covers(&self, id: NodeId, point: Vec2) -> bool {
        let (size, to_world) = (size_of(self, id), self.tree.to_world(id));
        size.min_element() > 0.0 && Rect::of_size(size).contains(to_world.inverse().transform_point2(point))
    }

    pub fn hits_widget(&self, id: NodeId, point: Vec2) -> bool {
        self.widget(id).kind.is_hit(self, id, point)
    }

    /// Whether no layout around the node clips this point away.
    pub fn is_unclipped(&self, id: NodeId, point: Vec2) -> bool {
        let clips = |node: &NodeId| self.tree[*node].part::<Layout>().is_some_and(|layout| layout.clips);
        self.tree.lineage(id).skip(1).filter(clips).all(|layout| self.covers(layout, point))
    }

    pub(super) fn is_shown(&self, id: NodeId) -> bool {
        self.tree.lineage(id).all(|node| self.tree[node].visible)
    }

    /// What a plain widget does with a touch. Says whether it took one that began, or was clicked by one that ended.
    pub(super) fn press_widget(&mut self, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let point = touch.location.get();
        if phase == Phase::Began && !self.takes_touch(id, point) {
            return Ok(false);
        }
        if let Some(place) = self.state::<Widget>(id).touched_at.get_mut(phase as usize) {
            *place = point;
        }
        if matches!(phase, Phase::Began | Phase::Moved) {
            self.set_widget_highlighted(id, self.hits_widget(id, point))?;
        }
        if self.widget(id).propagates_touches {
            self.pass_touch_up(id, id, phase, touch)?;
        }
        let heard = if phase == Phase::Ended && !self.widget(id).highlighted { Phase::Cancelled } else { phase };
        if matches!(phase, Phase::Ended | Phase::Cancelled) {
            self.set_widget_highlighted(id, false)?;
        }
        tell(self, self.widget(id).on_touch.clone(), id, heard as i32)?;
        if let Some(on_click) = self.widget(id).on_click.clone().filter(|_| heard == Phase::Ended) {
            on_click.run(self, &[Value::Node(id)])?;
        }
        Ok(heard != Phase::Cancelled)
    }

    /// A node that is no widget ends the chain, which is why a button in a plain node does not scroll its list.
    pub(super) fn pass_touch_up(&mut self, id: NodeId, sender: NodeId, phase: Phase, touch: &Touch) -> Result {
        let Some(parent) = self.widget_parent(id) else { return Ok(()) };
        self.widget(parent).kind.intercept(self, parent, sender, phase, touch)
    }

    fn takes_touch(&self, id: NodeId, point: Vec2) -> bool {
        let is_enabled = |node| self.tree[node].part::<Widget>().is_none_or(|widget| widget.enabled);
        self.hits_widget(id, point)
            && self.is_shown(id)
            && self.tree.lineage(id).all(is_enabled)
            && self.is_unclipped(id, point)
    }
}
