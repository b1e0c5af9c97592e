//! Runs one play, step by step, and keeps what it saw.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Rect;
use batchlab_scene::{NodeId, TRANSITION, World};
use batchlab_session::{Config, Session};

use crate::play::{Gesture, Play, Step};
use crate::sites::Sites;
use crate::trace::{Change, Fault, Moment, Observation, Trace};
use crate::view::{DialogDepth, Shown, View, shown_nodes};
use crate::work::{Meter, SECOND, Work};

/// The least wait after a gesture, in frames. While the screen changes, it is checked every `LOOK_AGAIN` frames.
const LEAST_WAIT: u32 = 6;
const LOOK_AGAIN: u32 = 24;
const MOST_LOOKS: u32 = 5;
/// A transition that lasts longer is taken to have no end.
const LONGEST_TRANSITION: u32 = 600;
/// A pressed button shows another picture. A rise of this many draw calls is ignored while a touch is down.
const PRESSED_DRAWS: u32 = 2;
/// A play ends after this many different errors, which are likely one error with a number in it.
const MOST_ERRORS: usize = 20;

pub struct Player {
    session: Option<Session>,
    sites: Sites,
    pub meter: Meter,
    /// The visible nodes, as of the last look.
    shown: Vec<(NodeId, Rect)>,
    view: Arc<View>,
    depth: DialogDepth,
    /// While a dialog is open over a copy of itself, the number of covers before the copy opened.
    stacked_on: Option<usize>,
    /// Whether the game has stopped, or the time is up.
    pub is_over: bool,
    now: Moment,
    /// The count of the last frame that was drawn.
    draw_calls: u32,
    looked_on: u32,
    play: Play,
    trace: Trace,
    skipped: BTreeSet<String>,
    deadline: Option<Instant>,
}

impl Player {
    /// Starts the game.
    pub fn new(config: &Config, deadline: Option<Instant>) -> Self {
        let mut player = Self {
            session: None,
            sites: Sites::default(),
            meter: Meter::new(),
            shown: Vec::new(),
            view: Arc::default(),
            depth: DialogDepth::default(),
            stacked_on: None,
            is_over: false,
            now: Moment::default(),
            draw_calls: 0,
            looked_on: 0,
            play: Play::default(),
            trace: Trace::default(),
            skipped: BTreeSet::new(),
            deadline,
        };
        match Session::load(config.clone()) {
            Ok(session) => player.session = Some(session),
            Err(error) => player.fail(&error, config),
        }
        player
    }

    /// `None` if the game did not start.
    pub fn world(&self) -> Option<&World> {
        self.session.as_ref().map(|session| &session.world)
    }

    /// The world, with what is needed to look at it.
    pub fn parts(&mut self) -> Option<(&World, &Shown, &mut Sites)> {
        Some((&self.session.as_ref()?.world, &self.shown, &mut self.sites))
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn last_observation(&self) -> Option<&Observation> {
        self.trace.observations.last()
    }

    /// Replays known steps from the start. Only their last frame is drawn.
    pub fn skip(&mut self, steps: &[Step]) {
        let last = steps.iter().map(|step| step.frames).sum::<u32>();
        for step in steps {
            let watch = self.begin(step.gesture);
            (0..step.frames).for_each(|_| _ = self.run_frame(self.now.frame + 1 == last));
            self.look();
            self.note_stacking(&watch);
        }
    }

    /// Does a step exactly as it is given.
    pub fn repeat(&mut self, step: Step) {
        let mut watch = self.begin(step.gesture);
        self.watch(&mut watch, step.frames);
        self.end(watch);
    }

    /// Makes a gesture, and waits for its effect. The wait is at most `most_wait` frames, unless the screen is still
    /// changing. `pressed` is called once the gesture has begun.
    pub fn perform(&mut self, gesture: Gesture, most_wait: u32, pressed: impl FnOnce(&World, &mut Sites)) {
        let (mut watch, mut before) = (self.begin(gesture), self.view.clone());
        self.watch(&mut watch, 1);
        if let Some((world, _, sites)) = self.parts() {
            pressed(world, sites);
        }
        self.watch(&mut watch, gesture.frames() + LEAST_WAIT);
        let mut most_wait = most_wait;
        for _ in 0..MOST_LOOKS {
            self.watch_while(&mut watch, most_wait, World::is_animated);
            self.watch_while(&mut watch, LONGEST_TRANSITION, is_in_transition);
            self.look();
            if self.view.outline().eq(before.outline()) || !self.world().is_some_and(World::is_animated) {
                break;
            }
            (before, most_wait) = (self.view.clone(), LOOK_AGAIN);
        }
        self.end(watch);
    }

    pub fn add_loads(&mut self) {
        self.session.iter().for_each(|session| self.meter.add_loads(&session.world));
    }

    pub fn finish(mut self) -> Trace {
        self.add_loads();
        Trace { play: Arc::new(self.play), work: self.meter.spent, frames: self.now.frame, ..self.trace }
    }

    fn begin(&mut self, gesture: Gesture) -> StepState {
        if let Some(session) = self.session.as_mut().filter(|_| !self.is_over) {
            gesture.add_to(&mut session.config.inputs, self.now.frame + 1);
            self.play.0.push(Step { gesture, frames: 0 });
            self.now.steps += 1;
            self.now.gestures += usize::from(gesture != Gesture::Wait);
        }
        let scene = self.world().and_then(|world| world.director.running_scene());
        let most = self.draw_calls;
        StepState {
            depth: self.depth,
            scene,
            view: self.view.clone(),
            released_on: self.now.frame + gesture.frames(),
            peak: None,
            last: None,
            most,
        }
    }

    fn watch_while(&mut self, watch: &mut StepState, frames: u32, goes_on: impl Fn(&World) -> bool) {
        for _ in 0..frames {
            if self.is_over || !self.world().is_some_and(&goes_on) {
                break;
            }
            self.watch(watch, 1);
        }
    }

    fn watch(&mut self, watch: &mut StepState, frames: u32) {
        for _ in 0..frames {
            if self.is_over {
                break;
            }
            watch.last = self.run_frame(true);
            let margin = if self.now.frame < watch.released_on { PRESSED_DRAWS } else { 0 };
            if let Some(draw_calls) = watch.last.filter(|&count| count > watch.most + margin) {
                self.look();
                (watch.most, watch.peak) = (draw_calls, Some(self.observation(watch, draw_calls, false)));
            }
        }
    }

    fn end(&mut self, watch: StepState) {
        if let Some(draw_calls) = watch.last {
            self.look();
            self.note_stacking(&watch);
            let peak = watch.peak.clone().filter(|peak| peak.draw_calls > draw_calls && self.stacked_on.is_none());
            self.trace.observations.extend(peak);
            self.trace.observations.push(self.observation(&watch, draw_calls, true));
            let step = self.play.0.last().filter(|_| watch.view.id != self.view.id);
            self.trace.changes.extend(step.map(|&step| Change { from: watch.view, step, to: self.view.clone() }));
        } else {
            self.trace.observations.extend(watch.peak);
        }
        self.add_loads();
    }

    fn note_stacking(&mut self, StepState { view, depth, .. }: &StepState) {
        let is_deeper = self.depth.covers > depth.covers && self.depth.controls > depth.controls;
        let shows_no_more = || self.view.outline().all(|site| view.sites.binary_search(site).is_ok());
        let began = (is_deeper && shows_no_more()).then_some(depth.covers);
        self.stacked_on = self.stacked_on.filter(|&covers| self.depth.covers > covers).or(began);
    }

    fn observation(&self, watch: &StepState, draw_calls: u32, is_settled: bool) -> Observation {
        let is_new_scene = self.world().is_some_and(|world| world.director.running_scene() != watch.scene);
        Observation {
            view: self.view.clone(),
            draw_calls,
            at: self.now,
            is_settled,
            is_new_scene,
            is_stacked: self.stacked_on.is_some(),
        }
    }

    fn look(&mut self) {
        let Some(Session { world, .. }) = self.session.as_ref().filter(|_| self.now.frame != self.looked_on) else {
            return;
        };
        (self.shown, self.looked_on) = (shown_nodes(world), self.now.frame);
        self.meter.add_look(self.shown.len(), 0);
        self.depth = DialogDepth::of(world, &self.shown);
        let view = View::of(world, &self.shown, &mut self.sites);
        if view.id != self.view.id {
            self.view = view;
        }
    }

    /// Runs one frame, and returns its draw calls if it was drawn. A transition shows two screens, so it is not drawn.
    fn run_frame(&mut self, draws: bool) -> Option<u32> {
        self.is_over |= self.now.frame > 0 && self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let session = self.session.as_mut().filter(|_| !self.is_over)?;
        self.now.frame += 1;
        self.play.0.last_mut()?.frames += 1;
        let mut run = || -> Result<Option<(usize, usize)>> {
            session.advance()?;
            if !draws || is_in_transition(&session.world) || session.world.director.running_scene().is_none() {
                return Ok(None);
            }
            session.draw().map(|frame| Some((frame.batches.len(), frame.list.commands.len())))
        };
        let drawn = run();
        self.meter.add_frame(&session.world, drawn.clone().ok().flatten().map_or(0, |(_, commands)| commands));
        self.is_over = session.world.director.ended;
        if let Some(skipped) = session.world.log.skipped_errors.as_ref().filter(|all| all.len() > self.skipped.len()) {
            let fault = |message: &String| Fault {
                error: Error::new(message),
                is_fatal: false,
                at: self.now,
                view: self.view.clone(),
            };
            self.trace.faults.extend(skipped.difference(&self.skipped).map(fault));
            (self.skipped, self.now.follows_error) = (skipped.clone(), true);
            self.is_over |= self.skipped.len() > MOST_ERRORS;
        }
        match drawn {
            Ok(drawn) => drawn.map(|(draw_calls, _)| draw_calls as u32).inspect(|&count| self.draw_calls = count),
            Err(error) => {
                let config = session.config.clone();
                self.fail(&error, &config);
                None
            }
        }
    }

    fn fail(&mut self, error: &Error, config: &Config) {
        let mut error = error.clone();
        error.start_at_own_line();
        let fault = Fault { error, is_fatal: true, at: self.now, view: self.view.clone() };
        if fault.is_hang() {
            self.meter.spent += (config.time_limit.as_secs_f64() * SECOND as f64) as Work;
        }
        self.trace.faults.push(fault);
        self.is_over = true;
    }
}

/// What has been seen so far during one step.
struct StepState {
    scene: Option<NodeId>,
    view: Arc<View>,
    depth: DialogDepth,
    /// The frame of its last input.
    released_on: u32,
    /// The highest count, which starts as that of the frame before.
    most: u32,
    peak: Option<Observation>,
    last: Option<u32>,
}

fn is_in_transition(world: &World) -> bool {
    world.director.running_scene().is_some_and(|scene| world.tree[scene].class.is(&TRANSITION))
}
