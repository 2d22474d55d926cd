//! Makes the layers of one artboard from trees of shapes.

use std::collections::{HashMap, HashSet};

use easel_document::Field;
use easel_error::Result;

use super::{
    connector::Connector,
    fill::Fill,
    placeholder::{Placeholder, Slot, description},
    placement::{GroupSpace, Placement},
    report::quoted,
    row::Row,
    style::Style,
    xml::Element,
};

/// Members of deeper groups join the group at this depth.
const MAX_GROUP_DEPTH: usize = 32;

/// What an artboard's placeholders inherit from.
#[derive(Default)]
pub(super) struct Ancestry<'a> {
    pub layout: Vec<(Slot<'a>, &'a Element)>,
    pub master: Vec<(Slot<'a>, &'a Element)>,
    /// The master's `txStyles`.
    pub text_styles: Option<&'a Element>,
    /// What was made of the layout's placeholders. None while a layout is read.
    pub made: Option<&'a [Placeholder]>,
}

/// Which shapes of a tree are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shapes {
    All,
    Graphics,
    Placeholders,
}

pub(super) struct Sheet<'a> {
    pub style: Style<'a>,
    pub ancestry: &'a Ancestry<'a>,
    pub background: Fill<'a>,
    pub rows: Vec<Row>,
    /// A layout's own, each with the index of its row.
    pub placeholders: Vec<(usize, Placeholder)>,
    /// The slide's relationships, through which SmartArt names its drawing.
    pub relationships: Option<&'a super::xml::Relationships>,
    pub(super) groups: Vec<Group<'a>>,
    /// The index of the row that a connector may be attached to, by the shape's id in the file.
    pub(super) targets: HashMap<String, usize>,
    pub(super) connectors: Vec<Connector>,
    /// How many of the shapes that were added are placeholders.
    pub(super) slot_count: usize,
    /// The numbers of the layout's placeholders that are filled.
    filled: HashSet<usize>,
}

pub(super) struct Group<'a> {
    pub id: String,
    pub space: Option<GroupSpace>,
    pub properties: Option<&'a Element>,
}

/// A shape, and the placeholders that it inherits from.
pub(super) struct Shape<'a> {
    pub element: &'a Element,
    pub slot: Option<Slot<'a>>,
    /// The shape itself, then its layout's, then its master's.
    pub lineage: Vec<&'a Element>,
    /// The placeholder whose role it takes.
    pub fills: Option<&'a Placeholder>,
    /// On the artboard.
    pub place: Placement,
}

impl<'a> Shape<'a> {
    /// Its `cNvPr`.
    pub fn identity(&self) -> Option<&'a Element> {
        description(self.element)?.child("cNvPr")
    }

    pub fn quoted_name(&self) -> String {
        quoted(self.identity().and_then(|it| it.attr("name")).unwrap_or_default())
    }

    /// What each of its lineage has at this path.
    pub fn inherited(&self, path: &str) -> impl Iterator<Item = &'a Element> {
        self.lineage.iter().filter_map(move |it| it.at(path))
    }
}

impl<'a> Sheet<'a> {
    pub fn new(style: Style<'a>, ancestry: &'a Ancestry<'a>) -> Self {
        Self {
            style,
            ancestry,
            background: Fill::None,
            rows: Vec::new(),
            placeholders: Vec::new(),
            relationships: None,
            groups: Vec::new(),
            targets: HashMap::new(),
            connectors: Vec::new(),
            slot_count: 0,
            filled: HashSet::new(),
        }
    }

    /// Adds the shapes of a slide, a layout or a master.
    pub fn add_page(&mut self, root: &'a Element, wanted: Shapes) -> Result<()> {
        if root.at("cSld/controls").is_some() {
            self.style.note("An ActiveX control was left out.");
        }
        if let Some(tree) = root.at("cSld/spTree") {
            self.add_tree(tree, wanted)?;
        }
        self.attach_connectors();
        Ok(())
    }

    pub(super) fn add_tree(&mut self, tree: &'a Element, wanted: Shapes) -> Result<()> {
        for element in tree.children() {
            let is_wanted = match wanted {
                Shapes::All => true,
                Shapes::Graphics => Slot::of(element).is_none(),
                Shapes::Placeholders => Slot::of(element).is_some(),
            };
            match element.name() {
                "grpSp" => self.add_group(element, wanted)?,
                _ if !is_wanted => {}
                "sp" | "cxnSp" | "pic" => {
                    let shape = self.shape(element);
                    self.add_shape(&shape)?;
                }
                "graphicFrame" => {
                    let shape = self.shape(element);
                    self.add_frame(&shape)?;
                }
                "contentPart" => self.style.note("Ink was left out."),
                _ => {}
            }
            if self.rows.len() > easel_document::MAX_LAYERS {
                return Err(super::too_many_layers());
            }
        }
        Ok(())
    }

    fn add_group(&mut self, element: &'a Element, wanted: Shapes) -> Result<()> {
        let shape = self.shape(element);
        let properties = element.child("grpSpPr");
        let space = properties.and_then(|it| self.style.group_space(it.child("xfrm")?));
        self.open_group(&shape, space, properties);
        self.add_tree(element, wanted)?;
        self.close_group();
        Ok(())
    }

    pub(super) fn open_group(
        &mut self,
        shape: &Shape,
        space: Option<GroupSpace>,
        properties: Option<&'a Element>,
    ) {
        let id = match self.groups.last() {
            Some(outer) if self.groups.len() >= MAX_GROUP_DEPTH => outer.id.clone(),
            _ => {
                let row = self.row(shape, "group");
                self.push(row).id.clone()
            }
        };
        self.groups.push(Group { id, space, properties });
    }

    pub(super) fn close_group(&mut self) {
        let id = self.groups.pop().map(|group| group.id);
        let is_still_open = self.groups.last().map(|group| &group.id) == id.as_ref();
        self.rows.pop_if(|row| Some(&row.id) == id.as_ref() && !is_still_open);
    }

    /// The fill that a member with `grpFill` has.
    pub(super) fn group_fill(&self) -> Fill<'a> {
        let mut fills = self.groups.iter().rev().filter_map(|it| self.style.fill(it.properties?));
        fills.find(|fill| !matches!(fill, Fill::Group)).unwrap_or(Fill::None)
    }

    fn shape(&mut self, element: &'a Element) -> Shape<'a> {
        let (ancestry, slot) =
            (self.ancestry, Slot::of(element).filter(|_| element.name() != "grpSp"));
        self.slot_count += usize::from(slot.is_some());
        let number = slot.and_then(|slot| slot.number_in(&ancestry.layout));
        let on_layout = number.map(|number| ancestry.layout[number]);
        let kind = on_layout.map(|it| it.0).or(slot).map(Slot::kind_on_master);
        let on_master = ancestry.master.iter().find(|it| Some(it.0.kind_on_master()) == kind);
        let inherited = on_layout.iter().chain(on_master).map(|it| it.1);
        let lineage: Vec<_> = [element].into_iter().chain(inherited).collect();
        let place = lineage
            .iter()
            .find_map(|it| self.style.placement(it.at("spPr/xfrm").or_else(|| it.child("xfrm"))?));
        let fills = ancestry.made.into_iter().flatten().find(|it| Some(it.number) == number);
        let fills = fills.filter(|it| self.filled.insert(it.number));
        Shape { element, slot, lineage, fills, place: self.on_artboard(place.unwrap_or_default()) }
    }

    pub(super) fn on_artboard(&self, place: Placement) -> Placement {
        self.groups.iter().rev().filter_map(|group| group.space).fold(place, Placement::outside)
    }

    /// A row with the shape's name, description and link.
    pub(super) fn row(&self, shape: &Shape, kind: &str) -> Row {
        let mut row = Row::default();
        row.set(Field::Kind, kind);
        row.origin = self.style.origin(description(shape.element).and_then(|it| it.child("nvPr")));
        let Some(identity) = shape.identity() else { return row };
        let stated = |name| identity.attr(name).map(str::trim).filter(|it| !it.is_empty());
        row.set_unless_default(Field::Name, stated("name").unwrap_or_default());
        row.set_unless_default(Field::Hidden, identity.flag("hidden") == Some(true));
        row.set_unless_default(Field::Alt, stated("descr").or(stated("title")).unwrap_or_default());
        row.set_unless_default(Field::Link, self.style.link(identity).unwrap_or_default());
        row
    }

    /// Gives the row an id, and puts it in the open group.
    pub(super) fn push(&mut self, mut row: Row) -> &mut Row {
        row.id = format!("{}-{}", self.style.artboard_id, self.rows.len() + 1);
        row.set(Field::Frame, self.style.artboard_id);
        if let Some(group) = self.groups.last() {
            row.set(Field::Group, group.id.as_str());
        }
        self.rows.push_mut(row)
    }

    /// Adds the row that stands for the shape: connectors attach to it, and it fills the shape's placeholder.
    pub(super) fn push_main(&mut self, shape: &Shape, mut row: Row) {
        if let Some(placeholder) = shape.fills {
            row.set(Field::Role, placeholder.row.text(Field::Role));
        }
        if let Some(id) = shape.identity().and_then(|it| it.attr("id")) {
            self.targets.entry(id.to_owned()).or_insert(self.rows.len());
        }
        self.push(row);
    }

    /// Marks the place of something that was left out.
    pub(super) fn add_mark(&mut self, shape: &Shape, label: &str) {
        let mut row = self.row(shape, "box");
        Placement { flip_h: false, flip_v: false, ..shape.place }.write_to(&mut row);
        mark(&mut row, label);
        self.push_main(shape, row);
    }
}

/// Makes a row look like a place where something is missing.
pub(super) fn mark(row: &mut Row, label: &str) {
    row.set(Field::Bg, "#e4e4e9b3");
    row.set(Field::Stroke, "#9a9aa8");
    row.set(Field::StrokeW, 2);
    row.set(Field::StrokeDash, "dashed");
    row.set(Field::Text, format!("{label} left out"));
    row.set(Field::Fg, "#4a4a57");
    row.set(Field::FontSize, 28);
    row.set(Field::Weight, "400");
    row.set(Field::Pad, 4);
    row.set(Field::FitText, true);
    row.set_unless_default(Field::FlipText, !row.has(Field::FlipH) && !row.has(Field::FlipV));
}
