//! Builds LuaJIT with the options that batchlab's promises rest on. They are set here because
//! `cargo install` ignores `.cargo/config.toml`.

use std::path::{Path, PathBuf};
use std::{env, fs};

const LUAJIT_OPTIONS: [&str; 4] = [
    // Compiled loops notice the watchdog's hook.
    "-DLUAJIT_ENABLE_CHECKHOOK",
    // `return cc.Sprite:create(...)` keeps its stack frame, and so its line.
    "-DLUAJIT_DISABLE_TAILCALL",
    // Strings hash alike on every run.
    "-DLUAJIT_SECURITY_STRID=0",
    "-DLUAJIT_SECURITY_PRNG=0",
];

/// A line of one of LuaJIT's files, and what takes its place. No option does the same.
struct Change {
    file: &'static str,
    old: &'static str,
    new: &'static str,
}

/// LuaJIT places a string key in a table by when the string was first seen, so one more `print` anywhere could reorder
/// `pairs`. The hash that it falls back on for crowded chains would depend on other strings too.
const KEYS_BY_CONTENT: Change = Change {
    file: "lj_str.c",
    old: "s->sid = g->str.id++;",
    new: "s->sid = hashalg ? hash_sparse(g->str.seed, str, len) : hash;",
};

/// When compiled code overflows the stack, LuaJIT leaves too little room for the error handler, which finds the line.
const ROOM_AFTER_OVERFLOW: Change = Change {
    file: "lj_state.c",
    old: "(1 + 2*LJ_STACK_MIN)\t/* Extra for error handling. */",
    new: "(1 + 2*LJ_STACK_MIN + 2*LJ_MAX_SLOTS)",
};

/// A pattern can backtrack for hours inside one call, which would never meet the watchdog's hook.
const PATTERNS_MEET_THE_HOOK: Change = Change {
    file: "lib_string.c",
    old: "if (++ms->depth > LJ_MAX_XLEVEL)",
    new: "if (*(volatile uint8_t *)&G(ms->L)->hookmask & LUA_MASKCOUNT) G(ms->L)->hookf(ms->L, NULL);
          if (++ms->depth > LJ_MAX_XLEVEL)",
};

fn main() {
    // LuaJIT's Makefile reads the first variable, and MSVC's compiler the second.
    for variable in ["TARGET_CFLAGS", "CL"] {
        // SAFETY: a build script has one thread.
        unsafe { env::set_var(variable, LUAJIT_OPTIONS.join(" ")) };
    }
    let luajit = luajit_src::Build::new().debug(false).build();
    change_modules(&luajit.lib_dir().join("libluajit.a"));
    luajit.print_cargo_metadata();
    // Windows gives the main thread less than `scene::STACK_BYTES`.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo:rustc-link-arg-bins={}{}", if is_msvc() { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
    println!("cargo:rerun-if-changed=build.rs");
}

fn is_msvc() -> bool {
    env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc")
}

/// Puts changed copies of LuaJIT's modules in place of those in its library.
fn change_modules(library: &Path) {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (sources, mut build) = (out.join("luajit-build/src"), cc::Build::new());
    build.include(&sources).flags(LUAJIT_OPTIONS).opt_level(3).warnings(false);
    // MSVC's build deletes the generated headers that the string library needs.
    let patterns = (!is_msvc()).then_some(PATTERNS_MEET_THE_HOOK);
    let changes: Vec<_> = [KEYS_BY_CONTENT, ROOM_AFTER_OVERFLOW].into_iter().chain(patterns).collect();
    for Change { file, old, new } in &changes {
        let original = fs::read_to_string(sources.join(file)).expect("luajit-src leaves its sources in OUT_DIR");
        assert!(original.contains(old), "this LuaJIT's {file} lacks the line `{old}`");
        fs::write(out.join(file), original.replace(old, new)).expect("OUT_DIR is writable");
        build.file(out.join(file));
    }
    // MSVC's linker takes the first copy of a module that it is given. GNU's may take either.
    if is_msvc() {
        return build.compile("luajit_changes");
    }
    let originals = changes.iter().map(|change| Path::new(change.file).with_extension("o")).collect();
    for (operation, modules) in [("ds", originals), ("rs", build.compile_intermediates())] {
        let status = build.get_archiver().arg(operation).arg(library).args(modules).status();
        assert!(status.is_ok_and(|status| status.success()), "ar cannot change LuaJIT's library");
    }
}
