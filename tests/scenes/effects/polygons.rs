use batchlab_test_support::assert_mentions;
use image::RgbaImage;

use super::*;

/// One island: a walk of discs, which may touch the edges and enclose holes.
fn blot(seed: u64) -> RgbaImage {
    let (mut random, mut image, mut at) = (fastrand::Rng::with_seed(seed), RgbaImage::new(72, 56), [36, 28]);
    for _ in 0..random.u32(1..60) {
        let radius = random.i32(3..7);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if (x as i32 - at[0]).pow(2) + (y as i32 - at[1]).pow(2) <= radius * radius {
                *pixel = [255, 200, 0, 128].into();
            }
        }
        at = [(at[0] + random.i32(-4..5)).clamp(0, 71), (at[1] + random.i32(-4..5)).clamp(0, 55)];
    }
    image
}

#[test]
fn a_traced_sprite_shows_each_pixel_of_its_island_once() {
    let showing = |make: &str| {
        let project = Project::scene(&format!(
            r#"for i = 0, 29 do
                   local file, epsilon = i .. ".png", i % 5
                   kit.add(scene, file, cc.Sprite:create({make}), 40 + i % 6 * 80, 32 + math.floor(i / 6) * 64)
               end"#
        ));
        (0..30).for_each(|seed| blot(seed).save(project.path(&format!("{seed}.png"))).unwrap());
        project
    };
    let (plain, traced) =
        (showing("file"), showing("cc.AutoPolygon:generatePolygon(file, cc.rect(0, 0, 0, 0), epsilon)"));
    assert_eq!(plain.picture(1).gaps(&traced.picture(1)).filter(|&gap| gap > 8).count(), 0);
    assert!(traced.report(1).overdraw < plain.report(1).overdraw / 2.0);
}

#[test]
fn a_clear_picture_cannot_be_traced() {
    let error = Project::scene(r#"cc.AutoPolygon:generatePolygon("ring.png", cc.rect(0, 0, 2, 2))"#).error(1);
    assert_mentions(error, &["ring.png is all transparent"]);
}
