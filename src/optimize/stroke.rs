//! Drawing, reduced to what decides the number of draw calls.

use smallvec::SmallVec;

use crate::batch::Material;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Shares a draw call with neighbours of its material.
    Joins(Material),
    Alone,
    /// Draws nothing, but ends the batch.
    Flush,
}

pub type Strokes = SmallVec<[Stroke; 2]>;

impl Stroke {
    pub fn material(self) -> Option<Material> {
        if let Self::Joins(material) = self { Some(material) } else { None }
    }
}

/// Leaves out the strokes that merge with the one before.
pub fn append(strokes: &mut Strokes, more: impl IntoIterator<Item = Stroke>) {
    for stroke in more {
        if stroke == Stroke::Alone || strokes.last() != Some(&stroke) {
            strokes.push(stroke);
        }
    }
}

pub fn draw_calls(strokes: impl IntoIterator<Item = Stroke>) -> usize {
    let mut last = Stroke::Flush;
    let begins = |&stroke: &Stroke| {
        let differs = std::mem::replace(&mut last, stroke) != stroke;
        stroke == Stroke::Alone || (differs && stroke != Stroke::Flush)
    };
    strokes.into_iter().filter(begins).count()
}
