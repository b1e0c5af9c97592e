//! What a player does.

use serde::{Deserialize, Serialize};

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
