//! The Open button, which asks the system for a game's folder or a file.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Wake, Waker};

use batchlab_lang::tr;
use egui::{Context, Ui};
use rfd::{AsyncFileDialog, FileHandle};

#[derive(Default)]
pub struct Open {
    /// The window goes on while the dialog is up.
    dialog: Option<Pin<Box<dyn Future<Output = Option<FileHandle>>>>>,
}

impl Open {
    /// Gives what was chosen, once.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        // No one dialog takes both files and folders on every system.
        let menu = |ui: &mut Ui| {
            if ui.button(tr!("open-folder")).clicked() {
                self.dialog = Some(Box::pin(AsyncFileDialog::new().set_title(tr!("open-folder")).pick_folder()));
            }
            if ui.button(tr!("open-file")).clicked() {
                self.dialog = Some(Box::pin(AsyncFileDialog::new().set_title(tr!("open-file")).pick_file()));
            }
        };
        ui.menu_button(crate::widgets::strong(tr!("open-button"), 14.0), menu);
        let waker = Waker::from(Arc::new(Repaint(ui.ctx().clone())));
        let Poll::Ready(chosen) = self.dialog.as_mut()?.as_mut().poll(&mut task::Context::from_waker(&waker)) else {
            return None;
        };
        self.dialog = None;
        chosen.map(PathBuf::from)
    }
}

struct Repaint(Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}
