//! The files of `audit -o DIR`. Each replaces only one that an earlier audit wrote.

use std::path::{Path, PathBuf};

use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_base::path::relative_path;
use batchlab_report::audit::{Audit, Route};
use batchlab_session::Config;

use crate::names::Unique;
use crate::{Audited, regression};

const PAGE: (&str, Kind) = ("index.html", Kind::Html);
const JSON: (&str, Kind) = ("audit.json", Kind::Audit);
const SCRIPT: (&str, Kind) = ("audit_test.lua", Kind::AuditScript);
const LONGEST_NAME: usize = 48;

pub struct Folder(PathBuf);

impl Folder {
    /// To be called before the audit, so that a file that may not be replaced is refused at once.
    pub fn new(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::new(format!("cannot write into {}: it is not a folder", path.display())));
        }
        let folder = Self(path.into());
        [PAGE, JSON, SCRIPT].into_iter().try_for_each(|file| folder.output(file).map(drop)).map(|()| folder)
    }

    pub fn page(&self) -> PathBuf {
        self.0.join(PAGE.0)
    }

    pub fn script(&self) -> PathBuf {
        self.0.join(SCRIPT.0)
    }

    /// Writes the files, and sets the `replay` path of each of the audit's routes. `page` makes index.html.
    pub fn write(&self, audited: &mut Audited, config: &Config, page: impl Fn(&Audit) -> Result<String>) -> Result {
        let Audited { audit, replays, inputs } = audited;
        let (files, real) = (self.replay_names(audit), self.create()?);
        let output = |file| self.output(file)?.apart_from(&*inputs);
        for (file, replay) in files.iter().zip(&*replays) {
            file.iter().try_for_each(|file| output((file, Kind::Replay))?.write(replay.to_json()?.as_bytes()))?;
        }
        // The folder may be moved along with the game, so its files use paths relative to it.
        let from_here = |path: &Path| match dunce::canonicalize(path) {
            Ok(path) => relative_path(&real, &path),
            Err(_) => path.to_string_lossy().replace('\\', "/"),
        };
        let game = std::mem::replace(&mut audit.game, from_here(&config.scene));
        routes(audit).zip(&files).for_each(|(route, file)| route.replay.clone_from(file));
        output(JSON)?.write((serde_json::to_string(audit).map_err(Error::new)? + "\n").as_bytes())?;
        output(SCRIPT)?.write(regression::script(audit, replays, config, from_here).as_bytes())?;
        audit.game = game;
        for route in routes(audit) {
            route.replay = route.replay.take().map(|file| self.0.join(file).display().to_string());
        }
        output(PAGE)?.write(page(audit)?.as_bytes())
    }

    fn create(&self) -> Result<PathBuf> {
        let made = std::fs::create_dir_all(&self.0).and_then(|()| dunce::canonicalize(&self.0));
        made.map_err(|error| Error::new(format!("cannot write into {}: {error}", self.0.display())))
    }

    fn output(&self, (name, kind): (&str, Kind)) -> Result<Output> {
        Output::new(&self.0.join(name), kind)
    }

    /// A file name for each screen, and then for each error. Names of unrelated files in the folder are skipped.
    fn replay_names(&self, audit: &Audit) -> Vec<Option<String>> {
        let mut taken = Unique::default();
        taken.first_free(&["audit".into()], "");
        let mut name = |wanted: String| {
            let files = std::iter::repeat_with(|| taken.first_free(std::slice::from_ref(&wanted), "-") + ".json");
            files.take(1000).find(|file| self.output((file, Kind::Replay)).is_ok())
        };
        let screens = audit.screens.iter().map(|screen| Some(file_stem(&screen.name)));
        let errors = audit.errors.iter().zip(1..);
        let errors = errors.map(|(error, number)| (error.route.frame > 0).then(|| format!("error-{number}")));
        screens.chain(errors).map(|wanted| wanted.and_then(&mut name)).collect()
    }
}

fn routes(audit: &mut Audit) -> impl Iterator<Item = &mut Route> {
    let screens = audit.screens.iter_mut().map(|screen| &mut screen.route);
    screens.chain(audit.errors.iter_mut().map(|error| &mut error.route))
}

/// "ShopScene (showOffer)" becomes "shopscene-showoffer".
fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(LONGEST_NAME).collect();
    if stem.is_empty() { "screen".into() } else { stem }
}
