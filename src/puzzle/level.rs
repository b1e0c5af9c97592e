//! A level, and how one is found.

use std::path::{Path, PathBuf};

use batchlab_assets::Files;
use batchlab_base::error::{Error, Result};
use batchlab_session::{Config, Session};

use crate::header::Header;
use crate::rules::{Fix, Goal};

#[derive(Clone, Debug)]
pub struct Level {
    /// Its file's name, without a leading number.
    pub id: String,
    pub path: PathBuf,
    pub kind: Kind,
    title: String,
    brief: String,
    hints: Vec<String>,
    lesson: String,
    /// The scene without the comment, which would give the hints away.
    pub(crate) code: String,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Put the nodes in draw order, and mark the breaks.
    Predict,
    /// Change the scene until it meets a goal.
    Fix(Fix),
}

impl Kind {
    /// How a level's file names it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Fix(Fix { goal: Goal::Par(_), .. }) => "fix",
            Self::Fix(Fix { goal: Goal::Show { .. }, .. }) => "find",
        }
    }
}

impl Level {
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

    pub fn title(&self) -> &str {
        self.translated("title", &self.title)
    }

    pub fn brief(&self) -> &str {
        self.translated("brief", &self.brief)
    }

    pub fn hints(&self) -> Vec<&str> {
        self.hints.iter().zip(1..).map(|(hint, number)| self.translated(&format!("hint-{number}"), hint)).collect()
    }

    /// The rule, as it is explained once the level is solved.
    pub fn lesson(&self) -> &str {
        self.translated("lesson", &self.lesson)
    }

    /// A level without a par uses the draw calls of its answer.
    pub fn par(&self) -> Result<usize> {
        match &self.kind {
            Kind::Fix(Fix { goal: Goal::Par(par), .. }) => Ok(*par),
            _ => Ok(Session::load(self.goal())?.step()?.batches.len()),
        }
    }

    /// The scene as the level starts.
    pub fn config(&self) -> Config {
        Config::new(&self.path)
    }

    /// The scene whose picture is the right one.
    pub(crate) fn goal(&self) -> Config {
        let mut config = self.config();
        if let Kind::Fix(Fix { goal: Goal::Show { mended, .. }, .. }) = &self.kind {
            // A built-in level is not on the disk.
            let path = dunce::canonicalize(&self.path).unwrap_or(self.path.clone());
            config.overlay.insert(path, mended.as_bytes().into());
        }
        config
    }

    /// A player's file, which also finds what lies beside the level.
    pub fn attempt(&self, file: &Path) -> Config {
        Config { assets: self.path.parent().map(Path::to_owned).into_iter().collect(), ..Config::new(file) }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = Files::default().peek(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let (mut header, code) = Header::parse(&path.display().to_string(), &text)?;
        let kind = match header.require::<String>("kind")?.to_lowercase().as_str() {
            "predict" => Kind::Predict,
            "fix" => Kind::Fix(Fix::to_par(&mut header)?),
            "find" => Kind::Fix(Fix::to_show(&mut header, code)?),
            other => return Err(header.error(format!("the kind is \"{other}\"; choose fix, find or predict"))),
        };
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

    /// Changes with the level's scene, so that a new version gets a new working copy and the old one stays.
    pub(crate) fn versioned_id(&self) -> String {
        let mut checksum = flate2::Crc::new();
        checksum.update(self.code.as_bytes());
        format!("{}-{:08x}", self.id, checksum.sum())
    }
}
