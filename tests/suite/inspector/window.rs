//! The application with no window around it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use batchlab_app::inspector::Inspector;
use batchlab_app::live::Live;
use batchlab_app::{App, Host, Start};
use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_gl::Headless;
use egui::{Key, Pos2, TextureId, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::support::Project;

/// Three red sprites from line 2 and three green ones from line 3, in turn: 6 draw calls. None overlap.
pub const STRIPES: &str = "for i = 1, 3 do
    local red = cc.Sprite:create('red.png'):move(i * 100, 100):addTo(scene); red:setName('red' .. i)
    local green = cc.Sprite:create('green.png'):move(i * 100, 200):addTo(scene, 0); green:setName('green' .. i)
    end";

/// Long enough for a loaded machine. Only a failing test waits it out.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Its context is current on the test's thread, so the test must not make a `Camera`.
pub struct Window {
    pub harness: Harness<'static, Option<App>>,
    news: Rc<RefCell<Vec<String>>>,
    _gl: Headless,
}

impl Window {
    pub fn new(start: Start) -> Self {
        let mut window = Self::unsettled(start);
        window.settle();
        window
    }

    pub fn unsettled(start: Start) -> Self {
        let (gl, news) = (Headless::new().unwrap(), Rc::<RefCell<Vec<String>>>::default());
        let heard = news.clone();
        let announce =
            move |news: Result<String>| heard.borrow_mut().push(news.unwrap_or_else(|error| error.to_string()));
        let host = Host::new(gl.gl(), |_| TextureId::User(0), Box::new(announce)).unwrap();
        let show = |ui: &mut egui::Ui, app: &mut Option<App>| app.iter_mut().for_each(|app| app.show(ui));
        let mut harness =
            Harness::builder().with_size(vec2(1280.0, 720.0)).allow_missing_glyphs().build_ui_state(show, None);
        *harness.state_mut() = Some(App::new(&harness.ctx, host, start));
        Self { harness, news, _gl: gl }
    }

    pub fn of(project: &Project) -> Self {
        Self::new(Start::scene(project.config.clone()))
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn inspector(&mut self) -> &mut Inspector {
        self.app().parts().0.expect("a scene should be open")
    }

    pub fn live(&mut self) -> &mut Live {
        &mut self.inspector().live
    }

    pub fn draws(&mut self) -> usize {
        self.live().picture().unwrap().frame.batches.len()
    }

    pub fn selected(&mut self) -> String {
        let live = self.live();
        live.selected.map_or("", |id| &live.snapshot().unwrap().tree[id].name).into()
    }

    /// The scene as it is on the screen.
    pub fn picture(&mut self) -> Image {
        self.app().host.painter.read()
    }

    /// Runs until any replay has ended and the panels show its result.
    pub fn settle(&mut self) {
        let is_idle = |live: &Live| live.progress().is_none() && live.busy_for().is_none();
        self.until(|window| window.app().parts().0.is_none_or(|inspector| is_idle(&inspector.live)));
        self.harness.run_steps(2);
        self.until(|window| window.app().parts().0.is_none_or(|inspector| !inspector.is_waiting()));
    }

    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        self.harness.step();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "it did not happen; the news was {:?}", self.news.borrow());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    /// Waits for a line on the terminal, and forgets all up to it.
    #[track_caller]
    pub fn hear(&mut self, text: &str) {
        self.until(|window| window.news.borrow().last().is_some_and(|line| line.contains(text)));
        self.news.take();
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn click_containing(&mut self, text: &str) {
        self.harness.get_all_by_label_contains(text).next().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Clicks at a place measured as a scene measures.
    pub fn click_scene(&mut self, x: f32, y: f32) {
        self.point_at_scene(x, y);
        self.settle();
    }

    /// As [`Self::click_scene`], without waiting for the result.
    pub fn point_at_scene(&mut self, x: f32, y: f32) {
        let at = self.on_screen(x, y);
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        self.harness.drop_at(at);
    }

    fn on_screen(&mut self, x: f32, y: f32) -> Pos2 {
        let size = self.live().picture().unwrap().frame.list.size.as_vec2();
        self.inspector().state.picture.unwrap().lerp_inside(vec2(x / size.x, 1.0 - y / size.y))
    }
}
