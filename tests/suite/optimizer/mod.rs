//! `batchlab optimize`. Each claim is checked by running the patched files, with none of the optimizer's own trials.

mod command;
mod order;
mod panel;
mod plays;
mod random;
mod sheets;
mod skeletons;
mod source;
mod swaps;

use std::rc::Rc;

use batchlab_gl::{Camera, PaintOptions};
use batchlab_optimize::{Allow, Outcome, Play, Request, optimize};
use batchlab_report::compare::Difference;
use batchlab_session::{Config, Inputs, Session};

use crate::support::Project;

/// Loads the three sheets of the recordings.
const SHEETS: &str = "kit.sheets('ui', 'items', 'heroes');";

struct Fixed {
    outcome: Outcome,
    original: Config,
    /// Keeps its files.
    project: Option<Rc<Project>>,
}

impl Fixed {
    /// Also checks that the figures add up, and that they are those of the patched scene.
    #[track_caller]
    fn new(config: &Config, frame: u32, allow: Allow) -> Self {
        let request =
            Request { plays: vec![Play { config: config.clone(), frames: frame..=frame }], allow, only: Vec::new() };
        let outcome = optimize(&request, &|_, _| true).unwrap_or_else(|error| panic!("{error}"));
        let fixed = Self { original: config.clone(), outcome, project: None };
        let report = &fixed.outcome.report;
        assert!(report.lower_bound <= report.after && report.after <= report.before, "{report}");
        assert_eq!(
            report.advice.iter().map(|advice| advice.saves).sum::<u32>(),
            report.before - report.after,
            "{report}"
        );
        let counts =
            fixed.sessions(&config.inputs).map(|mut session| session.run_to(frame).unwrap().batches.len() as u32);
        assert_eq!(counts, [report.before, report.after]);
        fixed
    }

    /// On the first frame.
    #[track_caller]
    fn of(project: impl Into<Rc<Project>>, allow: Allow) -> Self {
        let project = project.into();
        Self { project: Some(project.clone()), ..Self::new(&project.config, 1, allow) }
    }

    /// The original, then the patched scene.
    fn sessions(&self, inputs: &Inputs) -> [Session; 2] {
        let load =
            |overlay| Session::load(Config { overlay, inputs: inputs.clone(), ..self.original.clone() }).unwrap();
        [Default::default(), self.outcome.patch.overlay()].map(load)
    }

    /// Holds the two to the same output and picture on some frames, and gives their draw calls on the last.
    /// Baked text differs at the edges of its letters.
    #[track_caller]
    fn check(&self, inputs: &Inputs, frames: impl IntoIterator<Item = u32>) -> [usize; 2] {
        let (mut sessions, mut camera, mut counts) = (self.sessions(inputs), Camera::new().unwrap(), [0; 2]);
        let has_text = self.outcome.report.files.iter().any(|file| file.name.ends_with(".fnt") && file.is_new);
        for frame in frames {
            let drawn =
                sessions.each_mut().map(|session| session.run_to(frame).unwrap_or_else(|error| panic!("{error}")));
            counts = drawn.map(|frame| frame.batches.len());
            let [old, new] = drawn.map(|frame| camera.capture(frame, &PaintOptions::default()).unwrap());
            let (tolerance, most) = if has_text { (140, 0) } else { (8, 0) };
            let difference = Difference::between(&old, &new, tolerance).unwrap();
            assert!(difference.pixels <= most, "frame {frame}: {difference:?}\n{}", self.outcome.report);
        }
        let [old, new] = sessions.each_ref().map(|session| session.world.log.output());
        assert_eq!(old, new);
        counts
    }

    fn counts(&self) -> (u32, u32) {
        (self.outcome.report.before, self.outcome.report.after)
    }

    #[track_caller]
    fn file(&self, name: &str) -> String {
        let change = self.outcome.patch.changes.iter().find(|change| change.name == name);
        String::from_utf8_lossy(&change.unwrap_or_else(|| panic!("no {name} in {}", self.text())).new).into_owned()
    }

    fn project(&self) -> &Project {
        self.project.as_ref().unwrap()
    }

    fn text(&self) -> String {
        self.outcome.report.to_string()
    }
}

/// Code that runs on frame 5 if `later()` is the input. No play of the optimizer's can find it.
fn on_secret_key(code: &str) -> String {
    format!(
        "local keys = cc.EventListenerKeyboard:create()
        keys:registerScriptHandler(function(key) if key == 50 then {code} end end, cc.Handler.EVENT_KEYBOARD_PRESSED)
        scene:getEventDispatcher():addEventListenerWithFixedPriority(keys, 1)"
    )
}

fn later() -> Inputs {
    Inputs([(5, vec![batchlab_scene::events::Input::Key { code: 50, pressed: true }])].into())
}
