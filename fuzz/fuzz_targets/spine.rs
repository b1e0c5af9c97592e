//! Plays what a reader accepted, since the animator trusts it.

use std::rc::Rc;

use batchlab_spine::{Clip, Corner, Player, Shape, Skeleton, SkeletonData};

pub fn play(data: SkeletonData) {
    let data = Rc::new(data);
    let (mut skeleton, mut player) = (Skeleton::new(data.clone()), Player::new(data.clone()));
    skeleton.set_skin(data.skin_names().last());
    show(&mut skeleton);
    for animation in 0..data.animations.len().min(6) {
        player.set_mix(animation, animation + 1, 0.3);
        player.play(0, animation, true);
        player.queue(1, animation, false, 0.0);
        for seconds in [0.0, 0.2, 0.45] {
            player.advance(seconds);
            player.apply(&mut skeleton);
            show(&mut skeleton);
        }
    }
}

fn show(skeleton: &mut Skeleton) {
    skeleton.place_bones();
    let mut clip = Clip::default();
    for (slot, attachment) in skeleton.draw_order().filter_map(|(slot, shown)| Some((slot, shown?))) {
        match &skeleton.data().attachments[attachment].shape {
            Shape::Clip { outline, .. } => clip.set(skeleton.posed(slot, outline)),
            Shape::Region(image, _) => assert!(skeleton.frame(slot, image) < image.frames()),
            Shape::Mesh(_, mesh) => {
                let posed = skeleton.posed(slot, &mesh.vertices).zip(&mesh.uvs);
                let corners: Vec<_> = posed.map(|(position, &uv)| Corner { position, uv }).collect();
                for triangle in mesh.triangles.as_chunks::<3>().0 {
                    clip.cut(triangle.map(|corner| corners[usize::from(corner)]), |_| {});
                }
            }
            _ => {}
        }
    }
}
