use super::browser::Browser;
use super::{HOSTILE, hostile, shelf};
use crate::support::{Project, assert_mentions, run, two_screens};

const DETAIL: &str = ".detail output";

fn open(project: &Project, command: &str, status: i32) -> Browser {
    run(project, &format!("{command} --html page.html"), status);
    Browser::open(&project.path("page.html"))
}

/// Whether the picture is dimmed at a place of a 960x640 scene.
fn is_dimmed(page: &mut Browser, x: u32, y: u32) -> bool {
    // A copy is read, since Chromium remarks on a canvas that is read twice.
    let code = format!(
        "(lights => {{
            const copy = new OffscreenCanvas(960, 640).getContext('2d');
            copy.drawImage(lights, 0, 0, 960, 640);
            return copy.getImageData({x}, 640 - {y}, 1, 1).data[3] > 0;
        }})(find('.lights'))"
    );
    page.eval(&code) == true
}

#[track_caller]
pub fn assert_only_text(page: &mut Browser) {
    assert_eq!(
        page.eval("document.querySelectorAll('#made, i, [onerror], [onclick], img:not([src^=data])').length"),
        0
    );
    let text = page.eval("document.body.textContent");
    assert_mentions(text.as_str().unwrap(), &HOSTILE);
}

#[test]
fn a_frame_lights_up_under_the_mouse_and_the_keys() {
    let project = Project::new(shelf(0, 99));
    let mut page = open(&project, "explain scene.lua --frames 1-30 --budget 6", 1);
    assert_mentions(page.text("h1"), &["7 draw calls"]);
    assert_mentions(page.text("main"), &["the budget is 6", "peak 7 on frame 10", "lab/star.png", "72×72", "Overdraw"]);
    assert_eq!(page.eval("find('.picture img').naturalWidth"), 960);

    page.point(".lights", "", [0.5, 0.25]);
    assert_mentions(page.text(DETAIL), &["Draw 4", "key2", "scene.lua:4"]);
    assert_eq!([(480, 480), (240, 480)].map(|(x, y)| is_dimmed(&mut page, x, y)), [false, true]);
    page.click("button.card", "scene.lua:4");
    page.point("h1", "", [0.5; 2]);
    assert_mentions(page.text(DETAIL), &["in draw calls: 2, 4, 6"]);
    assert_eq!([(240, 480), (240, 160)].map(|(x, y)| is_dimmed(&mut page, x, y)), [false, true]);
    page.press("Escape");
    assert!(!is_dimmed(&mut page, 240, 160));
    page.click(".switch button", "Overdraw");
    assert_mentions(page.eval("find('.picture img').alt"), &["Overdraw"]);

    page.go_to(&project.path("page.html"));
    page.tab_to(".plot");
    page.press("End");
    assert_eq!(page.text(".axis output"), "draw calls on frame 30: 6");
    page.tab_to(".strip");
    ["End", "ArrowLeft"].into_iter().for_each(|key| page.press(key));
    assert_mentions(page.text(DETAIL), &["Draw 6", "key3"]);
    page.tab_to("button.card");
    page.press("Enter");
    assert_eq!(page.eval("document.activeElement.ariaPressed"), "true");

    page.assert_fits_a_phone();
    page.click_at(".strip", "", [0.99, 0.8]);
    assert_mentions(page.text(DETAIL), &["Draw 7", "star"]);
}

#[test]
fn a_difference_has_a_slider_its_places_and_both_sides() {
    let project = Project::new(shelf(0, 99)).with("new.lua", shelf(1, 860));
    let mut page = open(&project, "diff scene.lua new.lua --frames 1-30", 0);
    assert_mentions(page.text("body"), &["7 → 3 draw calls", "on 10 of 30 frames", "new.lua:4", "near star", "Joined"]);

    let cut = |page: &mut Browser| page.eval("getComputedStyle(find('.wipe img + img')).clipPath").to_string();
    page.tab_to(".wipe input");
    page.press("ArrowRight");
    assert_mentions(cut(&mut page), &["49%"]);
    page.click_at(".wipe", "", [0.2, 0.3]);
    assert_mentions(cut(&mut page), &["80%"]);
    page.click(".switch button", "Difference");
    page.click("[data-region]", "new.lua:6");
    assert_eq!(page.eval("find('.region').offsetLeft / find('.picture').clientWidth > 0.85"), true);

    page.click(".switch button", "Before · 7");
    page.click_at(".strip", "", [0.99, 0.8]);
    assert_mentions(page.text(DETAIL), &["Draw 7", "scene.lua:6"]);
    page.assert_fits_a_phone();

    let project = project.with("old.json", run(&Project::new(shelf(0, 99)), "explain scene.lua --json", 0));
    run(&project, "diff old.json new.lua --html page.html", 0);
    page.go_to(&project.path("page.html"));
    page.click(".switch button", "Before · 6");
    assert_mentions(page.text("main"), &["pictures not compared", "scene.lua:3"]);
}

#[test]
fn names_code_and_printed_text_stay_text() {
    let (project, scene) = hostile();
    let mut page = open(&project, &format!("explain {scene} --budget 1"), 1);
    for command in [format!("diff scene.lua {scene}"), format!("diff {scene} scene.lua"), format!("explain {scene}")] {
        assert_only_text(&mut page);
        run(&project, &format!("{command} --html page.html"), 0);
        page.go_to(&project.path("page.html"));
        assert_mentions(page.eval("document.title").as_str().unwrap(), &[scene]);
    }
    page.point(".lights", "", [20.0 / 960.0, 1.0 - 119.0 / 640.0]);
    assert_mentions(page.text(DETAIL), &[HOSTILE[0]]);
    assert_only_text(&mut page);
    page.assert_fits_a_phone();
}

#[test]
fn five_thousand_draw_calls_make_a_small_page_and_none_a_whole_one() {
    let many = "local scene = cc.Scene:create()
        for i = 1, 5000 do
            display.newSprite(i % 2 == 0 and 'lab/coin.png' or 'lab/key.png', i % 100 * 9 + 30, i / 9):addTo(scene):setScale(0.1)
        end
        return scene";
    let project = Project::new(many).with("empty.lua", "return cc.Scene:create()");
    let mut page = open(&project, "explain scene.lua", 0);
    assert!(page.eval("document.querySelectorAll('*').length").as_u64().unwrap() < 500);
    page.tab_to(".strip");
    page.press("End");
    assert_mentions(page.text(DETAIL), &["Draw 5000"]);

    run(&project, "explain empty.lua --html page.html", 0);
    page.go_to(&project.path("page.html"));
    page.click(".lights", "");
    assert_mentions(page.text("body"), &["0 draw calls", "No batch breaks"]);
}

#[test]
fn a_report_replaces_only_an_earlier_one() {
    let project = Project::new(shelf(0, 99)).with("README.md", "# Mine").with("index.html", "<p>Mine");
    for flags in ["--html scene.lua", "--markdown README.md", "--html index.html", "--html a --markdown ./a"] {
        run(&project, &format!("explain scene.lua {flags}"), 2);
        run(&project, &format!("diff scene.lua scene.lua {flags}"), 2);
    }
    let read = |name| std::fs::read_to_string(project.path(name)).unwrap();
    assert_eq!([read("README.md"), read("index.html")], ["# Mine", "<p>Mine"]);
    let pages = [0, 1].map(|_| {
        run(&project, "explain scene.lua --html out/a.html --markdown out/a.md", 0);
        [read("out/a.html"), read("out/a.md")]
    });
    assert!(pages[0] == pages[1]);
}

#[test]
fn an_audit_has_a_tile_for_each_screen_and_a_way_to_each() {
    let project = two_screens(&HOSTILE.join(" "));
    run(&project, "audit . -o out --seconds 60 --markdown comment.md", 0);
    let mut page = Browser::open(&project.path("out/index.html"));
    assert_mentions(
        page.text("body"),
        &["2 screens, with up to 6 draw calls", "batchlab run . --replay out/shop.json"],
    );
    page.point(".lights", "", [0.5, 0.75]);
    assert_mentions(page.text(DETAIL), &["Draw 3", "src/Shop.lua:4"]);
    page.tab_to(".gallery button + button");
    page.press("Enter");
    page.click(".strip", "");
    assert_mentions(page.text(DETAIL), &["Draw 1", "src/main.lua"]);
    assert_only_text(&mut page);
    page.assert_fits_a_phone();
    page.click(".sections button", "Errors 1");
    assert_mentions(page.text("main"), &["src/main.lua:6", HOSTILE[0], "out/error-1.json"]);

    page.go_to(&super::markdown::rendered(&project));
    assert_mentions(page.text("body"), &["Shop", "Errors", HOSTILE[0]]);
    assert_eq!(page.eval("document.querySelectorAll('img, #made, a').length"), 0);
}

#[test]
fn advice_has_its_hunks_its_pictures_and_what_is_left() {
    let comment = format!(" -- {} ```\n", HOSTILE.join(" "));
    let project = Project::new(shelf(0, 99).replace("'key' .. i)\n", &format!("'key' .. i){comment}")));
    let mut page = open(&project, "optimize scene.lua --allow order --markdown comment.md", 0);
    assert_mentions(page.text("h1"), &["6 → 2 draw calls"]);
    assert_mentions(page.text(".advice"), &["Holds", "saves 4", "scene.lua:"]);
    assert_mentions(page.text("main"), &["same picture", "What is left"]);
    page.click_at(".wipe", "", [0.2, 0.3]);
    page.tab_to("main > section > details > summary");
    page.press("Enter");
    assert_mentions(page.text(".patch"), &["@@", HOSTILE[0]]);
    assert_only_text(&mut page);
    page.assert_fits_a_phone();

    page.go_to(&super::markdown::rendered(&project));
    assert_mentions(page.text("body"), &["6 → 2 draw calls", "saves 4", "What is left"]);
    assert_eq!(page.eval("document.querySelectorAll('img, #made, a').length"), 0);
}
