//! A script with each line's cost in the gutter. It can be edited and saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use batchlab_base::error::Result;
use batchlab_base::source::Line;
use batchlab_lang::{colon, list, tr};
use batchlab_report::terminal::plain;
use batchlab_report::{Break, draw_calls};
use batchlab_snapshot::NodeId;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Button, ComboBox, Frame, Galley, Id, Key, Margin, Modifiers, Rangef, Rect, Role, ScrollArea, Sense,
    TextBuffer, TextEdit, Ui, WidgetInfo, vec2,
};

use super::{Hover, PanelContext};
use crate::buffer::Buffer;
use crate::theme::{BAD, CHOSEN, FAINT, PANEL, WARNING, WELL};
use crate::{editor, theme, widgets};

const LINE_HEIGHT: f32 = 15.0;
const COST_WIDTH: f32 = 38.0;
const GUTTER: f32 = COST_WIDTH + 32.0;

#[derive(Default)]
pub struct Source {
    /// The file on show, and those with unsaved edits.
    buffers: BTreeMap<PathBuf, Result<Buffer>>,
    /// The file on show, and the line that is marked in it.
    place: Option<(PathBuf, u32)>,
    scrolls: bool,
    /// The selection whose line was last shown.
    followed: Option<NodeId>,
    /// Colouring a whole file is too slow for every frame.
    layout: Option<LayoutJob>,
}

/// What the gutter has for one line.
#[derive(Default)]
struct Mark {
    draws: Vec<usize>,
    /// Each cause's and finding's words.
    notes: Vec<String>,
    nodes_found: Vec<NodeId>,
}

impl Source {
    pub fn go_to(&mut self, line: &Line, selected: Option<NodeId>) {
        (self.place, self.scrolls, self.followed) = (Some((line.file.path.clone(), line.number)), true, selected);
    }

    /// Rereads the files, except those with unsaved edits.
    pub fn refresh(&mut self) {
        self.buffers.retain(|_, buffer| buffer.as_ref().is_ok_and(Buffer::is_edited));
    }

    pub fn title(&self) -> &'static str {
        if self.buffers.values().flatten().any(Buffer::is_edited) {
            tr!("tab-source-edited")
        } else {
            tr!("tab-source")
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(id) = cx.live.selected.filter(|&id| self.followed != Some(id)) {
            let cut = cx.state.draw.and_then(|draw| Break::before(cx.snapshot, draw)?.source);
            let line = cut.filter(|line| !line.file.is_layout()).or_else(|| script_line(cx, id));
            line.into_iter().for_each(|line| self.go_to(line, Some(id)));
        }
        if self.place.is_none() {
            let dearest = cx.summary.causes.iter().filter_map(|cause| cause.source.as_ref());
            let line =
                dearest.chain(cx.tree().nodes().filter_map(|node| cx.source(node.id))).find(|it| !it.file.is_layout());
            line.into_iter().for_each(|line| self.go_to(line, None));
        }
        let (path, marked) = self.place.clone().unwrap_or_else(|| (cx.live.config().scene.clone(), 0));
        self.buffers.entry(path.clone()).or_insert_with(|| Buffer::open(&path));
        ui.horizontal(|ui| widgets::right(ui, |ui| self.bar(ui, cx, &path, marked)));
        match self.buffers.get_mut(&path) {
            Some(Ok(buffer)) => {
                buffer.read_only.into_iter().for_each(|why| _ = ui.label(widgets::faint(why.text())));
                let scroll_to = std::mem::take(&mut self.scrolls).then_some(marked);
                text(ui, cx, buffer, &mut self.layout, marked, scroll_to);
            }
            Some(Err(error)) => _ = ui.colored_label(BAD, widgets::sentence(&plain(&error.to_string(), 400))),
            None => ui.ctx().request_repaint(),
        }
    }

    /// From right to left.
    fn bar(&mut self, ui: &mut Ui, cx: &mut PanelContext, path: &Path, marked: u32) {
        if widgets::symbol_button(ui, "↗", tr!("open-in-editor")).clicked() {
            cx.state.notice = editor::open(path, marked.max(1)).err().map(Err);
        }
        if let Some(Ok(buffer)) = self.buffers.get_mut(path) {
            let is_edited = buffer.is_edited();
            if ui.add_enabled(is_edited, Button::new(tr!("revert"))).clicked() {
                cx.state.notice = buffer.revert().err().map(Err);
            }
            let save = ui.add_enabled(is_edited, Button::new(tr!("save")).selected(is_edited)).on_hover_text("Ctrl+S");
            if (ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) || save.clicked()) && is_edited {
                let kept = |path: PathBuf| tr!("saved-by-another", path = path.display());
                match buffer.save() {
                    Ok(theirs) => cx.state.lasting_notice = theirs.map(kept),
                    Err(error) => cx.state.notice = Some(Err(error)),
                }
            }
        }
        let files = ComboBox::from_id_salt("file").width(ui.available_width()).height(420.0).truncate();
        files
            .selected_text(short_name(cx, path))
            .show_ui(ui, |ui| self.files(ui, cx, path))
            .response
            .accessible_name(tr!("source-file"));
    }

    /// The scripts that the scene has read, the costliest first.
    fn files(&mut self, ui: &mut Ui, cx: &PanelContext, shown: &Path) {
        let is_script =
            |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lua")) && path.is_file();
        let paths = cx.live.files().iter().filter(is_script).chain(self.buffers.keys());
        let mut costs: BTreeMap<_, _> = paths.map(|path| (path.clone(), (0, 0))).collect();
        for (line, cause) in cx.summary.causes.iter().filter_map(|cause| Some((cause.source.as_ref()?, cause))) {
            if let Some((cost, dearest)) = costs.get_mut(&line.file.path) {
                (*cost, *dearest) = (*cost + cause.batches.len(), if *cost == 0 { line.number } else { *dearest });
            }
        }
        let mut costs = Vec::from_iter(costs);
        costs.sort_by_key(|&(_, (cost, _))| std::cmp::Reverse(cost));
        for (path, (cost, dearest)) in costs {
            let is_edited = self.buffers.get(&path).into_iter().flatten().any(Buffer::is_edited);
            let name = short_name(cx, &path) + if is_edited { " •" } else { "" };
            let title = list([name].into_iter().chain((cost > 0).then(|| draw_calls(cost))));
            if ui.selectable_label(path == shown, title).clicked() {
                (self.place, self.scrolls) = (Some((path, dearest)), true);
                self.refresh();
            }
        }
    }
}

/// A node's script line. For a node of a layout file, it is the line that loads the file.
fn script_line<'a>(cx: &PanelContext<'a>, id: NodeId) -> Option<&'a Line> {
    let origin = cx.snapshot.origin(id);
    origin.source.iter().chain(&origin.callers).find(|line| !line.file.is_layout() && !line.file.is_framework())
}

fn short_name(cx: &PanelContext, path: &Path) -> String {
    let mut inside = cx.live.config().scene.ancestors().take(2).filter_map(|folder| path.strip_prefix(folder).ok());
    let name = inside.find(|name| name.file_name().is_some()).unwrap_or(path);
    plain(&name.display().to_string(), 200)
}

fn text(
    ui: &mut Ui,
    cx: &mut PanelContext,
    buffer: &mut Buffer,
    layout: &mut Option<LayoutJob>,
    marked: u32,
    scroll_to: Option<u32>,
) {
    let (area, id) = (ui.available_rect_before_wrap(), Id::unique(("source", &buffer.path)));
    let (gutter, page) = area.split_left_right_at_x(area.left() + GUTTER);
    ui.painter().rect_filled(area, 4, WELL);
    let highlight = ui.painter().add(egui::Shape::Noop);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
        layout.take_if(|job| job.text != text.as_str());
        ui.painter().layout_job(layout.get_or_insert_with(|| colored(text.as_str())).clone())
    };
    let editor = |ui: &mut Ui| {
        let fixed = buffer.read_only.map(|_| buffer.text.clone());
        let mut fixed = fixed.as_deref();
        let text: &mut dyn TextBuffer = if let Some(fixed) = &mut fixed { fixed } else { &mut buffer.text };
        let field = TextEdit::multiline(text).id(id).code_editor().frame(Frame::new().inner_margin(Margin::same(4)));
        let output = field.desired_width(f32::INFINITY).min_size(page.size()).layouter(&mut layouter).show(ui);
        output.response.response.clone().accessible_name(tr!("source-text"));
        if let Some(row) = scroll_to.and_then(|number| rows(&output.galley, output.galley_pos.y, number.max(1))) {
            let left = ui.min_rect().left();
            let instant = egui::style::ScrollAnimation::none();
            ui.scroll_to_rect_animation(Rect::from_x_y_ranges(left..=left, row), Some(Align::Center), instant);
        }
        (output.galley, output.galley_pos.y)
    };
    let scroll = ScrollArea::both().id_salt(id).auto_shrink(false);
    let (galley, top) =
        ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| scroll.show(ui, editor).inner).inner;
    if let Some(row) = rows(&galley, top, marked) {
        let band = Rect::from_x_y_ranges(area.x_range(), row).intersect(area);
        ui.painter().set(highlight, egui::Shape::rect_filled(band, 0, CHOSEN.gamma_multiply(0.6)));
    }
    paint_gutter(ui, cx, buffer, &galley, top, gutter);
}

fn colored(text: &str) -> LayoutJob {
    let mut job = widgets::lua(text);
    job.sections.iter_mut().for_each(|section| section.format.line_height = Some(LINE_HEIGHT));
    job
}

/// From the top to the bottom of a line.
fn rows(galley: &Galley, top: f32, number: u32) -> Option<Rangef> {
    let row = galley.rows.get((number as usize).checked_sub(1)?)?.rect();
    Some(Rangef::new(top + row.top(), top + row.bottom()))
}

fn paint_gutter(ui: &Ui, cx: &mut PanelContext, buffer: &Buffer, galley: &Galley, top: f32, gutter: Rect) {
    let (painter, mut marks) = (ui.painter_at(gutter), marks(cx, buffer, galley));
    let first = galley.rows.partition_point(|row| top + row.rect().bottom() < gutter.top()) as u32 + 1;
    let lines =
        (first..).map_while(|number| Some((number, rows(galley, top, number).filter(|it| it.min < gutter.bottom())?)));
    for (number, row) in lines {
        let (cost, digits) =
            Rect::from_x_y_ranges(gutter.x_range(), row).split_left_right_at_x(gutter.left() + COST_WIDTH);
        painter.text(
            digits.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            number,
            theme::code(),
            FAINT.gamma_multiply(0.7),
        );
        let Some(Mark { draws, notes, nodes_found }) = marks.remove(&number) else { continue };
        let figure = if draws.is_empty() { String::new() } else { draws.len().to_string() };
        let (figure, fill) = if nodes_found.is_empty() { (figure, WARNING) } else { (figure + "!", BAD) };
        painter.rect_filled(cost.shrink2(vec2(4.0, 0.5)), 3, fill);
        painter.text(cost.center(), Align2::CENTER_CENTER, figure, theme::bold(11.0), PANEL);
        let response = ui.interact(cost.intersect(gutter), ui.make_persistent_id(("cost", number)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, tr!("line-notes", number, notes = notes.join("; ")))
        });
        if response.hovered() {
            cx.hover(if draws.is_empty() { Hover::Nodes(nodes_found) } else { Hover::Draws(draws.clone()) });
        }
        if let Some(&draw) = draws.first().filter(|_| response.clicked()) {
            cx.select_draw(draw);
        }
        response.on_hover_text(notes.join("\n"));
    }
}

/// The marks by line number. A mark moves with its line, and is dropped if the line is edited.
fn marks(cx: &PanelContext, buffer: &Buffer, galley: &Galley) -> BTreeMap<u32, Mark> {
    let shift = if buffer.is_edited() { buffer.lines_added() } else { 0 };
    let now = |line: &Option<Line>| {
        let line = line.as_ref().filter(|line| line.file.path == buffer.path)?;
        let row = |number: u32| galley.rows.get((number as usize).checked_sub(1)?);
        let is_there = |&number: &u32| row(number).is_some_and(|row| row.text().trim() == line.text().trim());
        [line.number, (i64::from(line.number) + shift) as u32].into_iter().find(is_there)
    };
    let mut marks = BTreeMap::<_, Mark>::new();
    for (cause, title) in cx.summary.causes.iter().zip(&cx.summary.titles) {
        let Some(number) = now(&cause.source) else { continue };
        let mark = marks.entry(number).or_default();
        mark.draws.extend(&cause.batches);
        mark.notes.push(draw_calls(cause.batches.len()) + colon() + title);
    }
    let findings = cx.findings.iter().flat_map(|findings| findings.iter());
    for (number, finding) in findings.filter_map(|finding| Some((now(&finding.source)?, finding))) {
        let mark = marks.entry(number).or_default();
        mark.nodes_found.extend(finding.nodes.iter().take(super::stage::MOST_LIT));
        mark.notes.push(format!("{}: {}", finding.rule.name, plain(&finding.message, 200)));
    }
    marks
}
