//! The window: the gallery, the inspector, an audit's results and the puzzles.
//!
//! `live` is the model, and knows no egui. The screens are egui code that knows no window, so tests can drive an
//! [`App`] without one. `shell` is the window itself.

mod audit;
mod buffer;
mod description;
mod editor;
mod gallery;
mod host;
pub mod inspector;
mod language;
pub mod live;
mod open;
pub mod puzzle;
mod shell;
mod start;
mod task;
mod theme;
mod tiles;
mod widgets;

use batchlab_lang::{Lang, message};
use egui::{Context, Panel, RichText, Ui, ViewportCommand};

pub use self::audit::AuditView;
use self::gallery::Gallery;
pub use self::host::{Announce, Host};
use self::inspector::Inspector;
pub use self::shell::run;
pub use self::start::{Choice, SceneStart, Start};

batchlab_lang::messages!("gallery", "inspector", "open", "puzzle", "window");

enum Screen {
    Gallery,
    Audit,
    Inspector(Box<Inspector>),
    Puzzle(Box<puzzle::Play>),
}

pub struct App {
    screen: Screen,
    gallery: Gallery,
    /// While it is open, the inspector leads back to it.
    audit: Option<Box<AuditView>>,
    /// The language of the loaded fonts, and of the screens' cached texts.
    lang: Lang,
    /// A language that was asked for, but has no installed font.
    fontless: Option<Lang>,
    pub host: Host,
}

impl App {
    pub fn new(context: &Context, host: Host, start: Start) -> Self {
        theme::install(context);
        let (gallery, lang) = (Gallery::new(), Lang::current());
        let mut app = Self { screen: Screen::Gallery, gallery, audit: None, lang, fontless: None, host };
        app.follow_language(context);
        app.open(context, start);
        app
    }

    /// Runs one frame of the interface.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.lang != Lang::current() {
            self.follow_language(ui.ctx());
        }
        if let Some(lang) = self.fontless {
            let text = RichText::new(language::lacks_font(lang)).color(theme::WARNING);
            let banner = Panel::top("language").frame(theme::panel()).resizable(false);
            self.fontless.take_if(|_| banner.show(ui, |ui| widgets::closable(ui, text)).inner);
        }
        let chosen = match &mut self.screen {
            Screen::Gallery => self.gallery.show(ui, &mut self.host),
            Screen::Audit => match self.audit.as_mut().and_then(|audit| audit.show(ui, &mut self.host)) {
                Some(audit::Choice::Inspect(config, frame)) => {
                    Some(Start::Scene(Box::new(SceneStart { config: *config, frame, record: None })))
                }
                Some(audit::Choice::Leave) => Some(Start::Gallery),
                None => None,
            },
            Screen::Inspector(inspector) => match inspector.show(ui, &mut self.host) {
                Some(Start::Gallery) if self.audit.is_some() => self.audit.take().map(Start::Audit),
                chosen => chosen,
            },
            Screen::Puzzle(play) => play.show(ui, &mut self.host),
        };
        let dropped = ui.input(|input| input.raw.dropped_files.last().map(|file| Start::of_path(file.path())));
        if let Some(start) = dropped.or(chosen) {
            self.open(ui.ctx(), start);
        }
    }

    /// The inspector, if a scene is open, and the host.
    pub fn parts(&mut self) -> (Option<&mut Inspector>, &mut Host) {
        (if let Screen::Inspector(inspector) = &mut self.screen { Some(inspector) } else { None }, &mut self.host)
    }

    fn follow_language(&mut self, context: &Context) {
        self.fontless = Some(Lang::current()).filter(|&lang| !language::can_show(lang));
        if let Some(lang) = self.fontless {
            // A terminal may have the font that the window lacks.
            (self.host.announce)(Ok(language::lacks_font(lang)));
            Lang::En.choose();
        }
        self.lang = Lang::current();
        theme::install_fonts(context, self.lang);
        self.gallery.describe();
        self.audit.iter_mut().for_each(|audit| audit.reword());
        context.request_repaint();
    }

    fn open(&mut self, context: &Context, start: Start) {
        self.screen = match start {
            Start::Gallery => {
                self.audit = None;
                Screen::Gallery
            }
            Start::Map(store) => {
                self.gallery.open_puzzles(store, None);
                Screen::Gallery
            }
            Start::Ending(store) => {
                self.gallery.open_puzzles(store, Some(context.time()));
                Screen::Gallery
            }
            Start::Audit(audit) => {
                self.audit = Some(audit);
                Screen::Audit
            }
            Start::Scene(scene) => Screen::Inspector(Box::new(Inspector::new(context, *scene))),
            Start::Puzzle(choice) => Screen::Puzzle(Box::new(puzzle::Play::new(context, choice))),
        };
        if let (Screen::Inspector(inspector), Some(_)) = (&mut self.screen, &self.audit) {
            inspector.state.way_back = Some(message!("back-to-audit"));
        }
        let title = self.parts().0.map(|inspector| format!("{} - batchlab", inspector.live.name()));
        context.send_viewport_cmd(ViewportCommand::Title(title.unwrap_or_else(|| "batchlab".into())));
        context.request_repaint();
    }
}
