//! The keys, and the overlay that lists them.

use batchlab_gl::View;
use batchlab_lang::{Message, message, tr};
use egui::{Grid, Id, Key, KeyboardShortcut, Modal, Modifiers, RichText, Ui};

use super::context::Requests;
use super::{Detail, Dock, PanelContext, Side, State, strip, timeline};
use crate::live::Live;
use crate::{theme, widgets};

struct Shortcut {
    keys: KeyboardShortcut,
    about: Message,
    act: fn(&mut PanelContext),
}

const fn key(key: Key, about: Message, act: fn(&mut PanelContext)) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::NONE, key), about, act }
}

const fn command(key: Key, about: Message, act: fn(&mut PanelContext)) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::COMMAND, key), about, act }
}

const RELOAD: Shortcut = command(Key::R, message!("key-reload"), |cx| cx.later(Live::reload));

/// These work even while the scene has the keyboard.
const ALWAYS: [Shortcut; 7] = [
    key(Key::F1, message!("key-help"), |cx| cx.state.help ^= true),
    key(Key::F2, message!("key-mode"), |cx| cx.state.interacts ^= true),
    key(Key::F5, message!("restart"), timeline::restart),
    key(Key::F6, message!("key-pause"), timeline::toggle_pause),
    key(Key::F7, message!("key-worst"), timeline::go_to_worst),
    RELOAD,
    command(Key::Z, message!("key-undo"), |cx| cx.later(Live::undo)),
];

const WHILE_PICKING: [Shortcut; 17] = [
    key(Key::Space, message!("key-pause"), timeline::toggle_pause),
    key(Key::Comma, message!("previous-frame"), |cx| cx.later(|live| live.seek(live.frame_number().saturating_sub(1)))),
    key(Key::Period, message!("next-frame"), |cx| cx.later(|live| live.seek(live.frame_number() + 1))),
    key(Key::W, message!("key-worst"), timeline::go_to_worst),
    key(Key::B, message!("key-baseline"), timeline::toggle_pin),
    key(Key::ArrowLeft, message!("key-fewer"), |cx| strip::step(cx, -1)),
    key(Key::ArrowRight, message!("key-more"), |cx| strip::step(cx, 1)),
    key(Key::Escape, message!("key-escape"), |cx| {
        (cx.state.draw_limit, cx.state.notice) = (None, None);
        cx.select_node(None);
    }),
    key(Key::Num1, message!("key-normal"), |cx| cx.state.view = View::Normal),
    key(Key::Num2, message!("key-batches"), |cx| cx.state.view = View::Batches),
    key(Key::Num3, message!("key-overdraw"), |cx| cx.state.view = View::Overdraw),
    key(Key::Num4, message!("key-stencil"), |cx| cx.state.view = View::Stencil),
    key(Key::F, message!("key-fit"), |cx| cx.state.zoom = None),
    key(Key::T, message!("key-tree"), |cx| {
        cx.state.side = if cx.state.side == Side::Tree { Side::Causes } else { Side::Tree }
    }),
    key(Key::P, message!("key-pipeline"), |cx| {
        cx.state.dock = if cx.state.dock == Dock::Pipeline { Dock::Draws } else { Dock::Pipeline }
    }),
    key(Key::S, message!("key-source"), |cx| {
        cx.state.detail = if cx.state.detail == Detail::Source { Detail::Selection } else { Detail::Source }
    }),
    key(Key::Questionmark, message!("help"), |cx| cx.state.help = true),
];

const MOUSE: [(Message, Message); 4] = [
    (message!("mouse-click"), message!("mouse-click-does")),
    (message!("mouse-drag"), message!("mouse-drag-does")),
    (message!("mouse-wheel"), message!("mouse-wheel-does")),
    (message!("mouse-drop"), message!("mouse-drop-does")),
];

pub fn handle(ui: &Ui, cx: &mut PanelContext) {
    if ui.ctx().text_edit_focused() {
        return;
    }
    // A focused control has its own use for Space and the arrows.
    let is_picking = !cx.state.interacts && !cx.state.help && !ui.ctx().egui_wants_keyboard_input();
    for shortcut in ALWAYS.iter().chain(WHILE_PICKING.iter().filter(|_| is_picking)) {
        if ui.input_mut(|input| input.consume_shortcut(&shortcut.keys)) {
            (shortcut.act)(cx);
            ui.ctx().request_repaint();
        }
    }
}

/// The one key that works before a scene has loaded.
pub fn handle_reload(ui: &Ui, requests: &mut Requests) {
    if ui.input_mut(|input| input.consume_shortcut(&RELOAD.keys)) {
        requests.later(Live::reload);
    }
}

pub fn help(ui: &Ui, state: &mut State) {
    if !state.help {
        return;
    }
    let named = |shortcuts: &[Shortcut]| -> Vec<(String, &str)> {
        let name = |keys: &KeyboardShortcut| match keys.logical_key {
            Key::Comma | Key::Period | Key::Questionmark => keys.logical_key.symbol_or_name().to_owned(),
            _ => keys.format(&egui::ModifierNames::NAMES, cfg!(target_os = "macos")),
        };
        shortcuts.iter().map(|shortcut| (name(&shortcut.keys), shortcut.about.text())).collect()
    };
    let table = |ui: &mut Ui, title: &str, rows: Vec<(String, &str)>| {
        ui.add_space(6.0);
        widgets::heading(ui, title);
        Grid::new(title).min_col_width(56.0).min_row_height(18.0).show(ui, |ui| {
            for (keys, about) in rows {
                ui.label(RichText::new(keys).font(theme::bold(13.0)).color(theme::ACCENT));
                ui.label(about);
                ui.end_row();
            }
        });
    };
    let modal = Modal::new(Id::unique("help")).frame(theme::card().inner_margin(24)).show(ui.ctx(), |ui| {
        ui.set_width(640.0);
        ui.label(widgets::strong(tr!("help-title"), 20.0));
        ui.label(tr!("help-modes"));
        ui.columns_const(|[left, right]| {
            table(left, tr!("help-always"), named(&ALWAYS));
            table(left, tr!("help-scene"), MOUSE.map(|(action, about)| (action.to_string(), about.text())).into());
            table(right, tr!("help-pick"), named(&WHILE_PICKING));
        });
        ui.add_space(6.0);
        ui.button(tr!("close")).clicked()
    });
    state.help = !(modal.inner || modal.should_close());
}
