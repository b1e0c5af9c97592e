//! Runs the judge on another thread, whenever the scene has been edited or reloaded.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use batchlab_assets::Image;
use batchlab_base::error::{Error, Result};
use batchlab_lang::Lang;
use batchlab_puzzle::{Fix, Level, Solution, Verdict, judge_watched};
use batchlab_report::compare::Difference;
use batchlab_session::Config;
use batchlab_whatif::Edit;
use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

use crate::live::Live;
use crate::task;
use crate::theme::DIFFERENT;

/// How often the judge's progress is shown.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub struct Judging {
    pub fix: Fix,
    /// The frame that the judge has got to.
    pub frame: u32,
    /// On the scene as it is now. `None` while the judge works.
    pub verdict: Option<Result<Verdict>>,
    /// The pixels that differ from the goal, and on which frame.
    pub mask: Option<(u32, TextureHandle)>,
    /// The script and the edits that the verdict is on.
    solution: Option<Result<Solution>>,
    /// The edition of the scene that was last looked at, and in which language.
    edition: Option<(u64, Lang)>,
    /// To drop the receiver stops the judge.
    job: Option<(Attempt, Receiver<Message>)>,
}

/// All that a verdict depends on. Pausing and seeking are not part of it.
#[derive(PartialEq)]
struct Attempt {
    edits: Vec<Edit>,
    saves: Vec<Option<SystemTime>>,
    lang: Lang,
}

impl Attempt {
    fn of(live: &Live) -> Self {
        let files = live.files().iter();
        let saves = files.map(|file| file.metadata().ok()?.modified().ok()).collect();
        Self { edits: live.edits().to_vec(), saves, lang: Lang::current() }
    }
}

enum Message {
    Frame(u32),
    Verdict(Result<Verdict>),
}

impl Judging {
    pub fn new(fix: Fix) -> Self {
        Self { fix, frame: 0, verdict: None, mask: None, solution: None, edition: None, job: None }
    }

    /// If the scene as it is now solves the level.
    pub fn win(&self) -> Option<(&Verdict, &Result<Solution>)> {
        self.verdict.as_ref()?.as_ref().ok().filter(|verdict| verdict.is_solved()).zip(self.solution.as_ref())
    }

    /// Returns whether a verdict has just come in.
    pub fn follow(&mut self, context: &Context, live: &Live, level: &Level) -> bool {
        let edition = (live.edition(), Lang::current());
        if let Some(snapshot) = live.snapshot()
            && self.edition.replace(edition) != Some(edition)
        {
            let state = Attempt::of(live);
            if self.job.as_ref().is_none_or(|(judged, _)| *judged != state) {
                let Config { scene, assets, .. } = live.config();
                self.solution = Some(Solution::of_file(scene).map(|it| it.with_edits(live.edits(), snapshot)));
                self.start(context, state, Config { assets: assets.clone(), ..Config::new(scene) }, level.clone());
            }
        }
        let Some((_, messages)) = &self.job else { return false };
        for message in messages.try_iter() {
            match message {
                Message::Frame(frame) => self.frame = frame,
                Message::Verdict(verdict) => {
                    let difference = verdict.as_ref().ok().and_then(|verdict| verdict.difference.as_ref());
                    self.mask = difference.and_then(|(frame, difference)| Some((*frame, mask(context, difference)?)));
                    self.verdict = Some(verdict);
                    return true;
                }
            }
        }
        false
    }

    fn start(&mut self, context: &Context, state: Attempt, attempt: Config, level: Level) {
        let (sender, receiver) = mpsc::channel();
        let (fix, context, edits) = (self.fix.clone(), context.clone(), state.edits.clone());
        (self.frame, self.mask, self.job) = (0, None, Some((state, receiver)));
        let work = move || {
            let tell = |message| sender.send(message).map_err(Error::new);
            let watch = |frame| {
                context.request_repaint_after(PROGRESS_DELAY);
                tell(Message::Frame(frame))
            };
            // By now the player may have edited again, or left.
            _ = tell(Message::Verdict(judge_watched(&level, &fix, attempt, edits, watch)));
            context.request_repaint();
        };
        let started = task::spawn(work);
        self.verdict = started.err().map(|error| Err(Error::new(error)));
    }
}

fn mask(context: &Context, image: &Image) -> Option<TextureHandle> {
    let mark =
        |pixel: &[u8; 4]| if *pixel == Difference::MARK { DIFFERENT.gamma_multiply(0.6) } else { Color32::TRANSPARENT };
    let mask = ColorImage::new([image.size.x as usize, image.size.y as usize], image.pixels.iter().map(mark).collect());
    let fits = image.size.max_element() as usize <= context.input(|input| input.max_texture_side);
    fits.then(|| context.load_texture("goal", mask, TextureOptions::LINEAR))
}
