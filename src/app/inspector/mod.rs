//! The screen around a running scene: a file per panel.
//!
//! Panels read the scene through a [`PanelContext`], and ask it for changes, which are made once all have been drawn.

mod advice;
mod background;
mod breaks;
mod causes;
mod changes;
mod console;
mod context;
mod findings;
mod input;
mod materials;
mod node;
mod pipeline;
mod projection;
mod renderers;
mod shortcuts;
mod source;
mod stacking;
mod stage;
mod strip;
mod summary;
mod textures;
mod thumbnails;
mod timeline;
mod toolbar;
mod tree;

use std::path::PathBuf;

use batchlab_assets::BUILT_IN_SCRIPTS;
use batchlab_base::error::Result;
use batchlab_base::source::Line;
use batchlab_findings::Finding;
use batchlab_lang::{Lang, tr};
use batchlab_session::Config;
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};

use self::advice::Advice;
use self::background::Background;
pub use self::context::{Detail, Dock, Hover, Moves, PanelContext, Side, State};
use self::summary::{Cached, FrameSummary};
pub(crate) use self::thumbnails::Thumbnails;
use crate::description::Description;
use crate::host::Host;
use crate::live::Live;
use crate::start::{SceneStart, Start};
use crate::{editor, theme, widgets};

/// A panel that a puzzle shows in place of the advice.
pub type PuzzlePanel<'a> = &'a mut dyn FnMut(&mut Ui, &mut PanelContext);

pub struct Inspector {
    pub live: Live,
    pub state: State,
    summary: Cached<FrameSummary>,
    findings: Background<Vec<Finding>>,
    is_waiting: bool,
    panels: Panels,
    record: Option<PathBuf>,
    /// The language of the texts that it has cached.
    lang: Lang,
}

/// What each panel keeps from frame to frame.
#[derive(Default)]
struct Panels {
    advice: Advice,
    description: Description,
    neighbours: stacking::Neighbours,
    pipeline: pipeline::Pipeline,
    renderers: renderers::Renderers,
    source: source::Source,
    stage: stage::Stage,
    textures: textures::Textures,
    tree: tree::Tree,
}

impl Inspector {
    pub fn new(context: &Context, SceneStart { config, frame, record }: SceneStart) -> Self {
        // A game has to be tapped through before there is anything to inspect.
        let state =
            State { interacts: config.scene.is_dir(), has_editor: editor::chosen().is_some(), ..State::default() };
        let (panels, context) =
            (Panels { description: Description::of(&config.scene), ..Panels::default() }, context.clone());
        let live = Live::new(config, frame, move || context.request_repaint());
        Self {
            live,
            state,
            summary: Cached::default(),
            findings: Background::default(),
            is_waiting: false,
            panels,
            record,
            lang: Lang::current(),
        }
    }

    /// Whether the panels have yet to catch up with the snapshot.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Gives the screen to go to, if the user leaves this one.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Start> {
        self.update(ui.ctx(), host);
        self.show_panels(ui, host, None)
    }

    pub fn show_puzzle(&mut self, ui: &mut Ui, host: &mut Host, panel: PuzzlePanel) -> Option<Start> {
        self.update(ui.ctx(), host);
        self.show_panels(ui, host, Some(panel))
    }

    /// Shows the scene as it is: no time passes.
    pub fn show_panels(&mut self, ui: &mut Ui, host: &mut Host, puzzle: Option<PuzzlePanel>) -> Option<Start> {
        let (live, state, mut requests) = (&self.live, &mut self.state, context::Requests::default());
        let bar = Panel::top("toolbar").frame(theme::panel()).exact_size(50.0);
        match live.snapshot().zip(live.picture()) {
            Some((snapshot, picture)) => {
                let summary = self.summary.get(live, || FrameSummary::new(snapshot));
                let mut cx = PanelContext {
                    live,
                    snapshot,
                    picture,
                    summary,
                    state,
                    host,
                    findings: None,
                    requests: &mut requests,
                };
                cx.state.thumbnails.trim();
                cx.findings = self.findings.get(ui, &mut cx, batchlab_findings::findings);
                shortcuts::handle(ui, &mut cx);
                bar.show(ui, |ui| toolbar::show(ui, &mut cx, puzzle.is_some()));
                self.panels.show(ui, &mut cx, puzzle);
            }
            None => {
                bar.show(ui, |ui| ui.horizontal_centered(|ui| toolbar::title(ui, live, state, &mut requests)));
                well().show(ui, |ui| {
                    state.picture.iter().for_each(|&picture| stage::paint_picture(ui.painter(), host, picture));
                    console::status(ui, ui.max_rect(), live, state, &mut requests);
                });
                shortcuts::handle_reload(ui, &mut requests);
            }
        }
        self.apply(ui.ctx(), requests)
    }

    /// Lets the scene move on, and paints what has to be compared.
    fn update(&mut self, context: &Context, host: &mut Host) {
        let (live, state) = (&mut self.live, &mut self.state);
        if std::mem::replace(&mut self.lang, Lang::current()) != self.lang {
            live.reword();
            self.summary.clear();
            self.panels.advice.forget();
            (self.panels.description, state.notice) = (Description::of(&live.config().scene), None);
        }
        live.update().into_iter().for_each(|wait| context.request_repaint_after(wait));
        let messages = live.take_messages();
        let has_messages = !messages.is_empty();
        if has_messages {
            self.panels.description = Description::of(&live.config().scene);
            self.panels.source.refresh();
        }
        for message in messages {
            (state.fault, state.hides_error) = (None, false);
            if live.error().is_none() {
                state.notice = message.as_ref().err().cloned().map(Err);
            }
            (host.announce)(message);
        }
        let mut paint = |frame: &_, brightness| host.capture(frame, brightness).ok();
        match &mut live.reload {
            // The new frame is shown first. The pictures are compared on the next repaint.
            _ if has_messages => context.request_repaint(),
            Some(reload) => _ = reload.compare_pictures(&mut paint),
            None => {}
        }
        if let Some(comparison) = live.baseline.as_mut().and_then(|it| it.comparison.as_mut()).filter(|_| !has_messages)
        {
            comparison.compare_pictures(&mut paint);
        }
        match &mut live.trial {
            Some(trial) => {
                if let Some([old, new]) = trial.compare_pictures(&mut paint) {
                    state.edited_pixels = widgets::difference_mask(context, &old, &new);
                }
            }
            None => state.edited_pixels = None,
        }
        if let Some(draws) = live.snapshot().map(|snapshot| snapshot.frame.batches.len()) {
            state.draw.take_if(|draw| *draw >= draws);
            state.draw_limit.take_if(|limit| *limit > draws);
        }
    }

    fn apply(&mut self, context: &Context, requests: context::Requests) -> Option<Start> {
        let context::Requests { changes, hover, saves_input, played, copies_out, leaves, is_waiting } = requests;
        self.is_waiting = is_waiting;
        let reveals = std::mem::take(&mut self.state.will_reveal);
        if !changes.is_empty() || hover != self.state.hover || reveals {
            context.request_repaint();
        }
        (self.state.hover, self.state.reveals) = (hover, reveals);
        changes.into_iter().for_each(|change| change(&mut self.live));
        if let Some(line) = self.state.opened.take() {
            self.open(&line);
            context.request_repaint();
        }
        if saves_input || (played && self.record.is_some()) {
            let history = self.live.history();
            let (frames, peak) = (history.counts.len(), history.worst().map_or(0, |(_, peak)| peak));
            let saved = self.save_input().map(|path| tr!("saved-input", path = path.display(), frames, peak));
            self.state.notice = Some(saved).filter(|saved| saves_input || saved.is_err());
        }
        if copies_out {
            match editor::copy_out(&self.live.config().scene) {
                Ok(scene) => return Some(Start::scene(Config { scene, ..self.live.config().clone() })),
                Err(error) => self.state.notice = Some(Err(error)),
            }
        }
        leaves.then_some(Start::Gallery)
    }

    /// In the user's editor if they have named one, and else in the source panel.
    fn open(&mut self, line: &Line) {
        let has_editor = self.state.has_editor && !line.file.path.starts_with(BUILT_IN_SCRIPTS);
        if line.file.is_layout() {
            self.state.notice = Some(Ok(tr!("is-layout", name = line.file.name)));
        } else if has_editor || self.live.snapshot().is_none() {
            self.state.notice = editor::open(&line.file.path, line.number).err().map(Err);
        } else {
            self.state.detail = Detail::Source;
            self.panels.source.go_to(line, self.live.selected);
        }
    }

    fn save_input(&self) -> Result<PathBuf> {
        let stem = format!("{}-input", self.live.name().trim_end_matches(".lua"));
        let path =
            self.record.clone().map_or_else(|| editor::create_unused(&stem, "json").map(|(path, _)| path), Ok)?;
        self.live.config().inputs.save(&path).map(|()| path)
    }
}

impl Panels {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, puzzle: Option<PuzzlePanel>) {
        let (width, height) = (ui.available_width(), ui.available_height());
        Panel::bottom("timeline")
            .frame(theme::panel())
            .exact_size((height * 0.125).clamp(84.0, 132.0))
            .show(ui, |ui| timeline::show(ui, cx));
        let dock = if cx.state.dock == Dock::Draws { 128.0 } else { (height * 0.3).clamp(216.0, 280.0) };
        Panel::bottom("dock").frame(theme::panel()).exact_size(dock).show(ui, |ui| self.dock(ui, cx, puzzle.is_some()));
        let side = |panel: Panel, share: f32| {
            let size = (width * share).clamp(280.0, 420.0);
            panel.frame(theme::panel()).resizable(true).default_size(size).size_range(260.0..=(width * 0.4).max(280.0))
        };
        side(Panel::left("side"), 0.25).show(ui, |ui| self.side(ui, cx, puzzle));
        let right = match cx.state.detail {
            Detail::Selection | Detail::Findings => side(Panel::right("details"), 0.235),
            Detail::Source | Detail::Textures => side(Panel::right("wide details"), 0.0)
                .default_size(width * 0.39)
                .size_range(280.0..=(width * 0.6).max(280.0)),
        };
        right.show(ui, |ui| self.details(ui, cx));
        well().show(ui, |ui| self.stage.show(ui, cx));
        shortcuts::help(ui, cx.state);
    }

    fn side(&mut self, ui: &mut Ui, cx: &mut PanelContext, puzzle: Option<PuzzlePanel>) {
        let mut titles =
            vec![(Side::Causes, tr!("tab-causes")), (Side::Tree, tr!("tab-tree")), (Side::Changes, tr!("tab-changes"))];
        match puzzle {
            Some(_) => titles.insert(0, (Side::Guide, tr!("tab-puzzle"))),
            None => titles.insert(1, (Side::Guide, tr!("tab-advice"))),
        }
        ui.horizontal(|ui| widgets::tabs(ui, &mut cx.state.side, &titles));
        match (cx.state.side, puzzle) {
            (Side::Causes, _) => causes::show(ui, cx),
            (Side::Tree, _) => self.tree.show(ui, cx),
            (Side::Changes, _) => changes::show(ui, cx),
            (Side::Guide, Some(panel)) => panel(ui, cx),
            (Side::Guide, None) => self.advice.show(ui, cx),
        }
        ui.take_available_space();
    }

    fn details(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        // From the right, so that they keep their place when the panel widens.
        let titles = [
            (Detail::Findings, tr!("tab-findings")),
            (Detail::Textures, tr!("tab-textures")),
            (Detail::Source, self.source.title()),
            (Detail::Selection, tr!("tab-details")),
        ];
        let shown = cx.state.detail;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            widgets::right(ui, |ui| widgets::tabs(ui, &mut cx.state.detail, &titles));
        });
        match shown {
            Detail::Selection => self.selection(ui, cx),
            Detail::Source => self.source.show(ui, cx),
            Detail::Textures => self.textures.show(ui, cx),
            Detail::Findings => findings::show(ui, cx),
        }
        ui.take_available_space();
    }

    fn selection(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(id) = cx.live.selected {
            // The controls keep their place while what they change comes and goes above them.
            let controls = Panel::bottom("what if").frame(Frame::new()).show_separator_line(false).resizable(false);
            controls.show(ui, |ui| node::what_if(ui, cx, id));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (cx.state.draw, cx.live.selected) {
            (Some(draw), _) => breaks::show(ui, cx, draw),
            (None, Some(id)) => node::show(ui, cx, id, &mut self.neighbours),
            (None, None) => node::welcome(ui, &self.description),
        });
    }

    fn dock(&mut self, ui: &mut Ui, cx: &mut PanelContext, is_puzzle: bool) {
        let console = console::title(cx);
        let titles = [
            (Dock::Draws, tr!("tab-draw-calls")),
            (Dock::Pipeline, tr!("tab-pipeline")),
            (Dock::Renderers, tr!("tab-renderers")),
            (Dock::Console, &*console),
        ];
        ui.horizontal(|ui| {
            widgets::tabs(ui, &mut cx.state.dock, &titles);
            widgets::right(ui, |ui| strip::stepper(ui, cx));
        });
        match cx.state.dock {
            Dock::Draws => strip::show(ui, cx),
            Dock::Pipeline => self.pipeline.show(ui, cx),
            Dock::Renderers => self.renderers.show(ui, cx, is_puzzle),
            Dock::Console => console::show(ui, cx),
        }
    }
}

fn well() -> CentralPanel {
    CentralPanel::no_frame().frame(Frame::new().fill(theme::WELL))
}
