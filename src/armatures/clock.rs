//! How far a movement has come. An armature has a clock for its events, and each bone one for its pose.

/// In seconds.
const FRAME_TIME: f32 = 1.0 / 60.0;

#[derive(Clone, Copy)]
pub struct Clock {
    /// Whether it is still on the way from the pose before to the movement's first.
    pub is_approaching: bool,
    pub loops: bool,
    /// The frames that the movement's keys are numbered in.
    pub duration: i32,
    /// The frames that one pass takes.
    pub pass: i32,
    /// The frames that the approach or pass which is under way takes, and how many of them have gone.
    pub length: i32,
    pub frame: f32,
    /// The same as a share. On the tick that reaches the end, it is 1 or more while `frame` has started again.
    pub share: f32,
    pub speed: f32,
    pub is_paused: bool,
    pub is_complete: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            is_approaching: false,
            loops: true,
            duration: 0,
            pass: 0,
            length: 0,
            frame: 0.0,
            share: 0.0,
            speed: 1.0,
            is_paused: true,
            is_complete: true,
        }
    }
}

impl Clock {
    pub fn start(&mut self, duration: i32, approach: i32, loops: bool) {
        let (is_paused, is_complete) = (false, false);
        *self = Self {
            is_approaching: true,
            loops,
            duration,
            length: approach,
            frame: 0.0,
            is_paused,
            is_complete,
            ..*self
        };
    }

    pub fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_complete
    }

    /// A movement of no duration is one pose, and never ends.
    pub fn is_running(&self) -> bool {
        self.is_playing() && self.duration > 0
    }

    /// Says whether it ran. The engine skips a step of more than a second.
    pub fn tick(&mut self, seconds: f32) -> bool {
        if !self.is_running() || seconds > 1.0 {
            return false;
        }
        let (frame, length) = (self.frame + self.speed * (seconds / FRAME_TIME), self.length as f32);
        (self.share, self.frame) = if self.length > 0 { (frame / length, frame % length) } else { (1.0, 0.0) };
        true
    }

    pub fn finish(&mut self) {
        (self.share, self.is_complete) = (1.0, true);
    }

    /// Plays on from one of the frames that keys are numbered in.
    pub fn jump(&mut self, frame: i32) {
        self.share = frame as f32 / self.last_frame();
        (self.length, self.frame) = (self.pass, self.pass as f32 * self.share);
        (self.is_approaching, self.is_paused, self.is_complete) = (false, false, false);
    }

    pub fn last_frame(&self) -> f32 {
        self.duration as f32 - 1.0
    }

    /// The share of a pass that went by after the approach ended.
    pub fn overshoot(&self) -> f32 {
        (self.share - 1.0) * self.length as f32 / self.pass as f32
    }
}
