//! Started from Windows' Explorer, by a double click or by a drop on the program's icon.

use std::process::ExitCode;

use batchlab_app::Start;
use batchlab_lang::Lang;
use batchlab_session::Config;
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Shows the window without a console behind it. `None` if this is a command, or was typed in a terminal.
pub fn run() -> Option<ExitCode> {
    let dropped = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => None,
        // Explorer gives a whole path, which no command's name is.
        [path] if std::path::Path::new(path).is_absolute() => Some(Config::new(path)),
        _ => return None,
    };
    // SAFETY: the list has the length that is given, and no standard stream has been used yet.
    unsafe {
        // A terminal's console has its shell attached too.
        if GetConsoleProcessList([0; 2].as_mut_ptr(), 2) != 1 {
            return None;
        }
        FreeConsole();
        // Their old handles may be given to files that are opened later.
        [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().for_each(|it| _ = SetStdHandle(it, 0));
    }
    Lang::of_locale().choose();
    let Err(error) = dropped.map_or(Ok(Start::Gallery), Start::of_file).and_then(crate::run::window) else {
        return Some(ExitCode::SUCCESS);
    };
    let text = anstream::adapter::strip_str(&batchlab_report::terminal::error(&error).to_string()).to_string();
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("batchlab").set_description(text).show();
    Some(ExitCode::from(2))
}
