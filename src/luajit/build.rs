//! Unpacks LuaJIT's sources, applies `patches/`, and runs LuaJIT's own build.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let sources = unpack();
    let mut patches: Vec<_> = fs::read_dir("patches").unwrap().map(|entry| entry.unwrap().path()).collect();
    patches.sort();
    patches.iter().for_each(|patch| apply(patch, &sources));

    let compiler = cc::Build::new().opt_level(2).debug(false).warnings(false).pic(true).get_compiler();
    let (mut build, name, file) = if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        (msvcbuild(&sources, &compiler), "lua51", "lua51.lib")
    } else {
        (make(&compiler), "luajit", "libluajit.a")
    };
    let status = build.current_dir(&sources).status().unwrap_or_else(|error| panic!("cannot run {build:?}: {error}"));
    assert!(status.success() && sources.join(file).exists(), "LuaJIT's build failed");

    println!("cargo:rustc-link-search=native={}", sources.display());
    println!("cargo:rustc-link-lib=static={name}");
    println!("cargo:rerun-if-changed=patches");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// luajit-src copies its sources only as the first step of a build. So it is asked for one that compiles nothing.
fn unpack() -> PathBuf {
    let settings = [("MAKEFLAGS", "--question"), ("TARGET_AR", "none"), ("TARGET_STRIP", "none")];
    // SAFETY: a build script has one thread.
    settings.iter().for_each(|(name, value)| unsafe { env::set_var(name, value) });
    let outcome = luajit_src::Build::new().target("sources").try_build().err();
    settings.iter().for_each(|(name, _)| unsafe { env::remove_var(name) });

    let folder = Path::new(&variable("OUT_DIR")).join("luajit-build");
    assert!(folder.join(".relver").exists(), "luajit-src did not copy its sources: {outcome:?}");
    folder.join("src")
}

/// A patch is its reason, and then a unified diff for each file.
fn apply(patch: &Path, sources: &Path) {
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    for diff in read(patch).split("--- a/").skip(1) {
        let (file, diff) = (sources.join(diff.lines().next().unwrap()), format!("--- a/{diff}"));
        let patched = diffy::apply(&read(&file), &diffy::Patch::from_str(&diff).unwrap());
        let patched = patched.unwrap_or_else(|error| panic!("{}, {}: {error}", patch.display(), file.display()));
        // The copy may be read-only.
        fs::remove_file(&file).and_then(|()| fs::write(&file, patched)).unwrap();
    }
}

fn msvcbuild(sources: &Path, compiler: &cc::Tool) -> Command {
    let mut build = Command::new(sources.join("msvcbuild.bat"));
    build.arg("static").envs(compiler.get_envs());
    build
}

fn make(compiler: &cc::Tool) -> Command {
    let mut make = Command::new(if variable("HOST").contains("bsd") { "gmake" } else { "make" });
    // The build runs some programs of its own, and would otherwise ask for `gcc` by name.
    let host = cc::Build::new().target(&variable("HOST")).get_compiler();
    make.arg(format!("HOST_CC={}", host.path().display()));
    let compiler = format!("{} {}", compiler.path().display(), compiler.cflags_env().display());
    let archiver = cc::Build::new().get_archiver();
    make.args(["libluajit.a", "BUILDMODE=static"]).env("MAKEFLAGS", variable("CARGO_MAKEFLAGS"));
    make.arg(format!("STATIC_CC={compiler}")).arg(format!("TARGET_AR={} rcus", archiver.get_program().display()));
    match variable("CARGO_CFG_TARGET_OS").as_str() {
        "linux" => make.arg("TARGET_SYS=Linux"),
        "windows" => make.arg("TARGET_SYS=Windows"),
        "macos" if variable("MACOSX_DEPLOYMENT_TARGET").is_empty() => make.env("MACOSX_DEPLOYMENT_TARGET", "11.0"),
        _ => &mut make,
    };
    make
}
