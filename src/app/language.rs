//! The choice of language, and the installed fonts that Chinese and Japanese need.

use batchlab_lang::{Lang, tr};
use batchlab_text::{HostFont, host_font, host_font_among};
use egui::{Button, Role, Ui, WidgetInfo};

/// The usual fonts of Linux, macOS and Windows.
const CHINESE: [&str; 6] =
    ["NotoSansCJKsc", "SourceHanSansSC", "SourceHanSansCN", "PingFangSC", "HiraginoSansGB", "MicrosoftYaHei"];
const JAPANESE: [&str; 6] = ["NotoSansCJKjp", "SourceHanSansJP", "HiraginoSans-", "HiraKakuPro", "YuGothic", "Meiryo"];

/// `None` for English, which needs none, and if none is installed.
pub fn font(lang: Lang, is_bold: bool) -> Option<&'static HostFont> {
    // A font for the other language may lack these two letters.
    let (families, letter) = match lang {
        Lang::En => return None,
        Lang::Zh => (CHINESE, '绘'),
        Lang::Ja => (JAPANESE, '込'),
    };
    host_font_among(&families, is_bold, letter)
        .or_else(|| host_font_among(&families, false, letter))
        .or_else(|| host_font(letter))
}

pub fn can_show(lang: Lang) -> bool {
    lang == Lang::En || font(lang, false).is_some()
}

/// What to do about a language that cannot be shown.
pub fn lacks_font(lang: Lang) -> String {
    tr!("language-lacks-font", language = name_in_words(lang))
}

/// [`crate::App`] notices the choice on its next frame.
pub fn menu(ui: &mut Ui) {
    let current = Lang::current();
    let menu = ui.menu_button(current.code().to_uppercase(), |ui| {
        for lang in Lang::ALL {
            let name = if can_show(lang) { lang.name() } else { name_in_words(lang) };
            if ui.add(Button::selectable(lang == current, name)).clicked() {
                lang.choose();
                ui.ctx().request_repaint();
            }
        }
    });
    menu.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("language")));
    menu.response.on_hover_text(tr!("language"));
}

fn name_in_words(lang: Lang) -> &'static str {
    match lang {
        Lang::En => lang.name(),
        Lang::Zh => tr!("language.chinese"),
        Lang::Ja => tr!("language.japanese"),
    }
}
