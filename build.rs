//! Builds LuaJIT with the options that batchlab's promises rest on. They are set here because
//! `cargo install` ignores `.cargo/config.toml`.

use std::path::PathBuf;
use std::{env, fs};

const LUAJIT_OPTIONS: [&str; 5] = [
    // Compiled loops notice the watchdog's hook.
    "-DLUAJIT_ENABLE_CHECKHOOK",
    // `return cc.Sprite:create(...)` keeps its stack frame, and so its line.
    "-DLUAJIT_DISABLE_TAILCALL",
    // Strings hash alike on every run.
    "-DLUAJIT_SECURITY_STRID=0",
    "-DLUAJIT_SECURITY_STRHASH=0",
    "-DLUAJIT_SECURITY_PRNG=0",
];

fn main() {
    // LuaJIT's Makefile reads the first variable, and MSVC's compiler the second.
    for variable in ["TARGET_CFLAGS", "CL"] {
        // SAFETY: a build script has one thread.
        unsafe { env::set_var(variable, LUAJIT_OPTIONS.join(" ")) };
    }
    let luajit = luajit_src::Build::new().debug(false).build();
    hash_strings_by_content();
    luajit.print_cargo_metadata();
    println!("cargo:rerun-if-changed=build.rs");
}

/// LuaJIT places a string key in a table by when the string was first seen, so one more `print` anywhere could reorder
/// `pairs`. No option changes that. This links a copy of its string module ahead of the original, with one line
/// changed.
fn hash_strings_by_content() {
    const BY_AGE: &str = "s->sid = g->str.id++;";
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (sources, changed) = (out.join("luajit-build/src"), out.join("strings_by_content.c"));
    let original = fs::read_to_string(sources.join("lj_str.c")).expect("luajit-src leaves its sources in OUT_DIR");
    assert!(original.contains(BY_AGE), "this LuaJIT numbers its strings in another way");
    fs::write(&changed, original.replace(BY_AGE, "s->sid = hash;")).expect("OUT_DIR is writable");
    let mut build = cc::Build::new();
    build.file(changed).include(sources).flags(LUAJIT_OPTIONS).opt_level(2).warnings(false);
    build.compile("strings_by_content");
}
