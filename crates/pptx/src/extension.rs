//! What Easel notes in a file because the format cannot say it. PowerPoint keeps these notes and does not show them.
//!
//! Each is an `easel:origin` element in an `extLst`. None says where a shape is or how it looks, so
//! none can contradict an edit that was made in PowerPoint.
//!
//! | In | Attributes |
//! |---|---|
//! | The presentation | `width` in pixels, and `dpi` if the artboards state one. An `easel:face` child gives the `family` and `weight` of a `typeface` such as "Fraunces SemiBold" |
//! | A slide, a layout or a master | The artboard's `id`, or `implied` if it is there only because the format needs one |
//! | A shape's `nvPr` | The layer's `id`, and a placeholder's `role` |

pub(crate) const URI: &str = "{6B1F0C52-8E3A-4D77-9A41-5EA5E1D0C0DE}";
pub(crate) const NAMESPACE: &str = "urn:easel:pptx:1";
