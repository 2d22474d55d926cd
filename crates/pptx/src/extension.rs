//! What Easel notes in a file because the format cannot say it. PowerPoint does not show these notes.
//!
//! Each is an `easel:origin` element in an `extLst`, with lengths in pixels. The reader uses one
//! only where it cannot contradict an edit that was made in PowerPoint.
//!
//! | In | Attributes | Say |
//! |---|---|---|
//! | The presentation | `width`, `dpi` | The slides' pixels, and whether they state a size in print |
//! | Its `easel:face` children | `typeface`, `family`, `weight` | What a name such as "Fraunces SemiBold" stands for |
//! | A slide, a layout or a master | `id` or `implied` | The artboard, or that it is there only because the format needs one |
//! | `nvPr` | `id`, `role` | The layer, and a placeholder's role |
//! | `bodyPr` | `rise` | How far the insets were moved to keep the baseline |
//! | | `least`, `height` | That the text hugs from the `least` height up, while the shape has that `height` |
//! | | `labels` | The line that it is the label of, while it lies on that |
//! | A picture's `spPr` | `room`, `position`, `shown` | The layer around it, while the picture has the size `shown` |
//! | A chart | None | Its text is a [`ChartSource`] as JSON, which counts while the chart's data is unchanged |

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) const URI: &str = "{6B1F0C52-8E3A-4D77-9A41-5EA5E1D0C0DE}";
pub(crate) const NAMESPACE: &str = "urn:easel:pptx:1";

/// A chart's cells as they were typed, such as "$1.2M" or a total row, and the fields that say how to read them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ChartSource {
    /// Of the data that the file's chart was given.
    pub fingerprint: String,
    pub data: Vec<Vec<Value>>,
    pub is_scatter: bool,
    pub has_heading: bool,
    pub has_total: bool,
    pub is_plain: bool,
    pub decimal: String,
    pub number_format: String,
    /// The ends of the value axis that the file states and the layer does not.
    pub chosen_range: [Option<f64>; 2],
}

/// Each series is its name, its number format and its values. The hash is FNV-1a, which no release may change.
pub(crate) fn fingerprint<'a>(
    categories: &[String],
    series: impl Iterator<Item = (&'a str, &'a str, Vec<Option<f64>>)>,
) -> String {
    let data = json!([categories, Vec::from_iter(series)]).to_string();
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", data.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
