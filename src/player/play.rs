//! What a player does, step by step, and the input that it becomes.

use std::fmt;

use batchlab_base::geometry::Vec2;
use batchlab_lang::tr;
use batchlab_scene::events::{Input, MouseAction, MouseButton, Phase};
use batchlab_session::Inputs;

/// How many frames a key is held. Games that poll their keys miss a shorter press.
const KEY_FRAMES: u32 = 12;
/// What is typed into a text field.
const TYPED: &str = "player1";

/// Places are in pixels of the frame, from its bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Wait,
    Tap(Vec2),
    /// A tap with the mouse events that a desktop sends along.
    Click(Vec2),
    /// A tap on a text field, and a word.
    Type(Vec2),
    /// Takes `frames` to move, and does it `times` in a row. With no distance it is a long press.
    Drag {
        from: Vec2,
        to: Vec2,
        frames: u32,
        times: u32,
    },
    /// A value of `cc.KeyCode`.
    Key(i32),
}

impl Gesture {
    /// How many frames its input spans.
    pub fn frames(self) -> u32 {
        match self {
            Self::Wait => 0,
            Self::Tap(_) | Self::Click(_) => 2,
            Self::Type(_) => 3,
            Self::Drag { frames, times, .. } => (frames + 2) * times,
            Self::Key(_) => KEY_FRAMES + 1,
        }
    }

    /// Adds the gesture's input events, starting at `frame`.
    pub fn add_to(self, inputs: &mut Inputs, frame: u32) {
        match self {
            Self::Wait => {}
            Self::Tap(at) => inputs.tap(frame, at.into()),
            Self::Click(at) => {
                let mouse = |action, button| Input::Mouse { action, at: at.into(), button, scroll: [0.0; 2] };
                inputs.add(frame, mouse(MouseAction::Move, None));
                inputs.tap(frame, at.into());
                inputs.add(frame, mouse(MouseAction::Down, Some(MouseButton::Left)));
                inputs.add(frame + 1, mouse(MouseAction::Up, Some(MouseButton::Left)));
            }
            Self::Type(at) => {
                inputs.tap(frame, at.into());
                inputs.add(frame + 2, Input::Text { text: TYPED.into() });
            }
            Self::Drag { from, to, frames, times } => {
                let moved = |step| (Phase::Moved, from.lerp(to, step as f32 / frames as f32).round());
                let drag =
                    || [(Phase::Began, from)].into_iter().chain((1..=frames).map(moved)).chain([(Phase::Ended, to)]);
                for ((phase, at), frame) in (0..times).flat_map(|_| drag()).zip(frame..) {
                    inputs.add(frame, Input::Touch { phase, at: at.into() });
                }
            }
            Self::Key(code) => {
                inputs.add(frame, Input::Key { code, pressed: true });
                inputs.add(frame + KEY_FRAMES, Input::Key { code, pressed: false });
            }
        }
    }

    pub(crate) fn is_touch(self) -> bool {
        !matches!(self, Self::Wait | Self::Key(_))
    }
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |at: Vec2| format!("{},{}", at.x, at.y);
        f.write_str(&match *self {
            Self::Wait => tr!("wait").into(),
            Self::Tap(at) | Self::Click(at) => tr!("tap", at = place(at)),
            Self::Type(at) => tr!("type", at = place(at)),
            Self::Drag { from, to, .. } if from == to => tr!("hold", at = place(from)),
            Self::Drag { from, to, times: ..=1, .. } => tr!("drag", from = place(from), to = place(to)),
            Self::Drag { from, to, times, .. } => tr!("drags", from = place(from), to = place(to), times),
            Self::Key(code) => tr!("press-key", code),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub gesture: Gesture,
    /// The frames of the gesture, and of the wait after it.
    pub frames: u32,
}

/// Steps from the start of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Play(pub Vec<Step>);

impl Play {
    /// The last frame of its last step.
    pub fn frames(&self) -> u32 {
        self.0.iter().map(|step| step.frames).sum()
    }

    /// Its gestures, without the waits.
    pub fn gestures(&self) -> impl Iterator<Item = Gesture> {
        self.0.iter().map(|step| step.gesture).filter(|&gesture| gesture != Gesture::Wait)
    }

    pub fn inputs(&self) -> Inputs {
        let (mut inputs, mut frame) = (Inputs::default(), 1);
        for step in &self.0 {
            step.gesture.add_to(&mut inputs, frame);
            frame += step.frames;
        }
        inputs
    }
}
