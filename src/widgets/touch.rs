//! How a touch finds a widget, and travels from it to the widgets around it.

use batchlab_scene::events::{Handler, Listener, Priority, Topic};

use crate::layout::Layout;
use crate::prelude::*;
use crate::widget::{set_widget_highlighted, widget, widget_parent};

/// Says whether the node takes a touch that begins.
type TouchHandler = fn(&mut World, NodeId, Phase, &Touch) -> Result<bool>;

/// Gives a node a listener that swallows the touches that it takes.
pub(crate) fn listen_to_touches(world: &mut World, id: NodeId, handler: TouchHandler) -> Result<Rc<Listener>> {
    let listener = Phase::ALL.into_iter().fold(Listener::new(Topic::Touch), |listener, phase| {
        let hear = move |world: &mut World, arguments: &[Value]| {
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
    world.events.add(listener.clone(), Priority::Node(id)).map(|()| listener)
}

pub fn set_touch_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    world.tree.state::<Widget>(id).listener = match (widget(world, id).listener.clone(), enabled) {
        (None, true) => Some(listen_to_touches(world, id, |world, id, phase, touch| {
            widget(world, id).kind.touch(world, id, phase, touch)
        })?),
        (Some(listener), false) => {
            world.events.remove(&listener);
            None
        }
        (listener, _) => listener,
    };
    Ok(())
}

/// Whether a point of the screen lies in the node's rectangle, where its camera shows that.
pub fn covers(world: &World, id: NodeId, point: Vec2) -> bool {
    let size = size_of(world, id);
    size.min_element() > 0.0 && world.point_on(id, point).is_some_and(|point| Rect::of_size(size).contains(point))
}

pub fn hits_widget(world: &World, id: NodeId, point: Vec2) -> bool {
    widget(world, id).kind.is_hit(world, id, point)
}

/// Whether no layout around the node clips this point away.
pub fn is_unclipped(world: &World, id: NodeId, point: Vec2) -> bool {
    let clips = |node: &NodeId| world.tree[*node].part::<Layout>().is_some_and(|layout| layout.clips);
    world.tree.lineage(id).skip(1).filter(clips).all(|layout| covers(world, layout, point))
}

pub(crate) fn is_shown(world: &World, id: NodeId) -> bool {
    world.tree.lineage(id).all(|node| world.tree[node].visible)
}

/// What a plain widget does with a touch. Says whether it took one that began, or was clicked by one that ended.
pub(crate) fn press_widget(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let point = touch.location.get();
    if phase == Phase::Began && !takes_touch(world, id, point) {
        return Ok(false);
    }
    if let Some(place) = world.tree.state::<Widget>(id).touched_at.get_mut(phase as usize) {
        *place = point;
    }
    if matches!(phase, Phase::Began | Phase::Moved) {
        set_widget_highlighted(world, id, hits_widget(world, id, point))?;
    }
    if widget(world, id).propagates_touches {
        pass_touch_up(world, id, id, phase, touch)?;
    }
    let heard = if phase == Phase::Ended && !widget(world, id).highlighted { Phase::Cancelled } else { phase };
    if matches!(phase, Phase::Ended | Phase::Cancelled) {
        set_widget_highlighted(world, id, false)?;
    }
    tell(world, widget(world, id).on_touch.clone(), id, heard as i32)?;
    if let Some(on_click) = widget(world, id).on_click.clone().filter(|_| heard == Phase::Ended) {
        on_click.run(world, &[Value::Node(id)])?;
    }
    Ok(heard != Phase::Cancelled)
}

/// A node that is no widget ends the chain, which is why a button in a plain node does not scroll its list.
pub(crate) fn pass_touch_up(world: &mut World, id: NodeId, sender: NodeId, phase: Phase, touch: &Touch) -> Result {
    let Some(parent) = widget_parent(world, id) else { return Ok(()) };
    widget(world, parent).kind.intercept(world, parent, sender, phase, touch)
}

/// Whether a touch that begins at this point of the scene would press the widget.
pub fn takes_touch(world: &World, id: NodeId, point: Vec2) -> bool {
    let is_enabled = |node| world.tree[node].part::<Widget>().is_none_or(|widget| widget.enabled);
    hits_widget(world, id, point)
        && is_shown(world, id)
        && world.tree.lineage(id).all(is_enabled)
        && is_unclipped(world, id, point)
}
