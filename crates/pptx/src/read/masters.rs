//! Slide masters and their layouts, as artboards with `role:"master"`.

use std::{collections::HashMap, rc::Rc};

use easel_document::Field;
use easel_error::Result;

use super::{
    artboard::Artboard,
    package::{Part, Relationship},
    placeholder::{Placeholder, number_roles, placeholders},
    sheet::{Ancestry, Shapes, Sheet},
    style::{Source, Style},
    theme::Theme,
    xml::Element,
};

const COLOR_SLOTS: [&str; 12] = [
    "bg1", "tx1", "bg2", "tx2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6",
    "hlink", "folHlink",
];

pub(super) struct Master {
    id: String,
    pub part: Part,
    theme: Option<Part>,
}

pub(super) struct Layout {
    pub part: Part,
    pub master: Rc<Master>,
    theme_override: Option<Part>,
}

/// An artboard that was made of a layout.
pub(super) struct Made {
    pub index: usize,
    pub placeholders: Vec<Placeholder>,
    pub is_title_layout: bool,
}

/// A slide that hides its layout's graphics or changes its colours needs an artboard of its own to lie on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Variant {
    layout: String,
    shows_graphics: bool,
    colors: [Option<String>; 12],
}

pub(super) struct Masters<'a> {
    source: &'a Source<'a>,
    masters: HashMap<String, Rc<Master>>,
    layouts: HashMap<String, Rc<Layout>>,
    variants: HashMap<Variant, usize>,
    pub made: Vec<Made>,
    pub artboards: Vec<Artboard>,
    /// Of the first master.
    pub theme: Option<Theme>,
}

impl Master {
    fn style<'a>(&'a self, source: &'a Source, artboard_id: &'a str) -> Style<'a> {
        Style {
            theme: self.theme.as_ref().and_then(|it| it.root.child("themeElements")),
            color_map: self.part.root.child("clrMap"),
            ..Style::new(source, artboard_id)
        }
    }

    fn name(&self) -> &str {
        let of_theme = self.theme.as_ref().and_then(|it| name_of(&it.root));
        self.part.root.child("cSld").and_then(name_of).or(of_theme).unwrap_or("Master")
    }
}

impl Layout {
    pub fn style<'a>(&'a self, source: &'a Source, artboard_id: &'a str) -> Style<'a> {
        let theme_override = self.theme_override.as_ref().map(|it| &it.root);
        Style { theme_override, ..self.master.style(source, artboard_id) }.on(&self.part.root)
    }

    fn name(&self) -> &str {
        self.part.root.child("cSld").and_then(name_of).unwrap_or("Layout")
    }

    /// For the layout's own placeholders.
    pub fn ancestry(&self) -> Ancestry<'_> {
        let master = &self.master.part.root;
        let text_styles = master.child("txStyles");
        Ancestry { master: placeholders(master), text_styles, ..Ancestry::default() }
    }
}

pub(super) fn name_of(element: &Element) -> Option<&str> {
    element.attr("name").map(str::trim).filter(|name| !name.is_empty())
}

/// Such as `layout-2-title-and-content`. An agent chooses a master by its id.
fn layout_id(number: usize, name: &str) -> String {
    let name = format!("{name:.30}").to_lowercase();
    let words = name.split(|it: char| !it.is_alphanumeric());
    let words = words.filter(|it| !["", "layout"].contains(it));
    words.fold(format!("layout-{number}"), |id, word| format!("{id}-{word}"))
}

fn colors(style: Style) -> [Option<String>; 12] {
    COLOR_SLOTS.map(|slot| style.scheme_color(slot).map(|color| color.to_hex()))
}

impl<'a> Masters<'a> {
    /// Reads every master that the presentation lists, with all of its layouts.
    pub fn read(source: &'a Source<'a>, presentation: &Element) -> Result<Self> {
        let mut masters = Self {
            source,
            masters: HashMap::new(),
            layouts: HashMap::new(),
            variants: HashMap::new(),
            made: Vec::new(),
            artboards: Vec::new(),
            theme: None,
        };
        fn listed<'e>(root: &'e Element, list: &str) -> impl Iterator<Item = &'e Element> {
            root.child(list).into_iter().flat_map(Element::children)
        }
        for entry in listed(presentation, "sldMasterIdLst") {
            let Some(master) = masters.master(entry.relationship("id"))? else { continue };
            for entry in listed(&master.part.root, "sldLayoutIdLst") {
                if let Some(layout) = masters.layout(entry.relationship("id"))? {
                    masters.made_for(&layout, layout.style(source, ""), true)?;
                }
            }
        }
        Ok(masters)
    }

    fn master(&mut self, to: Option<&Relationship>) -> Result<Option<Rc<Master>>> {
        if let Some(known) = to.and_then(|to| self.masters.get(&to.target)) {
            return Ok(Some(known.clone()));
        }
        let package = self.source.package;
        let Some(part) = package.follow(to)? else { return Ok(None) };
        let theme = package.follow(part.related("theme"))?;
        let master =
            Rc::new(Master { id: format!("master-{}", self.masters.len() + 1), part, theme });
        self.masters.insert(master.part.path.clone(), master.clone());

        let (style, root) = (master.style(self.source, &master.id), &master.part.root);
        let name = master.theme.as_ref().and_then(|it| name_of(&it.root));
        self.theme.get_or_insert_with(|| Theme::of(name.unwrap_or_default(), style));
        let ancestry = Ancestry::default();
        let mut sheet = Sheet::new(style, &ancestry);
        sheet.relationships = Some(&master.part.relationships);
        sheet.background = style.background(&[root]);
        // Its placeholders would be offered on layouts that do without them. Each layout has its own.
        sheet.add_page(root, Shapes::Graphics)?;
        let mut row = style.artboard_row(root, master.name());
        row.set(Field::Role, "master");
        style.paint_background(&mut row, &sheet.background)?;
        self.source.count_layers(1 + sheet.rows.len())?;
        self.artboards.push(Artboard { row, layers: sheet.rows });
        Ok(Some(master.clone()))
    }

    pub fn layout(&mut self, to: Option<&Relationship>) -> Result<Option<Rc<Layout>>> {
        if let Some(known) = to.and_then(|to| self.layouts.get(&to.target)) {
            return Ok(Some(known.clone()));
        }
        let package = self.source.package;
        let Some(part) = package.follow(to)? else { return Ok(None) };
        let Some(master) = self.master(part.related("slideMaster"))? else { return Ok(None) };
        let theme_override = package.follow(part.related("themeOverride"))?;
        let layout = Rc::new(Layout { part, master, theme_override });
        self.layouts.insert(layout.part.path.clone(), layout.clone());
        Ok(Some(layout))
    }

    /// The index in `made` of the layout as it looks in this style.
    pub fn made_for(
        &mut self,
        layout: &Layout,
        style: Style,
        shows_graphics: bool,
    ) -> Result<usize> {
        let variant =
            Variant { layout: layout.part.path.clone(), shows_graphics, colors: colors(style) };
        if let Some(index) = self.variants.get(&variant) {
            return Ok(*index);
        }
        let id = layout_id(self.made.len() + 1, layout.name());
        self.make(layout, Style { artboard_id: &id, ..style }, &variant)?;
        self.variants.insert(variant, self.made.len() - 1);
        Ok(self.made.len() - 1)
    }

    fn make(&mut self, layout: &Layout, style: Style, variant: &Variant) -> Result<()> {
        let (root, master) = (&layout.part.root, &layout.master);
        let name = layout.name();
        let mut row = style.artboard_row(
            root,
            &match () {
                () if !variant.shows_graphics => format!("{name}, without graphics"),
                () if variant.colors != colors(layout.style(self.source, "")) => {
                    format!("{name}, in other colours")
                }
                () => name.to_owned(),
            },
        );
        row.set(Field::Role, "master");

        let ancestry = layout.ancestry();
        let mut sheet = Sheet::new(style, &ancestry);
        sheet.relationships = Some(&layout.part.relationships);
        sheet.background = style.background(&[root, &master.part.root]);
        let shows_master = variant.shows_graphics && root.flag("showMasterSp") != Some(false);
        if shows_master && variant.colors == colors(master.style(self.source, "")) {
            row.set(Field::Master, master.id.as_str());
        } else if shows_master {
            sheet.add_page(&master.part.root, Shapes::Graphics)?;
        }
        if root.at("cSld/bg").is_some() || !row.has(Field::Master) {
            style.paint_background(&mut row, &sheet.background)?;
        }
        sheet.add_page(
            root,
            if variant.shows_graphics { Shapes::All } else { Shapes::Placeholders },
        )?;

        let Sheet { mut rows, placeholders, .. } = sheet;
        number_roles(rows.iter_mut().filter(|row| row.has(Field::Role)).collect());
        let with_row =
            |(index, it): (usize, Placeholder)| Placeholder { row: rows[index].clone(), ..it };
        self.made.push(Made {
            index: self.artboards.len(),
            placeholders: placeholders.into_iter().map(with_row).collect(),
            is_title_layout: root.attr("type") == Some("title"),
        });
        self.source.count_layers(1 + rows.len())?;
        self.artboards.push(Artboard { row, layers: rows });
        Ok(())
    }
}
