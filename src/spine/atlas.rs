//! The `.atlas` file: pages, and the named regions on each. Spine 4 writes shorter fields, and both forms are read.

use std::ops::Range;

use glam::{Affine2, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::Result;

const MAX_PAGES: usize = 256;
const MAX_REGIONS: usize = 65_536;

#[derive(Default)]
pub struct Atlas {
    pub pages: Vec<AtlasPage>,
    pub regions: Vec<AtlasRegion>,
    names: FxHashMap<String, usize>,
}

#[derive(Default)]
pub struct AtlasPage {
    /// Beside the atlas.
    pub file: String,
    /// The filters' names, to minify and to magnify, such as `Linear`.
    pub filters: [String; 2],
    pub repeats: [bool; 2],
    /// Of the file, counted from 0: its name and its fields.
    lines: Range<usize>,
}

/// In pixels. A page's origin is its top left.
#[derive(Default)]
pub struct AtlasRegion {
    pub name: String,
    pub page: usize,
    pub origin: Vec2,
    /// Before it was turned.
    size: Vec2,
    /// Counter-clockwise.
    quarter_turns: u8,
    /// The image before it was trimmed, and what was trimmed from its left and bottom.
    full_size: Option<Vec2>,
    trimmed: Vec2,
    lines: Range<usize>,
}

impl AtlasRegion {
    /// What it takes up on its page.
    pub fn extent(&self) -> Vec2 {
        if self.quarter_turns % 2 == 1 { vec2(self.size.y, self.size.x) } else { self.size }
    }

    /// From what is left of the image, with (0, 0) at its top left and (1, 1) at its bottom right, to the page.
    pub fn trimmed_to_page(&self) -> Affine2 {
        let Vec2 { x: width, y: height } = self.size;
        let [right, down, corner] = match self.quarter_turns {
            0 => [vec2(width, 0.0), vec2(0.0, height), Vec2::ZERO],
            1 => [vec2(0.0, -width), vec2(height, 0.0), vec2(0.0, width)],
            2 => [vec2(-width, 0.0), vec2(0.0, -height), self.size],
            _ => [vec2(0.0, width), vec2(-height, 0.0), vec2(height, 0.0)],
        };
        Affine2::from_cols(right, down, self.origin + corner)
    }

    /// The same from the whole image.
    pub fn image_to_page(&self) -> Affine2 {
        let full = self.full_size.unwrap_or(self.size);
        let top_left = vec2(self.trimmed.x, full.y - self.size.y - self.trimmed.y);
        self.trimmed_to_page() * Affine2::from_scale_angle_translation(full / self.size, 0.0, -top_left / self.size)
    }

    fn set(&mut self, field: &str, value: &str) -> Result {
        match field {
            "xy" => [self.origin] = pairs(value)?,
            "size" => [self.size] = pairs(value)?,
            "bounds" => [self.origin, self.size] = pairs(value)?,
            "orig" => [*self.full_size.insert(Vec2::ZERO)] = pairs(value)?,
            "offset" => [self.trimmed] = pairs(value)?,
            "offsets" => [self.trimmed, *self.full_size.insert(Vec2::ZERO)] = pairs(value)?,
            "rotate" => {
                self.quarter_turns = match value.to_lowercase().as_str() {
                    "false" | "0" => 0,
                    "true" | "90" => 1,
                    "180" => 2,
                    "270" => 3,
                    _ => return Err("should be true, false, 0, 90, 180 or 270".into()),
                }
            }
            _ => {}
        }
        self.full_size.take_if(|size| *size == Vec2::ZERO);
        Ok(())
    }
}

impl AtlasPage {
    fn set(&mut self, field: &str, value: &str) {
        match field {
            "filter" => {
                self.filters =
                    <[_; 2]>::from(value.split_once(',').unwrap_or((value, value))).map(|it| it.trim().into())
            }
            "repeat" => self.repeats = ['x', 'y'].map(|axis| value.contains(axis)),
            _ => {}
        }
    }
}

impl Atlas {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate().peekable();
        let (mut atlas, mut follows_blank) = (Self::default(), true);
        while let Some((start, name)) = lines.next() {
            if name.is_empty() {
                follows_blank = true;
                continue;
            }
            let (mut fields, mut end, mut ends_blank) = (Vec::new(), start + 1, false);
            while let Some((number, line)) = lines.next_if(|(_, line)| line.is_empty() || line.contains(':')) {
                ends_blank = line.is_empty();
                if let Some((field, value)) = line.split_once(':') {
                    fields.push((number + 1, field.trim().to_lowercase(), value.trim()));
                    end = number + 1;
                }
            }
            if name.contains('\r') {
                return Err(format!("line {}: its lines end in CR alone, and the engine needs LF or CRLF", start + 1));
            }
            // A blank line announces a page, but a stray one must not make a page of a region.
            let is_placed = fields.iter().any(|(_, field, _)| field == "xy" || field == "bounds");
            if std::mem::replace(&mut follows_blank, ends_blank) && !is_placed {
                let mut page = AtlasPage { file: name.into(), lines: start..end, ..AtlasPage::default() };
                fields.iter().for_each(|(_, field, value)| page.set(field, value));
                atlas.pages.push(page);
            } else {
                let page = atlas.pages.len().checked_sub(1).filter(|_| is_placed);
                let page =
                    page.ok_or_else(|| format!("line {}: \"{name:.40}\" is not a region of a page", start + 1))?;
                let mut region = AtlasRegion { name: name.into(), page, lines: start..end, ..AtlasRegion::default() };
                for (number, field, value) in fields {
                    region.set(&field, value).map_err(|cause| format!("line {number}: `{field}` {cause}"))?;
                }
                atlas.names.entry(name.into()).or_insert(atlas.regions.len());
                atlas.regions.push(region);
            }
            if atlas.pages.len() > MAX_PAGES || atlas.regions.len() > MAX_REGIONS {
                return Err(format!("it has more than the limit of {MAX_PAGES} pages or {MAX_REGIONS} regions"));
            }
        }
        Ok(atlas)
    }

    pub fn region(&self, name: &str) -> Option<&AtlasRegion> {
        self.names.get(name).map(|&region| &self.regions[region])
    }

    /// The file that it was read from, once each region has moved by its shift to one page with linear filters. All
    /// else stays as it was written.
    pub fn on_one_page(&self, file: &[u8], page: &str, [width, height]: [u32; 2], shifts: &[Vec2]) -> Vec<u8> {
        let lines: Vec<_> = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect();
        let mut new = if lines[0].is_empty() { vec![b'\n'] } else { Vec::new() };
        new.extend(page.bytes().chain([b'\n']));
        let mut copy = |range: Range<usize>, value_of: &dyn Fn(&str) -> Option<String>| {
            for line in lines[range].iter().filter(|line| !line.is_empty()) {
                let text = String::from_utf8_lossy(line);
                match text.split_once(':').and_then(|(field, _)| Some((field, value_of(&field.trim().to_lowercase())?)))
                {
                    Some((field, value)) => new.extend(format!("{field}: {value}").bytes()),
                    None => new.extend(*line),
                }
                new.push(b'\n');
            }
        };
        let fields = self.pages.first().map_or(0..0, |first| first.lines.start + 1..first.lines.end);
        copy(fields, &|field| match field {
            "size" => Some(format!("{width},{height}")),
            "filter" => Some("Linear,Linear".into()),
            "repeat" => Some("none".into()),
            _ => None,
        });
        for (AtlasRegion { origin, size, lines, .. }, shift) in self.regions.iter().zip(shifts) {
            let Vec2 { x, y } = origin + shift;
            copy(lines.clone(), &|field| match field {
                "xy" => Some(format!("{x}, {y}")),
                "bounds" => Some(format!("{x}, {y}, {}, {}", size.x, size.y)),
                _ => None,
            });
        }
        new
    }
}

fn pairs<const N: usize>(value: &str) -> Result<[Vec2; N]> {
    let numbers = value.split(',').map(|number| number.trim().parse().ok().filter(|it: &f32| it.abs() <= 1e6));
    let numbers = numbers.collect::<Option<Vec<f32>>>().filter(|numbers| numbers.len() == 2 * N);
    let numbers = numbers.ok_or_else(|| format!("should be {} numbers, but is \"{value:.40}\"", 2 * N))?;
    Ok(std::array::from_fn(|pair| Vec2::from_slice(&numbers[2 * pair..])))
}
