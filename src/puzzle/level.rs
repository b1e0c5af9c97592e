//! A level, and how one is found.

use std::fmt;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use batchlab_assets::{Files, built_in_scripts};
use batchlab_base::error::{Error, Result};
use batchlab_session::Config;

use crate::header::Header;

/// A minute of play.
const MAX_FRAMES: u32 = 3600;

#[derive(Clone, Debug)]
pub struct Level {
    /// Its file's name, without a leading number.
    pub id: String,
    pub path: PathBuf,
    pub title: String,
    pub kind: Kind,
    pub brief: String,
    pub hints: Vec<String>,
    /// The rule, as it is explained once the level is solved.
    pub lesson: String,
    /// The scene without the comment, which would give the hints away.
    pub(crate) code: String,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Put the nodes in draw order, and mark the breaks.
    Predict,
    Fix(Fix),
}

/// Get the scene down to par with the picture unchanged.
#[derive(Clone, Debug)]
pub struct Fix {
    pub par: usize,
    pub moves: Vec<Move>,
    /// Each frame from 1 to this one is judged.
    pub frames: u32,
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
}

impl Move {
    const ALL: [Self; 5] = [Self::LocalZ, Self::GlobalZ, Self::Reparent, Self::Sheets, Self::NodeKind];

    /// How a level's file names it.
    pub fn id(self) -> &'static str {
        ["local-z", "global-z", "reparent", "sheets", "node-kind"][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["local Z", "global Z", "reparenting", "sheets", "another node kind"][*self as usize])
    }
}

impl Fix {
    /// "local Z, global Z".
    pub fn allowed(&self) -> String {
        self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn is_only_z(&self) -> bool {
        self.moves.iter().all(|allowed| matches!(allowed, Move::LocalZ | Move::GlobalZ))
    }
}

struct Moves(Vec<Move>);

impl FromStr for Moves {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let known = |id: &str| {
            let found = Move::ALL.into_iter().find(|known| known.id().eq_ignore_ascii_case(id.trim()));
            found.ok_or_else(|| format!("\"{}\" is none of {}", id.trim(), Move::ALL.map(Move::id).join(", ")))
        };
        list.split(',').map(known).collect::<Result<_, _>>().map(Self)
    }
}

impl Level {
    /// The campaign, in order.
    pub fn built_in() -> Vec<Self> {
        let read = |path: PathBuf| Self::read(&path).expect("the tests read every built-in level");
        built_in_scripts("puzzles").into_iter().map(read).collect()
    }

    /// By id, by its number in the campaign, or by the path of its file.
    pub fn find(name: &str) -> Result<Self> {
        let mut numbered = Self::built_in().into_iter().zip(1..);
        match numbered.find(|(level, number)| level.id.eq_ignore_ascii_case(name) || name.parse() == Ok(*number)) {
            Some((level, _)) => Ok(level),
            None if Path::new(name).is_file() => Self::read(&std::path::absolute(name).map_err(Error::new)?),
            None => Err(Error::new(format!("there is no level and no file called \"{name}\""))
                .with_note("`batchlab puzzle list` names the levels")),
        }
    }

    /// The scene as the level starts.
    pub fn config(&self) -> Config {
        Config::new(&self.path)
    }

    /// A player's file, which also finds what lies beside the level.
    pub fn attempt(&self, file: &Path) -> Config {
        Config { assets: self.path.parent().map(Path::to_owned).into_iter().collect(), ..Config::new(file) }
    }

    fn read(path: &Path) -> Result<Self> {
        let (bytes, name) = (Files::default().peek(path)?, path.display().to_string());
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let (mut header, code) = Header::parse(&name, &text)?;
        let kind = match header.require::<String>("kind")?.to_lowercase().as_str() {
            "predict" => Kind::Predict,
            "fix" => Kind::Fix(Fix {
                par: header.require("par")?,
                moves: header.require::<Moves>("moves")?.0,
                frames: header.take("frames")?.map_or(1, NonZeroU32::get),
            }),
            other => return Err(Error::new(format!("{name}: the kind is \"{other}\"; choose fix or predict"))),
        };
        if matches!(&kind, Kind::Fix(fix) if fix.frames > MAX_FRAMES) {
            return Err(Error::new(format!("{name}: a level may have at most {MAX_FRAMES} frames")));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let id = stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()).map_or(&*stem, |(_, id)| id);
        let level = Self {
            id: id.into(),
            path: path.into(),
            title: header.require("title")?,
            kind,
            brief: header.require("brief")?,
            hints: header.take_all("hint"),
            lesson: header.require("lesson")?,
            code: code.into(),
        };
        header.finish().map(|()| level)
    }
}
