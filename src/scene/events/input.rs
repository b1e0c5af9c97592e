//! What a player does, and the events that it becomes.

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use serde::{Deserialize, Serialize};

use super::dispatcher::dispatching;
use super::{Event, Handler, Payload, Topic, Touch, TouchOffer};
use crate::{Value, World};

/// Positions are in pixels of the frame, from its bottom left. On a desktop the left button gives a touch as well as
/// a mouse event, so a window sends both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", tag = "kind")]
pub enum Input {
    Touch {
        phase: Phase,
        at: [f32; 2],
    },
    Mouse {
        action: MouseAction,
        at: [f32; 2],
        button: Option<MouseButton>,
        scroll: [f32; 2],
    },
    /// `code` is a value of `cc.KeyCode`.
    Key {
        code: i32,
        pressed: bool,
    },
    /// Typed characters. Backspace is `\u{8}` and Enter is `\n`.
    Text {
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Began,
    Moved,
    Ended,
    Cancelled,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Began, Self::Moved, Self::Ended, Self::Cancelled];

    pub fn name(self) -> &'static str {
        ["began", "moved", "ended", "cancelled"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MouseAction {
    Down,
    Up,
    Move,
    Scroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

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
