//! The script files that are loaded, and how Lua's messages about them become errors with lines.

use std::path::Path;

use batchlab_assets::{AssetError, xxtea};
use batchlab_base::error::{Error, Result};
use batchlab_base::source::{FileId, Line, SourceFile};
use batchlab_scene::World;
use rustc_hash::FxHashMap;

use crate::hints::with_removed_name;

/// Starts the chunk names of batchlab's own Lua. Its lines are never blamed.
pub const OWN_CODE: &str = "batchlab/";

/// The XXTEA key of the engine's project template, which many games keep.
const TEMPLATE_KEY: &str = "2dxLua";

/// Files by chunk name.
#[derive(Default)]
pub struct Chunks(FxHashMap<Box<[u8]>, FileId>);

impl Chunks {
    /// Gives the chunk name and the code of a script file.
    pub fn read(&mut self, path: &Path, world: &mut World) -> Result<(String, Vec<u8>)> {
        let (name, mut code) = (world.files.short_name(path), world.files.read(path)?.into_owned());
        if is_binary(path, &code) {
            let key = world.files.xxtea_key.as_deref().unwrap_or(TEMPLATE_KEY);
            code = xxtea::decrypt_script(&code, key.as_bytes()).unwrap_or(code);
        }
        if code.starts_with(b"\x1b") {
            return Err(not_source(&name));
        }
        // Strings in GBK or Shift-JIS must keep their bytes, so only a byte-order mark causes decoding.
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&code) {
            code = encoding.decode(&code).0.into_owned().into_bytes();
        }
        let chunk = format!("@{name}");
        if self.file(chunk.as_bytes()).is_none_or(|file| world.sources.file(file).path != path) {
            let file = world.sources.add_file(SourceFile::new(name, path.to_owned(), code.clone()));
            self.0.insert(chunk.as_bytes().into(), file);
        }
        Ok((chunk, code))
    }

    #[inline]
    pub fn file(&self, chunk: &[u8]) -> Option<FileId> {
        self.0.get(chunk).copied()
    }

    /// Moves the `file:line:` that Lua puts before a message to the start of the trace.
    pub fn locate(&self, message: &str, mut trace: Vec<Line>, world: &World) -> Error {
        let mut message = message;
        while let Some((name, number, rest)) = split_place(message) {
            // Lua shortens a long name from the left.
            let named = |chunk: &[u8]| {
                name.strip_prefix("...").map_or(&chunk[1..] == name.as_bytes(), |end| chunk.ends_with(end.as_bytes()))
            };
            if let Some((_, &file)) = self.0.iter().find(|(chunk, _)| named(chunk)) {
                let line = Line { file: world.sources.file(file).clone(), number };
                trace.retain(|other| *other != line);
                trace.insert(0, line);
            } else if !name.starts_with(OWN_CODE) {
                break;
            }
            message = rest;
        }
        let error = with_missing_file(with_removed_name(Error::new(message).at(|| trace), world), world);
        if message.to_lowercase().contains("platform") {
            return error.with_note(format!("the game was told that it runs on {}; see --platform", world.platform));
        }
        error
    }
}

/// An encrypted file starts with whatever signature its maker chose, so only its name or its content tells.
pub fn is_binary(path: &Path, code: &[u8]) -> bool {
    path.extension().is_some_and(|extension| extension == "luac") || code.iter().any(|byte| *byte < b'\t')
}

pub fn not_source(name: &str) -> Error {
    Error::from(AssetError::new(name, "this is compiled or encrypted Lua, and batchlab runs only source"))
        .with_note("source that is encrypted with XXTEA runs if --xxtea-key gives its key")
}

/// A file that is missing gives `nil`, and the script fails a little later.
pub fn with_missing_file(error: Error, world: &World) -> Error {
    match world.log.last_missing_file().filter(|_| error.message.contains("nil")) {
        Some(file) => error.with_note(file),
        None => error,
    }
}

fn split_place(message: &str) -> Option<(&str, u32, &str)> {
    message.match_indices(": ").find_map(|(end, _)| {
        let (name, number) = message[..end].rsplit_once(':')?;
        Some((name, number.parse().ok()?, &message[end + 2..]))
    })
}
