//! Runs scenes over the frames that a fix must hold on, and compares them.
//!
//! Every frame is traced: two traces are equal if the frames make the same draws, in the same order on every pixel, and
//! overlapping listeners hear a touch in the same order. A few frames are also drawn, and their pixels compared.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use batchlab_assets::Image;
use batchlab_base::error::{Error, Result};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_report::compare::Difference;
use batchlab_session::{Config, Session};
use batchlab_snapshot::Snapshot;
use batchlab_whatif::WhatIf;

use crate::survey::{NodeTable, Survey, Surveyor, Trace, Tracer};

/// How many more frames are checked in a scene that moves, if none were asked for.
const FRAMES_AHEAD: u32 = 120;
const MAX_PICTURES: u32 = 5;
const MAX_PICTURE_PIXELS: u32 = 32 << 20;

/// Hears what is being done and what share of it is done. It returns false to stop the search.
pub type Progress<'a> = &'a dyn Fn(&str, f32) -> bool;

/// What a run looked like.
pub struct Record {
    pub frames: RangeInclusive<u32>,
    pub reported: u32,
    traces: Vec<Trace>,
    pub pictures: BTreeMap<u32, Image>,
    /// Why the frames end before those that were meant to be checked.
    pub cut_short: Option<Error>,
}

impl Record {
    pub fn draw_calls(&self) -> usize {
        self.trace(self.reported).draw_calls
    }

    /// The worst of the frames that were drawn. A picture of another size differs everywhere.
    pub fn difference(&self, other: &Self, tolerance: u8) -> Difference {
        let between = |(one, other): (&Image, &Image)| {
            Difference::between(one, other, tolerance)
                .unwrap_or(Difference { pixels: one.pixels.len(), largest: u8::MAX })
        };
        self.pictures.values().zip(other.pictures.values()).map(between).fold(Difference::default(), Difference::max)
    }

    pub fn pixels_per_frame(&self) -> usize {
        self.pictures.values().next().map_or(0, |picture| picture.pixels.len())
    }

    /// Whether listeners hear touches in the same order on every frame.
    pub fn responds_like(&self, other: &Self) -> bool {
        self.traces.iter().map(|trace| trace.touches).eq(other.traces.iter().map(|trace| trace.touches))
    }

    fn trace(&self, frame: u32) -> Trace {
        self.traces[(frame - self.frames.start()) as usize]
    }
}

pub struct Prover<'a> {
    camera: Camera,
    progress: Progress<'a>,
    is_stopped: bool,
}

impl<'a> Prover<'a> {
    pub fn new(progress: Progress<'a>) -> Result<Self> {
        Ok(Self { camera: Camera::new()?, progress, is_stopped: false })
    }

    pub fn report(&mut self, task: &str, done: f32) -> Result {
        self.is_stopped |= !(self.progress)(task, done);
        if self.is_stopped { Err(Error::new("the search was stopped")) } else { Ok(()) }
    }

    /// Runs a scene for the first time. `watch` sees each frame of the record once it is drawn.
    pub fn survey(
        &mut self,
        config: Config,
        reported: u32,
        asked: Option<RangeInclusive<u32>>,
        watch: &mut dyn FnMut(&Session, &mut NodeTable),
    ) -> Result<(Session, Survey, Record)> {
        self.run(config, reported, asked, None, watch)
    }

    /// Runs another scene over the frames of a record, and draws the same ones.
    pub fn survey_like(&mut self, config: Config, model: &Record) -> Result<(Survey, Record)> {
        let (_, survey, record) =
            self.run(config, model.reported, Some(model.frames.clone()), Some(model), &mut |_, _| {})?;
        Ok((survey, record))
    }

    fn run(
        &mut self,
        config: Config,
        reported: u32,
        asked: Option<RangeInclusive<u32>>,
        model: Option<&Record>,
        watch: &mut dyn FnMut(&Session, &mut NodeTable),
    ) -> Result<(Session, Survey, Record)> {
        let (mut session, mut surveyor, mut tracer) = (Session::load(config)?, Surveyor::default(), Tracer::default());
        let (first, mut last) = asked.clone().map_or((reported, reported), RangeInclusive::into_inner);
        let (mut traces, mut pictures, mut cut_short, mut pictured) = (Vec::new(), BTreeMap::new(), None, 0);
        while session.frame_number() < last {
            let frame = session.frame_number() + 1;
            self.report("watching the scene", frame as f32 / last as f32)?;
            match session.advance().and_then(|()| if frame < first { Ok(()) } else { session.draw().map(drop) }) {
                Err(error) if asked.is_none() && frame > reported => {
                    (last, cut_short) = (frame - 1, Some(error));
                    break;
                }
                other => other?,
            }
            surveyor.table.look(&session.world);
            if frame < first {
                continue;
            }
            let awaits_input = session.config.inputs.0.range(frame + 1..=frame + FRAMES_AHEAD).next().is_some();
            if asked.is_none() && frame == reported && (session.world.is_animated() || awaits_input) {
                last += FRAMES_AHEAD;
            }
            let snapshot = session.snapshot();
            traces.push(tracer.trace(&snapshot));
            surveyor.add(&session.world, &tracer, frame == reported);
            watch(&session, &mut surveyor.table);
            let room = (MAX_PICTURE_PIXELS / snapshot.screen.size.element_product()).clamp(2, MAX_PICTURES);
            let is_due = (last - frame) % (last - first).div_ceil(room - 1).max(1) == 0;
            let is_due = frame == reported || (is_due && pictured != snapshot.frame.revision);
            if model.map_or(is_due, |model| model.pictures.contains_key(&frame)) {
                pictured = snapshot.frame.revision;
                pictures.insert(frame, self.picture(&snapshot)?);
            }
        }
        let survey = surveyor.finish(&session.world);
        Ok((session, survey, Record { frames: first..=last, reported, traces, pictures, cut_short }))
    }

    /// The draw calls of the reported frame, if a scene with these edits is the same as the record on every frame, and
    /// on none has more of them.
    pub fn confirm(&mut self, config: Config, mut edits: WhatIf, record: &Record) -> Result<Option<usize>> {
        let mut run = || {
            let (mut session, mut tracer, mut draw_calls) = (Session::load(config.clone())?, Tracer::default(), None);
            for frame in 1..=*record.frames.end() {
                self.report("proving the fix", frame as f32 / *record.frames.end() as f32)?;
                edits.advance(&mut session)?;
                if record.frames.contains(&frame) {
                    let count = self.compare(&mut session, &mut tracer, record)?;
                    if count.is_none_or(|count| count > record.trace(frame).draw_calls) {
                        return Ok(None);
                    }
                    draw_calls = if frame == record.reported { count } else { draw_calls };
                }
            }
            Ok(draw_calls)
        };
        let outcome = run();
        self.unless_stopped(outcome).map(Option::flatten)
    }

    /// Draws the session, and gives its draw calls if it is the same as that frame of the record.
    pub fn compare(&mut self, session: &mut Session, tracer: &mut Tracer, record: &Record) -> Result<Option<usize>> {
        session.draw()?;
        let snapshot = session.snapshot();
        let (frame, trace) = (snapshot.frame_number, tracer.trace(&snapshot));
        let is_same = Trace { draw_calls: trace.draw_calls, ..record.trace(frame) } == trace;
        let looks_same = match record.pictures.get(&frame) {
            Some(picture) if is_same => *picture == self.picture(&snapshot)?,
            _ => is_same,
        };
        Ok(looks_same.then_some(trace.draw_calls))
    }

    /// A script that fails once it is edited only shows that the edits do not hold.
    pub fn unless_stopped<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        if self.is_stopped { outcome.map(Some) } else { Ok(outcome.ok()) }
    }

    fn picture(&mut self, snapshot: &Snapshot) -> Result<Image> {
        let options = PaintOptions { brightness: snapshot.brightness, ..PaintOptions::default() };
        Ok(self.camera.capture(&snapshot.frame, &options)?)
    }
}
