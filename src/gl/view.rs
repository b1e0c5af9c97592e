//! The ways to show a frame, and their colours.

use std::fmt;
use std::str::FromStr;

use batchlab_base::geometry::Rgba;
use batchlab_batch::{Batch, Blend, BlendFactor, Stencil};

use crate::glsl::Ink;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Normal,
    /// Each draw call in its [`batch_color`].
    Batches,
    /// Each pixel in the [`overdraw_color`] for how often it is shaded, by transparent texels too.
    Overdraw,
    /// What each stencil clip lets through, in its [`clip_color`], over the rest in grey.
    Stencil,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Normal, Self::Batches, Self::Overdraw, Self::Stencil];

    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Batches => "batches",
            Self::Overdraw => "overdraw",
            Self::Stencil => "stencil",
        }
    }

    pub(crate) fn background(self, clear_color: [f32; 4], brightness: [f32; 4]) -> [f32; 4] {
        match self {
            Self::Normal => std::array::from_fn(|channel| clear_color[channel] * brightness[channel]),
            Self::Overdraw => to_floats(overdraw_color(0)),
            Self::Batches | Self::Stencil => to_floats([16, 16, 20, 255]),
        }
    }

    /// How to draw the batch at `index` of its frame.
    #[inline]
    pub(crate) fn look(self, index: usize, batch: &Batch, brightness: [f32; 4]) -> Look {
        let tinted = |color| Look { ink: Ink::Tinted, factor: to_floats(color), blend: Blend::PREMULTIPLIED };
        match (self, batch.state.stencil) {
            (Self::Normal, _) => {
                let (blend, [red, green, blue, alpha]) = (batch.material.blend, brightness);
                // Where blending does not weigh a colour by its alpha, the colour is taken to be premultiplied.
                let weight = if blend.source == BlendFactor::SrcAlpha { 1.0 } else { alpha };
                Look { ink: Ink::Natural, factor: [red * weight, green * weight, blue * weight, alpha], blend }
            }
            (Self::Batches, _) => tinted(batch_color(index)),
            (Self::Overdraw, _) => {
                let blend = Blend { source: BlendFactor::One, destination: BlendFactor::One };
                Look { ink: Ink::Flat, factor: to_floats(overdraw_color(1)), blend }
            }
            (Self::Stencil, Stencil::Test { mask }) => tinted(clip_color(mask.count_ones())),
            (Self::Stencil, _) => tinted([96, 96, 96, 255]),
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for View {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|view| view.name() == name);
        known.ok_or_else(|| format!("there is no view \"{name}\"; choose normal, batches, overdraw or stencil"))
    }
}

/// How one draw call's colours reach the target.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub ink: Ink,
    pub factor: [f32; 4],
    pub blend: Blend,
}

impl Look {
    /// The translucent colour with which the stencil view covers a clip's opening.
    pub fn opening(depth: u32) -> Self {
        let factor = to_floats(clip_color(depth)).map(|channel| channel * 0.4);
        Self { ink: Ink::Flat, factor, blend: Blend::PREMULTIPLIED }
    }
}

/// Okabe and Ito's colours, which colour-blind people can tell apart. They repeat after eight.
pub fn batch_color(index: usize) -> Rgba {
    const COLORS: [Rgba; 8] = [
        [86, 180, 233, 255],
        [230, 159, 0, 255],
        [0, 158, 115, 255],
        [240, 228, 66, 255],
        [0, 114, 178, 255],
        [213, 94, 0, 255],
        [221, 221, 221, 255],
        [204, 121, 167, 255],
    ];
    COLORS[index % COLORS.len()]
}

/// For what lies inside this many clips, from 1.
pub fn clip_color(depth: u32) -> Rgba {
    batch_color(depth.saturating_sub(1) as usize)
}

/// For a pixel that is shaded this many times: black, then through orange at 5 and yellow at 12 to white at 26.
pub fn overdraw_color(layers: u32) -> Rgba {
    let [red, green, blue] = [56u32, 22, 10].map(|step| step.saturating_mul(layers).min(255) as u8);
    [red, green, blue, 255]
}

fn to_floats(color: Rgba) -> [f32; 4] {
    color.map(|channel| f32::from(channel) / 255.0)
}
