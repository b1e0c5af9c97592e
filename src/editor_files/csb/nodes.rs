//! The node tree of a `.csb` file.

use batchlab_base::geometry::{Rect, Rgba, Vec2, WHITE, vec2};
use batchlab_base::source::Entry;
use batchlab_batch::Blend;

use super::table::Table;
use super::{Edition, blend};

const MAX_DEPTH: usize = 100;

pub struct Node {
    pub number: u32,
    pub common: Common,
    pub kind: Kind,
    /// Whether it names a class of the game's own C++, in place of its kind.
    pub has_custom_class: bool,
    pub children: Vec<Node>,
}

pub struct Common {
    pub name: String,
    /// What timelines know it by.
    pub action_tag: i32,
    pub tag: i32,
    pub z: i32,
    pub visible: bool,
    pub position: Vec2,
    pub scale: Vec2,
    pub rotation: Vec2,
    pub anchor: Vec2,
    pub size: Vec2,
    pub color: Rgba,
    pub opacity: u8,
    pub flipped: [bool; 2],
    pub touchable: bool,
    pub custom_property: String,
    pub callback_type: String,
    pub callback_name: String,
    /// X, then Y.
    pub pins: Option<[Pin; 2]>,
}

/// How a node follows its parent's size along one axis. Each share comes with whether it is used.
pub struct Pin {
    pub position_share: (bool, f32),
    pub size_share: (bool, f32),
    pub stretches: bool,
    /// Whether it keeps its distance from the left or bottom, and from the right or top.
    pub edges: [bool; 2],
    pub margins: [f32; 2],
}

#[derive(Clone)]
pub struct Resource {
    /// A file, or the name of a frame.
    pub name: String,
    /// The sheet that has the frame, if it is one.
    pub sheet: Option<String>,
}

pub struct Font {
    pub file: String,
    pub name: String,
    pub size: i32,
}

pub struct Effects {
    pub outline: Option<(Rgba, i32)>,
    pub shadow: Option<(Rgba, Vec2)>,
}

/// The background and clipping of a container.
pub struct Panel {
    pub image: Resource,
    pub clips: bool,
    /// None, solid or gradient.
    pub fill: i32,
    /// The solid colour, then the two ends of the gradient.
    pub colors: [Rgba; 3],
    pub opacity: u8,
    pub direction: Vec2,
    pub slices: Slices,
}

/// The cap insets and the size, if a picture is cut in nine.
pub type Slices = Option<(Rect, Vec2)>;

pub struct Scroll {
    pub inner_size: Vec2,
    /// None, vertical, horizontal or both.
    pub direction: i32,
    pub bounces: bool,
}

pub enum Kind {
    Plain,
    Nested {
        file: String,
        speed: f32,
        /// Whether its timeline loops from the start, and does not wait to be played.
        plays: bool,
    },
    Armature {
        file: String,
        movement: String,
        plays: bool,
        loops: bool,
    },
    Bone {
        is_skeleton: bool,
        length: f32,
        blend: Option<Blend>,
    },
    Sprite {
        image: Resource,
        blend: Option<Blend>,
    },
    Particles {
        file: String,
        blend: Option<Blend>,
    },
    TileMap {
        file: String,
    },
    Widget,
    /// The images are for normal, pressed and disabled.
    Button {
        images: [Resource; 3],
        text: String,
        font: Font,
        color: Rgba,
        effects: Effects,
        slices: Slices,
        enabled: bool,
    },
    /// The images are the box, the box pressed, the mark, the box disabled and the mark disabled.
    CheckBox {
        images: [Resource; 5],
        selected: bool,
        enabled: bool,
    },
    Image {
        image: Resource,
        slices: Slices,
    },
    Text {
        text: String,
        font: Font,
        area: Vec2,
        alignment: [i32; 2],
        effects: Effects,
        grows_when_touched: bool,
        sized: bool,
    },
    BitmapText {
        file: String,
        text: String,
    },
    AtlasText {
        file: String,
        text: String,
        first: String,
        cell: Vec2,
    },
    TextField {
        text: String,
        placeholder: String,
        font: Font,
        mask: Option<String>,
        max_length: Option<i32>,
    },
    LoadingBar {
        image: Resource,
        percent: i32,
        from_right: bool,
    },
    /// The images are the bar, the ball normal, pressed and disabled, and the progress.
    Slider {
        images: [Resource; 5],
        percent: i32,
        enabled: bool,
    },
    Panel(Panel),
    /// `bar` says whether the scroll bars hide, and after how long.
    ScrollView {
        panel: Panel,
        scroll: Scroll,
        bar: Option<(bool, f32)>,
    },
    PageView(Panel),
    /// The gravity is numbered as in `ccui.ListViewGravity`.
    ListView {
        panel: Panel,
        scroll: Scroll,
        gravity: usize,
        spacing: i32,
    },
    /// 3D nodes, and the like.
    Other(String),
}

impl Kind {
    pub fn panel(&self) -> Option<&Panel> {
        match self {
            Self::Panel(panel)
            | Self::PageView(panel)
            | Self::ScrollView { panel, .. }
            | Self::ListView { panel, .. } => Some(panel),
            _ => None,
        }
    }
}

pub(super) fn node(tree: Table, edition: Edition, parent: u32, depth: usize, entries: &mut Vec<Entry>) -> Node {
    let (class, options) = (tree.text(0), tree.table(2).table(0));
    if !options.exists() {
        tree.fail("a node is missing, or has no properties");
    }
    if depth > MAX_DEPTH {
        tree.fail(format_args!("its nodes are nested more than {MAX_DEPTH} deep"));
    }
    let kind = kind(&class, options, edition);
    let common = match &kind {
        // Its properties are laid out in a way of its own.
        Kind::Other(_) => Common { name: class.clone(), ..common(options.absent()) },
        _ if class == "Node" || class == "Widget" => common(options),
        _ => common(options.table(0)),
    };
    entries.push(Entry { parent, name: common.name.clone(), class });
    let number = entries.len() as u32;
    let children = tree.tables(1).map(|child| node(child, edition, number, depth + 1, entries)).collect();
    Node { number, common, kind, has_custom_class: !tree.text(3).is_empty(), children }
}

fn common(table: Table) -> Common {
    let layout = table.table(20);
    let pin = |axis: usize, edges: [&str; 2], margins: [usize; 2]| {
        let edge = layout.text(10 + axis);
        Pin {
            position_share: (layout.flag(axis, false), layout.float(2 + axis, 0.0)),
            size_share: (layout.flag(4 + axis, false), layout.float(6 + axis, 0.0)),
            stretches: layout.flag(8 + axis, false),
            edges: edges.map(|name| edge == name || edge == "BothEdge"),
            margins: margins.map(|field| layout.float(field, 0.0)),
        }
    };
    let pins = || [pin(0, ["LeftEdge", "RightEdge"], [12, 13]), pin(1, ["BottomEdge", "TopEdge"], [15, 14])];
    Common {
        name: table.text(0),
        action_tag: table.int(1, 0),
        rotation: table.pair(2).unwrap_or_default(),
        z: table.int(3, 0),
        visible: table.flag(4, true),
        opacity: table.byte(5, 255),
        tag: table.int(6, 0),
        position: table.pair(7).unwrap_or_default(),
        scale: table.pair(8).unwrap_or(Vec2::ONE),
        anchor: table.pair(9).unwrap_or_default(),
        color: table.color(10).unwrap_or(WHITE),
        size: table.pair(11).unwrap_or_default(),
        flipped: [12, 13].map(|field| table.flag(field, false)),
        touchable: table.flag(15, false),
        custom_property: table.text(17),
        callback_type: table.text(18),
        callback_name: table.text(19),
        pins: layout.exists().then(pins),
    }
}

fn kind(class: &str, table: Table, edition: Edition) -> Kind {
    let image = |field| resource(table.table(field));
    let file = |field| table.table(field).text(0);
    let font =
        |file_field, name, size| Font { file: file(file_field), name: table.text(name), size: table.int(size, 0) };
    let (on, number) = (|field| table.flag(field, false), |field| table.int(field, 0));
    let size = |field| vec2(number(field) as f32, number(field + 1) as f32);
    match class {
        "Node" | "SingleNode" | "SimpleAudio" => Kind::Plain,
        "ProjectNode" if edition == Edition::First => Kind::Nested { file: table.text(1), speed: 1.0, plays: true },
        "ProjectNode" => Kind::Nested { file: table.text(1), speed: table.float(2, 0.0), plays: false },
        "ArmatureNode" => Kind::Armature {
            file: table.table(1).text(1),
            loops: table.flag(2, true),
            plays: table.flag(3, true),
            movement: table.text(4),
        },
        "BoneNode" | "SkeletonNode" => {
            Kind::Bone { is_skeleton: class == "SkeletonNode", length: table.float(1, 0.0), blend: blend(table, 2) }
        }
        "Sprite" => Kind::Sprite { image: image(1), blend: blend(table, 2) },
        "Particle" => Kind::Particles { file: file(1), blend: blend(table, 2) },
        "GameMap" => Kind::TileMap { file: file(1) },
        "Widget" => Kind::Widget,
        "Button" | "TextButton" => Kind::Button {
            images: [1, 2, 3].map(image),
            text: table.text(5),
            font: font(4, 6, 7),
            color: table.color(8).unwrap_or(WHITE),
            slices: slices(table, 9),
            enabled: table.flag(12, true),
            effects: effects(table, 13),
        },
        "CheckBox" => Kind::CheckBox {
            images: [1, 2, 3, 4, 5].map(image),
            selected: table.flag(6, true),
            enabled: table.flag(7, true),
        },
        "ImageView" => Kind::Image { image: image(1), slices: slices(table, 2) },
        "Text" | "TextArea" | "Label" => Kind::Text {
            font: font(1, 2, 3),
            text: table.text(4),
            area: size(5),
            alignment: [7, 8].map(number),
            grows_when_touched: on(9),
            sized: on(10),
            effects: effects(table, 11),
        },
        "TextBMFont" | "LabelBMFont" => Kind::BitmapText { file: file(1), text: table.text(2) },
        "TextAtlas" | "LabelAtlas" => {
            Kind::AtlasText { file: file(1), text: table.text(2), first: table.text(3), cell: size(4) }
        }
        "TextField" => Kind::TextField {
            font: font(1, 2, 3),
            text: table.text(4),
            placeholder: table.text(5),
            mask: on(6).then(|| table.text(7)),
            max_length: on(8).then(|| number(9)),
        },
        "LoadingBar" => Kind::LoadingBar { image: image(1), percent: table.int(2, 80), from_right: number(3) == 1 },
        "Slider" => {
            Kind::Slider { images: [1, 2, 3, 4, 5].map(image), percent: table.int(6, 50), enabled: table.flag(7, true) }
        }
        "Panel" | "Layout" => Kind::Panel(panel(table)),
        "PageView" => Kind::PageView(panel(table)),
        "ScrollView" => Kind::ScrollView {
            panel: panel(table),
            scroll: scroll(table, number(13)),
            bar: table.flag(15, true).then(|| (table.flag(16, true), table.float(17, 0.2))),
        },
        "ListView" => {
            let vertical = table.text(16) == "Vertical";
            let gravity = match (vertical, table.text(if vertical { 17 } else { 18 }).as_str()) {
                (true, "Align_Right") => 1,
                (true, "Align_HorizontalCenter") => 2,
                (true, _) => 0,
                (false, "Align_Bottom") => 4,
                (false, "Align_VerticalCenter") => 5,
                (false, _) => 3,
            };
            let scroll = scroll(table, if vertical { 1 } else { 2 });
            Kind::ListView { panel: panel(table), scroll, gravity, spacing: number(15) }
        }
        _ => Kind::Other(class.into()),
    }
}

pub(super) fn resource(table: Table) -> Resource {
    Resource { name: table.text(0), sheet: (table.int(2, 0) == 1).then(|| table.text(1)) }
}

fn slices(table: Table, first: usize) -> Slices {
    table.flag(first + 2, false).then(|| (table.rect(first), table.pair(first + 1).unwrap_or_default()))
}

fn effects(table: Table, first: usize) -> Effects {
    let color = |switch: usize| table.color(switch + 1).filter(|_| table.flag(switch, false));
    let offset = vec2(table.float(first + 5, 2.0), table.float(first + 6, -2.0));
    Effects {
        outline: color(first).map(|color| (color, table.int(first + 2, 1))),
        shadow: color(first + 3).map(|color| (color, offset)),
    }
}

fn panel(table: Table) -> Panel {
    Panel {
        image: resource(table.table(1)),
        clips: table.flag(2, false),
        colors: [3, 4, 5].map(|field| table.color(field).unwrap_or(WHITE)),
        fill: table.int(6, 0),
        opacity: table.byte(7, 255),
        direction: table.pair(8).unwrap_or(Vec2::NEG_Y),
        slices: slices(table, 9),
    }
}

fn scroll(table: Table, direction: i32) -> Scroll {
    Scroll { inner_size: table.pair(12).unwrap_or_default(), direction, bounces: table.flag(14, false) }
}
