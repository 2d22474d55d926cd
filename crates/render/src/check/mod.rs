//! Finds what a reader would trip over, so that an agent hears of it without looking.

mod backdrop;
mod brand;
mod connectors;
mod content;
mod figures;
mod layout;
mod legibility;
mod pictures;
mod placed;
mod warning;

use std::collections::{HashMap, HashSet};

use easel_document::{Field, Kind, Layer};

pub use self::warning::{Warning, WarningCode};
use self::{brand::BrandCheck, placed::Placed};
use crate::Artwork;

const MAX_IN_A_RECEIPT: usize = 20;
/// How many layers on each side, in paint order, are searched for what lies under or over a text.
const REACH: usize = 1000;
/// The same for a receipt, which must cost what the edit touched however crowded the artboard is.
const RECEIPT_REACH: usize = 200;

impl Artwork<'_> {
    /// What is wrong with these layers, or with text because of them. At most 20.
    pub fn warnings(self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Warning> {
        let touched: Vec<&Layer> = ids
            .into_iter()
            .filter_map(|id| self.document.layer(id.as_ref()))
            .map(AsRef::as_ref)
            .collect();
        let touched_ids: HashSet<&str> = touched.iter().map(|layer| layer.id().as_str()).collect();
        let concerns_the_edit = |warning: &Warning| {
            touched_ids.contains(warning.layer_id.as_str())
                || warning.other_layer_id.as_deref().is_some_and(|id| touched_ids.contains(id))
        };
        // A container comes first, since what it says of its items explains their own warnings.
        let mut seen = HashSet::new();
        let containers = touched
            .iter()
            .flat_map(|it| self.document.ancestors(it.id()).map(AsRef::as_ref).chain([*it]));
        let containers = containers.filter(|it| {
            it.has_layout() && seen.insert(it.id()) && !self.document.is_hidden(it.id())
        });
        let mut warnings: Vec<Warning> =
            containers.filter_map(|it| self.layout_warning(it)).take(MAX_IN_A_RECEIPT).collect();
        let (mut checked, mut brand) = (HashSet::new(), BrandCheck::new(self));
        // One stack serves every touched layer that lies well inside it.
        let mut stack = Stack::default();
        for layer in touched.into_iter().filter(|layer| !self.document.is_hidden(layer.id())) {
            let text = self.text_of(layer);
            warnings.extend(self.content_warnings(layer, text.as_ref()));
            warnings.extend(brand.warnings(layer, text.as_ref()));
            if layer.kind() != Kind::Group {
                if !stack.serves(layer) {
                    stack = self.stack_around(layer);
                }
                if let Some((index, text)) = stack.index_of(layer).zip(text) {
                    stack.layers[index].learn_text(&text);
                }
                let area = crate::scene::canvas_bounds(layer, self.document);
                let affected = stack.layers.iter().enumerate().filter(|(_, other)| {
                    other.bounds.overlaps(area)
                        && other.has_text()
                        && checked.insert(other.layer.id())
                });
                warnings.extend(
                    affected
                        .flat_map(|(index, _)| self.legibility_warnings(&stack, index))
                        .filter(concerns_the_edit),
                );
            }
            if warnings.len() >= MAX_IN_A_RECEIPT {
                break;
            }
        }
        warnings.truncate(MAX_IN_A_RECEIPT);
        warnings
    }

    /// What is wrong anywhere in the document, in the order of its rows.
    pub fn all_warnings(self) -> Vec<Warning> {
        let document = self.document;
        let (mut warnings, mut brand) =
            (Vec::from_iter(self.unknown_background()), BrandCheck::new(self));
        let mut origins = document.origins();
        let mut stacks: HashMap<(Option<&str>, &str), Stack> = HashMap::new();
        for top in document.children(None) {
            let artboard = (top.kind() == Kind::Frame).then(|| top.id().as_str());
            let stack = stacks.entry((artboard, document.page_of(top.id()))).or_default();
            for layer in std::iter::once(top)
                .chain(document.descendants(top.id()))
                .filter(|layer| !document.is_hidden(layer.id()))
            {
                let text = self.text_of(layer);
                warnings.extend(self.layout_warning(layer));
                warnings.extend(self.content_warnings(layer, text.as_ref()));
                warnings.extend(brand.warnings(layer, text.as_ref()));
                if !layer.kind().is_container() {
                    let placed = Placed::new(layer, origins.of(layer));
                    text.inspect(|text| placed.learn_text(text));
                    stack.layers.push(placed);
                }
            }
        }
        for stack in stacks.values() {
            warnings.extend(
                stack.texts().flat_map(|(index, _)| self.legibility_warnings(stack, index)),
            );
        }
        warnings.sort_by_cached_key(|warning| {
            (
                document.layer(&warning.layer_id).map(|layer| layer.order_key()),
                warning.layer_id.clone(),
                warning.code,
            )
        });
        warnings
    }
}

impl<'a> Artwork<'a> {
    fn stack_around(self, layer: &'a Layer) -> Stack<'a> {
        let document = self.document;
        let (mut below, above): (Vec<&Layer>, Vec<&Layer>) = match layer.kind() {
            Kind::Frame => (
                Vec::new(),
                document.descendants(layer.id()).map(AsRef::as_ref).take(RECEIPT_REACH).collect(),
            ),
            _ => (
                document.layers_below(layer).take(RECEIPT_REACH).collect(),
                document.layers_above(layer).take(RECEIPT_REACH).collect(),
            ),
        };
        let (is_cut_below, is_cut_above) =
            (below.len() == RECEIPT_REACH, above.len() == RECEIPT_REACH);
        below.reverse();
        let page = document.pages().has_several().then(|| document.page_of(layer.id()));
        let shown = below.into_iter().chain([layer]).chain(above).filter(|other| {
            // They share the artboard of `layer`, which shows, so only a group or a container can hide them.
            let is_held =
                [Field::Group, Field::LayoutOwner].iter().any(|it| other.reference(*it).is_some());
            let is_hidden =
                other.flag(Field::Hidden) || (is_held && document.is_hidden(other.id()));
            !other.kind().is_container()
                && !is_hidden
                && page.is_none_or(|page| document.page_of(other.id()) == page)
        });
        let mut origins = document.origins();
        let layers = shown.map(|layer| Placed::new(layer, origins.of(layer))).collect();
        Stack { layers, is_cut_below, is_cut_above }
    }
}

/// Visible layers of one artboard or pasteboard, lowest first.
#[derive(Default)]
struct Stack<'a> {
    layers: Vec<Placed<'a>>,
    /// Whether there are more layers than these.
    is_cut_below: bool,
    is_cut_above: bool,
}

impl<'a> Stack<'a> {
    fn texts(&self) -> impl Iterator<Item = (usize, &Placed<'a>)> {
        self.layers.iter().enumerate().filter(|(_, placed)| placed.has_text())
    }

    fn index_of(&self, layer: &Layer) -> Option<usize> {
        self.layers.iter().position(|placed| std::ptr::eq(placed.layer, layer))
    }

    fn serves(&self, layer: &Layer) -> bool {
        const MARGIN: usize = RECEIPT_REACH / 2;
        self.index_of(layer).is_some_and(|index| {
            (!self.is_cut_below || index >= MARGIN)
                && (!self.is_cut_above || index + MARGIN < self.layers.len())
        })
    }

    /// Nearest first, and whether that is all there is.
    fn below(&self, index: usize) -> (impl Iterator<Item = &Placed<'a>>, bool) {
        (self.layers[..index].iter().rev().take(REACH), !self.is_cut_below && index <= REACH)
    }

    fn above(&self, index: usize) -> impl Iterator<Item = &Placed<'a>> {
        self.layers[index + 1..].iter().take(REACH)
    }
}
