//! What an audit found. Each screen, layout and error opens in the inspector.

use std::path::Path;

use batchlab_assets::Files;
use batchlab_base::error::{Error, Result};
use batchlab_lang::{colon, sentences, tr};
use batchlab_report::audit::{Audit, Route};
use batchlab_report::terminal::plain;
use batchlab_report::{FORMAT, Report, draw_calls};
use batchlab_session::{Config, Inputs, Replay};
use egui::{RichText, Ui};

use crate::host::Host;
use crate::theme::{BAD, WARNING};
use crate::tiles::{self, Preview};
use crate::{language, widgets};

/// How many entries of each tab get a picture.
const MOST_PICTURES: usize = 48;
const MOST_TILES: usize = 300;

pub struct AuditView {
    config: Config,
    title: String,
    /// Screens, layouts and errors, each with the title of its tab.
    groups: Vec<(String, Vec<Entry>)>,
    tab: usize,
    notice: Option<Error>,
}

pub enum Choice {
    Leave,
    Inspect(Box<Config>, u32),
}

struct Entry {
    title: String,
    text: String,
    /// `None` for an error.
    peak: Option<u32>,
    /// With the frame to show.
    scene: Result<(Config, u32)>,
    preview: Preview,
}

impl AuditView {
    pub const FILE_NAME: &str = "audit.json";

    /// The config's scene is the audit's file. The rest of it is how the game is to run.
    pub fn load(config: &Config) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", config.scene.display()));
        let bytes = Files::default().peek(&config.scene)?;
        let audit: Audit =
            serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| damaged(&error))?;
        if audit.format > FORMAT || audit.game.is_empty() {
            return Err(damaged(&"this batchlab cannot read it; `batchlab audit GAME -o DIR` writes one that it can"));
        }
        let folder = config.scene.parent().unwrap_or(Path::new(""));
        let game = dunce::canonicalize(folder.join(&audit.game))
            .map_err(|error| damaged(&format_args!("its game, {}, cannot be opened: {error}", audit.game)))?;
        let follow = |route: &Route| {
            let replay =
                route.replay.as_ref().map_or(Ok(Replay::default()), |file| Replay::load(&folder.join(file)))?;
            let keep_going = config.keep_going || route.keep_going;
            Ok((
                Config { scene: game.clone(), inputs: replay.inputs, keep_going, ..config.clone() },
                route.frame.max(1),
            ))
        };
        let entry = |title: &str, text, peak, scene| Entry {
            title: plain(title, 200),
            text,
            peak,
            scene,
            preview: Preview::default(),
        };
        let screens =
            audit.screens.iter().map(|it| entry(&it.name, about(&it.report), Some(it.peak), follow(&it.route)));
        let layouts = audit.layouts.iter().map(|it| {
            let alone = Config { scene: game.join(&it.file), inputs: Inputs::default(), ..config.clone() };
            let text = it.report.as_ref().map_or_else(|| plain(it.error.as_deref().unwrap_or_default(), 300), about);
            entry(
                it.file.rsplit('/').next().unwrap_or_default(),
                text,
                it.report.as_ref().map(|_| it.peak),
                Ok((alone, 1)),
            )
        });
        let errors = audit.errors.iter().map(|it| {
            let title = if it.route.frame == 0 {
                tr!("audit-at-start").into()
            } else {
                tr!("audit-on-frame", frame = it.route.frame)
            };
            entry(&title, plain(&it.message, 300), None, follow(&it.route))
        });
        let groups = [
            (tr!("audit-screens"), Vec::from_iter(screens)),
            (tr!("audit-layouts"), layouts.collect()),
            (tr!("audit-errors"), errors.collect()),
        ];
        let groups = groups.into_iter().filter(|(_, entries)| !entries.is_empty());
        Ok(Self {
            config: config.clone(),
            title: tr!("audit-of", game = plain(&game.file_name().unwrap_or_default().to_string_lossy(), 60)),
            groups: groups.map(|(title, entries)| (format!("{title} ({})", entries.len()), entries)).collect(),
            tab: 0,
            notice: None,
        })
    }

    /// Translates the view's own text. The causes stay in the language that the audit was made in.
    pub fn reword(&mut self) {
        if let Ok(reworded) = Self::load(&self.config) {
            *self = Self { tab: self.tab, ..reworded };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<Choice> {
        let entries = self.groups.get_mut(self.tab).into_iter().flat_map(|(_, entries)| entries).take(MOST_PICTURES);
        let previews = entries.filter_map(|entry| Some((&mut entry.preview, entry.scene.as_ref().ok()?)));
        Preview::load_next_with(ui, host, previews, Clone::clone);
        tiles::page(ui, |ui| self.page(ui))
    }

    fn page(&mut self, ui: &mut Ui) -> Option<Choice> {
        let mut chosen = None;
        ui.horizontal(|ui| {
            chosen = ui.button(tr!("back-to-gallery")).clicked().then_some(Choice::Leave);
            ui.label(widgets::strong(&self.title, 24.0));
            widgets::right(ui, language::menu);
        });
        let pitch = tr!("audit-about");
        ui.label(RichText::new(if self.groups.is_empty() { tr!("audit-empty") } else { pitch }).size(15.0));
        self.notice.iter().for_each(|error| _ = ui.colored_label(BAD, plain(&error.to_string(), 400)));
        let titles = Vec::from_iter(self.groups.iter().map(|(title, _)| title.as_str()).enumerate());
        ui.horizontal(|ui| widgets::tabs(ui, &mut self.tab, &titles));
        ui.add_space(8.0);
        let entries = self.groups.get(self.tab).map_or(&[][..], |(_, entries)| entries);
        tiles::grid(ui, &entries[..entries.len().min(MOST_TILES)], |ui, entry, width| {
            let (badge, color) = entry.peak.map_or((tr!("error").into(), BAD), |peak| (draw_calls(peak), WARNING));
            if tiles::tile(ui, width, entry.preview.picture.as_ref(), &entry.title, &entry.text, (&badge, color)) {
                let start = |(config, frame)| Choice::Inspect(Box::new(config), frame);
                (chosen, self.notice) = (entry.scene.clone().ok().map(start), entry.scene.clone().err());
            }
        });
        widgets::more(ui, entries.len(), MOST_TILES);
        chosen
    }
}

/// Its findings and its main cause.
fn about(report: &Report) -> String {
    let findings = (!report.findings.is_empty()).then(|| tr!("audit-findings", count = report.findings.len()));
    let cause = report.causes.first().map_or(tr!("audit-no-breaks").into(), |cause| {
        let line = cause.source.rsplit('/').next().unwrap_or_default();
        tr!("audit-cause", cost = cause.cost, line) + colon() + &cause.title
    });
    plain(&sentences(findings.into_iter().chain([cause])), 300)
}
