//! An audit's results, in the window.

use batchlab_app::{AuditView, Start};
use batchlab_session::Config;

use super::window::Window;
use crate::support::{Project, assert_mentions, run, two_screens};

#[test]
fn a_screen_opens_at_its_peak_and_leads_back() {
    let project = two_screens("offer");
    run(&project, "audit . -o out --seconds 60", 0);
    let view = AuditView::load(&Config::new(project.path("out/audit.json"))).unwrap();
    let mut window = Window::new(Start::Audit(Box::new(view)));
    window.click("Shop");
    assert!(window.draws() == 6 && window.live().is_paused());
    window.click("‹ Audit");
    window.click("Errors (1)");
    window.click_containing("On frame");
    assert!(window.shows("offer") && window.shows("src/main.lua:6"));
    window.click("‹ Audit");
    window.click("‹ Gallery");
    assert!(window.shows("Negative local Z"));
}

#[test]
fn a_file_that_is_no_audit_is_refused_by_name() {
    for (text, cause) in [("{}", "cannot read it"), ("[", "line 1"), (r#"{"game": "gone"}"#, "its game, gone")] {
        assert_mentions(run(&Project::new("").with("audit.json", text), "run audit.json", 2), &["audit.json", cause]);
    }
}
