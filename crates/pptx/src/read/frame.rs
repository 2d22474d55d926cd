//! Graphic frames: tables, charts, SmartArt and embedded objects.

use easel_error::Result;

use super::{
    package::Part,
    placement::GroupSpace,
    sheet::{Shape, Shapes, Sheet},
    xml::Element,
};

impl<'a> Sheet<'a> {
    pub(super) fn add_frame(&mut self, shape: &Shape<'a>) -> Result<()> {
        let Some(data) = shape.element.at("graphic/graphicData") else { return Ok(()) };
        // The address differs between the two forms of the format, but for its last word.
        match data.attr("uri").and_then(|uri| uri.rsplit('/').next()).unwrap_or_default() {
            "table" => self.add_table(shape, data),
            "chart" => self.add_chart(shape, data)?,
            "chartex" => self.leave_out(shape, "Chart"),
            "diagram" => self.add_smart_art(shape, data)?,
            "ole" => self.add_object(shape, data)?,
            _ => self.leave_out(shape, "Object"),
        }
        Ok(())
    }

    /// Reports the shape and marks its place.
    pub(super) fn leave_out(&mut self, shape: &Shape, kind: &str) {
        self.style.note(format!(
            "The {} {} was left out.",
            kind.to_lowercase(),
            shape.quoted_name()
        ));
        self.add_mark(shape, kind);
    }

    fn add_object(&mut self, shape: &Shape<'a>, data: &'a Element) -> Result<()> {
        let Some(preview) = data.find("pic") else {
            self.leave_out(shape, "Embedded object");
            return Ok(());
        };
        let name = shape.quoted_name();
        self.style
            .note(format!("The embedded object {name} was left out. Its picture marks the place."));
        let index = self.rows.len();
        self.add_shape(&Shape { element: preview, lineage: vec![preview], slot: None, ..*shape })?;
        let name = shape.identity().and_then(|it| it.attr("name")).unwrap_or_default();
        self.rows[index].set_unless_default(easel_document::Field::Name, name);
        Ok(())
    }

    /// PowerPoint stores the shapes that it last made of the diagram.
    fn add_smart_art(&mut self, shape: &Shape<'a>, data: &Element) -> Result<()> {
        let package = self.style.source.package;
        let model = package.follow(data.child("relIds").and_then(|it| it.relationship("dm")))?;
        let id = model.as_ref().and_then(|it| it.root.find("dataModelExt")?.attr("relId"));
        let drawing = package.follow(id.and_then(|id| Some(&**self.relationships?.get(id)?)))?;
        let tree = drawing.as_ref().and_then(|it| it.root.child("spTree"));
        let Some(tree) = tree.filter(|it| it.one_of(&["sp", "grpSp"]).is_some()) else {
            self.add_smart_art_words(shape, model.as_ref());
            return Ok(());
        };
        self.style.note(format!("The SmartArt {} is now a group of shapes.", shape.quoted_name()));
        self.open_group(shape, None, None);
        // The drawing is kept for less long than the sheet, so it is read on a sheet of its own.
        let mut inner = Sheet::new(self.style, self.ancestry);
        inner.rows = std::mem::take(&mut self.rows);
        inner.groups.extend(self.groups.last().map(|group| super::sheet::Group {
            id: group.id.clone(),
            space: Some(GroupSpace { place: shape.place, inner: self.own_size(shape).to_rect() }),
            properties: None,
        }));
        inner.add_tree(tree, Shapes::All)?;
        self.rows = inner.rows;
        self.close_group();
        Ok(())
    }

    /// Before any group stretches it.
    fn own_size(&self, shape: &Shape) -> kurbo::Size {
        let own = shape.element.child("xfrm").and_then(|it| self.style.placement(it));
        own.unwrap_or(shape.place).rect.size()
    }

    /// Without a stored drawing, the mark at least keeps the words.
    fn add_smart_art_words(&mut self, shape: &Shape, model: Option<&Part>) {
        use easel_document::Field;
        let name = shape.quoted_name();
        self.style.note(format!(
            "The SmartArt {name} has no stored drawing, so only its words were kept. Save the file in a newer PowerPoint to store one."
        ));
        self.add_mark(shape, "SmartArt");
        let points =
            model.and_then(|it| it.root.child("ptLst")).into_iter().flat_map(Element::children);
        let lines = points.filter_map(|it| it.child("t")).map(super::text::plain_text);
        let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
        if let Some(mark) = self.rows.last_mut().filter(|_| !lines.is_empty()) {
            mark.set(Field::Text, lines.join("\n"));
            mark.set(Field::PlainText, true);
        }
    }
}
