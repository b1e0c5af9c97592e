//! All the `unsafe` that scripting needs. mlua's own function calls cost five times a plain C function's, which is too
//! much for setters that run 50,000 times a frame, so bindings go through LuaJIT's C API.

mod binding;
mod call;
mod cpu_clock;
mod entry;
mod host;
mod hot;
mod stack;
mod vm;
mod watchdog;

pub use binding::{Binding, Hot};
pub use call::Call;
pub use stack::Kind;
pub use vm::{Installer, Vm};
pub use watchdog::StopHandle;
