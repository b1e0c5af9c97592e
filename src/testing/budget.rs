//! Budgets for what a frame costs, in tests and on the command line.

use std::collections::BTreeMap;
use std::fmt;

use batchlab_base::error::Error;
use batchlab_lang::{colon, tr};
use batchlab_report::{bytes, cost, nodes};
use batchlab_session::Session;
use batchlab_snapshot::Snapshot;
use serde::{Deserialize, Deserializer, Serialize};

/// How many textures or lines a failure names.
const MOST_NAMED: usize = 5;

/// The most that any frame may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Budget {
    #[serde(deserialize_with = "given")]
    pub draw_calls: Option<u32>,
    #[serde(deserialize_with = "given")]
    pub texture_bytes: Option<f64>,
    #[serde(deserialize_with = "given")]
    pub overdraw: Option<f64>,
    #[serde(deserialize_with = "given")]
    pub vertices: Option<f64>,
}

/// NaN arrives as null, which must not mean that there is no budget.
fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// A cost that, unlike draw calls, takes time to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Cost {
    TextureBytes,
    Overdraw,
    Vertices,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Peak {
    peak: f64,
    /// The first frame with that value.
    frame: u32,
}

/// The peaks of some costs, over the frames that it is shown.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Peaks {
    peaks: BTreeMap<Cost, Peak>,
    /// The last frame's revision. An unchanged frame is not measured again.
    #[serde(skip)]
    revision: Option<u64>,
}

/// A cost that is over its budget.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    cost: Cost,
    found: f64,
    most: f64,
    pub frame: u32,
}

impl Budget {
    pub fn of_draw_calls(most: u32) -> Self {
        Self { draw_calls: Some(most), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it limits anything besides draw calls.
    pub fn has_costs(&self) -> bool {
        self.limits().next().is_some()
    }

    /// Whether it says that nothing is to be drawn.
    pub fn expects_nothing(&self) -> bool {
        self.draw_calls == Some(0) || self.overdraw == Some(0.0) || self.vertices == Some(0.0)
    }

    fn limits(&self) -> impl Iterator<Item = (Cost, f64)> + use<> {
        let limits = Cost::ALL.into_iter().zip([self.texture_bytes, self.overdraw, self.vertices]);
        limits.filter_map(|(cost, most)| Some((cost, most?)))
    }
}

impl Cost {
    const ALL: [Self; 3] = [Self::TextureBytes, Self::Overdraw, Self::Vertices];

    fn amount(self, value: f64) -> String {
        match self {
            Self::TextureBytes => tr!("amount-textures", size = bytes(value as u64), value),
            Self::Overdraw => tr!("amount-overdraw", value),
            Self::Vertices => tr!("amount-vertices", value),
        }
    }
}

impl Peaks {
    /// Measures only the costs that the budget limits.
    pub fn for_budget(budget: &Budget) -> Self {
        Self { peaks: budget.limits().map(|(cost, _)| (cost, Peak::default())).collect(), revision: None }
    }

    pub fn of_all() -> Self {
        Self { peaks: Cost::ALL.map(|cost| (cost, Peak::default())).into(), revision: None }
    }

    /// Measures the frame that was last drawn, as frame `number`.
    pub fn measure(&mut self, session: &Session, number: u32) {
        let frame = session.frame();
        let is_known = self.revision.replace(frame.revision) == Some(frame.revision);
        for (cost, peak) in &mut self.peaks {
            let value = match cost {
                Cost::TextureBytes => session.texture_bytes() as f64,
                _ if is_known => continue,
                Cost::Overdraw => cost::overdraw(frame),
                Cost::Vertices => cost::vertices(frame) as f64,
            };
            if value > peak.peak || peak.frame == 0 {
                *peak = Peak { peak: value, frame: number };
            }
        }
    }

    pub fn excesses(&self, budget: &Budget) -> Vec<Excess> {
        let excess = |(cost, most)| {
            let Peak { peak: found, frame } = self.peaks[&cost];
            (found > most).then_some(Excess { cost, found, most, frame })
        };
        budget.limits().filter_map(excess).collect()
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let most = if self.cost == Cost::TextureBytes { bytes(self.most as u64) } else { self.most.to_string() };
        f.write_str(&tr!("excess", amount = self.cost.amount(self.found), frame = self.frame, most))
    }
}

impl Excess {
    /// With a snapshot of the frame, the error also names what costs most there.
    pub fn error(&self, frame: Option<&Snapshot>) -> Error {
        let parts = frame.map(|frame| self.parts(frame)).unwrap_or_default();
        parts.iter().take(MOST_NAMED).fold(Error::new(tr!("over-budget", excess = self)), Error::with_note)
    }

    /// The largest first.
    fn parts(&self, snapshot: &Snapshot) -> Vec<String> {
        let at = |source: &str, what: String| if source.is_empty() { what } else { [source, &what].join(colon()) };
        match self.cost {
            Cost::TextureBytes => Vec::from_iter(
                cost::textures(snapshot)
                    .iter()
                    .map(|(_, it)| at(&it.source, format!("{}, {}", bytes(it.bytes), it.name))),
            ),
            Cost::Overdraw => Vec::from_iter(cost::overdraw_causes(snapshot).iter().map(|it| {
                at(
                    &it.source,
                    tr!(
                        "overdraw-part",
                        overdraw = format!("{:.2}", it.overdraw),
                        nodes = nodes(it.nodes),
                        largest = it.largest
                    ),
                )
            })),
            Cost::Vertices => Vec::from_iter(
                cost::vertices_by_line(snapshot)
                    .iter()
                    .map(|(source, number)| at(source, tr!("amount-vertices", value = number))),
            ),
        }
    }
}
