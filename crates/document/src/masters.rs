//! A project's masters: a copy of one document's, which its other documents can bring in.

use crate::{Document, Field, Image, Kind, Layer, Refusal, Resolver, Snapshot, model::own_styles};
use easel_error::Code;
use serde_json::{Value as Json, json};
use std::{collections::BTreeSet, sync::Arc};

/// A document that has masters, their layers and their text styles, and nothing else.
#[derive(Debug, Clone)]
pub struct Masters(pub(crate) Document);

impl Masters {
    pub fn of(source: &Document) -> Result<Self, Refusal> {
        let mut document = Document::default();
        document.is_design = true;
        for master in source.masters() {
            for layer in source.descendants(master.id()).chain([master]) {
                let mut layer = Layer::clone(layer);
                layer.assign(Field::PageId, None);
                document.write(Arc::new(layer));
            }
        }
        if document.is_empty() {
            return Err(Refusal::invalid("the document has no masters"));
        }
        let used = BTreeSet::from_iter(document.layers().map(|it| it.text(Field::TextStyle)));
        let styles = source.own_styles().into_iter().filter(|(id, _)| used.contains(id.as_str()));
        let styles: Vec<_> = styles.collect();
        styles.iter().for_each(|(id, style)| own_styles::write(&mut document, id, style));
        Ok(Self(document))
    }

    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, Refusal> {
        match Snapshot::read(bytes)? {
            Snapshot::Current(document) => Ok(Self(document)),
            Snapshot::Flat(_) => {
                Err(Refusal::new(Code::InvalidSnapshot, "the stored masters are damaged"))
            }
        }
    }

    pub fn to_snapshot(&self) -> Vec<u8> {
        self.0.to_snapshot()
    }

    pub fn document(&self) -> &Document {
        &self.0
    }

    pub fn images(&self) -> impl Iterator<Item = Image> {
        self.0.layers().filter_map(|layer| layer.image())
    }

    /// The first master that no other lies on.
    pub fn cover(&self) -> Option<&Arc<Layer>> {
        let bases = BTreeSet::from_iter(self.0.masters().map(|it| it.text(Field::Master)));
        self.0.masters().find(|it| !bases.contains(it.id().as_str()))
    }

    /// The values of a new deck: the masters, and a slide on the cover.
    pub fn new_deck(&self, resolver: Resolver) -> Json {
        let document = &self.0;
        let mut values = resolver.resolve(document).to_values();
        if let Some(master) = self.cover()
            && let Some(rows) = values["boxes"].as_array_mut()
        {
            let texts = document.descendants(master.id()).filter(|it| it.kind() == Kind::Text);
            let roles = BTreeSet::from_iter(texts.filter_map(|it| it.placeholder_role()));
            let children = Json::from_iter(roles.iter().map(|role| json!({ "role": role })));
            let mut ids = (1..).map(|number| format!("slide-{number}"));
            let id = ids.find(|id| document.layer(id).is_none());
            rows.push(json!({ "id": id, "master": master.id(), "$children": children }));
        }
        values
    }
}
