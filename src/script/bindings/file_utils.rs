//! cc.FileUtils, over the sandbox's files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use batchlab_assets::{Files, MissingFile, SCRATCH, plist, resolve};

use crate::prelude::*;
use crate::types::from_plist;

static FILE_UTILS: Class = Class::new("cc.FileUtils", &REF);

struct FileUtils;

classed!(FileUtils: FILE_UTILS);

pub fn bind(api: &mut Api) {
    bind!(api, &FILE_UTILS, |w| {
        getInstance() => the::<FileUtils>();
        addSearchPath(path: String, front: Option<bool>) => insert(&mut searched(w).search_paths, path, front);
        setSearchPaths(paths: Vec<String>) => searched(w).search_paths = paths;
        getSearchPaths() => search_folders(&w.files);
        getOriginalSearchPaths() => w.files.search_paths.clone();
        addSearchResolutionsOrder(folder: String, front: Option<bool>) =>
            insert(&mut searched(w).resolution_order, folder, front);
        setSearchResolutionsOrder(folders: Vec<String>) => searched(w).resolution_order = folders;
        getSearchResolutionsOrder() => w.files.resolution_order.clone();
        purgeCachedEntries() => w.cache.forget_names();
        getDefaultResourceRootPath() => folder(w.files.root());
        getWritablePath() => folder(Path::new(SCRATCH));

        fullPathForFilename(name: Text) => w.files.find(&name)?.map(text).unwrap_or_default();
        fullPathFromRelativeFile(name: Text, beside: Text) => text(Path::new(&*beside).with_file_name(&*name));
        getFileExtension(name: Text) => name.rfind('.').map(|dot| name[dot..].to_lowercase()).unwrap_or_default();
        isAbsolutePath(name: Text) => Path::new(&*name).has_root();
        isFileExist(name: Text) => w.files.find(&name)?.is_some();
        isDirectoryExist(name: Text) => w.files.has_folder(&name);
        getFileSize(name: Text) => read(w, &name)?.map_or(-1.0, |bytes| bytes.0.len() as f64);
        getStringFromFile(name: Text) => read(w, &name)?.unwrap_or(Bytes(Vec::new()));
        getDataFromFile(name: Text) => read(w, &name);
        getValueMapFromFile(name: Text) => property_list(w, &name);
        getValueMapFromData(xml: Bytes, size: usize) => from_plist(&plist::parse(&xml.0).map_err(Error::new)?);
        getSuitableFOpen(name: String) => name;
        getValueVectorFromFile(name: Text) => property_list(w, &name);

        writeStringToFile(text: Bytes, path: Text) => w.files.write(&path, Some(text.0)).map(|()| true);
        removeFile(path: Text) => w.files.write(&path, None).map(|()| true);
        renameFile(old: Text, new: Text) => rename(w, &old, &new);
        renameFile(folder: Text, old: Text, new: Text) =>
            rename(w, &format!("{folder}{old}"), &format!("{folder}{new}"));
        removeDirectory(path: Text) => w.files.remove_folder(&path).map(|()| true);
        createDirectory(path: Text) => w.files.make_folder(&path);
        listFiles(path: Text) => list(&w.files, &path);
        isPopupNotify() => false;
    });
    api.inert(&FILE_UTILS, "setPopupNotify setWritablePath");
}

/// The files, about to be searched in another way.
fn searched(w: &mut World) -> &mut Files {
    w.cache.forget_names();
    &mut w.files
}

/// Full paths, of which a folder's ends in a slash.
fn list(files: &Files, name: &str) -> Vec<String> {
    let Some((path, names)) = files.list(name) else { return Vec::new() };
    let paths = [".".into(), "..".into()].into_iter().chain(names).map(|name: String| folder(&path) + &name);
    paths.map(|path| if path.ends_with("/..") || files.has_folder(&path) { path + "/" } else { path }).collect()
}

fn search_folders(files: &Files) -> Vec<String> {
    files.search_paths.iter().map(String::as_str).chain([""]).map(|path| folder(&resolve(files.root(), path))).collect()
}

fn insert(list: &mut Vec<String>, entry: String, front: Option<bool>) {
    list.insert(if front == Some(true) { 0 } else { list.len() }, entry);
}

/// As in the engine, with forward slashes on every platform.
fn text(path: PathBuf) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn folder(path: &Path) -> String {
    text(path.join(""))
}

fn find_data(w: &mut World, name: &str) -> Result<Option<PathBuf>> {
    let path = w.files.find(name)?;
    if path.is_none() {
        w.log.note_missing(MissingFile { is_data: true, ..w.files.missing(name) });
    }
    Ok(path)
}

fn read(w: &mut World, name: &str) -> Result<Option<Bytes>> {
    find_data(w, name)?.map(|path| Ok(Bytes(w.files.read(&path)?.into_owned()))).transpose()
}

fn rename(w: &mut World, old: &str, new: &str) -> Result<bool> {
    let Some(bytes) = w.files.contents(old)? else { return Ok(false) };
    w.files.write(old, None)?;
    w.files.write(new, Some(bytes))?;
    Ok(true)
}

fn property_list(w: &mut World, name: &str) -> Result<Value> {
    let Some(path) = find_data(w, name)? else { return Ok(Value::List(Vec::new())) };
    Ok(from_plist(&w.files.load(&path, plist::parse)?))
}
