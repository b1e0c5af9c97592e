//! A Spine atlas moves to a sheet with all its pages, and no script changes.

use batchlab_optimize::Allow;

use super::Fixed;
use crate::support::{Project, assert_mentions, assets};

/// With copies of the skeletons in a folder, whose atlases all ask for one filter.
fn with_skeletons(mut project: Project, folder: &str, filter: &str) -> Project {
    for file in ["puppet.json", "flag.json", "puppet.png", "split.png", "split2.png", "puppet.atlas", "split.atlas"] {
        let mut bytes = std::fs::read(assets().join("spine").join(file)).unwrap();
        if file.ends_with(".atlas") {
            bytes = String::from_utf8(bytes).unwrap().replace("Nearest", filter).replace('\n', "\r\n").into();
        }
        project = project.with(&format!("{folder}/{file}"), bytes);
    }
    project
}

fn skeleton(data: &str, atlas: &str, animation: &str, x: u32) -> String {
    format!(
        "kit.add(scene, 'it', sp.SkeletonAnimation:create('{data}.json', '{atlas}.atlas'), {x}, 100):setSkin('mage')
        scene:getChildren()[#scene:getChildren()]:setAnimation(0, '{animation}', true):update(0)\n"
    )
}

#[test]
fn pages_and_atlases_come_to_share_one_image() {
    let code = skeleton("art/puppet", "art/split", "blink", 60)
        + &skeleton("art/flag", "art/puppet", "ripple", 150)
        + &skeleton("art/puppet", "art/split", "walk", 380);
    let fixed = Fixed::of(with_skeletons(Project::scene(&code), "art", "Linear"), Allow::Assets);
    assert_eq!(fixed.check(&Default::default(), [1, 20, 30]), [11, 1], "{}", fixed.text());
    assert!(!fixed.outcome.report.patch.contains(".lua"), "no code needs to change");
    let atlas = fixed.file("art/split.atlas");
    assert_eq!(atlas.matches(".png").count(), 1, "{atlas}");
    assert_mentions(atlas, &["limb\r\n  rotate: true\r\n", "  orig: 72, 24\r\n  offset: 12, 9\r\n"]);
}

#[test]
fn loose_pictures_join_a_skeleton() {
    let one =
        |x| skeleton("art/puppet", "art/puppet", "walk", x) + "cc.Sprite:create('red.png'):move(50, 50):addTo(scene)\n";
    let fixed = Fixed::of(with_skeletons(Project::scene(&(one(80) + &one(280))), "art", "Linear"), Allow::Assets);
    assert_eq!(fixed.check(&Default::default(), [1, 20]), [4, 1], "{}", fixed.text());
}

#[test]
fn a_page_with_another_filter_stays() {
    let code = skeleton("art/puppet", "art/split", "walk", 60);
    let fixed = Fixed::of(with_skeletons(Project::scene(&code), "art", "Nearest"), Allow::Assets);
    assert_eq!(fixed.counts(), (5, 5));
    assert_mentions(fixed.text(), &["nearest texel"]);
}

#[test]
fn atlases_in_separate_folders_each_get_one_page() {
    let code = skeleton("hero/puppet", "hero/split", "walk", 60) + &skeleton("boss/puppet", "boss/split", "walk", 260);
    let project = with_skeletons(with_skeletons(Project::scene(&code), "hero", "Linear"), "boss", "Linear");
    let fixed = Fixed::of(project, Allow::Assets);
    assert_eq!(fixed.check(&Default::default(), [1, 20]), [10, 2], "{}", fixed.text());
}
