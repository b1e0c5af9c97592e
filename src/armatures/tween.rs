//! Plays one bone's track. It gives the bone's state, and cues for anything else that the bone must do, such as sending
//! an event.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::rc::Rc;

use batchlab_base::geometry::vec2;
use batchlab_batch::Blend;
use batchlab_editor_files::armature::{Key, Movement, Pose, State, Track, shorter_way};
use batchlab_scene::actions::ease::Shape;

use crate::clock::Clock;

/// The easing of a key that leaves the bone as it is until the next.
const HELD: i32 = 10_000;

pub enum Cue {
    /// A key has been reached.
    Key {
        display: i32,
        z: i32,
        blend: Blend,
        movement: Option<Rc<str>>,
    },
    /// A key with an event has been passed, at this frame of the movement.
    Event {
        name: Rc<str>,
        key: i32,
        frame: i32,
    },
    Recolor,
}

pub struct Tween {
    pub clock: Clock,
    pub state: State,
    track: Option<Rc<Track>>,
    glide: Glide,
    cursor: Cursor,
    /// That of the last key, and the movement's for a key that has none.
    easing: i32,
    usual_easing: i32,
    /// Whether the last key has had its turn in this pass.
    is_past_end: bool,
}

/// The way from one state to the next.
struct Glide {
    from: State,
    pose: Pose,
    color: [f32; 4],
    /// Once a bone has met a colour, all of its later keys set one.
    has_color: bool,
}

/// The frames from the key that was last reached to the next.
#[derive(Default)]
struct Cursor {
    start: i32,
    length: i32,
    next: usize,
}

impl Default for Tween {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            state: State { display: -1, ..State::default() },
            track: None,
            glide: Glide { from: State::default(), pose: Pose::default(), color: [0.0; 4], has_color: false },
            cursor: Cursor::default(),
            easing: 0,
            usual_easing: 0,
            is_past_end: false,
        }
    }
}

impl Tween {
    /// `approach` is in frames.
    pub fn play(&mut self, movement: &Movement, track: &Rc<Track>, approach: i32, loops: bool, cues: &mut Vec<Cue>) {
        let is_again = self.track.replace(track.clone()).is_some_and(|old| Rc::ptr_eq(&old, track));
        let (first, is_still) = (&track.keys[0], movement.duration == 0);
        self.clock.start(movement.duration, approach, loops);
        (self.cursor, self.usual_easing, self.state.display) =
            (Cursor::default(), movement.easing, first.state.display);
        if is_still {
            self.easing = 0;
        } else if track.keys.len() > 1 {
            self.clock.pass = (movement.length as f32 * track.stretch) as i32;
        } else {
            // A lone key is only reached when the approach is over.
            return self.show(0.0, cues);
        }
        if !is_still && loops && track.delay != 0.0 {
            let share = self.seek(track, 1.0 - track.delay, cues);
            self.approach(&State { display: 0, turns: 0.0, ..self.glide.at(share) }, cues);
        } else if approach == 0 || (is_again && !is_still) {
            self.hold(first, cues);
        } else {
            self.approach(&first.state, cues);
        }
        self.show(0.0, cues);
    }

    pub fn jump(&mut self, frame: i32) {
        self.clock.jump(frame);
        self.cursor = Cursor::default();
    }

    /// Says whether the pose was set.
    pub fn step(&mut self, seconds: f32, cues: &mut Vec<Cue>) -> bool {
        let Some(track) = self.track.clone().filter(|_| self.clock.tick(seconds)) else { return false };
        if self.clock.share >= 1.0 {
            self.go_on(&track);
        }
        let share = match self.clock.is_approaching {
            true => (self.clock.share * FRAC_PI_2).sin(),
            false => self.seek(&track, self.clock.share, cues),
        };
        if self.easing != HELD {
            self.show(share, cues);
        }
        self.easing != HELD
    }

    /// At the end of the approach or of a pass.
    fn go_on(&mut self, track: &Track) {
        let clock = &mut self.clock;
        match (std::mem::take(&mut clock.is_approaching), clock.loops) {
            (true, true) => {
                clock.length = clock.pass.max(1);
                clock.share = if track.delay == 0.0 { 0.0 } else { 1.0 - track.delay };
            }
            (true, false) if clock.pass > 0 && clock.overshoot() < 1.0 => {
                (clock.share, clock.length) = (clock.overshoot(), clock.pass);
            }
            (_, false) => return clock.finish(),
            (false, true) => return,
        }
        clock.frame = clock.share * clock.length as f32;
        self.cursor = Cursor::default();
    }

    /// Goes to a share of the pass, and gives the eased share of the glide that is under way there.
    fn seek(&mut self, track: &Track, share: f32, cues: &mut Vec<Cue>) -> f32 {
        let frame = self.clock.last_frame() * if share > 1.0 && track.delay != 0.0 { share % 1.0 } else { share };
        let (first, last) = (&track.keys[0], &track.keys[track.keys.len() - 1]);
        if frame < self.cursor.start as f32 || frame >= self.cursor.start as f32 + self.cursor.length as f32 {
            let is_at_end = frame >= last.frame as f32;
            if frame < first.frame as f32 || (is_at_end && self.is_past_end) {
                self.hold(if frame < first.frame as f32 { first } else { last }, cues);
                return self.clock.share;
            }
            self.is_past_end = is_at_end;
            self.pass_keys(&track.keys, frame, cues);
        }
        let Cursor { start, length, .. } = self.cursor;
        let share = if length == 0 { 0.0 } else { (frame - start as f32) / length as f32 };
        let easing = if self.easing == 0 { self.usual_easing } else { self.easing };
        let curve = self.glide.from.curve;
        let shape = Shape::numbered(easing, curve.map(|points| [1, 3, 5, 7].map(|y| points[y])), curve.map(|it| it[0]));
        shape.filter(|_| !self.is_past_end).map_or(share, |(shape, side)| shape.ease(side, share))
    }

    /// Moves forward to the key before a frame, round the end if need be, with an event for each key on the way.
    fn pass_keys(&mut self, keys: &[Key], frame: f32, cues: &mut Vec<Cue>) {
        for place in (self.cursor.next..keys.len()).chain(0..self.cursor.next) {
            let next = (place + 1) % keys.len();
            let (key, after) = (&keys[place], &keys[next]);
            cues.extend(key.event.clone().map(|name| Cue::Event { name, key: key.frame, frame: frame as i32 }));
            let is_here = frame == key.frame as f32 || (key.frame as f32..after.frame as f32).contains(&frame);
            if is_here || (self.is_past_end && next == 0) {
                self.cursor = Cursor { start: key.frame, length: after.frame.saturating_sub(key.frame), next };
                self.easing = key.state.easing;
                return self.set_off(key.state, key.movement.clone(), &after.state, cues);
            }
        }
    }

    fn hold(&mut self, key: &Key, cues: &mut Vec<Cue>) {
        self.set_off(key.state, key.movement.clone(), &key.state, cues);
    }

    /// From wherever the bone is, the shorter way round.
    fn approach(&mut self, to: &State, cues: &mut Vec<Cue>) {
        let turn = to.pose.skew - self.state.pose.skew;
        let near = Pose { skew: to.pose.skew + (shorter_way(turn) - turn), ..to.pose };
        self.set_off(self.state, None, &State { pose: near, ..*to }, cues);
    }

    /// A bone does not glide into or out of being hidden.
    fn set_off(&mut self, from: State, movement: Option<Rc<str>>, to: &State, cues: &mut Vec<Cue>) {
        let (start, measured_from) = match (from.display < 0, to.display < 0) {
            (true, false) => (to, to),
            (false, true) => (&from, to),
            _ => (&from, &from),
        };
        let mut pose = to.pose - measured_from.pose;
        pose.skew += vec2(1.0, -1.0) * to.turns * TAU;
        self.glide = Glide {
            from: *start,
            pose,
            color: std::array::from_fn(|channel| to.color[channel] as f32 - measured_from.color[channel] as f32),
            has_color: self.glide.has_color || measured_from.has_color || to.has_color,
        };
        if !from.tweens {
            self.state = State { tweens: true, ..from };
        }
        self.state.z = from.z;
        cues.push(Cue::Key { display: from.display, z: from.z, blend: from.blend, movement });
    }

    fn show(&mut self, share: f32, cues: &mut Vec<Cue>) {
        let State { pose, color, .. } = self.glide.at(share);
        self.state.pose = pose;
        if self.glide.has_color {
            self.state.color = color;
            cues.push(Cue::Recolor);
        }
    }
}

impl Glide {
    fn at(&self, share: f32) -> State {
        let share = if self.from.tweens { share } else { 0.0 };
        let color = std::array::from_fn(|place| (self.from.color[place] as f32 + share * self.color[place]) as i32);
        State { pose: self.from.pose + self.pose * share, color, ..self.from }
    }
}
