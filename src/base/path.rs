//! Paths as scripts and reports write them.

use std::path::Path;

/// `path` relative to `folder`, with forward slashes. If they share no root, it is `path` itself.
pub fn relative_path(folder: &Path, path: &Path) -> String {
    let shared = folder.iter().zip(path).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return path.to_string_lossy().replace('\\', "/");
    }
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let parts: Vec<_> = up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect();
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}
