//! The design resolution: how the scene's points map to the frame's pixels.

use batchlab_base::geometry::{Affine2, Rect, UVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    ExactFit,
    NoBorder,
    ShowAll,
    FixedHeight,
    FixedWidth,
}

#[derive(Clone, Debug)]
pub struct View {
    frame_size: UVec2,
    design_size: Vec2,
    policy: Policy,
    /// Pixels of the frame to a point.
    scale: Vec2,
    /// Pixels of an image to a point.
    pub content_scale: f32,
}

impl View {
    pub fn new(frame_size: UVec2) -> Self {
        Self {
            frame_size,
            design_size: frame_size.as_vec2(),
            policy: Policy::ShowAll,
            scale: Vec2::ONE,
            content_scale: 1.0,
        }
    }

    pub(crate) fn set_design_size(&mut self, mut size: Vec2, policy: Policy) {
        if size.min_element() <= 0.0 {
            return;
        }
        let frame = self.frame_size.as_vec2();
        let fit = frame / size;
        self.scale = match policy {
            Policy::ExactFit => fit,
            Policy::NoBorder => Vec2::splat(fit.max_element()),
            Policy::ShowAll => Vec2::splat(fit.min_element()),
            Policy::FixedHeight => {
                size.x = (frame.x / fit.y).ceil();
                Vec2::splat(fit.y)
            }
            Policy::FixedWidth => {
                size.y = (frame.y / fit.x).ceil();
                Vec2::splat(fit.x)
            }
        };
        (self.design_size, self.policy) = (size, policy);
    }

    pub fn frame_size(&self) -> UVec2 {
        self.frame_size
    }

    /// The size of a scene, in points.
    pub fn design_size(&self) -> Vec2 {
        self.design_size
    }

    pub fn policy(&self) -> Policy {
        self.policy
    }

    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// The part of the scene that the frame shows, in points.
    pub fn visible(&self) -> Rect {
        let size =
            if self.policy == Policy::NoBorder { self.frame_size.as_vec2() / self.scale } else { self.design_size };
        Rect { origin: (self.design_size - size) / 2.0, size }
    }

    /// Where the whole scene lies in the frame, in pixels.
    pub fn scene_area(&self) -> Rect {
        let size = self.design_size * self.scale;
        Rect { origin: (self.frame_size.as_vec2() - size) / 2.0, size }
    }

    /// From points to the frame's pixels. GL's viewport holds whole numbers.
    pub fn to_pixels(&self) -> Affine2 {
        let area = self.scene_area();
        Affine2::from_translation(area.origin.trunc())
            * Affine2::from_scale(area.size.trunc().max(Vec2::ONE) / self.design_size)
    }

    pub fn to_points(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.scene_area().origin) / self.scale
    }

    /// Between the scene's coordinates and the window's, whose Y points down.
    pub fn flip(&self, point: Vec2) -> Vec2 {
        point.with_y(self.design_size.y - point.y)
    }

    /// The part of the frame between the bars, if there are any.
    pub(crate) fn viewport(&self) -> Option<Rect> {
        let (area, frame) = (self.scene_area(), Rect::of_size(self.frame_size.as_vec2()));
        Some(Rect { origin: area.origin.trunc(), size: area.size.trunc() }.intersection(frame))
            .filter(|&area| area != frame)
    }
}
