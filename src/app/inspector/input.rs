//! The user's mouse and keys, as input to the scene.

use batchlab_scene::events::{Input, MouseAction, MouseButton, Phase};
use egui::output::IMEOutput;
use egui::{Event, ImeEvent, Key, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use rustc_hash::FxHashSet;

use super::PanelContext;
use super::projection::Projection;
use crate::live::is_move;

/// How many points of a touchpad's scroll make one notch of a wheel.
const POINTS_TO_A_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Controller {
    /// A button that went down on the scene. It is followed outside the picture too.
    held: Option<MouseButton>,
    /// The keys that were pressed in the scene. The release of any other key belongs to a shortcut.
    keys: FxHashSet<i32>,
}

impl Controller {
    pub fn forward(&mut self, ui: &Ui, cx: &mut PanelContext, stage: &Response, projection: Projection) {
        let pointer = ui.input(|input| input.pointer.latest_pos()).unwrap_or_default();
        let is_on_scene =
            |at: Pos2| stage.contains_pointer() && cx.state.picture.is_some_and(|picture| picture.contains(at));
        let takes_keys = !ui.ctx().text_edit_focused() && !cx.state.help;
        if takes_keys {
            // Tab and Space are the scene's, and must not reach a button.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        // An input method takes the keys, so it is on only for a text field.
        if let Some(rect) = cx.state.picture.filter(|_| takes_keys && cx.picture.takes_text) {
            let cursor_rect = egui::Rect::from_center_size(rect.center(), egui::vec2(1.0, 16.0));
            let purpose = egui::IMEPurpose::Normal;
            let ime = IMEOutput { purpose, rect: cursor_rect, cursor_rect, should_interrupt_composition: false };
            ui.output_mut(|output| output.ime = Some(ime));
        }
        let place = |at: Pos2| projection.to_frame(at).to_array();
        let mouse = |action, at, button, scroll| Input::Mouse { action, at: place(at), button, scroll };
        let mut inputs = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed, .. } => {
                    let Some(button) = mouse_button(button) else { continue };
                    if pressed && self.held.is_none() && is_on_scene(pos) {
                        self.held = Some(button);
                    } else if pressed || self.held.take_if(|held| *held == button).is_none() {
                        continue;
                    }
                    let (phase, action) =
                        if pressed { (Phase::Began, MouseAction::Down) } else { (Phase::Ended, MouseAction::Up) };
                    inputs.extend((button == MouseButton::Left).then(|| Input::Touch { phase, at: place(pos) }));
                    inputs.push(mouse(action, pos, Some(button), [0.0; 2]));
                }
                Event::PointerMoved(at) if self.held.is_some() || (is_on_scene(at) && !cx.live.is_paused()) => {
                    inputs.extend(
                        (self.held == Some(MouseButton::Left))
                            .then(|| Input::Touch { phase: Phase::Moved, at: place(at) }),
                    );
                    inputs.push(mouse(MouseAction::Move, at, self.held, [0.0; 2]));
                }
                Event::MouseWheel { unit, delta, modifiers, .. } if is_on_scene(pointer) && !modifiers.command => {
                    let notches = if unit == MouseWheelUnit::Point { delta / POINTS_TO_A_NOTCH } else { delta };
                    // The engine's Y is positive for a wheel that is rolled towards the user.
                    inputs.push(mouse(MouseAction::Scroll, pointer, None, [notches.x, -notches.y]));
                }
                Event::Key { key, physical_key, pressed, .. } if takes_keys || !pressed => {
                    let changes = |code: &i32| if pressed { self.keys.insert(*code) } else { self.keys.remove(code) };
                    inputs.extend(
                        key_code(physical_key.unwrap_or(key)).filter(changes).map(|code| Input::Key { code, pressed }),
                    );
                    let typed = [(Key::Backspace, "\u{8}"), (Key::Enter, "\n")]
                        .into_iter()
                        .find(|typed| pressed && typed.0 == key);
                    inputs.extend(typed.map(|(_, text)| Input::Text { text: text.into() }));
                }
                Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text)) if takes_keys => {
                    inputs.push(Input::Text { text })
                }
                _ => {}
            }
        }
        if !inputs.is_empty() {
            cx.requests.played |= !inputs.iter().all(is_move);
            cx.later(|live| inputs.into_iter().for_each(|input| live.send(input)));
        }
    }
}

fn mouse_button(button: PointerButton) -> Option<MouseButton> {
    match button {
        PointerButton::Primary => Some(MouseButton::Left),
        PointerButton::Secondary => Some(MouseButton::Right),
        PointerButton::Middle => Some(MouseButton::Middle),
        PointerButton::Extra1 | PointerButton::Extra2 => None,
    }
}

/// The key's value in `cc.KeyCode`.
fn key_code(key: Key) -> Option<i32> {
    use Key::*;
    // Each run of keys has consecutive codes, from the one given.
    let runs: [(i32, &[Key]); 12] = [
        (6, &[Escape, Backspace, Tab]),
        (12, &[ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight]),
        (20, &[Insert, Home, PageUp, Delete, End, PageDown, ArrowLeft, ArrowRight, ArrowUp, ArrowDown]),
        (47, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Space]),
        (67, &[Quote]),
        (71, &[Plus, Comma, Minus, Period, Slash, Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]),
        (87, &[Semicolon]),
        (89, &[Equals]),
        (119, &[OpenBracket, Backslash, CloseBracket]),
        (123, &[Backtick, A, B, C, D, E, F, G, H, I, J, K, L, M]),
        (137, &[N, O, P, Q, R, S, T, U, V, W, X, Y, Z]),
        (164, &[Enter]),
    ];
    runs.into_iter().find_map(|(first, keys)| Some(first + keys.iter().position(|&listed| listed == key)? as i32))
}
