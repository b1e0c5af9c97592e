//! How a value gets from one key to the next. A point is a time and a value.

use glam::Vec2;

/// The engine follows a Bezier curve along this many chords.
const CHORDS: u8 = 10;

#[derive(Clone, Copy)]
pub(crate) enum Ease {
    Linear,
    Stepped,
    Bezier([Vec2; 2]),
}

impl Ease {
    pub fn value_at(self, time: f32, mut from: Vec2, mut to: Vec2) -> f32 {
        match self {
            Self::Stepped => return from.y,
            Self::Linear => {}
            Self::Bezier([first, second]) => {
                let controls = [from, first, second, to];
                for chord in 1..CHORDS {
                    let end = bezier(controls, f32::from(chord) / f32::from(CHORDS));
                    if end.x > time {
                        to = end;
                        break;
                    }
                    from = end;
                }
            }
        }
        if to.x > from.x { from.y + (to.y - from.y) * (time - from.x) / (to.x - from.x) } else { from.y }
    }
}

pub(crate) fn bezier([start, first, second, end]: [Vec2; 4], t: f32) -> Vec2 {
    let rest = 1.0 - t;
    start * (rest * rest * rest) + (first * rest + second * t) * (3.0 * rest * t) + end * (t * t * t)
}

/// The same direction in degrees, from -180 to 180. Half a turn keeps its sign.
pub(crate) fn shortest(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).round_ties_even() * 360.0
}
