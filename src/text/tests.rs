use std::path::Path;
use std::rc::Rc;

use batchlab_assets::{Files, Image, Texture};
use batchlab_base::geometry::{Vec2, WHITE, uvec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

fn asset(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recordings/assets").join(name)).unwrap()
}

fn bitmap(name: &str) -> Rc<Font> {
    let texture = Texture::new("page", Image::filled(uvec2(256, 128), WHITE, true));
    Fonts::default().bitmap(&Rc::new(Fnt::parse(&asset(name)).unwrap()), &texture, Vec2::ZERO)
}

fn true_type(size: f32, edge: Edge) -> Rc<Font> {
    let mut fonts = Fonts::default();
    let face = fonts.face(&mut Files::default(), Path::new("/built-in/assets/fonts/DejaVuSans.ttf")).unwrap();
    fonts.true_type(&face, size, edge).unwrap()
}

fn lay_out(font: &Font, text: &str, format: Format) -> Layout {
    let mut layout = Layout::default();
    font.lay_out(text, &Format { line_height: font.line_height(), ..format }, &mut layout).unwrap();
    layout
}

fn boxed(width: f32, height: f32, overflow: Overflow) -> Format {
    Format { dimensions: vec2(width, height), max_line_width: width, overflow, ..Format::default() }
}

#[test]
fn bitmap_text_has_the_engines_sizes() {
    let font = bitmap("bitmap.fnt");
    let size = |text, max_line_width| lay_out(&font, text, Format { max_line_width, ..Format::default() }).size;
    assert_eq!(size("AVA To café 3×4", 0.0), vec2(163.0, 22.0));
    assert_eq!(size("one\nand a second\nend", 0.0), vec2(134.0, 66.0));
    assert_eq!(size("these words wrap where the line gets too long", 180.0), vec2(177.0, 66.0));
    assert_eq!(size("", 0.0), Vec2::ZERO);
    assert_eq!(lay_out(&bitmap("bitmap-binary.fnt"), "Binary café 3×4", Format::default()).size, vec2(162.0, 22.0));
}

#[test]
fn a_content_scale_of_two_halves_the_layout() {
    let font = bitmap("bitmap.fnt");
    let [whole, half] =
        [1.0, 2.0].map(|content_scale| lay_out(&font, "a b\nc", Format { content_scale, ..Format::default() }));
    assert_eq!(half.size * 2.0, whole.size);
    assert_eq!(half.letters[2].area.scaled(Vec2::splat(2.0)), whole.letters[2].area);
}

#[test]
fn fnt_files_read_alike_however_they_were_saved() {
    let clean = String::from_utf8(asset("bitmap.fnt")).unwrap();
    let element = |line: &str| {
        let (name, pairs) = line.split_once(' ').unwrap();
        let pairs = pairs.split(' ').map(|pair| format!(" {}\"", pair.replace('"', "").replace('=', "=\"")));
        format!("  <{name}{}/>\n", pairs.collect::<String>())
    };
    let saved = [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n\r\n")),
        clean.trim_end().replace("count=97", "count=3").replace(' ', "   "),
        clean.replace("chnl=15", "chnl=15 letter=\"\"\"").replace("face=\"bitmap\"", "face=\"My size=3 font\""),
        clean.replace("size=18", "size=-18").replace("padding=0,0,0,0", "padding=-1,-1,-1,-1"),
        format!("<?xml version=\"1.0\"?>\n<font>\n{}</font>", clean.lines().map(element).collect::<String>()),
    ];
    for text in saved {
        assert_eq!(Fnt::parse(text.as_bytes()), Fnt::parse(clean.as_bytes()), "{}", &text[..200]);
    }
}

#[test]
fn a_bad_font_file_gets_its_cause() {
    let clean = String::from_utf8(asset("bitmap.fnt")).unwrap();
    let cause = |bytes: &[u8]| Fnt::parse(bytes).unwrap_err();
    assert_eq!(cause(clean.replace("id=33 x=3", "id=33 x=?").as_bytes()), "line 6: x is \"?\", which is not a number");
    assert!(cause(clean.replace("page id=0", "page id=1").as_bytes()).contains("several pages"));
    assert_eq!(cause(&asset("bitmap-binary.fnt")[..500]), "the file is cut short");
    assert!(cause(&asset("red.png")).contains("not a whole bitmap font"));
    let cause = |bytes: &[u8]| Face::new("font", bytes.to_vec().into(), 0).err().unwrap();
    assert!(cause(&asset("DejaVuSans.ttf")[..100_000]).contains("cut short"));
    assert!(cause(&asset("red.png")).contains("not a TrueType"));
}

#[test]
fn true_type_text_has_freetypes_metrics() {
    let font = true_type(28.0, Edge::Plain);
    assert_eq!(lay_out(&font, "Shadowed", Format::default()).size, vec2(146.0, 33.0));
    assert_eq!(lay_out(&font, "AV", Format::default()).size.x, 19.0 + 19.0 - 2.0);
}

#[test]
fn large_letters_spill_onto_more_pages() {
    let font = true_type(200.0, Edge::Plain);
    let layout = lay_out(&font, "ABCDEFGHIJKLM", Format::default());
    assert!(font.pages().len() > 1);
    // Here the engine paints the last letter first.
    assert_eq!([12, 0].map(|letter| usize::from(layout.letters[letter].page)), [0, font.pages().len() - 1]);
    assert!(true_type(900.0, Edge::Plain).prepare("W").unwrap_err().contains("512 pixels"));
}

#[test]
fn ideographs_wrap_anywhere_and_words_do_not() {
    let font = true_type(20.0, Edge::Plain);
    let lines = |text, breaks_words| -> Vec<u16> {
        let format = Format { max_line_width: 56.0, breaks_words, ..Format::default() };
        lay_out(&font, text, format).letters.iter().map(|letter| letter.line).collect()
    };
    assert_eq!(lines("a bbb", false), [0, 1, 1, 1]);
    assert_eq!(lines("a bbb", true), [0, 0, 0, 1]);
    assert_eq!(lines("a 日本語日", false), [0, 0, 0, 0, 1]);
}

#[test]
fn overflow_clamps_or_shrinks() {
    let font = bitmap("bitmap.fnt");
    let one_line = |overflow| Format { wraps: false, line_height: 22.0, ..boxed(60.0, 22.0, overflow) };
    assert_eq!(lay_out(&font, "0123456789", one_line(Overflow::None)).letters.len(), 10);
    assert_eq!(lay_out(&font, "0123456789", one_line(Overflow::Clamp)).letters.len(), 5);
    assert_eq!(lay_out(&font, "0\n1", one_line(Overflow::None)).letters.len(), 1);
    assert_eq!(font.size_that_fits("0\n1", &one_line(Overflow::Shrink), 18.0), Ok(Some(9.0)));
    assert_eq!(font.size_that_fits("01", &one_line(Overflow::Shrink), 18.0), Ok(None));
    assert_eq!(font.size_that_fits("0\n1", &one_line(Overflow::Shrink), 1e9), Ok(Some(MAX_FONT_SIZE)));
}

#[test]
fn system_text_is_painted_in_its_ink() {
    let (font, mut layout) = (Fonts::default().system(None, 40.0, 2.0).unwrap(), Layout::default());
    font.lay_out("H日", &Format::default(), &mut layout).unwrap();
    assert_eq!(layout.size, vec2(30.0 + 40.0 + 4.0, 47.0 + 4.0));
    let ink = Ink { fill: [255, 0, 0, 255], stroke: [0, 0, 255, 255] };
    let image = font.texture("H日", &layout, 1.0, ink).unwrap().state().image.clone();
    assert!([ink.fill, ink.stroke, [0; 4]].iter().all(|color| image.pixels.contains(color)));
}

#[test]
fn limits_are_refused() {
    assert!(bitmap("bitmap.fnt").prepare(&"é".repeat(MAX_TEXT_LENGTH)).is_ok());
    assert!(bitmap("bitmap.fnt").prepare(&"a".repeat(MAX_TEXT_LENGTH + 1)).unwrap_err().contains("16384"));
    assert!(Fonts::default().system(None, f32::NAN, 0.0).err().unwrap().contains("font size"));
    let font = Fonts::default().system(None, 100.0, 0.0).unwrap();
    assert!(font.lay_out(&"W".repeat(100), &Format::default(), &mut Layout::default()).unwrap_err().contains("8192"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn wrapping_keeps_every_letter_in_order(text in "[a-zAV \n]{0,60}", width in 1.0..200f32, breaks_words: bool) {
        let layout = lay_out(&bitmap("bitmap.fnt"), &text, Format { breaks_words, ..boxed(width, 0.0, Overflow::None) });
        let shown: Vec<usize> = layout.letters.iter().map(|letter| letter.index.into()).collect();
        let expected: Vec<usize> = text.match_indices(char::is_alphabetic).map(|(index, _)| index).collect();
        prop_assert_eq!(shown, expected);
        prop_assert!(width < 25.0 || layout.letters.iter().all(|letter| letter.area.max().x <= width + 3.0));
    }

    #[test]
    fn damaged_fnt_files_never_panic(binary: bool, damage: Vec<(prop::sample::Index, u8)>) {
        let mut bytes = asset(if binary { "bitmap-binary.fnt" } else { "bitmap.fnt" });
        damage.iter().take(8).for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        if let Ok(fnt) = Fnt::parse(&bytes) {
            prop_assert!(fnt.size > 0.0 && fnt.line_height > 0.0);
        }
    }
}
