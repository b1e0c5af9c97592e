//! Builds the trials: the given plays, a long wait, other frame sizes, and random plays with every kind of move.

use std::collections::BTreeSet;

use batchlab_base::error::Result;
use batchlab_base::geometry::{UVec2, Vec2};
use batchlab_lang::tr;
use batchlab_patch::Patch;
use batchlab_player::{Move, moves};
use batchlab_session::{Config, Session};
use fastrand::Rng;

use crate::play::{Counts, Play, start};
use crate::survey::{Survey, Watcher};
use crate::workers::Workers;

/// How many frames of a given play are compared as pictures, beside its worst.
const CHECKS_OF_GIVEN: u32 = 24;
/// The checks during a minute's wait, as (frames between checks, number of checks). They are densest at the start.
const WAIT: [(u32, u32); 3] = [(10, 6), (30, 20), (300, 10)];
const MOVES_PER_PLAY: usize = 8;
/// How many frames after a move the pictures are compared.
const LOOKS_AFTER_MOVE: [u32; 2] = [4, 50];
/// The least and the most random plays. In between, they stop once they find no new moves.
const RANDOM_PLAYS: (usize, usize) = (4, 14);
/// No further random play starts once they have replayed this many frames in all.
const MOST_REPLAYED: u32 = 60_000;
/// The factors by which the frame size is scaled for the resized trials.
const STRETCHES: [Vec2; 2] = [Vec2::new(1.25, 1.0), Vec2::new(0.75, 0.875)];

#[derive(Clone)]
pub struct Trial {
    pub config: Config,
    /// The frames whose pictures are compared, in order. The trial ends with the last.
    pub checks: Vec<u32>,
    /// For reports, such as "the given play".
    pub name: String,
    /// Each generated move, with its frame.
    pub moves: Vec<(u32, String)>,
    pub is_given: bool,
}

impl Trial {
    /// Calls `visit` on each frame in `checks`, until the game stops.
    pub fn replay(&self, patch: &Patch, mut visit: impl FnMut(&mut Session)) {
        let Ok(mut session) = start(&self.config, patch) else { return };
        for &frame in &self.checks {
            match look_at(&mut session, frame) {
                Ok(true) => visit(&mut session),
                Ok(false) => {}
                Err(_) => return,
            }
        }
    }

    /// Says how to reach a frame of this trial.
    pub fn describe(&self, frame: u32) -> String {
        let moves = Vec::from_iter(
            self.moves.iter().filter(|it| it.0 <= frame).map(|(at, what)| tr!("move-on-frame", what, at)),
        );
        let after = if moves.is_empty() { String::new() } else { tr!("after-moves", moves = moves.join("; ")) };
        tr!("frame-of-play", frame, play = self.name, after)
    }
}

/// Runs to a frame and draws it. Returns false if no scene is running.
fn look_at(session: &mut Session, frame: u32) -> Result<bool> {
    session.advance_to(frame)?;
    let can_be_drawn = session.world.director.running_scene().is_some();
    Ok(can_be_drawn && session.draw().map(|_| true)?)
}

/// Plays each trial once, on the original, and adds what it shows to the survey.
pub fn build_trials(
    plays: &[Play],
    counts: &Counts,
    size: UVec2,
    survey: &mut Survey,
    workers: Workers,
) -> Result<Vec<Trial>> {
    let mut builder = TrialBuilder { survey, tried: BTreeSet::new(), rng: Rng::with_seed(1), trials: Vec::new() };
    for (play, span) in plays.iter().zip(&counts.0) {
        let step = (span.last / CHECKS_OF_GIVEN * plays.len().min(4) as u32).max(1);
        let checks = (1..span.last).step_by(step as usize).chain([span.peak_frame, span.last]);
        builder.play(play, None, BTreeSet::from_iter(checks), Then::Stop);
    }
    let (worst, peak) = (&plays[counts.worst()], counts.0[counts.worst()].peak_frame);
    builder.play(worst, None, [*worst.frames.end()].into(), Then::Wait);
    for stretch in STRETCHES {
        let size = (size.as_vec2() * stretch).as_uvec2().max(UVec2::ONE);
        builder.play(worst, Some(size), [1, peak].into(), Then::Move);
    }
    let (mut replayed, mut idle) = (0, 0);
    for number in 0..RANDOM_PLAYS.1.max(plays.len()) {
        workers.report(tr!("task-invent"), number as f32 / RANDOM_PLAYS.1 as f32)?;
        // One in three starts on frame 1, and the others on a worst frame.
        let (play, tried) = ((counts.worst() + number) % plays.len(), builder.tried.len());
        let from = if number % 3 == 2 { 1 } else { counts.0[play].peak_frame };
        builder.play(&plays[play], None, [from].into(), Then::Move);
        (replayed, idle) = (replayed + from, if builder.tried.len() == tried { idle + 1 } else { 0 });
        if replayed > MOST_REPLAYED || idle >= 3 && (tried == 0 || number + 1 >= RANDOM_PLAYS.0) {
            break;
        }
    }
    Ok(builder.trials)
}

/// What a trial does after it has replayed the start of a given play.
#[derive(Clone, Copy, PartialEq)]
enum Then {
    Stop,
    Wait,
    Move,
}

struct TrialBuilder<'a> {
    survey: &'a mut Survey,
    /// The groups of moves that have been made, and the ids of the aimed moves among them.
    tried: BTreeSet<u64>,
    rng: Rng,
    trials: Vec<Trial>,
}

impl TrialBuilder<'_> {
    fn play(&mut self, given: &Play, size: Option<UVec2>, checks: BTreeSet<u32>, then: Then) {
        let mut config = Config { keep_going: given.config.keep_going || then != Then::Stop, ..given.config.clone() };
        config.setup.size = size.or(config.setup.size);
        if then == Then::Move {
            config.inputs.0.split_off(&(checks.last().copied().unwrap_or_default() + 1));
        }
        let name = match (then, size) {
            (Then::Stop, _) => tr!("play-given").into(),
            (Then::Wait, _) => tr!("play-wait").into(),
            (_, Some(size)) => tr!("play-resized", width = size.x, height = size.y),
            _ => tr!("play-random").into(),
        };
        let Ok(mut session) = Session::load(config.clone()) else { return };
        let mut trial = Trial { config, checks: Vec::new(), name, moves: Vec::new(), is_given: then == Then::Stop };
        let mut watcher = Watcher::new(self.survey);
        let mut look = |session: &mut Session, frame: u32| {
            // A frame that fails is left out, since a script that hangs would do so in every comparison.
            let is_drawn = look_at(session, frame).ok()?;
            trial.checks.push(frame);
            if is_drawn {
                watcher.read_frame(session, 0.0);
                watcher.read_tree(&mut session.world);
            }
            (!session.world.director.ended).then_some(())
        };
        // It ends early where the game stops.
        let mut run = || {
            checks.iter().try_for_each(|&frame| look(&mut session, frame))?;
            for gap in WAIT.iter().flat_map(|&(gap, times)| (0..times).map(move |_| gap)).filter(|_| then == Then::Wait)
            {
                let next = session.frame_number() + gap;
                look(&mut session, next)?;
                session.world.is_animated().then_some(())?;
            }
            for _ in (0..MOVES_PER_PLAY).filter(|_| then == Then::Move) {
                // A new scene's listeners hear from its second frame on.
                session.advance().ok()?;
                let (frame, chosen) =
                    (session.frame_number() + 1, choose(moves(&session.world), &mut self.tried, &mut self.rng));
                if let Some(gesture) =
                    chosen.map(|chosen| chosen.gesture).inspect(|it| trial.moves.push((frame, it.to_string())))
                {
                    gesture.add_to(&mut session.config.inputs, frame);
                    look(&mut session, frame)?;
                    LOOKS_AFTER_MOVE.iter().try_for_each(|gap| look(&mut session, frame + gesture.frames() + gap))?;
                } else {
                    session.world.is_animated().then_some(())?;
                    look(&mut session, frame + WAIT[1].0 * 4)?;
                }
            }
            Some(())
        };
        run();
        watcher.finish(&mut session.world);
        trial.config.inputs = session.config.inputs;
        if then != Then::Move || size.is_some() || !trial.moves.is_empty() {
            self.trials.push(trial);
        }
    }
}

/// Prefers a move from an untried group, then one on an untouched node, and then any.
fn choose(moves: Vec<Move>, tried: &mut BTreeSet<u64>, rng: &mut Rng) -> Option<Move> {
    let rank = |it: &Move| (!tried.contains(&it.group), it.is_aimed && !tried.contains(&it.id));
    let best = moves.iter().map(rank).max()?;
    let mut groups = Vec::from_iter(moves.iter().filter(|it| rank(it) == best).map(|it| it.group));
    groups.dedup();
    let group = rng.choice(groups)?;
    let chosen = rng.choice(Vec::from_iter(moves.iter().filter(|it| it.group == group && rank(it) == best)))?.clone();
    tried.extend([chosen.group].into_iter().chain(chosen.is_aimed.then_some(chosen.id)));
    Some(chosen)
}
