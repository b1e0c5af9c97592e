//! The goal of a fix or find level, and the moves that it allows.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use batchlab_base::error::Result;
use batchlab_lang::{list, tr};

use crate::header::Header;

/// A minute of play.
const MAX_FRAMES: u32 = 3600;

#[derive(Clone, Debug)]
pub struct Fix {
    pub goal: Goal,
    pub moves: Vec<Move>,
    /// The names of nodes on which, and under which, no move may be made.
    pub locked: Vec<String>,
    /// Each frame from 1 to this one is judged.
    pub frames: u32,
}

#[derive(Clone, Debug)]
pub enum Goal {
    /// The same picture in at most so many draw calls.
    Par(usize),
    /// The picture of the mended script, in which this node shows.
    Show { node: String, mended: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Any other order among siblings.
    LocalZ,
    GlobalZ,
    /// Other parents, which may be new. Groups that are left empty may go.
    Reparent,
    /// The same pixels from another texture.
    Sheets,
    /// The same pixels from another class of node, or another stencil.
    NodeKind,
    CameraMask,
    /// The same pixels from other shader states. The judge never refuses this: a level names it to point the way.
    ShaderState,
}

impl Fix {
    /// Of a `fix` level.
    pub(crate) fn to_par(header: &mut Header) -> Result<Self> {
        let fix = Self {
            goal: Goal::Par(header.require("par")?),
            moves: header.require::<List<_>>("moves")?.0,
            locked: header.take("locked")?.map_or(Vec::new(), |List(names)| names),
            frames: header.take("frames")?.map_or(1, NonZeroU32::get),
        };
        if fix.frames > MAX_FRAMES {
            return Err(header.error(format!("a level may have at most {MAX_FRAMES} frames")));
        }
        Ok(fix)
    }

    /// Of a `find` level.
    pub(crate) fn to_show(header: &mut Header, code: &str) -> Result<Self> {
        let (node, faults, mends) = (header.require("hidden")?, header.take_all("fault"), header.take_all("mend"));
        if faults.is_empty() || faults.len() != mends.len() {
            return Err(header.error("a find level needs a `fault:` line, and a `mend:` line for each"));
        }
        let mended = faults.iter().zip(&mends).try_fold(code.to_owned(), |code, (fault, mend)| {
            match code.matches(fault).count() {
                1 => Ok(code.replace(fault, mend)),
                times => Err(header.error(format!("the fault `{fault}` is in the script {times} times, and not once"))),
            }
        })?;
        Ok(Self { goal: Goal::Show { node, mended }, moves: Move::ALL.into(), locked: Vec::new(), frames: 1 })
    }

    pub fn par(&self) -> Option<usize> {
        if let Goal::Par(par) = self.goal { Some(par) } else { None }
    }

    /// "local Z, global Z".
    pub fn allowed(&self) -> String {
        list(&self.moves)
    }

    /// The task, in a sentence or two.
    pub fn task(&self) -> String {
        match &self.goal {
            Goal::Par(par) => tr!("task-fix", par, moves = self.allowed()),
            Goal::Show { node, .. } => tr!("task-find", node),
        }
    }
}

impl Move {
    const ALL: [Self; 7] = [
        Self::LocalZ,
        Self::GlobalZ,
        Self::Reparent,
        Self::Sheets,
        Self::NodeKind,
        Self::CameraMask,
        Self::ShaderState,
    ];

    /// How a level's file names it.
    pub fn id(self) -> &'static str {
        ["local-z", "global-z", "reparent", "sheets", "node-kind", "camera-mask", "shader-state"][self as usize]
    }

    pub fn is_z(self) -> bool {
        matches!(self, Self::LocalZ | Self::GlobalZ)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(crate::MESSAGES.find(&format!("move-{}", self.id())).unwrap_or(self.id()))
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|known| known.id().eq_ignore_ascii_case(id));
        found.ok_or_else(|| format!("\"{id}\" is none of {}", Self::ALL.map(Self::id).join(", ")))
    }
}

/// Values with commas between them.
struct List<T>(Vec<T>);

impl<T: FromStr> FromStr for List<T> {
    type Err = T::Err;

    fn from_str(list: &str) -> Result<Self, T::Err> {
        list.split(',').map(|value| value.trim().parse()).collect::<Result<_, _>>().map(Self)
    }
}
