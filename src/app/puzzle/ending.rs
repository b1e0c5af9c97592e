//! What the player sees once every level is solved: the score, the rules that were learned, and where to use them.

use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_puzzle::{Chapter, Level, MOST_STARS, Progress};
use egui::{RichText, Ui};

use super::guide::main_button;
use super::rewards;
use crate::theme::{GOOD, STRONG, WARNING};
use crate::{theme, widgets};

const COLUMNS: usize = 4;

/// `age` is in seconds. Returns whether the player has closed it.
pub fn show(ui: &mut Ui, levels: &[Level], progress: &Progress, age: f32) -> bool {
    let stars = |levels: &[Level]| levels.iter().map(|level| progress.stars(level)).sum::<usize>();
    ui.vertical_centered(|ui| {
        rewards::stars(ui, MOST_STARS, 26.0, age);
        ui.label(widgets::strong(tr!("ending-title"), 30.0).color(GOOD));
        let score = tr!("ending-score", levels = levels.len(), won = stars(levels), all = levels.len() * MOST_STARS);
        ui.label(RichText::new(score).size(16.0));
    });
    ui.add_space(8.0);
    for (row, chapters) in Chapter::all().chunks(COLUMNS).enumerate() {
        ui.columns(COLUMNS, |columns| {
            for ((ui, chapter), index) in columns.iter_mut().zip(chapters).zip(row * COLUMNS..) {
                let (color, levels) = (theme::color(batch_color(index)), &levels[chapter.levels.clone()]);
                widgets::card(ui, |ui| {
                    ui.set_min_height(90.0);
                    ui.horizontal(|ui| {
                        ui.label(widgets::strong(chapter.title.text(), 14.0).color(color.lerp_to_gamma(STRONG, 0.45)));
                        widgets::right(ui, |ui| ui.colored_label(WARNING, format!("★ {}", stars(levels))));
                    });
                    ui.vertical(|ui| ui.label(RichText::new(chapter.rule.text()).size(13.0)));
                });
            }
        });
    }
    widgets::card(ui, |ui| {
        ui.label(widgets::strong(tr!("ending-next"), 16.0));
        ui.label(tr!("ending-next.how"));
        widgets::code_block(ui, "batchlab audit my-game -o audit");
    });
    rewards::confetti(ui, age);
    ui.add(main_button(tr!("puzzle-to-map"))).clicked()
}
