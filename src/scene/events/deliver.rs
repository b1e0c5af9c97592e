//! Turns input into events for the listeners.

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;

use super::dispatcher::dispatching;
use super::{Event, Handler, Input, Payload, Phase, Topic, Touch, TouchOffer};
use crate::{Value, World};

impl World {
    pub(crate) fn dispatch_input(&mut self, input: &Input) -> Result {
        match *input {
            Input::Touch { phase, at } => {
                dispatching(self, |world| world.dispatch_touch(phase, world.view.to_points(at.into())))
            }
            Input::Mouse { action, at, button, scroll } => {
                let event = Event::new(Payload::Mouse {
                    cursor: self.view.to_points(at.into()),
                    button,
                    scroll: scroll.into(),
                });
                self.broadcast(&Topic::Mouse, &event, Handler::Mouse(action), &[Value::Object(event.clone())])
            }
            Input::Key { code, pressed } => {
                let event = Event::new(Payload::Keyboard);
                self.broadcast(
                    &Topic::Keyboard,
                    &event,
                    Handler::Key { pressed },
                    &[code.into(), Value::Object(event.clone())],
                )
            }
            Input::Text { ref text } => {
                self.broadcast(&Topic::Text, &Event::new(Payload::Keyboard), Handler::Only, &[text.as_str().into()])
            }
        }
    }

    fn dispatch_touch(&mut self, phase: Phase, at: Vec2) -> Result {
        let touch = match (phase, self.events.touch.clone()) {
            (Phase::Began, None) => Touch::new(at),
            // There is one finger: it cannot press twice, or lift without having pressed.
            (Phase::Began, Some(_)) | (_, None) => return Ok(()),
            (_, Some(touch)) => touch,
        };
        touch.previous.set(touch.location.replace(at));
        self.events.touch = matches!(phase, Phase::Began | Phase::Moved).then(|| touch.clone());

        let event = Event::new(Payload::Touch(phase));
        let arguments = [Value::Object(touch), Value::Object(event.clone())];
        if phase == Phase::Began {
            self.listeners_in_order(&Topic::Touch).iter().for_each(|listener| listener.claims_touch.set(false));
            self.events.touch_offers.clear();
        }
        let swallowed = self.offer(&Topic::Touch, &event, |world, listener| {
            if phase != Phase::Began && !listener.claims_touch.get() {
                return Ok(false);
            }
            let node = listener.node();
            let claims = listener.call(world, Handler::Touch(phase), &arguments)? || phase != Phase::Began;
            let claims = claims && listener.priority().is_some();
            listener.claims_touch.set(claims);
            let swallowed = claims && listener.swallows.get();
            if phase == Phase::Began {
                world.events.touch_offers.push(TouchOffer { node, claimed: claims, swallowed });
            }
            Ok(swallowed)
        })?;
        if swallowed {
            return Ok(());
        }
        let [touch, event_value] = arguments;
        let arguments = [Value::List(vec![touch]), event_value];
        let stopped = self.offer(&Topic::Touches, &event, |world, listener| {
            if phase == Phase::Began {
                world.events.touch_offers.push(TouchOffer { node: listener.node(), claimed: true, swallowed: false });
            }
            listener.call(world, Handler::Touch(phase), &arguments).map(|_| false)
        });
        stopped.map(drop)
    }
}
