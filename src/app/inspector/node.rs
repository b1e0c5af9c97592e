//! The selected node: what it is, and the controls that try an edit of it.

use batchlab_lang::tr;
use batchlab_report::terminal::plain;
use batchlab_snapshot::{NodeId, Role};
use batchlab_whatif::{Change, Edit, Target};
use egui::{Checkbox, DragValue, Grid, Label, RichText, Ui};

use super::stacking::Neighbours;
use super::{PanelContext, materials};
use crate::description::Description;
use crate::theme::{ACCENT, GOOD};
use crate::widgets;

/// How many lines of a node's creation stack are listed.
const CALLERS: usize = 6;

/// What stands in the panel until something is selected.
pub fn welcome(ui: &mut Ui, description: &Description) {
    ui.add_space(6.0);
    if let Some(suggestion) = &description.suggestion {
        ui.label(widgets::strong(&description.title, 16.0));
        ui.label(RichText::new(&description.text).size(13.0));
        ui.label(RichText::new(suggestion.replace('`', "")).size(13.0).color(GOOD));
        ui.add_space(6.0);
    }
    widgets::heading(ui, tr!("welcome"));
    let steps = [
        (tr!("welcome-strip"), tr!("welcome-strip-text")),
        (tr!("welcome-cause"), tr!("welcome-cause-text")),
        (tr!("welcome-edit"), tr!("welcome-edit-text")),
    ];
    for (number, (title, text)) in (1..).zip(steps) {
        widgets::card(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.label(widgets::strong(number.to_string(), 18.0).color(ACCENT));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(widgets::strong(title, 13.0));
                    ui.label(widgets::faint(text));
                });
            });
        });
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, id: NodeId, neighbours: &mut Neighbours) {
    let (node, frame) = (&cx.tree()[id], cx.frame());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        ui.add(Label::new(widgets::strong(cx.label(id), 16.0)).truncate());
        if !node.name.is_empty() {
            ui.label(widgets::faint(node.short_class()));
        }
    });
    let origin = cx.snapshot.origin(id);
    if let Some(line) = &origin.source {
        cx.link(ui, line);
        widgets::code_block(ui, line.text());
    }
    let position = cx
        .summary
        .position(id.owner())
        .and_then(|position| Some((position, frame.batches.get(position.draw as usize)?)));
    ui.horizontal_wrapped(|ui| {
        if let Some((position, _)) = position.filter(|_| ui.button(tr!("why-draw-call")).clicked()) {
            cx.state.draw = Some(position.draw as usize);
        }
        if let Some(parent) = node.parent.filter(|_| ui.button(tr!("select-parent")).clicked()) {
            cx.select_node(Some(parent));
        }
    });
    neighbours.show(ui, cx, id);
    widgets::heading(ui, tr!("in-the-frame"));
    Grid::new("facts").num_columns(2).min_row_height(16.0).spacing([14.0, 4.0]).show(ui, |ui| {
        let mut fact = |name: &str, value: String| {
            ui.label(widgets::faint(name));
            ui.add(Label::new(RichText::new(plain(&value, 200)).size(13.0)).truncate());
            ui.end_row();
        };
        match position {
            Some((position, batch)) => {
                fact(tr!("fact-visit"), (position.visit + 1).to_string());
                fact(tr!("fact-draw-call"), tr!("one-of", number = position.draw + 1, all = frame.batches.len()));
                fact(tr!("fact-texture"), materials::name(frame, &batch.material).into());
                fact(tr!("fact-blend"), batch.material.blend.to_string());
            }
            None if cx.tree().is_hidden(id) => fact(tr!("fact-draw-call"), tr!("fact-hidden").into()),
            None => fact(tr!("fact-draw-call"), tr!("fact-undrawn").into()),
        }
    });
    if !origin.callers.is_empty() {
        widgets::heading(ui, tr!("callers"));
        origin.callers.iter().take(CALLERS).for_each(|line| cx.link(ui, line));
    }
}

pub fn what_if(ui: &mut Ui, cx: &mut PanelContext, id: NodeId) {
    // A script reaches a widget and a button's title, but no other part.
    let tree = cx.tree();
    let button = tree[id].parent.filter(|_| tree[id].role == Role::Title);
    let part = tree.lineage(id).take_while(|&id| tree[id].is_inner()).last().filter(|_| button.is_none());
    let id = part.and_then(|part| tree[part].parent).unwrap_or(id);
    let (node, line) = (&tree[id], cx.source(button.unwrap_or(id)));
    ui.add_space(6.0);
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::strong(tr!("what-if"), 14.0).color(ACCENT));
            if let Some(line) = line {
                let choices = [(false, tr!("this-node")), (true, &*tr!("whole-line", number = line.number))];
                widgets::right(ui, |ui| widgets::segmented(ui, &mut cx.state.whole_line, &choices));
            }
        });
        let target = match line.filter(|_| cx.state.whole_line) {
            Some(line) if button.is_some() => Target::Titles { line: line.clone() },
            Some(line) => Target::Line { line: line.clone(), class: node.class },
            None => Target::Node(id),
        };
        let mut changes = Vec::new();
        for current in [Change::LocalZ(node.local_z), Change::GlobalZ(node.global_z)] {
            let row = |ui: &mut Ui| ui.horizontal(|ui| changes.extend(z_control(ui, current)));
            ui.add_enabled_ui(cx.state.moves.allow(current), row);
        }
        ui.horizontal(|ui| {
            let mut visible = node.visible;
            if ui.add_enabled(cx.state.moves.visibility, Checkbox::new(&mut visible, tr!("visible"))).changed() {
                changes.push(Change::Visible(visible));
            }
            widgets::right(ui, |ui| super::changes::buttons(ui, cx));
        });
        changes.into_iter().for_each(|change| cx.edit(Edit { target: target.clone(), change }));
    });
}

/// Gives the new Z, if the user chose one.
fn z_control(ui: &mut Ui, current: Change) -> Option<Change> {
    let (name, reach, old) = match current {
        Change::LocalZ(z) => (tr!("local-z"), tr!("local-z-reach"), f64::from(z)),
        Change::GlobalZ(z) => (tr!("global-z"), tr!("global-z-reach"), f64::from(z)),
        Change::Visible(_) => return None,
    };
    let (mut new, is_local) = (old, matches!(current, Change::LocalZ(_)));
    let label = ui.label(name);
    ui.label(widgets::faint(reach).size(11.0));
    widgets::right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        new += f64::from(widgets::symbol_button(ui, "+", &tr!("raise", name)).clicked());
        let field = DragValue::new(&mut new)
            .speed(0.05)
            .max_decimals(if is_local { 0 } else { 3 })
            .custom_formatter(|z, _| if is_local { z.to_string() } else { (z as f32).to_string() })
            .update_while_editing(false);
        ui.add(field.range(i32::MIN..=i32::MAX).clamp_existing_to_range(false).min_size(egui::vec2(40.0, 24.0)))
            .labelled_by(label.id);
        new -= f64::from(widgets::symbol_button(ui, "−", &tr!("lower", name)).clicked());
    });
    let change = if is_local { Change::LocalZ(new.round() as i32) } else { Change::GlobalZ(new as f32) };
    (change != current && new.is_finite()).then_some(change)
}
