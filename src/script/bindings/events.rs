//! Listeners, the event dispatcher, and the events and touches that it hands out.

use batchlab_scene::events::{
    EVENT, EVENT_CUSTOM, EVENT_MOUSE, EVENT_TOUCH, Event, Handler, LISTENER, LISTENER_ACCELERATION, LISTENER_CUSTOM,
    LISTENER_KEYBOARD, LISTENER_MOUSE, LISTENER_TOUCH, LISTENER_TOUCHES, Listener, MouseAction, MouseButton, Payload,
    Phase, Priority, TOUCH, Topic, Touch,
};

use super::director::EVENT_DISPATCHER;
use crate::prelude::*;

classed!(Listener: LISTENER, Event: EVENT, Touch: TOUCH);

arg!(Handler, "cc.Handler", |call, index| {
    let code: usize = call.read(index)?;
    match code {
        38 | 39 => Some(Self::Key { pressed: code == 38 }),
        40..=47 => Some(Self::Touch(Phase::ALL[code % 4])),
        48..=51 => {
            Some(Self::Mouse([MouseAction::Down, MouseAction::Up, MouseAction::Move, MouseAction::Scroll][code % 4]))
        }
        _ => None,
    }
});

pub fn bind(api: &mut Api) {
    bind_dispatcher(api);
    bind_listeners(api);
    bind_events(api);
}

fn bind_dispatcher(api: &mut Api) {
    bind!(api, &EVENT_DISPATCHER, |w| {
        addEventListenerWithSceneGraphPriority(listener: Rc<Listener>, node: NodeId) =>
            w.events.add(listener, Priority::Node(node));
        addEventListenerWithFixedPriority(listener: Rc<Listener>, priority: i32) =>
            w.events.add(listener, fixed(priority)?);
        addCustomEventListener(name: Text, handler: Callback) => {
            let listener = custom(&name, handler);
            w.events.add(listener.clone(), Priority::Fixed(1)).map(|()| listener)
        };
        setPriority(listener: Rc<Listener>, priority: i32) => {
            w.events.remove(&listener);
            w.events.add(listener, fixed(priority)?)
        };
        removeEventListener(listener: Option<Rc<Listener>>) =>
            listener.iter().for_each(|listener| w.events.remove(listener));
        removeEventListenersForTarget(node: NodeId, recursive: Option<bool>) =>
            each(w, node, recursive, World::remove_listeners_of);
        pauseEventListenersForTarget(node: NodeId, recursive: Option<bool>) =>
            each(w, node, recursive, |w, id| w.events.set_paused(id, true));
        resumeEventListenersForTarget(node: NodeId, recursive: Option<bool>) =>
            each(w, node, recursive, |w, id| w.events.set_paused(id, false));
        removeCustomEventListeners(name: Text) =>
            w.events.remove_topics(|topic| matches!(topic, Topic::Custom(own) if **own == *name));
        removeEventListenersForType(kind: i32) => w.events.remove_topics(|topic| type_number(topic) == kind);
        removeAllEventListeners() => w.events.remove_topics(|_| true);
        hasEventListener(name: Text) => w.events.has_listeners(&Topic::Custom(name.into()));
        dispatchEvent(event: Rc<Event>) => w.dispatch_custom(&event);
        dispatchCustomEvent(name: Text) => w.dispatch_custom(&Event::new(Payload::Custom(name.into())));
        setEnabled(enabled: bool) => w.events.disabled = !enabled;
        isEnabled() => !w.events.disabled;
    });
}

fn bind_listeners(api: &mut Api) {
    bind!(api, &LISTENER, |w, this: Rc<Listener>| {
        registerScriptHandler(handler: Callback, kind: Handler) => drop(this.on(kind, handler));
        setEnabled(enabled: bool) => this.enabled.set(enabled);
        isEnabled() => this.enabled.get();
        clone() => this.duplicate();
        checkAvailable() => true;
    });
    bind!(api, &LISTENER_TOUCH, |w, this: Rc<Listener>| {
        setSwallowTouches(swallow: bool) => this.swallows.set(swallow);
        isSwallowTouches() => this.swallows.get();
    });
    let topics: [(_, fn() -> Topic); 4] = [
        (&LISTENER_TOUCH, || Topic::Touch),
        (&LISTENER_TOUCHES, || Topic::Touches),
        (&LISTENER_MOUSE, || Topic::Mouse),
        (&LISTENER_KEYBOARD, || Topic::Keyboard),
    ];
    for (class, topic) in topics {
        bind!(api, class, |w| {
            create() => Listener::new(topic());
            new() => Listener::new(topic());
            init() => true;
        });
    }
    bind!(api, &LISTENER_CUSTOM, |w| { create(name: Text, handler: Callback) => custom(&name, handler); });
    bind!(api, &LISTENER_ACCELERATION, |w| { create(handler: Callback) => Listener::new(Topic::Acceleration); });
}

fn bind_events(api: &mut Api) {
    bind!(api, &TOUCH, |w, this: Rc<Touch>| {
        getLocation() => this.location.get();
        getPreviousLocation() => this.previous.get();
        getStartLocation() => this.start;
        getLocationInView() => w.view.flip(this.location.get());
        getPreviousLocationInView() => w.view.flip(this.previous.get());
        getStartLocationInView() => w.view.flip(this.start);
        getDelta() => this.delta();
        getId() => 0;
        getCurrentForce() => 0.0;
        getMaxForce() => 0.0;
    });
    bind!(api, &EVENT, |w, this: Rc<Event>| {
        getCurrentTarget() => this.target.get();
        getType() => match this.payload {
            Payload::Touch(_) => 0,
            Payload::Keyboard => 1,
            Payload::Mouse { .. } => 3,
            _ => 6,
        };
        stopPropagation() => this.stopped.set(true);
        isStopped() => this.stopped.get();
    });
    bind!(api, &EVENT_TOUCH, |w, this: Rc<Event>| {
        getEventCode() => if let Payload::Touch(phase) = this.payload { Some(phase as i32) } else { None };
    });
    bind!(api, &EVENT_MOUSE, |w, this: Rc<Event>| {
        getCursorX() => mouse(&this).0.x;
        getCursorY() => mouse(&this).0.y;
        // The engine has these two the wrong way round, and games rely on it.
        getLocationInView() => mouse(&this).0;
        getLocation() => w.view.flip(mouse(&this).0);
        // Each event is new, so it starts where it is, and was last at the origin.
        getStartLocationInView() => mouse(&this).0;
        getStartLocation() => w.view.flip(mouse(&this).0);
        getPreviousLocationInView() => Vec2::ZERO;
        getPreviousLocation() => w.view.flip(Vec2::ZERO);
        getDelta() => w.view.flip(mouse(&this).0) - w.view.flip(Vec2::ZERO);
        getMouseButton() => mouse(&this).1.map_or(-1, |button| button as i32);
        getScrollX() => mouse(&this).2.x;
        getScrollY() => mouse(&this).2.y;
    });
    bind!(api, &EVENT_CUSTOM, |w| { new(name: Text) => Event::new(Payload::Custom(name.into())); });
    bind!(api, &EVENT_CUSTOM, |w, this: Rc<Event>| {
        getEventName() => if let Payload::Custom(name) = &this.payload { Some(name.to_string()) } else { None };
    });
    api.class(&batchlab_scene::events::EVENT_KEYBOARD);
}

fn custom(name: &str, handler: Callback) -> Rc<Listener> {
    Listener::new(Topic::Custom(name.into())).on(Handler::Only, handler)
}

fn fixed(priority: i32) -> Result<Priority> {
    if priority == 0 {
        Err(Error::engine_asserts("priority 0 belongs to nodes' listeners"))
    } else {
        Ok(Priority::Fixed(priority))
    }
}

fn each(w: &mut World, node: NodeId, recursive: Option<bool>, apply: fn(&mut World, NodeId)) {
    let nodes = if recursive == Some(true) { w.tree.subtree(node).collect() } else { vec![node] };
    nodes.into_iter().for_each(|node| apply(w, node));
}

/// The value of `cc.EVENT_TOUCH_ONE_BY_ONE` and its like.
fn type_number(topic: &Topic) -> i32 {
    let numbered = [Topic::Touch, Topic::Touches, Topic::Keyboard, Topic::Mouse, Topic::Acceleration];
    numbered.iter().position(|known| known == topic).map_or(-1, |place| place as i32 + 1)
}

fn mouse(event: &Event) -> (Vec2, Option<MouseButton>, Vec2) {
    if let Payload::Mouse { cursor, button, scroll } = event.payload {
        (cursor, button, scroll)
    } else {
        Default::default()
    }
}
