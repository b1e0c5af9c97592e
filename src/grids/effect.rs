//! Where each effect puts a corner of a grid.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use batchlab_base::geometry::{UVec2, Vec2, Vec3, uvec2, vec2};
use batchlab_scene::Class;
use batchlab_scene::actions::{INTERVAL, classes};

use crate::grid::Grid;

classes!(INTERVAL: GRID_ACTION "cc.GridAction");
classes!(GRID_ACTION: BENDS "cc.Grid3DAction", TILES "cc.TiledGrid3DAction");
classes!(BENDS: WAVES_3D "cc.Waves3D", FLIP_X "cc.FlipX3D", LENS "cc.Lens3D", RIPPLE "cc.Ripple3D");
classes!(BENDS: SHAKY "cc.Shaky3D", LIQUID "cc.Liquid", WAVES "cc.Waves", TWIRL "cc.Twirl", PAGE_TURN "cc.PageTurn3D");
classes!(FLIP_X: FLIP_Y "cc.FlipY3D");
classes!(TILES: SHAKY_TILES "cc.ShakyTiles3D", SHATTERED "cc.ShatteredTiles3D", SHUFFLE "cc.ShuffleTiles");
classes!(TILES: FADE_TR "cc.FadeOutTRTiles", TURN_OFF "cc.TurnOffTiles", WAVES_TILES "cc.WavesTiles3D");
classes!(TILES: JUMP_TILES "cc.JumpTiles3D", SPLIT_ROWS "cc.SplitRows", SPLIT_COLUMNS "cc.SplitCols");
classes!(FADE_TR: FADE_BL "cc.FadeOutBLTiles", FADE_UP "cc.FadeOutUpTiles");
classes!(FADE_UP: FADE_DOWN "cc.FadeOutDownTiles");

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Waves3D,
    /// Along each axis, or not.
    Waves([bool; 2]),
    Liquid,
    Ripple,
    Twirl,
    Lens,
    Flip {
        axis: usize,
    },
    PageTurn,
    /// This and the next two move each corner by chance, also along Z if they are `deep`.
    Shaky {
        deep: bool,
    },
    ShakyTiles {
        deep: bool,
    },
    Shattered {
        deep: bool,
    },
    WavesTiles,
    JumpTiles,
    /// Strips slide along this axis, every other one backwards.
    Split {
        axis: usize,
    },
    /// The tiles shrink away, last at this side.
    Fade(Corner),
    Shuffle,
    TurnOff,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    TopRight,
    BottomLeft,
    Top,
    Bottom,
}

/// The numbers of an effect, which a script may change while it runs. Each effect reads a few.
#[derive(Clone, Copy)]
pub struct Settings {
    pub waves: f32,
    pub amplitude: f32,
    pub rate: f32,
    pub center: Vec2,
    pub radius: f32,
    pub is_concave: bool,
    pub seed: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { waves: 0.0, amplitude: 0.0, rate: 1.0, center: Vec2::ZERO, radius: 0.0, is_concave: false, seed: None }
    }
}

/// What holds for all corners at one moment.
pub struct Moment<'a> {
    pub grid: &'a Grid,
    pub settings: Settings,
    /// From 0 to 1.
    pub time: f32,
    /// The scene's size, in an image's pixels.
    pub screen: Vec2,
    /// The tiles' numbers, shuffled.
    pub order: &'a [u32],
}

impl Effect {
    pub(crate) fn class(self) -> &'static Class {
        match self {
            Self::Waves3D => &WAVES_3D,
            Self::Waves(_) => &WAVES,
            Self::Liquid => &LIQUID,
            Self::Ripple => &RIPPLE,
            Self::Twirl => &TWIRL,
            Self::Lens => &LENS,
            Self::Flip { axis } => [&FLIP_X, &FLIP_Y][axis],
            Self::PageTurn => &PAGE_TURN,
            Self::Shaky { .. } => &SHAKY,
            Self::ShakyTiles { .. } => &SHAKY_TILES,
            Self::Shattered { .. } => &SHATTERED,
            Self::WavesTiles => &WAVES_TILES,
            Self::JumpTiles => &JUMP_TILES,
            Self::Split { axis } => [&SPLIT_ROWS, &SPLIT_COLUMNS][axis],
            Self::Fade(corner) => [&FADE_TR, &FADE_BL, &FADE_UP, &FADE_DOWN][corner as usize],
            Self::Shuffle => &SHUFFLE,
            Self::TurnOff => &TURN_OFF,
        }
    }

    /// Where a corner goes that starts at `point`. `cell` and `corner` are as [`Grid::places`] gives them.
    pub(crate) fn place(
        self,
        now: &Moment,
        point: Vec3,
        [cell, corner]: [UVec2; 2],
        random: &mut fastrand::Rng,
    ) -> Vec3 {
        let Moment { grid, settings, time, .. } = *now;
        let (flat, size, step) = (point.truncate(), settings.amplitude * settings.rate, grid.step());
        let phase = time * TAU * settings.waves;
        let wave = |along: f32| (phase + along * 0.01).sin() * size;
        let (lifted, moved) = (|z: f32| point + Vec3::Z * z, |by: Vec2| point + by.extend(0.0));
        // How far inside the radius it is.
        let inside = (settings.radius - flat.distance(settings.center)).max(0.0);
        let (share, number) = (inside / settings.radius, (cell.x * grid.cells.y + cell.y) as usize);
        match self {
            Self::Waves3D => lifted(wave(flat.element_sum())),
            Self::Waves(axes) => {
                let across = if axes[0] { wave(flat.y) } else { 0.0 };
                moved(vec2(across, if axes[1] { wave(flat.x + across) } else { 0.0 }))
            }
            Self::Liquid if cell.min_element() == 0 || cell.cmpeq(grid.cells).any() => point,
            Self::Liquid => moved(flat.map(wave)),
            Self::Ripple | Self::Lens if inside == 0.0 => point,
            Self::Ripple => lifted(wave(inside * 10.0) * share * share),
            // The engine finds no direction at the very centre, and leaves it flat.
            Self::Lens if flat == settings.center => point,
            Self::Lens => {
                let height = share.powf(settings.amplitude) * settings.radius * settings.amplitude;
                lifted(if settings.is_concave { -height } else { height })
            }
            Self::Twirl => {
                let angle = cell.as_vec2().distance(grid.cells.as_vec2() / 2.0) * phase.sin() * size * 0.1;
                (settings.center + Vec2::from_angle(angle).rotate(flat - settings.center)).extend(point.z)
            }
            Self::Flip { axis } => flip(now, point, cell, axis),
            Self::PageTurn => curl(flat - Vec2::X * grid.area.origin.x, time) + Vec3::X * grid.area.origin.x,
            Self::Shaky { deep } | Self::ShakyTiles { deep } | Self::Shattered { deep } => {
                let range = (settings.amplitude as i32).max(1);
                let [x, y, z] =
                    [true, true, deep].map(|moves| if moves { random.i32(-range..range) as f32 } else { 0.0 });
                point + Vec3::new(x, y, z)
            }
            Self::WavesTiles => point.with_z(wave(grid.start.borrow()[number * 4].truncate().element_sum())),
            Self::JumpTiles => lifted(wave(0.0) * if cell.element_sum() % 2 == 0 { 1.0 } else { -1.0 }),
            Self::Split { axis } => {
                moved(Vec2::AXES[axis] * now.screen * if cell.element_sum() % 2 == 0 { -time } else { time })
            }
            Self::Fade(last) => {
                let axes = if matches!(last, Corner::Top | Corner::Bottom) { Vec2::Y } else { Vec2::ONE };
                match kept_share(last, cell.as_vec2().dot(axes), grid.cells.as_vec2().dot(axes), time) {
                    0.0 => Vec3::ZERO,
                    kept => moved((0.5 - corner.as_vec2()) * axes * step * (1.0 - kept.min(1.0))),
                }
            }
            Self::Shuffle => {
                let goal = uvec2(now.order[number] / grid.cells.y, now.order[number] % grid.cells.y);
                moved(((goal.as_vec2() - cell.as_vec2()) * time * step).trunc())
            }
            Self::TurnOff if now.order[number] < (time * now.order.len() as f32) as u32 => Vec3::ZERO,
            Self::TurnOff => point,
        }
    }
}

/// The two edges swap places, one passing in front and one behind.
fn flip(now: &Moment, mut point: Vec3, cell: UVec2, axis: usize) -> Vec3 {
    let start = now.grid.start.borrow();
    let (first, last) = (start[0][axis], start[start.len() - 1][axis]);
    let length = first.max(last);
    let way = length * (1.0 - (now.time * FRAC_PI_2).cos());
    let height = (length * (now.time * PI).sin() / 4.0).floor().abs();
    let is_low = (cell[axis] == 0) == (last > first);
    point[axis] = if is_low { way } else { point[axis] - way };
    point + Vec3::Z * if is_low { height } else { -height }
}

/// Wraps a page round a cone whose tip lies below its spine, and swings it about the spine.
fn curl(point: Vec2, time: f32) -> Vec3 {
    let tip = -100.0 - 500.0 * (time - 0.25).max(0.0).powi(2);
    let (sine, cosine) = (FRAC_PI_2 * time.sqrt().max(1.0 - time.sqrt())).sin_cos();
    let slant = point.distance(Vec2::Y * tip);
    let (radius, wrapped) = (slant * sine, (point.x / slant).asin() / sine);
    let (across, rise) = (if wrapped <= PI { radius * wrapped.sin() } else { 0.0 }, radius * (1.0 - wrapped.cos()));
    let swing = Vec2::from_angle((2.0 - time) * PI);
    let x = vec2(across, rise * cosine).dot(swing);
    // The engine takes Z from the X that it has swung already, and flattens it.
    let z = vec2(rise * cosine, -x).dot(swing) / 7.0;
    Vec3::new(x, slant + tip - rise * sine, z.max(0.5))
}

/// How much is left of a tile that lies `along` cells from the bottom left, of `whole` cells. It may be above 1.
fn kept_share(last: Corner, along: f32, whole: f32, time: f32) -> f32 {
    let ratio = match last {
        Corner::TopRight | Corner::Top if time == 0.0 => 1.0,
        Corner::TopRight | Corner::Top => along / (whole * time),
        Corner::BottomLeft if along == 0.0 => 1.0,
        Corner::BottomLeft | Corner::Bottom => whole * (1.0 - time) / along.max(0.1),
    };
    ratio.powi(6)
}
