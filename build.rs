//! Windows gives the main thread less than `scene::STACK_BYTES`. This is set here because `cargo install` ignores
//! `.cargo/config.toml`.

use std::env;

fn main() {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc");
        println!("cargo:rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
    println!("cargo:rerun-if-changed=build.rs");
}
