//! A fix as files: `fix.lua`, which holds the edits and the code that makes them, and a `main.lua` that runs it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::save;
use batchlab_base::error::{Error, Result};
use batchlab_base::source::{Line, SourceFile};
use batchlab_report::terminal::plain;
use batchlab_session::{Config, Session};
use batchlab_whatif::{Change, quote};

use crate::proof::Record;
use crate::survey::{Key, Survey};

/// Starts every Lua file that is written, and so tells them from the user's own.
const MARK: &str = "--[[ written by `batchlab optimize` ]]";
const LINE_WIDTH: usize = 120;

const ART: &str = include_str!("lua/art.lua");
const REPLACE: &str = include_str!("lua/replace.lua");
const POSE: &str = include_str!("lua/pose.lua");
const MOVE_UP: &str = include_str!("lua/move_up.lua");

/// What a fix does to one node.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Set(Change),
    MoveUp {
        levels: usize,
        z: i32,
        follow: bool,
    },
    /// An asset fix, as the fields of its rule.
    Swap {
        rule: String,
        replaces: bool,
    },
}

impl Operation {
    /// The fields of its rule.
    fn lua(&self) -> String {
        match self {
            Self::Set(Change::LocalZ(z)) => format!("edit = \"localZ\", z = {z}"),
            Self::Set(Change::GlobalZ(z)) => format!("edit = \"globalZ\", z = {z}"),
            Self::Set(Change::Visible(_)) => unreachable!("a fix hides nothing"),
            Self::Swap { rule, .. } => rule.clone(),
            Self::MoveUp { levels, z, follow } => {
                format!("edit = \"moveUp\", levels = {levels}, z = {z}{}", if *follow { ", follow = true" } else { "" })
            }
        }
    }

    /// The Lua that it needs beyond `lua/fix.lua`.
    fn support(&self) -> &'static [&'static str] {
        match self {
            Self::Set(_) => &[],
            Self::MoveUp { .. } => &[POSE, MOVE_UP],
            Self::Swap { replaces: false, .. } => &[ART],
            Self::Swap { replaces: true, .. } => &[ART, POSE, REPLACE],
        }
    }
}

/// A scene as it was surveyed: the original, or the original with new assets.
pub struct Subject<'a> {
    pub original: &'a Original,
    pub assets: Option<&'a Stage>,
    pub survey: &'a Survey,
    pub record: &'a Record,
}

impl Subject<'_> {
    /// The same line in the user's own files.
    pub fn line(&self, line: &Line) -> Line {
        if self.assets.is_some() { self.original.line(line) } else { line.clone() }
    }

    pub fn fix(&self, order: &Stage) -> Fix {
        let stages: Vec<_> =
            self.assets.map(|assets| ("assets", assets)).into_iter().chain([("order", order)]).collect();
        self.original.fix(&stages)
    }
}

/// Edits whose paths come from one survey, with the files that they load.
#[derive(Clone, Default, PartialEq)]
pub struct Stage {
    rules: String,
    support: Vec<&'static str>,
    pub files: Vec<(String, Vec<u8>)>,
}

impl Stage {
    /// Groups the edits by the line that made their nodes.
    pub fn new(subject @ Subject { survey, .. }: &Subject, edits: &[(Key, Operation)]) -> Self {
        let (mut stage, mut edits) = (Self::default(), Vec::from_iter(edits));
        edits.sort_by_key(|&&(node, _)| node);
        let mut lines = BTreeMap::<_, BTreeMap<_, Vec<Key>>>::new();
        for (node, edit) in edits {
            let line = survey
                .line(*node)
                .map(|line| subject.line(line))
                .map(|line| (line.file.name.clone(), line.number, line.to_string()));
            // By length first, so that numbers come out in order.
            let lua = edit.lua();
            lines.entry(line).or_default().entry((lua.len(), lua)).or_default().push(*node);
            for code in edit.support() {
                stage.support.extend((!stage.support.contains(code)).then_some(code));
            }
        }
        for (line, rules) in lines {
            let title = line.map_or("made by the engine".into(), |(.., title)| title);
            _ = writeln!(stage.rules, "    -- {}", plain(&title, usize::MAX));
            for ((_, fields), nodes) in rules {
                let paths: Vec<_> = nodes.iter().map(|&node| quote(&survey.table.path(node))).collect();
                write_rule(&mut stage.rules, &fields, &paths);
            }
        }
        stage
    }
}

fn write_rule(lua: &mut String, fields: &str, paths: &[String]) {
    let one_line = format!("    {{ {fields}, nodes = {{ {} }} }},", paths.join(", "));
    if one_line.len() <= LINE_WIDTH {
        return lua.extend([one_line.as_str(), "\n"]);
    }
    _ = write!(lua, "    {{ {fields}, nodes = {{");
    let mut width = LINE_WIDTH;
    for path in paths {
        if width + path.len() + 2 > LINE_WIDTH {
            lua.push_str("\n       ");
            width = 7;
        }
        _ = write!(lua, " {path},");
        width += path.len() + 2;
    }
    lua.push_str("\n    } },\n");
}

/// The scene that is being fixed.
pub struct Original {
    config: Config,
    file: Arc<SourceFile>,
    /// Where the written files go within their folder: in `src/` for a game.
    prefix: &'static str,
    folder: PathBuf,
    code: Vec<u8>,
    /// The scene's own modules that the written files hide, since they have the same names.
    hidden_modules: Vec<(&'static str, Vec<u8>)>,
    settings: Option<Vec<u8>>,
    /// Every file that the scene has read.
    inputs: Vec<PathBuf>,
}

impl Original {
    /// The session must have run, so that it knows which files the scene uses.
    pub fn new(session: &Session) -> Result<Self> {
        let (files, name) = (&session.world.files, session.name());
        let (folder, prefix) = (files.root().to_owned(), if session.config.scene.is_dir() { "src/" } else { "" });
        let inputs: Vec<_> = files.consulted().filter_map(|path| dunce::canonicalize(path).ok()).collect();
        let mut hidden_modules = Vec::new();
        for module in ["fix", "main"] {
            let file = format!("{prefix}{module}.lua");
            if let Some(path) =
                files.consulted().find(|path| file != name && files.short_name(path) == file && path.is_file())
            {
                hidden_modules.push((module, files.peek(path)?.into_owned()));
            }
        }
        let settings = files.peek(&folder.join("config.json")).ok().filter(|_| !prefix.is_empty()).map(Vec::from);
        let code = files.peek(&folder.join(&name))?.into_owned();
        let file = SourceFile::new(name.clone(), folder.join(name), code.clone());
        Ok(Self { config: session.config.clone(), file, prefix, folder, code, hidden_modules, settings, inputs })
    }

    /// In a run of the written files, the scene's lines are in `main.lua`. This takes them back.
    pub fn line(&self, line: &Line) -> Line {
        let is_copy = line.file.name.strip_prefix(self.prefix) == Some("main.lua");
        Line { file: if is_copy { &self.file } else { &line.file }.clone(), number: line.number }
    }

    /// `stages` are applied in turn, and each is named in `fix.lua`.
    pub fn fix(&self, stages: &[(&str, &Stage)]) -> Fix {
        let mut lua = format!(
            "{MARK}\n-- Fewer draw calls for {}. Load this before the scene is first drawn.\n",
            plain(&self.file.name, 80)
        );
        stages.iter().for_each(|(name, stage)| _ = write!(lua, "\nlocal {name} = {{\n{}}}\n", stage.rules));
        lua += concat!("\n", include_str!("lua/fix.lua"));
        let mut support = Vec::new();
        for code in stages.iter().flat_map(|(_, stage)| &stage.support) {
            if !support.contains(code) {
                support.push(code);
                lua += code.strip_prefix("-- luacheck: globals fix\n").unwrap_or(code);
            }
        }
        _ = writeln!(lua, "\nfix.start({{ {} }})", stages.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", "));

        let own = [("fix.lua".to_owned(), lua.into_bytes()), ("main.lua".to_owned(), self.main())];
        let files = own.into_iter().chain(stages.iter().flat_map(|(_, stage)| stage.files.iter().cloned()));
        let files = files.map(|(name, bytes)| (format!("{}{name}", self.prefix), bytes));
        let settings = self.settings.clone().map(|bytes| ("config.json".to_owned(), bytes));
        let assets = [self.folder.clone()].into_iter().chain(self.config.assets.iter().cloned()).collect();
        let scene = if self.prefix.is_empty() { "main.lua" } else { "" }.into();
        let config = Config { scene, assets, ..self.config.clone() };
        Fix { files: files.chain(settings).collect(), config, inputs: self.inputs.clone() }
    }

    /// Holds a copy of the scene on the same line numbers, since no name is sure to find the original from here.
    fn main(&self) -> Vec<u8> {
        let mut main = [MARK.as_bytes(), b" local original = ", &as_function(&self.code)].concat();
        main.extend(b"\nrequire(\"fix\")\n");
        for (module, code) in &self.hidden_modules {
            main.extend(format!("package.loaded.{module} = nil\npackage.preload.{module} = ").bytes());
            main.extend(as_function(code));
        }
        main.extend(b"return original(...)\n");
        main
    }
}

/// Without what only the start of a file may have: a byte-order mark, or a line for the shell.
fn as_function(code: &[u8]) -> Vec<u8> {
    let decoded = encoding_rs::Encoding::for_bom(code).map(|(encoding, _)| encoding.decode(code).0);
    let code = decoded.as_deref().map_or(code, str::as_bytes);
    [&b"function(...) "[..], if code.starts_with(b"#") { b"--" } else { b"" }, code, b"\nend\n"].concat()
}

/// The files that make a scene with fewer draw calls.
pub struct Fix {
    /// Each with its path in the folder that they go in.
    pub files: Vec<(String, Vec<u8>)>,
    /// Its scene is relative to that folder.
    config: Config,
    inputs: Vec<PathBuf>,
}

impl Fix {
    /// Gives what runs the written scene. It replaces an earlier fix, and no other file.
    pub fn write(&self, folder: &Path) -> Result<Config> {
        let paths: Vec<_> = self.files.iter().map(|(name, _)| folder.join(name)).collect();
        let is_marked = |path: &PathBuf| std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(MARK.as_bytes()));
        let holds_a_fix = paths[..2].iter().all(is_marked);
        let is_input = |path: &Path| dunce::canonicalize(path).is_ok_and(|path| self.inputs.contains(&path));
        if let Some(path) = paths.iter().find(|path| path.exists() && (!holds_a_fix || is_input(path))) {
            let error = Error::new(format!("{} is in the way, and nothing was written", path.display()));
            return Err(
                error.with_note("only an earlier fix that the scene does not use is replaced; choose another folder")
            );
        }
        paths.iter().zip(&self.files).try_for_each(|(path, (_, bytes))| save::bytes(path, bytes))?;
        Ok(Config { scene: folder.join(&self.config.scene), ..self.config.clone() })
    }
}
