//! Applies the rules to some rows, in the order in which they depend on each other: masters before slides,
//! and for each row its placeholder, its style, its fields and its tokens; then sizes and places; then
//! the colours that depend on what lies behind.

use super::{
    Resolved, Resolver, colors, hug, inherited::Source, is_derived, layout, placeholder,
    style::Styler,
};
use crate::{Document, Field, Kind, Layer, LayerId};
use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

pub(super) struct Pass<'a> {
    resolver: Resolver<'a>,
    authored: &'a Document,
    pub resolved: Resolved,
    styler: Styler<'a>,
    /// The rows whose colour is yet to be chosen.
    pub uncolored: HashSet<LayerId>,
    /// For each slide, its masters as they are laid out around its longer texts, if that differs.
    reflowed: HashMap<LayerId, Option<Document>>,
}

impl<'a> Pass<'a> {
    /// `start` has the indexes of `authored`, and the rows that need no resolving.
    pub fn new(resolver: Resolver<'a>, authored: &'a Document, start: Resolved) -> Self {
        let styler = Styler::new(resolver.design_system, authored);
        Self {
            resolver,
            authored,
            resolved: start,
            styler,
            uncolored: HashSet::new(),
            reflowed: HashMap::new(),
        }
    }

    pub fn masters(&mut self, masters: impl Iterator<Item = &'a Arc<Layer>>) {
        let mut masters: Vec<_> = masters.collect();
        masters.sort_by_cached_key(|master| self.authored.masters_of(master).len());
        for master in masters {
            self.whole(master);
            self.choose_colors();
        }
    }

    /// A layer that no container places, with all that it holds.
    pub fn whole(&mut self, layer: &'a Arc<Layer>) {
        self.tree(layer);
        if layer.kind() == Kind::Frame {
            let authored = self.authored;
            let loose =
                authored.children(Some(layer.id())).filter(|it| authored.owner_of(it).is_none());
            loose.for_each(|child| self.tree(child));
        }
    }

    /// Like [`Pass::whole`], but for an artboard only what its layout places.
    pub fn tree(&mut self, root: &'a Arc<Layer>) {
        let authored = self.authored;
        self.inherit(root);
        let children = match root.kind() {
            Kind::Frame if root.has_layout() => authored.items(root.id()),
            Kind::Group | Kind::Box => authored.children(Some(root.id())).collect(),
            _ => Vec::new(),
        };
        let held = children
            .iter()
            .flat_map(|it| std::iter::once(*it).chain(authored.descendants(it.id())));
        held.for_each(|layer| self.inherit(layer));
        if !children.is_empty() || is_derived(root) {
            layout::settle(&mut self.resolved.document, root.id(), self.resolver.measure);
        }
    }

    /// All but the row's size, its place in a layout and its automatic colour.
    pub fn inherit(&mut self, authored: &Arc<Layer>) {
        let layer = if is_derived(authored) {
            Arc::new(self.inheriting(authored))
        } else {
            authored.clone()
        };
        if layer.get(Field::ColorSlot).is_some() {
            self.resolved.has_automatic_colors = true;
            self.uncolored.insert(layer.id().clone());
        }
        if self.resolved.layer(layer.id()).is_some_and(|old| !Arc::ptr_eq(old, &layer)) {
            self.resolved.document.set_row(layer);
        }
    }

    pub fn inheriting(&mut self, authored: &Layer) -> Layer {
        let is_in_layout =
            self.resolved.placeholder_of(authored).is_some_and(|it| it.owner_id().is_some());
        let slide = self.authored.artboard_around(authored).filter(|_| is_in_layout);
        let reflowed = slide.and_then(|slide| self.masters_on(slide));
        self.inheriting_from(authored, reflowed.as_ref())
    }

    /// The document with the slide's masters laid out anew, where a text needs more space than its placeholder has.
    fn masters_on(&mut self, slide: &Layer) -> Option<Document> {
        if let Some(known) = self.reflowed.get(slide.id()) {
            return known.clone();
        }
        let (authored, measure, mut heights) = (self.authored, self.resolver.measure, Vec::new());
        for text in authored.descendants(slide.id()).filter(|it| placeholder::may_push_others(it)) {
            let Some(placeholder) = self.resolved.placeholder_of(text).cloned() else { continue };
            let mut text = self.inheriting_from(text, None);
            hug::fit_to_content(&mut text, measure);
            heights.push((placeholder, text.number(Field::H)));
        }
        let reflowed = placeholder::with_heights(&self.resolved, heights, measure);
        self.reflowed.insert(slide.id().clone(), reflowed.clone());
        reflowed
    }

    /// `masters` holds the placeholders, if they are not as the masters themselves have them.
    fn inheriting_from(&mut self, authored: &Layer, masters: Option<&Document>) -> Layer {
        let (resolved, mut layer) = (&self.resolved, authored.clone());
        let masters = masters.unwrap_or(resolved);
        layer.assign(Field::Inherited, None);
        let slide = self.authored.artboard_around(authored);
        let (placeholder, master) =
            (masters.placeholder_of(authored), resolved.masters_of(authored));
        let fields = match (placeholder.zip(slide), master.first()) {
            (Some((placeholder, slide)), _) => {
                let is_empty = authored.reference(Field::Text).is_none();
                placeholder::of_placeholder(placeholder, slide, is_empty, masters)
            }
            (_, Some(master)) => placeholder::of_master(master, authored),
            _ => authored.fallback(Source::Placeholder),
        };
        placeholder::inherit(&mut layer, fields);
        let fallback =
            match placeholder.filter(|_| layer.inherits(Source::Placeholder, Field::TextStyle)) {
                Some(it) if !self.styler.knows(it.text(Field::TextStyle)) => {
                    super::inherited::as_fields(&it.inherited_values(Source::Style))
                }
                _ => authored.fallback(Source::Style),
            };
        self.styler.apply(&mut layer, fallback);
        resolved.fill_in_fields(&mut layer, slide.map_or(authored.id(), |slide| slide.id()));
        if colors::has_links(&layer) {
            colors::links_to_wire(&mut layer, self.resolver.design_system);
        }
        layer
    }

    pub fn finish(mut self) -> Resolved {
        self.choose_colors();
        self.resolved
    }

    fn choose_colors(&mut self) {
        let Resolver { design_system, measure, .. } = self.resolver;
        for id in std::mem::take(&mut self.uncolored) {
            let Some(layer) = self.resolved.layer(&id) else { continue };
            if let Some(layer) =
                layer.recolored(design_system, || measure.backdrop(layer, &self.resolved))
            {
                self.resolved.document.set_row(Arc::new(layer));
            }
        }
    }
}
