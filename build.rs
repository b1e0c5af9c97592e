//! Builds LuaJIT with the options that batchlab's promises rest on. They are set here because
//! `cargo install` ignores `.cargo/config.toml`.

const LUAJIT_OPTIONS: [&str; 5] = [
    // Compiled loops notice the watchdog's hook.
    "-DLUAJIT_ENABLE_CHECKHOOK",
    // `return cc.Sprite:create(...)` keeps its stack frame, and so its line.
    "-DLUAJIT_DISABLE_TAILCALL",
    // `pairs` gives string keys in the same order on every run.
    "-DLUAJIT_SECURITY_STRID=0",
    "-DLUAJIT_SECURITY_STRHASH=0",
    "-DLUAJIT_SECURITY_PRNG=0",
];

fn main() {
    // LuaJIT's Makefile reads the first variable, and MSVC's compiler the second.
    for variable in ["TARGET_CFLAGS", "CL"] {
        // SAFETY: a build script has one thread.
        unsafe { std::env::set_var(variable, LUAJIT_OPTIONS.join(" ")) };
    }
    luajit_src::Build::new().debug(false).build().print_cargo_metadata();
    println!("cargo:rerun-if-changed=build.rs");
}
