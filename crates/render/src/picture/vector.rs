//! SVG that came from outside. It can reach no file or URL, and its cost is bounded.

use std::sync::atomic::{AtomicU64, Ordering};

use image::{ImageDecoder, ImageFormat};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{self, FontResolver, Group, ImageHrefResolver, ImageKind, Node, Tree};

use super::{bitmap, bitmap_format, curves, invalid};
use crate::RenderError;

const MAX_DEPTH: u32 = 128;
/// A shape costs one; a group that needs its own surface, or a filter step, costs more.
const MAX_COST: usize = 200_000;
const SURFACE_COST: usize = 50;
const FILTER_COST: usize = 200;

pub(crate) fn parse(bytes: &[u8], fonts: &dyn FontResolver) -> Result<Tree, RenderError> {
    let text = std::str::from_utf8(bytes)
        .ok()
        .filter(|text| text.contains("<svg"))
        .ok_or_else(|| invalid("it is not a PNG, JPEG, WebP, GIF or SVG file"))?;
    let embedded_pixels = AtomicU64::new(0);
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| {
            let (_, codec) = bitmap_format(&data)?;
            let (width, height) = bitmap::open(&data, codec).ok()?.dimensions();
            let pixels = u64::from(width) * u64::from(height);
            let total = embedded_pixels.fetch_add(pixels, Ordering::Relaxed) + pixels;
            (total <= 2 * bitmap::MAX_PIXELS).then(|| match codec {
                ImageFormat::Jpeg => ImageKind::JPEG(data),
                ImageFormat::Gif => ImageKind::GIF(data),
                ImageFormat::WebP => ImageKind::WEBP(data),
                _ => ImageKind::PNG(data),
            })
        }),
        // The default would read local files.
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = usvg::Options { max_depth: MAX_DEPTH, ..usvg::Options::default() };
    let resolvers = usvg::Resolvers { image_href, font: fonts };
    let with_entities = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let xml = Document::parse_with_options(text, with_entities).map_err(invalid)?;
    curves::check(&xml)?;
    let tree = Tree::from_xmltree(&xml, &options, &resolvers).map_err(invalid)?;
    spend(tree.root(), &mut { MAX_COST }).ok_or_else(|| {
        RenderError::TooLarge("the SVG has too many shapes, masks or filters to draw".into())
    })?;
    Ok(tree)
}

fn spend(group: &Group, budget: &mut usize) -> Option<()> {
    let steps = group.filters().iter().flat_map(|filter| filter.nodes());
    let filters =
        steps.fold(0, |sum: usize, step| sum.saturating_add(filter_cost(&step.primitive)));
    let surface = if group.should_isolate() { SURFACE_COST } else { 0 };
    *budget = budget.checked_sub(filters)?.checked_sub(surface + group.children().len())?;
    for node in group.children() {
        let mut within_budget = true;
        node.subroots(|root| within_budget &= spend(root, budget).is_some());
        within_budget.then_some(())?;
        if let Node::Group(child) = node {
            spend(child, budget)?;
        }
    }
    Some(())
}

/// A convolution works on every pixel once for each entry of a kernel that the file chooses.
fn filter_cost(step: &Primitive<Group>) -> usize {
    match step {
        Primitive::ConvolveMatrix(matrix) => matrix.kernel.len().saturating_mul(FILTER_COST),
        _ => FILTER_COST,
    }
}
