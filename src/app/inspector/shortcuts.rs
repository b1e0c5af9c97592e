//! The keys, and the overlay that lists them.

use batchlab_gl::View;
use egui::{Grid, Id, Key, KeyboardShortcut, Modal, Modifiers, RichText, Ui};

use super::context::Requests;
use super::{Detail, Dock, PanelContext, Side, State, strip, timeline};
use crate::live::Live;
use crate::{theme, widgets};

struct Shortcut {
    keys: KeyboardShortcut,
    about: &'static str,
    act: fn(&mut PanelContext),
}

const fn key(key: Key, about: &'static str, act: fn(&mut PanelContext)) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::NONE, key), about, act }
}

const fn command(key: Key, about: &'static str, act: fn(&mut PanelContext)) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(Modifiers::COMMAND, key), about, act }
}

const RELOAD: Shortcut = command(Key::R, "Reload", |cx| cx.later(Live::reload));

/// These work even while the scene has the keyboard.
const ALWAYS: [Shortcut; 7] = [
    key(Key::F1, "Show or hide this help", |cx| cx.state.help ^= true),
    key(Key::F2, "Switch between Pick and Interact", |cx| cx.state.interacts ^= true),
    key(Key::F5, "Restart from frame 1", timeline::restart),
    key(Key::F6, "Pause or play", timeline::toggle_pause),
    key(Key::F7, "Go to the worst frame", timeline::go_to_worst),
    RELOAD,
    command(Key::Z, "Undo the last edit", |cx| cx.later(Live::undo)),
];

const WHILE_PICKING: [Shortcut; 17] = [
    key(Key::Space, "Pause or play", timeline::toggle_pause),
    key(Key::Comma, "Previous frame", |cx| cx.later(|live| live.seek(live.frame_number().saturating_sub(1)))),
    key(Key::Period, "Next frame", |cx| cx.later(|live| live.seek(live.frame_number() + 1))),
    key(Key::W, "Go to the worst frame", timeline::go_to_worst),
    key(Key::B, "Pin or unpin the baseline", timeline::toggle_pin),
    key(Key::ArrowLeft, "Paint one draw call fewer", |cx| strip::step(cx, -1)),
    key(Key::ArrowRight, "Paint one draw call more", |cx| strip::step(cx, 1)),
    key(Key::Escape, "Paint all, and select nothing", |cx| {
        (cx.state.draw_limit, cx.state.notice) = (None, None);
        cx.select_node(None);
    }),
    key(Key::Num1, "Normal view", |cx| cx.state.view = View::Normal),
    key(Key::Num2, "Tint by batch", |cx| cx.state.view = View::Batches),
    key(Key::Num3, "Overdraw", |cx| cx.state.view = View::Overdraw),
    key(Key::Num4, "Stencil", |cx| cx.state.view = View::Stencil),
    key(Key::F, "Fit the scene to the window", |cx| cx.state.zoom = None),
    key(Key::T, "Tree or causes", |cx| {
        cx.state.side = if cx.state.side == Side::Tree { Side::Causes } else { Side::Tree }
    }),
    key(Key::P, "Pipeline or strip", |cx| {
        cx.state.dock = if cx.state.dock == Dock::Pipeline { Dock::Draws } else { Dock::Pipeline }
    }),
    key(Key::S, "Source or details", |cx| {
        cx.state.detail = if cx.state.detail == Detail::Source { Detail::Selection } else { Detail::Source }
    }),
    key(Key::Questionmark, "Help", |cx| cx.state.help = true),
];

const MOUSE: [(&str, &str); 4] = [
    ("Click", "Pick a node; again, the one below"),
    ("Drag", "Pan (middle button in Interact)"),
    ("Wheel", "Zoom (with Ctrl in Interact)"),
    ("Drop", "Open a scene file or a game's folder"),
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
        shortcuts.iter().map(|shortcut| (name(&shortcut.keys), shortcut.about)).collect()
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
        ui.label(widgets::strong("Keys and mouse", 20.0));
        ui.label(
            "Pick inspects the scene. Interact plays it: the mouse and the keys go to the script, and are recorded.",
        );
        ui.columns_const(|[left, right]| {
            table(left, "Always", named(&ALWAYS));
            table(left, "On the scene", MOUSE.map(|(action, about)| (action.into(), about)).into());
            table(right, "In Pick", named(&WHILE_PICKING));
        });
        ui.add_space(6.0);
        ui.button("Close").clicked()
    });
    state.help = !(modal.inner || modal.should_close());
}
